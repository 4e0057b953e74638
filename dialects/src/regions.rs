//! The syntax, checks and rewrites that ops with regions share.

use terrace::*;

/// `(%argument = %initial, …)`.
pub fn parse_assignments(p: &mut OpParser) -> Result<(Vec<Operand>, Vec<Operand>)> {
    let assignment = |p: &mut OpParser| Ok((p.operand()?, p.expect("=").and_then(|()| p.operand())?));
    Ok(p.list("(", ")", assignment)?.into_iter().unzip())
}

pub fn print_assignments(p: &mut OpPrinter, arguments: &[Value], initial: &[Value]) {
    let assignments: List<_> =
        arguments.iter().zip(initial).map(|(argument, value)| (*argument, " = ", *value)).collect();
    p.print(("(", assignments, ")"));
}

/// `iter_args(%argument = %initial, …) -> (types)`, if it comes next. It sets the result types.
pub fn parse_carried(p: &mut OpParser) -> Result<(Vec<Argument>, List<Value>)> {
    if !p.eat("iter_args") {
        return Ok(Default::default());
    }
    let ((names, initial), types) = (parse_assignments(p)?, p.arrow_types()?);
    if names.len() != types.len() {
        return Err(Error::new(
            p.op_loc(),
            format!("the loop carries {} values, but has {} results", names.len(), types.len()),
        ));
    }
    let arguments = names.into_iter().zip(&types).map(|(name, ty)| Argument::new(name, *ty)).collect();
    let values = p.values(&initial, &types)?;
    p.state.result_types = types;
    Ok((arguments, values))
}

pub fn print_carried(p: &mut OpPrinter, arguments: &[Value], initial: &[Value]) {
    if !initial.is_empty() {
        p.print(" iter_args");
        print_assignments(p, arguments, initial);
        p.print((" -> (", types_of(p.ir(), initial), ")"));
    }
}

/// A region that ends in the op's implicit terminator.
pub fn parse_body(p: &mut OpParser, arguments: &[Argument]) -> Result<()> {
    let region = p.region(arguments)?;
    p.ensure_terminator(region);
    p.state.regions.push(region);
    Ok(())
}

/// `-> (types) {…} else {…} {attributes}`.
pub fn parse_branches(p: &mut OpParser) -> Result<()> {
    p.state.result_types = p.arrow_types()?;
    parse_body(p, &[])?;
    if p.eat("else") {
        parse_body(p, &[])?;
    } else {
        let empty = p.empty_region();
        p.state.regions.push(empty);
    }
    p.attr_dict()
}

/// The two regions of a condition, without its result types.
pub fn print_branches(p: &mut OpPrinter) {
    let (ir, op) = (p.ir(), p.op());
    for (before, region) in [" ", " else "].into_iter().zip(op.regions(ir)).filter(|(_, region)| !region.is_empty(ir)) {
        p.print(before);
        p.region_body(region, op.result_count(ir) > 0);
    }
}

/// The operands of the terminator of a region's one block.
pub fn yielded(ir: &Ir, region: Region) -> List<Value> {
    region.entry(ir).and_then(|block| block.last(ir)).map(|last| last.operands(ir)).unwrap_or_default()
}

/// Each region that has a block yields the op's result types, and with results none is empty.
pub fn verify_yields(ir: &Ir, op: Op) -> Result<()> {
    let wanted = op.result_types(ir);
    for (index, region) in op.regions(ir).into_iter().enumerate() {
        ensure!(ir, op, wanted.is_empty() || !region.is_empty(ir), "has results, so region #{index} cannot be empty");
        let given = types_of(ir, &yielded(ir, region));
        ensure!(ir, op, given == wanted, "has the results {wanted:?}, but region #{index} yields {given:?}");
    }
    Ok(())
}

/// The body takes the counter and then the carried values, which have the types of the results.
pub fn verify_counted_loop(ir: &Ir, op: Op, counter: Type, initial: &[Value]) -> Result<()> {
    let (carried, taken) = (types_of(ir, initial), types_of(ir, &op.region(ir, 0).arguments(ir)));
    ensure!(ir, op, carried == op.result_types(ir), "carries {carried:?}, which are not its result types");
    let fits = taken.split_first() == Some((&counter, &carried[..]));
    ensure!(ir, op, fits, "needs a body that takes '{counter}' and then {carried:?}, not {taken:?}");
    verify_yields(ir, op)
}

/// Puts a region's one block in the op's place, with `arguments` for its own.
pub fn replace_by_region(ir: &mut Ir, op: Op, region: Region, arguments: &[Value]) -> Option<()> {
    let Some(block) = region.entry(ir) else {
        ir.erase(op);
        return Some(());
    };
    let last = block.last(ir)?;
    ir.inline_block(block, Cursor::Before(op), arguments);
    ir.replace(op, &last.operands(ir));
    ir.erase(last);
    Some(())
}

/// The flows of an op that runs one of its regions. `chosen` says which, if that is known.
pub fn choice_flows(ir: &Ir, op: Op, terminator: Option<Op>, chosen: impl FnOnce() -> Option<usize>) -> Vec<Flow> {
    if let Some(terminator) = terminator {
        return Vec::from_iter(terminator.has(ir, Traits::RETURN_LIKE).then(|| Flow::out(&terminator.operands(ir))));
    }
    let regions = chosen().map_or_else(|| op.regions(ir), |index| List::from_slice(&[op.region(ir, index)]));
    regions
        .into_iter()
        .map(|region| if region.is_empty(ir) { Flow::out(&[]) } else { Flow::into_region(region, &[]) })
        .collect()
}

/// The flows of a counted loop. `runs` says whether its body runs at all, if that is known.
pub fn loop_flows(ir: &Ir, op: Op, terminator: Option<Op>, initial: &[Value], runs: Option<bool>) -> Vec<Flow> {
    let values = terminator.map_or_else(|| initial.into(), |terminator| terminator.operands(ir));
    let both = [(true, Flow::into_region(op.region(ir, 0), &values)), (false, Flow::out(&values))];
    both.into_iter().filter(|(enters, _)| terminator.is_some() || runs != Some(!enters)).map(|(_, flow)| flow).collect()
}
