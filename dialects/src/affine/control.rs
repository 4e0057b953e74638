//! `affine.for`, `affine.if` and `affine.yield`.

use terrace::*;

use super::maps::{parse_map, parse_map_operands, print_map_operands};
use super::validity::verify_operands;
use super::{AffineForOp, AffineIfOp, AffineYieldOp, BoundMap};
use crate::regions::*;

impl AffineForOp {
    /// Makes a loop over a constant range, whose body `fill` writes. It gets the counter.
    pub fn over(ir: &mut Ir, range: std::ops::Range<i64>, fill: impl FnOnce(&mut Ir, Value)) -> AffineForOp {
        let op = AffineForOp::create(
            ir,
            &[],
            &[],
            &[],
            &[],
            AffineMap::constant(range.start),
            AffineMap::constant(range.end),
            1,
        );
        let body = ir.add_block(op.region(ir), &[Type::INDEX]);
        ir.at(Cursor::End(body), |ir| {
            fill(ir, body.argument(ir, 0));
            AffineYieldOp::create(ir, &[]);
        });
        op
    }

    /// The block that each round runs.
    #[track_caller]
    pub fn body(self, ir: &Ir) -> Block {
        self.region(ir).entry(ir).expect("a loop has a block")
    }

    /// The induction variable.
    pub fn counter(self, ir: &Ir) -> Value {
        self.body(ir).argument(ir, 0)
    }

    /// The loop starts at the greatest of these results.
    pub fn lower_bound(self, ir: &Ir) -> BoundMap {
        BoundMap { map: self.lower_bound_map(ir), operands: self.lower_bound_operands(ir) }
    }

    /// The loop ends before the least of these results.
    pub fn upper_bound(self, ir: &Ir) -> BoundMap {
        BoundMap { map: self.upper_bound_map(ir), operands: self.upper_bound_operands(ir) }
    }

    /// How often the body runs, if the bounds are constant.
    pub fn trip_count(self, ir: &Ir) -> Option<i64> {
        let length = self.upper_bound_map(ir).as_constant()?.checked_sub(self.lower_bound_map(ir).as_constant()?)?;
        AffineOperator::CeilDiv.apply(length.max(0), self.step(ir))
    }
}

/// A constant, a symbol or a map with its operands. `keyword` must come before a map with several results.
fn parse_bound(p: &mut OpParser, keyword: &str) -> Result<BoundMap> {
    let (has_keyword, loc) = (p.eat(keyword), p.loc());
    if p.sees("%") {
        let symbol = p.operand()?;
        return Ok(BoundMap {
            map: AffineMap::new(0, 1, &[AffineExpr::symbol(0)]),
            operands: p.values_of(&[symbol], Type::INDEX)?,
        });
    } else if p.sees_number() {
        return Ok(BoundMap { map: AffineMap::constant(p.integer()?), operands: List::new() });
    }
    let map = parse_map(p)?;
    if map.results.len() > 1 && !has_keyword {
        return Err(Error::new(loc, format!("a bound with several results needs '{keyword}' before it")));
    }
    Ok(BoundMap { map, operands: parse_map_operands(p, map)? })
}

fn print_bound(p: &mut OpPrinter, keyword: &str, BoundMap { map, operands }: BoundMap) {
    match (map.dims, &operands[..], map.results) {
        (_, [], _) if map.as_constant().is_some() => p.print(map.as_constant()),
        (0, [symbol], [only]) if only.kind() == AffineKind::Symbol(0) => p.print(*symbol),
        _ => {
            p.print(((map.results.len() > 1).then_some((keyword, " ")), Attr::from(map)));
            print_map_operands(p, map, &operands);
        }
    }
}

impl Syntax for AffineForOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let counter = p.typeless_argument(Type::INDEX)?;
        for (group, (before, keyword, name)) in
            [("=", "max", "lowerBoundMap"), ("to", "min", "upperBoundMap")].into_iter().enumerate()
        {
            p.expect(before)?;
            let bound = parse_bound(p, keyword)?;
            p.state.set_operands(group, &bound.operands);
            p.state.set_attr(name, bound.map.into());
        }
        let step = if p.eat("step") { p.integer()? } else { 1 };
        p.state.set_attr("step", Attr::int(step, Type::INDEX));
        let (mut arguments, initial) = parse_carried(p)?;
        p.state.set_operands(2, &initial);
        arguments.insert(0, counter);
        parse_body(p, &arguments)?;
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, arguments) = (p.ir(), self.region(p.ir()).arguments(p.ir()));
        p.print((" ", arguments[0], " = "));
        print_bound(p, "max", self.lower_bound(ir));
        p.print(" to ");
        print_bound(p, "min", self.upper_bound(ir));
        p.print(Some(self.step(ir)).filter(|step| *step != 1).map(|step| (" step ", step)));
        print_carried(p, &arguments[1..], &self.inits(ir));
        p.print(" ");
        p.region_body(self.region(ir), arguments.len() > 1);
        p.attr_dict(&["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
    }
}

impl Verify for AffineForOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        for BoundMap { map, operands } in [self.lower_bound(ir), self.upper_bound(ir)] {
            ensure!(ir, self, !map.results.is_empty(), "needs at least one result in each bound");
            verify_operands(ir, *self, map, &operands)?;
        }
        let (carried, taken) = (types_of(ir, &self.inits(ir)), self.body(ir).argument_types(ir));
        ensure!(ir, self, carried == self.result_types(ir), "carries {carried:?}, which are not its result types");
        let fits = taken.split_first() == Some((&Type::INDEX, &carried[..]));
        ensure!(ir, self, fits, "needs a body that takes 'index' and then {carried:?}, not {taken:?}");
        Ok(())
    }
}

impl Syntax for AffineIfOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let loc = p.loc();
        let set = p.attr()?.as_integer_set().ok_or_else(|| Error::new(loc, "expected an affine set"))?;
        p.state.set_attr("condition", set.into());
        p.state.operands = parse_map_operands(p, set.map())?;
        parse_branches(p)
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print((" ", self.condition_attr(ir)));
        print_map_operands(p, self.condition(ir).map(), &self.point(ir));
        p.arrow_types(&self.result_types(ir));
        print_branches(p);
        p.attr_dict(&["condition"]);
    }
}

impl Verify for AffineIfOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(
            ir,
            self,
            self.result_count(ir) == 0 || !self.else_region(ir).is_empty(ir),
            "has results, so it needs an 'else'"
        );
        verify_operands(ir, *self, self.condition(ir).map(), &self.point(ir))
    }
}

impl Verify for AffineYieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (given, wanted) =
            (self.operand_types(ir), self.parent(ir).map(|parent| parent.result_types(ir)).unwrap_or_default());
        ensure!(ir, self, given == wanted, "gives {given:?}, but its parent has the results {wanted:?}");
        Ok(())
    }
}

impl RegionBranchOpInterface for AffineForOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, _: &[Option<Attr>]) -> Vec<Flow> {
        loop_flows(ir, *self, terminator, &self.inits(ir), self.trip_count(ir).map(|count| count > 0))
    }
}

impl RegionBranchOpInterface for AffineIfOp {
    fn flows(self, ir: &Ir, terminator: Option<Op>, _: &[Option<Attr>]) -> Vec<Flow> {
        choice_flows(ir, *self, terminator, || None)
    }
}
