//! MLIR's way of building compilers, in Rust.
//!
//! A dialect is declared in a TableGen spec, which `terrace-build` reads in a build script, or with derives:
//!
//! ```
//! use terrace::prelude::*;
//!
//! #[derive(Clone, Copy, Dialect)]
//! #[terrace(name = "bit")]
//! struct BitDialect;
//!
//! #[derive(Op)]
//! #[terrace(name = "bit.flip", traits(Pure, SameOperandsAndResultType), format = "$input attr-dict `:` type($input)")]
//! struct Flip {
//!     #[terrace(is(AnyInteger))]
//!     input: Value,
//!     #[terrace(result)]
//!     output: Type,
//! }
//!
//! rules! {
//!     FlipTwice: (FlipOp (FlipOp $x)) => (replaceWithValue $x);
//! }
//!
//! fn main() {
//!     terrace::testing::check_syntax::<BitDialect>().assert_complete();
//! }
//! ```
//!
//! `terrace-tblgen new DIR` writes a whole crate to start from. Each of the bundled [`dialects`] has a feature.

#![warn(missing_docs)]

pub use terrace_dialects as dialects;
pub use terrace_ir_core::*;

/// What most dialects use: `use terrace::prelude::*`.
pub mod prelude {
    pub use terrace_ir_core::{
        Attr, AttrSite, Block, Canonicalize, Conversion, ConversionTarget, Cursor, DataSyntax, Dialect, Enum, Error,
        Evaluate, Evaluation, Fold, Folded, GreedyOptions, InferTypes, Int, Ir, List, Loc, Mapping,
        MaterializeConstant, ModuleOp, Name, Op, OpParser, OpPrinter, OpState, OpType, ParseOptions, Pass, PassManager,
        PatternSet, PrintOptions, Region, Result, ResultNames, Source, Statistic, Step, Syntax, Type, TypeConverter,
        Value, Verify, VerifyAttrs, VerifyData, VerifyRegions, attach, ensure, include_spec, interface, rules,
    };
}
