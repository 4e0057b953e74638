//! `linalg-tile`. It knows ops only through `TilingInterface`.

use itertools::{Itertools, izip};
use terrace::*;

use crate::linalg::LinalgTile;
use crate::memref::{Mixed, Slice, SubViewOp};
use crate::scf::{ForOp, ForallOp, InParallelOp};
use crate::tensor::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, cast_to, compute};

/// How many producers deep one tile is fused.
const MOST_FUSED: usize = 16;

/// An offset and a size for each loop.
#[derive(Clone)]
struct Tile {
    offsets: List<Value>,
    sizes: List<Value>,
}

impl Tile {
    fn whole(ir: &mut Ir, op: AnyTilingInterface) -> Tile {
        let (sizes, zero) = (op.iteration_domain(ir), Mixed::Static(0).to_value(ir));
        Tile { offsets: sizes.iter().map(|_| zero).collect(), sizes }
    }

    /// What the tile touches of an operand.
    fn slice(&self, ir: &mut Ir, op: AnyTilingInterface, operand: usize) -> Option<Slice> {
        let ty = op.operand(ir, operand).ty(ir);
        (!ty.is_vector() && ty.rank() > Some(0)).then_some(())?;
        let lists = op.operand_tile(ir, operand, &self.offsets, &self.sizes)?;
        let [offsets, sizes] =
            lists.map(|list| list.iter().map(|it| Mixed::Dynamic(*it).resolved(ir, 0)).collect_vec());
        Some(Slice::contiguous(&offsets, &sizes))
    }
}

pub(super) fn take_slice(ir: &mut Ir, whole: Value, slice: &Slice) -> Value {
    match SubViewOp::type_of(whole.ty(ir), slice, &Vec::from_iter(0..slice.sizes.len()))
        .filter(|_| whole.ty(ir).is_memref())
    {
        Some(ty) => SubViewOp::of_slice(ir, ty, whole, slice),
        None => ExtractSliceOp::of_slice(ir, whole, slice),
    }
}

/// The op that gives an operand, if it can be computed slice by slice, and no element would be computed twice. The
/// tiles differ in the loops that are `cut`.
fn fusable(
    ir: &Ir,
    op: AnyTilingInterface,
    operand: usize,
    cut: &[usize],
) -> Option<(AnyTilingInterface, List<usize>)> {
    let (value, own) = (op.operand(ir, operand), op.operand_loops(ir, operand)?);
    let producer =
        value.defining_op(ir).filter(|it| it.block(ir) == op.block(ir))?.interface::<AnyTilingInterface>(ir)?;
    let loops = producer.operand_loops(ir, producer.init_operands(ir).start)?;
    let is_alone = value.has_one_use(ir) && producer.result_count(ir) == 1 && producer.has_no_effect(ir);
    let is_sliced =
        !own.is_empty() && loops.iter().all(|it| producer.can_tile(ir, *it) && producer.is_parallel(ir, *it));
    let cut = cut.iter().map(|counter| Some(loops[own.iter().position(|it| it == counter)?])).collect::<Option<_>>()?;
    (is_alone && is_sliced).then_some((producer, cut))
}

/// One op, or a chain of them, whose results are computed tile by tile.
struct Fusion {
    op: AnyTilingInterface,
    /// For each operand, the op that is computed with this one.
    producers: Vec<Option<Fusion>>,
}

impl Fusion {
    fn of(ir: &Ir, op: AnyTilingInterface, cut: &[usize], depth: usize) -> Fusion {
        let producer = |operand| {
            let (producer, cut) = fusable(ir, op, operand, cut).filter(|_| depth > 0)?;
            Some(Fusion::of(ir, producer, &cut, depth - 1))
        };
        Fusion { op, producers: (0..op.operand_count(ir)).map(producer).collect() }
    }

    /// The tensor that the first op of the chain gets in an operand's place.
    fn first_init(&self, ir: &Ir, operand: usize) -> Value {
        let earlier = self.producers[operand].as_ref();
        earlier.map_or(self.op.operand(ir, operand), |it| it.first_init(ir, it.op.init_operands(ir).start))
    }

