//! Contractions, outer products, reductions and scans, as arithmetic on rows.

use itertools::Itertools;
use terrace::*;

use super::rows::{MOST_ROWS, assemble};
use crate::arith::{ExtFOp, ExtSIOp, SelectOp};
use crate::vector::shape::*;
use crate::vector::*;

pub(super) fn add(set: &mut PatternSet) {
    set.add(unmasked::<ContractionOp>).add(unmasked::<OuterProductOp>).add(unmasked::<MultiDimReductionOp>).add(scan);
}

pub(super) fn unmasked<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let value = MaskOp::around(ir, op.op()).is_none().then(|| lower(ir, op.op(), None))??;
    ir.replace(op.op(), &[value]);
    Some(())
}

/// A value, with the iterated dimensions that it has.
struct Factor(Value, List<usize>);

impl Factor {
    fn with_last(self, ir: &mut Ir, lane: usize) -> Factor {
        let order: List<usize> = (0..self.1.len()).sorted_by_key(|place| self.1[*place] == lane).collect();
        Factor(TransposeOp::by(ir, self.0, &order), pick(&self.1, &order))
    }

    fn widened(self, ir: &mut Ir, element: Type) -> Factor {
        let ty = self.0.ty(ir).with_element(element);
        let extend = if element.float_kind().is_some() { ExtFOp::emit } else { ExtSIOp::emit };
        Factor(if ty == self.0.ty(ir) { self.0 } else { extend(ir, ty, self.0) }, self.1)
    }

    /// Its row through a point, along a dimension that is its last or that it lacks.
    fn row(&self, ir: &mut Ir, point: &[i64], (lane, length): (usize, Dim)) -> Value {
        let outer = self.1.strip_suffix(&[lane]).unwrap_or(&self.1);
        let part = ExtractOp::at(ir, self.0, &pick(point, outer));
        BroadcastOp::to(ir, part, vector_of(&[length], part.ty(ir).element()))
    }
}

/// Combines the product of the factors, at each point of a space, into the result's element there.
struct Nest {
    space: List<Dim>,
    factors: Vec<Factor>,
    /// The result's dimensions.
    kept: List<usize>,
    acc: Option<Value>,
    kind: CombiningKind,
}

impl Nest {
    fn of(ir: &Ir, op: Op) -> Option<Nest> {
        let first = op.operand(ir, 0);
        let (own, all) = (dims(first.ty(ir)), |count: usize| (0..count).collect::<List<_>>());
        Some(if let Some(op) = op.cast::<ContractionOp>(ir) {
            let [lhs, rhs, kept] = op.projections(ir)?;
            let factors = vec![Factor(first, lhs), Factor(op.rhs(ir), rhs)];
            Nest { space: op.space(ir)?, factors, kept, acc: Some(op.acc(ir)), kind: op.kind(ir) }
        } else if let Some(op) = op.cast::<OuterProductOp>(ir) {
            let space = dims(op.result_types(ir)[0]);
            let factors = vec![Factor(first, all(1)), Factor(op.rhs(ir), (1..space.len()).collect())];
            Nest { kept: all(space.len()), space, factors, acc: op.acc(ir), kind: op.kind(ir) }
        } else if let Some(op) = op.cast::<MultiDimReductionOp>(ir) {
            Nest {
                factors: vec![Factor(first, all(own.len()))],
                space: own,
                kept: op.kept(ir),
                acc: Some(op.acc(ir)),
                kind: op.kind(ir),
            }
        } else {
            let op = op.cast::<ReductionOp>(ir)?;
            Nest {
                factors: vec![Factor(first, all(own.len()))],
                space: own,
                kept: List::new(),
                acc: op.acc(ir),
                kind: op.kind(ir),
            }
        })
    }

    /// The dimension along which rows run. That of the result's rows needs no sum across a row, so it is preferred,
    /// unless the operands' rows would be costly or impossible to turn.
    fn lane(&self) -> Option<usize> {
        let shared = self.factors.iter().map(|factor| factor.1.last().copied()).all_equal_value().ok().flatten();
        let across =
            shared.filter(|dim| !self.kept.contains(dim) && (self.factors.len() == 1 || self.space[*dim].is_scalable));
        across.or(self.kept.last().copied()).or(self.factors[0].1.last().copied())
    }
}

