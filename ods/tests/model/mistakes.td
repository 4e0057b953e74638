// Each `def` has one mistake.

// Names.
def BadDialect : Dialect { let name = "a.b"; }
def UnsupportedHook : Dialect { let name = "u"; let hasOperationInterfaceFallback = 1; }
def BadMnemonic : T_Op<"two words">;
def SameMnemonic : T_Op<"same">; def SameMnemonicToo : T_Op<"same">;
def A_SameStruct : T_Op<"one">; def B_SameStruct : T_Op<"other">;
def SameName : T_Op<"name"> { let arguments = (ins I32:$a); let results = (outs I32:$a); }
def SameAccessor : T_Op<"accessor"> { let arguments = (ins I32:$inType, I32:$in_type); }
def UnknownParent : T_Op<"parent", [HasParent<"SameNam">]>;

// Declarations.
def WrongOperator : T_Op<"operator"> { let results = (ins I32); }
def AttributeAsResult : T_Op<"attr_result"> { let results = (outs I32Attr:$a); }
def UnnamedAttribute : T_Op<"unnamed"> { let arguments = (ins I32Attr); }
def TwoVariadics : T_Op<"variadics"> { let arguments = (ins Variadic<I32>:$a, Optional<I32>:$b); }
def NoSizes : T_Op<"sizes"> { let arguments = (ins VariadicOfVariadic<I32, "sizes">:$a); }
def EarlyVariadicRegion : T_Op<"regions"> { let regions = (region VariadicRegion<AnyRegion>:$a, AnyRegion:$b); }
def SuccessorOfPlainOp : T_Op<"jump"> { let successors = (successor AnySuccessor:$to); }
def DefaultOutOfRange : T_Op<"range"> { let arguments = (ins DefaultValuedAttr<I8Attr, "300">:$a); }
def DefaultUnknownCase : T_Op<"case"> { let arguments = (ins DefaultValuedAttr<Mode, "Dawn">:$a); }

// Traits.
def TraitUnknownName : T_Op<"trait", [AllTypesMatch<["input", "inptu"]>]> { let arguments = (ins I32:$input); }
def TraitCannotHold : T_Op<"constant", [ConstantLike]>;
def TraitsConflict : T_Op<"pure", [Pure, MemoryEffects<[MemRead]>]>;
def TraitIsCpp : T_Op<"native", [NativeOpTrait<"Fancy">]>;
def UnknownMethod : T_Op<"user", [DeclareOpInterfaceMethods<SymbolUserOpInterface, ["verifySymbolUse"]>]>;
def InterfaceOfOps : TypeDef<T_Dialect, "Wrong", [SymbolUserOpInterface]> { let mnemonic = "wrong"; }

// Code.
def CodeIsCpp : T_Op<"cpp"> { let arguments = (ins Type<CPred<"::llvm::isa<Foo>($_self)">>:$a); }
def CodeIsNotRust : T_Op<"syntax"> { let arguments = (ins Type<CPred<"$_self ==">>:$a); }
def CodeUnknownPlaceholder : T_Op<"holder"> { let arguments = (ins Type<CPred<"$_slef.is_index()">>:$a); }
def TermArity : T_Op<"arity"> { let arguments = (ins Type<Holds<(_not $_self, 1)>>:$a); }
def TermOperatorUnknown : T_Op<"term"> { let arguments = (ins Type<Holds<(ins 1)>>:$a); }
def BuildableIsCode : T_Op<"buildable"> { let results = (outs ExactType<"$_builder.getI32Type()">); }
def BuilderWithoutBody : T_Op<"builder"> { let builders = [OpBuilder<(ins "u32":$a)>]; }

