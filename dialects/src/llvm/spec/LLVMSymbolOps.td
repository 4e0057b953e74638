// Functions, globals, and what else stands at the top of a module.

#ifndef LLVM_SYMBOL_OPS_TD
#define LLVM_SYMBOL_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMControlOps.td"
include "mlir/Interfaces/FunctionInterfaces.td"

class LLVM_Many<Attr kind, list<string> names> { dag all = !dag(ins, !listsplat(kind, !size(names)), names); }

defvar LLVM_Linked = (ins UnitAttr:$dso_local, DefaultValuedAttr<LLVM_Visibility, "Default">:$visibility_);
defvar LLVM_Placed = (ins DefaultValuedOptionalAttr<LLVM_UnnamedAddr, "Default">:$unnamed_addr,
    OptionalAttr<SymbolRefAttr>:$comdat,
                          OptionalAttr<StrAttr>:$section, OptionalAttr<I64Attr>:$alignment);
defvar LLVM_AddressSpace = DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">;

def LLVM_FuncOp : LLVM_CoreOp<"func", "A function, or without a body the declaration of one", [
    AffineScope, AutomaticAllocationScope, FunctionOpInterface, DeclareOpInterfaceMethods<CallableOpInterface>,
    IsolatedFromAbove]> {
  let arguments = !con(
      (ins StrAttr:$sym_name, TypeAttrOf<LLVM_FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility,
           DefaultValuedAttr<LLVM_LinkageAttr, "external">:$linkage, DefaultValuedAttr<LLVM_CConvAttr, "ccc">:$CConv,
           OptionalAttr<FlatSymbolRefAttr>:$personality, OptionalAttr<ArrayAttr>:$passthrough,
           OptionalAttr<I64Attr>:$function_entry_count, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
           OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range, OptionalAttr<LLVM_FramePointerKindAttr>:$frame_pointer,
           OptionalAttr<LLVM_TargetFeaturesAttr>:$target_features, OptionalAttr<LLVM_VecTypeHintAttr>:$vec_type_hint,
           OptionalAttr<I32Attr>:$intel_reqd_sub_group_size, OptionalAttr<LLVM_UWTableKindAttr>:$uwtable_kind),
      LLVM_Linked, LLVM_Placed, LLVM_ValueAttrs,
      LLVM_Many<UnitAttr, ["convergent", "no_inline", "always_inline", "inline_hint", "no_unwind", "will_return",
                           "optimize_none", "arm_streaming", "arm_locally_streaming", "arm_streaming_compatible",
                           "arm_new_za", "arm_in_za", "arm_out_za", "arm_inout_za", "arm_preserves_za"]>.all,
      LLVM_Many<OptionalAttr<StrAttr>, ["garbageCollector", "target_cpu", "tune_cpu", "reciprocal_estimates",
                                        "prefer_vector_width", "denormal_fp_math", "denormal_fp_math_f32",
                                        "fp_contract",
                                        "instrument_function_entry", "instrument_function_exit"]>.all,
      LLVM_Many<OptionalAttr<BoolAttr>, ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"]>.all,
      LLVM_Many<OptionalAttr<DenseI32ArrayAttr>, ["work_group_size_hint", "reqd_work_group_size"]>.all);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

class LLVM_InitializedOp<string mnemonic, string what>
    : LLVM_CoreOp<mnemonic, what, [IsolatedFromAbove, SingleBlock, Symbol]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
}

def LLVM_GlobalOp
    : LLVM_InitializedOp<"mlir.global", "A variable, whose first value is an attribute or what its region returns"> {
  let arguments = !con(
      (ins StrAttr:$sym_name, TypeAttr:$global_type, LLVM_LinkageAttr:$linkage, OptionalAttr<AnyAttr>:$value,
           UnitAttr:$constant, UnitAttr:$thread_local_, UnitAttr:$externally_initialized, LLVM_AddressSpace:$addr_space,
           LLVM_ArrayOf<LLVM_DIGlobalVariableExpressionAttr>:$dbg_exprs,
           OptionalAttr<ArrayAttr>:$target_specific_attrs),
      LLVM_Linked, LLVM_Placed);
  let regions = (region AnyRegion:$initializer);
}

