//! Affine expressions, maps and sets.

use std::num::NonZeroU32;
use std::ops::{Add, Mul, Neg, Rem, Sub};

use num_integer::Integer;

use crate::intern::Interner;
use crate::{Attr, AttrKind, with_stack};

static EXPRESSIONS: Interner<Node> = Interner::new();
static LISTS: Interner<Box<[AffineExpr]>> = Interner::new();

/// An interned affine expression. The operators simplify as they build.
///
/// ```
/// # use terrace_ir_core::*;
/// let row = (AffineExpr::dim(0) * 8 + 3).floor_div(8);
/// assert_eq!(row.substitute(&[5.into()], &[]).as_constant(), Some(5));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineExpr(NonZeroU32);

/// What an affine expression is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    /// The dimension with this number.
    Dim(u32),
    /// The symbol with this number.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator, with its left and right operands.
    Binary(AffineOperator, AffineExpr, AffineExpr),
}

/// An operator of affine expressions. A difference is a sum with a product by -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, which is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

/// An expression with what is known of it, so that asking costs no walk.
#[derive(PartialEq, Eq, Hash)]
struct Node {
    kind: AffineKind,
    symbolic: bool,
    divisor: i64,
    depth: u32,
}

use AffineKind::{Binary, Constant, Dim, Symbol};
use AffineOperator::{CeilDiv, FloorDiv, Mod};

impl AffineExpr {
    /// The expression as given, with nothing simplified.
    pub fn new(kind: AffineKind) -> Self {
        let (symbolic, divisor, depth) = match kind {
            Dim(_) => (false, 1, 0),
            Symbol(_) => (true, 1, 0),
            Constant(value) => (true, value.checked_abs().unwrap_or(1), 0),
            Binary(operator, left, right) => {
                let (a, b) = (left.node(), right.node());
                let divisor = match (operator, right.as_constant()) {
                    (AffineOperator::Add | Mod, _) => a.divisor.gcd(&b.divisor),
                    (AffineOperator::Mul, _) => a.divisor.checked_mul(b.divisor).unwrap_or(1),
                    (_, Some(by)) if by > 0 && a.divisor % by == 0 => a.divisor / by,
                    _ => 1,
                };
                (a.symbolic && b.symbolic, divisor, a.depth.max(b.depth) + 1)
            }
        };
        AffineExpr(EXPRESSIONS.intern(Node { kind, symbolic, divisor, depth }))
    }

    /// The dimension with this number, as in `d0`.
    pub fn dim(position: u32) -> Self {
        Self::new(Dim(position))
    }

    /// The symbol with this number, as in `s0`.
    pub fn symbol(position: u32) -> Self {
        Self::new(Symbol(position))
    }

    /// A number.
    pub fn constant(value: i64) -> Self {
        Self::new(Constant(value))
    }

