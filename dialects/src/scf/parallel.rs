//! `scf.parallel` with its reductions, and `scf.forall`.

use terrace::*;

use super::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp};
use crate::memref::{Mixed, fills, parse_paren_index_list, print_paren_index_list};
use crate::regions::{parse_assignments, parse_body, print_assignments};

fn parse_counters(p: &mut OpParser) -> Result<Vec<Argument>> {
    Ok(p.operands_in("(", ")")?.into_iter().map(|name| Argument::new(name, Type::INDEX)).collect())
}

impl Syntax for ParallelOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let counters = parse_counters(p)?;
        for (group, before) in ["=", "to", "step"].into_iter().enumerate() {
            p.expect(before)?;
            let (loc, operands) = (p.loc(), p.operands_in("(", ")")?);
            if operands.len() != counters.len() {
                return Err(Error::new(loc, format!("expected {} operands, one for each counter", counters.len())));
            }
            let values = p.values_of(&operands, Type::INDEX)?;
            p.state.set_operands(group, &values);
        }
        let initial = if p.eat("init") { p.operands_in("(", ")")? } else { List::new() };
        let types = p.arrow_types()?;
        let initial = p.values(&initial, &types)?;
        p.state.set_operands(3, &initial);
        p.state.result_types = types;
        parse_body(p, &counters)?;
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, initial) = (p.ir(), self.init_vals(p.ir()));
        p.print((" (", self.region(ir).arguments(ir), ") = (", self.lower_bound(ir), ") to (", self.upper_bound(ir)));
        p.print((") step (", self.step(ir), ")", (!initial.is_empty()).then_some((" init (", initial, ")"))));
        p.arrow_types(&self.result_types(ir));
        p.print(" ");
        p.region_body(self.region(ir), true);
        p.attr_dict(&["operandSegmentSizes"]);
    }
}

impl ParallelOp {
    /// Makes a loop that reduces nothing, from its lower bounds, upper bounds and steps. `fill` gets the counters.
    pub fn with_body(ir: &mut Ir, [lower, upper, steps]: [&[Value]; 3], fill: impl FnOnce(&mut Ir, &[Value])) -> Self {
        let op = ParallelOp::create(ir, &[], lower, upper, steps, &[]);
        let body = ir.add_block(op.region(ir), &vec![Type::INDEX; lower.len()]);
        ir.at(Cursor::End(body), |ir| {
            fill(ir, &body.arguments(ir));
            ReduceOp::create(ir, &[]);
        });
        op
    }

    /// The terminator of the body.
    pub fn reduction(self, ir: &Ir) -> Option<ReduceOp> {
        self.region(ir).entry(ir)?.last(ir)?.cast(ir)
    }
}

impl VerifyRegions for ParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (steps, counters, results) =
            (self.step(ir), types_of(ir, &self.region(ir).arguments(ir)), self.result_types(ir));
        ensure!(ir, self, !steps.is_empty(), "needs at least one dimension");
        let counts = [self.lower_bound(ir).len(), self.upper_bound(ir).len(), counters.len()];
        ensure!(
            ir,
            self,
            counts == [steps.len(); 3],
            "needs a lower bound, an upper bound and a counter for each step"
        );
        ensure!(
            ir,
            self,
            steps.iter().all(|step| step.constant_int(ir).is_none_or(|step| step > 0)),
            "needs positive steps"
        );
        ensure!(ir, self, counters.iter().all(|ty| *ty == Type::INDEX), "needs counters of type 'index'");
        let Some(reduction) = self.reduction(ir) else { return Ok(()) };
        ensure!(ir, self, reduction.operand_count(ir) == results.len(), "needs one reduction for each result");
        ensure!(ir, self, types_of(ir, &self.init_vals(ir)) == results, "needs an initial value of each result's type");
        ensure!(
            ir,
            reduction,
            reduction.operand_types(ir) == results,
            "must reduce values of the loop's result types, {results:?}"
        );
        Ok(())
    }
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, self.region_count(ir) == self.operand_count(ir), "needs one region for each operand");
        for (region, ty) in self.reductions(ir).into_iter().zip(self.operand_types(ir)) {
            ensure!(
                ir,
                self,
                types_of(ir, &region.arguments(ir))[..] == [ty; 2],
                "needs a region that takes two values of type '{ty}'"
            );
            let ends_well = region.ops(ir).last().is_some_and(|last| last.is::<ReduceReturnOp>(ir));
            ensure!(ir, self, ends_well, "needs 'scf.reduce.return' to end each region");
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let taken = self.block(ir).argument_types(ir);
        ensure!(
            ir,
            self,
            taken.first().is_none_or(|ty| self.operand_types(ir)[..] == [*ty]),
            "must give the type that its region takes"
        );
        Ok(())
    }
}

/// Whether a use of a shared tensor writes to it.
pub(crate) fn is_update(ir: &Ir, site: Use) -> bool {
    let combiner = site.op.interface::<AnyParallelCombiningOpInterface>(ir);
    combiner.is_some_and(|op| op.updated_operands(ir).contains(&site.index))
        && site.op.parent(ir).is_some_and(|parent| parent.is::<InParallelOp>(ir))
}