    /// Makes the ops that compute a tile. `inits` stand for the [`Self::first_init`]s. It gives the last op, and the
    /// slices of its operands.
    fn compute(&self, ir: &mut Ir, tile: &Tile, inits: &[Value]) -> (Op, Vec<Option<Slice>>) {
        let (op, first_init) = (self.op, self.op.init_operands(ir).start);
        let slices = (0..op.operand_count(ir)).map(|operand| tile.slice(ir, op, operand)).collect_vec();
        let mut operands = op.operands(ir);
        for (index, operand, slice, producer) in izip!(0.., &mut operands, &slices, &self.producers) {
            let given = usize::checked_sub(index, first_init).and_then(|init| inits.get(init..=init));
            *operand = given.map_or(*operand, |given| given[0]);
            let Some(slice) = slice else { continue };
            *operand = match producer {
                Some(producer) => producer.compute_slice(ir, slice, given.unwrap_or(&[])),
                None => take_slice(ir, *operand, slice),
            };
        }
        let copy = ir.clone_op(op.into(), &mut Mapping::default());
        copy.set_operands(ir, &operands);
        for (init, result) in op.ties(ir).collect_vec() {
            copy.result(ir, result.position(ir)).set_type(ir, operands[init].ty(ir));
        }
        copy.interface::<AnyTilingInterface>(ir).into_iter().for_each(|copy| copy.shift_counters(ir, &tile.offsets));
        (copy, slices)
    }

    fn compute_slice(&self, ir: &mut Ir, slice: &Slice, inits: &[Value]) -> Value {
        let mut tile = Tile::whole(ir, self.op);
        let loops = self.op.operand_loops(ir, self.op.init_operands(ir).start).unwrap_or_default();
        for (counter, offset, size) in izip!(loops, &slice.offsets, &slice.sizes) {
            (tile.offsets[counter], tile.sizes[counter]) = (offset.to_value(ir), size.to_value(ir));
        }
        with_stack(|| self.compute(ir, &tile, inits)).0.result(ir, 0)
    }

    /// The ops still answer for the sizes of their results, if a tile asked.
    fn erase(&self, ir: &mut Ir) {
        for (operand, result) in self.op.ties(ir).collect_vec() {
            ir.replace_uses(result, self.op.operand(ir, operand));
        }
        ir.erase(self.op);
        self.producers.iter().flatten().for_each(|producer| producer.erase(ir));
    }
}

/// The loops around the tiles of one op.
struct Nest<'a> {
    fusion: &'a Fusion,
    whole: Tile,
    /// The loops that are cut, and how many rounds a tile has of each.
    cuts: &'a [(usize, i64)],
    /// The block that computes a tile, once it is made.
    innermost: Option<Block>,
}

impl Nest<'_> {
    /// Computes the tile that starts at the counters. It gives each new slice of `inits`, and where that goes.
    fn body(&mut self, ir: &mut Ir, counters: &[Value], inits: &[Value]) -> Vec<(Value, Option<Slice>)> {
        let mut tile = self.whole.clone();
        for ((counter, step), offset) in self.cuts.iter().zip(counters) {
            let rounds = Mixed::Dynamic(self.whole.sizes[*counter]).resolved(ir, 0);
            let size = match rounds {
                Mixed::Static(rounds) if rounds % step == 0 => Mixed::Static(*step),
                _ if *step == 1 => Mixed::Static(1),
                _ => {
                    compute(ir, [rounds, Mixed::Dynamic(*offset)], |[rounds, offset]| [rounds - offset, (*step).into()])
                }
            };
            (tile.offsets[*counter], tile.sizes[*counter]) = (*offset, size.to_value(ir));
        }
        let (tiled, slices) = self.fusion.compute(ir, &tile, inits);
        self.innermost = Some(tiled.block(ir));
        tiled.results(ir).into_iter().zip(slices.into_iter().skip(self.fusion.op.init_operands(ir).start)).collect()
    }

    fn sequential(&mut self, ir: &mut Ir, counters: &[Value], inits: &[Value]) -> List<Value> {
        let Some(&(counter, step)) = self.cuts.get(counters.len()) else {
            let parts = self.body(ir, counters, inits);
            let insert = |((part, slice), init): (&(Value, Option<Slice>), &Value)| match slice {
                Some(slice) => InsertSliceOp::of_slice(ir, *part, *init, slice),
                None => cast_to(ir, *part, init.ty(ir)),
            };
            return parts.iter().zip(inits).map(insert).collect();
        };
        let range = [self.whole.offsets[counter], self.whole.sizes[counter], Mixed::Static(step).to_value(ir)];
        let op = ForOp::with_body(ir, range, inits, |ir, offset, inits| {
            with_stack(|| self.sequential(ir, &[counters, &[offset]].concat(), inits))
        });
        op.results(ir)
    }

    fn parallel(&mut self, ir: &mut Ir, inits: &[Value]) -> List<Value> {
        let ends = self.cuts.iter().map(|(counter, _)| Mixed::Dynamic(self.whole.sizes[*counter]).resolved(ir, 0));
        let ((ends, dynamic), steps) =
            (Mixed::unzip(&ends.collect_vec()), self.cuts.iter().map(|(_, step)| *step).collect_vec());
        let types = types_of(ir, inits);
        let op = ForallOp::create(ir, &types, &[], &dynamic, &[], &vec![0; steps.len()], &ends, &steps, inits);
        let body = ir.add_block(op.region(ir), &[&vec![Type::INDEX; steps.len()][..], &types].concat());
        let arguments = body.arguments(ir);
        let (counters, shared) = arguments.split_at(steps.len());
        ir.at(Cursor::End(body), |ir| {
            let (parts, end) = (self.body(ir, counters, shared), InParallelOp::create(ir));
            let insertions = ir.add_block(end.region(ir), &[]);
            ir.set_cursor(Cursor::End(insertions));
            for (part, slice, whole) in
                parts.into_iter().zip(shared).filter_map(|((part, slice), it)| Some((part, slice?, it)))
            {
                ParallelInsertSliceOp::of_slice(ir, part, *whole, &slice);
            }
        });
        op.results(ir)
    }
}

