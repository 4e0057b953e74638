//! A dialect of fixed-point numbers. The specs in `td` declare it, and this file has the hooks that they ask for.

mod lower;

use terrace::prelude::*;

include_spec!("Fix");

impl VerifyData for NumberType {
    fn verify(self) -> Result<(), String> {
        match (self.width(), self.fraction()) {
            (0 | 33.., _) => Err("a number has from 1 to 32 bits".to_owned()),
            (width, fraction) if fraction >= width => Err("the fraction must leave a bit for the sign".to_owned()),
            _ => Ok(()),
        }
    }
}

impl NumberType {
    /// A count of steps, wrapped to this width.
    pub fn wrap_steps(self, steps: i64) -> i64 {
        steps << (64 - self.width()) >> (64 - self.width())
    }

    /// What is added to a product before its low bits are dropped.
    pub fn bias(self, rounding: Rounding) -> i64 {
        match rounding {
            Rounding::Down => 0,
            Rounding::Nearest => 1 << self.fraction() >> 1,
        }
    }

    /// The steps in the product of two numbers, before they are wrapped.
    pub fn multiply(self, lhs: i64, rhs: i64, rounding: Rounding) -> i64 {
        (lhs * rhs + self.bias(rounding)) >> self.fraction()
    }

    /// Computes a number of this type from the steps of some others, for an `Evaluate` hook.
    pub fn compute(self, operands: &[Attr], formula: impl Fn(&[i64]) -> i64) -> Evaluation {
        let steps: Option<Vec<i64>> = operands.iter().map(|operand| operand.as_i64()).collect();
        steps.map(|steps| Attr::int(self.wrap_steps(formula(&steps)), Type::I64)).into()
    }
}

impl MaterializeConstant for FixDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        let steps = value.as_i64().filter(|_| ty.is::<NumberType>())?;
        Some(ConstantOp::emit(ir, ty, steps))
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (steps, ty) = (self.steps(ir), self.result_type(ir));
        ensure!(ir, self, ty.wrap_steps(steps) == steps, "has {steps} steps, which do not fit in {} bits", ty.width());
        Ok(())
    }
}

impl Evaluate for AddOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        self.result_type(ir).compute(operands, |steps| steps[0] + steps[1])
    }
}

impl Evaluate for SubOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        self.result_type(ir).compute(operands, |steps| steps[0] - steps[1])
    }
}

impl Evaluate for NegOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        self.result_type(ir).compute(operands, |steps| -steps[0])
    }
}

impl Evaluate for MulOp {
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {
        let ty = self.result_type(ir);
        ty.compute(operands, |steps| ty.multiply(steps[0], steps[1], self.rounding(ir)))
    }
}

// A commutative op has its constant on the right by the time it is folded.

impl Fold for AddOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        (constants[1]?.as_i64()? == 0).then(|| self.lhs(ir).into())
    }
}

impl Fold for MulOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let one = 1 << self.result_type(ir).fraction();
        (constants[1]?.as_i64()? == one).then(|| self.lhs(ir).into())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/testing.md")]
struct Manual;
