//! `async-parallel-for`.

use terrace::*;

use crate::arith::{AddIOp, CeilDivSIOp, CeilDivUIOp, ConstantOp, DivUIOp, MaxSIOp, MulIOp, RemUIOp, SubIOp};
use crate::r#async::outline::Outliner;
use crate::r#async::{AsyncParallelFor, PARTS};
use crate::memref::Mixed;
use crate::scf::{ForOp, ForallOp, ParallelOp, ReduceOp};

/// What a loop of unknown length, or a call, is taken to multiply the work by.
const GUESSED_ROUNDS: f64 = 256.0;

/// A dimension with this many rounds is enough to keep the threads busy.
const ENOUGH_ROUNDS: f64 = 16.0;

/// Beside a round of this many ops, finding its counters by division costs nothing.
const LONG_ROUND: f64 = 1000.0;

/// The bounds and steps of a parallel loop.
fn grid(ir: &Ir, op: Op) -> Option<[List<Mixed>; 3]> {
    let of_values = |op: ParallelOp| {
        [op.lower_bound(ir), op.upper_bound(ir), op.step(ir)].map(|list| list.into_iter().map(Mixed::Dynamic).collect())
    };
    op.cast(ir).map(of_values).or_else(|| Some(op.cast::<ForallOp>(ir)?.grid(ir)))
}

/// How many rounds each dimension has, if that is known.
fn lengths(ir: &Ir, [lower, upper, steps]: &[List<Mixed>; 3]) -> List<Option<f64>> {
    let known =
        |entry: &Mixed| Some(entry.resolved(ir, i64::MIN).or_dynamic()).filter(|it| *it != DYNAMIC).map(|it| it as f64);
    itertools::izip!(lower, upper, steps)
        .map(|(from, to, step)| Some(((known(to)? - known(from)?) / known(step)?).ceil().max(0.0)))
        .collect()
}

/// About how many ops one run of the op's regions takes.
fn work_inside(ir: &Ir, op: Op) -> f64 {
    let work = |op: Op| {
        let rounds = match (op.cast::<ForOp>(ir), grid(ir, op)) {
            (Some(op), _) => op.trip_count(ir).map_or(GUESSED_ROUNDS, |count| count.to_f64()),
            (_, Some(grid)) => lengths(ir, &grid).iter().map(|length| length.unwrap_or(GUESSED_ROUNDS)).product(),
            _ if op.interface::<AnyLoopLikeOpInterface>(ir).is_some()
                || op.interface::<AnyCallOpInterface>(ir).is_some() =>
            {
                GUESSED_ROUNDS
            }
            _ => 1.0,
        };
        rounds * (1.0 + with_stack(|| work_inside(ir, op)))
    };
    op.regions(ir).into_iter().flat_map(|region| region.ops(ir)).map(work).sum()
}

/// Replaces either kind of loop by an `scf.parallel`.
fn as_parallel(ir: &mut Ir, op: Op, [lower, upper, steps]: &[List<Value>; 3]) -> Option<ParallelOp> {
    let (end, body) = (op.region(ir, 0).ops(ir).last()?, ir.take_region(op, 0));
    let new = ParallelOp::builder()
        .lower_bound(lower)
        .upper_bound(upper)
        .step(steps)
        .result_types(&[])
        .regions(&[body])
        .build(ir);
    ir.at(Cursor::Before(end), |ir| ReduceOp::builder().operands(&[]).regions(&[]).build(ir));
    [end, op].into_iter().for_each(|old| ir.erase(old));
    ir.stand_at(*new);
    Some(new)
}

