#ifndef LLVM_ENUMS_TD
#define LLVM_ENUMS_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/EnumAttr.td"

// Cases are numbered by their place in the list, where "-" is a number that is not used.
class LLVM_Enum<string name, string what, list<string> words> : I64EnumAttr<name, what,
    !foreach(i, !filter(j, !range(words), !ne(words[j], "-")),
             I64EnumAttrCase<!if(!empty(words[i]), "Default", words[i]), i, words[i]>)>;
class LLVM_Bits<list<string> words> {
  list<EnumCase> cases = !foreach(i, !filter(j, !range(words), !ne(words[j], "-")), I32BitEnumAttrCaseBit<words[i], i>);
}
class LLVM_WrappedEnum<EnumInfo info, string keyword> : EnumAttr<LLVM_Dialect, info, keyword> {
  let assemblyFormat = "`<` $value `>`";
}

def LLVM_ICmpPredicate : LLVM_Enum<"ICmpPredicate", "an integer comparison",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
def LLVM_FCmpPredicate : LLVM_Enum<"FCmpPredicate", "a float comparison",
    ["_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule", "une", "uno",
     "_true"]>;

def LLVM_AtomicOrdering : LLVM_Enum<"AtomicOrdering", "a memory ordering",
    ["not_atomic", "unordered", "monotonic", "-", "acquire", "release", "acq_rel", "seq_cst"]>;
def LLVM_AtomicBinOp : LLVM_Enum<"AtomicBinOp", "an atomic update",
    ["xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
     "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"]>;

def LLVM_AsmDialect : LLVM_Enum<"AsmDialect", "an assembly syntax", ["att", "intel"]>;
def LLVM_ComdatKind : LLVM_Enum<"ComdatKind", "how a linker chooses among copies",
    ["any", "exactmatch", "largest", "nodeduplicate", "samesize"]>;
def LLVM_UnnamedAddr : LLVM_Enum<"UnnamedAddr", "where a symbol's address does not matter",
    ["", "local_unnamed_addr", "unnamed_addr"]>;
def LLVM_Visibility : LLVM_Enum<"LinkVisibility", "who can link to a symbol", ["", "hidden", "protected"]>;
def LLVM_RoundingMode : LLVM_Enum<"RoundingMode", "a rounding mode",
    ["towardzero", "tonearest", "upward", "downward", "tonearestaway", "-", "-", "dynamic"]>;
def LLVM_FPExceptionBehavior
    : LLVM_Enum<"ExceptionBehavior", "how float exceptions count", ["ignore", "maytrap", "strict"]>;
def LLVM_ModRefInfo : LLVM_Enum<"ModRefInfo", "how memory is accessed", ["none", "read", "write", "readwrite"]>;

def LLVM_Linkage : LLVM_Enum<"Linkage", "a linkage",
    ["external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "appending", "internal",
     "private", "extern_weak", "common"]>;
def LLVM_LinkageAttr : LLVM_WrappedEnum<LLVM_Linkage, "linkage">;

def LLVM_CConv : LLVM_Enum<"CallingConvention", "a calling convention", !listconcat(
    ["ccc"], !listsplat("-", 7),
    ["fastcc", "coldcc", "cc_10", "cc_11", "-", "anyregcc", "preserve_mostcc", "preserve_allcc", "swiftcc",
     "cxx_fast_tlscc", "tailcc", "cfguard_checkcc", "swifttailcc"], !listsplat("-", 43),
    ["x86_stdcallcc", "x86_fastcallcc", "arm_apcscc", "arm_aapcscc", "arm_aapcs_vfpcc", "msp430_intrcc",
     "x86_thiscallcc",
     "ptx_kernelcc", "ptx_devicecc", "-", "-", "spir_funccc", "spir_kernelcc", "intel_ocl_bicc", "x86_64_sysvcc",
     "win64cc", "x86_vectorcallcc", "hhvmcc", "hhvm_ccc", "x86_intrcc", "avr_intrcc", "-", "avr_builtincc",
     "amdgpu_vscc",
     "amdgpu_gscc", "-", "amdgpu_cscc", "amdgpu_kernelcc", "x86_regcallcc", "amdgpu_hscc", "msp430_builtincc",
     "amdgpu_lscc", "amdgpu_escc", "aarch64_vectorcallcc", "aarch64_sve_vectorcallcc", "wasm_emscripten_invokecc",
     "amdgpu_gfxcc", "m68k_intrcc"])>;
def LLVM_CConvAttr : LLVM_WrappedEnum<LLVM_CConv, "cconv">;

