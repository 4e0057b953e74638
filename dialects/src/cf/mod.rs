//! Branches between blocks.

mod canonicalize;
mod switch;

use terrace::{Attr, BranchOpInterface, Ir};

terrace::include_spec!("ControlFlowOps");

impl terrace::DialectInlinerInterface for ControlFlowDialect {}

impl BranchOpInterface for CondBranchOp {
    fn known_successor(self, _: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        constants[0]?.as_bool().map(|condition| usize::from(!condition))
    }
}
