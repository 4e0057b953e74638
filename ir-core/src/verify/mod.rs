//! The verifier. An op is checked against its declaration, then by its hook, then inside, then by its region hook.
//!
//! Before any hook runs, every op directly in the same isolated region has passed the first step, so a hook may use
//! the accessors of the ops around it.

mod declared;
mod interfaces;
mod prefixed;
mod structure;

use rayon::prelude::*;

use crate::schema::Traits;
use crate::{AttrSite, Dominance, Error, Ir, Op, Result, Step, with_stack};

impl Ir {
    /// Checks an op and all that is inside it. It reports the same mistake at any thread count.
    pub fn verify(&self, op: impl Into<Op>) -> Result<()> {
        let op = op.into();
        declared::check(self, op)?;
        self.verify_inside(op)
    }

    fn verify_inside(&self, root: Op) -> Result<()> {
        let is_isolated = |op: Op| op.has(self, Traits::ISOLATED_FROM_ABOVE);
        let (mut isolated, mut outcome) = (Vec::new(), Ok(()));
        root.walk(self, |op| {
            if outcome.is_ok() {
                outcome = declared::check(self, op);
            }
            isolated.extend(Some(op).filter(|op| is_isolated(*op)));
            if outcome.is_err() || is_isolated(op) { Step::Skip } else { Step::Enter }
        });
        outcome?;
        let inside = |op: &Op| with_stack(|| self.verify_inside(*op)).err();
        let first = match self.threads && isolated.len() > 1 {
            true => isolated.par_iter().find_map_first(inside),
            false => isolated.iter().find_map(inside),
        };
        first.map_or(Ok(()), Err)?;
        self.verify_hooks(root, &mut Dominance::default())
    }

    fn verify_hooks(&self, op: Op, dominance: &mut Dominance) -> Result<()> {
        let hooks = &op.def(self).hooks;
        structure::check(self, op)?;
        interfaces::check(self, op)?;
        hooks.verify.map_or(Ok(()), |verify| verify(op, self))?;
        prefixed::check(self, op, AttrSite::Op, op.extra_attrs(self))?;
        if op.region_count(self) > 0 {
            with_stack(|| self.verify_regions(op, dominance))?;
        }
        hooks.verify_regions.map_or(Ok(()), |verify| verify(op, self))
    }

    fn verify_regions(&self, parent: Op, dominance: &mut Dominance) -> Result<()> {
        for block in parent.regions(self).into_iter().flat_map(|region| region.blocks(self)) {
            structure::check_block(self, parent, block)?;
            let reachable = dominance.is_reachable(self, block);
            for op in block.ops(self) {
                if reachable {
                    self.verify_dominance(op, dominance)?;
                }
                if !op.has(self, Traits::ISOLATED_FROM_ABOVE) {
                    self.verify_hooks(op, dominance)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn verify_dominance(&self, op: Op, dominance: &mut Dominance) -> Result<()> {
        let (body, data) = op.open(self);
        for (index, value) in op.iter_operands(self).enumerate() {
            let definer = value.defining_op(self).map(|definer| body.op(definer.index));
            if definer.is_some_and(|definer| definer.block == data.block && definer.order < data.order) {
                continue;
            } else if value
                .argument_of(self)
                .map_or(definer.is_none_or(|definer| definer.def.is_none()), |block| block.is_erased(self))
            {
                return Err(op.error(self, format_args!("operand #{index} is erased")));
            } else if !dominance.value_dominates(self, value, op) {
                let error = Error::new(op.loc(self), format!("operand #{index} does not dominate this use"));
                return Err(error.note(value.loc(self), "it is defined here"));
            }
        }
        Ok(())
    }
}
