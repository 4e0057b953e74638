//! Reading and changing what branches pass to their successors.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::{AnyBranchOpInterface, Ir, List, Op, Value};

impl AnyBranchOpInterface {
    /// The values that go to each successor.
    pub fn passed_values(self, ir: &Ir) -> Vec<List<Value>> {
        let ranges = self.successor_operands(ir).into_iter();
        ranges.map(|range| range.map(|index| self.operand(ir, index)).collect()).collect()
    }
}

/// Changes that wait, so that a switch is rewritten once however many of its cases change.
#[derive(Default)]
pub(crate) struct EdgeEdits(IndexMap<Op, (AnyBranchOpInterface, Vec<List<Value>>), FxBuildHasher>);

impl EdgeEdits {
    pub fn passed(&mut self, ir: &Ir, branch: AnyBranchOpInterface, successor: usize) -> &mut List<Value> {
        &mut self.0.entry(*branch).or_insert_with(|| (branch, branch.passed_values(ir))).1[successor]
    }

    pub fn apply(self, ir: &mut Ir) {
        self.0.into_values().for_each(|(branch, lists)| branch.set_successor_operands(ir, &lists));
    }
}
