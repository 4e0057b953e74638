// `llvm.intr.x` calls LLVM's `llvm.x`, with its operands and then its required attributes.

#ifndef LLVM_INTRINSIC_OPS_TD
#define LLVM_INTRINSIC_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"

defvar LLVM_CallFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
defvar LLVM_NoResult = (outs);
defvar LLVM_AnyResult = (outs LLVM_Type:$res);

// Without a format, it has only the generic form.
class LLVM_Intrinsic<string name, string what, dag inputs, dag outputs, list<Trait> traits = [], string format = ?>
    : LLVM_CoreOp<"intr." # name, what, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}
class LLVM_PureIntrinsic<string name, string what, dag inputs, list<Trait> traits = [], string format = ?>
    : LLVM_Intrinsic<name, what, inputs, LLVM_AnyResult, traits # [Pure], format>;
class LLVM_UniformIntrinsic<string name, string what, dag inputs>
    : LLVM_PureIntrinsic<name, what, inputs, [SameOperandsAndResultType], LLVM_CallFormat>;

// Floats.

class LLVM_Float1<string name, string what>
    : LLVM_UniformIntrinsic<name, what, !con((ins LLVM_Floats:$in), LLVM_Fastmath)>;
class LLVM_Float2<string name, string what>
    : LLVM_UniformIntrinsic<name, what, !con((ins LLVM_Floats:$a, LLVM_Floats:$b), LLVM_Fastmath)>;
class LLVM_Float3<string name, string what>
    : LLVM_UniformIntrinsic<name, what, !con((ins LLVM_Floats:$a, LLVM_Floats:$b, LLVM_Floats:$c), LLVM_Fastmath)>;

def LLVM_FAbsOp : LLVM_Float1<"fabs", "A float without its sign">;
def LLVM_SqrtOp : LLVM_Float1<"sqrt", "Square root">;
def LLVM_ExpOp : LLVM_Float1<"exp", "e to a power">;
def LLVM_Exp2Op : LLVM_Float1<"exp2", "2 to a power">;
def LLVM_Exp10Op : LLVM_Float1<"exp10", "10 to a power">;
def LLVM_LogOp : LLVM_Float1<"log", "Natural logarithm">;
def LLVM_Log2Op : LLVM_Float1<"log2", "Logarithm to base 2">;
def LLVM_Log10Op : LLVM_Float1<"log10", "Logarithm to base 10">;
def LLVM_SinOp : LLVM_Float1<"sin", "Sine">;
def LLVM_CosOp : LLVM_Float1<"cos", "Cosine">;
def LLVM_TanOp : LLVM_Float1<"tan", "Tangent">;
def LLVM_ASinOp : LLVM_Float1<"asin", "Inverse sine">;
def LLVM_ACosOp : LLVM_Float1<"acos", "Inverse cosine">;
def LLVM_ATanOp : LLVM_Float1<"atan", "Inverse tangent">;
def LLVM_SinhOp : LLVM_Float1<"sinh", "Hyperbolic sine">;
def LLVM_CoshOp : LLVM_Float1<"cosh", "Hyperbolic cosine">;
def LLVM_TanhOp : LLVM_Float1<"tanh", "Hyperbolic tangent">;
def LLVM_FCeilOp : LLVM_Float1<"ceil", "Rounds up">;
def LLVM_FFloorOp : LLVM_Float1<"floor", "Rounds down">;
def LLVM_FTruncOp : LLVM_Float1<"trunc", "Rounds toward zero">;
def LLVM_RoundOp : LLVM_Float1<"round", "Rounds to the nearest whole number, and ties away from zero">;
def LLVM_RoundEvenOp : LLVM_Float1<"roundeven", "Rounds to the nearest whole number, and ties to an even one">;
def LLVM_RintOp : LLVM_Float1<"rint", "Rounds in the current mode">;
def LLVM_NearbyintOp : LLVM_Float1<"nearbyint", "Rounds in the current mode, and raises no exception">;
def LLVM_ATan2Op : LLVM_Float2<"atan2", "The angle of the point (b, a)">;
def LLVM_CopySignOp : LLVM_Float2<"copysign", "One float with the sign of another">;
def LLVM_PowOp : LLVM_Float2<"pow", "A float to a power">;
def LLVM_MaximumOp : LLVM_Float2<"maximum", "The greater float; NaN if either is">;
def LLVM_MinimumOp : LLVM_Float2<"minimum", "The lesser float; NaN if either is">;
def LLVM_MaxNumOp : LLVM_Float2<"maxnum", "The greater float; NaN only if both are">;
def LLVM_MinNumOp : LLVM_Float2<"minnum", "The lesser float; NaN only if both are">;
def LLVM_FMAOp : LLVM_Float3<"fma", "a * b + c, rounded once">;
def LLVM_FMulAddOp : LLVM_Float3<"fmuladd", "a * b + c, rounded once or twice">;

