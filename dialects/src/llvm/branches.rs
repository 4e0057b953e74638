//! Switches, indirect branches and returns.

use std::ops::Range;

use terrace::define::OpType;
use terrace::{Attr, Block, BranchOpInterface, Dense, Error, Int, Ir, List, Op, OpParser, OpPrinter, OpState, Result};
use terrace::{SymbolUserOpInterface, Syntax, Type, Value, Verify, ensure, types_of};

use super::*;

/// Where a branch goes, and with what.
pub(super) type Target = (Block, List<Value>);

/// `%a, %b : T, U)`, which may have no operands.
pub(super) fn parse_typed_operands(p: &mut OpParser) -> Result<List<Value>> {
    let operands = p.operands()?;
    let types = if operands.is_empty() { List::new() } else { p.expect(":").and_then(|()| p.types())? };
    p.expect(")")?;
    p.values(&operands, &types)
}

pub(super) fn parse_target(p: &mut OpParser) -> Result<Target> {
    Ok((p.successor()?, if p.eat("(") { parse_typed_operands(p)? } else { List::new() }))
}

pub(super) fn print_target(p: &mut OpPrinter, (block, values): Target) {
    let types = types_of(p.ir(), &values);
    p.print((block, (!values.is_empty()).then_some(("(", values, " : ", types, ")"))));
}

fn add_targets<'a>(state: &mut OpState, group: usize, targets: impl Iterator<Item = &'a Target> + Clone) {
    state.set_nested_operands(group, &targets.clone().map(|(_, values)| &values[..]).collect::<Vec<_>>());
    state.successors.extend(targets.map(|(block, _)| *block));
}

pub(super) fn verify_weights(ir: &Ir, op: Op, weights: Option<&[i64]>) -> Result<()> {
    let count = op.successor_count(ir);
    ensure!(
        ir,
        op,
        weights.is_none_or(|weights| weights.len() == count),
        "needs a weight for each of its {count} successors"
    );
    Ok(())
}

fn fill_switch(state: &mut OpState, value: Value, ty: Type, default: &Target, cases: &[(Attr, Target)]) {
    state.set_operands(0, &[value]);
    state.set_operands(1, &default.1);
    state.successors.push(default.0);
    add_targets(state, 2, cases.iter().map(|(_, target)| target));
    if !cases.is_empty() {
        let values = Dense::new(Type::vector(&[cases.len() as i64], ty), cases.iter().map(|(value, _)| *value));
        state.set_attr("case_values", values.into());
    }
}

impl SwitchOp {
    pub(super) fn with_cases(ir: &mut Ir, value: Value, default: &Target, cases: &[(Attr, Target)]) -> Self {
        let mut state = OpState::new(SwitchOp::def());
        fill_switch(&mut state, value, value.ty(ir), default, cases);
        SwitchOp::wrap(ir.insert(state))
    }

    /// The value of each case.
    pub fn cases(self, ir: &Ir) -> impl Iterator<Item = Attr> + use<> {
        self.case_values_attr(ir).and_then(Attr::as_dense).into_iter().flat_map(Dense::iter)
    }
}

impl Syntax for SwitchOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (value, ty) = (p.operand()?, p.colon_type()?);
        if !ty.is_integer() {
            return Err(Error::new(value.loc, format!("a switch needs an integer, not '{ty}'")));
        }
        p.expect(",")?;
        let default = parse_target(p)?;
        let cases = p.list("[", "]", |p| {
            let value = Attr::int(p.integer()?, ty);
            p.expect(":")?;
            Ok((value, parse_target(p)?))
        })?;
        let value = p.value(value, ty)?;
        fill_switch(&mut p.state, value, ty, &default, &cases);
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, value) = (p.ir(), self.value(p.ir()));
        p.print((" ", value, " : ", value.ty(ir), ", "));
        print_target(p, (self.default_destination(ir), self.default_operands(ir)));
        p.print(" [");
        let targets = self.case_destinations(ir).into_iter().zip(self.case_operands(ir));
        for (index, (value, target)) in self.cases(ir).zip(targets).enumerate() {
            p.print((index > 0).then_some(","));
            p.newline();
            p.display(format_args!("  {}: ", value.as_int().unwrap_or(&Int::ZERO)));
            print_target(p, target);
        }
        p.newline();
        p.print("]");
        p.attr_dict(&["case_values", "case_operand_segments", "operandSegmentSizes"]);
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (count, ty) = (self.successor_count(ir) - 1, self.value(ir).ty(ir));
        let is_complete = self.cases(ir).count() == count && self.case_operands(ir).len() == count;
        ensure!(ir, self, is_complete, "needs a value and a list of operands for each of its {count} cases");
        ensure!(ir, self, self.cases(ir).all(|case| case.ty() == Some(ty)), "needs case values of type '{ty}'");
        verify_weights(ir, *self, self.branch_weights(ir))
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands(self, ir: &Ir) -> List<Range<usize>> {
        std::iter::once(self.operand_range(ir, 1)).chain(self.nested_operand_ranges(ir, 2)).collect()
    }

    fn set_successor_operands(self, ir: &mut Ir, lists: &[List<Value>]) {
        self.set_operand_group(ir, 1, &lists[0]);
        self.set_nested_operands(ir, 2, &lists[1..]);
    }
}

impl Syntax for IndirectBrOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (address, ty) = (p.operand()?, p.colon_type()?);
        p.expect(",")?;
        let (address, targets) = (p.value(address, ty)?, p.list("[", "]", parse_target)?);
        p.state.set_operands(0, &[address]);
        add_targets(&mut p.state, 1, targets.iter());
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print((" ", self.addr(ir), " : ", self.addr(ir).ty(ir), ", ["));
        for (index, target) in self.targets(ir).into_iter().zip(self.succ_operands(ir)).enumerate() {
            p.print((index > 0).then_some(","));
            p.newline();
            print_target(p, target);
        }
        if self.successor_count(ir) > 0 {
            p.newline();
        }
        p.print("]");
        p.attr_dict(&["indbr_operand_segments"]);
    }
}

impl Verify for IndirectBrOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let count = self.successor_count(ir);
        ensure!(ir, self, self.succ_operands(ir).len() == count, "needs operands for each of its {count} successors");
        Ok(())
    }
}

impl BranchOpInterface for IndirectBrOp {
    fn successor_operands(self, ir: &Ir) -> List<Range<usize>> {
        self.nested_operand_ranges(ir, 1).collect()
    }

    fn set_successor_operands(self, ir: &mut Ir, lists: &[List<Value>]) {
        self.set_nested_operands(ir, 1, lists);
    }
}

impl SymbolUserOpInterface for BlockAddressOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result<()> {
        let address = self.block_addr(ir);
        let function =
            address.function().as_symbol().and_then(|name| ir.lookup_symbol(*self, name)?.cast::<FuncOp>(ir));
        let Some(function) = function else { return Err(self.error(ir, "must name an 'llvm.func'")) };
        let is_tagged = function.find_all::<BlockTagOp>(ir).iter().any(|tag| tag.tag(ir) == address.tag());
        ensure!(ir, self, is_tagged, "names a tag that is not in {}", address.function());
        Ok(())
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let Some(function) = self.ancestors(ir).find_map(|op| op.cast::<FuncOp>(ir)) else { return Ok(()) };
        let (given, wanted) = (self.operand_types(ir), function.signature(ir).returned());
        let name = function.sym_name(ir);
        ensure!(
            ir,
            self,
            given[..] == *wanted.as_slice(),
            "gives {given:?}, but @{name} returns {:?}",
            wanted.as_slice()
        );
        Ok(())
    }
}
