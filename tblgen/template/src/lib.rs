//! The `calc` dialect. `td/Calc.td` declares it, and this file has the hooks that it asks for.

use terrace::prelude::*;

include_spec!("Calc");

/// Computes an integer like the operands, which wraps around.
fn compute(operands: &[Attr], formula: fn(&[&Int]) -> Int) -> Evaluation {
    let numbers: Option<Vec<&Int>> = operands.iter().map(|operand| operand.as_int()).collect();
    numbers.zip(operands[0].ty()).map(|(numbers, ty)| Attr::int(formula(&numbers), ty)).into()
}

impl Evaluate for AddOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        compute(operands, |x| x[0] + x[1])
    }
}

impl Evaluate for NegOp {
    fn evaluate(self, _: &Ir, operands: &[Attr]) -> Evaluation {
        compute(operands, |x| -x[0])
    }
}

impl Pass for CountSums {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        let count = function.find_all::<AddOp>(ir).len() as u64;
        // Functions are worked on in parallel, so a change to one's own attributes waits until all are done.
        ir.defer(move |ir| function.set_attr(ir, "calc.sums", Some(Attr::int(count, Type::I64))));
        Ok(())
    }
}
