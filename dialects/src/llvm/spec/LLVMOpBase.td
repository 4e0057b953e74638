#ifndef LLVM_OP_BASE_TD
#define LLVM_OP_BASE_TD

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMDebugInfo.td"
include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class LLVM_CoreOp<string mnemonic, string what, list<Trait> traits = []> : Op<LLVM_Dialect, mnemonic, traits> {
  let summary = what;
}

class LLVM_ArrayOf<Attr element> : OptionalAttr<TypedArrayAttrBase<element, "an array, each " # element.summary>>;

// Groups of arguments that several ops have.
defvar LLVM_Fastmath = (ins DefaultValuedAttr<LLVM_FastmathFlagsAttr, "none">:$fastmathFlags);
defvar LLVM_ValueAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
defvar LLVM_AccessGroups = (ins LLVM_ArrayOf<LLVM_AccessGroupAttr>:$access_groups);
defvar LLVM_AliasScopes = (ins LLVM_ArrayOf<LLVM_AliasScopeAttr>:$alias_scopes,
                               LLVM_ArrayOf<LLVM_AliasScopeAttr>:$noalias_scopes, LLVM_ArrayOf<LLVM_TBAATagAttr>:$tbaa);
defvar LLVM_AliasAttrs = !con(LLVM_AccessGroups, LLVM_AliasScopes);
defvar LLVM_Bundles = (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                           DenseI32ArrayAttr:$op_bundle_sizes, OptionalAttr<StrArrayAttr>:$op_bundle_tags);

class LLVM_SameShape<string first, string second>
    : PredOpTrait<"'" # first # "' and '" # second # "' are both scalars, or vectors of one length",
                  Holds<(_equal (_with (_type_of (_named first)), I1OfSameShape),
                                (_with (_type_of (_named second)), I1OfSameShape))>>;

include "mlir/Dialect/LLVMIR/LLVMTargetBase.td"

#endif
