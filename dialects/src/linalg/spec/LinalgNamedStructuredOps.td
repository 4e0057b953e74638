#ifndef LINALG_NAMED_STRUCTURED_OPS_TD
#define LINALG_NAMED_STRUCTURED_OPS_TD

include "mlir/Dialect/Linalg/IR/LinalgNamedOpBase.td"

class Linalg_NamedOp<string mnemonic, string what, code definition, dag attrs = (ins)>
    : NamedStructuredOp<Linalg_Dialect, mnemonic, what, definition, attrs>;

// Element by element.

def CopyOp : Linalg_NamedOp<"copy", "Copies and converts", "x, out => cast(x)", Linalg_Cast>;
def FillOp : Linalg_NamedOp<"fill", "Sets every element to one value", "scalar value, out => value">;
def AbsOp : Linalg_NamedOp<"abs", "Magnitude", "x, out => abs(x)">;
def CeilOp : Linalg_NamedOp<"ceil", "Rounds up", "x, out => ceil(x)">;
def ErfOp : Linalg_NamedOp<"erf", "The error function", "x, out => erf(x)">;
def ExpOp : Linalg_NamedOp<"exp", "Exponential", "x, out => exp(x)">;
def FloorOp : Linalg_NamedOp<"floor", "Rounds down", "x, out => floor(x)">;
def LogOp : Linalg_NamedOp<"log", "Natural logarithm", "x, out => log(x)">;
def NegFOp : Linalg_NamedOp<"negf", "The other sign", "x, out => -x">;
def ReciprocalOp : Linalg_NamedOp<"reciprocal", "One over each element", "x, out => reciprocal(x)">;
def RoundOp : Linalg_NamedOp<"round", "Rounds to the nearest, with ties away from zero", "x, out => round(x)">;
def RsqrtOp : Linalg_NamedOp<"rsqrt", "One over the square root", "x, out => rsqrt(x)">;
def SqrtOp : Linalg_NamedOp<"sqrt", "Square root", "x, out => sqrt(x)">;
def SquareOp : Linalg_NamedOp<"square", "Each element times itself", "x, out => square(x)">;
def TanhOp : Linalg_NamedOp<"tanh", "Hyperbolic tangent", "x, out => tanh(x)">;
def AddOp : Linalg_NamedOp<"add", "Sum", "a, b, out => a + b">;
def SubOp : Linalg_NamedOp<"sub", "Difference", "a, b, out => a - b">;
def MulOp : Linalg_NamedOp<"mul", "Product", "a, b, out => a * b">;
def DivOp : Linalg_NamedOp<"div", "Quotient, of floats or signed integers", "a, b, out => a / b">;
def DivUnsignedOp : Linalg_NamedOp<"div_unsigned", "Quotient of unsigned integers", "a, b, out => div_unsigned(a, b)">;
def MaxOp : Linalg_NamedOp<"max", "The greater", "a, b, out => max(a, b)">;
def MinOp : Linalg_NamedOp<"min", "The lesser", "a, b, out => min(a, b)">;
def PowFOp : Linalg_NamedOp<"powf", "Power", "a, b, out => powf(a, b)">;
def SelectOp : Linalg_NamedOp<"select", "One of two elements, by a condition", "condition, a, b, out => select(condition, a, b)">;

def FillRng2DOp : Linalg_NamedOp<"fill_rng_2d", "Fills a matrix with numbers from a linear congruential generator", [{
  for (i, j) low[], high[], seed[], out[i, j] => {
    let next = |state| state * cast_to(I32, int(1103515245)) + cast_to(I32, int(12345));
    let random = next(cast_to(I32, index(1)) + next(cast_to(I32, index(0)) + seed));
    cast((cast_to(F64, int(2147483647)) + cast_to(F64, random)) * ((high - low) * float(2.3283064e-10)) + low)
  } }]>;

// Products.

class Linalg_ProductOp<string mnemonic, string what, string loops, dag attrs = (ins)>
    : Linalg_NamedOp<mnemonic, what, loops # " => c + cast(a) * cast(b)", attrs>;
class Linalg_QuantizedOp<string mnemonic, string what, string inputs, string output, dag attrs = (ins)>
    : Linalg_NamedOp<mnemonic, what # ", with zero points", inputs # ", a0[], b0[], " # output #
                     " => c + (cast(a) - cast(a0)) * (cast(b) - cast(b0))", attrs>;
defvar Linalg_MatmulAttrs = !con(Linalg_Maps, Linalg_Cast);

