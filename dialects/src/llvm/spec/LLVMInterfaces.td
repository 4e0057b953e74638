// The interfaces that the dialects of LLVM's targets list.

#ifndef LLVMINTERFACES_TD
#define LLVMINTERFACES_TD

include "mlir/Interfaces/DataLayoutInterfaces.td"

def FastmathFlagsInterface : NamedOpInterface<"FastmathFlagsInterface">;
def IntegerOverflowFlagsInterface : NamedOpInterface<"IntegerOverflowFlagsInterface">;
def ExactFlagInterface : NamedOpInterface<"ExactFlagInterface">;
def DisjointFlagInterface : NamedOpInterface<"DisjointFlagInterface">;
def NonNegFlagInterface : NamedOpInterface<"NonNegFlagInterface">;
def AccessGroupOpInterface : NamedOpInterface<"AccessGroupOpInterface">;
def AliasAnalysisOpInterface : NamedOpInterface<"AliasAnalysisOpInterface">;
def DereferenceableOpInterface : NamedOpInterface<"DereferenceableOpInterface">;
def FPExceptionBehaviorOpInterface : NamedOpInterface<"FPExceptionBehaviorOpInterface">;
def RoundingModeOpInterface : NamedOpInterface<"RoundingModeOpInterface">;
def OneToOneIntrinsicOpInterface : NamedOpInterface<"OneToOneIntrinsicOpInterface">;
def LLVM_PointerElementTypeInterface : NamedTypeInterface<"PointerElementTypeInterface">;
def LLVM_DIRecursiveTypeAttrInterface : NamedAttrInterface<"DIRecursiveTypeAttrInterface">;
def LLVM_LLVMAddrSpaceAttrInterface : NamedAttrInterface<"LLVMAddrSpaceAttrInterface">;
def LLVM_TargetAttrInterface : NamedAttrInterface<"TargetAttrInterface">;

#endif
