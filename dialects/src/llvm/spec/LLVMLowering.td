// The passes that lower the core dialects, and each lowering that is one op for another.

#ifndef LLVM_LOWERING_TD
#define LLVM_LOWERING_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Index/IR/IndexOps.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"
include "mlir/Dialect/LLVMIR/LLVMOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Dialect/UB/IR/UBOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

class LLVM_LoweringPass<string argument, string what, string anchor = "", list<Option> choices = []>
    : Pass<argument, anchor> {
  let summary = "Lower " # what # " to the llvm dialect";
  let dependentDialects = ["llvm"];
  let options = choices;
}

def LLVM_IndexWidth : Option<"indexWidth", "index-bitwidth", "u32", "0", "0 or 64; no other width is supported">;

// Those that may declare functions or globals run on a module.
def ConvertToLlvm : LLVM_LoweringPass<"convert-to-llvm", "every op that has a direct lowering", "builtin.module", [
  ListOption<"dialects", "filter-dialects", "String", "The only dialects to lower">,
  Option<"checkAllocations", "check-allocations", "bool", "false", "Stop the program, with a message, if a size overflows or an allocation fails">,
  Option<"rollback", "allow-pattern-rollback", "bool", "true", "Changes nothing, since no pattern needs it">,
  Option<"dynamic", "dynamic", "bool", "false", "Not supported">]>;
def ConvertArithToLlvm : LLVM_LoweringPass<"convert-arith-to-llvm", "arith ops", "", [LLVM_IndexWidth]>;
def ConvertAsyncToLlvm : LLVM_LoweringPass<"convert-async-to-llvm", "`async.runtime` ops", "builtin.module">;
def ConvertCfToLlvm : LLVM_LoweringPass<"convert-cf-to-llvm", "cf ops", "builtin.module", [LLVM_IndexWidth]>;
def ConvertFuncToLlvm : LLVM_LoweringPass<"convert-func-to-llvm", "func ops", "builtin.module", [LLVM_IndexWidth,
  Option<"barePointers", "use-bare-ptr-memref-call-conv", "bool", "false", "Pass each memref as one pointer">]>;
def ConvertIndexToLlvm : LLVM_LoweringPass<"convert-index-to-llvm", "index ops", "", [LLVM_IndexWidth]>;
def ConvertMathToLlvm : LLVM_LoweringPass<"convert-math-to-llvm", "math ops", "builtin.module", [
  Option<"approximateLog1p", "approximate-log1p", "bool", "true", "Changes nothing, since `log1p` is always precise">]>;
def ConvertUbToLlvm : LLVM_LoweringPass<"convert-ub-to-llvm", "ub ops", "", [LLVM_IndexWidth]>;
def FinalizeMemRefToLlvm : LLVM_LoweringPass<"finalize-memref-to-llvm", "memref ops", "builtin.module", [LLVM_IndexWidth,
  Option<"alignedAlloc", "use-aligned-alloc", "bool", "false", "Call `aligned_alloc`, and not `malloc`">,
  Option<"genericFunctions", "use-generic-functions", "bool", "false",
         "Call `_mlir_memref_to_llvm_alloc`, `…_aligned_alloc` and `…_free`, and not the C library">]>;

class LLVM_Extension<string name> : Option<!subst("-", "_", name), "enable-" # name, "bool", "false", "Not supported">;
def ConvertVectorToLlvm : LLVM_LoweringPass<"convert-vector-to-llvm", "vector ops, by way of `arith`,", "builtin.module", [
  Option<"reassociate", "reassociate-fp-reductions", "bool", "false", "Add or multiply the floats of a row in any order">,
  Option<"narrowIndices", "force-32bit-vector-indices", "bool", "true", "Changes nothing, since masks are exact in 32 bits">,
  Option<"vectorAlignment", "use-vector-alignment", "bool", "false", "Changes nothing, since only an op's own is assumed">,
  Option<"contractions", "vector-contract-lowering", "String", "outerproduct", "No other way is supported">,
  Option<"transposes", "vector-transpose-lowering", "String", "eltwise", "No other way is supported">] #
  !foreach(name, ["amx", "arm-bf16", "arm-i8mm", "arm-neon", "arm-sve", "x86vector"], LLVM_Extension<name>)>;

