#ifndef MEMREF_OPS_TD
#define MEMREF_OPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "Buffers in memory, and views of them";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

defvar MemRef_Named = DeclareOpInterfaceMethods<OpAsmOpInterface>;
defvar MemRef_Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar MemRef_AccessAttrs = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), MemRef_Alignment);

class MemRef_HasElement<string value>
    : TypesMatchBy<"'" # value # "' has the memref's element type", "memref", value, ElementTypeOfSelf>;
def MemRef_IndexPerDimension : PredOpTrait<"there is one index for each dimension of the memref",
    Holds<(_equal (_length (_type_of (_named "indices"))), (_length (_shape (_type_of (_named "memref")))))>>;

class AllocLikeOp<string mnemonic> : MemRef_Op<mnemonic, [AttrSizedOperandSegments, MemRef_Named]> {
  let arguments = !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), MemRef_Alignment);
  let results = (outs Res<AnyMemRef, "the new buffer", [MemAlloc]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def MemRef_AllocOp : AllocLikeOp<"alloc"> { let summary = "A new buffer on the heap"; }
def MemRef_AllocaOp : AllocLikeOp<"alloca"> { let summary = "A new buffer that lasts until its scope ends"; }

def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
  let summary = "Frees a buffer on the heap";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "the buffer", [MemFree]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def LoadOp : MemRef_Op<"load", [MemRef_HasElement<"result">, MemRef_IndexPerDimension]> {
  let summary = "Reads an element";
  let arguments = !con((ins Arg<AnyMemRef, "the buffer", [MemRead]>:$memref, Variadic<Index>:$indices), MemRef_AccessAttrs);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_StoreOp : MemRef_Op<"store", [MemRef_HasElement<"value">, MemRef_IndexPerDimension]> {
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

#endif
