//! Derives that add to the dialect of `td/Kit.td`, and use its definitions.

use terrace::{Enum, Ir, Op, Result, Type, Value, Verify, interface};

use crate::kit::{AddOp, Costly};

/// Two types.
#[derive(Type)]
#[terrace(name = "kit.pair")]
struct Pair {
    first: Type,
    second: Type,
}

#[derive(Enum)]
#[terrace(bits, attr = "kit.style")]
enum Style {
    Plain = 0,
    Bold = 1,
    Wide = 2,
}

/// Something that can be read aloud.
#[interface(op)]
pub trait Spoken {
    fn words(self, ir: &Ir, each: usize) -> usize {
        self.operand_count(ir) * each
    }
}

/// Prints narrow integers.
#[derive(Op)]
#[terrace(name = "kit.print", format = "$style `(` $inputs `)` attr-dict `:` type($inputs)", verify)]
#[terrace(traits(Spoken), implements(Costly))]
struct Print {
    #[terrace(is(Narrow), effects(MemRead))]
    inputs: Vec<Value>,
    style: StyleFlagsAttr,
}

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        if self.inputs(ir).is_empty() { Err(self.error(ir, "has nothing to print")) } else { Ok(()) }
    }
}

impl Costly for PrintOp {
    fn get_cost(self, _: &Ir) -> u32 {
        9
    }
}

impl Spoken for AddOp {}
terrace::attach!(AddOp: AnySpoken);

terrace::rules! {
    PrintHalf in "kit-mixed": (PrintOp (variadic (AddOp $x, $x, $_)), $style) => (PrintOp (variadic $x), $style);
}
