//! `affine.parallel`.

use itertools::Itertools;
use terrace::define::FromAttr;
use terrace::*;

use super::validity::verify_operands;
use super::{AffineParallelOp, BoundMap};
use crate::arith::AtomicRMWKind;
use crate::regions::parse_body;

/// For each side, the keyword of a bound with several results, and the attributes of the map and of its groups.
const SIDES: [[&str; 3]; 2] =
    [["max", "lowerBoundsMap", "lowerBoundsGroups"], ["min", "upperBoundsMap", "upperBoundsGroups"]];

impl AffineParallelOp {
    /// All the lower bounds in one map, and all the upper ones.
    fn whole_bounds(self, ir: &Ir) -> [BoundMap; 2] {
        let (lower, operands) = (self.lower_bounds_map(ir), self.map_operands(ir));
        let (first, rest) = operands.split_at(lower.inputs().min(operands.len()));
        [
            BoundMap { map: lower, operands: first.into() },
            BoundMap { map: self.upper_bounds_map(ir), operands: rest.into() },
        ]
    }

    fn group_sizes(self, ir: &Ir) -> [Vec<usize>; 2] {
        let sizes =
            |groups: Dense| groups.iter().take(1 << 16).filter_map(|size| size.as_i64()?.try_into().ok()).collect();
        [self.lower_bounds_groups(ir), self.upper_bounds_groups(ir)].map(sizes)
    }

    /// The lower bound of each dimension, and the upper.
    pub fn bounds(self, ir: &Ir) -> [Vec<BoundMap>; 2] {
        let (wholes, sizes) = (self.whole_bounds(ir), self.group_sizes(ir));
        [0, 1].map(|side| {
            let (BoundMap { map, operands }, mut results) = (&wholes[side], wholes[side].map.results.iter().copied());
            let part =
                |size: &usize| AffineMap::new(map.dims, map.symbols, &results.by_ref().take(*size).collect_vec());
            sizes[side].iter().map(part).map(|map| BoundMap { map, operands: operands.clone() }).collect()
        })
    }

    /// How each result is reduced.
    pub fn kinds(self, ir: &Ir) -> Vec<AtomicRMWKind> {
        self.reductions(ir).iter().copied().filter_map(FromAttr::from_attr).collect()
    }
}

/// `(a, max(b, c))`.
fn parse_bounds(p: &mut OpParser, [keyword, map_name, groups_name]: [&str; 3]) -> Result<()> {
    let mut sizes = Vec::new();
    let (map, operands) =
        p.affine_operands_by(|p, expr| {
            let groups = p.list("(", ")", |p| {
                if p.eat(keyword) { p.list("(", ")", &mut *expr) } else { expr(p).map(|one| vec![one]) }
            })?;
            sizes.extend(groups.iter().map(|group| Attr::int(group.len() as i64, Type::I32)));
            Ok(groups.concat())
        })?;
    let values = p.values_of(&operands, Type::INDEX)?;
    p.state.operands.extend(values);
    p.state.set_attr(map_name, map.into());
    p.state.set_attr(groups_name, Dense::new(Type::tensor(&[sizes.len() as i64], Type::I32), sizes).into());
    Ok(())
}

impl Syntax for AffineParallelOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let counters = p.operands_in("(", ")")?.into_iter().map(|name| Argument::new(name, Type::INDEX)).collect_vec();
        ["=", "to"]
            .into_iter()
            .zip(SIDES)
            .try_for_each(|(before, side)| p.expect(before).and_then(|()| parse_bounds(p, side)))?;
        let steps = if p.eat("step") { p.list("(", ")", |p| p.integer())? } else { vec![1; counters.len()] };
        p.state.set_attr("steps", Attr::array(&steps.into_iter().map(|step| Attr::int(step, Type::I64)).collect_vec()));
        let kind = |p: &mut OpParser| {
            let (loc, kind) = (p.loc(), p.string()?.parse::<AtomicRMWKind>());
            kind.map(|kind| Attr::int(kind.bits(), Type::I64)).map_err(|why| Error::new(loc, why))
        };
        let kinds = if p.eat("reduce") { p.list("(", ")", kind)? } else { Vec::new() };
        p.state.set_attr("reductions", Attr::array(&kinds));
        p.state.result_types = p.arrow_types()?;
        parse_body(p, &counters)?;
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print((" (", self.region(ir).arguments(ir), ")"));
        for (before, [keyword, ..], bounds) in itertools::izip!([" = (", " to ("], SIDES, self.bounds(ir)) {
            p.print(before);
            for (index, BoundMap { map, operands }) in bounds.iter().enumerate() {
                let is_group = map.results.len() != 1;
                p.print(((index > 0).then_some(", "), is_group.then_some((keyword, "("))));
                p.affine_operands(*map, operands);
                p.print(is_group.then_some(")"));
            }
            p.print(")");
        }
        let steps: List<i64> = self.steps(ir).iter().filter_map(|step| step.as_i64()).collect();
        p.print(steps.iter().any(|step| *step != 1).then_some((" step (", &steps[..], ")")));
        if self.result_count(ir) > 0 {
            let kinds: List<_> = self.kinds(ir).into_iter().map(|kind| Attr::string(kind.to_string())).collect();
            p.print((" reduce (", kinds, ") -> (", self.result_types(ir), ")"));
        }
        p.print(" ");
        p.region_body(self.region(ir), self.result_count(ir) > 0);
        p.attr_dict(&[&SIDES[0][1..], &SIDES[1][1..], &["reductions", "steps"]].concat());
    }
}

impl Verify for AffineParallelOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (counters, steps) = (types_of(ir, &self.region(ir).arguments(ir)), self.steps(ir));
        let is_whole = counters == List::from_elem(Type::INDEX, steps.len())
            && self.group_sizes(ir).iter().all(|sizes| sizes.len() == steps.len());
        ensure!(ir, self, is_whole, "needs a counter, a lower bound, an upper bound and a step for each dimension");
        ensure!(ir, self, steps.iter().all(|step| step.as_i64() > Some(0)), "needs positive steps");
        for (BoundMap { map, operands }, sizes) in self.whole_bounds(ir).into_iter().zip(self.group_sizes(ir)) {
            let are_grouped = sizes.iter().sum::<usize>() == map.results.len() && !sizes.contains(&0);
            ensure!(ir, self, are_grouped, "has groups that do not divide the results of {map}");
            verify_operands(ir, *self, map, &operands)?;
        }
        let (kinds, types) = (self.kinds(ir), self.result_types(ir));
        ensure!(ir, self, kinds.len() == types.len(), "needs one reduction for each result");
        let signless = |ty: &Type| ty.int_width().filter(|_| *ty != Type::INDEX).map_or(*ty, Type::integer);
        ensure!(
            ir,
            self,
            kinds.iter().zip(&types).all(|(kind, ty)| kind.accepts(signless(ty))),
            "has a reduction that does not work on its result's type"
        );
        Ok(())
    }
}

fn simplify_bounds(op: AffineParallelOp, ir: &mut Ir) -> Option<()> {
    let old = op.whole_bounds(ir);
    let [lower, upper] = Some(old.each_ref().map(|bounds| bounds.simplified(ir, *op))).filter(|new| *new != old)?;
    op.set_lower_bounds_map(ir, lower.map);
    op.set_upper_bounds_map(ir, upper.map);
    op.set_operands(ir, &[lower.operands, upper.operands].concat());
    Some(())
}

impl Canonicalize for AffineParallelOp {
    fn patterns(set: &mut PatternSet) {
        set.add(simplify_bounds);
    }
}
