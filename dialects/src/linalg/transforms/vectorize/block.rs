//! Cuts a reduction whose rows share an input into blocks, each with its part of that input packed to fit the cache.
//!
//! A block is one register tile wide. The shared part is read again for each tile, so it is copied to where its vectors
//! are aligned and follow each other. The rows' own inputs are read once for each block, and stay where they are.

use itertools::Itertools;
use terrace::*;

use super::fill::Fill;
use super::nest::Nest;
use super::plan::{LEAST_REUSE, Plan};
use crate::linalg::structured::{maps_attr, pick};
use crate::linalg::transforms::tile::{take_slice, tile};
use crate::linalg::{AnyLinalgOp, GenericOp, IteratorType};
use crate::memref::{AllocOp, DeallocOp, Mixed, Slice};

/// An input this small stays in the nearest cache as it is.
const SMALL_BYTES: i64 = 16 << 10;

/// With fewer rows the copy is not repaid, and with more their own inputs leave the last cache.
const ROWS_IN_A_BLOCK: [i64; 2] = [128, 1024];

/// Enough blocks for threads to share. It does not depend on their number, so neither does any result.
const ENOUGH_BLOCKS: i64 = 16;

/// A block of scalable vectors is a whole number of tiles for any `vscale` up to this.
const VSCALE: i64 = 4;

const ALIGNMENT: i64 = 64;

fn div_ceil(a: i64, b: i64) -> i64 {
    (a - 1) / b + 1
}

/// The step that cuts the rounds evenly into the fewest parts of at most `most`, as a multiple of `unit`.
fn even_step(rounds: i64, most: i64, unit: i64) -> i64 {
    div_ceil(div_ceil(rounds, div_ceil(rounds, most.max(1))), unit) * unit
}

/// Gives the op a copy of an input instead, with a dimension for each loop that indexes it, and `along` last.
fn pack(ir: &mut Ir, op: GenericOp, input: usize, along: usize, width: i64) -> Option<()> {
    let nest = Nest::of(ir, op.interface(ir)?)?;
    let others = nest.parallel.iter().chain(&nest.reductions).copied().filter(|it| *it != along);
    let loops = others.filter(|counter| nest.varies(input, *counter)).chain([along]).collect_vec();
    ir.stand_at(*op);
    let all_sizes = nest.op.loop_sizes(ir);
    let sizes = loops.iter().map(|counter| all_sizes[*counter]).collect_vec();
    let (shape, dynamic) = Mixed::unzip(&[&sizes[..sizes.len() - 1], &[Mixed::Static(width)]].concat());
    let buffer = AllocOp::create(ir, Type::memref(&shape, nest.element(ir, input).ty(ir)), &dynamic, &[]);
    buffer.set_attr(ir, "alignment", Some(Attr::int(ALIGNMENT, Type::I64)));
    let packed = take_slice(ir, buffer.memref(ir), &Slice::contiguous(&vec![Mixed::Static(0); sizes.len()], &sizes));

    let place = |counter| AffineExpr::dim(loops.iter().position(|it| *it == counter).unwrap_or(0) as u32);
    let places = (0..nest.sizes.len()).map(place).collect_vec();
    let indices = nest.maps[input].results.iter().map(|index| index.substitute(&places, &[])).collect_vec();
    let maps = [AffineMap::new(loops.len() as u32, 0, &indices), AffineMap::identity(loops.len() as u32)];
    let iterators = vec![IteratorType::Parallel; loops.len()];
    GenericOp::with_body(ir, [&[nest.operands[input]], &[packed]], &maps, &iterators, |_, it| it[..1].into());

    let mut maps = nest.maps;
    maps[input] = pick(nest.sizes.len(), loops);
    op.set_operand(ir, input, packed);
    op.set_attr(ir, "indexing_maps", Some(maps_attr(&maps)));
    ir.at(Cursor::after(ir, *op), |ir| DeallocOp::create(ir, buffer.memref(ir)));
    Some(())
}

