// The passes that lower the core dialects, and each lowering that is one op for another.

#ifndef LLVM_LOWERING_TD
#define LLVM_LOWERING_TD

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td"
include "mlir/Dialect/LLVMIR/LLVMOps.td"
include "mlir/Dialect/UB/IR/UBOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

class LLVM_LoweringPass<string argument, string what, string anchor = ""> : Pass<argument, anchor> {
  let summary = "Lower " # what # " to the llvm dialect";
  let dependentDialects = ["llvm"];
}

// Those that may declare functions or globals run on a module.
def ConvertToLlvm : LLVM_LoweringPass<"convert-to-llvm", "every op that has a direct lowering", "builtin.module">;
def ConvertArithToLlvm : LLVM_LoweringPass<"convert-arith-to-llvm", "arith ops">;
def ConvertCfToLlvm : LLVM_LoweringPass<"convert-cf-to-llvm", "cf ops", "builtin.module">;
def ConvertFuncToLlvm : LLVM_LoweringPass<"convert-func-to-llvm", "func ops", "builtin.module">;
def ConvertUbToLlvm : LLVM_LoweringPass<"convert-ub-to-llvm", "ub ops">;
def FinalizeMemRefToLlvm : LLVM_LoweringPass<"finalize-memref-to-llvm", "memref ops", "builtin.module">;

def ArithExpand : Pass<"arith-expand"> {
  let summary = "Write rounding divisions, directed roundings, minima and maxima in simpler arith ops";
  let dependentDialects = ["arith"];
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

def : LLVM_Lower<"ub", (PoisonOp:$r $_), (LLVM_PoisonOp), LLVM_CanHold>;
def : Pat<(UnreachableOp), (LLVM_UnreachableOp)>, Lowering<"ub-to-llvm">;

#endif
