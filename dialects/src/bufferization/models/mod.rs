//! How the ops of the bundled dialects are bufferized.

mod arith;
mod control;
mod crossings;
mod tensor;
mod vector;

use terrace::{Ir, Op, Result, Value};

fn replace(ir: &mut Ir, op: impl Into<Op>, value: Value) -> Result<()> {
    ir.replace(op, &[value]);
    Ok(())
}
