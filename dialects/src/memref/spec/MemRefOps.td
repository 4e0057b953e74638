#ifndef MEMREF_OPS_TD
#define MEMREF_OPS_TD

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/MemRef/IR/MemRefBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits> {
  let hasCanonicalizer = 1;
}

defvar MemRef_Named = DeclareOpInterfaceMethods<OpAsmOpInterface>;
defvar MemRef_Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar MemRef_AccessAttrs = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), MemRef_Alignment);

class MemRef_HasElement<string value>
    : TypesMatchBy<"'" # value # "' has the memref's element type", "memref", value, ElementTypeOfSelf>;
def MemRef_IndexPerDimension : PredOpTrait<"there is one index for each dimension of the memref",
    Holds<(_equal (_length (_type_of (_named "indices"))), (_length (_shape (_type_of (_named "memref")))))>>;

defvar MemRef_Promotable = DeclareOpInterfaceMethods<PromotableMemOpInterface>;

class AllocLikeOp<string mnemonic, list<Trait> traits = []> : MemRef_Op<mnemonic, traits # [AttrSizedOperandSegments, MemRef_Named]> {
  let arguments = !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), MemRef_Alignment);
  let results = (outs Res<AnyMemRef, "the new buffer", [MemAlloc]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocOp : AllocLikeOp<"alloc"> { let summary = "A new buffer on the heap"; }
def MemRef_AllocaOp : AllocLikeOp<"alloca", [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let summary = "A new buffer that lasts until its scope ends";
}

def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
  let summary = "Frees a buffer on the heap";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer", [MemFree]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def LoadOp : MemRef_Op<"load", [MemRef_Promotable, MemRef_HasElement<"result">, MemRef_IndexPerDimension]> {
  let summary = "Reads an element";
  let arguments = !con((ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices), MemRef_AccessAttrs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_StoreOp : MemRef_Op<"store", [MemRef_Promotable, MemRef_HasElement<"value">, MemRef_IndexPerDimension]> {
  let summary = "Writes an element";
  let arguments = !con((ins AnyType:$value, Arg<AnyMemRef, "the buffer", [MemWrite]>:$memref, Variadic<Index>:$indices),
                       MemRef_AccessAttrs);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
}

def CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "Copies every element to a buffer of the same shape";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the source", [MemRead]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "the target", [MemWrite]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def MemRef_DimOp : MemRef_Op<"dim", [NoMemoryEffect, MemRef_Named]> {
  let summary = "The size of a dimension";
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
  let hasFolder = 1;
}

def MemRef_CastOp : MemRef_Op<"cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>, MemRef_Named]> {
  let summary = "The same buffer, with more or less of its shape and layout known";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "How many dimensions a memref has";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
  let hasFolder = 1;
}

// Views.

class MemRef_CheckedView<string mnemonic, string what> : MemRef_Op<mnemonic, [Pure, MemRef_Named]> {
  let summary = what;
  let hasVerifier = 1;
}

class MemRef_SliceOp<string mnemonic, string what, Type source>
    : MemRef_Op<mnemonic, [Pure, MemRef_Named, AttrSizedOperandSegments]> {
  let summary = what;
  let arguments = (ins source:$source, Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                       DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                       DenseI64ArrayAttr:$static_strides);
  let results = (outs AnyStridedMemRef:$result);
  let hasVerifier = 1;
}

def SubViewOp : MemRef_SliceOp<"subview", "A part of a buffer, perhaps without some dimensions of size 1", AnyMemRef> {
  let assemblyFormat = [{
    $source `` custom<IndexList>($offsets, $static_offsets) custom<IndexList>($sizes, $static_sizes)
    custom<IndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
  }];
}