/// Makes the result of a contraction, an outer product or a reduction at the cursor.
pub(super) fn lower(ir: &mut Ir, op: Op, mask: Option<Value>) -> Option<Value> {
    let (nest, ty) = (Nest::of(ir, op)?, op.result(ir, 0).ty(ir));
    let (element, lane) = (ty.element(), nest.lane()?);
    let Nest { space, factors, kept, acc, kind } = nest;
    let (combiner, multiply) = (kind.combiner(element)?, CombiningKind::Mul.combiner(element)?.emit);
    let is_alike =
        |own: Type| own.is_integer() && element.is_integer() || own.float_kind().and(element.float_kind()).is_some();
    let widens = |own: Type| own == element || is_alike(own) && own.bit_width() < element.bit_width();
    let (outer, summed): (List<usize>, List<usize>) = (
        kept.iter().copied().filter(|dim| *dim != lane).collect(),
        (0..space.len()).filter(|dim| *dim != lane && !kept.contains(dim)).collect(),
    );
    let unrolled = [&summed[..], &outer].concat();
    let lengths: List<i64> = unrolled
        .iter()
        .map(|dim| Some(space[*dim]).filter(|it| !it.is_scalable).map(|it| it.size))
        .collect::<Option<_>>()?;
    (count(&lengths) <= MOST_ROWS && factors.iter().all(|factor| widens(factor.0.ty(ir).element()))).then_some(())?;

    let factors = factors.into_iter().map(|factor| factor.widened(ir, element).with_last(ir, lane)).collect_vec();
    let mask = mask.map(|mask| Factor(mask, (0..space.len()).collect()).with_last(ir, lane));
    let (outer_sizes, along) = (&lengths[summed.len()..], (lane, space[lane]));
    let mut totals = positions(outer_sizes).map(|at| acc.map(|acc| ExtractOp::at(ir, acc, &at))).collect_vec();
    // The totals take turns, so that their chains of sums overlap in the processor.
    for (at, part) in positions(&lengths).zip((0..totals.len()).cycle()) {
        let mut point = List::from_elem(0, space.len());
        unrolled.iter().zip(at).for_each(|(dim, index)| point[*dim] = index);
        let rows: List<Value> = factors.iter().map(|factor| factor.row(ir, &point, along)).collect();
        let (chosen, total) = (mask.as_ref().map(|mask| mask.row(ir, &point, along)), totals[part]);
        let product = |ir: &mut Ir| rows[1..].iter().fold(rows[0], |product, row| multiply(ir, product, *row));
        totals[part] = Some(match (kept.contains(&lane), total) {
            (true, None) => product(ir),
            (true, Some(total)) => {
                let new = match rows[..] {
                    [a, b] if kind == CombiningKind::Add && element.float_kind().is_some() => {
                        FMAOp::emit(ir, a, b, total)
                    }
                    _ => {
                        let term = product(ir);
                        (combiner.emit)(ir, total, term)
                    }
                };
                chosen.map_or(new, |chosen| SelectOp::emit(ir, chosen, new, total))
            }
            (false, _) => {
                let mut terms = product(ir);
                if let Some(chosen) = chosen {
                    let neutral = combiner.neutral(ir, terms.ty(ir));
                    terms = SelectOp::emit(ir, chosen, terms, neutral);
                }
                let sum = ReductionOp::create(ir, element, kind, terms, total);
                op.attr(ir, "fastmath").into_iter().for_each(|flags| sum.set_attr(ir, "fastmath", Some(flags)));
                sum.dest(ir)
            }
        });
    }
    Some(assemble(ir, ty, outer_sizes, &totals.into_iter().flatten().collect_vec()))
}

fn scan(op: ScanOp, ir: &mut Ir) -> Option<()> {
    let (source, along, initial) = (op.source(ir), op.reduction_dim(ir) as usize, op.initial_value(ir));
    let (ty, mut slice) = (source.ty(ir), dims(source.ty(ir)));
    let (combiner, length) = (op.kind(ir).combiner(ty.element())?, std::mem::replace(&mut slice[along], Dim::UNIT));
    (!length.is_scalable && length.size <= MOST_ROWS && is_scalable(initial.ty(ir)) == is_scalable(ty)).then_some(())?;
    let offsets = |index: i64| (0..slice.len()).map(|dim| if dim == along { index } else { 0 }).collect::<List<_>>();
    let (slice_type, strides, lag) =
        (vector_of(&slice, ty.element()), integer_attrs(&vec![1; slice.len()]), i64::from(!op.inclusive(ir)));
    let input = |ir: &mut Ir, index: i64| ExtractStridedSliceOp::at(ir, source, &offsets(index), slice_type);
    let (mut total, mut totals) =
        (if lag == 0 { input(ir, 0) } else { ShapeCastOp::to(ir, initial, slice_type) }, source);
    for index in 0..length.size {
        if index > 0 {
            let next = input(ir, index - lag);
            total = (combiner.emit)(ir, total, next);
        }
        totals = InsertStridedSliceOp::emit(ir, total, totals, &integer_attrs(&offsets(index)), &strides);
    }
    let last = ShapeCastOp::to(ir, total, initial.ty(ir));
    ir.replace(op, &[totals, last]);
    Some(())
}