def DotOp : Linalg_ProductOp<"dot", "Inner product", "for (k) a[k], b[k], c[]">;
def MatvecOp : Linalg_ProductOp<"matvec", "Matrix times vector", "for (m, k) a[m, k], b[k], c[m]">;
def VecmatOp : Linalg_ProductOp<"vecmat", "Vector times matrix", "for (n, k) a[k], b[k, n], c[n]">;
def MatmulOp : Linalg_ProductOp<"matmul", "Matrix product", "for (m, n, k) a[m, k], b[k, n], c[m, n]", Linalg_MatmulAttrs>;
def Mmt4DOp : Linalg_ProductOp<"mmt4d", "Product of a matrix of tiles and the transpose of another",
    "for (m, n, k, m0, n0, k0) a[m, k, m0, k0], b[n, k, n0, k0], c[m, n, m0, n0]">;
def BatchMatvecOp : Linalg_ProductOp<"batch_matvec", "Many `matvec`s", "for (i, m, k) a[i, m, k], b[i, k], c[i, m]">;
def BatchVecmatOp : Linalg_ProductOp<"batch_vecmat", "Many `vecmat`s", "for (i, n, k) a[i, k], b[i, k, n], c[i, n]">;
def BatchMatmulOp : Linalg_ProductOp<"batch_matmul", "Many matrix products",
    "for (i, m, n, k) a[i, m, k], b[i, k, n], c[i, m, n]", Linalg_MatmulAttrs>;
def BatchReduceMatmulOp : Linalg_ProductOp<"batch_reduce_matmul", "The sum of many matrix products",
    "for (i, m, n, k) a[i, m, k], b[i, k, n], c[m, n]", Linalg_MatmulAttrs>;
def BatchMmt4DOp : Linalg_ProductOp<"batch_mmt4d", "Many `mmt4d`s",
    "for (i, m, n, k, m0, n0, k0) a[i, m, k, m0, k0], b[i, n, k, n0, k0], c[i, m, n, m0, n0]">;
def QuantizedMatmulOp : Linalg_QuantizedOp<"quantized_matmul", "Matrix product", "for (m, n, k) a[m, k], b[k, n]", "c[m, n]">;
def QuantizedBatchMatmulOp : Linalg_QuantizedOp<"quantized_batch_matmul", "Many matrix products",
    "for (i, m, n, k) a[i, m, k], b[i, k, n]", "c[i, m, n]">;

// Convolutions of an image `a` with a filter `b`. The loops: `n` over the batch, `g` over groups, `i` over input
// channels, `f` over filters, `m` over the multiples of a channel, `d`, `h` and `w` over the output, and `z`, `y` and
// `x` over the window.

def Conv1DOp : Linalg_ProductOp<"conv_1d", "Convolution without channels", "for (w, x) a[w + x], b[x], c[w]">;
def Conv2DOp : Linalg_ProductOp<"conv_2d", "Convolution without channels", "for (h, w, y, x) a[h + y, w + x], b[y, x], c[h, w]">;
def Conv3DOp : Linalg_ProductOp<"conv_3d", "Convolution without channels",
    "for (d, h, w, z, y, x) a[d + z, h + y, w + x], b[z, y, x], c[d, h, w]">;

// The indices that a window of each rank reads.
defvar Linalg_Slide1 = "slide(0, w, x)";
defvar Linalg_Slide2 = "slide(0, h, y), slide(1, w, x)";
defvar Linalg_Slide3 = "slide(0, d, z), slide(1, h, y), slide(2, w, x)";
// In the text of a convolution or a pooling, `~` stands for those.
class Linalg_Sliding<int rank, string written> {
  string text = !subst("~", !cond(!eq(rank, 1): Linalg_Slide1, !eq(rank, 2): Linalg_Slide2, true: Linalg_Slide3), written);
}

class Linalg_ConvOp<string mnemonic, int rank, string inputs, string output>
    : Linalg_ProductOp<mnemonic, "Convolution, in the layouts that its name spells",
                       Linalg_Sliding<rank, inputs>.text # ", " # output, Linalg_Window<rank>.attrs> {
  int windowRank = rank;
  string inputsText = Linalg_Sliding<rank, inputs>.text;
  string outputText = output;
}
class Linalg_QuantizedConvOp<Linalg_ConvOp plain>
    : Linalg_QuantizedOp<plain.opName # "_q", "`" # plain.opName # "`", plain.inputsText, plain.outputText, Linalg_Window<plain.windowRank>.attrs>;

def Conv1DNwcWcfOp : Linalg_ConvOp<"conv_1d_nwc_wcf", 1,
    "for (n, w, f, x, i) a[n, ~, i], b[x, i, f]", "c[n, w, f]">;
def Conv1DNcwFcwOp : Linalg_ConvOp<"conv_1d_ncw_fcw", 1,
    "for (n, f, w, i, x) a[n, i, ~], b[f, i, x]", "c[n, f, w]">;
def Conv2DNhwcHwcfOp : Linalg_ConvOp<"conv_2d_nhwc_hwcf", 2,
    "for (n, h, w, f, y, x, i) a[n, ~, i], b[y, x, i, f]", "c[n, h, w, f]">;
