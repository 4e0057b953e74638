//! Text to a tree.

use itertools::Itertools;
use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};
use terrace::{Error, Loc, Result, Source, with_stack};

use super::ast::*;

/// The most levels of brackets, and of operators in one expression.
const DEEPEST: usize = 1000;
/// Enough for that many levels of the grammar's rules, in a debug build too.
const STACK: usize = 64 << 20;

#[derive(pest_derive::Parser)]
#[grammar = "toy/front/toy.pest"]
struct Grammar;

type Pair = pest::iterators::Pair<'static, Rule>;

fn describe(rule: Rule) -> &'static str {
    match rule {
        Rule::EOI => "the end of the file",
        Rule::structure | Rule::struct_word => "'struct'",
        Rule::function | Rule::def_word => "'def'",
        Rule::member | Rule::declaration | Rule::var_word => "'var'",
        Rule::returning | Rule::return_word => "'return'",
        Rule::parameter | Rule::name | Rule::reference => "a name",
        Rule::number | Rule::size => "a number",
        Rule::operator => "an operator",
        Rule::arguments | Rule::open_paren => "'('",
        Rule::block | Rule::struct_literal | Rule::open_brace => "'{'",
        Rule::tensor | Rule::open_bracket => "'['",
        Rule::shape | Rule::open_angle => "'<'",
        Rule::close_paren => "')'",
        Rule::close_brace => "'}'",
        Rule::close_bracket => "']'",
        Rule::close_angle => "'>'",
        Rule::comma => "','",
        Rule::semicolon => "';'",
        Rule::equals => "'='",
        _ => "an expression",
    }
}

fn too_deep(loc: Loc) -> Error {
    Error::new(loc, format!("the expression is nested past the limit of {DEEPEST} levels"))
}

