//! Constants, and the attributes that stand for them.

use terrace::{Attr, AttrKind, Fold, Folded, Ir, MaterializeConstant, Result, Type, Value, Verify, ensure};

use super::types::{is_int, is_scalable};
use super::*;

impl MaterializeConstant for LLVMDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        Some(match value.name() {
            _ if !is_llvm_type(ty) => return None,
            "llvm.undef" => UndefOp::emit(ir, ty),
            "llvm.poison" | "ub.poison" => PoisonOp::emit(ir, ty),
            "llvm.zero" => ZeroOp::emit(ir, ty),
            "llvm.blockaddress" => BlockAddressOp::emit(ir, ty, value.cast()?),
            "llvm.dso_local_equivalent" => {
                DSOLocalEquivalentOp::emit(ir, ty, value.cast::<DsoLocalEquivalentAttr>()?.sym().as_symbol()?)
            }
            _ if ty.is::<PointerType>() => AddressOfOp::emit(ir, ty, value.as_symbol()?),
            _ => check(value, ty).ok().map(|()| ConstantOp::emit(ir, ty, value))?,
        })
    }
}

impl ConstantOp {
    /// An integer, or a vector full of it.
    pub fn int(ir: &mut Ir, value: impl Into<terrace::Int>, ty: Type) -> Value {
        let number = Attr::int(value, ty.element());
        ConstantOp::emit(ir, ty, if ty.is_vector() { terrace::Dense::new(ty, [number]).into() } else { number })
    }
}

/// The scalar type inside arrays and a vector, and how many of it there are.
fn flatten(mut ty: Type) -> (Type, Option<u64>) {
    let mut count = Some(1u64);
    while let Some(array) = ty.cast::<ArrayType>() {
        (ty, count) = (array.element_type(), count.and_then(|count| count.checked_mul(array.num_elements())));
    }
    let lanes = ty.shape().map_or(1, |shape| shape.iter().product::<i64>() as u64);
    (ty.element(), count.and_then(|count| count.checked_mul(lanes)))
}

/// Whether numbers of the attribute's type can stand for those of the result's.
fn check_number(given: Type, wanted: Type) -> Result<(), String> {
    let fits = match given.float_kind() {
        // A float type that LLVM lacks is held in an integer.
        Some(kind) => given == wanted || is_int(wanted) && wanted.int_width() == Some(kind.width()),
        None => is_int(wanted),
    };
    if fits { Ok(()) } else { Err(format!("cannot make '{wanted}' from a value of type '{given}'")) }
}

fn check_members(members: &[Attr], ty: Type) -> Result<(), String> {
    let (record, array) = (ty.cast::<StructType>(), ty.cast::<ArrayType>());
    let count = record.map(|record| record.body().len() as u64).or(array.map(ArrayType::num_elements));
    if count != Some(members.len() as u64) {
        return Err(format!("cannot make '{ty}' from a list of {}", members.len()));
    }
    if array.is_some_and(|array| !flatten(array.element_type()).0.is::<StructType>()) {
        return Err(format!("needs elements, not a list, to make '{ty}'"));
    }
    let types = record.map(StructType::body).unwrap_or_default();
    members.iter().enumerate().try_for_each(|(index, member)| match (array, member.as_array()) {
        (Some(_), _) if member.is::<ZeroAttr>() || member.is::<UndefAttr>() => Ok(()),
        (Some(array), Some(inner)) => terrace::with_stack(|| check_members(inner, array.element_type())),
        (None, _) if member.ty() == Some(types[index]) && (is_int(types[index]) || is_float(types[index])) => Ok(()),
        _ => Err(format!("cannot make member {index} of '{ty}' from {member}")),
    })
}

/// Whether the attribute can stand for a value of the type.
pub(super) fn check(value: Attr, ty: Type) -> Result<(), String> {
    match (value.kind(), value.ty()) {
        (AttrKind::String(bytes, _), _) if ty == array_of(Type::I8, bytes.len() as u64) => Ok(()),
        (AttrKind::String(bytes, _), _) => Err(format!("needs an array of {} i8 for its string", bytes.len())),
        (AttrKind::Integer(_, given) | AttrKind::Float(_, given), _) => check_number(*given, ty),
        (AttrKind::Array(members), _) => check_members(members, ty),
        (AttrKind::Dense(..) | AttrKind::Sparse { .. } | AttrKind::DenseResource(..), Some(given)) => {
            let (scalar, count) = flatten(ty);
            if !ty.is_vector() && !ty.is::<ArrayType>() || count != given.element_count().map(|count| count as u64) {
                return Err(format!("cannot make '{ty}' from elements of type '{given}'"));
            }
            if is_scalable(ty) && !value.as_dense().is_some_and(terrace::Dense::is_splat) {
                return Err("can fill a scalable vector only with a splat".into());
            }
            if given.element().name() == "builtin.complex" { Ok(()) } else { check_number(given.element(), scalar) }
        }
        _ => Err("needs an integer, a float, a string, a list or elements as its value".into()),
    }
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        check(self.value(ir), self.res(ir).ty(ir)).map_err(|cause| self.error(ir, cause))
    }
}

impl Verify for ZeroOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.res(ir).ty(ir);
        ensure!(ir, self, ty.cast().is_none_or(TargetExtType::has_zero), "cannot make a zero of '{ty}'");
        Ok(())
    }
}

impl Fold for DSOLocalEquivalentOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        Some(Folded::Attr(DsoLocalEquivalentAttr::get(Attr::symbol(self.function_name(ir))).into()))
    }
}

macro_rules! fixed_values {
    ($($op:ident $attr:ident),*) => {$(
        impl Fold for $op {
            fn fold(self, _: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
                Some(Folded::Attr($attr::get().into()))
            }
        }
    )*};
}
fixed_values!(UndefOp UndefAttr, PoisonOp PoisonAttr, ZeroOp ZeroAttr);