def LLVM_AliasOp : LLVM_InitializedOp<"mlir.alias", "Another name for the address that its region returns"> {
  let arguments = !con((ins StrAttr:$sym_name, TypeAttr:$alias_type, LLVM_LinkageAttr:$linkage, UnitAttr:$thread_local_,
                            DefaultValuedOptionalAttr<LLVM_UnnamedAddr, "Default">:$unnamed_addr), LLVM_Linked);
  let regions = (region SizedRegion<1>:$initializer);
}

def LLVM_IFuncOp : LLVM_CoreOp<"mlir.ifunc", "A function that a resolver chooses when the program is loaded",
                           [Symbol, LLVM_UsesSymbols]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, TypeAttr:$i_func_type, FlatSymbolRefAttr:$resolver,
                            TypeAttr:$resolver_type, LLVM_LinkageAttr:$linkage, LLVM_AddressSpace:$address_space,
                            DefaultValuedAttr<LLVM_UnnamedAddr, "Default">:$unnamed_addr), LLVM_Linked);
  let assemblyFormat = [{
    custom<Linkage>($linkage, $visibility_, $unnamed_addr) $sym_name `:` $i_func_type `,` $resolver_type $resolver
    attr-dict
  }];
}

def LLVM_AddressOfOp
    : LLVM_CoreOp<"mlir.addressof", "The address of a global or function", [ConstantLike, Pure, LLVM_UsesSymbols]> {
  let arguments = (ins FlatSymbolRefAttr:$global_name);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$global_name attr-dict `:` qualified(type($res))";
}

def LLVM_DSOLocalEquivalentOp : LLVM_CoreOp<"dso_local_equivalent", "An address in this library that acts as a function's",
                                        [ConstantLike, Pure, LLVM_UsesSymbols]> {
  let hasFolder = 1;
  let arguments = (ins FlatSymbolRefAttr:$function_name);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$function_name attr-dict `:` qualified(type($res))";
}

class LLVM_StructorsOp<string list, string what> : LLVM_CoreOp<"mlir.global_" # list, what, [LLVM_UsesSymbols]> {
  let arguments = !con(!dag(ins, [FlatSymbolRefArrayAttr], [list]), (ins I32ArrayAttr:$priorities, ArrayAttr:$data));
  let assemblyFormat =
      "`" # list # "` `=` $" # list # " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
}
def LLVM_GlobalCtorsOp : LLVM_StructorsOp<"ctors", "Functions that run when the program is loaded">;
def LLVM_GlobalDtorsOp : LLVM_StructorsOp<"dtors", "Functions that run when the program is unloaded">;

def LLVM_ComdatOp : LLVM_CoreOp<"comdat", "Holds the groups of symbols that a linker keeps one copy of",
                            [NoRegionArguments, NoTerminator, SingleBlock, Symbol, SymbolTable]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
  let hasRegionVerifier = 1;
}

def LLVM_ComdatSelectorOp : LLVM_CoreOp<"comdat_selector", "One such group, and how its copy is chosen", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, LLVM_ComdatKind:$comdat);
  let assemblyFormat = "$sym_name $comdat attr-dict";
}

def LLVM_LinkerOptionsOp : LLVM_CoreOp<"linker_options", "Options for the linker"> {
  let arguments = (ins StrArrayAttr:$options);
  let assemblyFormat = "$options attr-dict";
  let hasVerifier = 1;
}

def LLVM_ModuleFlagsOp : LLVM_CoreOp<"module_flags", "Flags on the whole module"> {
  let arguments = (ins TypedArrayAttrBase<LLVM_ModuleFlagAttr, "an array of module flags">:$flags);
  let assemblyFormat = "$flags attr-dict";
  let hasVerifier = 1;
}

#endif
