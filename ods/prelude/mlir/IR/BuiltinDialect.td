// The builtin dialect, and what declares its types and attributes.

#ifndef BUILTIN_DIALECT_TD
#define BUILTIN_DIALECT_TD

include "mlir/IR/OpBase.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let summary = "Modules, the casts that conversions leave behind, and the types and attributes that all dialects share";
  let interfaces = [DialectInlinerInterface];
}

// Every pass looks at these, so each is a variant of `TypeKind` or `AttrKind`, with its parameters stored as they are
// and a syntax of its own. Only the prelude can declare one.
class BuiltinDef<string kind, string variantName, string structName> {
  string mnemonic = kind;
  string variant = variantName;
  string rustName = structName;
  // Rust types, or `BuiltinParameter`s.
  dag parameters = (ins);
  // Whether the variant's fields have names.
  bit namedFields = 0;
  string example = "";
}

class BuiltinParameter<string rustType, Constraint allowed> {
  string type = rustType;
  Constraint constraint = allowed;
}

#endif
