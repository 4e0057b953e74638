//! `reduce` and `while`.

use itertools::Itertools;
use terrace::define::OpDef;
use terrace::*;

use crate::stablehlo::*;

impl ReduceOp {
    /// The op that its body is, if that can be written as `applies`.
    fn applied(self, ir: &Ir) -> Option<Op> {
        let (op, end) = self.body(ir).ops(ir).collect_tuple()?;
        let is_plain = can_apply(op.def(ir)) && op.attrs(ir).chain(end.attrs(ir)).next().is_none();
        let is_whole = op.operands(ir) == self.body(ir).arguments(ir) && end.operands(ir) == op.results(ir);
        (is_plain && is_whole && op.operand_count(ir) == 2 && op.result_types(ir)[..] == self.operand_types(ir)[1..])
            .then_some(op)
    }
}

fn can_apply(def: &OpDef) -> bool {
    def.dialect_name() == "stablehlo" && def.schema.traits.contains(Traits::COMMUTATIVE)
}

fn body_that_applies(p: &mut OpParser, def: &'static OpDef, ty: Type) -> Region {
    let (region, mut state) = (p.empty_region(), OpState::new(def));
    let ir = p.ir_mut();
    let block = ir.add_block(region, &[ty, ty]);
    (state.operands, state.result_types) = (block.arguments(ir), List::from_slice(&[ty]));
    ir.at(Cursor::End(block), |ir| {
        let results = ir.insert(state).results(ir);
        ReturnOp::create(ir, &results);
    });
    region
}

fn expect_all(p: &mut Parser, tokens: &[&str]) -> Result<()> {
    tokens.iter().try_for_each(|token| p.expect(token))
}

/// `reducer(%a: T, %b: T) (…) { … }`, with a pair for each input.
fn parse_reducer(p: &mut OpParser) -> Result<Region> {
    p.expect("reducer")?;
    let (mut firsts, mut seconds) = (Vec::new(), Vec::new());
    while p.eat("(") {
        firsts.push(p.argument()?);
        seconds.push(p.expect(",").and_then(|()| p.argument())?);
        p.expect(")")?;
    }
    p.region(&[firsts, seconds].concat())
}

impl Syntax for ReduceOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let pairs = p.separated(|p| {
            let input = p.expect("(").and_then(|()| p.operand())?;
            let init = expect_all(p, &["init", ":"]).and_then(|()| p.operand())?;
            p.expect(")").map(|()| (input, init))
        })?;
        let mut applied = None;
        if pairs.len() == 1 && p.eat("applies") {
            let def = OpDef::named(p.peek_keyword()).filter(|def| can_apply(def));
            applied = Some(def.ok_or_else(|| p.expected("a commutative op of 'stablehlo'"))?);
            p.keyword()?;
        }
        let dimensions = expect_all(p, &["across", "dimensions", "="]).and_then(|()| p.bracketed_array(Type::I64))?;
        p.state.set_attr("dimensions", dimensions);
        let (types, results) = p.attr_dict().and_then(|()| p.expect(":")).and_then(|()| p.signature())?;
        let (inputs, inits): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (p.state.operands, p.state.result_types) = (p.values(&[inputs, inits].concat(), &types)?, results);
        let body = match applied {
            Some(def) => body_that_applies(p, def, types[1]),
            None => parse_reducer(p)?,
        };
        p.state.regions.push(body);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, applied) = (p.ir(), self.applied(p.ir()));
        for (index, (input, init)) in self.inputs(ir).into_iter().zip(self.init_values(ir)).enumerate() {
            p.print((if index > 0 { ", (" } else { "(" }, input, " init: ", init, ")"));
        }
        p.print(applied.map(|op| (" applies ", op.name(ir))));
        p.display(format_args!(" across dimensions = {:?}", self.dimensions(ir)));
        p.attr_dict(&["dimensions"]);
        p.print(" : ");
        p.signature(&self.operand_types(ir), &self.result_types(ir));
        if applied.is_none() {
            p.newline();
            p.print(" reducer");
            let arguments = self.body(ir).arguments(ir);
            for (first, second) in arguments.iter().zip(&arguments[arguments.len() / 2..]) {
                for (before, argument) in [("(", first), (", ", second)] {
                    p.print(before);
                    p.argument(*argument, None);
                }
                p.print(") ");
            }
            p.print(" ");
            p.region_body(self.body(ir), true);
        }
    }
}

impl Syntax for WhileOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let pairs = p.list("(", ")", |p| Ok((p.operand()?, p.expect("=").and_then(|()| p.operand())?)))?;
        let (names, inits): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let types = if inits.is_empty() { List::new() } else { p.expect(":").and_then(|()| p.types())? };
        let arguments = names.into_iter().zip(&types).map(|(name, ty)| Argument::new(name, *ty)).collect_vec();
        (p.state.operands, p.state.result_types) = (p.values(&inits, &types)?, types);
        p.attr_dict_with_keyword()?;
        for keyword in ["cond", "do"] {
            let region = p.expect(keyword).and_then(|()| p.region(&arguments))?;
            p.state.regions.push(region);
        }
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print("(");
        for (index, (argument, init)) in self.body(ir).arguments(ir).into_iter().zip(self.inits(ir)).enumerate() {
            p.print(((index > 0).then_some(", "), argument, " = ", init));
        }
        p.print((")", (self.operand_count(ir) > 0).then(|| (" : ", self.operand_types(ir)))));
        p.attr_dict_with_keyword(&[]);
        p.newline();
        p.print("cond ");
        p.region_body(self.cond(ir), true);
        p.print(" do ");
        p.region_body(self.body(ir), true);
    }
}

impl ResultNames for WhileOp {
    fn result_name(self, _: &Ir, _: usize, _: &mut String) {}

    /// Both regions start from the same names, so they give their arguments the same ones.
    fn argument_name(self, _: &Ir, _: Value, name: &mut String) {
        name.push_str("iterArg");
    }
}
