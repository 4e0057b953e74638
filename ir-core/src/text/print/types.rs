//! Types.

use super::Printer;
use super::parts::Part;
use crate::{Attr, DYNAMIC, Signedness, Type, TypeKind};

impl Printer {
    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        match ty {
            Type::I64 => self.text("i64"),
            Type::I32 => self.text("i32"),
            Type::F64 => self.text("f64"),
            Type::F32 => self.text("f32"),
            Type::I1 => self.text("i1"),
            Type::I8 => self.text("i8"),
            Type::INDEX => self.text("index"),
            _ => self.part(Part::Type(ty)),
        }
    }

    /// A size, stride or offset.
    pub fn size(&mut self, size: i64) {
        if size == DYNAMIC { self.text("?") } else { self.print(size) }
    }

    fn shaped(&mut self, keyword: &str, ty: Type, trailing: [Option<Attr>; 2]) {
        self.print((keyword, if ty.shape().is_some() { "<" } else { "<*x" }));
        for size in ty.shape().unwrap_or(&[]) {
            self.size(*size);
            self.text("x");
        }
        self.ty(ty.element());
        for attr in trailing.into_iter().flatten() {
            self.text(", ");
            if keyword == "memref" { self.element_attr(attr) } else { self.attr(attr) }
        }
        self.text(">");
    }

    pub(super) fn other_type(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer(width, Signedness::Signless) => self.print(("i", *width)),
            TypeKind::Integer(width, Signedness::Signed) => self.print(("si", *width)),
            TypeKind::Integer(width, Signedness::Unsigned) => self.print(("ui", *width)),
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(element) => self.print(("complex<", *element, ">")),
            TypeKind::Tuple(elements) => self.print(("tuple<", &elements[..], ">")),
            TypeKind::Function { inputs, results } => self.signature(inputs, results),
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (size, scalable) in shape.iter().zip(scalable) {
                    self.print(if *scalable { ("[", *size, "]x") } else { ("", *size, "x") });
                }
                self.print((*element, ">"));
            }
            TypeKind::Tensor { encoding, .. } => self.shaped("tensor", ty, [*encoding, None]),
            TypeKind::UnrankedTensor(_) => self.shaped("tensor", ty, [None, None]),
            TypeKind::MemRef { layout, space, .. } => self.shaped("memref", ty, [*layout, *space]),
            TypeKind::UnrankedMemRef { space, .. } => self.shaped("memref", ty, [*space, None]),
            TypeKind::Dialect(def, params) => self.qualified("!", def, ty, params),
            TypeKind::Opaque(text) => self.print(("!", *text)),
        }
    }

    /// `(inputs) -> results`.
    #[inline]
    pub fn signature(&mut self, inputs: &[Type], results: &[Type]) {
        self.print(("(", inputs, ")"));
        if results.is_empty() { self.text(" -> ()") } else { self.arrow_types(results) }
    }

    /// ` -> type`, ` -> (types)` or nothing.
    #[inline]
    pub fn arrow_types(&mut self, types: &[Type]) {
        match types {
            [] => {}
            [only] if !matches!(only.kind(), TypeKind::Function { .. }) => self.print((" -> ", *only)),
            _ => self.print((" -> (", types, ")")),
        }
    }
}