def LLVM_TailCallKind
    : LLVM_Enum<"TailCallKind", "whether a call is a tail call", ["none", "tail", "musttail", "notail"]>;
def LLVM_TailCallKindAttr : LLVM_WrappedEnum<LLVM_TailCallKind, "tailcallkind">;

def LLVM_FramePointerKind : LLVM_Enum<"FramePointerKind", "which functions keep a frame pointer",
    ["none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"]>;
def LLVM_FramePointerKindAttr : LLVM_WrappedEnum<LLVM_FramePointerKind, "framePointerKind">;

def LLVM_UWTableKind : LLVM_Enum<"UnwindTableKind", "a kind of unwind table", ["none", "sync", "async"]>;
def LLVM_UWTableKindAttr : LLVM_WrappedEnum<LLVM_UWTableKind, "uwtableKind">;

defvar LLVM_NoBits = [I32BitEnumAttrCaseNone<"none">];
defvar LLVM_FastmathBits = LLVM_Bits<["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"]>.cases;
defvar LLVM_NoWrapBits = LLVM_Bits<["inbounds_flag", "nusw", "nuw"]>.cases;

let separator = ", " in {
  def LLVM_FastmathFlags : I32BitEnumAttr<"FastmathFlags", "what may be assumed of floats",
      !listconcat(LLVM_NoBits, LLVM_FastmathBits, [I32BitEnumAttrCaseGroup<"fast", LLVM_FastmathBits>])>;
  def LLVM_OverflowFlags : I32BitEnumAttr<"OverflowFlags", "the overflows that give poison",
      !listconcat(LLVM_NoBits, LLVM_Bits<["nsw", "nuw"]>.cases)>;
}
def LLVM_FastmathFlagsAttr : LLVM_WrappedEnum<LLVM_FastmathFlags, "fastmath">;
def LLVM_OverflowFlagsAttr : LLVM_WrappedEnum<LLVM_OverflowFlags, "overflow">;

def LLVM_GEPNoWrapFlags : I32BitEnumAttr<"NoWrapFlags", "how an address may not wrap",
    !listconcat(LLVM_NoBits, LLVM_NoWrapBits, [I32BitEnumAttrCaseGroup<"inbounds", LLVM_NoWrapBits[0...1]>])>;

// MLIR's names for the same, and the classes that the dialects of LLVM's targets declare their enums with.
defvar ICmpPredicate = LLVM_ICmpPredicate;
defvar FCmpPredicate = LLVM_FCmpPredicate;
defvar AtomicOrdering = LLVM_AtomicOrdering;
defvar AtomicBinOp = LLVM_AtomicBinOp;
defvar AsmATTOrIntel = LLVM_AsmDialect;
defvar Comdat = LLVM_ComdatKind;
defvar UnnamedAddr = LLVM_UnnamedAddr;
defvar Visibility = LLVM_Visibility;
defvar RoundingModeAttr = LLVM_RoundingMode;
defvar FPExceptionBehaviorAttr = LLVM_FPExceptionBehavior;
defvar ModRefInfoEnum = LLVM_ModRefInfo;
defvar LinkageEnum = LLVM_Linkage;
defvar Linkage = LLVM_LinkageAttr;
defvar CConvEnum = LLVM_CConv;
defvar CConv = LLVM_CConvAttr;
defvar TailCallKindEnum = LLVM_TailCallKind;
defvar TailCallKind = LLVM_TailCallKindAttr;
defvar FramePointerKindEnum = LLVM_FramePointerKind;
defvar UWTableKindEnum = LLVM_UWTableKind;
defvar FastmathFlags = LLVM_FastmathFlags;
defvar LLVM_IntegerOverflowFlagsAttr = LLVM_OverflowFlagsAttr;
defvar GEPNoWrapFlags = LLVM_GEPNoWrapFlags;

class LLVM_EnumAttrCase<string cppSym, string irSym, string llvmSym, int val> : I64EnumAttrCase<cppSym, val, irSym> {
  string llvmEnumerant = llvmSym;
}
class LLVM_CEnumAttr<string name, string llvmNS, string description, list<LLVM_EnumAttrCase> cases>
    : I64EnumAttr<name, description, cases> {
  string llvmClassName = llvmNS;
}
class LLVM_EnumAttr<string name, string llvmName, string description, list<LLVM_EnumAttrCase> cases,
                    list<LLVM_EnumAttrCase> unsupportedCases = []>
    : LLVM_CEnumAttr<name, llvmName, description, cases> {
  list<LLVM_EnumAttrCase> unsupported = unsupportedCases;
}

#endif
