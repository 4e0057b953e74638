include "mlir/Dialect/Linalg/IR/LinalgNamedOpBase.td"

def Signal_Dialect : Dialect { let name = "signal"; }

def Signal_DistanceOp : NamedStructuredOp<Signal_Dialect, "distance", "How far a pattern is from each window",
    "for (i, k) wave[slide(0, i, k)], pattern[k], sum[i] => sum + square(cast(wave) - cast(pattern))",
    Linalg_Window<1>.attrs>;
