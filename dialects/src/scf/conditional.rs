//! `scf.if`.

use terrace::{Ir, OpParser, OpPrinter, Result, Syntax, Type, VerifyRegions};

use super::IfOp;
use super::syntax::{parse_branches, print_branches, verify_yields};

impl Syntax for IfOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let condition = p.operand()?;
        p.state.operands = p.values_of(&[condition], Type::I1)?;
        parse_branches(p)
    }

    fn print(self, p: &mut OpPrinter) {
        let types = self.result_types(p.ir());
        p.print((" ", self.condition(p.ir()), (!types.is_empty()).then_some((" -> (", types, ")"))));
        print_branches(p);
        p.attr_dict(&[]);
    }
}

impl VerifyRegions for IfOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_yields(ir, *self)
    }
}
