//! A dialect that uses the types, the enum and the ops of `fix`, which is in another crate.

use terrace::prelude::*;

include_spec!("Filter");

impl Evaluate for TapOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        let ty = self.result_type(ir);
        ty.compute(operands, |steps| steps[0] + ty.multiply(steps[1], steps[2], self.rounding(ir)))
    }
}