def Conv2DNhwcHwcfQOp : Linalg_QuantizedConvOp<Conv2DNhwcHwcfOp>;
def Conv2DNhwcFhwcOp : Linalg_ConvOp<"conv_2d_nhwc_fhwc", 2,
    "for (n, h, w, f, y, x, i) a[n, ~, i], b[f, y, x, i]", "c[n, h, w, f]">;
def Conv2DNhwcFhwcQOp : Linalg_QuantizedConvOp<Conv2DNhwcFhwcOp>;
def Conv2DNchwFchwOp : Linalg_ConvOp<"conv_2d_nchw_fchw", 2,
    "for (n, f, h, w, i, y, x) a[n, i, ~], b[f, i, y, x]", "c[n, f, h, w]">;
def Conv2DNchwFchwQOp : Linalg_QuantizedConvOp<Conv2DNchwFchwOp>;
def Conv2DNgchwFgchwOp : Linalg_ConvOp<"conv_2d_ngchw_fgchw", 2,
    "for (n, g, f, h, w, i, y, x) a[n, g, i, ~], b[f, g, i, y, x]", "c[n, g, f, h, w]">;
def Conv2DNgchwGfchwOp : Linalg_ConvOp<"conv_2d_ngchw_gfchw", 2,
    "for (n, g, f, h, w, i, y, x) a[n, g, i, ~], b[g, f, i, y, x]", "c[n, g, f, h, w]">;
def Conv2DNgchwGfchwQOp : Linalg_QuantizedConvOp<Conv2DNgchwGfchwOp>;
def Conv2DNhwgcGfhwcOp : Linalg_ConvOp<"conv_2d_nhwgc_gfhwc", 2,
    "for (n, h, w, g, f, y, x, i) a[n, ~, g, i], b[g, f, y, x, i]", "c[n, h, w, g, f]">;
def Conv2DNhwgcGfhwcQOp : Linalg_QuantizedConvOp<Conv2DNhwgcGfhwcOp>;
def Conv3DNdhwcDhwcfOp : Linalg_ConvOp<"conv_3d_ndhwc_dhwcf", 3,
    "for (n, d, h, w, f, z, y, x, i) a[n, ~, i], b[z, y, x, i, f]", "c[n, d, h, w, f]">;
def Conv3DNdhwcDhwcfQOp : Linalg_QuantizedConvOp<Conv3DNdhwcDhwcfOp>;
def Conv3DNcdhwFcdhwOp : Linalg_ConvOp<"conv_3d_ncdhw_fcdhw", 3,
    "for (n, f, d, h, w, i, z, y, x) a[n, i, ~], b[f, i, z, y, x]", "c[n, f, d, h, w]">;
def DepthwiseConv1DNwcWcOp : Linalg_ConvOp<"depthwise_conv_1d_nwc_wc", 1,
    "for (n, w, i, x) a[n, ~, i], b[x, i]", "c[n, w, i]">;
def DepthwiseConv1DNcwCwOp : Linalg_ConvOp<"depthwise_conv_1d_ncw_cw", 1,
    "for (n, w, i, x) a[n, i, ~], b[i, x]", "c[n, i, w]">;
def DepthwiseConv1DNwcWcmOp : Linalg_ConvOp<"depthwise_conv_1d_nwc_wcm", 1,
    "for (n, w, i, m, x) a[n, ~, i], b[x, i, m]", "c[n, w, i, m]">;
def DepthwiseConv2DNhwcHwcOp : Linalg_ConvOp<"depthwise_conv_2d_nhwc_hwc", 2,
    "for (n, h, w, i, y, x) a[n, ~, i], b[y, x, i]", "c[n, h, w, i]">;
def DepthwiseConv2DNhwcHwcQOp : Linalg_QuantizedConvOp<DepthwiseConv2DNhwcHwcOp>;
def DepthwiseConv2DNchwChwOp : Linalg_ConvOp<"depthwise_conv_2d_nchw_chw", 2,
    "for (n, h, w, i, y, x) a[n, i, ~], b[i, y, x]", "c[n, i, h, w]">;
def DepthwiseConv2DNhwcHwcmOp : Linalg_ConvOp<"depthwise_conv_2d_nhwc_hwcm", 2,
    "for (n, h, w, i, m, y, x) a[n, ~, i], b[y, x, i, m]", "c[n, h, w, i, m]">;
def DepthwiseConv2DNhwcHwcmQOp : Linalg_QuantizedConvOp<DepthwiseConv2DNhwcHwcmOp>;
def DepthwiseConv3DNdhwcDhwcOp : Linalg_ConvOp<"depthwise_conv_3d_ndhwc_dhwc", 3,
    "for (n, d, h, w, z, y, x, i) a[n, ~, i], b[z, y, x, i]", "c[n, d, h, w, i]">;