// A scope has one block, so it must go before the loops in it become branches.
def ConvertAllocaScopeToLlvm : LLVM_LoweringPass<"convert-alloca-scope-to-llvm", "`memref.alloca_scope` alone">;

def ExpandStridedMetadata : Pass<"expand-strided-metadata"> {
  let summary = "Write subviews and reshapes as arithmetic on offsets, sizes and strides";
  let dependentDialects = ["arith", "memref"];
}

def ArithExpand : Pass<"arith-expand"> {
  let summary = "Write rounding divisions, minima, maxima and the rarer float casts in simpler arith ops";
  let dependentDialects = ["arith"];
  let options = [
    Option<"bf16", "include-bf16", "bool", "false", "Also the casts between `bf16` and `f32`">,
    Option<"f4e2m1", "include-f4e2m1", "bool", "false", "Changes nothing, since its casts are always expanded">,
    Option<"f8e8m0", "include-f8e8m0", "bool", "false", "The same">
  ];
}

def LLVM_CanCompute : Constraint<CPred<"lower::can_compute(ir, $0)">, "LLVM computes in the op's types">;
def LLVM_CanHold : Constraint<CPred<"lower::can_hold(ir, $0)">, "LLVM has values of the op's type">;
def LLVM_ToFastmath : NativeCodeCall<"lower::fastmath($0)">;
def LLVM_ToOverflow : NativeCodeCall<"lower::overflow($0)">;

// The source binds its result as `$r`.
class LLVM_Lower<string set, dag source, dag result, Constraint when = LLVM_CanCompute>
    : Pat<source, result, [(when $r)]>, Lowering<set # "-to-llvm">;

class LowerArith<dag source, dag result> : LLVM_Lower<"arith", source, result>;
class LowerCast<Op from, Op to> : LowerArith<(from:$r $a), (to $a)>;
class LowerInt<Op from, Op to> : LowerArith<(from:$r $a, $b), (to $a, $b)>;
class LowerExact<Op from, Op to> : LowerArith<(from:$r $a, $b, $exact), (to $a, $b, $exact)>;
class LowerWrapping<Op from, Op to> : LowerArith<(from:$r $a, $b, $flags), (to $a, $b, (LLVM_ToOverflow $flags))>;
class LowerFloat<Op from, Op to> : LowerArith<(from:$r $a, $b, $flags), (to $a, $b, (LLVM_ToFastmath $flags))>;