/// Cuts the op, if any step is less than its loop, and gives the op that computes a tile.
fn cut(ir: &mut Ir, nest: &Nest, op: Op, steps: &[(usize, i64)], is_parallel: bool) -> Option<Op> {
    let tiled: AnyTilingInterface = op.interface(ir)?;
    let is_cut = |(counter, step): &(usize, i64)| !(1..=*step).contains(&nest.sizes[*counter]);
    let steps = steps.iter().copied().filter(is_cut).collect_vec();
    steps.iter().all(|(counter, _)| tiled.can_tile(ir, *counter)).then_some(())?;
    let Some(block) = tile(ir, tiled, &steps, false, is_parallel) else { return Some(op) };
    block.ops(ir).find(|op| op.interface::<AnyLinalgOp>(ir).is_some())
}

pub(super) fn block(ir: &mut Ir, nest: &Nest, plan: &Plan, cache_bytes: i64) -> Option<()> {
    let (along, length, rows, first) = (plan.along, plan.length?, plan.rows?, *nest.reductions.first()?);
    let is_shared = |input: &usize| nest.varies(*input, along) && !nest.varies(*input, rows.counter);
    let shared = nest.reads(ir).into_iter().find(is_shared)?;
    let (ty, width) =
        (nest.operands[shared].ty(ir), length.size * plan.together * if length.is_scalable { VSCALE } else { 1 });
    let bytes = i64::from(ty.element().bit_width().unwrap_or(64).div_ceil(8));
    let terms = |loops: &[usize]| nest.total(loops.iter().copied().filter(|counter| nest.varies(shared, *counter)));
    let is_in_order = nest.route(ir, shared, Some(along))?.is_cheap(ty);
    let whole = terms(&nest.reductions).saturating_mul(nest.rounds(along)).saturating_mul(bytes);
    let is_sliceable = |operand: &Value| !operand.ty(ir).is_memref() || operand.ty(ir).strides().is_some();
    ((!is_in_order || whole > SMALL_BYTES) && nest.operands.iter().all(is_sliceable)).then_some(())?;

    let others = nest.parallel.iter().copied().filter(|counter| *counter != along);
    let (batch, sharing): (Vec<usize>, Vec<usize>) = others.partition(|counter| nest.varies(shared, *counter));
    let reuse = nest.total(sharing.iter().copied());
    let blocks = nest.total(batch.iter().copied()).saturating_mul(div_ceil(nest.rounds(along), width));
    let mut room = (reuse / div_ceil(ENOUGH_BLOCKS, blocks)).clamp(ROWS_IN_A_BLOCK[0], ROWS_IN_A_BLOCK[1]);
    let mut steps = batch.iter().map(|counter| (*counter, 1)).collect_vec();
    for counter in sharing.into_iter().rev() {
        let step = even_step(nest.rounds(counter), room, if counter == rows.counter { rows.count } else { 1 });
        steps.insert(batch.len(), (counter, step));
        room /= step;
    }
    steps.push((along, width));

    let (fill, inner) = (Fill::before(ir, nest), terms(&nest.reductions[1..]));
    let op = *nest.op.generalize(ir);
    let block = cut(ir, nest, op, &steps, true)?;
    // Each block fills its own part, just before it needs that.
    let filling = fill.map(|fill| {
        let (part, loops) = (block.operand(ir, nest.inits().start), nest.parallel.len());
        let (map, iterators) = (AffineMap::identity(loops as u32), vec![IteratorType::Parallel; loops]);
        ir.erase(fill.op);
        ir.stand_at(block);
        GenericOp::with_body(ir, [&[], &[part]], &[map], &iterators, |_, _| List::from_slice(&[fill.value]))
    });
    (reuse >= LEAST_REUSE || !is_in_order).then_some(())?;
    let most = cache_bytes / 2 / inner.saturating_mul(width * bytes);
    let step = if nest.sizes[first] == DYNAMIC { most.max(1) } else { even_step(nest.rounds(first), most, 1) };
    let op = cut(ir, nest, block, &[(first, step)], false)?;
    pack(ir, op.cast(ir)?, shared, along, width)?;
    filling.filter(|_| op == block).map(|filling| ir.move_op(filling, Cursor::Before(op)))
}
