//! Functions and calls.

mod ops;

terrace::include_spec!("FuncOps");
