#ifndef LINALG_STRUCTURED_OPS_TD
#define LINALG_STRUCTURED_OPS_TD

include "mlir/Dialect/Linalg/IR/LinalgBase.td"
include "mlir/Dialect/Linalg/IR/LinalgNamedOpBase.td"
include "mlir/IR/OpAsmInterface.td"

defvar Linalg_Names = DeclareOpInterfaceMethods<OpAsmOpInterface>;

def GenericOp : LinalgStructuredBase_Op<"generic", [AttrSizedOperandSegments, Linalg_Names]> {
  let summary = "A nest of loops with any maps and any body";
  let arguments = !con(Linalg_Operands, (ins AffineMapArrayAttr:$indexing_maps, IteratorTypeArrayAttr:$iterator_types,
                                             OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call));
}

def ContractOp : LinalgStructuredBase_Op<"contract", [AttrSizedOperandSegments]> {
  let summary = "Adds the products of two operands to a third, over any dimensions";
  let arguments = !con(Linalg_Operands, (ins AffineMapArrayAttr:$indexing_maps), Linalg_Cast);
  let regions = (region SizedRegion<1>:$combiner);
}

def ElementwiseOp : LinalgStructuredBase_Op<"elementwise", [AttrSizedOperandSegments]> {
  let summary = "Applies a function to each element, of operands that may be transposed or broadcast";
  let arguments = !con(Linalg_Operands, (ins ElementwiseKindAttr:$kind), Linalg_Maps);
}

// These four have results that the text leaves out.

def TensorOrMemref : AnyTypeOf<[AnyMemRef, AnyRankedTensor]>;
class Linalg_In<Constraint type> : Arg<type, "", [MemRead]>;
class Linalg_Init<Constraint type> : Arg<type, "", [MemRead, MemWrite]>;

class Linalg_ShapedOp<string mnemonic, string what, list<Trait> traits = []>
    : LinalgStructuredBase_Op<mnemonic, traits # [Linalg_Names]> {
  let summary = what;
  let results = (outs Variadic<AnyTensor>:$result);
}

def MapOp : Linalg_ShapedOp<"map", "Computes each element from those at the same place"> {
  let arguments = (ins Linalg_In<Variadic<TensorOrMemref>>:$inputs, Linalg_Init<TensorOrMemref>:$init);
  let regions = (region SizedRegion<1>:$mapper);
}

def ReduceOp : Linalg_ShapedOp<"reduce", "Combines the elements along some dimensions", [SameVariadicOperandSize]> {
  let arguments = (ins Linalg_In<Variadic<TensorOrMemref>>:$inputs, Linalg_Init<Variadic<TensorOrMemref>>:$inits,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let results = (outs Variadic<AnyTensor>);
  let regions = (region SizedRegion<1>:$combiner);
}

def TransposeOp : Linalg_ShapedOp<"transpose", "Copies the input, so that dimension `i` is its dimension `permutation[i]`"> {
  let arguments = (ins Linalg_In<TensorOrMemref>:$input, Linalg_Init<TensorOrMemref>:$init, DenseI64ArrayAttr:$permutation);
}

def BroadcastOp : Linalg_ShapedOp<"broadcast", "Repeats the input along added dimensions"> {
  let arguments = (ins Linalg_In<TensorOrMemref>:$input, Linalg_Init<TensorOrMemref>:$init, DenseI64ArrayAttr:$dimensions);
}

include "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.td"

#endif
