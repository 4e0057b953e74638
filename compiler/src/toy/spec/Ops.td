#ifndef TOY_OPS_TD
#define TOY_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let summary = "A small language of tensors of `f64`, whose functions work on any shape";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

def ShapeInferenceOpInterface : OpInterface<"ShapeInference"> {
  let description = "An op whose result's shape follows from those of its operands.";
  let methods = [
    InterfaceMethod<"The result's type, given operands with known shapes; or why they do not fit the op.",
                    "::terrace::Result<::terrace::Type>", "inferShape">
  ];
}

def Toy_Struct : Type<Holds<(_is $_self, "toy.struct")>, "a struct">;
def Toy_Value : AnyTypeOf<[F64Tensor, Toy_Struct]>;

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

class Toy_TensorOp<string mnemonic, list<Trait> traits = []>
    : Toy_Op<mnemonic, traits # [Pure, DeclareOpInterfaceMethods<ShapeInferenceOpInterface>]> {
  let results = (outs F64Tensor:$output);
  let hasVerifier = 1;
}

def ConstantOp : Toy_TensorOp<"constant", [ConstantLike]> {
  let summary = "A literal tensor";
  let arguments = (ins F64ElementsAttr:$value);
  let assemblyFormat = "attr-dict custom<Literal>($value, type($output))";
}

class Toy_BinaryOp<string mnemonic, string what> : Toy_TensorOp<mnemonic> {
  let summary = what;
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` custom<BinaryTypes>(type($lhs), type($rhs), type($output))";
}

def AddOp : Toy_BinaryOp<"add", "The sum of two tensors of one shape, element by element">;
def MulOp : Toy_BinaryOp<"mul", "The product of two tensors of one shape, element by element">;
def MatmulOp : Toy_BinaryOp<"matmul", "The product of two matrices">;

def TransposeOp : Toy_TensorOp<"transpose"> {
  let summary = "A tensor with its dimensions in reverse order";
  let arguments = (ins F64Tensor:$input);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($output)";
  let hasCanonicalizer = 1;
}

def ReshapeOp : Toy_TensorOp<"reshape"> {
  let summary = "The same elements in another shape; a lone number fills any shape";
  let arguments = (ins F64Tensor:$input);
  let results = (outs StaticShapeTensorOf<[F64]>:$output);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type($output)";
}

def CastOp : Toy_TensorOp<"cast", [DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "The same tensor, with its shape known or unknown";
  let arguments = (ins F64Tensor:$input);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
  let hasVerifier = 0;
}

def StructConstantOp : Toy_Op<"struct_constant", [ConstantLike, Pure]> {
  let summary = "A literal struct";
  let arguments = (ins ArrayAttr:$value);
  let results = (outs Toy_Struct:$output);
  let assemblyFormat = "$value attr-dict `:` type($output)";
  let hasVerifier = 1;
}

def StructAccessOp : Toy_Op<"struct_access", [Pure]> {
  let summary = "A member of a struct, by its number";
  let arguments = (ins Toy_Struct:$input, I64Attr:$index);
  let results = (outs Toy_Value:$output);
  let assemblyFormat = "$input `[` $index `]` attr-dict `:` type($input) `->` type($output)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def FuncOp : Toy_Op<"func", [FunctionOpInterface, IsolatedFromAbove, SingleBlock]> {
  let summary = "A function";
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}

def GenericCallOp : Toy_Op<"generic_call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function, at any shapes";
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<Toy_Value>:$inputs);
  let results = (outs Optional<Toy_Value>:$output);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
}

def ReturnOp : Toy_Op<"return", [Pure, HasParent<"toy.func">, ReturnLike, Terminator]> {
  let summary = "Leaves a function, with its result if it has one";
  let arguments = (ins Optional<Toy_Value>:$input);
  let assemblyFormat = "($input^ `:` type($input))? attr-dict";
  let hasVerifier = 1;
}

#endif
