//! Runs the rules of `Rules.td`.
#![cfg(test)]

extern crate terrace_ir_core as terrace;

mod directives;
mod tree;

use terrace::{Attr, GreedyOptions, Ir, Op, ParseOptions, PatternSet, Source, Type};

terrace::include_spec!("Rules");

fn twice(number: Attr) -> Attr {
    Attr::int(2 * number.as_i64().unwrap(), Type::I32)
}

/// Applies a set to `text`. The result must verify.
fn rewritten(set: &PatternSet, text: &str) -> (Ir, Op) {
    let (mut ir, mut parse, mut greedy) = (Ir::new(), ParseOptions::default(), GreedyOptions::default());
    (parse.allow_unregistered, greedy.simplify_regions) = (true, false);
    let module = *ir.parse(Source::new("in", text).unwrap(), parse).unwrap();
    assert!(ir.apply_greedily(module, set, greedy).unwrap());
    ir.verify(module).unwrap();
    (ir, module)
}
