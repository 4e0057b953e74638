//! TableGen's types and classes, and which converts to which.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug, Display};

use bumpalo::Bump;
use itertools::Itertools;

use super::tree::{Body, Parameter};
use super::{Name, Value, ValueKind};

#[derive(Clone, Copy, Debug)]
pub(super) enum Type {
    /// The type of `?` and of the elements of `[]`.
    Any,
    Bit,
    Int,
    String,
    Dag,
    Bits(u32),
    List(&'static Type),
    /// A record that has all of these classes.
    Record(&'static [&'static Class]),
}

/// A class. It is filled in as its definition is read, since its body may use it.
pub(super) struct Class {
    pub name: &'static str,
    pub parameters: Cell<&'static [Parameter]>,
    /// Each superclass after its own superclasses, and last the class itself.
    pub lineage: Cell<&'static [&'static Class]>,
    pub fields: RefCell<Vec<(Name, Type)>>,
    pub body: Cell<Body>,
}

impl Class {
    pub fn declare(name: &'static str, arena: &'static Bump) -> &'static Class {
        let class = &*arena.alloc(Class {
            name,
            parameters: Cell::new(&[]),
            lineage: Cell::new(&[]),
            fields: RefCell::default(),
            body: Cell::new(&[]),
        });
        class.lineage.set(arena.alloc([class]));
        class
    }

    pub fn is_a(&self, other: &Class) -> bool {
        self.lineage.get().contains(&other)
    }

    pub fn ty(&self) -> Type {
        let lineage = self.lineage.get();
        Type::Record(&lineage[lineage.len() - 1..])
    }

    /// Whether it is only declared, so that a definition may follow.
    pub fn is_empty(&self) -> bool {
        self.parameters.get().is_empty() && self.body.get().is_empty()
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Type {
    /// Whether every value of this type is one of `other` as it stands.
    pub fn is_a(self, other: Type) -> bool {
        match (self, other) {
            (_, Type::Any) | (Type::Bit, Type::Bit | Type::Int) => true,
            (Type::Int, Type::Int) | (Type::String, Type::String) | (Type::Dag, Type::Dag) => true,
            (Type::Bits(width), Type::Bits(wanted)) => width == wanted,
            (Type::List(element), Type::List(wanted)) => element.is_a(*wanted),
            (Type::Record(has), Type::Record(wanted)) => {
                wanted.iter().all(|wanted| has.iter().rev().any(|has| has.is_a(wanted)))
            }
            _ => false,
        }
    }

    /// Whether some values of this type convert to `other`.
    pub fn may_convert_to(self, other: Type) -> bool {
        match (self, other) {
            (Type::Any, _) | (Type::Int, Type::Bit | Type::Bits(_)) | (Type::Bits(_), Type::Int) => true,
            (Type::Bit, Type::Bits(1)) | (Type::Bits(1), Type::Bit) => true,
            (Type::List(element), Type::List(wanted)) => element.may_convert_to(*wanted),
            _ => self.is_a(other),
        }
    }

    /// The most exact type that values of both have.
    pub fn join(self, other: Type, arena: &'static Bump) -> Option<Type> {
        Some(match (self, other) {
            (Type::Any, known) | (known, Type::Any) => known,
            (Type::List(left), Type::List(right)) => Type::List(arena.alloc(left.join(*right, arena)?)),
            _ if self.is_a(other) => other,
            (Type::Record(left), Type::Record(right)) => {
                let classes = left.iter().flat_map(|class| class.lineage.get()).copied().unique_by(|class| class.name);
                let shared: Vec<_> = classes.filter(|class| right.iter().any(|has| has.is_a(class))).collect();
                Type::Record(arena.alloc_slice_copy(&shared))
            }
            _ if other.is_a(self) => self,
            _ if self.may_convert_to(other) => other,
            _ => return None,
        })
    }

    pub fn element(self) -> Option<Type> {
        match self {
            Type::List(element) => Some(*element),
            Type::Any => Some(Type::Any),
            _ => None,
        }
    }

    /// Gives `value` this type, if it fits.
    pub fn convert(self, value: Value, arena: &'static Bump) -> Option<Value> {
        let bits = |width: u32, bit: &dyn Fn(u32) -> ValueKind| {
            ValueKind::Bits(arena.alloc_slice_fill_with(width as usize, |index| bit(index as u32).at(value.span)))
        };
        let kind = match (value.kind, self) {
            (ValueKind::Unset, Type::Bits(width)) => bits(width, &|_| ValueKind::Unset),
            (ValueKind::Variable(name), Type::Bits(width)) => bits(width, &|bit| ValueKind::VariableBit(name, bit)),
            (ValueKind::Unresolved, Type::Bits(width)) => bits(width, &|_| ValueKind::Unresolved),
            (ValueKind::VariableBit(..), Type::Bits(1)) => bits(1, &|_| value.kind),
            (ValueKind::Unset | ValueKind::Variable(_) | ValueKind::VariableBit(..) | ValueKind::Unresolved, _)
            | (_, Type::Any)
            | (ValueKind::Int(_), Type::Int)
            | (ValueKind::Int(0 | 1), Type::Bit)
            | (ValueKind::String(_) | ValueKind::Code(_), Type::String)
            | (ValueKind::Dag(_), Type::Dag) => value.kind,
            (ValueKind::Int(number), Type::Bits(width)) => {
                let fits = width >= 64 || number >> width == 0 || (width > 0 && number >> (width - 1) == -1);
                fits.then(|| bits(width, &|bit| ValueKind::Int(number.checked_shr(bit).unwrap_or(0) & 1)))?
            }
            (ValueKind::Bits([bit]), Type::Bit) => bit.kind,
            (ValueKind::Bits(bits), Type::Bits(width)) if bits.len() == width as usize => value.kind,
            (ValueKind::Bits(bits), Type::Int) if bits.len() <= 64 => {
                value.int().map_or(ValueKind::Unresolved, ValueKind::Int)
            }
            (ValueKind::Record(record), Type::Record(wanted))
                if wanted.iter().all(|class| record.classes.contains(class)) =>
            {
                value.kind
            }
            (ValueKind::List(items), Type::List(element)) => {
                let items = items.iter().map(|item| element.convert(*item, arena)).collect::<Option<Vec<_>>>()?;
                ValueKind::List(arena.alloc_slice_copy(&items))
            }
            _ => return None,
        };
        Some(kind.at(value.span))
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Any => f.write_str("?"),
            Type::Bit => f.write_str("bit"),
            Type::Int => f.write_str("int"),
            Type::String => f.write_str("string"),
            Type::Dag => f.write_str("dag"),
            Type::Bits(width) => write!(f, "bits<{width}>"),
            Type::List(element) => write!(f, "list<{element}>"),
            Type::Record(classes) => f.write_str(classes.last().map_or("record", |class| class.name)),
        }
    }
}