fn check_nesting(source: &Source) -> Result<()> {
    let (mut depth, mut in_comment) = (0usize, false);
    for (offset, byte) in source.text().bytes().enumerate() {
        match byte {
            b'#' | b'\n' => in_comment = byte == b'#',
            _ if in_comment => {}
            b'(' | b'[' | b'{' if depth == DEEPEST => return Err(too_deep(source.loc(offset))),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

fn syntax_error(source: &Source, error: pest::error::Error<Rule>) -> Error {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else {
        return Error::new(source.loc(offset), error.variant.message());
    };
    // A statement that lacks its end is wrong on its own line, not on the next.
    let before = source.text()[..offset].trim_end();
    let ends_early = positives.contains(&Rule::semicolon)
        && positives.contains(&Rule::operator)
        && source.text()[before.len()..offset].contains('\n');
    let expected = positives.iter().copied().map(describe).unique().join(" or ");
    Error::new(source.loc(if ends_early { before.len() } else { offset }), format!("expected {expected}"))
}

impl Program {
    /// Reads Toy's text.
    pub fn parse(source: &'static Source) -> Result<Program> {
        check_nesting(source)?;
        let pairs = stacker::grow(STACK, || Grammar::parse(Rule::program, source.text()))
            .map_err(|error| syntax_error(source, error))?;
        let items = pairs.filter(|pair| pair.as_rule() != Rule::EOI).map(|pair| Builder(source).item(pair));
        Ok(Program { items: items.collect::<Result<_>>()?, loc: source.loc(0) })
    }
}

fn children(pair: &Pair, rule: Rule) -> impl Iterator<Item = Pair> + use<> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

fn name(pair: &Pair) -> &'static str {
    children(pair, Rule::name).last().map_or("", |name| name.as_str())
}

fn is_operand(pair: &Pair) -> bool {
    matches!(pair.as_rule(), Rule::number | Rule::tensor | Rule::struct_literal | Rule::reference | Rule::expression)
}

#[derive(Clone, Copy)]
struct Builder(&'static Source);

impl Builder {
    fn loc(self, pair: &Pair) -> Loc {
        self.0.loc(pair.as_span().start())
    }

    fn item(self, pair: Pair) -> Result<Item> {
        let (name, loc) = (name(&pair), self.loc(&pair));
        let variables = |rule| children(&pair, rule).map(|variable| self.variable(&variable)).collect::<Result<_>>();
        if pair.as_rule() == Rule::structure {
            return Ok(Item::Struct { name, members: variables(Rule::member)?, loc });
        }
        let statements =
            children(&pair, Rule::block).flat_map(Pair::into_inner).filter_map(|pair| self.statement(pair).transpose());
        Ok(Item::Function(Function {
            name,
            parameters: variables(Rule::parameter)?,
            body: statements.collect::<Result<_>>()?,
            loc,
        }))
    }

    fn variable(self, pair: &Pair) -> Result<Variable> {
        let size = |size: Pair| size.as_str().parse().map_err(|_| Error::new(self.loc(&size), "the size is too large"));
        let sizes = children(pair, Rule::shape).flat_map(|shape| children(&shape, Rule::size)).map(size);
        let ty = match children(pair, Rule::name).collect_tuple() {
            Some((ty, _)) => VariableType::Struct(ty.as_str()),
            None => VariableType::Tensor(sizes.collect::<Result<_>>()?),
        };
        Ok(Variable { name: name(pair), ty, loc: self.loc(pair) })
    }

    fn statement(self, pair: Pair) -> Result<Option<Statement>> {
        let value = || children(&pair, Rule::expression).next().map(|value| self.expr(value)).transpose();
        Ok(match pair.as_rule() {
            Rule::returning => Some(Statement::Return(value()?, self.loc(&pair))),
            Rule::declaration => {
                Some(self.variable(&pair)?).zip(value()?).map(|(variable, value)| Statement::Declare(variable, value))
            }
            Rule::expression => Some(Statement::Expr(self.expr(pair)?)),
            _ => None,
        })
    }

    fn node(self, kind: ExprKind, loc: Loc) -> Result<Expr> {
        let parts: &[Expr] = match &kind {
            ExprKind::StructLiteral(parts) | ExprKind::Call(_, parts) => parts,
            ExprKind::Binary(_, parts) => &parts[..],
            ExprKind::Literal { .. } | ExprKind::Variable(_) => &[],
        };
        let depth = parts.iter().map(|part| part.depth + 1).max().unwrap_or(0);
        if depth > DEEPEST { Err(too_deep(loc)) } else { Ok(Expr { kind, loc, depth }) }
    }

    fn operands(self, pair: Pair) -> Result<Vec<Expr>> {
        with_stack(|| pair.into_inner().filter(is_operand).map(|operand| self.expr(operand)).collect())
    }

    fn expr(self, pair: Pair) -> Result<Expr> {
        let loc = self.loc(&pair);
        let kind = match pair.as_rule() {
            Rule::expression => return self.chain(pair),
            Rule::struct_literal => ExprKind::StructLiteral(self.operands(pair)?),
            Rule::reference => match children(&pair, Rule::arguments).next() {
                Some(arguments) => ExprKind::Call(name(&pair), self.operands(arguments)?),
                None => ExprKind::Variable(name(&pair)),
            },
            _ => {
                let mut elements = Vec::new();
                ExprKind::Literal { shape: self.literal(pair, &mut elements)?, elements }
            }
        };
        self.node(kind, loc)
    }

    /// Adds a literal's elements, and gives its shape.
    fn literal(self, pair: Pair, elements: &mut Vec<f64>) -> Result<Vec<i64>> {
        if pair.as_rule() == Rule::number {
            elements.extend(pair.as_str().parse::<f64>());
            return Ok(Vec::new());
        }
        let (mut count, mut inner) = (0, None);
        for row in pair.into_inner().filter(is_operand) {
            let (loc, shape) = (self.loc(&row), with_stack(|| self.literal(row, elements))?);
            if *inner.get_or_insert_with(|| shape.clone()) != shape {
                return Err(Error::new(loc, "the literal is ragged: this row's shape is not that of the first"));
            }
            count += 1;
        }
        Ok(std::iter::once(count).chain(inner.into_iter().flatten()).collect())
    }

    /// Operands with operators between, joined by precedence. As in the tutorial, an operation is placed at its right operand.
    fn chain(self, pair: Pair) -> Result<Expr> {
        let precedence = |operator: char| ["+-", "*", "."].iter().position(|level| level.contains(operator));
        let mut operators = children(&pair, Rule::operator).filter_map(|operator| operator.as_str().chars().next());
        let mut waiting: Vec<(Expr, char, Option<Loc>)> = Vec::new();
        for operand in pair.clone().into_inner().filter(is_operand) {
            waiting.last_mut().into_iter().for_each(|(.., loc)| *loc = Some(self.loc(&operand)));
            let (mut right, next) = (with_stack(|| self.expr(operand))?, operators.next());
            while let Some((left, operator, loc)) =
                waiting.pop_if(|(_, operator, _)| precedence(*operator) >= next.and_then(precedence))
            {
                right = self.node(ExprKind::Binary(operator, Box::new([left, right])), loc.unwrap_or_default())?;
            }
            match next {
                Some(operator) => waiting.push((right, operator, None)),
                None => return Ok(right),
            }
        }
        Err(Error::new(self.loc(&pair), "expected an expression"))
    }
}
