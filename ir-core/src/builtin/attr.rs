//! Attributes. Their kinds are declared in the prelude's `BuiltinAttributes.td`.

use std::num::NonZeroU32;

use crate::define::{AttrType, Interface, Param};
use crate::intern::Interner;
use crate::{AffineMap, AttrKind, Dense, Int, IntegerSet, Name, Type};

static ATTRS: Interner<AttrKind> = Interner::new();

/// An interned attribute. Equal attributes have equal ids.
///
/// ```
/// # use terrace_ir_core::*;
/// let list = Attr::array(&[Attr::int(255, Type::I8), Attr::string("wraps")]);
/// assert_eq!(list.to_string(), r#"[-1 : i8, "wraps"]"#);
/// assert_eq!(list.as_array().and_then(|elements| elements[0].as_i64()), Some(-1));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(pub(crate) NonZeroU32);

/// A reference to a symbol: `@name` or `@outer::@inner`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolRef {
    /// The first name.
    pub root: Name,
    /// The names inside that, from the outermost.
    pub nested: &'static [Name],
}

impl From<Name> for SymbolRef {
    fn from(root: Name) -> Self {
        SymbolRef { root, nested: &[] }
    }
}

impl From<&str> for SymbolRef {
    fn from(root: &str) -> Self {
        Name::new(root).into()
    }
}

impl std::fmt::Display for SymbolRef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Attr::symbol(*self).fmt(f)
    }
}

impl Attr {
    /// Interns the attribute, without checking it.
    pub fn new(kind: AttrKind) -> Attr {
        Attr(ATTRS.intern(kind))
    }

