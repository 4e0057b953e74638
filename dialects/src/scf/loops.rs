//! `scf.for` and `scf.while`.

use terrace::*;

use super::{ConditionOp, ForOp, WhileOp, YieldOp};
use crate::regions::*;

impl ForOp {
    /// Makes a loop whose body `fill` writes. It gets the counter and the carried values, and gives the next ones.
    pub fn with_body(
        ir: &mut Ir,
        [lower, upper, step]: [Value; 3],
        initial: &[Value],
        fill: impl FnOnce(&mut Ir, Value, &[Value]) -> List<Value>,
    ) -> ForOp {
        let types = types_of(ir, initial);
        let op = ForOp::create(ir, &types, lower, upper, step, initial);
        let body = ir.add_block(op.region(ir), &[&[lower.ty(ir)], &types[..]].concat());
        let arguments = body.arguments(ir);
        ir.at(Cursor::End(body), |ir| {
            let next = fill(ir, arguments[0], &arguments[1..]);
            YieldOp::create(ir, &next);
        });
        op
    }

    /// How often the body runs, if the bounds and the step are constant.
    pub fn trip_count(self, ir: &Ir) -> Option<Int> {
        let width = self.step(ir).ty(ir).int_width()?;
        let read = |value: Value| {
            value
                .constant(ir)?
                .as_int()
                .map(|int| if self.unsigned_cmp(ir) { int.unsigned(width) } else { int.clone() })
        };
        if self.lower_bound(ir) == self.upper_bound(ir) {
            return Some(Int::ZERO);
        }
        let (lower, upper) = (read(self.lower_bound(ir))?, read(self.upper_bound(ir))?);
        if upper <= lower {
            Some(Int::ZERO)
        } else {
            (&upper - &lower).div_ceil(&read(self.step(ir)).filter(|step| *step > Int::ZERO)?)
        }
    }
}

impl Syntax for ForOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        if p.eat("unsigned") {
            p.state.set_attr("unsignedCmp", Attr::unit());
        }
        let (counter, mut bounds) = (p.operand()?, List::new());
        for before in ["=", "to", "step"] {
            p.expect(before)?;
            bounds.push(p.operand()?);
        }
        let (mut arguments, initial) = parse_carried(p)?;
        let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
        p.state.operands = p.values_of(&bounds, ty)?;
        p.state.operands.extend(initial);
        arguments.insert(0, Argument::new(counter, ty));
        parse_body(p, &arguments)?;
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, arguments, initial) = (p.ir(), self.region(p.ir()).arguments(p.ir()), self.init_args(p.ir()));
        p.print((if self.unsigned_cmp(ir) { " unsigned " } else { " " }, arguments[0], " = ", self.lower_bound(ir)));
        p.print((" to ", self.upper_bound(ir), " step ", self.step(ir)));
        print_carried(p, &arguments[1..], &initial);
        p.print((" ", Some(arguments[0].ty(ir)).filter(|ty| *ty != Type::INDEX).map(|ty| (" : ", ty, " "))));
        p.region_body(self.region(ir), !initial.is_empty());
        p.attr_dict(&["unsignedCmp"]);
    }
}

impl VerifyRegions for ForOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_counted_loop(ir, *self, self.step(ir).ty(ir), &self.init_args(ir))
    }
}

impl Syntax for WhileOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (names, initial) = if p.sees("(") { parse_assignments(p)? } else { Default::default() };
        p.expect(":")?;
        let (inputs, results) = p.signature()?;
        (p.state.operands, p.state.result_types) = (p.values(&initial, &inputs)?, results);
        let before =
            p.region(&names.into_iter().zip(inputs).map(|(name, ty)| Argument::new(name, ty)).collect::<Vec<_>>())?;
        p.expect("do")?;
        let after = p.region(&[])?;
        p.state.regions.extend([before, after]);
        p.attr_dict_with_keyword()
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        if self.operand_count(ir) > 0 {
            p.print(" ");
            print_assignments(p, &self.before(ir).arguments(ir), &self.inits(ir));
        }
        p.print(" : ");
        p.signature(&self.operand_types(ir), &self.result_types(ir));
        p.print(" ");
        p.region_body(self.before(ir), true);
        p.print(" do ");
        p.region(self.after(ir));
        p.attr_dict_with_keyword(&[]);
    }
}

impl VerifyRegions for WhileOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (before, after) = (self.before(ir), self.after(ir));
        let last = |region: Region| region.entry(ir).and_then(|block| block.last(ir));
        ensure!(
            ir,
            self,
            last(before).is_some_and(|op| op.is::<ConditionOp>(ir)),
            "needs 'scf.condition' to end its first region"
        );
        ensure!(
            ir,
            self,
            last(after).is_some_and(|op| op.is::<YieldOp>(ir)),
            "needs 'scf.yield' to end its second region"
        );
        let flows = [
            ("its operands", &self.inits(ir)[..], "its first region", &before.arguments(ir)),
            ("'scf.yield'", &yielded(ir, after), "its first region", &before.arguments(ir)),
            ("'scf.condition'", &yielded(ir, before)[1..], "its second region", &after.arguments(ir)),
            ("'scf.condition'", &yielded(ir, before)[1..], "its results", &self.results(ir)),
        ];
        for (from, given, to, taken) in flows {
            let (given, taken) = (types_of(ir, given), types_of(ir, taken));
            ensure!(ir, self, given == taken, "passes {given:?} from {from} to {to}, where {taken:?} are expected");
        }
        Ok(())
    }
}