class LLVM_FloatAnd<string name, string what, dag more = (ins)>
    : LLVM_PureIntrinsic<name, what, !con((ins LLVM_Floats:$val), more), [], LLVM_CallFormat>;
defvar LLVM_Power = !con((ins AnySignlessInteger:$power), LLVM_Fastmath);
def LLVM_PowIOp : LLVM_FloatAnd<"powi", "A float to an integer power", LLVM_Power>;
def LLVM_LoadExpOp : LLVM_FloatAnd<"ldexp", "A float times a power of 2", LLVM_Power>;
def LLVM_FractionExpOp : LLVM_FloatAnd<"frexp", "A float's fraction and exponent", LLVM_Fastmath>;
def LLVM_LrintOp : LLVM_FloatAnd<"lrint", "`rint`, as a C `long`">;
def LLVM_LlrintOp : LLVM_FloatAnd<"llrint", "`rint`, as a C `long long`">;
def LLVM_LroundOp : LLVM_FloatAnd<"lround", "`round`, as a C `long`">;
def LLVM_LlroundOp : LLVM_FloatAnd<"llround", "`round`, as a C `long long`">;
def LLVM_SincosOp : LLVM_PureIntrinsic<"sincos", "Sine and cosine", !con((ins LLVM_Floats:$val), LLVM_Fastmath),
    [PredOpTrait<"the result is a struct of two of the operand's type",
                 CPred<"$_op.result(ir, 0).ty(ir) == struct_of(&[$_op.operand(ir, 0).ty(ir); 2])">>], LLVM_CallFormat>;
def LLVM_IsFPClassOp : LLVM_PureIntrinsic<"is.fpclass", "Whether a float is of any class in a mask",
                                          (ins LLVM_Floats:$in, I32Attr:$bit)>;

class LLVM_ConstrainedCast<string name, dag rounding = (ins LLVM_RoundingMode:$roundingmode),
    string format = "$roundingmode">
    : LLVM_PureIntrinsic<"experimental.constrained." # name, "`" # name # "`, in a stated floating-point environment",
        !con((ins LLVM_Type:$arg_0), rounding, (ins LLVM_FPExceptionBehavior:$fpExceptionBehavior)), [],
        "$arg_0 " # format # " $fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)">;
def LLVM_ConstrainedFPExtOp : LLVM_ConstrainedCast<"fpext", (ins), "">;
def LLVM_ConstrainedFPTruncOp : LLVM_ConstrainedCast<"fptrunc">;
def LLVM_ConstrainedSIToFPOp : LLVM_ConstrainedCast<"sitofp">;
def LLVM_ConstrainedUIToFPOp : LLVM_ConstrainedCast<"uitofp">;

// Integers.

defvar LLVM_IntPair = (ins LLVM_Ints:$a, LLVM_Ints:$b);
class LLVM_Int1<string name, string what> : LLVM_UniformIntrinsic<name, what, (ins LLVM_Ints:$in)>;
class LLVM_Int2<string name, string what> : LLVM_UniformIntrinsic<name, what, LLVM_IntPair>;
class LLVM_Int3<string name, string what> : LLVM_UniformIntrinsic<name, what, !con(LLVM_IntPair, (ins LLVM_Ints:$c))>;
class LLVM_FlaggedInt<string name, string what, dag flag>
    : LLVM_PureIntrinsic<name, what, !con((ins LLVM_Ints:$in), flag), [SameOperandsAndResultType]>;

def LLVM_BitReverseOp : LLVM_Int1<"bitreverse", "The bits, in the other order">;
def LLVM_ByteSwapOp : LLVM_Int1<"bswap", "The bytes, in the other order">;
def LLVM_CtPopOp : LLVM_Int1<"ctpop", "How many bits are set">;
def LLVM_AbsOp : LLVM_FlaggedInt<"abs", "An integer without its sign", (ins I1Attr:$is_int_min_poison)>;
def LLVM_CountLeadingZerosOp : LLVM_FlaggedInt<"ctlz", "How many high bits are zero", (ins I1Attr:$is_zero_poison)>;
def LLVM_CountTrailingZerosOp : LLVM_FlaggedInt<"cttz", "How many low bits are zero", (ins I1Attr:$is_zero_poison)>;
def LLVM_FshlOp : LLVM_Int3<"fshl", "The high half of two joined integers, shifted left">;
def LLVM_FshrOp : LLVM_Int3<"fshr", "The low half of two joined integers, shifted right">;