    /// What it is made of.
    #[inline]
    pub fn kind(self) -> &'static AttrKind {
        ATTRS.get(self.0)
    }

    /// The attribute whose only meaning is to be there.
    pub fn unit() -> Attr {
        Attr::new(AttrKind::Unit)
    }

    /// `true` or `false`, which are integers of type `i1`.
    pub fn bool(value: bool) -> Attr {
        Attr::int(value, Type::I1)
    }

    /// An integer of an integer or index type, wrapped to its width.
    #[track_caller]
    pub fn int(value: impl Into<Int>, ty: Type) -> Attr {
        let (value, width) = (value.into(), ty.int_width().expect("an integer attribute needs an integer type"));
        Attr::new(AttrKind::Integer(if ty.is_unsigned() { value.unsigned(width) } else { value.signed(width) }, ty))
    }

    /// The nearest value of a float type.
    #[track_caller]
    pub fn float(value: f64, ty: Type) -> Attr {
        Attr::new(AttrKind::Float(ty.float_kind().expect("a float attribute needs a float type").encode(value), ty))
    }

    /// A string, which need not be UTF-8.
    pub fn string(text: impl AsRef<[u8]>) -> Attr {
        Attr::new(AttrKind::String(text.as_ref().into(), None))
    }

    /// A type, as an attribute.
    pub fn of_type(ty: Type) -> Attr {
        Attr::new(AttrKind::Type(ty))
    }

    /// A list of attributes.
    pub fn array(elements: &[Attr]) -> Attr {
        Attr::new(AttrKind::Array(elements.into()))
    }

    /// Of entries with one name, the first stays.
    pub fn dictionary(entries: impl IntoIterator<Item = (Name, Attr)>) -> Attr {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(name, _)| name.as_str());
        entries.dedup_by_key(|(name, _)| *name);
        Attr::new(AttrKind::Dictionary(entries.into()))
    }

    /// A reference to a symbol.
    pub fn symbol(symbol: impl Into<SymbolRef>) -> Attr {
        let SymbolRef { root, nested } = symbol.into();
        Attr::new(AttrKind::SymbolRef(root, nested.into()))
    }

    /// An `array<…>` of integers of this type.
    pub fn dense_array(element: Type, values: &[i64]) -> Attr {
        Attr::new(AttrKind::DenseArray(element, values.into()))
    }

    /// The name of the definition, such as `builtin.string` or `arith.fastmath`.
    pub fn name(self) -> &'static str {
        self.kind().def().schema.name
    }

    /// The type of the value that a typed attribute stands for.
    pub fn ty(self) -> Option<Type> {
        match self.kind() {
            AttrKind::Integer(_, ty)
            | AttrKind::Float(_, ty)
            | AttrKind::Dense(ty, _)
            | AttrKind::DenseStrings(ty, _)
            | AttrKind::Sparse { ty, .. }
            | AttrKind::DenseResource(ty, _) => Some(*ty),
            AttrKind::String(_, ty) | AttrKind::Opaque(_, ty) => Some(ty.unwrap_or(Type::NONE)),
            AttrKind::Dialect(def, params) => match params[usize::from(def.schema.self_type?)] {
                Param::Type(ty) => Some(ty),
                _ => None,
            },
            _ => None,
        }
    }

    /// The attribute as a `T`, if it is one.
    pub fn cast<T: AttrType>(self) -> Option<T> {
        (self.kind().def() == T::def()).then(|| T::wrap(self))
    }

    /// Whether it is a `T`.
    pub fn is<T: AttrType>(self) -> bool {
        self.cast::<T>().is_some()
    }

    /// Its handle for an interface, if it implements that.
    pub fn interface<I: Interface<Subject = Attr>>(self) -> Option<I> {
        self.kind().def().implementations().find(self)
    }

    /// The parameters of a dialect's attribute.
    pub fn params(self) -> &'static [Param] {
        if let AttrKind::Dialect(_, params) = self.kind() { params } else { &[] }
    }

    /// The value of an integer.
    #[inline]
    pub fn as_int(self) -> Option<&'static Int> {
        if let AttrKind::Integer(value, _) = self.kind() { Some(value) } else { None }
    }

    /// The value of an integer, if it fits.
    pub fn as_i64(self) -> Option<i64> {
        self.as_int()?.to_i64()
    }

    /// The value of an `i1`.
    pub fn as_bool(self) -> Option<bool> {
        if let AttrKind::Integer(value, Type::I1) = self.kind() { Some(!value.is_zero()) } else { None }
    }

    /// The value of a float, rounded if it is wider.
    pub fn as_f64(self) -> Option<f64> {
        if let AttrKind::Float(bits, ty) = self.kind() { Some(ty.float_kind()?.decode(*bits)) } else { None }
    }

    /// The bytes of a string.
    pub fn as_bytes(self) -> Option<&'static [u8]> {
        if let AttrKind::String(bytes, _) = self.kind() { Some(bytes) } else { None }
    }

    /// A string attribute's text, if it is UTF-8.
    pub fn as_str(self) -> Option<&'static str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that it holds.
    pub fn as_type(self) -> Option<Type> {
        if let AttrKind::Type(ty) = self.kind() { Some(*ty) } else { None }
    }

    /// The elements of a list.
    pub fn as_array(self) -> Option<&'static [Attr]> {
        if let AttrKind::Array(elements) = self.kind() { Some(elements) } else { None }
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self) -> Option<&'static [(Name, Attr)]> {
        if let AttrKind::Dictionary(entries) = self.kind() { Some(entries) } else { None }
    }

    /// The reference to a symbol.
    pub fn as_symbol(self) -> Option<SymbolRef> {
        if let AttrKind::SymbolRef(root, nested) = self.kind() { Some(SymbolRef { root: *root, nested }) } else { None }
    }

    /// The elements of an `array<…>`; floats are their bits.
    pub fn as_dense_array(self) -> Option<&'static [i64]> {
        if let AttrKind::DenseArray(_, values) = self.kind() { Some(values) } else { None }
    }

    /// The elements of a `dense<…>`.
    pub fn as_dense(self) -> Option<Dense> {
        matches!(self.kind(), AttrKind::Dense(..)).then_some(Dense(self))
    }

    /// The affine map that it holds.
    pub fn as_affine_map(self) -> Option<AffineMap> {
        if let AttrKind::AffineMap(map) = self.kind() { Some(*map) } else { None }
    }

    /// The integer set that it holds.
    pub fn as_integer_set(self) -> Option<IntegerSet> {
        if let AttrKind::IntegerSet(set) = self.kind() { Some(*set) } else { None }
    }

    /// An entry of a dictionary.
    pub fn entry(self, name: &str) -> Option<Attr> {
        let entries = self.as_dictionary()?;
        entries.binary_search_by_key(&name, |(name, _)| name.as_str()).ok().map(|index| entries[index].1)
    }

    /// The one value of a splat, or else the attribute itself.
    pub fn scalar(self) -> Attr {
        self.as_dense().filter(|dense| dense.is_splat()).map_or(self, |dense| dense.get(0))
    }
}
