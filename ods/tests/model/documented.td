def Costly : OpInterface<"Costly"> {
  let description = "An op with a price.";
  let methods = [InterfaceMethod<"The price in cycles.", "u32", "getCost", (ins "bool":$warm), "", "1">];
}

def RoundOp : T_Op<"round", [Pure, Costly, AllTypesMatch<["input", "result"]>]> {
  let summary = "Rounds a number";
  let description = [{
    Ties go the way of `mode`.

    ```mlir
    %1 = t.round %0 : f32
    ```
  }];
  let arguments = (ins Arg<AnyFloat, "a | b">:$input, DefaultValuedAttr<ModeAttr, "Up">:$mode);
  let results = (outs AnyFloat:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Fixed : T_Type<(ins AttrOrTypeParameter<"u32", "bits in all">:$width), "`<` $width `>`">;

def Tidy : Pass<"tidy", "ModuleOp"> {
  let summary = "Removes needless rounding";
  let options = [Option<"limit", "limit", "u32", "4", "How many to remove">];
  let statistics = [Statistic<"removed", "removed", "Ops removed">];
}