    fn node(self) -> &'static Node {
        EXPRESSIONS.get(self.0)
    }

    /// Its outermost part.
    pub fn kind(self) -> AffineKind {
        self.node().kind
    }

    /// How many operators deep it is.
    pub fn depth(self) -> u32 {
        self.node().depth
    }

    /// The number, if it is just one.
    pub fn as_constant(self) -> Option<i64> {
        if let Constant(value) = self.kind() { Some(value) } else { None }
    }

    /// Whether no dimension is in it.
    pub fn is_symbolic(self) -> bool {
        self.node().symbolic
    }

    /// Whether it is certain to be a multiple of a positive number.
    pub fn is_multiple_of(self, factor: i64) -> bool {
        factor > 0 && self.node().divisor % factor == 0
    }

    /// `x` and `c`, for `x operator c`.
    fn with_constant(self, wanted: AffineOperator) -> Option<(Self, i64)> {
        match self.kind() {
            Binary(operator, left, right) if operator == wanted => Some((left, right.as_constant()?)),
            _ => None,
        }
    }

    /// Applies an operator, and simplifies where that is cheap. Rust's operators call this.
    pub fn binary(operator: AffineOperator, left: Self, right: Self) -> Self {
        let simplified = with_stack(|| match operator {
            AffineOperator::Add => left.simplify_sum(right),
            AffineOperator::Mul => left.simplify_product(right),
            _ => left.simplify_division(operator, right.as_constant().filter(|by| *by > 0)?),
        });
        simplified.unwrap_or_else(|| Self::new(Binary(operator, left, right)))
    }

    /// The quotient, rounded down.
    pub fn floor_div(self, by: impl Into<Self>) -> Self {
        Self::binary(FloorDiv, self, by.into())
    }

    /// The quotient, rounded up.
    pub fn ceil_div(self, by: impl Into<Self>) -> Self {
        Self::binary(CeilDiv, self, by.into())
    }

    /// Constants go last, then symbols, and two lone names go in order.
    fn belongs_after(self, other: Self) -> bool {
        match (self.kind(), other.kind()) {
            (_, Constant(_)) => false,
            (Constant(_), _) => true,
            (Dim(a), Dim(b)) | (Symbol(a), Symbol(b)) => a > b,
            _ => self.is_symbolic() && !other.is_symbolic(),
        }
    }

    fn simplify_sum(self, other: Self) -> Option<Self> {
        if let (Constant(a), Constant(b)) = (self.kind(), other.kind()) {
            return a.checked_add(b).map(Self::constant);
        }
        if self.belongs_after(other) {
            return Some(other + self);
        }
        let shifted = self.with_constant(AffineOperator::Add);
        match (shifted, other.as_constant()) {
            (_, Some(0)) => return Some(self),
            (Some((rest, a)), Some(b)) => return Some(rest + a.checked_add(b)?),
            _ => {}
        }
        let scaled = |expr: Self| expr.with_constant(AffineOperator::Mul).unwrap_or((expr, 1));
        let ((x, a), (y, b)) = (scaled(self), scaled(other));
        if x == y {
            return Some(x * a.checked_add(b)?);
        }
        if let Some((rest, constant)) = shifted {
            return Some(rest + other + constant);
        }
        // x - (x floordiv q) * q is x mod q.
        match y.kind() {
            Binary(FloorDiv, inner, q) if inner == self && b < 0 && q.as_constant() == b.checked_neg() => {
                Some(self % q)
            }
            Binary(AffineOperator::Mul, quotient, q) if b == -1 && quotient.kind() == Binary(FloorDiv, self, q) => {
                Some(self % q)
            }
            _ => None,
        }
    }

    fn simplify_product(self, other: Self) -> Option<Self> {
        if let (Constant(a), Constant(b)) = (self.kind(), other.kind()) {
            return a.checked_mul(b).map(Self::constant);
        }
        if self.belongs_after(other) {
            return Some(other * self);
        }
        match (self.with_constant(AffineOperator::Mul), other.as_constant()) {
            (_, Some(1)) => Some(self),
            (_, Some(0)) => Some(other),
            (Some((rest, a)), Some(b)) => Some(rest * a.checked_mul(b)?),
            (Some((rest, a)), None) => Some(rest * other * a),
            (None, _) => None,
        }
    }

    fn simplify_division(self, operator: AffineOperator, by: i64) -> Option<Self> {
        let divide = |expr: Self| Self::binary(operator, expr, by.into());
        match (operator, self.kind()) {
            (_, Constant(value)) => operator.apply(value, by).map(Self::constant),
            (Mod, _) if self.is_multiple_of(by) => Some(0.into()),
            (Mod, Binary(AffineOperator::Add, left, right)) if left.is_multiple_of(by) => Some(divide(right)),
            (Mod, Binary(AffineOperator::Add, left, right)) if right.is_multiple_of(by) => Some(divide(left)),
            (Mod, _) => {
                self.with_constant(Mod).filter(|(_, outer)| *outer > 0 && outer % by == 0).map(|(x, _)| divide(x))
            }
            _ if by == 1 => Some(self),
            (FloorDiv, Binary(AffineOperator::Add, left, right))
                if left.is_multiple_of(by) || right.is_multiple_of(by) =>
            {
                Some(divide(left) + divide(right))
            }
            _ => self.with_constant(AffineOperator::Mul).filter(|(_, c)| c % by == 0).map(|(x, c)| x * (c / by)),
        }
    }

    /// Puts the given expressions in place of the dimensions and symbols.
    pub fn substitute(self, dims: &[Self], symbols: &[Self]) -> Self {
        match self.kind() {
            Dim(position) => dims.get(position as usize).copied().unwrap_or(self),
            Symbol(position) => symbols.get(position as usize).copied().unwrap_or(self),
            Constant(_) => self,
            Binary(operator, left, right) => {
                with_stack(|| Self::binary(operator, left.substitute(dims, symbols), right.substitute(dims, symbols)))
            }
        }
    }

    /// Adds `scale` times the expression to a sum of terms, in which the constant is the term 1.
    fn gather(self, scale: i64, terms: &mut crate::List<(Self, i64)>) -> Option<()> {
        let (term, factor) = match (self.kind(), self.with_constant(AffineOperator::Mul)) {
            (Binary(AffineOperator::Add, left, right), _) => {
                return with_stack(|| left.gather(scale, terms).and_then(|()| right.gather(scale, terms)));
            }
            (_, Some((inner, factor))) => return with_stack(|| inner.gather(scale.checked_mul(factor)?, terms)),
            (Constant(value), _) => (1.into(), scale.checked_mul(value)?),
            (Binary(operator, left, right), _) => {
                (with_stack(|| Self::binary(operator, left.collected(), right)), scale)
            }
            _ => (self, scale),
        };
        match terms.iter_mut().find(|(known, _)| *known == term) {
            Some((_, total)) => *total = total.checked_add(factor)?,
            None => terms.push((term, factor)),
        }
        Some(())
    }

    /// The same expression with its like terms collected: dimensions, then symbols, then the rest.
    pub fn collected(self) -> Self {
        let mut terms = crate::List::new();
        if self.depth() == 0 || self.gather(1, &mut terms).is_none() {
            return self;
        }
        terms.sort_by_key(|(term, _)| match term.kind() {
            Dim(position) => (0, position),
            Symbol(position) => (1, position),
            Binary(..) => (2, 0),
            Constant(_) => (3, 0),
        });
        terms.into_iter().fold(0.into(), |sum: Self, (term, factor)| sum + term * factor)
    }

    /// `self - other`, if that is constant.
    pub fn distance_from(self, other: Self) -> Option<i64> {
        (self - other).collected().as_constant()
    }

    /// Visits every part, operands first.
    pub fn walk(self, visit: &mut impl FnMut(Self)) {
        if let Binary(_, left, right) = self.kind() {
            with_stack(|| [left, right].iter().for_each(|side| side.walk(visit)));
        }
        visit(self);
    }
}

