//! Folds: of small constants, of splats at any size, and of ops that change nothing.

use std::cmp::Ordering;

use terrace::*;

use super::geometry::{Padding, picked};
use super::*;

/// A larger constant is computed faster by the compiled program.
const MOST_ELEMENTS: usize = 1024;

/// An element. An integer has its type's reading, in which `true` is 1.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Number {
    Int(i128),
    Float(f64),
}
use Number::{Float, Int};

impl Number {
    /// Nothing for NaN, whose bits depend on the processor.
    fn of(attr: Attr) -> Option<Number> {
        let Some((int, ty)) = attr.as_int().zip(attr.ty()) else {
            return attr.as_f64().filter(|float| !float.is_nan()).map(Float);
        };
        let width = ty.int_width()?;
        if ty.is_unsigned() || width == 1 { int.unsigned(width) } else { int.signed(width) }.to_i128().map(Int)
    }

    /// As `convert` would make it, unless that overflows or rounds twice.
    fn to_attr(self, ty: Type) -> Option<Attr> {
        match (self, ty.float_kind()) {
            _ if ty == Type::I1 => Some(Attr::bool(self != Int(0) && self != Float(0.0))),
            (Int(int), None) => Some(Attr::int(int, ty)),
            (Int(int), Some(_)) => (int.abs() < 1 << 24).then(|| Attr::float(int as f64, ty)),
            (Float(float), Some(_)) => (!float.is_nan()).then(|| Attr::float(float, ty)),
            (Float(float), None) => {
                Some(Attr::int(float as i128, ty)).filter(|attr| Number::of(*attr) == Some(Int(float as i128)))
            }
        }
    }

    /// With -0.0 below 0.0.
    fn total_cmp(self, other: Number) -> Option<Ordering> {
        if let (Float(a), Float(b)) = (self, other) { Some(a.total_cmp(&b)) } else { self.partial_cmp(&other) }
    }
}

fn splat(constant: Option<Attr>) -> Option<Dense> {
    constant?.as_dense().filter(|dense| dense.is_splat())
}

fn evaluate(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    compute: impl Fn(&[Number]) -> Option<Number>,
) -> Option<Folded> {
    let operands: List<Dense> = constants.iter().map(|constant| (*constant)?.as_dense()).collect::<Option<_>>()?;
    let count = if operands.iter().all(|dense| dense.is_splat()) { 1 } else { operands[0].len() };
    let ty = Some(op.result(ir, 0).ty(ir)).filter(|_| count <= MOST_ELEMENTS)?;
    let element = |index| {
        let numbers: List<Number> = operands.iter().map(|dense| Number::of(dense.get(index))).collect::<Option<_>>()?;
        compute(&numbers)?.to_attr(ty.element())
    };
    Some(Attr::from(Dense::new(ty, (0..count).map(element).collect::<Option<Vec<_>>>()?)).into())
}

/// The left operand, if the right one is all one of these.
fn without_neutral(ir: &Ir, op: Op, constants: &[Option<Attr>], neutral: &[Number]) -> Option<Folded> {
    let right = Number::of(splat(*constants.get(1)?)?.get(0))?;
    neutral.iter().any(|number| number.total_cmp(right) == Some(Ordering::Equal)).then(|| op.operand(ir, 0).into())
}

/// Each op has its neutral elements, and what it makes of numbers.
macro_rules! arithmetic {
    ($($op:ident $neutral:expr, $($operands:pat $(if $guard:expr)? => $result:expr),+;)*) => {$(
        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                let compute = |numbers: &[Number]| match *numbers {
                    $($operands $(if $guard)? => Some($result),)+
                    _ => None,
                };
                without_neutral(ir, *self, constants, &$neutral).or_else(|| evaluate(ir, *self, constants, compute))
            }
        }
    )*};
}
arithmetic! {
    AddOp [Int(0), Float(-0.0)], [Int(a), Int(b)] => Int(a + b), [Float(a), Float(b)] => Float(a + b);
    SubtractOp [Int(0), Float(0.0)], [Int(a), Int(b)] => Int(a - b), [Float(a), Float(b)] => Float(a - b);
    MulOp [Int(1), Float(1.0)], [Int(a), Int(b)] => Int(a.wrapping_mul(b)), [Float(a), Float(b)] => Float(a * b);
    DivOp [Int(1), Float(1.0)], [Int(a), Int(b)] if b != 0 => Int(a / b), [Float(a), Float(b)] => Float(a / b);
    MaxOp [Float(f64::NEG_INFINITY)], [a, b] => if a.total_cmp(b)?.is_ge() { a } else { b };
    MinOp [Float(f64::INFINITY)], [a, b] => if a.total_cmp(b)?.is_le() { a } else { b };
    AndOp [Int(-1)], [Int(a), Int(b)] => Int(a & b);
    OrOp [Int(0)], [Int(a), Int(b)] => Int(a | b);
    XorOp [Int(0)], [Int(a), Int(b)] => Int(a ^ b);
    NegOp [], [Int(a)] => Int(-a), [Float(a)] => Float(-a);
    SqrtOp [], [Float(a)] => Float(a.sqrt());
}

