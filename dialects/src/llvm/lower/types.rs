//! What each builtin type becomes.

use terrace::{Attr, Ir, Type, TypeConverter, TypeKind, Value};

use crate::llvm::types::is_value_type;
use crate::llvm::{PointerType, array_of, is_float, pointer, struct_of};

/// Turns builtin types into LLVM's. An index has 64 bits, and a float type that LLVM lacks is held in an integer.
pub fn type_converter() -> TypeConverter {
    TypeConverter::new().with(|ty, converter| convert(ty, &|inner| converter.convert(inner)))
}

/// The LLVM type, where the users' own types play no part.
pub(super) fn lowered(ty: Type) -> Type {
    convert(ty, &lowered).unwrap_or(ty)
}

fn convert(ty: Type, inner: &dyn Fn(Type) -> Type) -> Option<Type> {
    let member = |ty: Type| Some(inner(ty)).filter(|ty| is_value_type(*ty));
    Some(match ty.kind() {
        TypeKind::Index => Type::I64,
        TypeKind::Integer(width, _) => Type::integer(*width),
        TypeKind::Float(kind) if !is_float(ty) => Type::integer(kind.width()),
        TypeKind::Complex(part) => struct_of(&[member(*part)?; 2]),
        TypeKind::Function { .. } => pointer(),
        TypeKind::Vector { shape, scalable, element } => {
            let (Some((last, outer)), element) = (shape.split_last(), member(*element)?) else {
                return Some(Type::vector(&[1], member(*element)?));
            };
            if scalable[..outer.len()].contains(&true) {
                return None;
            }
            let row = Type::new(TypeKind::Vector {
                shape: [*last].into(),
                scalable: scalable[outer.len()..].into(),
                element,
            });
            outer.iter().rev().fold(row, |ty, size| array_of(ty, *size as u64))
        }
        TypeKind::MemRef { shape, element, .. } => {
            ty.strides().and(member(*element))?;
            let (pointer, list) = (pointer_into(ty)?, array_of(Type::I64, shape.len() as u64));
            struct_of(&[pointer, pointer, Type::I64, list, list][..if shape.is_empty() { 3 } else { 5 }])
        }
        TypeKind::UnrankedMemRef { element, .. } => {
            pointer_into(ty).and(member(*element))?;
            struct_of(&[Type::I64, pointer()])
        }
        _ if crate::r#async::is_promise(ty) => pointer(),
        _ => return None,
    })
}

/// The type of a pointer into a memref, whose memory space must be a number.
pub(super) fn pointer_into(memref: Type) -> Option<Type> {
    let space = memref.memory_space().map_or(Some(0), Attr::as_i64)?;
    Some(PointerType::get(u32::try_from(space).ok().filter(|space| *space < 1 << 24)?).into())
}

fn is_flat(ty: Type) -> bool {
    !ty.is_shaped() || ty.is_vector() && ty.rank() <= Some(1)
}

/// Whether LLVM has instructions for all the types of the op that gives `result`.
pub(in crate::llvm) fn can_compute(ir: &Ir, result: Value) -> bool {
    let computes = |ty: Type| is_flat(ty) && (ty.element().float_kind().is_none() || is_float(ty.element()));
    computes(result.ty(ir))
        && result.defining_op(ir).is_some_and(|op| op.iter_operands(ir).all(|operand| computes(operand.ty(ir))))
}

/// Whether the value's type has an LLVM form, and its op's first operand is one that an instruction can take.
pub(in crate::llvm) fn can_hold(ir: &Ir, value: Value) -> bool {
    let first = value.defining_op(ir).and_then(|op| op.iter_operands(ir).next());
    is_value_type(lowered(value.ty(ir))) && first.is_none_or(|first| first.ty(ir).is_memref() || is_flat(first.ty(ir)))
}
