#ifndef LLVM_ATTR_DEFS_TD
#define LLVM_ATTR_DEFS_TD

include "mlir/Dialect/LLVMIR/LLVMEnums.td"

class LLVM_Attr<string name, string keyword, string what> : AttrDef<LLVM_Dialect, name> {
  let mnemonic = keyword;
  let summary = what;
}

// An attribute that is written `<name = value, …>`.
class LLVM_Record<string name, string keyword, string what, dag fields> : LLVM_Attr<name, keyword, what> {
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

class LLVM_Maybe<string type> : OptionalParameter<type>;
class LLVM_Zero<string type = "unsigned"> : DefaultValuedParameter<type, "0">;
defvar LLVM_False = DefaultValuedParameter<"bool", "false">;

def LLVM_UndefAttr : LLVM_Attr<"Undef", "undef", "an undefined constant">;
def LLVM_PoisonAttr : LLVM_Attr<"Poison", "poison", "a poison constant">;
def LLVM_ZeroAttr : LLVM_Attr<"Zero", "zero", "a constant whose bits are all zero">;

def LLVM_BlockTagAttr : LLVM_Record<"BlockTag", "blocktag", "a block's number in its function", (ins "unsigned":$id)>;
def LLVM_BlockAddressAttr : LLVM_Record<"BlockAddress", "blockaddress", "the address of a tagged block",
    (ins FlatSymbolRefAttr:$function, LLVM_BlockTagAttr:$tag)>;

def LLVM_DereferenceableAttr : LLVM_Record<"Dereferenceable", "dereferenceable", "how many bytes may be read at a pointer",
    (ins "uint64_t":$bytes, LLVM_False:$mayBeNull)>;

def LLVM_MemoryEffectsAttr : LLVM_Record<"MemoryEffects", "memory_effects", "what a function does to each kind of memory",
    (ins LLVM_ModRefInfo:$other, LLVM_ModRefInfo:$argMem, LLVM_ModRefInfo:$inaccessibleMem, LLVM_ModRefInfo:$errnoMem,
         LLVM_ModRefInfo:$targetMem0, LLVM_ModRefInfo:$targetMem1)>;

def LLVM_VScaleRangeAttr : LLVM_Record<"VScaleRange", "vscale_range", "the bounds of a scalable vector's factor",
    (ins "IntegerAttr":$minRange, "IntegerAttr":$maxRange)>;

def LLVM_VecTypeHintAttr : LLVM_Record<"VecTypeHint", "vec_type_hint", "the type that a kernel mostly computes in",
    (ins TypeAttr:$hint, LLVM_False:$is_signed)>;

def LLVM_TargetFeaturesAttr : LLVM_Attr<"TargetFeatures", "target_features", "processor features to turn on or off"> {
  let parameters = (ins ArrayRefParameter<"String">:$features);
  let assemblyFormat = "`<` `[` $features `]` `>`";
  let genVerifyDecl = 1;
}

// What is known of the memory that an op accesses.

def LLVM_AccessGroupAttr : LLVM_Record<"AccessGroup", "access_group", "a group of accesses that a loop can name",
    (ins "DistinctAttr":$id)>;

defvar LLVM_ScopeId = AnyAttrOf<[StrAttr, Attr<IsBuiltin<"distinct">, "distinct attribute">]>;
def LLVM_AliasScopeDomainAttr : LLVM_Record<"AliasScopeDomain", "alias_scope_domain", "a family of alias scopes",
    (ins "Attribute":$id, LLVM_Maybe<"String">:$description)>;
def LLVM_AliasScopeAttr : LLVM_Record<"AliasScope", "alias_scope", "a set of accesses that others can be apart from",
    (ins LLVM_ScopeId:$id, LLVM_AliasScopeDomainAttr:$domain, LLVM_Maybe<"String">:$description)>;

def LLVM_TBAARootAttr : LLVM_Attr<"TbaaRoot", "tbaa_root", "the root of a tree of types for alias analysis"> {
  let parameters = (ins LLVM_Maybe<"String">:$id);
  let assemblyFormat = "(`<` struct(params)^ `>`)?";
}
def LLVM_TBAAMemberAttr : LLVM_Attr<"TbaaMember", "tbaa_member", "a member's type and offset"> {
  let parameters = (ins "Attribute":$typeDesc, "int64_t":$offset);
  let assemblyFormat = "`<` params `>`";
}
def LLVM_TBAATypeDescriptorAttr : LLVM_Attr<"TbaaTypeDescriptor", "tbaa_type_desc", "a type for alias analysis"> {
  let parameters = (ins "String":$id, ArrayRefParameter<"TbaaMemberAttr">:$members);
  let assemblyFormat = "`<` `id` `=` $id `,` `members` `=` ` ` `{` `` $members `}` `>`";
}
def LLVM_TBAATagAttr : LLVM_Record<"TbaaTag", "tbaa_tag", "the type and member that an op accesses",
    (ins LLVM_TBAATypeDescriptorAttr:$base_type, LLVM_TBAATypeDescriptorAttr:$access_type, "int64_t":$offset,
         LLVM_False:$constant)>;

#endif