/// Replaces an op by loops over its tiles, and gives the block that computes one.
pub(super) fn tile(
    ir: &mut Ir,
    op: AnyTilingInterface,
    cuts: &[(usize, i64)],
    fuses: bool,
    is_parallel: bool,
) -> Option<Block> {
    (!cuts.is_empty()).then(|| ir.stand_at(op.into()))?;
    let cut = cuts.iter().map(|(counter, _)| *counter).collect_vec();
    let fusion = Fusion::of(ir, op, &cut, if fuses { MOST_FUSED } else { 0 });
    let inits: List<Value> = op.ties(ir).map(|(operand, _)| fusion.first_init(ir, operand)).collect();
    let mut nest = Nest { fusion: &fusion, whole: Tile::whole(ir, op), cuts, innermost: None };
    let results = if is_parallel { nest.parallel(ir, &inits) } else { nest.sequential(ir, &[], &inits) };
    op.results(ir).into_iter().zip(results).for_each(|(old, new)| ir.replace_uses(old, new));
    fusion.erase(ir);
    nest.innermost
}

impl LinalgTile {
    /// The loops to cut, with their steps: the parallel ones, or else the reductions.
    fn cuts(&self, ir: &mut Ir, op: AnyTilingInterface, parallel: bool) -> Vec<(usize, i64)> {
        let is_sliceable = |operand: Value| !operand.ty(ir).is_memref() || operand.ty(ir).strides().is_some();
        if !op.iter_operands(ir).all(is_sliceable) || op.ties(ir).count() != op.result_count(ir) {
            return Vec::new();
        }
        ir.stand_at(op.into());
        let domain = op.iteration_domain(ir);
        let first_reduction = (0..domain.len()).find(|counter| !op.is_parallel(ir, *counter));
        let is_cut = |&(counter, step): &(usize, i64)| {
            let is_smaller = step > 0 && domain[counter].constant_int(ir).is_none_or(|rounds| rounds > step);
            let may_move = parallel || Some(counter) == first_reduction || self.reorder_reductions;
            is_smaller && may_move && op.is_parallel(ir, counter) == parallel && op.can_tile(ir, counter)
        };
        self.tile_sizes.iter().take(domain.len()).map(|step| i64::from(*step)).enumerate().filter(is_cut).collect()
    }

    /// Parallel loops are cut first, with the producers. Each op of a tile is then cut along its reductions.
    fn tile(&self, ir: &mut Ir, op: AnyTilingInterface) {
        let cuts = self.cuts(ir, op, true);
        let inner = match tile(ir, op, &cuts, self.fuse, self.forall) {
            Some(block) => block.ops(ir).filter_map(|op| op.interface(ir)).collect(),
            None => vec![op],
        };
        for op in inner {
            let cuts = self.cuts(ir, op, false);
            tile(ir, op, &cuts, false, false);
        }
    }
}

impl Pass for LinalgTile {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        // Users come first, so that they find their producers whole.
        for op in root.descendants(ir).into_iter().rev() {
            if let Some(op) = Some(op).filter(|op| !op.is_erased(ir)).and_then(|op| op.interface(ir)) {
                self.tile(ir, op);
            }
        }
        Ok(())
    }
}
