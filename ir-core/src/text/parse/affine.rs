//! Affine maps and sets.

use super::{OpParser, Operand, Parser, nested};
use crate::{AffineExpr, AffineMap, AffineOperator, Error, IntegerSet, Result};

/// Reads a dimension or symbol.
type Leaf<'a, P> = &'a mut dyn FnMut(&mut P) -> Result<AffineExpr>;

fn operand<P: AsMut<Parser>>(p: &mut P, leaf: Leaf<P>) -> Result<AffineExpr> {
    let parser = p.as_mut();
    if parser.peek().is_ascii_digit() || parser.peek() == b'-' && parser.ahead(1).is_ascii_digit() {
        parser.integer().map(AffineExpr::constant)
    } else if parser.eat("-") {
        Ok(-nested(p, |p| operand(p, leaf))?)
    } else if parser.eat("(") {
        let inner = nested(p, |p| sum(p, leaf))?;
        p.as_mut().expect(")")?;
        Ok(inner)
    } else {
        leaf(p)
    }
}

fn product<P: AsMut<Parser>>(p: &mut P, leaf: Leaf<P>) -> Result<AffineExpr> {
    use AffineOperator::{CeilDiv, FloorDiv, Mod, Mul};
    let mut left = operand(p, leaf)?;
    loop {
        let loc = p.as_mut().loc();
        let mut operators = [("*", Mul), ("floordiv", FloorDiv), ("ceildiv", CeilDiv), ("mod", Mod)].into_iter();
        let Some((token, operator)) = operators.find(|(token, _)| p.as_mut().eat(token)) else { return Ok(left) };
        let right = operand(p, leaf)?;
        if !(right.is_symbolic() || operator == Mul && left.is_symbolic()) {
            return Err(Error::new(loc, format!("this is not affine: '{token}' needs a constant or symbolic operand")));
        }
        left = AffineExpr::binary(operator, left, right);
        p.as_mut().check_depth(left.depth())?;
    }
}

fn sum<P: AsMut<Parser>>(p: &mut P, leaf: Leaf<P>) -> Result<AffineExpr> {
    let mut left = product(p, leaf)?;
    loop {
        left = match () {
            () if p.as_mut().eat("+") => left + product(p, leaf)?,
            () if p.as_mut().eat("-") => left - product(p, leaf)?,
            () => return Ok(left),
        };
        p.as_mut().check_depth(left.depth())?;
    }
}

/// The names that a map or set declares.
#[derive(Default)]
struct Inputs {
    names: rustc_hash::FxHashMap<&'static str, AffineExpr>,
    dims: u32,
    symbols: u32,
}

impl Parser {
    fn affine_inputs(&mut self) -> Result<Inputs> {
        let mut inputs = Inputs::default();
        let mut declare = |p: &mut Parser, open, close, make: fn(u32) -> AffineExpr| -> Result<u32> {
            let names = p.list(open, close, |p| Ok((p.loc(), p.keyword()?)))?;
            for (position, (loc, name)) in (0..).zip(&names) {
                if inputs.names.insert(name, make(position)).is_some() {
                    return Err(Error::new(*loc, format!("'{name}' is declared twice")));
                }
            }
            Ok(names.len() as u32)
        };
        let dims = declare(self, "(", ")", AffineExpr::dim)?;
        let symbols = if self.sees("[") { declare(self, "[", "]", AffineExpr::symbol)? } else { 0 };
        Ok(Inputs { dims, symbols, ..inputs })
    }

    fn affine_expr(&mut self, inputs: &Inputs) -> Result<AffineExpr> {
        sum(self, &mut |p: &mut Parser| match inputs.names.get(p.peek_keyword()) {
            Some(expr) => p.keyword().map(|_| *expr),
            None if p.peek_keyword().is_empty() => Err(p.expected("an affine expression")),
            None => Err(p.error(format!("'{}' is not a dimension or symbol", p.peek_keyword()))),
        })
    }

    /// `(dims)[symbols] -> (results)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let inputs = self.affine_inputs()?;
        self.expect("->")?;
        Ok(AffineMap::new(inputs.dims, inputs.symbols, &self.list("(", ")", |p| p.affine_expr(&inputs))?))
    }

    /// `(dims)[symbols] : (constraints)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let inputs = self.affine_inputs()?;
        self.expect(":")?;
        let mut constraints = self.list("(", ")", |p| {
            let left = p.affine_expr(&inputs)?;
            let relation = [">", "<", "="].into_iter().find(|token| p.eat(token)).filter(|_| p.eat("="));
            let relation = relation.ok_or_else(|| p.error("expected '>=', '<=' or '=='"))?;
            let right = p.affine_expr(&inputs)?;
            Ok((if relation == "<" { right - left } else { left - right }, relation == "="))
        })?;
        if constraints.is_empty() {
            constraints.push((0.into(), true));
        }
        let (exprs, equalities): (Vec<_>, Vec<_>) = constraints.into_iter().unzip();
        Ok(IntegerSet::new(AffineMap::new(inputs.dims, inputs.symbols, &exprs), &equalities))
    }
}

impl OpParser<'_> {
    /// Expressions over values, as in `[%i + 1, symbol(%n)]`. The operands are the dimensions, then the symbols.
    pub fn affine_operands(&mut self, open: &str, close: &str) -> Result<(AffineMap, Vec<Operand>)> {
        self.affine_operands_by(|p, expr| p.list(open, close, expr))
    }

    /// The same in any syntax: `read` gets a function that reads one expression, and gives the map's results.
    pub fn affine_operands_by(
        &mut self,
        read: impl FnOnce(&mut Self, &mut dyn FnMut(&mut Self) -> Result<AffineExpr>) -> Result<Vec<AffineExpr>>,
    ) -> Result<(AffineMap, Vec<Operand>)> {
        let (mut dims, mut symbols) = (Vec::<Operand>::new(), Vec::<Operand>::new());
        let mut leaf = |p: &mut Self| {
            let symbolic = p.eat("symbol");
            p.expect(if symbolic { "(" } else { "" })?;
            let operand = p.operand()?;
            p.expect(if symbolic { ")" } else { "" })?;
            let place =
                |known: &[Operand]| known.iter().position(|other| other.is_same(operand)).map(|place| place as u32);
            let known = place(&dims).map(AffineExpr::dim).or_else(|| place(&symbols).map(AffineExpr::symbol));
            Ok(known.unwrap_or_else(|| {
                let list = if symbolic { &mut symbols } else { &mut dims };
                list.push(operand);
                (if symbolic { AffineExpr::symbol } else { AffineExpr::dim })(list.len() as u32 - 1)
            }))
        };
        let results = read(self, &mut |p| sum(p, &mut leaf))?;
        let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, &results);
        dims.append(&mut symbols);
        Ok((map, dims))
    }
}
