//! `affine-loop-tile`.

use std::cmp::Ordering::{Equal, Greater, Less};

use terrace::{Cursor, Ir, List, Op, Pass, Result, Type, Value, types_of};

use super::{dimension, joined, outermost_loops, set_range};
use crate::affine::analysis::dependence::{ElementAccess, Order, accesses_of, has_dependence};
use crate::affine::{AffineForOp, AffineLoopTiling, AffineYieldOp};

/// The most loops of one nest that are tiled.
const DEEPEST: usize = 8;

/// Whether a dependence that an outer loop of the band carries goes backward in its last loop.
fn goes_backward(ir: &Ir, band: &[AffineForOp], accesses: &[ElementAccess]) -> bool {
    let last = band[band.len() - 1];
    (0..band.len() - 1).any(|carrier| {
        let outer = band[..carrier].iter().map(|op| (*op, Equal, *op));
        let orders: Vec<Order> = outer.chain([(band[carrier], Less, band[carrier]), (last, Greater, last)]).collect();
        has_dependence(ir, band[0], accesses, &orders)
    })
}

/// The loops from `root` inward that hold only each other, have ranges of their own, and may change places.
fn band(ir: &Ir, root: AffineForOp) -> Option<Vec<AffineForOp>> {
    let (accesses, mut band) = (accesses_of(ir, root)?, vec![root]);
    while let Some(inner) = band[band.len() - 1].body(ir).first(ir).and_then(|op| op.cast::<AffineForOp>(ir)) {
        let is_alone =
            inner.next(ir) == inner.block(ir).last(ir) && root.result_count(ir) + inner.result_count(ir) == 0;
        let is_rectangular = !inner.iter_operands(ir).any(|operand| operand.is_defined_inside(ir, *root));
        if band.len() == DEEPEST
            || !is_alone
            || !is_rectangular
            || goes_backward(ir, &[&band[..], &[inner]].concat(), &accesses)
        {
            break;
        }
        band.push(inner);
    }
    Some(band)
}

/// Makes a loop over the tiles of each of `band`, at the cursor, and moves `root` inside them.
fn tile(ir: &mut Ir, root: AffineForOp, band: &[(AffineForOp, i64)], carried: &[Value]) -> List<Value> {
    let Some(((op, stride), inner)) = band.split_first() else {
        ir.move_op(root, ir.cursor());
        root.set_operand_group(ir, 2, carried);
        return root.results(ir);
    };
    let (lower, upper, types) = (op.lower_bound(ir), op.upper_bound(ir), types_of(ir, carried));
    let tiles =
        AffineForOp::create(ir, &types, &lower.operands, &upper.operands, carried, lower.map, upper.map, *stride);
    root.results(ir).into_iter().zip(tiles.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
    let body = ir.add_block(tiles.region(ir), &[&[Type::INDEX], &types[..]].concat());
    ir.set_cursor(Cursor::End(body));
    let results = ir.at(Cursor::End(body), |ir| tile(ir, root, inner, &body.arguments(ir)[1..]));
    AffineYieldOp::create(ir, &results);
    let start = dimension(tiles.counter(ir));
    let is_even = op.trip_count(ir).is_some_and(|count| count % (stride / op.step(ir)) == 0);
    let end =
        joined(&start, &upper, |start, ends| [&[start[0] + *stride][..], if is_even { &[] } else { ends }].concat());
    set_range(ir, *op, &start, &end, op.step(ir));
    tiles.results(ir)
}

impl Pass for AffineLoopTiling {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        for root in outermost_loops(ir, function) {
            let stride = |(depth, op): (usize, AffineForOp)| {
                let stride =
                    op.step(ir).checked_mul((*self.tile_sizes.get(depth).unwrap_or(&self.tile_size)).max(1).into())?;
                op.upper_bound_map(ir)
                    .results
                    .iter()
                    .all(|end| end.as_constant().unwrap_or(0).checked_add(stride).is_some())
                    .then_some((op, stride))
            };
            if let Some(band) =
                band(ir, root).and_then(|band| band.into_iter().enumerate().map(stride).collect::<Option<Vec<_>>>())
            {
                ir.stand_at(*root);
                tile(ir, root, &band, &root.inits(ir));
            }
        }
        Ok(())
    }
}
