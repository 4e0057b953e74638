//! Which types LLVM has, and what they may be made of.

use terrace::define::Param;
use terrace::{FloatKind, Signedness, Type, TypeKind, VerifyData};

use super::{ArrayType, FunctionType, PointerType, PpcFp128Type, StructType, TargetExtType, VoidType};

/// `!llvm.ptr`.
pub fn pointer() -> Type {
    static POINTER: std::sync::LazyLock<Type> = std::sync::LazyLock::new(|| PointerType::get(0).into());
    *POINTER
}

/// `!llvm.void`.
pub fn void() -> Type {
    VoidType::get().into()
}

/// A struct without a name, whose members must be valid.
pub fn struct_of(members: &[Type]) -> Type {
    StructType::get(None, members, false, false, false).into()
}

/// An array, whose element must be valid.
pub fn array_of(element: Type, length: u64) -> Type {
    ArrayType::get(element, length).into()
}

/// Whether LLVM computes in this float type.
pub fn is_float(ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    ty.float_kind().map_or_else(|| ty.is::<PpcFp128Type>(), |kind| matches!(kind, BF16 | F16 | F32 | F64 | F80 | F128))
}

pub(super) fn is_int(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Integer(_, Signedness::Signless))
}

pub(super) fn is_vector(ty: Type) -> bool {
    let is_element = |ty: Type| is_int(ty) || is_float(ty) || ty.is::<PointerType>();
    ty.is_vector() && ty.rank() == Some(1) && is_element(ty.element())
}

pub(super) fn is_scalable(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true))
}

/// A vector of the same elements, which is scalable if this one is.
pub(super) fn with_length(vector: Type, length: i64) -> Option<Type> {
    let (shape, scalable) = ([length].into(), [is_scalable(vector)].into());
    (is_vector(vector) && length > 0)
        .then(|| Type::new(TypeKind::Vector { shape, scalable, element: vector.element() }))
}

pub(super) fn doubled(vector: Type) -> Option<Type> {
    with_length(vector, vector.shape()?.first()?.checked_mul(2)?)
}

pub(super) fn halved(vector: Type) -> Option<Type> {
    with_length(vector, vector.shape()?.first().filter(|length| *length % 2 == 0)? / 2)
}

/// The least number of bits in a vector.
pub(super) fn vector_bits(vector: Type) -> i64 {
    let length = vector.shape().and_then(<[i64]>::first).copied().unwrap_or(1);
    length.saturating_mul(vector.element().bit_width().unwrap_or(0).into())
}

/// Whether the type is one of LLVM's, whatever its members are.
pub fn is_llvm_type(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect(..) => ty.name().starts_with("llvm."),
        TypeKind::Vector { shape, .. } => shape.len() == 1,
        _ => is_int(ty) || is_float(ty),
    }
}

/// Whether the type is one of LLVM's, and so are all inside it.
pub(super) fn is_wholly_llvm(ty: Type) -> bool {
    fn holds(param: &Param) -> bool {
        match param {
            Param::Type(inner) => terrace::with_stack(|| is_wholly_llvm(*inner)),
            Param::List(items) => items.iter().all(holds),
            _ => true,
        }
    }
    is_llvm_type(ty) && ty.params().iter().all(holds)
}

fn is_any_of(ty: Type, names: &[&str]) -> bool {
    ty.name().strip_prefix("llvm.").is_some_and(|name| names.contains(&name))
}

pub(super) fn is_value_type(ty: Type) -> bool {
    is_llvm_type(ty) && !is_any_of(ty, &["void", "func"])
}

pub(super) fn is_loadable(ty: Type) -> bool {
    is_value_type(ty)
        && !ty.cast::<StructType>().is_some_and(StructType::is_opaque)
        && ty.cast::<TargetExtType>().is_none_or(TargetExtType::can_be_in_memory)
}

/// Whether a struct, an array or a global may hold it.
pub(super) fn is_storable(ty: Type) -> bool {
    !is_any_of(ty, &["void", "label", "metadata", "func", "token"])
}

/// The type of an array's or struct's member.
pub(super) fn member_type(aggregate: Type, index: i64) -> Result<Type, String> {
    let place = usize::try_from(index).ok();
    let member = match (aggregate.cast::<ArrayType>(), aggregate.cast::<StructType>()) {
        (Some(array), _) => place.filter(|place| (*place as u64) < array.num_elements()).map(|_| array.element_type()),
        (_, Some(record)) => place.and_then(|place| record.body().get(place).copied()),
        _ => return Err(format!("expected an LLVM struct or array, not '{aggregate}'")),
    };
    member.ok_or_else(|| format!("'{aggregate}' has no member {index}"))
}

pub(super) fn member_type_at(aggregate: Type, position: &[i64]) -> Result<Type, String> {
    position.iter().try_fold(aggregate, |ty, index| member_type(ty, *index))
}

fn all_fit(types: &[Type], fits: impl Fn(Type) -> bool, role: &str) -> Result<(), String> {
    types.iter().find(|ty| !fits(**ty)).map_or(Ok(()), |ty| Err(format!("'{ty}' cannot be {role}")))
}

impl VerifyData for ArrayType {
    fn verify(self) -> Result<(), String> {
        all_fit(&[self.element_type()], is_storable, "an array's element")
    }
}

fn holds_namesake(outer: StructType) -> bool {
    let (mut pending, mut seen) = (outer.body(), rustc_hash::FxHashSet::default());
    while let Some(ty) = pending.pop() {
        let inner = ty.cast::<StructType>().filter(|inner| !inner.is_reference() && seen.insert(ty));
        if inner.is_some_and(|inner| inner.identifier() == outer.identifier()) {
            return true;
        }
        pending.extend(inner.into_iter().flat_map(StructType::body).chain(ty.cast().map(ArrayType::element_type)));
    }
    false
}

impl VerifyData for StructType {
    fn verify(self) -> Result<(), String> {
        if (self.is_opaque() || self.is_reference()) && (self.identifier().is_none() || !self.body().is_empty()) {
            return Err("only a struct with a name can go without its members".into());
        } else if self.identifier().is_some() && holds_namesake(self) {
            return Err("a struct cannot hold another of its name".into());
        }
        all_fit(&self.body(), is_storable, "a struct's member")
    }
}

impl VerifyData for FunctionType {
    fn verify(self) -> Result<(), String> {
        all_fit(&[self.return_type()], |ty| !is_any_of(ty, &["func", "metadata", "label"]), "a function's result")?;
        all_fit(&self.parameters(), |ty| !is_any_of(ty, &["void", "func"]), "a function's argument")
    }
}

impl FunctionType {
    /// The result, unless it is void.
    pub fn returned(self) -> Option<Type> {
        Some(self.return_type()).filter(|ty| !ty.is::<VoidType>())
    }
}

impl TargetExtType {
    pub(super) fn has_zero(self) -> bool {
        self.ext_type_name().starts_with("spirv.")
    }

    pub(super) fn can_be_in_memory(self) -> bool {
        self.has_zero() || self.ext_type_name() == "aarch64.svcount"
    }
}
