//! Dependences between the affine accesses of loop nests.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use terrace::{AffineExpr, AffineKind, AffineOperator, Ir, List, Op, Step, Traits, Value, with_stack};

use super::alias::may_alias;
use super::omega::{Row, System, combine};
use crate::affine::{AffineApplyOp, AffineForOp, AffineIfOp, AffineLoadOp, AffineStoreOp, BoundMap};

/// An `affine.load` or `affine.store`.
#[derive(Clone, Debug)]
pub struct ElementAccess {
    pub op: Op,
    pub memref: Value,
    pub subscripts: BoundMap,
    pub is_write: bool,
}

impl ElementAccess {
    pub fn of(ir: &Ir, op: Op) -> Option<Self> {
        let load = op.cast::<AffineLoadOp>(ir).map(|op| (op.memref(ir), op.map(ir), op.indices(ir), false));
        let store = || op.cast::<AffineStoreOp>(ir).map(|op| (op.memref(ir), op.map(ir), op.indices(ir), true));
        let (memref, map, operands, is_write) = load.or_else(store)?;
        Some(ElementAccess { op, memref, subscripts: BoundMap { map, operands }, is_write })
    }

    /// Whether their order matters if they have the same subscripts.
    pub fn conflicts_with(&self, other: &ElementAccess) -> bool {
        self.memref == other.memref && (self.is_write || other.is_write)
    }

    pub fn set_subscripts(&self, ir: &mut Ir, subscripts: &BoundMap) {
        self.op.set_attr(ir, "map", Some(subscripts.map.into()));
        self.op.set_operand_group(ir, 1 + usize::from(self.is_write), &subscripts.operands);
    }
}

/// The constraints on two runs of accesses, each inside its own nest. What is defined outside a nest is shared.
struct Pair<'a> {
    ir: &'a Ir,
    nests: [Op; 2],
    system: System,
    rows: FxHashMap<(Value, Option<usize>), Row>,
    columns: usize,
}

impl<'a> Pair<'a> {
    fn new(ir: &'a Ir, nests: [AffineForOp; 2]) -> Self {
        Pair { ir, nests: nests.map(Op::from), system: System::default(), rows: FxHashMap::default(), columns: 0 }
    }

    fn variable(&mut self) -> Row {
        self.columns += 1;
        (0..=self.columns).map(|column| i128::from(column == self.columns)).collect()
    }

    fn value(&mut self, side: usize, value: Value) -> Row {
        let (ir, key) = (self.ir, (value, value.is_defined_inside(self.ir, self.nests[side]).then_some(side)));
        if let Some(row) = self.rows.get(&key) {
            return row.clone();
        }
        let applied =
            value.defined_by::<AffineApplyOp>(ir).map(|op| BoundMap { map: op.map(ir), operands: op.map_operands(ir) });
        let row = match (value.constant_int(ir), applied) {
            (Some(constant), _) => vec![constant.into()],
            (None, Some(bound)) => self.results(side, &bound).remove(0),
            (None, None) => self.variable(),
        };
        self.rows.insert(key, row.clone());
        row
    }

    /// A result that is not linear is a variable about which nothing is known.
    fn results(&mut self, side: usize, bound: &BoundMap) -> Vec<Row> {
        let inputs: Vec<Row> = with_stack(|| bound.operands.iter().map(|operand| self.value(side, *operand)).collect());
        let linear =
            |result: &AffineExpr| self.linear(*result, &inputs, bound.map.dims).unwrap_or_else(|| self.variable());
        bound.map.results.iter().map(linear).collect()
    }

    fn linear(&mut self, expr: AffineExpr, inputs: &[Row], dims: u32) -> Option<Row> {
        let (operator, left, right) = match expr.kind() {
            AffineKind::Dim(position) => return inputs.get(position as usize).cloned(),
            AffineKind::Symbol(position) => return inputs.get((dims + position) as usize).cloned(),
            AffineKind::Constant(value) => return Some(vec![value.into()]),
            AffineKind::Binary(operator, left, right) => (operator, left, right),
        };
        let (left, right) = with_stack(|| Some((self.linear(left, inputs, dims)?, self.linear(right, inputs, dims)?)))?;
        let constant = |row: &Row| row[1..].iter().all(|coefficient| *coefficient == 0).then_some(row[0]);
        match operator {
            AffineOperator::Add => combine(1, &left, 1, &right),
            AffineOperator::Mul => constant(&right)
                .map_or_else(|| combine(constant(&left)?, &right, 0, &[]), |by| combine(by, &left, 0, &[])),
            _ => {
                let (by, quotient) = (constant(&right).filter(|by| *by > 0)?, self.variable());
                let rounding = if operator == AffineOperator::CeilDiv { by - 1 } else { 0 };
                let remainder = combine(1, &combine(1, &left, 1, &[rounding])?, -by, &quotient)?;
                self.system.inequalities.extend([combine(-1, &remainder, 1, &[by - 1])?, remainder.clone()]);
                Some(if operator == AffineOperator::Mod { remainder } else { quotient })
            }
        }
    }

