// The builtin types, as constraints.

#ifndef BUILTINTYPES_TD
#define BUILTINTYPES_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def Builtin_BFloat16 : TypeAlias<BF16>;
def Builtin_Complex : TypeAlias<AnyComplex>;
def Builtin_Float16 : TypeAlias<F16>;
def Builtin_Float32 : TypeAlias<F32>;
def Builtin_Float64 : TypeAlias<F64>;
def Builtin_Float80 : TypeAlias<F80>;
def Builtin_Float128 : TypeAlias<F128>;
def Builtin_FloatTF32 : TypeAlias<TF32>;
def Builtin_Function : TypeAlias<FunctionType>;
def Builtin_Index : TypeAlias<Index>;
def Builtin_Integer : TypeAlias<AnyInteger>;
def Builtin_MemRef : TypeAlias<AnyMemRef>;
def Builtin_None : TypeAlias<NoneType>;
def Builtin_RankedTensor : TypeAlias<AnyRankedTensor>;
def Builtin_Tuple : TypeAlias<AnyTuple>;
def Builtin_UnrankedMemRef : TypeAlias<AnyUnrankedMemRef>;
def Builtin_UnrankedTensor : TypeAlias<AnyUnrankedTensor>;
def Builtin_Vector : TypeAlias<AnyVectorOfAnyRank>;
def Builtin_Opaque : Type<IsBuiltin<"opaque">, "opaque type">;

#endif
