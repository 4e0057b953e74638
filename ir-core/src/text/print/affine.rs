//! Affine expressions, maps and sets.

use super::{OpPrinter, Printer};
use crate::AffineKind::{Binary, Constant, Dim, Symbol};
use crate::{AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet, Value, with_stack};

/// Prints an expression, in parentheses if it is `tight` inside another. `leaf` prints dimensions and symbols.
fn expr<P: AsMut<Printer>>(p: &mut P, whole: AffineExpr, tight: bool, leaf: &impl Fn(&mut P, AffineKind)) {
    let (operator, left, right) = match whole.kind() {
        Constant(value) => return p.as_mut().print(value),
        Binary(operator, left, right) => (operator, left, right),
        kind => return leaf(p, kind),
    };
    let negated = |expr: AffineExpr| expr.as_constant().filter(|value| *value < 0)?.checked_neg();
    let part = |p: &mut P, before: &str, part, tight| {
        p.as_mut().text(before);
        with_stack(|| expr(p, part, tight, leaf));
    };
    p.as_mut().text(if tight { "(" } else { "" });
    if operator == AffineOperator::Mul && negated(right) == Some(1) {
        part(p, "-", left, true);
    } else {
        part(p, "", left, operator != AffineOperator::Add);
        match (operator, right.kind()) {
            (AffineOperator::Add, Binary(AffineOperator::Mul, term, factor)) if negated(factor) == Some(1) => {
                part(p, " - ", term, matches!(term.kind(), Binary(AffineOperator::Add, ..)));
            }
            (AffineOperator::Add, Binary(AffineOperator::Mul, term, factor)) if negated(factor).is_some() => {
                part(p, " - ", term, true);
                p.as_mut().print((" * ", negated(factor)));
            }
            (AffineOperator::Add, _) if negated(right).is_some() => p.as_mut().print((" - ", negated(right))),
            (AffineOperator::Add, _) => part(p, " + ", right, false),
            (AffineOperator::Mul, _) => part(p, " * ", right, true),
            (AffineOperator::Mod, _) => part(p, " mod ", right, true),
            (AffineOperator::FloorDiv, _) => part(p, " floordiv ", right, true),
            (AffineOperator::CeilDiv, _) => part(p, " ceildiv ", right, true),
        }
    }
    p.as_mut().text(if tight { ")" } else { "" });
}

impl Printer {
    pub(super) fn affine_expr(&mut self, whole: AffineExpr) {
        expr(self, whole, false, &|p, kind| match kind {
            Dim(position) => p.print(("d", position)),
            Symbol(position) => p.print(("s", position)),
            _ => {}
        });
    }

    fn affine_inputs(&mut self, map: AffineMap) {
        self.text("(");
        self.separated(0..map.dims, |p, position| p.print(("d", position)));
        self.text(")");
        if map.symbols > 0 {
            self.text("[");
            self.separated(0..map.symbols, |p, position| p.print(("s", position)));
            self.text("]");
        }
    }

    pub(super) fn affine_map(&mut self, map: AffineMap) {
        self.affine_inputs(map);
        self.text(" -> (");
        self.separated(map.results.iter().copied(), Printer::affine_expr);
        self.text(")");
    }

    pub(super) fn integer_set(&mut self, set: IntegerSet) {
        self.affine_inputs(set.map());
        self.text(" : (");
        self.separated(set.constraints(), |p, (constraint, is_equality)| {
            p.affine_expr(constraint);
            p.text(if is_equality { " == 0" } else { " >= 0" });
        });
        self.text(")");
    }
}

impl OpPrinter<'_> {
    /// The results of a map, with its operands in place of the dimensions and symbols: `%i + 1, symbol(%n)`.
    pub fn affine_operands(&mut self, map: AffineMap, operands: &[Value]) {
        let operand = |position: u32| operands.get(position as usize).copied();
        for (index, result) in map.results.iter().enumerate() {
            self.print(if index > 0 { ", " } else { "" });
            expr(self, *result, false, &|p, kind| match kind {
                Dim(position) => p.print(operand(position)),
                Symbol(position) => p.print(("symbol(", operand(map.dims + position), ")")),
                _ => {}
            });
        }
    }
}