foreach sign = [["S", "s", "signed"], ["U", "u", "unsigned"]] in {
  def LLVM_ # sign[0] # MaxOp : LLVM_Int2<sign[1] # "max", "The greater, read as " # sign[2]>;
  def LLVM_ # sign[0] # MinOp : LLVM_Int2<sign[1] # "min", "The lesser, read as " # sign[2]>;
  def LLVM_ # sign[0] # CmpOp : LLVM_Intrinsic<sign[1] # "cmp", "-1, 0 or 1, as two " # sign[2] # " integers compare",
      LLVM_IntPair, (outs LLVM_Ints:$res), [Pure, SameTypeOperands], LLVM_CallFormat>;
  foreach op = ["Add", "Sub", "Shl"] in
    def LLVM_ # sign[0] # op # SatOp
        : LLVM_Int2<sign[1] # !tolower(op) # ".sat", "`" # !tolower(op) # "`, held within the " # sign[2] # " range">;
  foreach op = ["Add", "Sub", "Mul"] in
    def LLVM_ # sign[0] # op # WithOverflowOp : LLVM_PureIntrinsic<sign[1] # !tolower(op) # ".with.overflow",
        "`" # !tolower(op) # "`, and whether it left the " # sign[2] # " range", LLVM_IntPair, [SameTypeOperands]>;
}

// Memory.

class LLVM_MemoryIntrinsic<string name, string what, dag source, dag length>
    : LLVM_Intrinsic<name, what, !con((ins LLVM_AnyPointer:$dst), source, length, (ins I1Attr:$isVolatile),
                                      LLVM_AliasAttrs, LLVM_ValueAttrs), LLVM_NoResult>;
defvar LLVM_From = (ins LLVM_AnyPointer:$src);
defvar LLVM_Length = (ins AnySignlessInteger:$len);
def LLVM_MemcpyOp : LLVM_MemoryIntrinsic<"memcpy", "Copies bytes that do not overlap", LLVM_From, LLVM_Length>;
def LLVM_MemmoveOp : LLVM_MemoryIntrinsic<"memmove", "Copies bytes that may overlap", LLVM_From, LLVM_Length>;
def LLVM_MemsetOp : LLVM_MemoryIntrinsic<"memset", "Fills bytes", (ins I8:$val), LLVM_Length>;
def LLVM_MemcpyInlineOp
    : LLVM_MemoryIntrinsic<"memcpy.inline", "`memcpy`, never by a call", LLVM_From, (ins APIntAttr:$len)>;
def LLVM_MemsetInlineOp
    : LLVM_MemoryIntrinsic<"memset.inline", "`memset`, never by a call", (ins I8:$val), (ins APIntAttr:$len)>;

def LLVM_PrefetchOp : LLVM_Intrinsic<"prefetch", "Says that memory will be needed soon",
    (ins LLVM_AnyPointer:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache), LLVM_NoResult>;

defvar LLVM_PointerFormat = "$ptr attr-dict `:` qualified(type($ptr))";
class LLVM_OnPointer<string name, string what, dag outputs = LLVM_NoResult, list<Trait> traits = []>
    : LLVM_Intrinsic<name, what, (ins LLVM_AnyPointer:$ptr), outputs, traits, LLVM_PointerFormat>;
defvar LLVM_PointerResult = (outs LLVM_AnyPointer:$res);
def LLVM_DefaultPointer : Type<Holds<(_equal $_self, (_type "!llvm.ptr"))>, "a pointer in address space 0">,
                          BuildableType<"!llvm.ptr">;

def LLVM_LifetimeStartOp : LLVM_OnPointer<"lifetime.start", "Stack memory comes into use">;
def LLVM_LifetimeEndOp : LLVM_OnPointer<"lifetime.end", "Stack memory goes out of use">;
def LLVM_StackRestoreOp : LLVM_OnPointer<"stackrestore", "Frees the stack down to a saved point">;
def LLVM_StackSaveOp
    : LLVM_Intrinsic<"stacksave", "The top of the stack", (ins), LLVM_AnyResult, [], "attr-dict `:` type($res)">;
def LLVM_LaunderInvariantGroupOp : LLVM_OnPointer<"launder.invariant.group", "A pointer, in a new invariant group",
                                                  LLVM_PointerResult, [SameOperandsAndResultType]>;
