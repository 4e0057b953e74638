//! Writes `arith` and `math` ops with Rust's operators, for the lowerings that are long formulas.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use terrace::{FloatKind, Ir, Type, Value};

use crate::arith::{self, CmpFPredicate, CmpIPredicate, ConstantOp, FastMathFlags};
use crate::math;

/// A number or a vector of them. Each operator makes an op at the cursor. Integers are signed, and a float product
/// may be fused with the sum that it goes into.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a, 'ir> {
    ir: &'a RefCell<&'ir mut Ir>,
    value: Value,
}

/// Makes the ops of a formula, and gives its value.
pub(crate) fn formula<const N: usize>(
    ir: &mut Ir,
    operands: [Value; N],
    write: impl for<'a, 'ir> FnOnce([Term<'a, 'ir>; N]) -> Term<'a, 'ir>,
) -> Value {
    let ir = RefCell::new(ir);
    write(operands.map(|value| Term { ir: &ir, value })).value
}

pub(crate) fn is_bf16(ty: Type) -> bool {
    ty.float_kind() == Some(FloatKind::BF16)
}

/// A term, or a number that takes the type of the term beside it.
pub(crate) trait Operand: Copy {
    fn beside(self, other: Term) -> Value;
}

impl Operand for Term<'_, '_> {
    fn beside(self, _: Term) -> Value {
        self.value
    }
}

impl Operand for f64 {
    fn beside(self, other: Term) -> Value {
        other.make(|ir, like| ConstantOp::float(ir, self, like.ty(ir))).value
    }
}

impl Operand for i64 {
    fn beside(self, other: Term) -> Value {
        other.make(|ir, like| ConstantOp::int(ir, self, like.ty(ir))).value
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $int:ident $($float:ident)?;)*) => {$(
        impl<T: Operand> $trait<T> for Term<'_, '_> {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                $(if self.is_float() {
                    return self.with(other, |ir, a, b| {
                        arith::$float::builder().lhs(a).rhs(b).fastmath(FastMathFlags::CONTRACT).build(ir).result(ir)
                    });
                })?
                self.with(other, arith::$int::emit)
            }
        }

        impl<'a, 'ir> $trait<Term<'a, 'ir>> for f64 {
            type Output = Term<'a, 'ir>;

            fn $method(self, other: Self::Output) -> Self::Output {
                other.like(self).$method(other)
            }
        }
    )*};
}
operators! {
    Add add AddIOp AddFOp;
    Sub sub SubIOp SubFOp;
    Mul mul MulIOp MulFOp;
    Div div DivSIOp DivFOp;
    BitAnd bitand AndIOp;
    BitOr bitor OrIOp;
    BitXor bitxor XOrIOp;
    Shl shl ShLIOp;
    Shr shr ShRSIOp;
}

impl Neg for Term<'_, '_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.make(arith::NegFOp::emit)
    }
}

impl Term<'_, '_> {
    pub fn make(self, op: impl FnOnce(&mut Ir, Value) -> Value) -> Self {
        Term { value: op(&mut self.ir.borrow_mut(), self.value), ..self }
    }

    pub fn with(self, other: impl Operand, op: impl FnOnce(&mut Ir, Value, Value) -> Value) -> Self {
        let other = other.beside(self);
        self.make(|ir, value| op(ir, value, other))
    }

    /// The operand, as a term of this one's type.
    pub fn like(self, operand: impl Operand) -> Self {
        Term { value: operand.beside(self), ..self }
    }

    pub fn element(self) -> Type {
        self.value.ty(&self.ir.borrow()).element()
    }

    fn is_float(self) -> bool {
        self.element().float_kind().is_some()
    }

    pub fn cast(self, element: Type, op: fn(&mut Ir, Type, Value) -> Value) -> Self {
        self.make(|ir, value| op(ir, value.ty(ir).with_element(element), value))
    }

    /// The nearest float of another type. A `bf16` is the upper half of an `f32`, and is converted as that: LLVM would
    /// lose subnormal numbers on some processors, and call a function that few libraries have on others.
    pub fn to(self, float: Type) -> Self {
        match self.element() {
            own if own == float => self,
            own if is_bf16(own) => {
                (self.bits().cast(Type::I32, arith::ExtUIOp::emit) << 16).bitcast(Type::F32).to(float)
            }
            Type::F32 if is_bf16(float) => {
                let bits = self.bits();
                let rounded = (bits + ((bits >> 16) & 1) + 0x7fff).unless(self.ne(self), bits | 0x40_0000);
                (rounded >> 16).cast(Type::I16, arith::TruncIOp::emit).bitcast(float)
            }
            _ if is_bf16(float) => self.to(Type::F32).to(float),
            own if own.bit_width() < float.bit_width() => self.cast(float, arith::ExtFOp::emit),
            _ => self.cast(float, arith::TruncFOp::emit),
        }
    }

    pub fn bits(self) -> Self {
        self.bitcast(Type::integer(self.element().bit_width().unwrap_or(0)))
    }

    pub fn bitcast(self, element: Type) -> Self {
        self.cast(element, arith::BitcastOp::emit)
    }

    fn compare(self, other: impl Operand, int: CmpIPredicate, float: CmpFPredicate) -> Self {
        match self.is_float() {
            true => self.with(other, |ir, a, b| arith::CmpFOp::emit(ir, float, a, b)),
            false => self.with(other, |ir, a, b| arith::CmpIOp::emit(ir, int, a, b)),
        }
    }

    pub fn lt(self, other: impl Operand) -> Self {
        self.compare(other, CmpIPredicate::Slt, CmpFPredicate::Olt)
    }

    pub fn gt(self, other: impl Operand) -> Self {
        self.compare(other, CmpIPredicate::Sgt, CmpFPredicate::Ogt)
    }

    pub fn eq(self, other: impl Operand) -> Self {
        self.compare(other, CmpIPredicate::Eq, CmpFPredicate::Oeq)
    }

    /// This holds for NaN, unlike the other comparisons.
    pub fn ne(self, other: impl Operand) -> Self {
        self.compare(other, CmpIPredicate::Ne, CmpFPredicate::Une)
    }

    /// This term, but `other` where the condition holds.
    pub fn unless(self, condition: Self, other: impl Operand) -> Self {
        self.with(other, |ir, own, other| arith::SelectOp::emit(ir, condition.value, other, own))
    }

    /// NaN stays NaN, here and in `at_least`.
    pub fn at_most(self, limit: impl Operand) -> Self {
        self.unless(self.gt(limit), limit)
    }

    pub fn at_least(self, limit: impl Operand) -> Self {
        self.unless(self.lt(limit), limit)
    }

    pub fn abs(self) -> Self {
        self.make(math::AbsFOp::emit)
    }

    pub fn sqrt(self) -> Self {
        self.make(math::SqrtOp::emit)
    }

    pub fn round(self) -> Self {
        self.make(math::RoundEvenOp::emit)
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        self.with(other, math::CopySignOp::emit)
    }

    /// The coefficients start with the constant one.
    pub fn polynomial(self, coefficients: &[f64]) -> Self {
        let terms = coefficients.iter().rev().map(|coefficient| self.like(*coefficient));
        terms.reduce(|sum, next| sum * self + next).unwrap_or_else(|| self.like(0.0))
    }
}
