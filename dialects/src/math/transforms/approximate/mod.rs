//! `math-polynomial-approximation`. Each formula holds for every `f32`, whether or not products are fused with sums.
//! The polynomials are minimax fits, with coefficients that an `f32` holds. `docs/approximations.md` has the bounds.

mod angles;
mod exponentials;
mod logarithms;

use terrace::*;

use crate::formula::{Term, formula};
use crate::math::*;

/// The nearest whole number, as a float and as an integer. Added to 1.5 times the power of two whose last place is 1,
/// a small number is rounded, and lands in the low bits.
fn nearest<'a, 'ir>(x: Term<'a, 'ir>) -> (Term<'a, 'ir>, Term<'a, 'ir>) {
    let shift = x.like(if x.element() == Type::F64 { 3.0 * 2f64.powi(51) } else { 3.0 * 2f64.powi(22) });
    let shifted = x + shift;
    (shifted - shift, shifted.bits() - shift.bits())
}

/// The formula's value for the op's operands, computed in `f32`.
fn in_f32<const N: usize>(
    ir: &mut Ir,
    op: Op,
    write: impl for<'a, 'ir> FnOnce([Term<'a, 'ir>; N]) -> Term<'a, 'ir>,
) -> Value {
    let operands = std::array::from_fn(|index| op.operand(ir, index));
    formula(ir, operands, |terms| write(terms.map(|term| term.to(Type::F32))).to(terms[0].element()))
}

fn approximate(ir: &mut Ir, op: Op) -> Option<List<Value>> {
    let ty = op.result_types(ir).first().copied().filter(|ty| !ty.is_tensor())?;
    matches!(ty.element().float_kind()?, FloatKind::F32 | FloatKind::F16 | FloatKind::BF16).then_some(())?;
    ir.stand_at(op);
    macro_rules! formulas {
        ($($op:ident $operands:pat => $($result:expr),+;)*) => {$(
            if op.is::<$op>(ir) {
                return Some(List::from_slice(&[$(in_f32(ir, op, |$operands| $result)),+]));
            }
        )*};
    }
    formulas! {
        AcosOp [x] => angles::atan2(((1.0 - x) * (1.0 + x)).sqrt(), x);
        AcoshOp [x] => logarithms::acosh(x);
        AsinOp [x] => angles::atan2(x, ((1.0 - x) * (1.0 + x)).sqrt());
        AsinhOp [x] => logarithms::asinh(x);
        AtanOp [x] => angles::atan(x);
        Atan2Op [y, x] => angles::atan2(y, x);
        AtanhOp [x] => logarithms::atanh(x);
        CbrtOp [x] => logarithms::cbrt(x);
        CosOp [x] => angles::Reduced::of(x).cos();
        CoshOp [x] => exponentials::cosh(x);
        ErfOp [x] => exponentials::erf(x);
        ErfcOp [x] => exponentials::erfc(x);
        ExpOp [x] => exponentials::exp(x);
        Exp2Op [x] => exponentials::exp2(x);
        ExpM1Op [x] => exponentials::expm1(x);
        LogOp [x] => logarithms::log(x);
        Log10Op [x] => logarithms::log10(x);
        Log1pOp [x] => logarithms::log1p(x);
        Log2Op [x] => logarithms::log2(x);
        PowFOp [x, y] => logarithms::pow(x, y);
        RsqrtOp [x] => 1.0 / x.sqrt();
        SinOp [x] => angles::Reduced::of(x).sin();
        SincosOp [x] => angles::Reduced::of(x).sin(), angles::Reduced::of(x).cos();
        SinhOp [x] => exponentials::sinh(x);
        TanOp [x] => angles::Reduced::of(x).tan();
        TanhOp [x] => exponentials::tanh(x);
    }
    None
}

impl Pass for MathPolynomialApproximation {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.descendants(ir) {
            if op.def(ir).dialect_name() == "math"
                && (self.only_in.is_empty() || op.parent(ir).is_some_and(|parent| parent.name(ir) == self.only_in))
                && let Some(values) = approximate(ir, op)
            {
                ir.replace(op, &values);
            }
        }
        Ok(())
    }
}
