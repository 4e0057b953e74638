#ifndef TENSOR_OPS_TD
#define TENSOR_OPS_TD

include "mlir/Dialect/Tensor/IR/TensorBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Tensor_Op<string mnemonic, string what, list<Trait> traits> : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = what;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

// An index out of bounds or a size that does not fit is undefined behaviour, so most ops are not speculatable.
class Tensor_NamedOp<string mnemonic, string what, list<Trait> traits = []>
    : Tensor_Op<mnemonic, what, traits # [NoMemoryEffect, DeclareOpInterfaceMethods<OpAsmOpInterface>]>;

class Tensor_HasElement<string tensor, string value>
    : TypesMatchBy<"'" # value # "' has the tensor's element type", tensor, value, ElementTypeOfSelf>;
class Tensor_IndexPerDimension<string tensor> : PredOpTrait<"there is one index for each dimension of the tensor",
    Holds<(_equal (_length (_type_of (_named "indices"))), (_length (_shape (_type_of (_named tensor)))))>>;

// Making tensors.

def Tensor_EmptyOp : Tensor_Op<"empty", "A tensor that has sizes, and elements that are not defined", [NoMemoryEffect]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
}

def Tensor_SplatOp : Tensor_NamedOp<"splat", "A tensor full of one value", [Tensor_HasElement<"aggregate", "input">]> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
  let hasFolder = 1;
}

def Tensor_FromElementsOp : Tensor_NamedOp<"from_elements", "A tensor of these values, in row-major order", [
    AlwaysSpeculatable, ShapedTypeMatchesElementCountAndTypes<"result", "elements">]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 0;
  let hasCanonicalizer = 0;
  let hasFolder = 1;
}

defvar Tensor_Computed = [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"tensor.yield">,
                          DeclareOpInterfaceMethods<OpAsmOpInterface>];

def Tensor_GenerateOp : Tensor_Op<"generate", "A tensor whose elements a region computes from their indices", Tensor_Computed> {
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasRegionVerifier = 1;
}

def Tensor_PadOp : Tensor_Op<"pad", "A tensor with a border, whose elements a region computes from their indices",
                             Tensor_Computed # [AttrSizedOperandSegments]> {
  let description = "With `nofold`, the op stays even if the border is empty.";
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $source (`nofold` $nofold^)? `low` `` custom<IndexList>($low, $static_low) `high` `` custom<IndexList>($high, $static_high)
    $region attr-dict `:` type($source) `to` type($result)
  }];
  let hasRegionVerifier = 1;
}

def Tensor_YieldOp : Op<Tensor_Dialect, "yield", [ParentOneOf<["tensor.generate", "tensor.pad"]>, Pure, ReturnLike, Terminator]> {
  let summary = "Ends a region, with an element";
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_NamedOp<"concat", "Tensors one after another, along a dimension"> {
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
}

// Elements and slices.

let hasVerifier = 0, hasFolder = 1 in {
  def Tensor_ExtractOp : Tensor_NamedOp<"extract", "An element", [
      Tensor_HasElement<"tensor", "result">, Tensor_IndexPerDimension<"tensor">]> {
    let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
    let results = (outs AnyType:$result);
    let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  }

  def Tensor_InsertOp : Tensor_NamedOp<"insert", "A tensor with one element replaced", [
      DestinationStyleOpInterface, AllTypesMatch<["dest", "result"]>, Tensor_HasElement<"dest", "scalar">,
      Tensor_IndexPerDimension<"dest">]> {
    let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
    let results = (outs AnyRankedTensor:$result);
    let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  }
}

defvar Tensor_Slice = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                           DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                           DenseI64ArrayAttr:$static_strides);
defvar Tensor_SliceFormat = [{
  `` custom<IndexList>($offsets, $static_offsets) custom<IndexList>($sizes, $static_sizes)
  custom<IndexList>($strides, $static_strides) attr-dict `:` type($source)
}];
defvar Tensor_Insertion = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Tensor_Slice);
defvar Tensor_InsertionFormat = !strconcat("$source `into` $dest", Tensor_SliceFormat, "`into` type($dest)");