    fn add_loop(&mut self, side: usize, op: AffineForOp) -> Option<()> {
        let (ir, counter) = (self.ir, self.value(side, op.counter(self.ir)));
        let (lower, upper) = (self.results(side, &op.lower_bound(ir)), self.results(side, &op.upper_bound(ir)));
        if let ([start], step @ 2..) = (&lower[..], op.step(ir)) {
            let round = self.variable();
            self.system.equalities.push(combine(1, &combine(1, start, step.into(), &round)?, -1, &counter)?);
        }
        let past = combine(1, &counter, 1, &[1])?;
        let rows = lower
            .iter()
            .map(|bound| combine(1, &counter, -1, bound))
            .chain(upper.iter().map(|bound| combine(1, bound, -1, &past)));
        self.system.inequalities.extend(rows.collect::<Option<List<_>>>()?);
        Some(())
    }

    /// Adds what holds wherever the access runs.
    fn add_domain(&mut self, side: usize, access: Op) -> Option<()> {
        let (ir, nest) = (self.ir, self.nests[side]);
        for inner in access.ancestors(ir).take_while(|op| *op != nest) {
            let parent = inner.parent(ir)?;
            if let Some(op) = parent.cast(ir) {
                self.add_loop(side, op)?;
            } else if let Some(op) =
                parent.cast::<AffineIfOp>(ir).filter(|op| op.then_region(ir) == inner.parent_region(ir))
            {
                let rows = self.results(side, &BoundMap { map: op.condition(ir).map(), operands: op.point(ir) });
                for (row, (_, is_equality)) in rows.into_iter().zip(op.condition(ir).constraints()) {
                    if is_equality { self.system.equalities.push(row) } else { self.system.inequalities.push(row) }
                }
            }
        }
        Some(())
    }
}

/// How the counter of a loop around the first access compares with that of a loop around the second.
pub type Order = (AffineForOp, Ordering, AffineForOp);

/// Whether two accesses to one memref, each in its nest, may touch one element in rounds that are so ordered.
pub fn may_meet(ir: &Ir, nests: [AffineForOp; 2], accesses: [&ElementAccess; 2], orders: &[Order]) -> bool {
    let mut pair = Pair::new(ir, nests);
    let mut constrain = || {
        // Other layouts may put two indices in one place.
        accesses[0].memref.ty(ir).layout().is_none().then_some(())?;
        // A memref that is chosen inside a nest may be another view in each round.
        (!nests.iter().any(|nest| accesses[0].memref.is_defined_inside(ir, **nest))).then_some(())?;
        let [first, second] = [0, 1].map(|side| pair.results(side, &accesses[side].subscripts));
        for (a, b) in first.iter().zip(&second) {
            pair.system.equalities.push(combine(1, a, -1, b)?);
        }
        for (first, order, second) in orders {
            let excess = combine(1, &pair.value(0, first.counter(ir)), -1, &pair.value(1, second.counter(ir)))?;
            match order {
                Ordering::Equal => pair.system.equalities.push(excess),
                _ => pair.system.inequalities.push(combine(*order as i128, &excess, -1, &[1])?),
            }
        }
        (0..2).try_for_each(|side| pair.add_domain(side, accesses[side].op))
    };
    constrain().and_then(|()| pair.system.has_solution()).unwrap_or(true)
}

/// Whether all the results may be at least zero, in some round in which an op of the nest runs.
pub fn may_hold(ir: &Ir, nest: AffineForOp, op: Op, conditions: &BoundMap) -> bool {
    let mut pair = Pair::new(ir, [nest; 2]);
    let rows = pair.results(0, conditions);
    pair.system.inequalities.extend(rows);
    pair.add_domain(0, op).and_then(|()| pair.system.has_solution()).unwrap_or(true)
}

/// The most accesses in a nest that is analysed, which bounds the pairs that are compared.
pub const MOST_ACCESSES: usize = 256;

/// The accesses in a loop, if nothing else in it has an effect.
pub fn accesses_of(ir: &Ir, op: AffineForOp) -> Option<Vec<ElementAccess>> {
    let (mut accesses, mut is_plain) = (Vec::new(), true);
    op.walk(ir, |inner| {
        match ElementAccess::of(ir, inner) {
            Some(access) => accesses.push(access),
            None => {
                is_plain &= inner.own_effects(ir).is_some_and(|effects| effects.is_empty())
                    && !inner.has(ir, Traits::AFFINE_SCOPE)
                    && (inner.region_count(ir) == 0 || inner.has(ir, Traits::RECURSIVE_EFFECTS))
            }
        }
        if is_plain && accesses.len() <= MOST_ACCESSES { Step::Enter } else { Step::Skip }
    });
    (is_plain && accesses.len() <= MOST_ACCESSES).then_some(accesses)
}

/// Whether two of a nest's accesses, one a write, may touch one element in rounds that are so ordered.
pub fn has_dependence(ir: &Ir, nest: AffineForOp, accesses: &[ElementAccess], orders: &[Order]) -> bool {
    let depends = |(a, b): (&ElementAccess, &ElementAccess)| match a.memref == b.memref {
        true => may_meet(ir, [nest; 2], [a, b], orders),
        false => may_alias(ir, a.memref, b.memref),
    };
    itertools::iproduct!(accesses, accesses).filter(|(a, b)| a.is_write || b.is_write).any(depends)
}
