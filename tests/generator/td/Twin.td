// The same dialect as in `src/twin.rs`, under another name.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def TwinDialect : Dialect {
  let name = "twin_spec";
  let summary = "Both ways.";
}

def Order : I32EnumAttr<"Order", "How to sort.", [
  I32EnumAttrCase<"Rising", 0, "rising">, I32EnumAttrCase<"Falling", 4, "down">]>;

def ListType : TypeDef<TwinDialect, "List"> {
  let summary = "A list.";
  let mnemonic = "list";
  let parameters = (ins AnyInteger:$element, DefaultValuedParameter<"u32", "8">:$capacity);
  let assemblyFormat = "`<` params `>`";
}

def RangeAttr : AttrDef<TwinDialect, "Range"> {
  let summary = "A range.";
  let mnemonic = "range";
  let parameters = (ins "i64":$low, "Option<i64>":$high);
  let assemblyFormat = "`<` $low (`to` $high^)? `>`";
}

def SortOp : Op<TwinDialect, "sort", [AllTypesMatch<["list", "sorted"]>]> {
  let arguments = (ins Arg<ListType, "", [MemRead]>:$list, Optional<Index>:$limit,
                       DefaultValuedAttr<Order, "Rising">:$order, OptionalAttr<RangeAttr>:$range);
  let results = (outs ListType:$sorted);
  let regions = (region AnyRegion:$key);
  let assemblyFormat = "$order $list (`limit` $limit^)? (`by` $key^)? attr-dict `:` type($list)";
}

def Shuffle : Pass<"twin_spec-shuffle", "builtin.module"> {
  let summary = "Shuffles.";
  let options = [Option<"randomSeed", "random-seed", "u64", "3", "Where to start.">];
  let statistics = [Statistic<"moves", "moves", "Ops moved.">];
}