def DepthwiseConv3DNcdhwCdhwOp : Linalg_ConvOp<"depthwise_conv_3d_ncdhw_cdhw", 3,
    "for (n, d, h, w, z, y, x, i) a[n, i, ~], b[i, z, y, x]", "c[n, i, d, h, w]">;
def DepthwiseConv3DNdhwcDhwcmOp : Linalg_ConvOp<"depthwise_conv_3d_ndhwc_dhwcm", 3,
    "for (n, d, h, w, m, z, y, x, i) a[n, ~, i], b[z, y, x, i, m]", "c[n, d, h, w, i, m]">;

// Pooling. Only the sizes of `window` matter.

class Linalg_Pooling<string name, int windowRank, string written> {
  string layout = name;
  int rank = windowRank;
  string loops = Linalg_Sliding<windowRank, written>.text;
}
def Linalg_Nwc : Linalg_Pooling<"nwc", 1, "for (n, w, i, x) a[n, ~, i], window[x], c[n, w, i]">;
def Linalg_Ncw : Linalg_Pooling<"ncw", 1, "for (n, i, w, x) a[n, i, ~], window[x], c[n, i, w]">;
def Linalg_Nhwc : Linalg_Pooling<"nhwc", 2, "for (n, h, w, i, y, x) a[n, ~, i], window[y, x], c[n, h, w, i]">;
def Linalg_Nchw : Linalg_Pooling<"nchw", 2, "for (n, i, h, w, y, x) a[n, i, ~], window[y, x], c[n, i, h, w]">;
def Linalg_Ndhwc : Linalg_Pooling<"ndhwc", 3, "for (n, d, h, w, i, z, y, x) a[n, ~, i], window[z, y, x], c[n, d, h, w, i]">;

class Linalg_PoolingOp<Linalg_Pooling pooling, string kind, string what, string body>
    : Linalg_NamedOp<"pooling_" # pooling.layout # "_" # kind, "The " # what # " of each window", pooling.loops # " => " # body,
                     Linalg_Window<pooling.rank>.attrs>;
class Linalg_SumPoolingOp<Linalg_Pooling it> : Linalg_PoolingOp<it, "sum", "sum", "c + cast(a)">;
class Linalg_MaxPoolingOp<Linalg_Pooling it> : Linalg_PoolingOp<it, "max", "greatest", "max(c, cast(a))">;
class Linalg_MinPoolingOp<Linalg_Pooling it> : Linalg_PoolingOp<it, "min", "least", "min(c, cast(a))">;
class Linalg_MaxUnsignedPoolingOp<Linalg_Pooling it>
    : Linalg_PoolingOp<it, "max_unsigned", "unsigned greatest", "max_unsigned(c, cast_unsigned(a))">;
class Linalg_MinUnsignedPoolingOp<Linalg_Pooling it>
    : Linalg_PoolingOp<it, "min_unsigned", "unsigned least", "min_unsigned(c, cast_unsigned(a))">;

def PoolingNwcSumOp : Linalg_SumPoolingOp<Linalg_Nwc>;
def PoolingNwcMaxOp : Linalg_MaxPoolingOp<Linalg_Nwc>;
def PoolingNwcMinOp : Linalg_MinPoolingOp<Linalg_Nwc>;
def PoolingNwcMaxUnsignedOp : Linalg_MaxUnsignedPoolingOp<Linalg_Nwc>;
def PoolingNwcMinUnsignedOp : Linalg_MinUnsignedPoolingOp<Linalg_Nwc>;
def PoolingNcwSumOp : Linalg_SumPoolingOp<Linalg_Ncw>;
def PoolingNcwMaxOp : Linalg_MaxPoolingOp<Linalg_Ncw>;
def PoolingNhwcSumOp : Linalg_SumPoolingOp<Linalg_Nhwc>;
def PoolingNhwcMaxOp : Linalg_MaxPoolingOp<Linalg_Nhwc>;
def PoolingNhwcMinOp : Linalg_MinPoolingOp<Linalg_Nhwc>;
def PoolingNhwcMaxUnsignedOp : Linalg_MaxUnsignedPoolingOp<Linalg_Nhwc>;
def PoolingNhwcMinUnsignedOp : Linalg_MinUnsignedPoolingOp<Linalg_Nhwc>;
def PoolingNchwSumOp : Linalg_SumPoolingOp<Linalg_Nchw>;
def PoolingNchwMaxOp : Linalg_MaxPoolingOp<Linalg_Nchw>;
def PoolingNdhwcSumOp : Linalg_SumPoolingOp<Linalg_Ndhwc>;
def PoolingNdhwcMaxOp : Linalg_MaxPoolingOp<Linalg_Ndhwc>;
def PoolingNdhwcMinOp : Linalg_MinPoolingOp<Linalg_Ndhwc>;

#endif
