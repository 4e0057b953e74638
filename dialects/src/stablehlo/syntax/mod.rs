//! The text that JAX prints.

mod dimensions;
pub(super) mod directives;
mod regions;

use terrace::*;

use super::{ConstantOp, TopKOp};

/// `[1, 2]`.
fn parse_numbers(p: &mut Parser) -> Result<Vec<i64>> {
    p.list("[", "]", Parser::integer)
}

/// The keyword before a value, which must be one of these and not seen yet. This gives its place among them.
fn parse_key(p: &mut Parser, keys: &[&str], is_seen: impl Fn(usize) -> bool) -> Result<usize> {
    let place = keys.iter().position(|key| *key == p.peek_keyword());
    let place = place.ok_or_else(|| p.expected(format_args!("one of '{}'", keys.join("', '"))))?;
    if is_seen(place) {
        return Err(p.error(format!("'{}' is given twice", keys[place])));
    }
    p.keyword().and_then(|_| p.expect("=")).map(|()| place)
}

impl ResultNames for ConstantOp {
    fn result_name(self, ir: &Ir, _: usize, name: &mut String) {
        name.push_str(if self.result(ir).ty(ir).element().is_integer() { "c" } else { "cst" });
    }
}

impl ResultNames for TopKOp {
    fn result_name(self, _: &Ir, index: usize, name: &mut String) {
        name.push_str(["values", "indices"][index]);
    }
}
