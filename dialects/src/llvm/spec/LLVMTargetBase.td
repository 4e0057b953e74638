// What the dialects of LLVM's targets, such as NVVM, build their ops from.

#ifndef LLVMTARGET_BASE_TD
#define LLVMTARGET_BASE_TD

include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

class LLVM_PointerInAddressSpace<int addressSpace>
    : ConfinedType<LLVM_AnyPointer, [Holds<(_equal (_field $_self, "addressSpace"), addressSpace)>],
                   "an LLVM pointer in address space " # addressSpace> {
  let builderCall = "!llvm.ptr<" # addressSpace # ">";
}
def LLVM_OpaqueStruct
    : ConfinedType<LLVM_AnyStruct, [Holds<(_equal (_field $_self, "isOpaque"), 1)>], "an opaque LLVM struct">;
def LLVM_AnyTargetExt : TypeAlias<LLVM_TargetExtType>;
def LLVM_AnyFixedVector : AllOfType<[LLVM_AnyVector, AnyFixedVectorOfAnyRank], "an LLVM vector of fixed length">;
def LLVM_AnyScalableVector : AllOfType<[LLVM_AnyVector, AnyScalableVectorOfAnyRank], "a scalable LLVM vector">;

def LLVM_AccessGroupArrayAttr : TypedArrayAttrBase<LLVM_AccessGroupAttr, "an array of access groups">;
def LLVM_AliasScopeArrayAttr : TypedArrayAttrBase<LLVM_AliasScopeAttr, "an array of alias scopes">;
def LLVM_TBAATagArrayAttr : TypedArrayAttrBase<LLVM_TBAATagAttr, "an array of TBAA tags">;

// The strings in these are C++ that turns an op into LLVM IR and back. Nothing reads them.
class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []> : Op<dialect, mnemonic, traits> {
  string llvmBuilder = "";
  string mlirBuilder = "";
  list<int> llvmArgIndices = [];
}

class LLVM_Op<string mnemonic, list<Trait> traits = []> : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>;

class LLVM_MemOpPatterns {
  code setAlignmentCode = "";
  code setVolatileCode = "";
  code setSyncScopeCode = "";
  code setOrderingCode = "";
  code setNonTemporalMetadataCode = "";
  code setInvariantGroupCode = "";
  code setAccessGroupsMetadataCode = "";
  code setAliasAnalysisMetadataCode = "";
}

class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits, int numResults, bit requiresAccessGroup = 0,
                      bit requiresAliasAnalysis = 0, bit requiresFastmath = 0, bit requiresArgAndResultAttrs = 0,
                      bit requiresOpBundles = 0, list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, traits>, LLVM_MemOpPatterns {
  let results = !if(!eq(numResults, 0), (outs), (outs LLVM_Type:$res));
  // For an op to add to its own arguments.
  dag baseArgs = !foldl((ins), [!if(requiresAccessGroup, LLVM_AccessGroups, (ins)),
                                !if(requiresAliasAnalysis, LLVM_AliasScopes, (ins)),
                                !if(requiresArgAndResultAttrs, LLVM_ValueAttrs, (ins)),
                                !if(requiresOpBundles, LLVM_Bundles, (ins))], all, group, !con(all, group));
  string llvmEnumName = enumName;
  string overloadedResultsCpp = "";
  string overloadedOperandsCpp = "";
  string immArgPositionsCpp = "";
  string immArgAttrNamesCpp = "";
  string baseLlvmBuilder = "";
  string baseLlvmBuilderArgAndResultAttrs = "";
  string baseLlvmBuilderCoda = "";
  string baseMlirBuilder = "";
  string baseMlirBuilderArgAndResultAttrs = "";
  string baseMlirBuilderCoda = "";
  string setRangeRetAttrCode = "";
  string importRangeRetAttrCode = "";
}

class LLVM_IntrOp<string mnem, list<int> overloadedResults, list<int> overloadedOperands, list<Trait> traits,
                  int numResults, bit requiresAccessGroup = 0, bit requiresAliasAnalysis = 0, bit requiresFastmath = 0,
                  bit requiresArgAndResultAttrs = 0, bit requiresOpBundles = 0, list<int> immArgPositions = [],
                  list<string> immArgAttrNames = []>
    : LLVM_IntrOpBase<LLVM_Dialect, "intr." # mnem, mnem, [], [], traits, numResults, requiresAccessGroup,
                      requiresAliasAnalysis, requiresFastmath, requiresArgAndResultAttrs, requiresOpBundles>;

// Builders that only C++ has.
foreach builder = ["OneResult", "ZeroResult", "VoidResultType", "TerminatorPassthrough"] in
  def LLVM_ # builder # OpBuilder : OpBuilder<(ins)>;

#endif
