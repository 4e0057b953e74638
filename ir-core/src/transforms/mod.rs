//! The passes that know only interfaces. They are declared in the prelude's `mlir/Transforms/Passes.td`.

mod call_graph;
mod canonicalize;
mod cleanup;
mod cse;
mod graph;
mod hoist;
mod inline;
mod inline_call;
mod mem2reg;
mod sccp;
mod symbol_dce;
