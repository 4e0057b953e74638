//! A map with its operands.

use terrace::{AffineExpr, AffineKind, AffineMap, Ir, List, Op, Value, with_stack};

use super::validity::is_symbol;
use super::{AffineApplyOp, AffineMaxOp, AffineMinOp};

/// An expression is put in place of its `affine.apply` only while the result has at most this many parts.
const MOST_PARTS: usize = 256;

/// A map, and the values of its dimensions and then its symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoundMap {
    /// The expressions.
    pub map: AffineMap,
    /// One value for each of their inputs.
    pub operands: List<Value>,
}

/// Gives numbers to the values that a map really uses, in order of first use.
struct Inputs<'a> {
    ir: &'a Ir,
    user: Op,
    dims: List<Value>,
    symbols: List<Value>,
    parts: usize,
}

fn number(values: &mut List<Value>, value: Value) -> u32 {
    values.iter().position(|known| *known == value).unwrap_or_else(|| (values.len(), values.push(value)).0) as u32
}

impl Inputs<'_> {
    /// An `affine.apply` may have any index as a symbol, which the other ops may not.
    fn may_take(&self, apply: AffineApplyOp, as_symbol: bool) -> bool {
        let (ir, dims) = (self.ir, if as_symbol { 0 } else { apply.map(self.ir).dims as usize });
        let is_lax =
            self.user.is::<AffineApplyOp>(ir) || self.user.is::<AffineMinOp>(ir) || self.user.is::<AffineMaxOp>(ir);
        self.parts < MOST_PARTS
            && (is_lax || apply.iter_operands(ir).skip(dims).all(|symbol| is_symbol(ir, symbol, self.user)))
    }

    fn value(&mut self, value: Value, as_symbol: bool) -> AffineExpr {
        if let Some(constant) = value.constant_int(self.ir) {
            return constant.into();
        } else if let Some(apply) =
            value.defined_by::<AffineApplyOp>(self.ir).filter(|apply| self.may_take(*apply, as_symbol))
        {
            let inner = BoundMap { map: apply.map(self.ir), operands: apply.map_operands(self.ir) };
            return with_stack(|| self.results(&inner, as_symbol))[0];
        }
        match as_symbol || is_symbol(self.ir, value, self.user) {
            true => AffineExpr::symbol(number(&mut self.symbols, value)),
            false => AffineExpr::dim(number(&mut self.dims, value)),
        }
    }

    fn results(&mut self, bound: &BoundMap, as_symbols: bool) -> List<AffineExpr> {
        bound.map.results.iter().for_each(|result| result.walk(&mut |_| self.parts += 1));
        let dims = bound.map.dims as usize;
        let inputs: List<_> = bound
            .operands
            .iter()
            .enumerate()
            .map(|(index, value)| self.value(*value, as_symbols || index >= dims))
            .collect();
        bound.map.results.iter().map(|result| result.substitute(&inputs[..dims], &inputs[dims..])).collect()
    }
}

impl BoundMap {
    /// The same results, as `user` may have them: with constants and `affine.apply` put in, and each other value once.
    pub fn simplified(&self, ir: &Ir, user: Op) -> BoundMap {
        let mut inputs = Inputs { ir, user, dims: List::new(), symbols: List::new(), parts: 0 };
        let results: List<_> = inputs.results(self, false).into_iter().map(AffineExpr::collected).collect();
        let map = AffineMap::new(inputs.dims.len() as u32, inputs.symbols.len() as u32, &results);
        BoundMap { map, operands: inputs.dims.into_iter().chain(inputs.symbols).collect() }.without_unused()
    }

    fn without_unused(self) -> BoundMap {
        let (dims, mut used) = (self.map.dims as usize, vec![false; self.operands.len()]);
        self.map.results.iter().for_each(|result| {
            result.walk(&mut |part| match part.kind() {
                AffineKind::Dim(position) => used[position as usize] = true,
                AffineKind::Symbol(position) => used[dims + position as usize] = true,
                _ => {}
            });
        });
        if !used.contains(&false) {
            return self;
        }
        let count = |used: &[bool]| used.iter().filter(|used| **used).count() as u32;
        let renamed = |used: &[bool], make: fn(u32) -> AffineExpr| {
            (0..used.len()).map(|index| make(count(&used[..index]))).collect::<List<_>>()
        };
        let (new_dims, new_symbols) =
            (renamed(&used[..dims], AffineExpr::dim), renamed(&used[dims..], AffineExpr::symbol));
        let results: List<_> =
            self.map.results.iter().map(|result| result.substitute(&new_dims, &new_symbols)).collect();
        let operands = self.operands.iter().zip(&used).filter(|(_, used)| **used).map(|(value, _)| *value).collect();
        BoundMap { map: AffineMap::new(count(&used[..dims]), count(&used[dims..]), &results), operands }
    }
}
