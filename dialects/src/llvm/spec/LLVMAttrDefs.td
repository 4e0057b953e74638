#ifndef LLVM_ATTR_DEFS_TD
#define LLVM_ATTR_DEFS_TD

include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"

class LLVM_CoreAttr<string name, string keyword, string what> : AttrDef<LLVM_Dialect, name> {
  let mnemonic = keyword;
  let summary = what;
}

// An attribute that is written `<name = value, …>`.
class LLVM_Record<string name, string keyword, string what, dag fields> : LLVM_CoreAttr<name, keyword, what> {
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

// One that many ops share, so that a file has it once, under an alias.
class LLVM_Node<string name, string keyword, string what, dag fields> : LLVM_Record<name, keyword, what, fields> {
  let genMnemonicAlias = 1;
}

class LLVM_Maybe<string type> : OptionalParameter<type>;
class LLVM_Zero<string type = "unsigned"> : DefaultValuedParameter<type, "0">;
defvar LLVM_False = DefaultValuedParameter<"bool", "false">;

def LLVM_UndefAttr : LLVM_CoreAttr<"Undef", "undef", "an undefined constant">;
def LLVM_PoisonAttr : LLVM_CoreAttr<"Poison", "poison", "a poison constant">;
def LLVM_ZeroAttr : LLVM_CoreAttr<"Zero", "zero", "a constant whose bits are all zero">;

def LLVM_DSOLocalEquivalentAttr
    : LLVM_CoreAttr<"DsoLocalEquivalent", "dso_local_equivalent", "a local stand-in for a function"> {
  let parameters = (ins FlatSymbolRefAttr:$sym);
  let assemblyFormat = "$sym";
}

def LLVM_BlockTagAttr : LLVM_Record<"BlockTag", "blocktag", "a block's number in its function", (ins "unsigned":$id)>;
def LLVM_BlockAddressAttr : LLVM_Record<"BlockAddress", "blockaddress", "the address of a tagged block",
    (ins FlatSymbolRefAttr:$function, LLVM_BlockTagAttr:$tag)>;

def LLVM_DereferenceableAttr
    : LLVM_Record<"Dereferenceable", "dereferenceable", "how many bytes may be read at a pointer",
    (ins "uint64_t":$bytes, LLVM_False:$mayBeNull)>;

def LLVM_MemoryEffectsAttr
    : LLVM_Record<"MemoryEffects", "memory_effects", "what a function does to each kind of memory",
    (ins LLVM_ModRefInfo:$other, LLVM_ModRefInfo:$argMem, LLVM_ModRefInfo:$inaccessibleMem, LLVM_ModRefInfo:$errnoMem,
         LLVM_ModRefInfo:$targetMem0, LLVM_ModRefInfo:$targetMem1)>;

def LLVM_VScaleRangeAttr : LLVM_Record<"VScaleRange", "vscale_range", "the bounds of a scalable vector's factor",
    (ins "IntegerAttr":$minRange, "IntegerAttr":$maxRange)>;

def LLVM_VecTypeHintAttr : LLVM_Record<"VecTypeHint", "vec_type_hint", "the type that a kernel mostly computes in",
    (ins TypeAttr:$hint, LLVM_False:$is_signed)>;

def LLVM_TargetFeaturesAttr : LLVM_CoreAttr<"TargetFeatures", "target_features", "processor features to turn on or off"> {
  let parameters = (ins ArrayRefParameter<"String">:$features);
  let assemblyFormat = "`<` `[` $features `]` `>`";
  let genVerifyDecl = 1;
}

def LLVM_TargetAttr : LLVM_Record<"Target", "target", "a machine to compile for",
    (ins "String":$triple, "String":$chip, LLVM_Maybe<"TargetFeaturesAttr">:$features)>;

def LLVM_ConstantRangeAttr
    : LLVM_CoreAttr<"ConstantRange", "constant_range", "the integers from one up to before another"> {
  let parameters = (ins "IntegerAttr":$lower, "IntegerAttr":$upper);
  let hasCustomAssemblyFormat = 1;
}

class LLVM_Tuple<string name, string keyword, string what, dag fields> : LLVM_CoreAttr<name, keyword, what> {
  let parameters = fields;
  let assemblyFormat = "`<` params `>`";
}

def LLVM_AddressSpaceAttr
    : LLVM_Tuple<"AddressSpace", "address_space", "an address space", (ins "unsigned":$addressSpace)>;
def LLVM_DependentLibrariesAttr : LLVM_Tuple<"DependentLibraries", "dependent_libraries", "libraries to link with",
    (ins ArrayRefParameter<"String">:$libs)>;
def LLVM_WorkgroupAttributionAttr : LLVM_Tuple<"WorkgroupAttribution", "mlir.workgroup_attribution",
    "memory that a workgroup shares", (ins "IntegerAttr":$num_elements, TypeAttr:$element_type)>;

// Flags on a module.

def LLVM_ModuleFlagBehavior : LLVM_Enum<"FlagBehavior", "what linking two values of a flag does",
    ["-", "error", "warning", "require", "override", "append", "append_unique", "max", "min"]>;
def LLVM_ModuleFlagAttr : LLVM_Tuple<"ModuleFlag", "mlir.module_flag", "a flag on a module",
    (ins LLVM_ModuleFlagBehavior:$behavior, "String":$key, "Attribute":$value)> {
  let genVerifyDecl = 1;
}

def LLVM_CallCountAttr : LLVM_Record<"CallCount", "cgprofile_entry", "how often one function called another",
    (ins LLVM_Maybe<"FlatSymbolRefAttr">:$from, LLVM_Maybe<"FlatSymbolRefAttr">:$to, "uint64_t":$count)>;
def LLVM_ProfileFormat : LLVM_Enum<"ProfileFormat", "a kind of profile", ["SampleProfile", "InstrProf", "CSInstrProf"]>;
def LLVM_ProfileDetailAttr : LLVM_Record<"ProfileDetail", "profile_summary_detailed", "the counts above a percentile",
    (ins "unsigned":$cut_off, "uint64_t":$min_count, "unsigned":$num_counts)>;
def LLVM_ProfileSummaryAttr : LLVM_Record<"ProfileSummary", "profile_summary", "the totals of a profile",
    (ins LLVM_ProfileFormat:$format, "uint64_t":$total_count, "uint64_t":$max_count, "uint64_t":$max_internal_count,
         "uint64_t":$max_function_count, "uint64_t":$num_counts, "uint64_t":$num_functions,
         LLVM_Maybe<"uint64_t">:$is_partial_profile, LLVM_Maybe<"FloatAttr">:$partial_profile_ratio,
         ArrayRefParameter<"ProfileDetailAttr">:$detailed_summary)>;

// What is known of the memory that an op accesses.

def LLVM_AccessGroupAttr : LLVM_Node<"AccessGroup", "access_group", "a group of accesses that a loop can name",
    (ins "DistinctAttr":$id)>;

defvar LLVM_ScopeId = AnyAttrOf<[StrAttr, Attr<IsBuiltin<"distinct">, "distinct attribute">]>;
def LLVM_AliasScopeDomainAttr : LLVM_Node<"AliasScopeDomain", "alias_scope_domain", "a family of alias scopes",
    (ins "Attribute":$id, LLVM_Maybe<"String">:$description)>;
def LLVM_AliasScopeAttr : LLVM_Node<"AliasScope", "alias_scope", "a set of accesses that others can be apart from",
    (ins LLVM_ScopeId:$id, LLVM_AliasScopeDomainAttr:$domain, LLVM_Maybe<"String">:$description)>;

def LLVM_TBAARootAttr : LLVM_CoreAttr<"TbaaRoot", "tbaa_root", "the root of a tree of types for alias analysis"> {
  let parameters = (ins LLVM_Maybe<"String">:$id);
  let assemblyFormat = "(`<` struct(params)^ `>`)?";
  let genMnemonicAlias = 1;
}
def LLVM_TBAANode
    : Attr<Holds<(_or LLVM_TBAARootAttr, (_is $_self, "llvm.tbaa_type_desc"))>, "a root or a type for alias analysis">;
def LLVM_TBAAMemberAttr : LLVM_CoreAttr<"TbaaMember", "tbaa_member", "a member's type and offset"> {
  let parameters = (ins LLVM_TBAANode:$typeDesc, "int64_t":$offset);
  let assemblyFormat = "`<` params `>`";
}
def LLVM_TBAATypeDescriptorAttr : LLVM_CoreAttr<"TbaaTypeDescriptor", "tbaa_type_desc", "a type for alias analysis"> {
  let parameters = (ins "String":$id, ArrayRefParameter<"TbaaMemberAttr">:$members);
  let assemblyFormat = "`<` `id` `=` $id `,` `members` `=` ` ` `{` `` $members `}` `>`";
  let genMnemonicAlias = 1;
}
def LLVM_TBAATagAttr : LLVM_Node<"TbaaTag", "tbaa_tag", "the type and member that an op accesses",
    (ins LLVM_TBAATypeDescriptorAttr:$base_type, LLVM_TBAATypeDescriptorAttr:$access_type, "int64_t":$offset,
         LLVM_False:$constant)>;

def LLVM_MMRATagAttr : LLVM_CoreAttr<"MmraTag", "mmra_tag", "a tag that relaxes which accesses synchronise"> {
  let parameters = (ins "String":$prefix, "String":$suffix);
  let assemblyFormat = "`<` $prefix `` `:` `` $suffix `>`";
  let genMnemonicAlias = 1;
}

// Hints for LLVM's loop passes. A follow-up is the annotation of a loop that the pass leaves.

class LLVM_Maybes<string type, list<string> names> { dag all = !dag(ins, !listsplat(LLVM_Maybe<type>, !size(names)),
    names); }
def LLVM_AnyLoopAnnotation : Attr<Holds<(_is $_self, "llvm.loop_annotation")>, "a loop annotation">;
class LLVM_LoopHint<string name, string keyword, list<string> switches, dag more = (ins), list<string> followups = []>
    : LLVM_Node<"Loop" # name, "loop_" # keyword, "hints for the loop pass `" # keyword # "`",
                !con(LLVM_Maybes<"BoolAttr", switches>.all, more,
                LLVM_Maybes<"LLVM_AnyLoopAnnotation", followups>.all)>;
defvar LLVM_Count = (ins LLVM_Maybe<"IntegerAttr">:$count);

def LLVM_LoopVectorizeAttr : LLVM_LoopHint<"Vectorize", "vectorize", ["disable", "predicateEnable", "scalableEnable"],
    (ins LLVM_Maybe<"IntegerAttr">:$width), ["followupVectorized", "followupEpilogue", "followupAll"]>;
def LLVM_LoopInterleaveAttr : LLVM_LoopHint<"Interleave", "interleave", [], (ins "IntegerAttr":$count)>;
def LLVM_LoopUnrollAttr : LLVM_LoopHint<"Unroll", "unroll", ["disable"],
    !con(LLVM_Count, LLVM_Maybes<"BoolAttr", ["runtimeDisable", "full"]>.all),
        ["followupUnrolled", "followupRemainder", "followupAll"]>;
def LLVM_LoopUnrollAndJamAttr : LLVM_LoopHint<"UnrollAndJam", "unroll_and_jam", ["disable"], LLVM_Count,
    ["followupOuter", "followupInner", "followupRemainderOuter", "followupRemainderInner", "followupAll"]>;
def LLVM_LoopLICMAttr : LLVM_LoopHint<"Licm", "licm", ["disable", "versioningDisable"]>;
def LLVM_LoopDistributeAttr : LLVM_LoopHint<"Distribute", "distribute", ["disable"], (ins),
    ["followupCoincident", "followupSequential", "followupFallback", "followupAll"]>;
def LLVM_LoopPipelineAttr
    : LLVM_LoopHint<"Pipeline", "pipeline", ["disable"], (ins LLVM_Maybe<"IntegerAttr">:$initiationinterval)>;
def LLVM_LoopPeeledAttr : LLVM_LoopHint<"Peeled", "peeled", [], LLVM_Count>;
def LLVM_LoopUnswitchAttr : LLVM_LoopHint<"Unswitch", "unswitch", ["partialDisable"]>;

def LLVM_LoopAnnotationAttr : LLVM_Node<"LoopAnnotation", "loop_annotation", "all the hints on a loop",
    (ins LLVM_Maybe<"BoolAttr">:$disableNonforced, LLVM_Maybe<"LoopVectorizeAttr">:$vectorize,
         LLVM_Maybe<"LoopInterleaveAttr">:$interleave, LLVM_Maybe<"LoopUnrollAttr">:$unroll,
         LLVM_Maybe<"LoopUnrollAndJamAttr">:$unrollAndJam, LLVM_Maybe<"LoopLicmAttr">:$licm,
         LLVM_Maybe<"LoopDistributeAttr">:$distribute, LLVM_Maybe<"LoopPipelineAttr">:$pipeline,
         LLVM_Maybe<"LoopPeeledAttr">:$peeled, LLVM_Maybe<"LoopUnswitchAttr">:$unswitch,
         LLVM_Maybe<"BoolAttr">:$mustProgress, LLVM_Maybe<"BoolAttr">:$isVectorized,
         LLVM_Maybe<"LocationAttr">:$startLoc,
         LLVM_Maybe<"LocationAttr">:$endLoc, OptionalArrayRefParameter<"AccessGroupAttr">:$parallelAccesses)>;

// MLIR's names for the same.
defvar CConvAttr = LLVM_CConvAttr;
defvar LinkageAttr = LLVM_LinkageAttr;
defvar FramePointerKindAttr = LLVM_FramePointerKindAttr;
defvar TailCallKindAttr = LLVM_TailCallKindAttr;
defvar UWTableKindAttr = LLVM_UWTableKindAttr;
defvar LoopVectorizeAttr = LLVM_LoopVectorizeAttr;
defvar LoopInterleaveAttr = LLVM_LoopInterleaveAttr;
defvar LoopUnrollAttr = LLVM_LoopUnrollAttr;
defvar LoopUnrollAndJamAttr = LLVM_LoopUnrollAndJamAttr;
defvar LoopLICMAttr = LLVM_LoopLICMAttr;
defvar LoopDistributeAttr = LLVM_LoopDistributeAttr;
defvar LoopPipelineAttr = LLVM_LoopPipelineAttr;
defvar LoopPeeledAttr = LLVM_LoopPeeledAttr;
defvar LoopUnswitchAttr = LLVM_LoopUnswitchAttr;
defvar LoopAnnotationAttr = LLVM_LoopAnnotationAttr;
defvar WorkgroupAttributionAttr = LLVM_WorkgroupAttributionAttr;
defvar ModuleFlagAttr = LLVM_ModuleFlagAttr;

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [], string baseCppClass = "">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

#endif