def MemRef_ReinterpretCastOp
    : MemRef_SliceOp<"reinterpret_cast", "A buffer's memory, with any offset, sizes and strides", AnyRankedOrUnrankedMemRef> {
  let assemblyFormat = [{
    $source `to` `offset` `` `:` custom<IndexList>($offsets, $static_offsets)
    `` `,` `sizes` `` `:` custom<IndexList>($sizes, $static_sizes)
    `` `,` `strides` `` `:` custom<IndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
  }];
}

def MemRef_CollapseShapeOp : MemRef_CheckedView<"collapse_shape", "A buffer with runs of its dimensions merged"> {
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
}

def MemRef_ExpandShapeOp : MemRef_CheckedView<"expand_shape", "A buffer with each of its dimensions split into several"> {
  let arguments = (ins AnyStridedMemRef:$src, IndexListArrayAttr:$reassociation, Variadic<Index>:$output_shape,
                       DenseI64ArrayAttr:$static_output_shape);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = [{
    $src $reassociation `output_shape` custom<IndexList>($output_shape, $static_output_shape) attr-dict
    `:` type($src) `into` type($result)
  }];
}

def MemRef_ReshapeOp : MemRef_CheckedView<"reshape", "A buffer in the shape that another holds"> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
                       Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "the sizes", [MemRead]>:$shape);
  let results = (outs AnyRankedOrUnrankedMemRef:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  let hasCanonicalizer = 0;
}

def MemRef_TransposeOp : MemRef_CheckedView<"transpose", "A buffer with its dimensions in another order"> {
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef:$result);
  let assemblyFormat = "$in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)";
}

def MemRef_ViewOp : MemRef_CheckedView<"view", "Bytes, from some offset on, as a buffer of any type"> {
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)";
}

