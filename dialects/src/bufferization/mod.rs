//! From tensors to buffers, and freeing those.

mod buffers;
mod canonicalize;
mod hints;
mod interface;
mod models;
mod ops;
mod transforms;

pub use self::buffers::Buffers;
pub use self::interface::{OperandUse, Part, RegionUse, ResultBuffer};

terrace::include_spec!("Bufferization");

impl terrace::DialectInlinerInterface for BufferizationDialect {}
