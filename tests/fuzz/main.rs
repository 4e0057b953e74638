//! Gives seeded mutations of the project's own inputs to its parsers and passes. Any of them may be refused, but none
//! may cause a panic or a hang, and what is accepted must read back.
//!
//! `FUZZ_SECONDS=1200 FUZZ_SEED=7 cargo test -p terrace-fuzz passes -- --nocapture` runs one target for longer.

mod corpus;
mod driver;
mod ir;
mod mutate;
mod specs;

use self::driver::fuzz;

#[test]
fn tablegen() {
    fuzz("tablegen", 40, specs::Records::new());
}

#[test]
fn formats() {
    fuzz("formats", 40, specs::Formats::new());
}

#[test]
fn mlir() {
    fuzz("mlir", 1000, ir::Text::new());
}

#[test]
fn toy() {
    fuzz("toy", 300, ir::Toy::new());
}

#[test]
fn passes() {
    fuzz("passes", 300, ir::Passes::new());
}