def MemRef_MemorySpaceCastOp : MemRef_Op<"memory_space_cast", [Pure, DeclareOpInterfaceMethods<CastOpInterface>, MemRef_Named]> {
  let summary = "The same buffer, seen from another memory space";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def AssumeAlignmentOp : MemRef_Op<"assume_alignment", [Pure, SameOperandsAndResultType, MemRef_Named]> {
  let summary = "The same buffer, with a promise that its address is a multiple of a number";
  let arguments = (ins AnyMemRef:$memref, IntValidAlignment<I32Attr>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
}

def DistinctObjectsOp : MemRef_Op<"distinct_objects", [Pure,
    TypesMatchBy<"the results have the operands' types", "operands", "results", (_map $_self, $_self)>,
    PredOpTrait<"there is an operand", Holds<(_less 0, (_length (_type_of (_named "operands"))))>>]> {
  let summary = "The same buffers, with a promise that they do not overlap";
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasCanonicalizer = 0;
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Op<"extract_aligned_pointer_as_index", [Pure, MemRef_Named]> {
  let summary = "The address from which a buffer's offset counts";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
}

def MemRef_ExtractStridedMetadataOp : MemRef_Op<"extract_strided_metadata", [Pure, SameVariadicResultSize, MemRef_Named]> {
  let summary = "A buffer's base, offset, sizes and strides";
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset, Variadic<Index>:$sizes, Variadic<Index>:$strides);
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
  let hasVerifier = 1;
}

// Storage.

def MemRef_ReallocOp : MemRef_Op<"realloc"> {
  let summary = "A buffer of another size, with the same elements as far as both reach";
  let arguments = !con((ins Arg<MemRefRankOf<[AnyType], [1]>, "the old buffer", [MemRead, MemFree]>:$source,
                            Optional<Index>:$dynamicResultSize), MemRef_Alignment);
  let results = (outs Res<MemRefRankOf<[AnyType], [1]>, "the new buffer", [MemAlloc, MemWrite]>:$result);
  let assemblyFormat = "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = 1;
  let hasCanonicalizer = 0;
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [AutomaticAllocationScope, NoRegionArguments, RecursiveMemoryEffects,
                                                      SingleBlockImplicitTerminator<"memref.alloca_scope.return">]> {
  let summary = "A region at whose end the stack buffers made in it are freed";
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

let hasCanonicalizer = 0 in {
  def MemRef_AllocaScopeReturnOp
      : MemRef_Op<"alloca_scope.return", [HasParent<"memref.alloca_scope">, Pure, ReturnLike, Terminator]> {
    let summary = "Ends a scope, with its results";
    let arguments = (ins Variadic<AnyType>:$results);
    let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
  }

  def MemRef_GlobalOp : MemRef_Op<"global", [Symbol]> {
    let summary = "A buffer that lasts as long as the program";
    let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                              TypeAttrOf<AnyStaticShapeMemRef>:$type,
                              OptionalAttr<AnyAttrOf<[UnitAttr, ElementsAttr]>>:$initial_value,
                              UnitAttr:$constant), MemRef_Alignment);
    let assemblyFormat = [{
      custom<Visibility>($sym_visibility) `` (`constant` $constant^ ` `)? `` $sym_name `:`
      custom<Contents>($type, $initial_value) attr-dict
    }];
    let hasVerifier = 1;
  }

  def MemRef_GetGlobalOp : MemRef_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
    let summary = "A global's buffer";
    let arguments = (ins FlatSymbolRefAttr:$name);
    let results = (outs AnyStaticShapeMemRef:$result);
    let assemblyFormat = "$name `:` type($result) attr-dict";
  }

  def AtomicYieldOp : MemRef_Op<"atomic_yield", [HasParent<"memref.generic_atomic_rmw">, Pure, Terminator]> {
    let summary = "Ends an atomic update, with the new element";
    let arguments = (ins AnyType:$result);
    let assemblyFormat = "$result attr-dict `:` type($result)";
  }
}

// Atomic updates, hints and transfers.

defvar MemRef_Updated = (ins Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "the buffer", [MemRead, MemWrite]>:$memref,
                             Variadic<Index>:$indices);

def AtomicRMWOp : MemRef_Op<"atomic_rmw", [AllTypesMatch<["value", "result"]>, MemRef_HasElement<"value">,
                                           MemRef_IndexPerDimension]> {
  let summary = "Combines an element with a value in one step, and gives the old element";
  let arguments = !con((ins AtomicRMWKindAttr:$kind, AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$value), MemRef_Updated);
  let results = (outs AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
  let hasVerifier = 1;
}

def GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", [SingleBlockImplicitTerminator<"memref.atomic_yield">,
                                                          MemRef_HasElement<"result">, MemRef_IndexPerDimension]> {
  let summary = "Replaces an element by what a region makes of it, in one step";
  let arguments = MemRef_Updated;
  let results = (outs AnyTypeOf<[AnySignlessInteger, AnyFloat]>:$result);
  let regions = (region SizedRegion<1>:$atomic_body);
  let assemblyFormat = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
  let hasRegionVerifier = 1;
}

defvar MemRef_Hint = (ins BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                          BoolAttr:$isDataCache);
defvar MemRef_HintFormat = "`,` custom<Hint>($isWrite, $localityHint, $isDataCache) attr-dict `:` type($memref)";

def MemRef_PrefetchOp : MemRef_Op<"prefetch", [MemRef_IndexPerDimension]> {
  let summary = "Asks for an element to be brought into a cache";
  let arguments = !con((ins AnyMemRef:$memref, Variadic<Index>:$indices), MemRef_Hint);
  let assemblyFormat = !strconcat("$memref `[` $indices `]` ", MemRef_HintFormat);
}

def MemRef_DmaStartOp : MemRef_Op<"dma_start"> {
  let summary = "Starts to copy elements between buffers, and does not wait";
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait", [PredOpTrait<"there is one index for each dimension of the tag",
    Holds<(_equal (_length (_type_of (_named "tagIndices"))), (_length (_shape (_type_of (_named "tagMemRef")))))>>]> {
  let summary = "Waits for the copy that has that tag";
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
}

#endif