def LLVM_StripInvariantGroupOp : LLVM_OnPointer<"strip.invariant.group", "A pointer, in no invariant group",
                                                LLVM_PointerResult, [SameOperandsAndResultType]>;
def LLVM_InvariantStartOp : LLVM_Intrinsic<"invariant.start", "Memory stops changing",
    (ins I64Attr:$size, LLVM_AnyPointer:$ptr), (outs LLVM_DefaultPointer:$res), [],
    !strconcat("$size `,` ", LLVM_PointerFormat)>;
def LLVM_InvariantEndOp : LLVM_Intrinsic<"invariant.end", "Memory may change again",
    (ins LLVM_DefaultPointer:$start, I64Attr:$size, LLVM_AnyPointer:$ptr), LLVM_NoResult, [],
    !strconcat("$start `,` $size `,` ", LLVM_PointerFormat)>;
def LLVM_PtrMaskOp : LLVM_Intrinsic<"ptrmask", "A pointer with some bits cleared",
    (ins LLVM_Pointers:$ptr, LLVM_Ints:$mask), (outs LLVM_Pointers:$res), [Pure, AllTypesMatch<["ptr", "res"]>],
    "$ptr `,` $mask attr-dict `:` functional-type(operands, results)">;
def LLVM_ThreadlocalAddressOp : LLVM_PureIntrinsic<"threadlocal.address", "This thread's copy of a global",
                                                   (ins LLVM_AnyPointer:$global)>;
def LLVM_NoAliasScopeDeclOp : LLVM_Intrinsic<"experimental.noalias.scope.decl", "An alias scope starts here",
    (ins LLVM_AliasScopeAttr:$scope), LLVM_NoResult, [], "$scope attr-dict">;

def LLVM_VaStartOp : LLVM_OnPointer<"vastart", "Starts a list of variable arguments">;
def LLVM_VaEndOp : LLVM_OnPointer<"vaend", "Ends a list of variable arguments">;
def LLVM_VaCopyOp : LLVM_Intrinsic<"vacopy", "Copies a list of variable arguments",
    (ins LLVM_AnyPointer:$dest_list, LLVM_AnyPointer:$src_list), LLVM_NoResult, [],
    "$src_list `to` $dest_list attr-dict `:` type(operands)">;

// Hints and traps.

def LLVM_AssumeOp
    : LLVM_Intrinsic<"assume", "States that a condition holds", !con((ins I1:$cond), LLVM_Bundles), LLVM_NoResult> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
defvar LLVM_Expected = (ins AnySignlessInteger:$val, AnySignlessInteger:$expected);
def LLVM_ExpectOp
    : LLVM_PureIntrinsic<"expect", "A value, with a guess at it", LLVM_Expected, [SameOperandsAndResultType],
                                       "$val `,` $expected attr-dict `:` type($val)">;
def LLVM_ExpectWithProbabilityOp : LLVM_PureIntrinsic<"expect.with.probability", "A value, with a guess and its odds",
    !con(LLVM_Expected, (ins F64Attr:$prob)), [SameOperandsAndResultType],
        "$val `,` $expected `,` $prob attr-dict `:` type($val)">;
def LLVM_IsConstantOp : LLVM_Intrinsic<"is.constant", "Whether the optimiser found a value to be constant",
                                       (ins LLVM_Type:$val), (outs I1:$res), [Pure]>;
def LLVM_SSACopyOp
    : LLVM_PureIntrinsic<"ssa.copy", "The same value", (ins AnyType:$operand), [SameOperandsAndResultType],
                                        "$operand attr-dict `:` type($operand)">;
def LLVM_TrapOp : LLVM_Intrinsic<"trap", "Stops the program", (ins), LLVM_NoResult, [], "attr-dict">;
def LLVM_DebugTrapOp : LLVM_Intrinsic<"debugtrap", "Stops in a debugger", (ins), LLVM_NoResult, [], "attr-dict">;
def LLVM_UBSanTrapOp
    : LLVM_Intrinsic<"ubsantrap", "Stops the program, with a sanitizer's code", (ins I8Attr:$failureKind),
                                      LLVM_NoResult, [], "prop-dict attr-dict">;
def LLVM_EhTypeidForOp : LLVM_Intrinsic<"eh.typeid.for", "The number of an exception's type",
    (ins LLVM_AnyPointer:$type_info), LLVM_AnyResult, [],
         "$type_info attr-dict `:` functional-type(operands, results)">;