// Formats of ops.
def FormatSyntax : Formatted<(ins I32:$a), "$a , attr-dict">;
def FormatNoQuestion : Formatted<(ins Optional<I32>:$a), "($a^) attr-dict">;
def FormatBadLiteral : Formatted<(ins), "`a b` attr-dict">;
def FormatUnknownDirective : Formatted<(ins), "atr-dict">;
def FormatUnknownName : Formatted<(ins I32:$input), "$inptu attr-dict">;
def FormatNoDictionary : Formatted<(ins I32:$a), "$a">;
def FormatMissingOperand : Formatted<(ins I32:$a), "attr-dict">;
def FormatMissingType : Formatted<(ins AnyType:$a), "$a attr-dict">;
def FormatVariadicResult : Formatted<(ins), "attr-dict", (outs Variadic<I32>:$r)>;
def FormatTwice : Formatted<(ins I32:$a), "$a operands attr-dict">;
def FormatBareResult : Formatted<(ins), "$r attr-dict", (outs I32:$r)>;
def FormatTypeOfAttribute : Formatted<(ins I32Attr:$a), "type($a) attr-dict">;
def FormatNoAnchor : Formatted<(ins Optional<I32>:$a), "(`a` $a)? attr-dict">;
def FormatStrayAnchor : Formatted<(ins I32:$a), "$a^ attr-dict">;
def FormatRequiredInGroup : Formatted<(ins I32:$a), "(`a` $a^)? attr-dict">;
def FormatLiteralAnchor : Formatted<(ins), "(`a`^)? attr-dict">;
def FormatEarlyRef : Formatted<(ins I32:$a), "custom<X>(ref($a)) $a attr-dict">;
def FormatClauseKeyword : Formatted<(ins Optional<I32>:$a), "oilist($a) attr-dict">;
def FormatAndHook : Formatted<(ins), "attr-dict"> { let hasCustomAssemblyFormat = 1; }
def FormatLumpedSegments : Formatted<(ins Variadic<I32>, Variadic<I32>), "operands attr-dict", (outs), [AttrSizedOperandSegments]>;

// Formats that would not read back.
def AmbiguousGroup : Formatted<(ins Optional<I32>:$a, I32:$b), "(`,` $a^)? `,` $b attr-dict">;
def AmbiguousList : Formatted<(ins Variadic<I32>:$a, I32:$b), "$a `,` $b attr-dict">;
def AmbiguousOperand : Formatted<(ins Optional<I32>:$a, I32:$b), "$a attr-dict $b">;
def AmbiguousColon : Formatted<(ins AnyAttr:$a), "$a attr-dict `:` type($r)", (outs AnyType:$r)>;
def AmbiguousRegion : Formatted<(ins), "attr-dict $body"> { let regions = (region AnyRegion:$body); }
def AmbiguousClause : Formatted<(ins UnitAttr:$a), "oilist(`fast` $a) `fast` attr-dict">;

// Types and attributes.
def NoMnemonic : TypeDef<T_Dialect, "NoMnemonic">;
def NoFormat : TypeDef<T_Dialect, "NoFormat"> { let mnemonic = "bare"; let parameters = (ins "u32":$a); }
def ParamUnnamed : T_Type<(ins "u32"), "">;
def ParamUnknownType : T_Type<(ins "Strng":$a), "$a">;
def ParamBadDefault : T_Type<(ins DefaultValuedParameter<"u32", "-1">:$a), "$a">;
def ParamMissing : T_Type<(ins "u32":$a, "u32":$b), "`<` $a `>`">;
def ParamUnknown : T_Type<(ins "u32":$width), "`<` $widht `>`">;
def ParamRequiredInGroup : T_Type<(ins "u32":$a), "(`<` $a^ `>`)?">;
def ParamListFirst : T_Type<(ins "Vec<i64>":$a, "Type":$b), "`<` params `>`">;

// Enums, interfaces and passes.
def EnumSameValue : I32EnumAttr<"E1", "", [I32EnumAttrCase<"A", 0>, I32EnumAttrCase<"B", 0>]>;
def EnumSameSpelling : I32EnumAttr<"E2", "", [I32EnumAttrCase<"A", 0, "a">, I32EnumAttrCase<"B", 1, "a">]>;
def EnumTooWide : I8BitEnumAttr<"E3", "", [I8BitEnumAttrCaseBit<"A", 8>]>;
def SameMethod : OpInterface<"I1"> { let methods = [InterfaceMethod<"", "u32", "aB">, InterfaceMethod<"", "u32", "a_b">]; }
def MethodIsCpp : OpInterface<"I2"> { let methods = [InterfaceMethod<"", "::mlir::Value", "get">]; }
def PassBadFlag : Pass<"--fast">;
def PassBadDefault : Pass<"tile"> { let options = [Option<"size", "size", "unsigned", "big", "">]; }
def LegalAndNot : ConversionPass<"both"> { let legalOps = [SameName]; let illegalOps = [SameName]; }
def RetypedByNothing : ConversionPass<"retype"> { let retypedOps = [SameName]; }
