//! The hooks of `td/Wrong.td`.

use terrace::prelude::*;

include_spec!("Wrong");

fn total(numbers: &[Attr]) -> Attr {
    let sum = numbers.iter().filter_map(|number| number.as_int()).fold(Int::ZERO, |sum, number| &sum + number);
    Attr::int(sum, numbers[0].ty().expect("integers have types"))
}

impl Syntax for ForgetfulOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        p.attr_dict(&["flag"]);
    }
}
