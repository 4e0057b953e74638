//! The `vector` ops. That dialect first writes its larger ops in terms of rows, which are LLVM's vectors.

mod lanes;
mod memory;
mod print;

use terrace::define::{OpDef, OpType};
use terrace::{Attr, Conversion, Dense, Ir, List, Op, OpState, PatternSet, Type, Value};

use super::arith::fastmath;
use crate::llvm::types::is_value_type;
use crate::llvm::*;
use crate::vector::shape::{Dim, dims, vector_of};
use crate::vector::{self, CombiningKind};

/// With `reassociates`, the floats of a row may be added or multiplied in any order.
pub(super) fn add(set: &mut PatternSet, reassociates: bool) {
    vector::lower::add(set);
    lanes::add(set);
    memory::add(set);
    print::add(set);
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| reduce(op, operands, c, reassociates));
    set.add_conversion(create_mask).add_conversion(step).add_conversion(fma).add_conversion(bitcast);
    set.add_conversion(scale).add_conversion(scalable_extract).add_conversion(scalable_insert);
}

/// The LLVM type of the op's first result, if all its types have one and no `vector.mask` is around it.
fn result_type(op: Op, c: &mut Conversion) -> Option<Type> {
    let types: List<Type> =
        op.result_types(c).into_iter().chain(op.operand_types(c)).map(|ty| c.convert_type(ty)).collect();
    (types.iter().copied().all(is_value_type) && vector::MaskOp::around(c, op).is_none()).then(|| types[0])
}

/// The same, if it is one row.
fn row_type(op: Op, c: &mut Conversion) -> Option<Type> {
    result_type(op, c).filter(|ty| ty.is_vector())
}

fn replace(op: impl Into<Op>, c: &mut Conversion, make: impl FnOnce(&mut Conversion) -> Value) -> Option<()> {
    let value = make(c);
    c.replace(op, &[value]);
    Some(())
}

/// A row full of one value.
fn splat(ir: &mut Ir, value: Value, length: Dim) -> Value {
    let ty = vector_of(&[length], value.ty(ir));
    let (empty, zero) = (PoisonOp::emit(ir, ty), ConstantOp::int(ir, 0, Type::I64));
    let first = InsertElementOp::emit(ir, empty, value, zero);
    ShuffleVectorOp::emit(ir, ty, first, first, &vec![0; length.size as usize])
}

/// 0, 1, 2 and so on.
fn steps(ir: &mut Ir, length: Dim, element: Type) -> Value {
    let ty = vector_of(&[length], element);
    if length.is_scalable {
        return StepVectorOp::emit(ir, ty);
    }
    ConstantOp::emit(ir, ty, Dense::new(ty, (0..length.size).map(|lane| Attr::int(lane, element))).into())
}

/// True in the lanes below a bound. Lanes of 32 bits hold any length, and twice as many fit a register.
fn lanes_below(ir: &mut Ir, bound: Value, length: Dim) -> Value {
    let [least, greatest] = [0, i32::MAX].map(|number| ConstantOp::int(ir, number, Type::I64));
    let bound = SMaxOp::emit(ir, bound, least);
    let bound = SMinOp::emit(ir, bound, greatest);
    let bound = TruncOp::emit(ir, Type::I32, bound);
    let (lanes, bounds) = (steps(ir, length, Type::I32), splat(ir, bound, length));
    ICmpOp::emit(ir, ICmpPredicate::Slt, lanes, bounds)
}

/// No row is made longer than this, which is more than the back end takes.
const MOST_LANES: i64 = 1 << 16;

fn length_of(row: Type) -> Option<Dim> {
    dims(row).last().copied().filter(|length| length.size <= MOST_LANES)
}

fn create_mask(op: vector::CreateMaskOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let length = length_of(row_type(*op, c)?)?;
    replace(op, c, |c| lanes_below(c, operands[0], length))
}

fn step(op: vector::StepOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    let length = length_of(row_type(*op, c)?)?;
    replace(op, c, |c| steps(c, length, Type::I64))
}

fn scale(op: vector::VectorScaleOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    replace(op, c, |c| VScaleOp::emit(c, Type::I64))
}

