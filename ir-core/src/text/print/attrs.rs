//! Attributes and locations.

use super::Printer;
use super::output::{Done, Piece};
use super::parts::Part;
use crate::{Attr, AttrKind, Dense, FloatKind, Loc, LocKind, Type, with_stack};

/// A constant of more bytes is not turned into digits until it is written.
const STREAMED: usize = 1 << 14;

/// When an attribute's `: type` is left out.
#[derive(Clone, Copy, PartialEq)]
enum Elide {
    Never,
    /// If it is what a bare literal would get.
    Default,
    Always,
}

impl Printer {
    pub(super) fn attr(&mut self, attr: Attr) {
        self.attr_with(attr, Elide::Never);
    }

    /// An attribute as it is written inside an array: without the type `i64` or `f64`.
    pub(super) fn element_attr(&mut self, attr: Attr) {
        self.attr_with(attr, Elide::Default);
    }

    /// An attribute without its `: type`.
    pub fn untyped_attr(&mut self, attr: Attr) {
        self.attr_with(attr, Elide::Always);
    }

    fn attr_with(&mut self, attr: Attr, elide: Elide) {
        let typed = match attr.kind() {
            AttrKind::Integer(value, Type::I1) => return self.print(!value.is_zero()),
            AttrKind::Integer(value, ty) => {
                self.int(value);
                elide == Elide::Never || *ty != Type::I64
            }
            AttrKind::Float(_, ty) => {
                let start = self.out.len();
                self.part(Part::Attr(attr));
                elide == Elide::Never || *ty != Type::F64 || self.out[start..].starts_with("0x")
            }
            AttrKind::Dense(ty, bytes) if self.is_streamed(*ty, bytes) => {
                self.text("dense<\"0x");
                self.interrupt(Done::Piece(Piece::Hex(bytes)));
                (self.text("\">"), true).1
            }
            _ => (self.part(Part::Attr(attr)), true).1,
        };
        if let Some(ty) = attr.ty().filter(|ty| typed && elide != Elide::Always && *ty != Type::NONE) {
            self.print((" : ", ty));
        }
    }

    fn is_streamed(&self, ty: Type, bytes: &[u8]) -> bool {
        let is_whole = self.options.elide_larger_than.is_none() && ty.element().bit_width().is_some_and(|it| it >= 8);
        bytes.len() > STREAMED && ty.element_count() > Some(STREAMED as i64 / 16) && is_whole && !self.parts.is_inside
    }

    pub(super) fn other_attr(&mut self, attr: Attr) {
        let count = attr.ty().and_then(Type::element_count).unwrap_or(0) as usize;
        let elided = self.options.elide_larger_than.is_some_and(|most| count > most);
        match attr.kind() {
            AttrKind::Integer(..) => self.untyped_attr(attr),
            AttrKind::Float(bits, ty) => self.float(*bits, ty.float_kind().unwrap_or(FloatKind::F64)),
            AttrKind::Unit => self.text("unit"),
            AttrKind::String(bytes, _) => self.string(bytes),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(elements) => {
                self.text("[");
                self.separated(elements, |p, element| p.element_attr(*element));
                self.text("]");
            }
            AttrKind::Dictionary(entries) => self.entries(entries.iter().map(|(name, attr)| (name.as_str(), *attr))),
            AttrKind::SymbolRef(root, nested) => {
                self.symbol_name(root);
                for name in nested {
                    self.text("::");
                    self.symbol_name(name);
                }
            }
            AttrKind::DenseArray(element, values) => {
                self.print(("array<", *element, if values.is_empty() { "" } else { ": " }));
                self.array_elements(*element, values);
                self.text(">");
            }
            AttrKind::Dense(..) | AttrKind::Sparse { .. } if elided && attr.scalar() == attr => {
                self.text("dense_resource<__elided__>");
            }
            AttrKind::Dense(..) | AttrKind::DenseStrings(..) => {
                self.text("dense<");
                self.elements(attr, true);
                self.text(">");
            }
            AttrKind::Sparse { indices, values, .. } => {
                self.text("sparse<");
                if indices.as_dense().is_some_and(|indices| !indices.is_empty()) {
                    self.sparse_indices(Dense(*indices));
                    self.text(", ");
                    self.elements(*values, true);
                }
                self.text(">");
            }
            AttrKind::DenseResource(_, key) => {
                self.text("dense_resource<");
                self.keyword_or_string(key);
                self.text(">");
            }
            AttrKind::AffineMap(map) => self.display(format_args!("affine_map<{map}>")),
            AttrKind::IntegerSet(set) => self.display(format_args!("affine_set<{set}>")),
            AttrKind::Strided { strides, offset } => {
                self.text("strided<[");
                self.separated(strides, |p, stride| p.size(*stride));
                self.text("]");
                if *offset != 0 {
                    self.text(", offset: ");
                    self.size(*offset);
                }
                self.text(">");
            }
            AttrKind::Location(loc) => self.location(*loc),
            AttrKind::Distinct(id, inner) => {
                self.parts.is_numbered = true;
                let (number, _) = self.distinct.insert_full(*id);
                self.print((
                    "distinct[",
                    number,
                    "]<",
                    Some(*inner).filter(|inner| *inner.kind() != AttrKind::Unit),
                    ">",
                ));
            }
            AttrKind::Dialect(def, params) => self.qualified("#", def, attr, params),
            AttrKind::Opaque(text, _) => self.print(("#", *text)),
        }
    }