/// Replaces the loop by one of a single dimension, which shares out evenly whatever the lengths are.
fn flatten(ir: &mut Ir, op: Op, grid: &[List<Mixed>; 3]) -> Option<Op> {
    let body = op.region(ir, 0).entry(ir)?;
    ir.stand_at(op);
    let [zero, one] = [0, 1].map(|number| ConstantOp::index(ir, number));
    let (mut dimensions, mut total) = (Vec::new(), one);
    for bounds in itertools::izip!(&grid[0], &grid[1], &grid[2]) {
        let [from, to, step] = <[&Mixed; 3]>::from(bounds).map(|bound| bound.to_value(ir));
        let to = MaxSIOp::emit(ir, from, to);
        let span = SubIOp::emit(ir, to, from);
        let count = CeilDivUIOp::emit(ir, span, step);
        total = MulIOp::emit(ir, total, count);
        dimensions.push((from, step, count));
    }
    let new = ParallelOp::with_body(ir, [&[zero], &[total], &[one]], |ir, rounds| {
        let (mut rest, mut counters) = (rounds[0], List::new());
        for (from, step, count) in dimensions.into_iter().rev() {
            let round = RemUIOp::emit(ir, rest, count);
            let distance = MulIOp::emit(ir, round, step);
            counters.insert(0, AddIOp::emit(ir, from, distance));
            rest = DivUIOp::emit(ir, rest, count);
        }
        body.last(ir).into_iter().for_each(|end| ir.erase(end));
        ir.inline_block(body, ir.cursor(), &counters);
    });
    ir.erase(op);
    Some(*new)
}

impl AsyncParallelFor {
    fn share_out(&self, ir: &mut Ir, outliner: &mut Outliner, op: Op) -> Option<()> {
        let stands_still = |step: &Mixed| (DYNAMIC + 1..=0).contains(&step.resolved(ir, i64::MIN).or_dynamic());
        let grid = grid(ir, op).filter(|[_, _, steps]| !steps.iter().any(stands_still))?;
        let lengths = lengths(ir, &grid);
        let (round, rounds) =
            (work_inside(ir, op), lengths.iter().map(|it| it.unwrap_or(GUESSED_ROUNDS)).product::<f64>());
        let is_worth_it = rounds * round >= 2.0 * f64::from(self.min_task_size);
        let (op, grid, lengths) = if lengths.len() > 1 && round >= LONG_ROUND && is_worth_it {
            let flat = flatten(ir, op, &grid)?;
            (flat, self::grid(ir, flat)?, List::from_slice(&[(!lengths.contains(&None)).then_some(rounds)]))
        } else {
            (op, grid, lengths)
        };
        let worth = |dim: &usize| lengths[*dim].unwrap_or(ENOUGH_ROUNDS).min(ENOUGH_ROUNDS) as u32;
        let split = (0..lengths.len()).rev().max_by_key(worth)?;
        let others = lengths
            .iter()
            .enumerate()
            .filter(|(dim, _)| *dim != split)
            .map(|(_, length)| length.unwrap_or(GUESSED_ROUNDS));
        let least = (f64::from(self.min_task_size) / (others.product::<f64>() * round)).ceil().max(1.0);
        lengths[split].is_none_or(|length| length >= 2.0 * least).then(|| ir.stand_at(op))?;

        let grid = grid.map(|list| list.into_iter().map(|entry| entry.to_value(ir)).collect::<List<_>>());
        let (op, [from, to, step]) = (as_parallel(ir, op, &grid)?, grid.each_ref().map(|list| list[split]));
        let (zero, span) = (ConstantOp::index(ir, 0), SubIOp::emit(ir, to, from));
        let count = CeilDivSIOp::emit(ir, span, step);
        let call = outliner.outline(ir, *op, &[zero, count], |ir, part, copy| {
            ir.set_cursor(Cursor::Before(copy));
            let [from, step] = [0, 2].map(|group| copy.operand_group(ir, group)[split]);
            for (group, round) in part[..2].iter().enumerate() {
                let distance = MulIOp::emit(ir, *round, step);
                let bound = AddIOp::emit(ir, from, distance);
                copy.set_operand(ir, copy.operand_range(ir, group).start + split, bound);
            }
        })?;
        ir.lookup_symbol(*call, call.callee(ir))?.set_visibility(ir, Visibility::Public);
        let most = if self.workers > 0 { self.workers } else { i32::MAX };
        call.set_attr(ir, PARTS, Some(Attr::dense_array(Type::I64, &[least as i64, most.into()])));
        ir.erase(op);
        Some(())
    }
}

impl Pass for AsyncParallelFor {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let (mut loops, mut outliner) = (Vec::new(), Outliner::default());
        module.walk(ir, |op| {
            let is_free = (op.is::<ParallelOp>(ir) || op.is::<ForallOp>(ir)) && op.result_count(ir) == 0;
            loops.extend(is_free.then_some(op));
            if is_free { Step::Skip } else { Step::Enter }
        });
        loops.into_iter().for_each(|op| _ = self.share_out(ir, &mut outliner, op));
        Ok(())
    }
}
