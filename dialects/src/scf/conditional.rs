//! `scf.if`, `scf.index_switch` and `scf.execute_region`.

use itertools::Itertools;
use terrace::*;

use super::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};
use crate::regions::{parse_branches, print_branches, verify_yields};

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

pub(super) fn parse_cases(p: &mut OpParser) -> Result<(Attr, Vec<Region>)> {
    let (mut values, mut regions) = (Vec::new(), Vec::new());
    while p.eat("case") {
        values.push(p.integer()?);
        regions.push(p.region(&[])?);
    }
    Ok((Attr::dense_array(Type::I64, &values), regions))
}

pub(super) fn print_cases(p: &mut OpPrinter, values: Attr, regions: Vec<Region>) {
    for (value, region) in values.as_dense_array().unwrap_or(&[]).iter().zip(regions) {
        p.newline();
        p.print(("case ", *value, " "));
        p.region_body(region, true);
    }
}

impl VerifyRegions for IndexSwitchOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (cases, regions) = (self.cases(ir), self.region_count(ir) - 1);
        ensure!(ir, self, cases.len() == regions, "has {regions} case regions, but {} values", cases.len());
        ensure!(ir, self, cases.iter().all_unique(), "has a case twice");
        verify_yields(ir, *self)
    }
}

impl Syntax for ExecuteRegionOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        p.state.result_types = p.arrow_types()?;
        if p.eat("no_inline") {
            p.state.set_attr("no_inline", Attr::unit());
        }
        let region = p.region(&[])?;
        p.state.regions.push(region);
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.arrow_types(&self.result_types(ir));
        p.print(if self.no_inline(ir) { " no_inline " } else { " " });
        p.region_body(self.region(ir), true);
        p.attr_dict(&["no_inline"]);
    }
}

impl ExecuteRegionOp {
    /// The `scf.yield` ops that leave the region.
    pub(super) fn exits(self, ir: &Ir) -> List<Op> {
        self.region(ir).blocks(ir).filter_map(|block| block.last(ir)).filter(|last| last.is::<YieldOp>(ir)).collect()
    }
}

impl VerifyRegions for ExecuteRegionOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let wanted = self.result_types(ir);
        ensure!(
            ir,
            self,
            self.exits(ir).iter().all(|exit| exit.operand_types(ir) == wanted),
            "must yield its result types, {wanted:?}"
        );
        Ok(())
    }
}
