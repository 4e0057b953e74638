//! The names of values.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::OpParser;
use crate::{Error, List, Loc, Result, Type, Value};

/// A value's name, before its type is known: `%x` or `%x#1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operand {
    pub(super) name: &'static str,
    pub(super) number: Option<u32>,
    /// Where the name stands.
    pub loc: Loc,
}

impl Operand {
    pub(super) fn is_same(self, other: Operand) -> bool {
        (self.name, self.number.unwrap_or(0)) == (other.name, other.number.unwrap_or(0))
    }
}

/// The names in one isolated region.
#[derive(Default)]
pub(super) struct Names {
    /// The first value and how many follow it in the same op.
    defined: FxHashMap<&'static str, (Value, u32, Loc)>,
    /// The names in order of definition, so that a region can drop its own.
    order: Vec<&'static str>,
    forward: FxHashMap<(&'static str, u32), (Value, Loc)>,
}

impl Names {
    pub(super) fn mark(&self) -> usize {
        self.order.len()
    }

    pub(super) fn drop_since(&mut self, mark: usize) {
        self.order.drain(mark..).for_each(|name| _ = self.defined.remove(name));
    }

    /// Checks that every name was defined, and leaves the table empty.
    pub(super) fn finish(&mut self) -> Result<()> {
        if self.defined.capacity() > 8 * self.order.len() + 1024 {
            self.defined = FxHashMap::default();
        }
        self.defined.clear();
        self.order.clear();
        match self.forward.iter().min_by_key(|(_, (_, loc))| loc.0) {
            Some(((name, _), (_, loc))) => Err(Error::new(*loc, format!("use of undeclared SSA value name '{name}'"))),
            None => Ok(()),
        }
    }
}

impl OpParser<'_> {
    /// Reads the name of a value, as in `%x` or `%x#1`.
    #[inline]
    pub fn operand(&mut self) -> Result<Operand> {
        let (loc, name) = (self.loc(), self.prefixed(b'%', "an SSA operand")?);
        if self.peek() != b'#' || !self.ahead(1).is_ascii_digit() {
            return Ok(Operand { name, number: None, loc });
        }
        let number = self.prefixed(b'#', "")?[1..].parse().map_err(|_| Error::new(loc, "invalid result number"))?;
        Ok(Operand { name, number: Some(number), loc })
    }

    /// Any number of operands, with commas between.
    #[inline]
    pub fn operands(&mut self) -> Result<List<Operand>> {
        let mut operands = List::new();
        while if operands.is_empty() { self.sees("%") } else { self.eat(",") } {
            operands.push(self.operand()?);
        }
        Ok(operands)
    }

    /// Operands between two tokens.
    pub fn operands_in(&mut self, open: &str, close: &str) -> Result<List<Operand>> {
        self.expect(open)?;
        let operands = self.operands()?;
        self.expect(close).map(|()| operands)
    }

    /// The value that a name stands for, which must have that type.
    #[inline]
    pub fn value(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let (Operand { name, loc, .. }, number) = (operand, operand.number.unwrap_or(0));
        let (value, first_loc) = match self.names.defined.get(name) {
            Some((first, count, loc)) if number < *count => (Value { index: first.index + number, ..*first }, *loc),
            Some((_, count, _)) => return Err(Error::new(loc, format!("'{name}' has only {count} results"))),
            None => {
                let block = self.ir.cursor().block(self.ir);
                *self.names.forward.entry((name, number)).or_insert_with(|| (self.ir.placeholder(block, ty), loc))
            }
        };
        match value.ty(self.ir) {
            known if known == ty => Ok(value),
            known => {
                Err(Error::new(loc, format!("use of value '{name}' expects type '{ty}', but it has type '{known}'"))
                    .note(first_loc, "it got its type here"))
            }
        }
    }

    /// The values of operands, with one type each.
    pub fn values(&mut self, operands: &[Operand], types: &[Type]) -> Result<List<Value>> {
        if operands.len() != types.len() {
            let loc = operands.first().map_or(self.op_loc, |first| first.loc);
            return Err(Error::new(loc, format!("{} operands have {} types", operands.len(), types.len())));
        }
        operands.iter().zip(types).map(|(operand, ty)| self.value(*operand, *ty)).collect()
    }

    /// The values of operands that all have one type.
    pub fn values_of(&mut self, operands: &[Operand], ty: Type) -> Result<List<Value>> {
        operands.iter().map(|operand| self.value(*operand, ty)).collect()
    }

    /// Gives a name to `count` values in a row.
    #[inline]
    pub(super) fn define(&mut self, name: &'static str, loc: Loc, first: Value, count: u32) -> Result<()> {
        match self.names.defined.entry(name) {
            Entry::Vacant(entry) => drop(entry.insert((first, count, loc))),
            Entry::Occupied(entry) => {
                return Err(Error::new(loc, format!("redefinition of SSA value '{name}'"))
                    .note(entry.get().2, "it is first defined here"));
            }
        }
        self.names.order.push(name);
        for number in if self.names.forward.is_empty() { 0..0 } else { 0..count } {
            let Some((placeholder, used_at)) = self.names.forward.remove(&(name, number)) else { continue };
            let value = Value { index: first.index + number, ..first };
            let (ty, expected) = (value.ty(self.ir), placeholder.ty(self.ir));
            if ty != expected {
                let error = Error::new(loc, format!("'{name}' is defined with type '{ty}'"));
                return Err(error.note(used_at, format!("it is used with type '{expected}' here")));
            }
            self.ir.replace_uses(placeholder, value);
        }
        Ok(())
    }
}
