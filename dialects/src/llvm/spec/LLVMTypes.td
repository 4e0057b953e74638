#ifndef LLVM_TYPES_TD
#define LLVM_TYPES_TD

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

class LLVM_TypeDef<string name, string keyword, string what, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = what;
}

def LLVM_VoidType : LLVM_TypeDef<"Void", "void", "the result of a function that has none">;
def LLVM_TokenType : LLVM_TypeDef<"Token", "token", "a token">;
def LLVM_LabelType : LLVM_TypeDef<"Label", "label", "a label">;
def LLVM_MetadataType : LLVM_TypeDef<"Metadata", "metadata", "metadata">;
def LLVM_PPCFP128Type
    : LLVM_TypeDef<"PpcFp128", "ppc_fp128", "PowerPC's pair of doubles", [VectorElementTypeInterface]>;
def LLVM_X86AMXType : LLVM_TypeDef<"X86Amx", "x86_amx", "an x86 matrix tile">;

def LLVM_AnyPointer : LLVM_TypeDef<"Pointer", "ptr", "an LLVM pointer", [VectorElementTypeInterface]> {
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVM_AnyArray : LLVM_TypeDef<"Array", "array", "an LLVM array"> {
  let parameters = (ins "Type":$elementType, "uint64_t":$numElements);
  let assemblyFormat = "`<` $numElements `x` custom<InnerType>($elementType) `>`";
  let genVerifyDecl = 1;
}

def LLVM_AnyStruct : LLVM_TypeDef<"Struct", "struct", "an LLVM struct"> {
  let description = [{
    A named struct may be opaque. Inside its own body it is written by its name alone, which is a reference.
  }];
  let parameters = (ins OptionalParameter<"String">:$identifier, ArrayRefParameter<"Type">:$body, "bool":$isPacked,
                        "bool":$isOpaque, "bool":$isReference);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVM_FunctionType : LLVM_TypeDef<"Function", "func", "an LLVM function type"> {
  let parameters = (ins "Type":$returnType, ArrayRefParameter<"Type">:$parameters, "bool":$isVariadic);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def LLVM_TargetExtType : LLVM_TypeDef<"TargetExt", "target", "a type that only its target knows"> {
  let parameters = (ins "String":$extTypeName, ArrayRefParameter<"Type">:$typeParams,
                        ArrayRefParameter<"unsigned">:$intParams);
  let hasCustomAssemblyFormat = 1;
}

def LLVM_AnyFloat : AnyTypeOf<[F32, F64, F16, BF16, F80, F128, LLVM_PPCFP128Type], "an LLVM float">;
def LLVM_AnyVector : Type<CPred<"is_vector($_self)">, "an LLVM vector">;
def LLVM_AnyAggregate : AnyTypeOf<[LLVM_AnyStruct, LLVM_AnyArray], "an LLVM struct or array">;
def LLVM_Type : Type<CPred<"is_llvm_type($_self)">, "an LLVM type">;
def LLVM_PrimitiveType : Type<CPred<"is_value_type($_self)">, "an LLVM type that has values">;
def LLVM_LoadableType : Type<CPred<"is_loadable($_self)">, "an LLVM type that has a size">;
def LLVM_AnyNonAggregate
    : Type<And<[LLVM_Type.predicate, Neg<LLVM_AnyAggregate.predicate>]>, "an LLVM type other than a struct or array">;

class LLVM_VectorOf<Type element>
    : Type<And<[LLVM_AnyVector.predicate, Holds<(_with (_element_type $_self), element)>]>,
           "an LLVM vector of " # element.summary>;
class LLVM_ScalarOrVectorOf<Type element>
    : AnyTypeOf<[element, LLVM_VectorOf<element>], element.summary # ", or a vector of them">;

def LLVM_Ints : LLVM_ScalarOrVectorOf<AnySignlessInteger>;
def LLVM_Bools : LLVM_ScalarOrVectorOf<I1>;
def LLVM_Floats : LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
def LLVM_Pointers : LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;

// MLIR's names for the same.
defvar LLVMArrayType = LLVM_AnyArray;
defvar LLVMFunctionType = LLVM_FunctionType;
defvar LLVMPointerType = LLVM_AnyPointer;
defvar LLVMPPCFP128Type = LLVM_PPCFP128Type;
defvar LLVMStructType = LLVM_AnyStruct;
defvar LLVMTargetExtType = LLVM_TargetExtType;
defvar LLVMX86AMXType = LLVM_X86AMXType;

// In MLIR this file brings the classes for ops too.
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

#endif
