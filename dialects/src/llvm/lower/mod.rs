//! Lowers the core dialects to `llvm`, with MLIR's memref descriptors and calling convention.
//!
//! An op that has no lowering stays as it is, with casts around it.

mod arith;
mod atomic;
mod branches;
mod checks;
mod convention;
mod descriptor;
mod dma;
mod expand;
mod func;
mod index;
mod layout;
mod math;
mod memref;
mod passes;
mod small_floats;
mod storage;
mod tasks;
mod types;
mod unroll;
mod vector;
mod views;

use terrace::define::OpType;
use terrace::{Conversion, Op, PatternSet, Value};

pub(super) use self::arith::{fastmath, overflow};
pub use self::types::type_converter;
pub(super) use self::types::{can_compute, can_hold};

type Add = fn(&mut PatternSet);

/// Each dialect that is lowered, with the usual choices.
const DIALECTS: &[(&str, Add)] = &[
    ("arith", arith::add),
    ("async", tasks::add),
    ("cf", branches::add),
    ("func", |set| func::add(set, false)),
    ("index", index::add),
    ("math", math::add),
    ("memref", |set| add_memref(set, storage::Heap::default())),
    ("ub", |set| _ = set.add_named("ub-to-llvm")),
    ("vector", |set| vector::add(set, false)),
];

/// The patterns for every core op that has a direct lowering.
pub fn patterns() -> PatternSet {
    collect(|set| DIALECTS.iter().for_each(|(_, add)| add(set)))
}

fn add_memref(set: &mut PatternSet, heap: storage::Heap) {
    storage::add(set, heap);
    [memref::add, storage::add_scope, views::add, atomic::add, dma::add].iter().for_each(|add| add(set));
}

fn collect(add: impl FnOnce(&mut PatternSet)) -> PatternSet {
    let mut set = PatternSet::new();
    add(&mut set);
    set
}

/// Adds a pattern that serves several kinds of op.
#[track_caller]
fn add_untyped<T: OpType>(set: &mut PatternSet, pattern: fn(Op, &[Value], &mut Conversion) -> Option<()>) {
    set.add_conversion(move |op: T, operands: &[Value], c: &mut Conversion| pattern(op.op(), operands, c));
}
