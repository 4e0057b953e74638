//! Terrace's IR, text form, verifier, rewrite drivers and pass manager. Most users take it through the `terrace` crate.

#![warn(missing_docs)]

extern crate self as terrace;

mod builtin;
pub mod dataflow;
pub mod define;
mod error;
mod intern;
mod ir;
mod limits;
#[cfg(feature = "dynamic")]
mod load;
mod location;
mod pass;
mod rewrite;
mod source;
#[cfg(feature = "testing")]
pub mod testing;
mod text;
pub mod tool;
mod transforms;
mod verify;

/// What is generated from the prelude: the builtin dialect, the interfaces and the general passes.
mod generated {
    use crate::{AffineMap, Attr, FloatKind, Int, IntegerSet, Loc, Name, Signedness, Type};

    crate::include_spec!("Core");
}

pub use terrace_ods::schema;
pub use terrace_ods_macros::{Attr, Dialect, Enum, Op, Pass, Type, interface, rules};

pub use self::builtin::*;
pub use self::dataflow::Flow;
#[doc(inline)]
pub use self::define::hook::{
    AttrSite, Canonicalize, DataSyntax, Evaluate, Fold, InferTypes, MaterializeConstant, ResultNames, Syntax, Verify,
    VerifyAttrs, VerifyData, VerifyRegions,
};
pub use self::define::{AttrType, DialectType, OpType, PassType, Statistic, TypeType};
pub use self::error::{Error, Result};
pub use self::generated::*;
pub use self::intern::Name;
pub use self::ir::{
    Access, AccessKind, Block, Cursor, Dominance, Ir, Mapping, Op, OpState, Region, Step, Use, Value, Visibility,
    types_of,
};
pub use self::limits::with_stack;
#[cfg(feature = "dynamic")]
pub use self::load::Loader;
pub use self::location::{Loc, LocKind, Position};
pub use self::pass::{Pass, PassManager, RunOptions};
pub use self::rewrite::{
    Conversion, ConversionPattern, ConversionTarget, Evaluation, Folded, GreedyOptions, PatternSet, RewritePattern,
    TypeConverter,
};
pub use self::schema::Traits;
pub use self::source::Source;
pub use self::text::{
    Argument, OpParser, OpPrinter, Operand, ParseOptions, Parser, PrintOptions, Printable, Printer, parse_function,
    parse_function_body, parse_function_header, print_function, print_function_body, print_function_header,
};

/// A list that is inline while it is short.
pub type List<T> = smallvec::SmallVec<[T; 4]>;
