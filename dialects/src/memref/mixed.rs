//! Lists of indices, some constant and some values, which ops store as an array and a variadic operand.

use terrace::{Attr, DYNAMIC, Error, Ir, List, OpParser, OpPrinter, Operand, Result, Type, Value};

use crate::arith::ConstantOp;

/// An index that an op has either in an attribute or as an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    /// A number that is known now.
    Static(i64),
    /// An `index` that the program computes.
    Dynamic(Value),
}

impl Mixed {
    /// Puts a value in the place of each [`DYNAMIC`].
    pub fn zip(statics: &[i64], values: &[Value]) -> List<Mixed> {
        let mut values = values.iter().copied().map(Mixed::Dynamic);
        statics
            .iter()
            .filter_map(|entry| if *entry == DYNAMIC { values.next() } else { Some(Mixed::Static(*entry)) })
            .collect()
    }

    /// The numbers, with [`DYNAMIC`] for each value, and the values.
    pub fn unzip(list: &[Mixed]) -> (List<i64>, List<Value>) {
        let value = |entry: &Mixed| if let Mixed::Dynamic(value) = entry { Some(*value) } else { None };
        (list.iter().map(|entry| entry.or_dynamic()).collect(), list.iter().filter_map(value).collect())
    }

    /// The constant, or else [`DYNAMIC`].
    pub fn or_dynamic(self) -> i64 {
        if let Mixed::Static(constant) = self { constant } else { DYNAMIC }
    }

    /// Static, if it is a constant of at least `least`.
    pub fn resolved(self, ir: &Ir, least: i64) -> Mixed {
        let Mixed::Dynamic(value) = self else { return self };
        value.constant_int(ir).filter(|constant| *constant >= least && *constant != DYNAMIC).map_or(self, Mixed::Static)
    }

    /// The value, or a new constant at the cursor.
    pub fn to_value(self, ir: &mut Ir) -> Value {
        match self {
            Mixed::Static(constant) => ConstantOp::index(ir, constant),
            Mixed::Dynamic(value) => value,
        }
    }
}

/// Whether the array has a [`DYNAMIC`] for each value.
pub(crate) fn fills(statics: &[i64], values: &[Value]) -> bool {
    statics.iter().filter(|entry| **entry == DYNAMIC).count() == values.len()
}

/// A product of sizes or strides. Zero times anything is zero.
pub(crate) fn product(a: i64, b: i64) -> i64 {
    if a != 0 && b != 0 && (a == DYNAMIC || b == DYNAMIC) { DYNAMIC } else { a.checked_mul(b).unwrap_or(DYNAMIC) }
}

pub(crate) fn sum(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

fn parse_list(p: &mut OpParser, open: &str, close: &str) -> Result<(Vec<Operand>, Attr)> {
    let mut operands = Vec::new();
    let statics = p.list(open, close, |p| match (p.loc(), p.sees("%")) {
        (_, true) => p.operand().map(|operand| (operands.push(operand), DYNAMIC).1),
        (loc, false) => Some(p.integer()?)
            .filter(|constant| *constant != DYNAMIC)
            .ok_or_else(|| Error::new(loc, "this constant stands for '?'")),
    })?;
    Ok((operands, Attr::dense_array(Type::I64, &statics)))
}

fn print_list(p: &mut OpPrinter, [open, close]: [&str; 2], values: &[Value], statics: Attr) {
    let entry = |entry: Mixed| match entry {
        Mixed::Static(constant) => (Some(constant), None),
        Mixed::Dynamic(value) => (None, Some(value)),
    };
    p.print((
        open,
        Mixed::zip(statics.as_dense_array().unwrap_or(&[]), values).into_iter().map(entry).collect::<List<_>>(),
        close,
    ));
}

pub(crate) fn parse_index_list(p: &mut OpParser) -> Result<(Vec<Operand>, Attr)> {
    parse_list(p, "[", "]")
}

pub(crate) fn print_index_list(p: &mut OpPrinter, values: List<Value>, statics: Attr) {
    print_list(p, ["[", "]"], &values, statics);
}

#[cfg(feature = "scf")]
pub(crate) fn parse_paren_index_list(p: &mut OpParser) -> Result<(Vec<Operand>, Attr)> {
    parse_list(p, "(", ")")
}

#[cfg(feature = "scf")]
pub(crate) fn print_paren_index_list(p: &mut OpPrinter, values: List<Value>, statics: Attr) {
    print_list(p, ["(", ")"], &values, statics);
}

impl From<Mixed> for terrace::Folded {
    fn from(index: Mixed) -> Self {
        match index {
            Mixed::Static(number) => Attr::int(number, terrace::Type::INDEX).into(),
            Mixed::Dynamic(value) => value.into(),
        }
    }
}
