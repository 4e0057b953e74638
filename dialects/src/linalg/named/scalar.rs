//! The ops that compute an element.

use std::cmp::Ordering;

use terrace::define::OpDef;
use terrace::*;

use super::language::{Node, Scalar};
use crate::arith::ConstantOp;
use crate::linalg::{ElementwiseKind, IndexOp, TypeFn};

impl ElementwiseKind {
    pub(super) fn arity(self) -> usize {
        1 + usize::from(self.bits() >= Self::Add.bits()) + usize::from(self == Self::Select)
    }

    /// The op for floats, for integers, for `i1` and for complex numbers. An empty name means that there is none.
    fn ops(self) -> [&'static str; 4] {
        let on_floats = |name| [name, "", "", ""];
        let on_reals = |float, integer| [float, integer, integer, ""];
        match self {
            Self::Exp => on_floats("math.exp"),
            Self::Log => on_floats("math.log"),
            Self::Abs => on_floats("math.absf"),
            Self::Ceil => on_floats("math.ceil"),
            Self::Floor => on_floats("math.floor"),
            Self::Negf => on_floats("arith.negf"),
            Self::Reciprocal => on_floats("arith.divf"),
            Self::Round => on_floats("math.round"),
            Self::Sqrt => on_floats("math.sqrt"),
            Self::Rsqrt => on_floats("math.rsqrt"),
            Self::Square => on_floats("arith.mulf"),
            Self::Tanh => on_floats("math.tanh"),
            Self::Erf => on_floats("math.erf"),
            Self::Powf => on_floats("math.powf"),
            Self::Add => ["arith.addf", "arith.addi", "arith.ori", "complex.add"],
            Self::Sub => ["arith.subf", "arith.subi", "", "complex.sub"],
            Self::Mul => ["arith.mulf", "arith.muli", "arith.andi", "complex.mul"],
            Self::Div => ["arith.divf", "arith.divsi", "", "complex.div"],
            Self::DivUnsigned => ["", "arith.divui", "", ""],
            Self::MaxSigned => on_reals("arith.maximumf", "arith.maxsi"),
            Self::MinSigned => on_reals("arith.minimumf", "arith.minsi"),
            Self::MaxUnsigned => on_reals("arith.maximumf", "arith.maxui"),
            Self::MinUnsigned => on_reals("arith.minimumf", "arith.minui"),
            Self::Select => ["arith.select"; 4],
        }
    }
}

fn emit(ir: &mut Ir, name: &str, operands: &[Value], ty: Type) -> Result<Value, String> {
    let mut state =
        OpState::new(OpDef::named(name).ok_or_else(|| format!("needs '{name}', which no linked dialect has"))?);
    (state.operands, state.result_types) = (operands.into(), List::from_slice(&[ty]));
    Ok(ir.insert(state).result(ir, 0))
}

fn convert(ir: &mut Ir, value: Value, to: Type, function: TypeFn) -> Result<Value, String> {
    let (from, pick) =
        (value.ty(ir), |signed, unsigned| if function == TypeFn::CastSigned { signed } else { unsigned });
    let is_float = |ty: Type| ty.float_kind().is_some();
    let name = match to.bit_width().cmp(&from.bit_width()) {
        _ if from == to => return Ok(value),
        _ if from == Type::INDEX && to.is_integer() => "arith.index_cast",
        _ if from.is_integer() && is_float(to) => pick("arith.sitofp", "arith.uitofp"),
        _ if is_float(from) && to.is_integer() => pick("arith.fptosi", "arith.fptoui"),
        Ordering::Greater if from.is_integer() && to.is_integer() => pick("arith.extsi", "arith.extui"),
        Ordering::Less if from.is_integer() && to.is_integer() => "arith.trunci",
        Ordering::Greater if is_float(from) && is_float(to) => "arith.extf",
        Ordering::Less if is_float(from) && is_float(to) => "arith.truncf",
        _ => return Err(format!("cannot convert '{from}' to '{to}'")),
    };
    emit(ir, name, &[value], to)
}

pub(super) fn apply(ir: &mut Ir, function: ElementwiseKind, mut arguments: List<Value>) -> Result<Value, String> {
    let types = types_of(ir, &arguments);
    let ty = types[types.len() - 1];
    let class = match ty.element().kind() {
        TypeKind::Float(_) => Some(0),
        TypeKind::Integer(1, _) => Some(2),
        TypeKind::Integer(..) => Some(1),
        TypeKind::Complex(_) => Some(3),
        _ => (function == ElementwiseKind::Select).then_some(0),
    };
    let are_alike = types.iter().skip(usize::from(function == ElementwiseKind::Select)).all(|other| *other == ty);
    let name = class.map(|class| function.ops()[class]).filter(|name| are_alike && !name.is_empty());
    let name = name.ok_or_else(|| format!("cannot compute '{function}' of {types:?}"))?;
    match function {
        ElementwiseKind::Reciprocal => arguments.insert(0, ConstantOp::float(ir, 1.0, ty)),
        ElementwiseKind::Square => arguments.push(arguments[0]),
        _ => {}
    }
    emit(ir, name, &arguments, ty)
}

impl Scalar {
    /// Makes its ops at the cursor. The last of `elements` is the init's.
    pub(super) fn build(self, ir: &mut Ir, elements: &[Value], cast: TypeFn) -> Result<Value, String> {
        match self.0 {
            Node::Operand(position) => Ok(elements[*position]),
            Node::Counter(position) => Ok(IndexOp::emit(ir, *position as _)),
            Node::Constant(attr) => Ok(ConstantOp::emit(ir, *attr)),
            Node::Cast(value, ty, function) => {
                let (value, ty) = (value.build(ir, elements, cast)?, ty.unwrap_or(elements[elements.len() - 1].ty(ir)));
                convert(ir, value, ty, function.unwrap_or(cast))
            }
            Node::Apply(function, arguments) => {
                let arguments =
                    arguments.iter().map(|argument| argument.build(ir, elements, cast)).collect::<Result<_, _>>()?;
                apply(ir, *function, arguments)
            }
        }
    }
}
