//! Printing the ops of a module on all threads.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{OpPrinter, Printer};
use crate::Op;

/// With fewer ops that have regions, starting the threads costs more than it saves.
const FEWEST: usize = 16;
const STRETCHES_PER_THREAD: usize = 8;

impl OpPrinter<'_> {
    /// Prints the ops that are directly in the op at the top, each on a line.
    pub(super) fn outermost_ops(&mut self, ops: &[Op]) {
        let (ir, options, indent) = (self.ir, self.options, self.indent);
        let is_large = ops.iter().filter(|op| op.region_count(ir) > 0).nth(FEWEST).is_some();
        if !(is_large && ir.threads && !options.debug_info && rayon::current_num_threads() > 1) {
            return self.stretch(ops);
        }
        let (names, op, default_dialect) = (&*self.names, self.op, self.default_dialect);
        let print = |ops: &[Op]| {
            let mut printer = Printer { indent, ..Printer::new(options) };
            printer.parts.is_worker = true;
            let mut worker = OpPrinter { printer, ir, op, root: None, names: Cow::Borrowed(names), default_dialect };
            worker.stretch(ops);
            worker.take_done()
        };
        let length = ops.len().div_ceil(STRETCHES_PER_THREAD * rayon::current_num_threads());
        let stretches: Vec<_> = ops.par_chunks(length).map(print).collect();
        stretches.into_iter().flatten().for_each(|done| self.append(done));
    }

    fn stretch(&mut self, ops: &[Op]) {
        for op in ops {
            if self.names.is_lazy() && op.region_count(self.ir) > 0 {
                self.names.to_mut().enter(self.ir, *op);
            }
            self.op_on_a_line(*op);
        }
    }
}
