//! The definitions of dialects' types and attributes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Datum, Implementation, Implementations, IntoDatum, Scope, registry};
use crate::intern::Interner;
use crate::schema::{DataSchema, ParamSchema};
use crate::{Attr, AttrKind, Name, Parser, Printer, Result, Type, TypeKind};

static LISTS: Interner<Box<[Param]>> = Interner::new();

/// A parameter of a dialect's type or attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Param {
    /// An optional parameter that is not there.
    Absent,
    /// Also a truth, or an enum's value.
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// A string.
    Str(Name),
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
    /// A list of parameters.
    List(&'static [Param]),
}

impl Param {
    #[doc(hidden)]
    pub fn list(items: &[Param]) -> Param {
        Param::List(LISTS.get(LISTS.intern_borrowed(items, |items| items.into())))
    }
}

/// A generated type struct.
pub trait TypeType: Copy + Into<Type> + 'static {
    /// Its definition.
    fn def() -> &'static TypeDef;
    #[doc(hidden)]
    fn wrap(ty: Type) -> Self;
}

/// A generated attribute struct.
pub trait AttrType: Copy + Into<Attr> + 'static {
    /// Its definition.
    fn def() -> &'static AttrDef;
    #[doc(hidden)]
    fn wrap(attr: Attr) -> Self;
}

/// `T` is [`Type`] or [`Attr`].
#[doc(hidden)]
#[allow(clippy::type_complexity)]
pub struct DataHooks<T> {
    pub verify: Option<fn(T) -> Result<(), String>>,
    pub parse: Option<fn(&mut Parser) -> Result<T>>,
    pub print: Option<fn(T, &mut Printer)>,
}

impl<T> DataHooks<T> {
    pub const NONE: Self = DataHooks { verify: None, parse: None, print: None };
}

/// A kind of type or attribute. Two are equal only if they are the same one.
pub struct DataDef<T> {
    /// What its declaration states.
    pub schema: DataSchema,
    pub(crate) hooks: DataHooks<T>,
    declared: &'static [Implementation],
    implementations: OnceLock<Implementations>,
    defaults: OnceLock<Box<[Param]>>,
}

/// The definition of a kind of type.
pub type TypeDef = DataDef<Type>;
/// The definition of a kind of attribute.
pub type AttrDef = DataDef<Attr>;

impl<T: Copy> DataDef<T> {
    #[doc(hidden)]
    pub const fn new(schema: DataSchema, hooks: DataHooks<T>, interfaces: &'static [Implementation]) -> Self {
        DataDef { schema, hooks, declared: interfaces, implementations: OnceLock::new(), defaults: OnceLock::new() }
    }

    /// A builtin kind, which only has a name here: its variant holds its parameters.
    pub(crate) const fn builtin(name: &'static str) -> Self {
        let schema = DataSchema { name, ..DataSchema::EMPTY };
        let refuse: fn(T) -> Result<(), String> =
            |_| Err("a builtin type or attribute is made from its kind".to_owned());
        DataDef::new(schema, DataHooks { verify: Some(refuse), ..DataHooks::NONE }, &[])
    }

    pub(crate) fn parameter(&self, params: &[Param], name: &str) -> Option<Datum> {
        Some(params[self.schema.params.iter().position(|param| param.name == name)?].into_datum())
    }

    pub(crate) fn implementations(&self) -> &Implementations {
        self.implementations.get_or_init(|| Implementations::new(self.schema.name, self.declared))
    }

    /// The value of each parameter when it is left out.
    pub(crate) fn defaults(&self) -> &[Param] {
        let default = |schema: &ParamSchema| {
            crate::text::default_param(schema)
                .unwrap_or_else(|error| panic!("the default of '{}' is not valid: {error}", schema.name))
        };
        self.defaults.get_or_init(|| self.schema.params.iter().map(default).collect())
    }

    fn checked(&self, given: &[Param], make: impl FnOnce(Box<[Param]>) -> T) -> Result<T, String> {
        let DataSchema { name, params: declared, .. } = self.schema;
        if given.len() != declared.len() {
            return Err(format!("'{name}' takes {} parameters, not {}", declared.len(), given.len()));
        }
        let fill = |(param, default): (&Param, &Param)| if *param == Param::Absent { *default } else { *param };
        let params: Box<[Param]> = given.iter().zip(self.defaults()).map(fill).collect();
        for (param, schema) in params.iter().zip(declared) {
            if *param == Param::Absent && !schema.optional {
                return Err(format!("'{name}' needs its parameter '{}'", schema.name));
            }
            if let Some(constraint) = schema.constraint.filter(|_| *param != Param::Absent) {
                let mut scope = Scope::detached();
                scope.variables = params.iter().map(|param| param.into_datum()).collect::<Vec<Datum>>();
                if !scope.satisfies(param.into_datum(), &constraint.holds) {
                    return Err(format!("parameter '{}' of '{name}' must be {}", schema.name, constraint.summary));
                }
            }
        }
        for condition in self.schema.conditions {
            let mut scope = Scope::detached();
            scope.variables = params.iter().map(|param| param.into_datum()).collect();
            if !scope.evaluate(&condition.holds).is_true() {
                return Err(format!("'{name}' failed to verify that {}", condition.summary));
            }
        }
        let made = make(params);
        self.hooks.verify.map_or(Ok(()), |verify| verify(made))?;
        Ok(made)
    }
}

impl TypeDef {
    /// The one that is registered under a name such as `fix.number`.
    pub fn named(name: &str) -> Option<&'static TypeDef> {
        registry::read().types.get(name).copied()
    }

    /// The type with these parameters, or why there is none.
    pub fn get(&'static self, params: &[Param]) -> Result<Type, String> {
        self.checked(params, |params| Type::new(TypeKind::Dialect(self, params)))
    }
}

impl AttrDef {
    /// The one that is registered under a name such as `fix.mode`.
    pub fn named(name: &str) -> Option<&'static AttrDef> {
        registry::read().attrs.get(name).copied()
    }

    /// The attribute with these parameters, or why there is none.
    pub fn get(&'static self, params: &[Param]) -> Result<Attr, String> {
        self.checked(params, |params| Attr::new(AttrKind::Dialect(self, params)))
    }
}

impl<T> PartialEq for DataDef<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T> Eq for DataDef<T> {}

impl<T> Hash for DataDef<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl<T> fmt::Debug for DataDef<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.schema.name)
    }
}
