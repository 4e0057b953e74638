// Conversion passes that need no `impl Pass`.

#ifndef DIALECTCONVERSION_TD
#define DIALECTCONVERSION_TD

include "mlir/IR/OpBase.td"
include "mlir/Pass/PassBase.td"

class ConversionPass<string passArg, string operation = ""> : Pass<passArg, operation> {
  list<Dialect> legalDialects = [];
  list<Dialect> illegalDialects = [];
  list<Op> legalOps = [];
  list<Op> illegalOps = [];
  // These stay, with every type that they mention converted.
  list<Op> retypedOps = [];
  list<string> ruleSets = [passArg];
  // Whether an op that is not listed as legal must be converted too.
  bit full = 0;
  // Rust that gives a `TypeConverter`. `$_self` is the pass, with its options.
  code typeConverter = "";
  // Rust that adds to `$patterns`, a `&mut PatternSet`. It sees `$_self` too.
  code patterns = "";
}

#endif
