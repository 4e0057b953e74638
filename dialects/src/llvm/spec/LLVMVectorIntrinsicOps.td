// The intrinsics on whole vectors.

#ifndef LLVM_VECTOR_INTRINSIC_OPS_TD
#define LLVM_VECTOR_INTRINSIC_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"

def LLVM_Mask : LLVM_VectorOf<I1>;
def LLVM_IntVector : LLVM_VectorOf<AnySignlessInteger>;
def LLVM_FloatVector : LLVM_VectorOf<LLVM_AnyFloat>;
def LLVM_PointerVector : LLVM_VectorOf<LLVM_AnyPointer>;
defvar LLVM_VectorResult = (outs LLVM_AnyVector:$res);
defvar LLVM_OperandsFormat = "operands attr-dict `:` functional-type(operands, results)";

// Reductions.

class LLVM_Reduction<string kind, dag inputs, string format = ?> : LLVM_PureIntrinsic<"vector.reduce." # !tolower(kind),
    "The `" # !tolower(kind) # "` of all elements", inputs, [SameOperandsAndResultElementType], format>;
defvar LLVM_IntReductions = ["Add", "Mul", "And", "Or", "Xor", "SMax", "SMin", "UMax", "UMin"];

foreach kind = LLVM_IntReductions in
  def LLVM_Reduce # kind # Op : LLVM_Reduction<kind, (ins LLVM_IntVector:$in)>;
foreach kind = ["FMax", "FMin", "FMaximum", "FMinimum"] in
  def LLVM_Reduce # kind # Op : LLVM_Reduction<kind, !con((ins LLVM_FloatVector:$in), LLVM_Fastmath), LLVM_CallFormat>;
foreach kind = ["FAdd", "FMul"] in
  def LLVM_Reduce # kind # Op
      : LLVM_Reduction<kind, !con((ins LLVM_AnyFloat:$start_value, LLVM_FloatVector:$input), LLVM_Fastmath)>;

// Lanes.

def LLVM_VScaleOp : LLVM_PureIntrinsic<"vscale", "The factor in a scalable vector's length", (ins)>;
def LLVM_StepVectorOp : LLVM_Intrinsic<"stepvector", "0, 1, 2 and so on", (ins), (outs LLVM_IntVector:$res), [Pure],
                                       "attr-dict `:` type($res)">;
def LLVM_GetActiveLaneMaskOp
    : LLVM_PureIntrinsic<"get.active.lane.mask", "Which of `base`, `base + 1` and so on are below `n`",
    (ins AnySignlessInteger:$base, AnySignlessInteger:$n), [],
         "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)">;

// The Rust condition sees the types `inputs` and `result`.
class LLVM_TypesHold<string what, string condition> : PredOpTrait<what, CPred<
    "{ let (inputs, result) = ($_op.operand_types(ir), $_op.result_types(ir)[0]); " # condition # " }">>;
