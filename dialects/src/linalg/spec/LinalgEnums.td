#ifndef LINALG_ENUMS_TD
#define LINALG_ENUMS_TD

include "mlir/Dialect/Utils/StructuredOpsUtils.td"
include "mlir/IR/EnumAttr.td"

class Linalg_Enum<string name, string what, list<string> cases>
    : I32EnumAttr<name, what, !foreach(i, !range(cases), I32EnumAttrCase<cases[i], i>)>;

defvar Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt", "square",
                       "tanh", "erf"];
defvar Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned",
                        "min_unsigned", "powf"];
defvar Linalg_Ternary = ["select"];

def UnaryFn : Linalg_Enum<"UnaryFn", "a function of one number", Linalg_Unary>;
def BinaryFn : Linalg_Enum<"BinaryFn", "a function of two numbers", Linalg_Binary>;
def TernaryFn : Linalg_Enum<"TernaryFn", "a function of three numbers", Linalg_Ternary>;
def ElementwiseKind : Linalg_Enum<"ElementwiseKind", "a function of numbers", !listconcat(Linalg_Unary, Linalg_Binary, Linalg_Ternary)>;
def TypeFn : Linalg_Enum<"TypeFn", "how a conversion reads and writes integers", ["cast_signed", "cast_unsigned"]>;
def WinogradConv2DFmr : I32EnumAttr<"WinogradConv2DFmr", "the sizes of an output tile and of the filter", [
    I32EnumAttrCase<"Tile2Filter3", 0, "F_2_3">, I32EnumAttrCase<"Tile4Filter3", 1, "F_4_3">,
    I32EnumAttrCase<"Tile2Filter5", 2, "F_2_5">]>;

#endif
