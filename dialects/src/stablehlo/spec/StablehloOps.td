#ifndef STABLEHLO_OPS_TD
#define STABLEHLO_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "stablehlo/dialect/StablehloElementwiseOps.td"

class StableHLO_Op<string mnemonic, string what, list<Trait> traits = []> : Op<Stablehlo_Dialect, mnemonic, traits # [Pure]> {
  let summary = what;
  let results = (outs HLO_Tensor:$result);
  let hasVerifier = 1;
}

// Making tensors.

def StableHLO_ConstantOp : StableHLO_Op<"constant", "A constant tensor", [
    ConstantLike, AllTypesMatch<["value", "result"]>, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins ElementsAttr:$value);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 0;
}

def StableHLO_IotaOp : StableHLO_Op<"iota", "A tensor of each element's index along a dimension"> {
  let arguments = (ins I64Attr:$iota_dimension);
  let results = (outs HLO_NumberTensor:$result);
  let assemblyFormat = "`dim` `=` $iota_dimension attr-dict `:` type($result)";
}

def StableHLO_BitcastConvertOp : StableHLO_Op<"bitcast_convert", "The same bits, in elements of another type"> {
  let description = "The side with the narrower elements has one more dimension, which starts at the low bits.";
  let arguments = (ins HLO_Tensor:$operand);
  let assemblyFormat = HLO_WithSignature<"$operand">.text;
}

// Moving elements.

class StableHLO_MoveOp<string mnemonic, string what, dag operands, string format, list<Trait> traits = []>
    : StableHLO_Op<mnemonic, what, traits> {
  let arguments = operands;
  let assemblyFormat = HLO_WithSignature<format>.text;
  let hasFolder = 1;
}

def StableHLO_BroadcastInDimOp : StableHLO_MoveOp<"broadcast_in_dim", "Repeats a tensor along new dimensions, and those of size 1",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$broadcast_dimensions), "$operand `,` `dims` `=` $broadcast_dimensions",
    [SameOperandsAndResultElementType]>;

def StableHLO_ReshapeOp : StableHLO_MoveOp<"reshape", "The same elements, in row-major order, in another shape",
    (ins HLO_Tensor:$operand), "$operand", [SameOperandsAndResultElementType, AllElementCountsMatch<["operand", "result"]>]> {
  let hasVerifier = 0;
}

def StableHLO_TransposeOp : StableHLO_MoveOp<"transpose", "A tensor with its dimensions in another order",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$permutation), "$operand `,` `dims` `=` $permutation">;

def StableHLO_ReverseOp : StableHLO_MoveOp<"reverse", "A tensor with some dimensions backwards",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$dimensions), "", [SameOperandsAndResultType]> {
  let assemblyFormat = "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<UnaryTypes>(type($operand), type($result))";
}

def StableHLO_SliceOp : StableHLO_MoveOp<"slice", "A part of a tensor",
    (ins HLO_Tensor:$operand, DenseI64ArrayAttr:$start_indices, DenseI64ArrayAttr:$limit_indices, DenseI64ArrayAttr:$strides),
    "$operand custom<Ranges>($start_indices, $limit_indices, $strides)">;

def StableHLO_DynamicSliceOp : StableHLO_MoveOp<"dynamic_slice", "The part of a tensor at some indices, which are moved into range",
    (ins HLO_Tensor:$operand, Variadic<HLO_Single<HLO_IntTensor>>:$start_indices, DenseI64ArrayAttr:$slice_sizes),
    "custom<OperandsAndCommas>($operand, $start_indices) `sizes` `=` $slice_sizes">;

def StableHLO_DynamicUpdateSliceOp : StableHLO_MoveOp<"dynamic_update_slice",
    "A tensor with the part at some indices replaced; they are moved into range",
    (ins HLO_Tensor:$operand, HLO_Tensor:$update, Variadic<HLO_Single<HLO_IntTensor>>:$start_indices), "operands",
    [AllTypesMatch<["operand", "result"]>, AllElementTypesMatch<["operand", "update"]>, AllRanksMatch<["operand", "update"]>]>;