defvar LLVM_Note = (ins LLVM_AnyPointer:$annotation, LLVM_AnyPointer:$fileName, I32:$line);
def LLVM_AnnotationOp : LLVM_Intrinsic<"annotation", "An integer, with a note for tools",
    !con((ins AnySignlessInteger:$integer), LLVM_Note), (outs AnySignlessInteger:$res),
        [AllTypesMatch<["integer", "res"]>]>;
def LLVM_PtrAnnotationOp : LLVM_Intrinsic<"ptr.annotation", "A pointer, with a note for tools",
    !con((ins LLVM_AnyPointer:$ptr), LLVM_Note, (ins LLVM_AnyPointer:$extra)), LLVM_PointerResult,
        [AllTypesMatch<["ptr", "res"]>]>;
def LLVM_VarAnnotationOp : LLVM_Intrinsic<"var.annotation", "A note for tools on a variable",
    !con((ins LLVM_AnyPointer:$val), LLVM_Note, (ins LLVM_AnyPointer:$extra)), LLVM_NoResult>;

// What a debugger is told.

class LLVM_DebugIntrinsic<string name, string what, Type type> : LLVM_Intrinsic<"dbg." # name, what,
    (ins type:$value, LLVM_DILocalVariableAttr:$varInfo,
         DefaultValuedAttr<LLVM_DIExpressionAttr, "#llvm.di_expression<>">:$locationExpr), LLVM_NoResult, [],
    "qualified($varInfo) (qualified($locationExpr)^)? `=` $value `:` qualified(type($value)) attr-dict">;
def LLVM_DbgDeclareOp : LLVM_DebugIntrinsic<"declare", "A source variable lives at this address", LLVM_AnyPointer>;
def LLVM_DbgValueOp : LLVM_DebugIntrinsic<"value", "A source variable now has this value", LLVM_Type>;
def LLVM_DbgLabelOp
    : LLVM_Intrinsic<"dbg.label", "A source label is here", (ins LLVM_DILabelAttr:$label), LLVM_NoResult, [],
                                     "$label attr-dict">;

// Coroutines.

class LLVM_CoroIntrinsic<string name, string what, dag inputs, dag outputs = LLVM_AnyResult,
                         string format = "operands attr-dict `:` functional-type(operands, results)">
    : LLVM_Intrinsic<"coro." # name, what, inputs, outputs, [], format>;
defvar LLVM_Handle = (ins LLVM_AnyPointer:$handle);
def LLVM_CoroIdOp : LLVM_CoroIntrinsic<"id", "A coroutine's identity",
    (ins I32:$align, LLVM_AnyPointer:$promise, LLVM_AnyPointer:$coroaddr, LLVM_AnyPointer:$fnaddrs)>;
def LLVM_CoroBeginOp : LLVM_CoroIntrinsic<"begin", "Starts a coroutine in this memory",
    (ins LLVM_TokenType:$token, LLVM_AnyPointer:$mem)>;
def LLVM_CoroEndOp
    : LLVM_CoroIntrinsic<"end", "Ends a coroutine", !con(LLVM_Handle, (ins I1:$unwind, LLVM_TokenType:$retvals))>;
def LLVM_CoroFreeOp
    : LLVM_CoroIntrinsic<"free", "The memory of a coroutine, to free", !con((ins LLVM_TokenType:$id), LLVM_Handle)>;
def LLVM_CoroSaveOp : LLVM_CoroIntrinsic<"save", "Readies a coroutine to be resumed", LLVM_Handle>;
def LLVM_CoroPromiseOp : LLVM_CoroIntrinsic<"promise", "A coroutine's promise, or the reverse",
    !con(LLVM_Handle, (ins I32:$align, I1:$from)), LLVM_PointerResult>;
def LLVM_CoroResumeOp : LLVM_CoroIntrinsic<"resume", "Goes on with a coroutine", LLVM_Handle, LLVM_NoResult,
    "$handle attr-dict `:` qualified(type($handle))">;
def LLVM_CoroSuspendOp
    : LLVM_CoroIntrinsic<"suspend", "Leaves a coroutine for now", (ins LLVM_TokenType:$save, I1:$last),
    LLVM_AnyResult, "$save `,` $last attr-dict `:` type($res)">;
def LLVM_CoroSizeOp
    : LLVM_CoroIntrinsic<"size", "The size of a coroutine's frame", (ins), LLVM_AnyResult, "attr-dict `:` type($res)">;
def LLVM_CoroAlignOp : LLVM_CoroIntrinsic<"align", "The alignment of a coroutine's frame", (ins), LLVM_AnyResult,
    "attr-dict `:` type($res)">;

#endif
