//! `cf.switch`.

use std::ops::Range;

use terrace::*;

use super::SwitchOp;

/// Where a case goes, and with what.
pub(super) type Target = (Block, List<Value>);

fn fill(state: &mut OpState, flag: Value, flag_type: Type, default: &Target, cases: &[(Attr, Target)]) {
    state.set_operands(0, &[flag]);
    state.set_operands(1, &default.1);
    state.set_nested_operands(2, &cases.iter().map(|(_, (_, values))| &values[..]).collect::<Vec<_>>());
    state.successors = std::iter::once(default.0).chain(cases.iter().map(|(_, (block, _))| *block)).collect();
    if !cases.is_empty() {
        let values = Dense::new(Type::vector(&[cases.len() as i64], flag_type), cases.iter().map(|(value, _)| *value));
        state.set_attr("case_values", values.into());
    }
}

impl SwitchOp {
    /// Makes a switch from each case's value, block and operands.
    pub fn with_cases(
        ir: &mut Ir,
        flag: Value,
        default: &(Block, List<Value>),
        cases: &[(Attr, (Block, List<Value>))],
    ) -> Self {
        let mut state = OpState::new(SwitchOp::def());
        fill(&mut state, flag, flag.ty(ir), default, cases);
        SwitchOp::wrap(ir.insert(state))
    }

    /// Each case's value, block and operands.
    pub fn cases(self, ir: &Ir) -> Vec<(Attr, (Block, List<Value>))> {
        let values = self.case_values_attr(ir).and_then(Attr::as_dense).into_iter().flat_map(Dense::iter);
        values.zip(self.case_destinations(ir).into_iter().zip(self.case_operands(ir))).collect()
    }
}

fn parse_target(p: &mut OpParser) -> Result<Target> {
    p.expect(":")?;
    let block = p.successor()?;
    if !p.eat("(") {
        return Ok((block, List::new()));
    }
    let operands = p.operands()?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect(")")?;
    Ok((block, p.values(&operands, &types)?))
}

fn print_target(p: &mut OpPrinter, (block, values): Target) {
    let types = types_of(p.ir(), &values);
    p.print((": ", block, (!values.is_empty()).then_some(("(", values, " : ", types, ")"))));
}

impl Syntax for SwitchOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (flag, ty) = (p.operand()?, p.colon_type()?);
        if !ty.is_integer() {
            return Err(Error::new(flag.loc, format!("a switch needs an integer, not '{ty}'")));
        }
        [",", "[", "default"].into_iter().try_for_each(|token| p.expect(token))?;
        let (default, mut cases) = (parse_target(p)?, Vec::new());
        while p.eat(",") {
            cases.push((Attr::int(p.int()?, ty), parse_target(p)?));
        }
        p.expect("]")?;
        let flag = p.value(flag, ty)?;
        fill(&mut p.state, flag, ty, &default, &cases);
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, flag) = (p.ir(), self.flag(p.ir()));
        p.print((" ", flag, " : ", flag.ty(ir), ", ["));
        p.newline();
        p.print("  default");
        print_target(p, (self.default_destination(ir), self.default_operands(ir)));
        let cases = self.cases(ir);
        for (value, target) in cases.iter().cloned() {
            p.print(",");
            p.newline();
            p.print("  ");
            p.display(value.as_int().unwrap_or(&Int::ZERO).unsigned(flag.ty(ir).int_width().unwrap_or(0)));
            print_target(p, target);
        }
        if !cases.is_empty() {
            p.newline();
        }
        p.print("]");
        p.attr_dict(&["case_values", "case_operand_segments", "operandSegmentSizes"]);
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (values, count) = (self.case_values_attr(ir).and_then(Attr::as_dense), self.successor_count(ir) - 1);
        ensure!(ir, self, values.map_or(0, Dense::len) == count, "needs one value for each of its {count} cases");
        ensure!(
            ir,
            self,
            self.case_operands(ir).len() == count,
            "needs one list of operands for each of its {count} cases"
        );
        let flag = self.flag(ir).ty(ir);
        ensure!(
            ir,
            self,
            values.is_none_or(|values| values.ty().element() == flag),
            "needs case values of type '{flag}'"
        );
        Ok(())
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands(self, ir: &Ir) -> List<Range<usize>> {
        std::iter::once(self.operand_range(ir, 1)).chain(self.nested_operand_ranges(ir, 2)).collect()
    }

    fn known_successor(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        let flag = constants[0].filter(|flag| flag.as_int().is_some())?;
        Some(self.cases(ir).iter().position(|(value, _)| *value == flag).map_or(0, |case| case + 1))
    }

    fn set_successor_operands(self, ir: &mut Ir, lists: &[List<Value>]) {
        self.set_operand_group(ir, 1, &lists[0]);
        self.set_nested_operands(ir, 2, &lists[1..]);
    }
}
