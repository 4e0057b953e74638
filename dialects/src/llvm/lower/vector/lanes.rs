//! The ops that move elements. Each row of a result is shuffled together from the rows that its lanes come from.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use terrace::{Conversion, Ir, List, Op, PatternSet, Type, Value};

use super::{length_of, replace, result_type, splat};
use crate::llvm::lower::add_untyped;
use crate::llvm::lower::layout::Number;
use crate::llvm::*;
use crate::vector;
use crate::vector::lanes::{Lane, Move};
use crate::vector::lower::outer_sizes;
use crate::vector::shape::{Dim, count, is_scalable, positions, sizes, vector_of};

/// The most elements that one op may move.
const MOST_ELEMENTS: i64 = 1 << 22;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(extract).add_conversion(insert).add_conversion(interleave).add_conversion(deinterleave);
    add_untyped::<vector::BroadcastOp>(set, moved);
    add_untyped::<vector::ShapeCastOp>(set, moved);
    add_untyped::<vector::TransposeOp>(set, moved);
    add_untyped::<vector::ExtractStridedSliceOp>(set, moved);
    add_untyped::<vector::InsertStridedSliceOp>(set, moved);
    add_untyped::<vector::ShuffleOp>(set, moved);
    add_untyped::<vector::FromElementsOp>(set, moved);
    add_untyped::<vector::ToElementsOp>(set, moved);
}

/// A lane of a row, or a number.
type Source = (Value, Option<i64>);

fn lane_number(ir: &mut Ir, lane: i64) -> Value {
    ConstantOp::int(ir, lane, Type::I64)
}

fn scalar(ir: &mut Ir, (value, lane): Source) -> Value {
    lane.map(|lane| lane_number(ir, lane)).map_or(value, |lane| ExtractElementOp::emit(ir, value, lane))
}

fn shuffle(ir: &mut Ir, first: Value, second: Value, mask: impl Iterator<Item = i64>) -> Value {
    let mask = mask.collect_vec();
    ShuffleVectorOp::emit(ir, Type::vector(&[mask.len() as i64], first.ty(ir).element()), first, second, &mask)
}

fn is_whole_row(ir: &Ir, ty: Type, sources: &[Option<Source>]) -> Option<Value> {
    let (first, _) = sources[0].filter(|(first, _)| first.ty(ir) == ty)?;
    sources.iter().zip(0..).all(|(source, lane)| *source == Some((first, Some(lane)))).then_some(first)
}

fn build_row(ir: &mut Ir, ty: Type, length: Dim, sources: &[Option<Source>]) -> Value {
    if let Some(row) = is_whole_row(ir, ty, sources) {
        return row;
    } else if let Ok(Some(only)) = sources.iter().all_equal_value() {
        let only = scalar(ir, *only);
        return splat(ir, only, length);
    }
    let places =
        sources.iter().zip(0..).filter_map(|(source, place)| source.map(|source| (source.0, place))).into_group_map();
    let (mut row, size) = (None, length.size);
    for (value, lane) in sources.iter().flatten().unique_by(|(value, _)| *value).copied() {
        let lane_at =
            |place: i64| sources[place as usize].filter(|source| source.0 == value).and_then(|source| source.1);
        row = Some(if lane.is_none() || places[&value].len() == 1 {
            let (start, number) = (row.unwrap_or_else(|| PoisonOp::emit(ir, ty)), scalar(ir, (value, lane)));
            places[&value].iter().fold(start, |row, place| {
                let place = lane_number(ir, *place);
                InsertElementOp::emit(ir, row, number, place)
            })
        } else {
            let spread = shuffle(ir, value, value, (0..size).map(|place| lane_at(place).unwrap_or(-1)));
            let blend = (0..size).map(|place| if lane_at(place).is_some() { size + place } else { place });
            row.map_or(spread, |row| shuffle(ir, row, spread, blend))
        });
    }
    row.unwrap_or_else(|| PoisonOp::emit(ir, ty))
}

/// Whether each scalable row of the result is a whole row of an operand, or is full of an element of a fixed one. Only
/// then does what holds with `vscale` as 1 hold for any.
fn scales(ir: &Ir, op: Op) -> bool {
    let (rows, to) = (op.operand_types(ir).into_iter().filter(|ty| is_scalable(*ty)), op.result(ir, 0).ty(ir));
    rows.map(length_of).all(|row| row == length_of(to))
}