def StableHLO_PadOp : StableHLO_MoveOp<"pad", "A tensor with a value around and between its elements; a negative edge cuts",
    (ins HLO_Tensor:$operand, HLO_Single<HLO_Tensor>:$padding_value, DenseI64ArrayAttr:$edge_padding_low,
         DenseI64ArrayAttr:$edge_padding_high, DenseI64ArrayAttr:$interior_padding),
    "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` `interior` `=` $interior_padding",
    [SameOperandsAndResultElementType]>;

def StableHLO_ConcatenateOp : StableHLO_MoveOp<"concatenate", "Tensors one after another, along a dimension",
    (ins Variadic<HLO_Tensor>:$inputs, I64Attr:$dimension), "custom<ListAndCommas>($inputs) `dim` `=` $dimension",
    [SameOperandsAndResultElementType]>;

def StableHLO_GatherOp : StableHLO_Op<"gather", "The slices at many indices, which are moved into range"> {
  let arguments = (ins HLO_Tensor:$operand, HLO_IntTensor:$start_indices, StableHLO_GatherDimensionsAttr:$dimension_numbers,
                       DenseI64ArrayAttr:$slice_sizes, OptionalAttr<BoolAttr>:$indices_are_sorted);
}

// Products.

def StableHLO_DotGeneralOp : StableHLO_Op<"dot_general", "Sums of products, over pairs of dimensions"> {
  let description = "The result has the batch dimensions, then the others of `lhs`, and then those of `rhs`.";
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_DotDimensionsAttr:$dot_dimension_numbers,
                       StableHLO_PrecisionConfigAttr:$precision_config, OptionalAttr<StableHLO_DotAlgorithmAttr>:$algorithm);
  let assemblyFormat = HLO_WithSignature<"$lhs `,` $rhs `,` custom<DotClauses>($dot_dimension_numbers, $precision_config, $algorithm)">.text;
}

def StableHLO_MaybeSteps : OptionalAttr<DenseI64ArrayAttr>;
def StableHLO_MaybePadding : OptionalAttr<I64ElementsAttr>;

def StableHLO_ConvolutionOp : StableHLO_Op<"convolution", "Sums of products of a kernel and each window of a tensor"> {
  let arguments = (ins HLO_Tensor:$lhs, HLO_Tensor:$rhs, StableHLO_MaybeSteps:$window_strides, StableHLO_MaybePadding:$padding,
                       StableHLO_MaybeSteps:$lhs_dilation, StableHLO_MaybeSteps:$rhs_dilation,
                       OptionalAttr<DenseBoolArrayAttr>:$window_reversal, StableHLO_ConvDimensionsAttr:$dimension_numbers,
                       ConfinedAttr<I64Attr, [IntPositive]>:$feature_group_count,
                       ConfinedAttr<I64Attr, [IntPositive]>:$batch_group_count, StableHLO_PrecisionConfigAttr:$precision_config);
  let assemblyFormat = [{
    `(` $lhs `,` $rhs `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,`
    `window` `=` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal)
    attr-dict `:` functional-type(operands, results)
  }];
}

// Ops whose regions work on elements, as tensors of rank 0.

class StableHLO_RegionOp<string mnemonic, string what, list<Trait> traits = []>
    : Op<Stablehlo_Dialect, mnemonic, traits # [RecursiveMemoryEffects]> {
  let summary = what;
  let results = (outs Variadic<HLO_Tensor>:$results);
  let hasRegionVerifier = 1;
}

defvar StableHLO_Reduced = (ins Variadic<HLO_Tensor>:$inputs, Variadic<HLO_Single<HLO_Tensor>>:$init_values);