impl VerifyRegions for InParallelOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let is_shared = |value: Value| value.argument_of(ir) == Some(self.block(ir)) && value.ty(ir).is_tensor();
        for op in self.region(ir).ops(ir) {
            let combiner = op.interface::<AnyParallelCombiningOpInterface>(ir).ok_or_else(|| {
                let name = op.name(ir);
                self.error(ir, format_args!("holds only compiled ops with ParallelCombiningOpInterface, not '{name}'"))
            })?;
            let mut updated = combiner.updated_operands(ir);
            ensure!(ir, op, !updated.is_empty(), "needs a shared tensor to update");
            let fits = updated.all(|index| is_shared(op.operand(ir, index)));
            ensure!(ir, op, fits, "can only insert into a tensor that its loop shares");
        }
        Ok(())
    }
}

const GRID: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl ForallOp {
    /// The lower bounds, the upper bounds and the steps.
    pub fn grid(self, ir: &Ir) -> [List<Mixed>; 3] {
        self.lists(ir).map(|(statics, values)| Mixed::zip(statics, &values))
    }

    fn lists(self, ir: &Ir) -> [(&'static [i64], List<Value>); 3] {
        [
            (self.static_lower_bound(ir), self.dynamic_lower_bound(ir)),
            (self.static_upper_bound(ir), self.dynamic_upper_bound(ir)),
            (self.static_step(ir), self.dynamic_step(ir)),
        ]
    }
}

impl Syntax for ForallOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let mut arguments = parse_counters(p)?;
        let is_normalized = p.eat("in");
        for (group, (before, default)) in [("=", Some(0)), ("to", None), ("step", Some(1))].into_iter().enumerate() {
            let (operands, statics) = match default.filter(|_| is_normalized) {
                Some(default) => (Vec::new(), Attr::dense_array(Type::I64, &vec![default; arguments.len()])),
                None => p.expect(if is_normalized { "" } else { before }).and_then(|()| parse_paren_index_list(p))?,
            };
            let values = p.values_of(&operands, Type::INDEX)?;
            p.state.set_operands(group, &values);
            p.state.set_attr(GRID[group], statics);
        }
        if p.eat("shared_outs") {
            let ((names, initial), types) = (parse_assignments(p)?, p.arrow_types()?);
            let values = p.values(&initial, &types)?;
            p.state.set_operands(3, &values);
            arguments.extend(names.into_iter().zip(&types).map(|(name, ty)| Argument::new(name, *ty)));
            p.state.result_types = types;
        }
        parse_body(p, &arguments)?;
        let end = p.state.regions[0].ops(p.ir()).last().and_then(|last| last.cast::<InParallelOp>(p.ir()));
        if let Some(region) =
            end.and_then(|end| end.regions(p.ir()).first().copied()).filter(|region| region.is_empty(p.ir()))
        {
            p.ir_mut().add_block(region, &[]);
        }
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, lists, outputs) = (p.ir(), self.lists(p.ir()), self.outputs(p.ir()));
        let (arguments, rank) = (self.region(ir).arguments(ir), lists[0].0.len());
        let is_all = |list: usize, constant| lists[list].0.iter().all(|bound| *bound == constant);
        let is_normalized = is_all(0, 0) && is_all(2, 1);
        p.print((" (", &arguments[..rank], ")"));
        let words = if is_normalized { ["", " in ", ""] } else { [" = ", " to ", " step "] };
        for (before, (statics, values)) in words.into_iter().zip(lists).filter(|(before, _)| !before.is_empty()) {
            p.print(before);
            print_paren_index_list(p, values, Attr::dense_array(Type::I64, statics));
        }
        if !outputs.is_empty() {
            p.print(" shared_outs");
            print_assignments(p, &arguments[rank..], &outputs);
            p.print((" -> (", self.result_types(ir), ")"));
        }
        p.print(" ");
        p.region_body(self.region(ir), !outputs.is_empty());
        p.attr_dict(&[&GRID[..], &["operandSegmentSizes"]].concat());
    }
}

impl VerifyRegions for ForallOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (lists, shared) = (self.lists(ir), types_of(ir, &self.outputs(ir)));
        let rank = lists[0].0.len();
        let is_whole = lists.iter().all(|(statics, values)| statics.len() == rank && fills(statics, values));
        ensure!(ir, self, is_whole, "needs a lower bound, an upper bound and a step for each dimension");
        ensure!(ir, self, shared == self.result_types(ir), "must have the types of its shared tensors as its results");
        let wanted = [&vec![Type::INDEX; rank][..], &shared].concat();
        ensure!(
            ir,
            self,
            types_of(ir, &self.region(ir).arguments(ir))[..] == wanted,
            "needs a body that takes {wanted:?}"
        );
        ensure!(
            ir,
            self,
            self.mapping(ir).is_none_or(|mapping| mapping.is_empty() || mapping.len() == rank),
            "needs a mapping for each dimension"
        );
        let writes = self.region(ir).ops(ir).last().into_iter().flat_map(|end| end.descendants(ir));
        ensure!(
            ir,
            self,
            !shared.is_empty() || writes.count() == 0,
            "shares no tensor, so 'scf.forall.in_parallel' must be empty"
        );
        Ok(())
    }
}
