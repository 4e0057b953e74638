//! Branches between blocks.

mod canonicalize;
mod switch;

terrace::include_spec!("ControlFlowOps");

impl terrace::DialectInlinerInterface for ControlFlowDialect {}
