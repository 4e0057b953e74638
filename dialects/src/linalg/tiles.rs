//! How a structured op is cut into tiles.

use terrace::*;

use super::IteratorType;
use super::structured::{loop_of, loops_of, mentions, structured};
use crate::affine::AffineApplyOp;
use crate::memref::Mixed;
use crate::tensor::{self, compute};

/// Whether an index is a sum of counters, each times a positive number, and of a constant.
fn only_grows(index: AffineExpr) -> bool {
    let mut grows = true;
    index.walk(&mut |part| {
        grows &= match part.kind() {
            AffineKind::Binary(AffineOperator::Mul, _, factor) => factor.as_constant() > Some(0),
            AffineKind::Binary(operator, ..) => operator == AffineOperator::Add,
            _ => true,
        }
    });
    grows
}

/// How many rounds each loop has.
pub fn iteration_domain(ir: &mut Ir, op: Op) -> List<Value> {
    structured(ir, op).loop_sizes(ir).into_iter().map(|size| size.to_value(ir)).collect()
}

/// Whether a loop's rounds write to different elements.
pub fn is_parallel(ir: &Ir, op: Op, counter: usize) -> bool {
    let op = structured(ir, op);
    let indexes = |map: &AffineMap| map.results.iter().any(|index| loop_of(*index) == Some(counter));
    op.iterators(ir)[counter] == IteratorType::Parallel && op.maps(ir)[op.init_operands(ir)].iter().all(indexes)
}

/// Tiles of an init must not overlap, and the rounds must not affect each other in any other way.
pub fn can_tile(ir: &Ir, op: Op, counter: usize) -> bool {
    let op = structured(ir, op);
    let fits = |(operand, map): (usize, &AffineMap)| {
        let is_init = op.init_operands(ir).contains(&operand);
        let mut indices = map.results.iter().filter(|index| mentions(**index, counter));
        indices.all(|index| if is_init { loop_of(*index).is_some() } else { only_grows(*index) })
    };
    op.maps(ir).iter().enumerate().all(fits) && op.body(ir).ops(ir).all(|inner| inner.has_no_effect(ir))
}

/// The loop of each of an operand's dimensions, if each has its own.
pub fn operand_loops(ir: &Ir, op: Op, operand: usize) -> Option<List<usize>> {
    loops_of(structured(ir, op).maps(ir)[operand])
}

/// The tile keeps the op's maps, so a constant in an index is still added inside the slice.
pub fn operand_tile(ir: &mut Ir, op: Op, operand: usize, [offsets, sizes]: [&[Value]; 2]) -> [List<Value>; 2] {
    let map = structured(ir, op).maps(ir)[operand];
    let counters = AffineMap::identity(map.dims).results;
    let [zeros, lasts]: [List<AffineExpr>; 2] =
        [counters.iter().map(|_| 0.into()).collect(), counters.iter().map(|size| *size - 1).collect()];
    let apply = |ir: &mut Ir, index: AffineExpr, values: &[Value]| {
        let known =
            |(value, counter): (&Value, &AffineExpr)| value.constant_int(ir).map_or(*counter, AffineExpr::constant);
        let index = index.substitute(&values.iter().zip(counters).map(known).collect::<List<_>>(), &[]).collected();
        match (index.as_constant(), loop_of(index)) {
            (Some(constant), _) => Mixed::Static(constant).to_value(ir),
            (_, Some(counter)) => values[counter],
            _ => AffineApplyOp::emit(ir, AffineMap::new(map.dims, 0, &[index]), values),
        }
    };
    let range = |(dimension, index): (usize, &AffineExpr)| match only_grows(*index) && !index.is_symbolic() {
        true => (
            apply(ir, *index - index.substitute(&zeros, &[]), offsets),
            apply(ir, index.substitute(&lasts, &[]) + 1, sizes),
        ),
        false => (Mixed::Static(0).to_value(ir), tensor::size(ir, op.operand(ir, operand), dimension).to_value(ir)),
    };
    <(List<Value>, List<Value>)>::from_iter(map.results.iter().enumerate().map(range)).into()
}

/// Makes a tile's `linalg.index` ops count as the whole op's did.
pub fn shift_counters(ir: &mut Ir, op: Op, offsets: &[Value]) {
    for index in structured(ir, op).counters(ir) {
        let (local, offset) = (index.result(ir), Mixed::Dynamic(offsets[index.dim(ir) as usize]).resolved(ir, 0));
        let shifted = ir.at(Cursor::after(ir, *index), |ir| {
            compute(ir, [Mixed::Dynamic(local), offset], |[a, b]| [a + b]).to_value(ir)
        });
        if shifted != local {
            ir.replace_uses_if(local, shifted, |ir, site| Some(site.op) != shifted.defining_op(ir));
        }
    }
}
