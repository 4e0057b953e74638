//! The trait `ResultsBroadcastableShape`.

use crate::{DYNAMIC, Type};

/// The size that two sizes broadcast to.
fn widest(a: i64, b: i64) -> Option<i64> {
    match (a, b) {
        (1, other) | (other, 1) | (DYNAMIC, other) | (other, DYNAMIC) => Some(other),
        _ => (a == b).then_some(a),
    }
}

/// Whether the operands' shapes broadcast to one, and each result's shape may end with it.
pub(super) fn broadcasts(operands: &[Type], results: &[Type]) -> bool {
    let has = |kind: fn(Type) -> bool| operands.iter().chain(results).any(|ty| kind(*ty));
    // From the last dimension to the first.
    let mut sizes = Vec::new();
    for shape in operands.iter().filter_map(|ty| ty.shape()) {
        sizes.resize(sizes.len().max(shape.len()), 1);
        for (size, own) in sizes.iter_mut().zip(shape.iter().rev()) {
            let Some(both) = widest(*size, *own) else { return false };
            *size = both;
        }
    }
    let agree = |(a, b): (&i64, &i64)| a == b || *a == DYNAMIC || *b == DYNAMIC;
    let fits = |shape: &[i64]| shape.len() >= sizes.len() && shape.iter().rev().zip(&sizes).all(agree);
    !(has(Type::is_vector) && has(Type::is_tensor)) && results.iter().filter_map(|ty| ty.shape()).all(fits)
}
