// The compiler lists other ops that have the hook. Named this way, the bundled ones come first.
extern crate terrace_ir_core as terrace;

use terrace::{Ir, Op, Result, Value, Verify};

#[derive(Op)]
#[terrace(name = "t.missing", fold)]
struct Missing;

#[derive(Op)]
#[terrace(name = "t.undeclared")]
struct Undeclared;

impl Verify for UndeclaredOp {
    fn verify(self, _: &Ir) -> Result<()> {
        Ok(())
    }
}

#[derive(Op)]
#[terrace(name = "t.typo")]
struct Typo {
    #[terrace(is(Type<CPred<"$_self.is_shapd()">>))]
    input: Value,
}

fn main() {}