fn moved(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    result_type(op, c).filter(|_| scales(c, op))?;
    let converted: FxHashMap<Value, Value> = op.iter_operands(c).zip(operands.iter().copied()).collect();
    let (mut rows, mut results) = (FxHashMap::<(Value, List<i64>), Value>::default(), Vec::new());
    let mut source = |ir: &mut Ir, lane: Lane| {
        let Lane::Of(value, mut at) = lane else { return None };
        let (lane, whole) = (value.ty(ir).is_vector().then(|| at.pop().unwrap_or(0)), converted[&value]);
        let row =
            |(_, at): &(Value, List<i64>)| if at.is_empty() { whole } else { ExtractValueOp::member(ir, whole, at) };
        Some((*rows.entry((value, at)).or_insert_with_key(row), lane))
    };
    for result in op.results(c) {
        let (how, old) = (Move::of(c, result)?, Some(result.ty(c)).filter(|ty| count(sizes(*ty)) <= MOST_ELEMENTS)?);
        let (ty, outer) = (c.convert_type(old), outer_sizes(old)?);
        if !old.is_vector() {
            let only = source(c, how.lane(&[]))?;
            results.push(scalar(c, only));
            continue;
        }
        let length = if sizes(old).is_empty() { Dim::UNIT } else { length_of(old)? };
        let (row_type, mut whole) = (vector_of(&[length], c.convert_type(old.element())), None);
        for at in positions(outer) {
            let lane = |lane| source(c, how.lane(&[&at[..], &[lane]].concat()[..sizes(old).len()]));
            let sources = (0..length.size).map(lane).collect_vec();
            let row = build_row(c, row_type, length, &sources);
            let so_far = (!at.is_empty()).then(|| whole.unwrap_or_else(|| PoisonOp::emit(c, ty)));
            whole = Some(so_far.map_or(row, |so_far| InsertValueOp::emit(c, so_far, row, &at)));
        }
        results.extend(whole);
    }
    c.replace(op, &results);
    Some(())
}

fn interleave(op: vector::InterleaveOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ty = super::row_type(*op, c)?;
    if is_scalable(ty) {
        replace(op, c, |c| InterleaveOp::emit(c, ty, operands[0], operands[1]))
    } else {
        moved(*op, operands, c)
    }
}

fn deinterleave(op: vector::DeinterleaveOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ty = super::row_type(*op, c)?;
    if !is_scalable(ty) {
        return moved(*op, operands, c);
    }
    let both = DeinterleaveOp::emit(c, struct_of(&[ty; 2]), operands[0]);
    let halves = [0, 1].map(|half| ExtractValueOp::member(c, both, &[half]));
    c.replace(op, &halves);
    Some(())
}

/// Each row of an array, with whether it is the one at an index.
fn candidates(ir: &mut Ir, array: Value, index: Value) -> Vec<(Value, Value)> {
    let length = array.ty(ir).cast().map_or(0, ArrayType::num_elements) as i64;
    let candidate = |place| {
        let number = lane_number(ir, place);
        (ExtractValueOp::member(ir, array, &[place]), ICmpOp::emit(ir, ICmpPredicate::Eq, index, number))
    };
    (0..length).map(candidate).collect()
}

fn member(ir: &mut Ir, whole: Value, index: Number) -> Value {
    match index {
        _ if whole.ty(ir).is_vector() => {
            let lane = index.value(ir);
            ExtractElementOp::emit(ir, whole, lane)
        }
        Number::Known(index) => ExtractValueOp::member(ir, whole, &[index]),
        Number::Computed(index) => {
            let all = candidates(ir, whole, index);
            all[1..].iter().fold(all[0].0, |others, (row, is_chosen)| SelectOp::emit(ir, *is_chosen, *row, others))
        }
    }
}

fn with_member(ir: &mut Ir, whole: Value, part: Value, position: &[Number]) -> Value {
    let Some((index, inner)) = position.split_first() else { return part };
    let old = (!inner.is_empty()).then(|| member(ir, whole, *index));
    let part = old.map_or(part, |old| terrace::with_stack(|| with_member(ir, old, part, inner)));
    match *index {
        _ if whole.ty(ir).is_vector() => {
            let lane = index.value(ir);
            InsertElementOp::emit(ir, whole, part, lane)
        }
        Number::Known(index) => InsertValueOp::emit(ir, whole, part, &[index]),
        Number::Computed(index) => {
            candidates(ir, whole, index).into_iter().zip(0..).fold(whole, |whole, ((old, is_chosen), place)| {
                let row = SelectOp::emit(ir, is_chosen, part, old);
                InsertValueOp::emit(ir, whole, row, &[place])
            })
        }
    }
}

/// The position in the LLVM value, unless the op gives poison. A vector without dimensions has one lane there.
fn position(ir: &Ir, whole: Type, statics: &[i64], values: &[Value]) -> Option<List<Number>> {
    let (position, outer) =
        (Number::list(ir, statics, values), sizes(whole).split_last().map_or(&[][..], |(_, outer)| outer));
    let is_outside =
        |(index, size): (&Number, &i64)| matches!(index, Number::Known(index) if !(0..*size).contains(index));
    let is_poison = statics.contains(&-1) || position.iter().zip(outer).any(is_outside);
    (!is_poison).then(|| if sizes(whole).is_empty() { List::from_slice(&[Number::Known(0)]) } else { position })
}

fn extract(op: vector::ExtractOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (ty, whole) = (result_type(*op, c)?, op.source(c).ty(c));
    let position = outer_sizes(whole).map(|_| position(c, whole, op.static_position(c), &operands[1..]))?;
    replace(op, c, |c| {
        match position.map(|all| all.into_iter().fold(operands[0], |whole, index| member(c, whole, index))) {
            Some(part) if part.ty(c) == ty => part,
            Some(number) => splat(c, number, Dim::UNIT),
            None => PoisonOp::emit(c, ty),
        }
    })
}

fn insert(op: vector::InsertOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (ty, whole) = (result_type(*op, c)?, op.dest(c).ty(c));
    let position = outer_sizes(whole).map(|_| position(c, whole, op.static_position(c), &operands[2..]))?;
    replace(op, c, |c| match position {
        Some(position) => with_member(c, operands[1], operands[0], &position),
        None => PoisonOp::emit(c, ty),
    })
}
