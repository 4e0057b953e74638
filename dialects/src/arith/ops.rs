//! Constants, `select`, and the names of results.

use std::fmt::Write;

use terrace::*;

use super::*;

impl DialectInlinerInterface for ArithDialect {}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        let poison = crate::ub::UBDialect::materialize_constant(ir, value, ty);
        poison.or_else(|| {
            (value.ty() == Some(ty) && ConstantOp::mistake(value).is_none()).then(|| ConstantOp::emit(ir, value))
        })
    }
}

impl ConstantOp {
    /// Makes a constant `index`.
    pub fn index(ir: &mut Ir, value: i64) -> Value {
        ConstantOp::int(ir, value, Type::INDEX)
    }

    /// An integer, or a vector or tensor full of it.
    pub fn int(ir: &mut Ir, value: impl Into<Int>, ty: Type) -> Value {
        ConstantOp::emit(ir, splat(Attr::int(value, ty.element()), ty))
    }

    /// A float, or a vector or tensor full of it.
    pub fn float(ir: &mut Ir, value: f64, ty: Type) -> Value {
        ConstantOp::emit(ir, splat(Attr::float(value, ty.element()), ty))
    }

    fn mistake(value: Attr) -> Option<&'static str> {
        match (value.kind(), value.ty()?.kind()) {
            (_, TypeKind::Integer(_, Signedness::Signed | Signedness::Unsigned)) => {
                Some("cannot give a signed or unsigned integer")
            }
            (_, TypeKind::Vector { scalable, .. }) if scalable.contains(&true) && value.scalar() == value => {
                Some("can fill a scalable vector only with a splat")
            }
            (AttrKind::Integer(..) | AttrKind::Float(..) | AttrKind::Dense(..) | AttrKind::DenseStrings(..), _) => None,
            (AttrKind::Sparse { .. } | AttrKind::DenseResource(..), _) => None,
            _ => Some("needs an integer, a float or elements as its value"),
        }
    }
}

/// The number itself for a scalar type, and otherwise a splat of it.
pub(super) fn splat(number: Attr, ty: Type) -> Attr {
    if ty.is_shaped() { Dense::new(ty, [number]).into() } else { number }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ConstantOp::mistake(self.value(ir)).map_or(Ok(()), |mistake| Err(self.error(ir, mistake)))
    }
}

impl ResultNames for ConstantOp {
    fn result_name(self, ir: &Ir, _: usize, name: &mut String) {
        _ = match self.value(ir).kind() {
            AttrKind::Integer(value, Type::I1) => write!(name, "{}", !value.is_zero()),
            AttrKind::Integer(value, Type::INDEX) => write!(name, "c{value}"),
            AttrKind::Integer(value, ty) => write!(name, "c{value}_i{}", ty.int_width().unwrap_or(0)),
            _ => name.write_str("cst"),
        };
    }
}

impl ResultNames for MulIOp {
    /// The size of a scalable dimension is named as such.
    fn result_name(self, ir: &Ir, _: usize, name: &mut String) {
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        let is_scale = |value: Value| value.defining_op(ir).is_some_and(|op| op.name(ir) == "vector.vscale");
        let factor = |(scale, factor): (Value, Value)| is_scale(scale).then(|| factor.constant_int(ir))?;
        if let Some(factor) = factor((lhs, rhs)).or_else(|| factor((rhs, lhs))) {
            _ = write!(name, "c{factor}_vscale");
        }
    }
}

macro_rules! result_names {
    ($($op:ident $names:expr;)*) => {$(
        impl ResultNames for $op {
            fn result_name(self, _: &Ir, index: usize, name: &mut String) {
                name.push_str($names[index]);
            }
        }
    )*};
}
#[cfg(feature = "vector")]
pub(crate) use result_names;
result_names! {
    AddUIExtendedOp ["sum", "overflow"];
    MulSIExtendedOp ["low", "high"];
    MulUIExtendedOp ["low", "high"];
}

pub(super) fn parse_select_types(p: &mut OpParser) -> Result<(Type, Type)> {
    let first = p.ty()?;
    Ok(if p.eat(",") { (first, p.ty()?) } else { (Type::I1, first) })
}

pub(super) fn print_select_types(p: &mut OpPrinter, condition: Type, result: Type) {
    p.print(((condition != Type::I1).then_some((condition, ", ")), result));
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (condition, result) = (self.condition(ir).ty(ir), self.result(ir).ty(ir));
        let fits = condition == Type::I1 || condition == result.with_element(Type::I1);
        ensure!(ir, self, fits, "needs a condition of type 'i1' or with the shape of its result, not '{condition}'");
        Ok(())
    }
}
