// Dialects.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/InterfaceBase.td"

class Dialect {
  string name = ?;
  string summary = "";
  string description = "";
  list<DialectInterface> interfaces = [];
  // Asks for an `impl MaterializeConstant`.
  bit hasConstantMaterializer = 0;
  // Each asks for the one `impl VerifyAttrs`.
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;
  bit allowsUnknownOps = 0;
  // Rust items for the dialect's `impl` block.
  code extraClassDeclaration = "";

  // These change nothing: every dialect is always loaded, and reads its own types and attributes.
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  bit hasNonDefaultDestructor = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useDefaultTypePrinterParser = 0;
  bit usePropertiesForAttributes = 1;
  bit isExtensible = 0;

  // These are refused, unless foreign code is skipped.
  bit hasCanonicalizer = 0;
  bit hasOperationInterfaceFallback = 0;
}

// Only names a dialect that is declared somewhere else.
class DialectNamed<string dialectName> : Dialect { let name = dialectName; }

#endif
