//! An `opt` tool with this crate's dialects, and a pass that reports what is no error.

use terrace::{Ir, Op, Pass, Result};
use terrace_generator_tests as _;

/// Warns of each op whose results are unused, and remarks on each constant.
#[derive(Pass)]
#[terrace(name = "audit", on = "func.func")]
pub struct Audit {}

impl Pass for Audit {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        for op in function.descendants(ir).into_iter().filter(|op| op.result_count(ir) > 0).collect::<Vec<_>>() {
            if !op.is_used(ir) {
                ir.warn(op.error(ir, "is unused").note(function.loc(ir), "in this function"));
            } else if let Some(value) = op.result(ir, 0).constant(ir) {
                ir.remark(op.error(ir, format_args!("is always {value}")));
            }
        }
        Ok(())
    }
}

fn main() -> std::process::ExitCode {
    terrace::tool::opt_main()
}
