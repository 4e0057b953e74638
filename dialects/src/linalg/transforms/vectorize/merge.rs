//! Makes one long loop of two whose elements follow each other in every operand, so that fewer lanes go unused.

use itertools::Itertools;
use terrace::*;

use super::nest::Nest;
use crate::linalg::structured::{loop_of, mentions};
use crate::linalg::{AnyLinalgOp, GenericOp};
use crate::memref::CollapseShapeOp;
use crate::memref::reshape::reassociation;

/// For each operand, the dimension of `outer` that has that of `inner` after it, or nothing if it has neither loop.
fn places(ir: &Ir, nest: &Nest, pair @ [outer, inner]: [usize; 2]) -> Option<Vec<Option<usize>>> {
    let place = |(operand, map): (&Value, &AffineMap)| {
        let using = map.results.iter().positions(|index| pair.iter().any(|counter| mentions(*index, *counter)));
        match using.collect_vec()[..] {
            [] => Some(None),
            [first, second] if second == first + 1 && operand.ty(ir).layout().is_none() => {
                ([first, second].map(|at| loop_of(map.results[at])) == [Some(outer), Some(inner)])
                    .then_some(Some(first))
            }
            _ => None,
        }
    };
    let is_counted = nest.op.counters(ir).iter().any(|index| pair.contains(&(index.dim(ir) as usize)));
    let fits = nest.total(pair) < i64::MAX;
    nest.operands.iter().zip(&nest.maps).map(place).collect::<Option<_>>().filter(|_| fits && !is_counted)
}

fn merged_operand(ir: &mut Ir, operand: Value, place: usize) -> Option<Value> {
    let run = |at: usize| at + usize::from(at > place)..at + 1 + usize::from(at >= place);
    let runs = (0..operand.ty(ir).rank()? - 1).map(run).collect_vec();
    Some(CollapseShapeOp::emit(ir, CollapseShapeOp::type_of(operand.ty(ir), &runs)?, operand, &reassociation(&runs)))
}

/// Merges one pair of loops, and gives the new op.
pub(super) fn merge(ir: &mut Ir, op: AnyLinalgOp) -> Option<AnyLinalgOp> {
    let nest = Nest::of(ir, op)?;
    let mut pairs =
        [&nest.parallel, &nest.reductions].into_iter().flat_map(|loops| loops.iter().copied().tuple_windows());
    let (inner, places) = pairs.find_map(|(outer, inner)| Some((inner, places(ir, &nest, [outer, inner])?)))?;
    let renumbered = |counter: usize| counter - usize::from(counter > inner);
    let counters = (0..nest.sizes.len()).map(|counter| AffineExpr::dim(renumbered(counter) as u32)).collect_vec();
    ir.stand_at(op.into());
    let (mut operands, mut maps) = (List::<Value>::new(), List::<AffineMap>::new());
    for ((operand, map), place) in nest.operands.iter().zip(&nest.maps).zip(places) {
        // An operand that is there twice stays one value, which shows that each round reads only its own element.
        let earlier = (0..operands.len()).find(|it| (nest.operands[*it], nest.maps[*it]) == (*operand, *map));
        operands.push(match (earlier, place) {
            (Some(earlier), _) => operands[earlier],
            (_, Some(place)) => merged_operand(ir, *operand, place)?,
            _ => *operand,
        });
        let indices = map.results.iter().filter(|index| !mentions(**index, inner));
        maps.push(AffineMap::new(map.dims - 1, 0, &indices.map(|it| it.substitute(&counters, &[])).collect_vec()));
    }
    op.counters(ir).into_iter().for_each(|index| index.set_dim(ir, renumbered(index.dim(ir) as usize) as _));
    let (mut iterators, (inputs, inits)) = (op.iterators(ir), operands.split_at(nest.inits().start));
    iterators.remove(inner);
    let mut state = GenericOp::state(ir, [inputs, inits], &maps, &iterators);
    state.regions.push(ir.take_region(op.into(), 0));
    let new = ir.insert(state);
    ir.erase(op);
    new.interface(ir)
}