impl Fold for NotOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let ones = if self.result(ir).ty(ir).element() == Type::I1 { 1 } else { -1 };
        evaluate(ir, *self, constants, |numbers| if let [Int(a)] = numbers { Some(Int(a ^ ones)) } else { None })
    }
}

impl Fold for ConvertOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        unchanged(ir, *self, 0).or_else(|| evaluate(ir, *self, constants, |numbers| Some(numbers[0])))
    }
}

impl Fold for CompareOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let holds = match self.comparison_direction(ir) {
            ComparisonDirection::Eq => Ordering::is_eq,
            ComparisonDirection::Ne => Ordering::is_ne,
            ComparisonDirection::Ge => Ordering::is_ge,
            ComparisonDirection::Gt => Ordering::is_gt,
            ComparisonDirection::Le => Ordering::is_le,
            ComparisonDirection::Lt => Ordering::is_lt,
        };
        let is_total = self.compare_type(ir) == Some(ComparisonType::TotalOrder);
        let order = |a: Number, b: Number| if is_total { a.total_cmp(b) } else { a.partial_cmp(&b) };
        evaluate(ir, *self, constants, |numbers| Some(Int(holds(order(numbers[0], numbers[1])?).into())))
    }
}

impl Fold for SelectOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (on_true, on_false) = (self.on_true(ir), self.on_false(ir));
        let is_false = on_true == on_false || Number::of(splat(constants[0])?.get(0))? == Int(0);
        Some(if is_false { on_false } else { on_true }.into())
    }
}

/// That operand, if it has the result's type.
fn unchanged(ir: &Ir, op: Op, operand: usize) -> Option<Folded> {
    Some(op.operand(ir, operand)).filter(|operand| operand.ty(ir) == op.result(ir, 0).ty(ir)).map(Folded::from)
}

/// Ops that take all their elements from the first operand. Each says if, with one type on both sides, none moves.
macro_rules! moves {
    (|$this:ident, $ir:ident| $($op:ident => $stays:expr;)*) => {$(
        impl Fold for $op {
            fn fold(self, $ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                let $this = self;
                let resized = || Some(Attr::from(splat(constants[0])?.resize_splat($this.result($ir).ty($ir))?).into());
                unchanged($ir, *$this, 0).filter(|_| $stays).or_else(resized)
            }
        }
    )*};
}
moves! { |op, ir|
    BroadcastInDimOp => op.broadcast_dimensions(ir).is_sorted();
    TransposeOp => op.permutation(ir).is_sorted();
    ReverseOp => picked(geometry::shape(ir, op.result(ir)), op.dimensions(ir)).iter().all(|size| *size <= 1);
    SliceOp => true;
    DynamicSliceOp => true;
}

impl Fold for ReshapeOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let reshaped = || Some(Attr::from(constants[0]?.as_dense()?.reshape(self.result(ir).ty(ir))?).into());
        unchanged(ir, *self, 0).or_else(reshaped)
    }
}

impl Fold for DynamicUpdateSliceOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        unchanged(ir, *self, 1)
    }
}

impl Fold for PadOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        unchanged(ir, *self, 0).filter(|_| self.paddings(ir).iter().all(|padding| *padding == Padding::NONE))
    }
}

impl Fold for ConcatenateOp {
    /// If one input is as large as the result, the others are empty.
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        (0..self.operand_count(ir)).find_map(|input| unchanged(ir, *self, input))
    }
}

pub(super) fn pick(items: Attr, places: Attr) -> Attr {
    let [items, places] = [items, places].map(|list| list.as_dense_array().unwrap_or(&[]));
    Attr::dense_array(Type::I64, &picked(items, places))
}
