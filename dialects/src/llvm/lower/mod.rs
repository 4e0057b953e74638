//! Lowers the core dialects to `llvm`, with MLIR's memref descriptors and calling convention.
//!
//! An op that has no lowering stays as it is, with casts around it.

mod arith;
mod atomic;
mod branches;
mod convention;
mod descriptor;
mod expand;
mod func;
mod index;
mod layout;
mod math;
mod memref;
mod small_floats;
mod storage;
mod types;
mod unroll;
mod views;

use terrace::define::OpType;
use terrace::{Conversion, ConversionTarget, Ir, Op, Pass, PatternSet, Result, Value};

pub(super) use self::arith::{fastmath, overflow};
pub use self::types::type_converter;
pub(super) use self::types::{can_compute, can_hold};
use super::*;

/// The patterns for every core op that has a direct lowering.
pub fn patterns() -> PatternSet {
    collect(&[arith::add, branches::add, func::add, index::add, math::add, add_memref, add_ub])
}

fn add_memref(set: &mut PatternSet) {
    [memref::add, storage::add, storage::add_scope, views::add, atomic::add].iter().for_each(|add| add(set));
}

fn add_ub(set: &mut PatternSet) {
    set.add_named("ub-to-llvm");
}

/// Adds a pattern that serves several kinds of op.
#[track_caller]
fn add_untyped<T: OpType>(set: &mut PatternSet, pattern: fn(Op, &[Value], &mut Conversion) -> Option<()>) {
    set.add_conversion(move |op: T, operands: &[Value], c: &mut Conversion| pattern(op.op(), operands, c));
}

fn collect(groups: &[fn(&mut PatternSet)]) -> PatternSet {
    let mut set = PatternSet::new();
    groups.iter().for_each(|add| add(&mut set));
    set
}

macro_rules! passes {
    ($($pass:ident $patterns:expr;)*) => {$(
        impl Pass for $pass {
            fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
                static PATTERNS: std::sync::LazyLock<PatternSet> = std::sync::LazyLock::new(|| $patterns);
                let target = ConversionTarget::new().legal_dialect::<LLVMDialect>();
                ir.convert_partially(op, &target, &PATTERNS, &type_converter())
            }
        }
    )*};
}
passes! {
    ConvertToLlvm patterns();
    ConvertArithToLlvm collect(&[arith::add]);
    ConvertCfToLlvm collect(&[branches::add]);
    ConvertFuncToLlvm collect(&[func::add]);
    ConvertUbToLlvm collect(&[add_ub]);
    ConvertIndexToLlvm collect(&[index::add]);
    ConvertMathToLlvm collect(&[math::add]);
    FinalizeMemRefToLlvm collect(&[add_memref]);
    ConvertAllocaScopeToLlvm collect(&[storage::add_scope]);
}