def StableHLO_ReduceOp : StableHLO_RegionOp<"reduce", "Combines the elements along some dimensions, in any order",
                                            [SameVariadicOperandSize]> {
  let arguments = !con(StableHLO_Reduced, (ins DenseI64ArrayAttr:$dimensions));
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_ReduceWindowOp : StableHLO_RegionOp<"reduce_window", "Combines the elements of each window, in any order",
                                                  [SameVariadicOperandSize]> {
  let arguments = !con(StableHLO_Reduced, (ins DenseI64ArrayAttr:$window_dimensions, StableHLO_MaybeSteps:$window_strides,
      StableHLO_MaybeSteps:$base_dilations, StableHLO_MaybeSteps:$window_dilations, StableHLO_MaybePadding:$padding));
  let regions = (region SizedRegion<1>:$body);
}

def StableHLO_SelectAndScatterOp : StableHLO_RegionOp<"select_and_scatter",
    "Chooses a place in each window, and combines an element of `source` into the result there"> {
  let description = "`select` says whether its first argument is kept. Padding is never chosen.";
  let arguments = (ins HLO_Tensor:$operand, HLO_Tensor:$source, HLO_Single<HLO_Tensor>:$init_value,
                       StableHLO_MaybeSteps:$window_dimensions, StableHLO_MaybeSteps:$window_strides, StableHLO_MaybePadding:$padding);
  let results = (outs HLO_Tensor:$result);
  let regions = (region SizedRegion<1>:$select, SizedRegion<1>:$scatter);
}

def StableHLO_ScatterOp : StableHLO_RegionOp<"scatter", "Combines slices into tensors at many indices; what is out of range is dropped",
                                             [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, HLO_IntTensor:$scatter_indices, Variadic<HLO_Tensor>:$updates,
                       StableHLO_ScatterDimensionsAttr:$scatter_dimension_numbers, OptionalAttr<BoolAttr>:$indices_are_sorted,
                       OptionalAttr<BoolAttr>:$unique_indices);
  let regions = (region SizedRegion<1>:$update_computation);
}

def StableHLO_SortOp : StableHLO_RegionOp<"sort", "Sorts tensors together along a dimension"> {
  let description = "The comparator takes two elements of each input, and says whether the first ones come before the second.";
  let arguments = (ins Variadic<HLO_Tensor>:$inputs, DefaultValuedOptionalAttr<I64Attr, "-1">:$dimension,
                       OptionalAttr<BoolAttr>:$is_stable);
  let regions = (region SizedRegion<1>:$comparator);
}

// Control.

def StableHLO_WhileOp : StableHLO_RegionOp<"while", "Runs `body` for as long as `cond` holds",
                                           [DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let arguments = (ins Variadic<HLO_Tensor>:$inits);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_IfOp : StableHLO_RegionOp<"if", "Runs one of two regions"> {
  let arguments = (ins HLO_Single<HLO_PredTensor>:$pred);
  let regions = (region SizedRegion<1>:$true_branch, SizedRegion<1>:$false_branch);
}

def StableHLO_CaseOp : StableHLO_RegionOp<"case", "Runs the region at an index, or the last if there is none there"> {
  let arguments = (ins 0DTensorOf<[I32]>:$index);
  let regions = (region VariadicRegion<SizedRegion<1>>:$branches);
}

def StableHLO_ReturnOp : Op<Stablehlo_Dialect, "return", [Pure, ReturnLike, Terminator, ParentOneOf<
    !foreach(name, ["case", "if", "reduce", "reduce_window", "scatter", "select_and_scatter", "sort", "while"], "stablehlo." # name)>]> {
  let summary = "Ends a region, with the values that it gives";
  let arguments = (ins Variadic<HLO_Tensor>:$values);
  let assemblyFormat = "$values attr-dict (`:` type($values)^)?";
}

def StableHLO_OptimizationBarrierOp : Op<Stablehlo_Dialect, "optimization_barrier", [
    Pure, TypesMatchBy<"the results have the types of the operands", "inputs", "results", (_map $_self, $_self)>]> {
  let summary = "Its operands, which no fold or `cse` sees through";
  let arguments = (ins Variadic<HLO_Tensor>:$inputs);
  let results = (outs Variadic<HLO_Tensor>:$results);
  let assemblyFormat = "attr-dict ($inputs^ `:` type($inputs)) : (`(` `)`)?";
}

def StableHLO_CustomCallOp : Op<Stablehlo_Dialect, "custom_call"> {
  let summary = "Calls what only some other compiler knows; it has no lowering";
  let arguments = (ins Variadic<AnyType>:$inputs, StrAttr:$call_target_name);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = HLO_WithSignature<"custom<Target>($call_target_name) `(` $inputs `)`">.text;
}

#endif