class LLVM_PartOf<string part, string whole> : TraitList<[
    LLVM_TypesHold<"no vector has more than 2^17 bits",
        "vector_bits(" # part # ").max(vector_bits(" # whole # ")) <= 1 << 17">,
    LLVM_TypesHold<"a scalable vector is only part of another",
        "!is_scalable(" # part # ") || is_scalable(" # whole # ")">]>;

def LLVM_VectorInsertOp : LLVM_Intrinsic<"vector.insert", "A vector with a run of elements replaced",
    (ins LLVM_AnyVector:$dstvec, LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_VectorResult,
    [Pure, AllTypesMatch<["dstvec", "res"]>, LLVM_PartOf<"inputs[1]", "result">],
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)">;
def LLVM_VectorExtractOp : LLVM_Intrinsic<"vector.extract", "A run of a vector's elements",
    (ins LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_VectorResult, [Pure, LLVM_PartOf<"result", "inputs[0]">],
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)">;
def LLVM_InterleaveOp : LLVM_PureIntrinsic<"vector.interleave2", "The elements of two vectors, by turns",
    (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2),
    [SameTypeOperands,
     LLVM_TypesHold<"the result is twice as long as an operand", "doubled(inputs[0]) == Some(result)">]>;
def LLVM_DeinterleaveOp : LLVM_PureIntrinsic<"vector.deinterleave2", "A vector's even elements, and its odd ones",
    (ins LLVM_AnyVector:$vec),
    [LLVM_TypesHold<"the result is a struct of two vectors of half the length",
                    "halved(inputs[0]).is_some_and(|half| result == struct_of(&[half; 2]))">]>;

// Memory, in the lanes that a mask chooses.

def LLVM_MaskedLoadOp : LLVM_Intrinsic<"masked.load", "Reads consecutive lanes",
    (ins LLVM_AnyPointer:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment,
         UnitAttr:$nontemporal),
    LLVM_VectorResult, [], LLVM_OperandsFormat>;
def LLVM_MaskedStoreOp : LLVM_Intrinsic<"masked.store", "Writes consecutive lanes",
    (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$data, LLVM_Mask:$mask, I32Attr:$alignment), LLVM_NoResult, [],
    "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))">;
def LLVM_MaskedGatherOp : LLVM_Intrinsic<"masked.gather", "Reads each lane from its own address",
    (ins LLVM_PointerVector:$ptrs, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru, I32Attr:$alignment),
    LLVM_VectorResult, [LLVM_SameShape<"ptrs", "res">], LLVM_OperandsFormat>;
def LLVM_MaskedScatterOp : LLVM_Intrinsic<"masked.scatter", "Writes each lane to its own address",
    (ins LLVM_AnyVector:$value, LLVM_PointerVector:$ptrs, LLVM_Mask:$mask, I32Attr:$alignment), LLVM_NoResult,
    [LLVM_SameShape<"ptrs", "value">],
     "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)">;
def LLVM_MaskedExpandLoadOp : LLVM_Intrinsic<"masked.expandload", "Reads consecutive elements into the chosen lanes",
    !con((ins LLVM_AnyPointer:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru), LLVM_ValueAttrs), LLVM_AnyResult>;
def LLVM_MaskedCompressStoreOp
    : LLVM_Intrinsic<"masked.compressstore", "Writes the chosen lanes to consecutive elements",
    !con((ins LLVM_AnyVector:$value, LLVM_AnyPointer:$ptr, LLVM_Mask:$mask), LLVM_ValueAttrs), LLVM_NoResult>;

// Matrices, held column by column.

defvar LLVM_MatrixShape = (ins I32Attr:$rows, I32Attr:$columns);
defvar LLVM_MatrixPlace = !con((ins LLVM_AnyPointer:$data, AnySignlessInteger:$stride, I1Attr:$isVolatile),
    LLVM_MatrixShape);
def LLVM_MatrixLoadOp
    : LLVM_Intrinsic<"matrix.column.major.load", "Reads a matrix", LLVM_MatrixPlace, LLVM_VectorResult, [],
    "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($res) "
    "`from` qualified(type($data)) `stride` type($stride)">;
def LLVM_MatrixStoreOp : LLVM_Intrinsic<"matrix.column.major.store", "Writes a matrix",
    !con((ins LLVM_AnyVector:$matrix), LLVM_MatrixPlace), LLVM_NoResult, [],
    "$matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict `:` type($matrix) "
    "`to` qualified(type($data)) `stride` type($stride)">;
def LLVM_MatrixMultiplyOp : LLVM_Intrinsic<"matrix.multiply", "The product of two matrices",
    (ins LLVM_AnyVector:$lhs, LLVM_AnyVector:$rhs, I32Attr:$lhs_rows, I32Attr:$lhs_columns, I32Attr:$rhs_columns),
    LLVM_VectorResult, [Pure], "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)">;
def LLVM_MatrixTransposeOp : LLVM_Intrinsic<"matrix.transpose", "A matrix with rows for columns",
    !con((ins LLVM_AnyVector:$matrix), LLVM_MatrixShape), LLVM_VectorResult, [Pure],
    "$matrix attr-dict `:` type($matrix) `into` type($res)">;

// Ops on the lanes that a mask chooses, among the first `evl`.

class LLVM_Predicated<string name, dag inputs, dag outputs = LLVM_AnyResult, list<Trait> traits = [NoMemoryEffect]>
    : LLVM_Intrinsic<"vp." # !tolower(name), "`" # !tolower(name) # "`, on the active lanes",
                     !con(inputs, (ins LLVM_Mask:$mask, I32:$evl)), outputs, traits>;

foreach op = ["Add", "Sub", "Mul", "SDiv", "UDiv", "SRem", "URem", "AShr", "LShr", "Shl", "Or", "And", "Xor", "SMax",
              "SMin", "UMax", "UMin"] in
  def LLVM_VP # op # Op : LLVM_Predicated<op, (ins LLVM_IntVector:$lhs, LLVM_IntVector:$rhs)>;
foreach op = ["FAdd", "FSub", "FMul", "FDiv", "FRem"] in
  def LLVM_VP # op # Op : LLVM_Predicated<op, (ins LLVM_FloatVector:$lhs, LLVM_FloatVector:$rhs)>;
foreach op = ["Fma", "FMulAdd"] in
  def LLVM_VP # op # Op : LLVM_Predicated<op, (ins LLVM_FloatVector:$a, LLVM_FloatVector:$b, LLVM_FloatVector:$c)>;
foreach op = ["FNeg", "FPTrunc", "FPExt", "FPToUI", "FPToSI"] in
  def LLVM_VP # op # Op : LLVM_Predicated<op, (ins LLVM_FloatVector:$source)>;
foreach op = ["Trunc", "ZExt", "SExt", "UIToFP", "SIToFP", "IntToPtr"] in
  def LLVM_VP # op # Op : LLVM_Predicated<op, (ins LLVM_IntVector:$source)>;
foreach op = LLVM_IntReductions in
  def LLVM_VPReduce # op # Op : LLVM_Predicated<"reduce." # op, (ins AnySignlessInteger:$start, LLVM_IntVector:$val)>;
foreach op = ["FAdd", "FMul", "FMax", "FMin"] in
  def LLVM_VPReduce # op # Op : LLVM_Predicated<"reduce." # op, (ins LLVM_AnyFloat:$start, LLVM_FloatVector:$val)>;
foreach op = ["Select", "Merge"] in
  def LLVM_VP # op # Op
      : LLVM_PureIntrinsic<"vp." # !tolower(op), "`" # !tolower(op) # "` between two vectors, on the first lanes",
      (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl)>;

def LLVM_VPPtrToIntOp : LLVM_Predicated<"ptrtoint", (ins LLVM_PointerVector:$source)>;
def LLVM_VPLoadOp : LLVM_Predicated<"load", (ins LLVM_AnyPointer:$ptr), LLVM_AnyResult, []>;
def LLVM_VPStoreOp : LLVM_Predicated<"store", (ins LLVM_AnyVector:$val, LLVM_AnyPointer:$ptr), LLVM_NoResult, []>;

defvar LLVM_Strided = (ins LLVM_AnyPointer:$ptr, AnySignlessInteger:$stride, LLVM_Mask:$mask, I32:$evl);
def LLVM_VPStridedLoadOp : LLVM_Intrinsic<"experimental.vp.strided.load", "Reads the active lanes, a stride apart",
                                          LLVM_Strided, LLVM_AnyResult>;
def LLVM_VPStridedStoreOp : LLVM_Intrinsic<"experimental.vp.strided.store", "Writes the active lanes, a stride apart",
                                           !con((ins LLVM_AnyVector:$val), LLVM_Strided), LLVM_NoResult>;

#endif
