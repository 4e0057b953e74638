//! From text to the dialect.

use pest::Parser as _;
use pest::error::InputLocation;
use terrace::prelude::*;
use terrace::{Source, Visibility, with_stack};

use crate::{AddOp, BranchOp, CallOp, FuncOp, GetOp, JumpOp, LessOp, MulOp, NumberOp, ReturnOp, SetOp, SubOp};
use crate::{SumOp, VarOp, YieldOp};

#[derive(pest_derive::Parser)]
#[grammar = "tally.pest"]
struct Grammar;

type Pair = pest::iterators::Pair<'static, Rule>;

fn parts(pair: Pair) -> Vec<Pair> {
    pair.into_inner().collect()
}

/// Writes one function.
struct Writer<'a> {
    ir: &'a mut Ir,
    source: &'static Source,
    entry: Block,
    /// What each name stands for: a variable's cell, or the counter of a sum.
    scope: Vec<(&'static str, Value)>,
    /// The outermost sum around the cursor. Variables are read before it, since no expression changes them.
    sum: Option<Op>,
}

impl Writer<'_> {
    fn locate(&mut self, pair: &Pair) {
        self.ir.set_loc(self.source.loc(pair.as_span().start()));
    }

    fn find(&mut self, name: &Pair) -> Result<Value> {
        self.locate(name);
        let found = self.scope.iter().rev().find(|(known, _)| *known == name.as_str());
        found
            .map(|(_, value)| *value)
            .ok_or_else(|| Error::new(self.ir.loc(), format!("'{}' is not defined", name.as_str())))
    }

    fn declare(&mut self, name: &Pair, value: Value) {
        self.locate(name);
        let cell = self.ir.at(Cursor::start(self.ir, self.entry), VarOp::emit);
        SetOp::create(self.ir, cell, value);
        self.scope.push((name.as_str(), cell));
    }

    fn sum(&mut self, parts: &[Pair]) -> Result<Value> {
        let count = self.value(&parts[1])?;
        self.locate(&parts[0]);
        let (op, outer, cursor) = (SumOp::create(self.ir, count), self.sum, self.ir.cursor());
        let body = self.ir.add_block(op.body(self.ir), &[Type::I64]);
        self.ir.set_cursor(Cursor::End(body));
        self.scope.push((parts[0].as_str(), body.argument(self.ir, 0)));
        self.sum = outer.or(Some(*op));
        let term = self.value(&parts[2])?;
        YieldOp::create(self.ir, term);
        self.ir.set_cursor(cursor);
        self.scope.pop();
        self.sum = outer;
        Ok(op.result(self.ir))
    }

    fn value(&mut self, pair: &Pair) -> Result<Value> {
        let parts = parts(pair.clone());
        self.locate(pair);
        with_stack(|| match pair.as_rule() {
            Rule::number => match pair.as_str().parse() {
                Ok(number) => Ok(NumberOp::emit(self.ir, number)),
                Err(cause) => Err(Error::new(self.ir.loc(), format!("{cause}"))),
            },
            Rule::name => {
                let (found, cursor) = (self.find(pair)?, self.sum.map_or(self.ir.cursor(), Cursor::Before));
                Ok(if found.ty(self.ir) == Type::I64 { found } else { self.ir.at(cursor, |ir| GetOp::emit(ir, found)) })
            }
            Rule::sum => self.sum(&parts),
            Rule::call => {
                let values: Vec<Value> = parts[1..].iter().map(|part| self.value(part)).collect::<Result<_>>()?;
                self.locate(pair);
                Ok(CallOp::emit(self.ir, parts[0].as_str().into(), &values))
            }
            _ => parts[1..].chunks(2).try_fold(self.value(&parts[0])?, |lhs, step| {
                let rhs = self.value(&step[1])?;
                self.locate(&step[0]);
                Ok(match step[0].as_rule() {
                    Rule::plus => AddOp::emit(self.ir, lhs, rhs),
                    Rule::minus => SubOp::emit(self.ir, lhs, rhs),
                    Rule::times => MulOp::emit(self.ir, lhs, rhs),
                    _ => LessOp::emit(self.ir, lhs, rhs),
                })
            }),
        })
    }

    /// An `if`, or a `while`, whose body goes back to its test.
    fn branch(&mut self, parts: &[Pair], repeats: bool) -> Result<()> {
        let [test, body, after] = [(); 3].map(|()| self.ir.add_block(self.entry.region(self.ir), &[]));
        JumpOp::create(self.ir, &[], test);
        self.ir.set_cursor(Cursor::End(test));
        let (condition, outer) = (self.value(&parts[0])?, self.scope.len());
        BranchOp::create(self.ir, condition, &[], &[], body, after);
        self.ir.set_cursor(Cursor::End(body));
        with_stack(|| self.block(&parts[1]))?;
        self.scope.truncate(outer);
        JumpOp::create(self.ir, &[], if repeats { test } else { after });
        self.ir.set_cursor(Cursor::End(after));
        Ok(())
    }

    fn block(&mut self, block: &Pair) -> Result<()> {
        for statement in block.clone().into_inner() {
            let (rule, parts) = (statement.as_rule(), parts(statement));
            match rule {
                Rule::declaration => self.value(&parts[1]).map(|value| self.declare(&parts[0], value))?,
                Rule::assignment => {
                    let (value, cell) = (self.value(&parts[1])?, self.find(&parts[0])?);
                    SetOp::create(self.ir, cell, value);
                }
                _ => self.branch(&parts, rule == Rule::repetition)?,
            }
        }
        Ok(())
    }
}

fn function(ir: &mut Ir, source: &'static Source, pair: Pair) -> Result<()> {
    ir.set_loc(source.loc(pair.as_span().start()));
    let [marks @ .., name, names, block, result] = &parts(pair)[..] else { return Ok(()) };
    let names = parts(names.clone());
    let inputs = vec![Type::I64; names.len()];
    let op = FuncOp::create(ir, name.as_str(), Type::function(&inputs, &[Type::I64]));
    op.set_visibility(ir, if marks.is_empty() { Visibility::Private } else { Visibility::Public });
    let entry = ir.add_block(op.body(ir), &inputs);
    ir.at(Cursor::End(entry), |ir| {
        let arguments = entry.arguments(ir);
        let mut writer = Writer { ir, source, entry, scope: Vec::new(), sum: None };
        names.iter().zip(arguments).for_each(|(name, argument)| writer.declare(name, argument));
        writer.block(block)?;
        writer.value(result).map(|value| _ = ReturnOp::create(writer.ir, value))
    })
}

/// Reads a program, and verifies it.
pub fn read(ir: &mut Ir, source: &'static Source) -> Result<ModuleOp> {
    let functions = Grammar::parse(Rule::program, source.text()).map_err(|error| {
        let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
        Error::new(source.loc(offset), error.variant.message())
    })?;
    let module = ModuleOp::empty(ir);
    ir.set_cursor(Cursor::End(module.body(ir)));
    functions.into_iter().try_for_each(|pair| function(ir, source, pair))?;
    ir.verify(module).map(|()| module)
}