def : LowerWrapping<Arith_AddIOp, LLVM_AddOp>;
def : LowerWrapping<Arith_SubIOp, LLVM_SubOp>;
def : LowerWrapping<Arith_MulIOp, LLVM_MulOp>;
def : LowerWrapping<Arith_ShLIOp, LLVM_ShlOp>;
def : LowerExact<Arith_ShRSIOp, LLVM_AShrOp>;
def : LowerExact<Arith_ShRUIOp, LLVM_LShrOp>;
def : LowerExact<Arith_DivSIOp, LLVM_SDivOp>;
def : LowerExact<Arith_DivUIOp, LLVM_UDivOp>;
def : LowerInt<Arith_RemSIOp, LLVM_SRemOp>;
def : LowerInt<Arith_RemUIOp, LLVM_URemOp>;
def : LowerInt<Arith_AndIOp, LLVM_AndOp>;
def : LowerInt<Arith_OrIOp, LLVM_OrOp>;
def : LowerInt<Arith_XOrIOp, LLVM_XOrOp>;
def : LowerInt<Arith_MaxSIOp, LLVM_SMaxOp>;
def : LowerInt<Arith_MaxUIOp, LLVM_UMaxOp>;
def : LowerInt<Arith_MinSIOp, LLVM_SMinOp>;
def : LowerInt<Arith_MinUIOp, LLVM_UMinOp>;
def : LowerFloat<Arith_AddFOp, LLVM_FAddOp>;
def : LowerFloat<Arith_SubFOp, LLVM_FSubOp>;
def : LowerFloat<Arith_MulFOp, LLVM_FMulOp>;
def : LowerFloat<Arith_DivFOp, LLVM_FDivOp>;
def : LowerFloat<Arith_RemFOp, LLVM_FRemOp>;
def : LowerFloat<Arith_MaximumFOp, LLVM_MaximumOp>;
def : LowerFloat<Arith_MinimumFOp, LLVM_MinimumOp>;
def : LowerFloat<Arith_MaxNumFOp, LLVM_MaxNumOp>;
def : LowerFloat<Arith_MinNumFOp, LLVM_MinNumOp>;
def : LowerCast<Arith_ExtSIOp, LLVM_SExtOp>;
def : LowerCast<Arith_ExtUIOp, LLVM_ZExtOp>;
def : LowerCast<Arith_SIToFPOp, LLVM_SIToFPOp>;
def : LowerCast<Arith_UIToFPOp, LLVM_UIToFPOp>;
def : LowerCast<Arith_FPToSIOp, LLVM_FPToSIOp>;
def : LowerCast<Arith_FPToUIOp, LLVM_FPToUIOp>;
def : LowerArith<(Arith_ExtFOp:$r $a, $_), (LLVM_FPExtOp $a)>;
def : LowerArith<(Arith_TruncFOp:$r $a, absent, $_), (LLVM_FPTruncOp $a)>;
def : LowerArith<(Arith_TruncIOp:$r $a, $flags), (LLVM_TruncOp $a, (LLVM_ToOverflow $flags))>;
def : LowerArith<(Arith_NegFOp:$r $a, $flags), (LLVM_FNegOp $a, (LLVM_ToFastmath $flags))>;
def : LowerArith<(Arith_CmpIOp:$r $how, $a, $b), (LLVM_ICmpOp $how, $a, $b)>;
def : LowerArith<(Arith_CmpFOp:$r $how, $a, $b, $flags), (LLVM_FCmpOp $how, $a, $b, (LLVM_ToFastmath $flags))>;
def : LLVM_Lower<"arith", (SelectOp:$r $condition, $a, $b), (LLVM_SelectOp $condition, $a, $b), LLVM_CanHold>;

class LowerMath<dag source, dag result> : LLVM_Lower<"math", source, result>;
class LowerMath1<Op from, Op to> : LowerMath<(from:$r $a, $flags), (to $a, (LLVM_ToFastmath $flags))>;
class LowerMath2<Op from, Op to> : LowerMath<(from:$r $a, $b, $flags), (to $a, $b, (LLVM_ToFastmath $flags))>;
class LowerTotal<Op from, Op to> : LowerMath<(from:$r $a), (to $a, ConstantAttr<I1Attr, "false">)>;
// From the lowest bit: two kinds of NaN, then the infinite, normal, subnormal and zero negatives, then their mirror.
class LowerTest<Op from, int classes> : LowerMath<(from:$r $a, $_), (LLVM_IsFPClassOp $a, classes)>;

