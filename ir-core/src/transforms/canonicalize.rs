//! `canonicalize`.

use std::sync::{Arc, Mutex, PoisonError};

use crate::define::registry;
use crate::{Canonicalizer, Error, GreedyOptions, Ir, Loc, Op, Pass, PatternSet, Result, ensure};

/// Every canonicalization pattern. The set is made again only if a dialect was loaded since.
fn all_patterns() -> Arc<PatternSet> {
    static LAST: Mutex<Option<(usize, Arc<PatternSet>)>> = Mutex::new(None);
    let (count, mut last) = (registry::read().patterns.len(), LAST.lock().unwrap_or_else(PoisonError::into_inner));
    last.take_if(|(known, _)| *known != count);
    last.get_or_insert_with(|| (count, PatternSet::canonicalization().into())).1.clone()
}

impl Pass for Canonicalizer {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let levels = ["disabled", "normal", "aggressive"];
        let level = levels.iter().position(|level| *level == self.region_simplify);
        let level = level.ok_or_else(|| Error::new(Loc::UNKNOWN, format!("region-simplify is one of {levels:?}")))?;
        let (simplify_regions, merge_blocks) = (level > 0, level > 1);
        let (max_sweeps, max_rewrites) = (self.max_iterations as u64, self.max_num_rewrites as u64);
        let options =
            GreedyOptions { top_down: self.top_down, simplify_regions, merge_blocks, max_sweeps, max_rewrites };
        let chosen = (!self.disabled_patterns.is_empty() || !self.enabled_patterns.is_empty()).then(|| {
            let lists = |list: &[String], name: &str| list.iter().any(|listed| listed == name);
            let mut chosen = PatternSet::canonicalization();
            chosen.retain(|name| {
                !lists(&self.disabled_patterns, name)
                    && (self.enabled_patterns.is_empty() || lists(&self.enabled_patterns, name))
            });
            chosen
        });
        let converged = ir.apply_greedily(op, &chosen.map_or_else(all_patterns, Arc::new), options)?;
        ensure!(ir, op, converged || !self.test_convergence, "is not canonical after {max_sweeps} sweeps");
        Ok(())
    }
}