impl AffineOperator {
    /// Nothing on overflow, or where the operator is undefined.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            AffineOperator::Add => left.checked_add(right),
            AffineOperator::Mul => left.checked_mul(right),
            _ if right <= 0 => None,
            Mod => Some(left.rem_euclid(right)),
            FloorDiv => Some(left.div_euclid(right)),
            CeilDiv => Some(Integer::div_ceil(&left, &right)),
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        AffineExpr::constant(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $build:expr;)*) => {$(
        impl<T: Into<AffineExpr>> $trait<T> for AffineExpr {
            type Output = AffineExpr;

            fn $method(self, other: T) -> AffineExpr {
                let build: fn(AffineExpr, AffineExpr) -> AffineExpr = $build;
                build(self, other.into())
            }
        }
    )*};
}
operators! {
    Add add |a, b| AffineExpr::binary(AffineOperator::Add, a, b);
    Sub sub |a, b| AffineExpr::binary(AffineOperator::Add, a, b.neg());
    Mul mul |a, b| AffineExpr::binary(AffineOperator::Mul, a, b);
    Rem rem |a, b| AffineExpr::binary(Mod, a, b);
}

impl Neg for AffineExpr {
    type Output = AffineExpr;

    fn neg(self) -> AffineExpr {
        AffineExpr::binary(AffineOperator::Mul, self, (-1).into())
    }
}

fn intern_list(exprs: &[AffineExpr]) -> &'static [AffineExpr] {
    LISTS.get(LISTS.intern_borrowed(exprs, |exprs| exprs.into()))
}

/// `(dims)[symbols] -> (results)`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// How many dimensions it takes.
    pub dims: u32,
    /// How many symbols it takes.
    pub symbols: u32,
    /// The expressions that it gives.
    pub results: &'static [AffineExpr],
}

impl AffineMap {
    /// The results may name only so many dimensions and symbols.
    pub fn new(dims: u32, symbols: u32, results: &[AffineExpr]) -> Self {
        AffineMap { dims, symbols, results: intern_list(results) }
    }

    /// The map that takes nothing, and gives one number.
    pub fn constant(value: i64) -> Self {
        AffineMap::new(0, 0, &[value.into()])
    }

    /// The map that gives its dimensions in order.
    pub fn identity(dims: u32) -> Self {
        AffineMap::new(dims, 0, &(0..dims).map(AffineExpr::dim).collect::<crate::List<_>>())
    }

    /// How many dimensions and symbols it takes.
    pub fn inputs(self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// Whether it gives its dimensions in order.
    pub fn is_identity(self) -> bool {
        self.results.len() == self.dims as usize && (0..).zip(self.results).all(|(dim, expr)| expr.kind() == Dim(dim))
    }

    /// The value of a map with one result, which is constant.
    pub fn as_constant(self) -> Option<i64> {
        if let [only] = self.results { only.as_constant() } else { None }
    }
}

impl From<AffineMap> for Attr {
    fn from(map: AffineMap) -> Attr {
        Attr::new(AttrKind::AffineMap(map))
    }
}

/// The points at which each result of a map is zero, or at least zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    map: AffineMap,
    /// One `=` or `>` per result.
    relations: crate::Name,
}

impl IntegerSet {
    /// `equalities` says which results must be exactly zero.
    pub fn new(map: AffineMap, equalities: &[bool]) -> Self {
        assert_eq!(map.results.len(), equalities.len(), "each constraint is an equality or not");
        let relations: String = equalities.iter().map(|equal| if *equal { '=' } else { '>' }).collect();
        IntegerSet { map, relations: relations.as_str().into() }
    }

    /// The left side of each constraint, as a map's results.
    pub fn map(self) -> AffineMap {
        self.map
    }

    /// Each expression, and whether it is an equality.
    pub fn constraints(self) -> impl Iterator<Item = (AffineExpr, bool)> {
        self.map.results.iter().copied().zip(self.relations.as_str().bytes().map(|relation| relation == b'='))
    }
}

impl From<IntegerSet> for Attr {
    fn from(set: IntegerSet) -> Attr {
        Attr::new(AttrKind::IntegerSet(set))
    }
}