def Tensor_ExtractSliceOp : Tensor_NamedOp<"extract_slice", "A part of a tensor, perhaps without some dimensions of size 1",
                                           [AttrSizedOperandSegments]> {
  let arguments = !con((ins AnyRankedTensor:$source), Tensor_Slice);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat("$source", Tensor_SliceFormat, "`to` type($result)");
  let hasFolder = 1;
}

def Tensor_InsertSliceOp : Tensor_NamedOp<"insert_slice", "A tensor with a part replaced", [
    AttrSizedOperandSegments, DestinationStyleOpInterface, AllTypesMatch<["dest", "result"]>]> {
  let arguments = Tensor_Insertion;
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = Tensor_InsertionFormat;
  let hasFolder = 1;
}

def Tensor_ParallelInsertSliceOp : Tensor_Op<"parallel_insert_slice",
    "Replaces a part of a tensor that the threads of an `scf.forall` share",
    [AttrSizedOperandSegments, ParallelCombiningOpInterface, HasParent<"scf.forall.in_parallel">]> {
  let arguments = Tensor_Insertion;
  let assemblyFormat = Tensor_InsertionFormat;
}

def Tensor_GatherOp : Tensor_NamedOp<"gather", "The slices at many coordinates"> {
  let description = [{
    The last dimension of `indices` holds a coordinate for each of `gather_dims`. The result has the other dimensions
    of `indices`, and then those of the source, in which the gathered ones have size 1 or are all left out.
  }];
  let arguments = (ins AnyRankedTensor:$source, RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices,
                       DenseI64ArrayAttr:$gather_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:`
    functional-type(operands, results)
  }];
  let hasCanonicalizer = 0;
  let hasFolder = 1;
}

def Tensor_ScatterOp : Tensor_NamedOp<"scatter", "A tensor with the slices at many coordinates replaced",
                                      [DestinationStyleOpInterface]> {
  let description = "The source has the shape that `tensor.gather` would give. No coordinate may come twice.";
  let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest, RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices,
                       DenseI64ArrayAttr:$scatter_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = [{
    $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? attr-dict `:`
    functional-type(operands, results)
  }];
  let hasCanonicalizer = 0;
}

// Shapes.

let hasVerifier = 0 in {
  def Tensor_DimOp : Tensor_NamedOp<"dim", "The size of a dimension"> {
    let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
    let results = (outs Index:$result);
    let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
    let hasFolder = 1;
  }

  def Tensor_RankOp : Tensor_NamedOp<"rank", "How many dimensions a tensor has", [AlwaysSpeculatable]> {
    let arguments = (ins AnyTensor:$tensor);
    let results = (outs Index);
    let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
    let hasFolder = 1;
  }

  def Tensor_CastOp : Tensor_NamedOp<"cast", "The same tensor, with more or less of its shape known",
                                     [DeclareOpInterfaceMethods<CastOpInterface>]> {
    let arguments = (ins AnyTensor:$source);
    let results = (outs AnyTensor:$dest);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  }

  def Tensor_BitcastOp : Tensor_Op<"bitcast", "The same bits, in elements of another type",
                                   [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
    let arguments = (ins TensorOf<[AnyInteger, AnyFloat]>:$source);
    let results = (outs TensorOf<[AnyInteger, AnyFloat]>:$dest);
    let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
  }
}

let hasFolder = 1 in {
  def Tensor_CollapseShapeOp : Tensor_NamedOp<"collapse_shape", "A tensor with runs of its dimensions merged", [AlwaysSpeculatable]> {
    let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation);
    let results = (outs AnyTensor:$result);
    let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  }

  def Tensor_ExpandShapeOp : Tensor_NamedOp<"expand_shape", "A tensor with each of its dimensions split into several"> {
    let arguments = (ins AnyTensor:$src, IndexListArrayAttr:$reassociation, Variadic<Index>:$output_shape,
                         DenseI64ArrayAttr:$static_output_shape);
    let results = (outs AnyTensor:$result);
    let assemblyFormat = [{
      $src $reassociation `output_shape` custom<IndexList>($output_shape, $static_output_shape) attr-dict
      `:` type($src) `into` type($result)
    }];
  }

  def Tensor_ReshapeOp : Tensor_NamedOp<"reshape", "A tensor in the shape that another holds"> {
    let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
    let results = (outs AnyTensor:$result);
    let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  }
}

#endif
