//! One numbering for the operands of many maps, so that their results can be compared and combined.

use terrace::{AffineExpr, AffineKind, AffineMap, Ir, List, Mapping, Op, Value};

use super::{AffineForOp, BoundMap};

/// The values that the dimensions of its expressions stand for.
#[derive(Clone, Default)]
pub(super) struct Frame(Vec<Value>);

impl Frame {
    pub fn value(&mut self, value: Value) -> AffineExpr {
        let known = self.0.iter().position(|known| *known == value);
        AffineExpr::dim(known.unwrap_or_else(|| (self.0.len(), self.0.push(value)).0) as u32)
    }

    /// The results of a map that `user` has.
    pub fn results(&mut self, ir: &Ir, bound: &BoundMap, user: Op) -> List<AffineExpr> {
        let BoundMap { map, operands } = bound.simplified(ir, user);
        let inputs: List<AffineExpr> = operands.into_iter().map(|operand| self.value(operand)).collect();
        let (dims, symbols) = inputs.split_at(map.dims as usize);
        map.results.iter().map(|result| result.substitute(dims, symbols)).collect()
    }

    /// A loop's lower and upper bounds.
    pub fn range(&mut self, ir: &Ir, op: AffineForOp) -> [List<AffineExpr>; 2] {
        [op.lower_bound(ir), op.upper_bound(ir)].map(|bound| self.results(ir, &bound, *op))
    }

    /// A map with these results, as `user` may have it.
    pub fn bind(&self, ir: &Ir, results: &[AffineExpr], user: Op) -> BoundMap {
        let mut used = Frame::default();
        let renamed: Vec<AffineExpr> = (0..self.0.len())
            .map(|at| {
                let is_used = results.iter().any(|result| !self.uses_only(*result, |value| value != self.0[at]));
                if is_used { used.value(self.0[at]) } else { 0.into() }
            })
            .collect();
        let results: List<AffineExpr> = results.iter().map(|result| result.substitute(&renamed, &[])).collect();
        BoundMap { map: AffineMap::new(used.0.len() as u32, 0, &results), operands: used.0.into() }.simplified(ir, user)
    }

    pub fn uses_only(&self, expr: AffineExpr, is_allowed: impl Fn(Value) -> bool) -> bool {
        let mut all = true;
        expr.walk(&mut |part| {
            if let AffineKind::Dim(position) = part.kind() {
                all &= is_allowed(self.0[position as usize]);
            }
        });
        all
    }

    /// The same numbering, for a copy of the ops.
    pub fn mapped(&self, mapping: &Mapping) -> Frame {
        Frame(self.0.iter().map(|value| mapping.get(*value)).collect())
    }
}
