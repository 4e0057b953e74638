//! Toy's front end: text to a tree, and the tree to its dump or to IR.

mod ast;
mod dump;
mod generate;
mod parse;

pub use self::ast::Program;
