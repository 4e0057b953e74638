use terrace::{Enum, Op, Type, Value, interface};

#[derive(Op)]
#[terrace(name = "t.unknown_option", fromat = "attr-dict")]
struct UnknownOption;

#[derive(Op)]
struct NoName;

#[derive(Op)]
#[terrace(name = "no_dialect")]
struct NoDialect;

#[derive(Op)]
#[terrace(name = "t.suffix")]
struct SuffixOp;

#[derive(Op)]
#[terrace(name = "t.result")]
struct WrongResult {
    #[terrace(result)]
    sum: Value,
}

#[derive(Type)]
#[terrace(name = "t.tuple")]
struct Unnamed(u32);

#[derive(Enum)]
enum WithFields {
    Some(u32),
}

#[interface(op)]
trait WithoutIr {
    fn cost(self) -> u32;
}

fn main() {}