    /// A lone number means one index, so several that are all equal are still written out.
    fn sparse_indices(&mut self, indices: Dense) {
        let shape = indices.ty().shape().unwrap_or(&[]);
        let count = if indices.is_splat() && shape.len() == 2 && shape[0] == 1 { 1 } else { indices.len() };
        self.nested_elements(shape, count, |p, index| p.untyped_attr(indices.get(index)));
    }

    fn elements(&mut self, attr: Attr, allow_hex: bool) {
        match attr.kind() {
            AttrKind::DenseStrings(ty, strings) => {
                let shape = ty.shape().filter(|_| strings.len() > 1).unwrap_or(&[]);
                self.nested_elements(shape, strings.len(), |p, index| p.attr(strings[index]));
            }
            _ => self.dense_elements(Dense(attr), allow_hex),
        }
    }

    pub(super) fn array_elements(&mut self, element: Type, values: &[i64]) {
        self.separated(values, |p, value| match element.float_kind() {
            Some(kind) => p.float((*value as u64).into(), kind),
            None if element == Type::I1 => p.print(*value != 0),
            None if element.is_unsigned() => p.print(*value as u64),
            None => p.print(*value),
        });
    }

    /// `{name = value, flag}`.
    pub(super) fn entries<'a>(&mut self, entries: impl IntoIterator<Item = (&'a str, Attr)>) {
        self.text("{");
        self.separated(entries, |p, (name, attr)| {
            p.keyword_or_string(name);
            if *attr.kind() != AttrKind::Unit {
                p.print((" = ", attr));
            }
        });
        self.text("}");
    }

    pub(super) fn location(&mut self, loc: Loc) {
        self.text("loc(");
        self.inner_location(loc);
        self.text(")");
    }

    fn location_part(&mut self, loc: Loc) {
        if self.aliases.is_defining { self.attr(Attr::new(AttrKind::Location(loc))) } else { self.inner_location(loc) }
    }

    fn inner_location(&mut self, loc: Loc) {
        with_stack(|| match loc.kind() {
            LocKind::Unknown => self.text("unknown"),
            LocKind::File(at) => {
                self.string(at.file.as_str());
                self.print((":", at.line, ":", at.column));
            }
            LocKind::Range(at, line, column) => {
                self.string(at.file.as_str());
                self.print((
                    ":",
                    at.line,
                    ":",
                    at.column,
                    " to ",
                    Some(line).filter(|line| *line != at.line),
                    ":",
                    column,
                ));
            }
            LocKind::Named(name, inner) => {
                self.string(name.as_str());
                if inner != Loc::UNKNOWN {
                    self.text("(");
                    self.location_part(inner);
                    self.text(")");
                }
            }
            LocKind::CallSite { callee, caller } => {
                self.text("callsite(");
                self.location_part(callee);
                self.text(" at ");
                self.location_part(caller);
                self.text(")");
            }
            LocKind::Fused(parts, metadata) => {
                self.print(("fused", metadata.map(|metadata| ("<", metadata, ">")), "["));
                self.separated(parts, Printer::location_part);
                self.text("]");
            }
        });
    }
}
