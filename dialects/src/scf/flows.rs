//! How control and values move through the regions.

use terrace::{Attr, Flow, Ir, Op, RegionBranchOpInterface};

use super::{ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp};
use crate::regions::{choice_flows, loop_flows};

impl RegionBranchOpInterface for IfOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, constants: &[Option<Attr>]) -> Vec<Flow> {
        choice_flows(ir, *self, terminator, || constants[0]?.as_bool().map(|condition| usize::from(!condition)))
    }
}

impl RegionBranchOpInterface for IndexSwitchOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, constants: &[Option<Attr>]) -> Vec<Flow> {
        let region = |value| self.cases(ir).iter().position(|case| *case == value).map_or(0, |case| case + 1);
        choice_flows(ir, *self, terminator, || constants[0]?.as_i64().map(region))
    }
}

impl RegionBranchOpInterface for ExecuteRegionOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, _: &[Option<Attr>]) -> Vec<Flow> {
        choice_flows(ir, *self, terminator, || None)
    }
}

impl RegionBranchOpInterface for ForOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, _: &[Option<Attr>]) -> Vec<Flow> {
        loop_flows(ir, *self, terminator, &self.init_args(ir), self.trip_count(ir).map(|count| !count.is_zero()))
    }
}

impl RegionBranchOpInterface for WhileOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, constants: &[Option<Attr>]) -> Vec<Flow> {
        let Some(condition) = terminator.and_then(|terminator| terminator.cast::<ConditionOp>(ir)) else {
            return vec![Flow::into_region(self.before(ir), &terminator.unwrap_or(*self).operands(ir))];
        };
        let (passed, known) = (condition.args(ir), constants[0].and_then(Attr::as_bool));
        let both = [(true, Flow::into_region(self.after(ir), &passed)), (false, Flow::out(&passed))];
        both.into_iter().filter(|(truth, _)| known != Some(!truth)).map(|(_, flow)| flow).collect()
    }
}