fn fma(op: vector::FMAOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    row_type(*op, c).filter(|ty| is_float(ty.element()))?;
    replace(op, c, |c| FMulAddOp::emit(c, operands[0], operands[1], operands[2]))
}

fn bitcast(op: vector::BitCastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ty = row_type(*op, c)?;
    replace(op, c, |c| BitcastOp::emit(c, ty, operands[0]))
}

fn scalable_extract(op: vector::ScalableExtractOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (ty, start) = (row_type(*op, c)?, op.pos(c));
    replace(op, c, |c| VectorExtractOp::emit(c, ty, operands[0], start))
}

fn scalable_insert(op: vector::ScalableInsertOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let start = row_type(*op, c).map(|_| op.pos(c))?;
    replace(op, c, |c| VectorInsertOp::emit(c, operands[1], operands[0], start))
}

/// The op that reduces a row, and the one that brings in the accumulator, unless the first starts from that.
fn reduction(kind: CombiningKind, is_float: bool) -> (&'static OpDef, Option<&'static OpDef>) {
    let (across, combine) = match kind {
        CombiningKind::Add if is_float => return (ReduceFAddOp::def(), None),
        CombiningKind::Mul if is_float => return (ReduceFMulOp::def(), None),
        CombiningKind::Add => (ReduceAddOp::def(), AddOp::def()),
        CombiningKind::Mul => (ReduceMulOp::def(), MulOp::def()),
        CombiningKind::MinUi => (ReduceUMinOp::def(), UMinOp::def()),
        CombiningKind::MinSi => (ReduceSMinOp::def(), SMinOp::def()),
        CombiningKind::MaxUi => (ReduceUMaxOp::def(), UMaxOp::def()),
        CombiningKind::MaxSi => (ReduceSMaxOp::def(), SMaxOp::def()),
        CombiningKind::And => (ReduceAndOp::def(), AndOp::def()),
        CombiningKind::Or => (ReduceOrOp::def(), OrOp::def()),
        CombiningKind::Xor => (ReduceXorOp::def(), XOrOp::def()),
        CombiningKind::MinNumF => (ReduceFMinOp::def(), MinNumOp::def()),
        CombiningKind::MaxNumF => (ReduceFMaxOp::def(), MaxNumOp::def()),
        CombiningKind::MinimumF => (ReduceFMinimumOp::def(), MinimumOp::def()),
        CombiningKind::MaximumF => (ReduceFMaximumOp::def(), MaximumOp::def()),
    };
    (across, Some(combine))
}

fn reduce(op: vector::ReductionOp, operands: &[Value], c: &mut Conversion, reassociates: bool) -> Option<()> {
    let (ty, kind, acc) = (result_type(*op, c)?, op.kind(c), operands.get(1).copied());
    let has_floats = op.dest(c).ty(c).float_kind().is_some();
    (has_floats == is_float(ty)).then_some(())?;
    let own = op
        .attr(c, "fastmath")
        .and_then(|flags| fastmath(flags).cast())
        .map(FastmathFlagsAttr::value)
        .unwrap_or_default();
    let flags = FastmathFlagsAttr::get(if reassociates { own | FastmathFlags::REASSOC } else { own });
    let emit = |ir: &mut Ir, def: &'static OpDef, operands: &[Value]| {
        let mut state = OpState::new(def);
        (state.operands, state.result_types) = (operands.into(), List::from_slice(&[ty]));
        has_floats.then(|| state.set_attr("fastmathFlags", flags.into()));
        ir.insert(state).result(ir, 0)
    };
    replace(op, c, |c| match reduction(kind, has_floats) {
        (across, Some(combine)) => {
            let total = emit(c, across, &operands[..1]);
            acc.map_or(total, |acc| emit(c, combine, &[acc, total]))
        }
        (across, None) => {
            let neutral = Attr::float(if kind == CombiningKind::Add { -0.0 } else { 1.0 }, ty);
            let start = acc.unwrap_or_else(|| ConstantOp::emit(c, ty, neutral));
            emit(c, across, &[start, operands[0]])
        }
    })
}
