//! Elementwise ops on vectors of several dimensions, which LLVM holds as arrays of rows.

use itertools::Itertools;
use terrace::{Conversion, List, Op, OpState, PatternSet, Traits, Type, TypeKind, Value};

use crate::llvm::{ArrayType, ExtractValueOp, InsertValueOp, PoisonOp};

/// The type of the vector's last dimension.
fn row_of(ty: Type) -> Option<Type> {
    let TypeKind::Vector { shape, scalable, element } = ty.kind() else { return None };
    Some(Type::new(TypeKind::Vector {
        shape: [*shape.last()?].into(),
        scalable: [*scalable.last()?].into(),
        element: *element,
    }))
}

/// How many rows one op may be split into.
const MOST_ROWS: i64 = 1 << 16;

fn unroll(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let results = op.result_types(c);
    let (_, outer) = results.first().filter(|ty| ty.is_vector())?.shape()?.split_last()?;
    let arrays: List<Type> = results.iter().map(|ty| c.convert_type(*ty)).collect();
    let count = outer.iter().try_fold(1i64, |count, size| count.checked_mul(*size))?;
    if count > MOST_ROWS || !arrays.iter().all(|ty| ty.is::<ArrayType>()) {
        return None;
    }
    let rows: List<Type> = results.iter().map(|ty| row_of(*ty)).collect::<Option<_>>()?;
    let mut wholes: List<Value> = arrays.iter().map(|ty| PoisonOp::emit(c, *ty)).collect();
    for position in outer.iter().map(|size| 0..*size).multi_cartesian_product() {
        let mut state = OpState::like(c, op);
        state.result_types.clone_from(&rows);
        for (old, new) in state.operands.iter_mut().zip(operands) {
            if let Some(row) = row_of(old.ty(c)) {
                let member = ExtractValueOp::member(c, *new, &position);
                *old = c.cast(member, row);
            }
        }
        let part = c.insert(state);
        for (whole, result) in wholes.iter_mut().zip(part.results(c)) {
            let row = c.convert_value(result);
            *whole = InsertValueOp::emit(c, *whole, row, &position);
        }
    }
    c.replace(op, &wholes);
    Some(())
}

/// Splits each elementwise op of the dialect into one for each row. It is tried last, as few ops need it.
pub(super) fn add(set: &mut PatternSet, dialect: &'static str) {
    set.add_conversion_for_any(move |op: Op, operands: &[Value], c: &mut Conversion| {
        (op.has(c, Traits::ELEMENTWISE) && op.def(c).dialect_name() == dialect).then(|| unroll(op, operands, c))?
    })
    .with_benefit(0);
}