def : LowerMath1<Math_AbsFOp, LLVM_FAbsOp>;
def : LowerMath1<Math_AcosOp, LLVM_ACosOp>;
def : LowerMath1<Math_AsinOp, LLVM_ASinOp>;
def : LowerMath1<Math_AtanOp, LLVM_ATanOp>;
def : LowerMath1<Math_CeilOp, LLVM_FCeilOp>;
def : LowerMath1<Math_CosOp, LLVM_CosOp>;
def : LowerMath1<Math_CoshOp, LLVM_CoshOp>;
def : LowerMath1<Math_ExpOp, LLVM_ExpOp>;
def : LowerMath1<Math_Exp2Op, LLVM_Exp2Op>;
def : LowerMath1<Math_FloorOp, LLVM_FFloorOp>;
def : LowerMath1<Math_LogOp, LLVM_LogOp>;
def : LowerMath1<Math_Log10Op, LLVM_Log10Op>;
def : LowerMath1<Math_Log2Op, LLVM_Log2Op>;
def : LowerMath1<Math_RoundOp, LLVM_RoundOp>;
def : LowerMath1<Math_RoundEvenOp, LLVM_RoundEvenOp>;
def : LowerMath1<Math_SinOp, LLVM_SinOp>;
def : LowerMath1<Math_SinhOp, LLVM_SinhOp>;
def : LowerMath1<Math_SqrtOp, LLVM_SqrtOp>;
def : LowerMath1<Math_TanOp, LLVM_TanOp>;
def : LowerMath1<Math_TanhOp, LLVM_TanhOp>;
def : LowerMath1<Math_TruncOp, LLVM_FTruncOp>;
def : LowerMath2<Math_Atan2Op, LLVM_ATan2Op>;
def : LowerMath2<Math_CopySignOp, LLVM_CopySignOp>;
def : LowerMath2<Math_PowFOp, LLVM_PowOp>;
def : LowerTotal<Math_AbsIOp, LLVM_AbsOp>;
def : LowerTotal<Math_CountLeadingZerosOp, LLVM_CountLeadingZerosOp>;
def : LowerTotal<Math_CountTrailingZerosOp, LLVM_CountTrailingZerosOp>;
def : LowerTest<Math_IsNaNOp, 0x003>;
def : LowerTest<Math_IsInfOp, 0x204>;
def : LowerTest<Math_IsNormalOp, 0x108>;
def : LowerTest<Math_IsFiniteOp, 0x1F8>;
def : LowerMath<(Math_CtPopOp:$r $a), (LLVM_CtPopOp $a)>;
def : LowerMath<(Math_FmaOp:$r $a, $b, $c, $flags), (LLVM_FMAOp $a, $b, $c, (LLVM_ToFastmath $flags))>;
def : LowerMath<(Math_ClampFOp:$r $a, $min, $max, $_), (LLVM_MaximumOp (LLVM_MinimumOp $a, $max), $min)>;
def : Pattern<(Math_SincosOp:$r $a, $_), [(LLVM_SinOp $a), (LLVM_CosOp $a)], [(LLVM_CanCompute $r__0)]>,
      Lowering<"math-to-llvm">;

class LowerIndex<dag source, dag result> : Pat<source, result>, Lowering<"index-to-llvm">;
class LowerIndex2<Op from, Op to> : LowerIndex<(from $a, $b), (to $a, $b)>;

def : LowerIndex2<Index_AddOp, LLVM_AddOp>;
def : LowerIndex2<Index_SubOp, LLVM_SubOp>;
def : LowerIndex2<Index_MulOp, LLVM_MulOp>;
def : LowerIndex2<Index_DivSOp, LLVM_SDivOp>;
def : LowerIndex2<Index_DivUOp, LLVM_UDivOp>;
def : LowerIndex2<Index_RemSOp, LLVM_SRemOp>;
def : LowerIndex2<Index_RemUOp, LLVM_URemOp>;
def : LowerIndex2<Index_ShlOp, LLVM_ShlOp>;
def : LowerIndex2<Index_ShrSOp, LLVM_AShrOp>;
def : LowerIndex2<Index_ShrUOp, LLVM_LShrOp>;
def : LowerIndex2<Index_AndOp, LLVM_AndOp>;
def : LowerIndex2<Index_OrOp, LLVM_OrOp>;
def : LowerIndex2<Index_XOrOp, LLVM_XOrOp>;
def : LowerIndex2<Index_MaxSOp, LLVM_SMaxOp>;
def : LowerIndex2<Index_MaxUOp, LLVM_UMaxOp>;
def : LowerIndex2<Index_MinSOp, LLVM_SMinOp>;
def : LowerIndex2<Index_MinUOp, LLVM_UMinOp>;
def : LowerIndex<(Index_ConstantOp $value), (LLVM_ConstantOp $value)>;
def : LowerIndex<(Index_BoolConstantOp $value), (LLVM_ConstantOp $value)>;
def : LowerIndex<(Index_SizeOfOp), (LLVM_ConstantOp ConstantAttr<I64Attr, "64">)>;

def : LLVM_Lower<"ub", (PoisonOp:$r $_), (LLVM_PoisonOp), LLVM_CanHold>;
def : Pat<(UnreachableOp), (LLVM_UnreachableOp)>, Lowering<"ub-to-llvm">;

#endif
