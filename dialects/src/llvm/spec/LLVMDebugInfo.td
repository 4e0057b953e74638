// Descriptions of a source program, for a debugger.

#ifndef LLVM_DEBUG_INFO_TD
#define LLVM_DEBUG_INFO_TD

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Dialect/LLVMIR/LLVMDwarf.td"

defvar LLVM_DIBits = LLVM_Bits<[
    "Private", "Protected", "FwdDecl", "AppleBlock", "ReservedBit4", "Virtual", "Artificial", "Explicit", "Prototyped",
    "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember", "LValueReference", "RValueReference",
    "ExportSymbols",
    "SingleInheritance", "-", "IntroducedVirtual", "BitField", "NoReturn", "-", "TypePassByValue",
    "TypePassByReference",
    "EnumClass", "Thunk", "NonTrivial", "BigEndian", "LittleEndian", "AllCallsDescribed"]>.cases;
def LLVM_DIFlags : I32BitEnumAttr<"DIFlags", "properties of a type or variable",
    !listconcat([I32BitEnumAttrCaseNone<"Zero">], LLVM_DIBits,
        [I32BitEnumAttrCaseGroup<"Public", LLVM_DIBits[0...1]>])>;
def LLVM_DISubprogramFlags : I32BitEnumAttr<"DISubprogramFlags", "properties of a subprogram",
    LLVM_Bits<["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure", "Elemental", "Recursive",
               "MainSubprogram", "Deleted", "-", "ObjCDirect"]>.cases>;
