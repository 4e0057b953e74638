//! `affine-loop-tile`.

use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::Itertools;
use terrace::{AffineExpr, Cursor, Ir, List, Mapping, Op, Pass, Result, Type, Value, types_of};

use super::{dimension, guard, joined, outermost_loops, set_range};
use crate::affine::analysis::dependence::{ElementAccess, Order, accesses_of, has_dependence};
use crate::affine::frame::Frame;
use crate::affine::{AffineForOp, AffineLoopTiling, AffineYieldOp};

/// The most loops of one nest that are tiled.
const DEEPEST: usize = 8;

/// The most rounds of a loop that the size of the cache puts in a tile.
const LARGEST: u32 = 256;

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
fn band(ir: &Ir, root: AffineForOp, accesses: &[ElementAccess]) -> Vec<AffineForOp> {
    let mut band = vec![root];
    while let Some(inner) = band[band.len() - 1].body(ir).first(ir).and_then(|op| op.cast::<AffineForOp>(ir)) {
        let is_alone =
            inner.next(ir) == inner.block(ir).last(ir) && root.result_count(ir) + inner.result_count(ir) == 0;
        let is_rectangular = !inner.iter_operands(ir).any(|operand| operand.is_defined_inside(ir, *root));
        if band.len() == DEEPEST
            || !is_alone
            || !is_rectangular
            || goes_backward(ir, &[&band[..], &[inner]].concat(), accesses)
        {
            break;
        }
        band.push(inner);
    }
    band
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

/// Puts the loops inside a tile in the `else` of a condition, with a copy for whole tiles before it.
fn separate(ir: &mut Ir, band: &[(AffineForOp, i64)]) -> Option<()> {
    let (root, mut frame, mut mapping) = (band[0].0, Frame::default(), Mapping::default());
    let mut room = Vec::new();
    for (op, stride) in band {
        let [start, ends] = frame.range(ir, *op);
        let beyond = ends.iter().map(|end| (*end - start[0] - *stride).collected());
        room.extend(beyond.filter(|room| room.as_constant() != Some(0)));
    }
    (!room.is_empty()).then(|| ir.stand_at(*root))?;
    let choice = guard(ir, &frame.bind(ir, &room, *root), &root.result_types(ir));
    root.results(ir).into_iter().zip(choice.results(ir)).for_each(|(old, new)| ir.replace_uses(old, new));
    let [then, otherwise] = [0, 1].map(|index| Cursor::End(ir.add_block(Op::region(*choice, ir, index), &[])));
    let whole = ir.at(then, |ir| ir.clone_op(*root, &mut mapping));
    ir.move_op(root, otherwise);
    for (cursor, nest) in [(then, whole), (otherwise, *root)] {
        ir.at(cursor, |ir| AffineYieldOp::create(ir, &nest.results(ir)));
    }
    for (op, stride) in band {
        let copy: AffineForOp = mapping.get(op.counter(ir)).block(ir).parent(ir)?.cast(ir)?;
        let start = copy.lower_bound(ir);
        set_range(ir, copy, &start, &joined(&start, &start, |start, _| vec![start[0] + *stride]), op.step(ir));
    }
    Some(())
}

/// About how many bytes a tile touches that has `size` rounds of each loop of the band.
fn footprint(ir: &Ir, band: &[AffineForOp], accesses: &[ElementAccess], size: u32) -> f64 {
    let bytes = |access: &ElementAccess| {
        let (ty, mut frame) = (access.memref.ty(ir), Frame::default());
        let subscripts = frame.results(ir, &access.subscripts, access.op);
        let extent = |(subscript, length): (&AffineExpr, &i64)| {
            let is_fixed = |value: Value| !value.is_defined_inside(ir, *band[0]);
            let is_in_band = |value| is_fixed(value) || band.iter().any(|op| op.counter(ir) == value);
            let length = if *length < 0 { LARGEST.into() } else { *length as f64 };
            match (frame.uses_only(*subscript, is_fixed), frame.uses_only(*subscript, is_in_band)) {
                (true, _) => 1.0,
                (_, true) => length.min(size.into()),
                _ => length,
            }
        };
        let elements: f64 = subscripts.iter().zip(ty.shape().unwrap_or(&[])).map(extent).product();
        elements * f64::from(ty.element().bit_width().unwrap_or(64)) / 8.0
    };
    accesses.iter().unique_by(|access| access.memref).map(bytes).sum()
}

impl AffineLoopTiling {
    /// Each loop of the band, with the distance between its tiles.
    fn strides(&self, ir: &Ir, root: AffineForOp) -> Option<Vec<(AffineForOp, i64)>> {
        let accesses = accesses_of(ir, root)?;
        let band = band(ir, root, &accesses);
        let fitting = std::cell::LazyCell::new(|| {
            let fits = |size: &u32| footprint(ir, &band, &accesses, *size) <= self.cache_kib as f64 * 1024.0;
            (1..=LARGEST.ilog2()).rev().map(|power| 1 << power).find(fits).unwrap_or(1)
        });
        let stride = |(depth, op): (usize, &AffineForOp)| {
            let given = Some(self.tile_size).filter(|size| *size > 0).or(self.tile_sizes.get(depth).copied());
            let stride = op.step(ir).checked_mul(given.unwrap_or_else(|| *fitting).max(1).into())?;
            let has_room = |end: &AffineExpr| end.as_constant().unwrap_or(0).checked_add(stride).is_some();
            op.upper_bound_map(ir).results.iter().all(has_room).then_some((*op, stride))
        };
        band.iter().enumerate().map(stride).collect()
    }
}

impl Pass for AffineLoopTiling {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        for root in outermost_loops(ir, function) {
            let Some(band) = self.strides(ir, root) else { continue };
            ir.stand_at(*root);
            tile(ir, root, &band, &root.inits(ir));
            if self.separate {
                separate(ir, &band);
            }
        }
        Ok(())
    }
}
