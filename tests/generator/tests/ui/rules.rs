use terrace::prelude::*;

#[derive(Clone, Copy, Dialect)]
#[terrace(name = "ui")]
struct UiDialect;

#[derive(Op)]
#[terrace(name = "ui.pair", traits(Pure, SameOperandsAndResultType))]
struct Pair {
    left: Value,
    right: Value,
    #[terrace(result)]
    both: Type,
}

rules! {
    Unbound in "a": (PairOp $x, $y) => (PairOp $x, $z);
    Count in "b": (PairOp $x) => (replaceWithValue $x);
    Swap in "c": (PairOp $x, $y) => (PairOp $y, $x);
    First in "d": (PairOp $x, $_) => (replaceWithValue $x);
    Beaten in "d": (PairOp $x, $x) => (replaceWithValue $x);
}

rules! {
    Typo in "e": (PairOp $x, $_) => (replaceWithValue $x) if ({ $0.is_usde(ir) } $x);
}

rules! {
    Bare: PairOp => PairOp;
}

fn main() {}