def LLVM_DIEmissionKind : LLVM_Enum<"DIEmissionKind", "how much debug information to emit",
    ["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]>;
def LLVM_DINameTableKind : LLVM_Enum<"DINameTableKind", "a kind of name index", ["Default", "GNU", "None", "Apple"]>;

// These refer to each other in cycles, so they are named, and not given by their records.
class LLVM_DIOneOf<list<string> kinds, string what>
    : Attr<Or<!foreach(kind, kinds, Holds<(_is $_self, !strconcat("llvm.di_", kind))>)>, what>;
defvar LLVM_DITypes = ["basic_type", "composite_type", "derived_type", "null_type", "string_type", "subroutine_type"];
defvar LLVM_DIScopes = ["common_block", "compile_unit", "composite_type", "file", "lexical_block", "lexical_block_file",
                        "module", "namespace", "subprogram"];
defvar LLVM_DIVariables = ["global_variable", "local_variable"];
def LLVM_DIType : LLVM_DIOneOf<LLVM_DITypes, "a type's debug information">;
def LLVM_DIScope : LLVM_DIOneOf<LLVM_DIScopes, "a scope's debug information">;
def LLVM_DIVariable : LLVM_DIOneOf<LLVM_DIVariables, "a variable's debug information">;
def LLVM_DINode : LLVM_DIOneOf<!listconcat(LLVM_DITypes, LLVM_DIScopes, LLVM_DIVariables,
    ["annotation", "generic_subrange", "imported_entity", "label", "subrange"]), "debug information">;

class LLVM_DI<string name, string keyword, string what, list<dag> fields>
    : LLVM_Node<"DI" # name, "di_" # keyword, what, !foldl((ins), fields, all, more, !con(all, more))>;

def LLVM_DIFileAttr : LLVM_DI<"File", "file", "a source file", [(ins "String":$name, "String":$directory)]> {
  let assemblyFormat = "`<` $name `in` $directory `>`";
}

let hasCustomAssemblyFormat = 1 in {
  def LLVM_DIExpressionElemAttr : LLVM_CoreAttr<"DIExpressionElem", "di_expression_elem", "a step in finding a variable"> {
    let parameters = (ins LLVM_DwarfOperation:$opcode, ArrayRefParameter<"uint64_t">:$arguments);
  }
  def LLVM_DIExpressionAttr : LLVM_CoreAttr<"DIExpression", "di_expression", "the steps from a value to a variable"> {
    let parameters = (ins ArrayRefParameter<"DIExpressionElemAttr">:$operations);
  }
}

// Fields that several have.
defvar DI_Tag = (ins LLVM_Maybe<"DwarfTag">:$tag);
defvar DI_Name = (ins LLVM_Maybe<"String">:$name);
defvar DI_LinkageName = (ins LLVM_Maybe<"String">:$linkageName);
defvar DI_File = (ins LLVM_Maybe<"DIFileAttr">:$file);
defvar DI_Line = (ins LLVM_Zero<>:$line);
defvar DI_Scope = (ins LLVM_DIScope:$scope);
defvar DI_MaybeScope = (ins LLVM_Maybe<"LLVM_DIScope">:$scope);
defvar DI_Size = (ins LLVM_Zero<"uint64_t">:$sizeInBits);
defvar DI_Align = (ins LLVM_Zero<"uint64_t">:$alignInBits);
defvar DI_Base = (ins LLVM_Maybe<"LLVM_DIType">:$baseType);
defvar DI_Encoding = (ins LLVM_Maybe<"DwarfEncoding">:$encoding);
defvar DI_Flags = (ins DefaultValuedParameter<"DIFlags", "Zero">:$flags);
defvar DI_Elements = (ins OptionalArrayRefParameter<"LLVM_DINode">:$elements);
defvar DI_Recursive = (ins LLVM_Maybe<"DistinctAttr">:$recId, LLVM_False:$isRecSelf);

// Types.

def LLVM_DINullTypeAttr : LLVM_CoreAttr<"DINullType", "di_null_type", "the lack of a type"> { let genMnemonicAlias = 1; }
def LLVM_DIBasicTypeAttr : LLVM_DI<"BasicType", "basic_type", "a type that has no parts",
    [DI_Tag, (ins "String":$name), DI_Size, DI_Encoding]>;
def LLVM_DIDerivedTypeAttr : LLVM_DI<"DerivedType", "derived_type", "a type or member that is made from another type",
    [DI_Tag, DI_Name, DI_Base, DI_Size, DI_Align,
     (ins LLVM_Zero<"uint64_t">:$offsetInBits, LLVM_Maybe<"unsigned">:$dwarfAddressSpace,
          LLVM_Maybe<"LLVM_DINode">:$extraData)]>;
def LLVM_DICompositeTypeAttr : LLVM_DI<"CompositeType", "composite_type", "a type that has members or elements",
    [DI_Recursive, DI_Tag, DI_Name, DI_File, DI_Line, DI_MaybeScope, DI_Base, DI_Flags, DI_Size, DI_Align,
     LLVM_Maybes<"DIExpressionAttr", ["dataLocation", "rank", "allocated", "associated"]>.all, DI_Elements]>;
def LLVM_DIStringTypeAttr : LLVM_DI<"StringType", "string_type", "a type of strings",
    [DI_Tag, (ins "String":$name), DI_Size, DI_Align, (ins LLVM_Maybe<"LLVM_DIVariable">:$stringLength),
     LLVM_Maybes<"DIExpressionAttr", ["stringLengthExp", "stringLocationExp"]>.all, DI_Encoding]>;
def LLVM_DISubroutineTypeAttr : LLVM_DI<"SubroutineType", "subroutine_type", "a result's type, and then the arguments'",
    [(ins LLVM_Maybe<"DwarfConvention">:$callingConvention, OptionalArrayRefParameter<"LLVM_DIType">:$types)]>;
def LLVM_DISubrangeAttr : LLVM_DI<"Subrange", "subrange", "an array's dimension",
    [LLVM_Maybes<"Attribute", ["count", "lowerBound", "upperBound", "stride"]>.all]>;
def LLVM_DIGenericSubrangeAttr
    : LLVM_DI<"GenericSubrange", "generic_subrange", "any dimension of an array of unknown rank",
    [(ins LLVM_Maybe<"Attribute">:$count, "Attribute":$lowerBound, LLVM_Maybe<"Attribute">:$upperBound,
     "Attribute":$stride)]>;

// Scopes.

def LLVM_DICompileUnitAttr : LLVM_DI<"CompileUnit", "compile_unit", "what one run of a compiler read",
    [(ins LLVM_Maybe<"DistinctAttr">:$id, LLVM_DwarfLanguage:$sourceLanguage, LLVM_DIFileAttr:$file,
          LLVM_Maybe<"String">:$producer, "bool":$isOptimized, LLVM_DIEmissionKind:$emissionKind,
          DefaultValuedParameter<"DINameTableKind", "Default">:$nameTableKind,
          LLVM_Maybe<"String">:$splitDebugFilename)]>;
def LLVM_DISubprogramAttr : LLVM_DI<"Subprogram", "subprogram", "a source function",
    [DI_Recursive, (ins LLVM_Maybe<"DistinctAttr">:$id, LLVM_Maybe<"DICompileUnitAttr">:$compileUnit), DI_MaybeScope,
     DI_Name,
     DI_LinkageName, DI_File, DI_Line,
     (ins LLVM_Zero<>:$scopeLine, LLVM_Maybe<"DISubprogramFlags">:$subprogramFlags,
          LLVM_Maybe<"DISubroutineTypeAttr">:$type,
          OptionalArrayRefParameter<"LLVM_DINode">:$retainedNodes,
          OptionalArrayRefParameter<"LLVM_DINode">:$annotations)]>;
def LLVM_DILexicalBlockAttr : LLVM_DI<"LexicalBlock", "lexical_block", "a block of statements",
    [DI_Scope, DI_File, DI_Line, (ins LLVM_Zero<>:$column)]>;
def LLVM_DILexicalBlockFileAttr
    : LLVM_DI<"LexicalBlockFile", "lexical_block_file", "a part of a scope that is in another file",
    [DI_Scope, DI_File, (ins "unsigned":$discriminator)]>;
def LLVM_DIModuleAttr : LLVM_DI<"Module", "module", "a source module",
    [DI_File, DI_MaybeScope, DI_Name, LLVM_Maybes<"String", ["configMacros", "includePath", "apinotes"]>.all, DI_Line,
     (ins LLVM_False:$isDecl)]>;
def LLVM_DINamespaceAttr
    : LLVM_DI<"Namespace", "namespace", "a namespace", [DI_Name, DI_MaybeScope, (ins "bool":$exportSymbols)]>;

// What is in scopes.

def LLVM_DILocalVariableAttr : LLVM_DI<"LocalVariable", "local_variable", "a function's variable or argument",
    [DI_Scope, DI_Name, DI_File, DI_Line, (ins LLVM_Zero<>:$arg), DI_Align, (ins LLVM_Maybe<"LLVM_DIType">:$type),
     DI_Flags]>;
def LLVM_DIGlobalVariableAttr : LLVM_DI<"GlobalVariable", "global_variable", "a global variable",
    [DI_MaybeScope, DI_Name, DI_LinkageName,
     (ins LLVM_DIFileAttr:$file, "unsigned":$line, LLVM_DIType:$type, LLVM_False:$isLocalToUnit,
          LLVM_False:$isDefined), DI_Align]>;
def LLVM_DIGlobalVariableExpressionAttr : LLVM_DI<"GlobalVariableExpression", "global_variable_expression",
    "a global variable, and how to find it",
    [(ins LLVM_DIGlobalVariableAttr:$var, LLVM_Maybe<"DIExpressionAttr">:$expr)]>;
def LLVM_DICommonBlockAttr : LLVM_DI<"CommonBlock", "common_block", "a Fortran common block",
    [DI_Scope, (ins LLVM_Maybe<"DIGlobalVariableAttr">:$decl, "String":$name), DI_File, DI_Line]>;
def LLVM_DILabelAttr : LLVM_DI<"Label", "label", "a source label", [DI_Scope, DI_Name, DI_File, DI_Line]>;
def LLVM_DIImportedEntityAttr
    : LLVM_DI<"ImportedEntity", "imported_entity", "something that a scope takes from another",
    [DI_Tag, DI_Scope, (ins LLVM_DINode:$entity), DI_File, DI_Line, DI_Name, DI_Elements]>;
def LLVM_DIAnnotationAttr : LLVM_Record<"DIAnnotation", "di_annotation", "a name and a value on a subprogram",
    (ins "String":$name, "String":$value)>;

#endif
