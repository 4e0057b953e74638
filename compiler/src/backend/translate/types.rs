//! Types.

use inkwell::AddressSpace;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum};
use terrace::{FloatKind, Type, TypeKind};
use terrace_dialects::llvm::{ArrayType, FunctionType, PointerType, PpcFp128Type, StructType};

use super::{Outcome, Translator, refuse, unsupported};

/// Code generation for wider integers and longer vectors takes minutes.
const WIDEST_INTEGER: u32 = 1 << 12;
const LONGEST_VECTOR: i64 = 1 << 15;

/// LLVM's C interface ends a name at a NUL.
pub(super) fn c_name(name: &str) -> Outcome<&str> {
    if name.contains('\0') { refuse("has a name with a NUL in it") } else { Ok(name) }
}

pub(super) fn address_space(number: u32) -> Outcome<AddressSpace> {
    AddressSpace::try_from(number).or_else(|()| unsupported(format_args!("the address space {number}")))
}

impl<'c> Translator<'_, 'c> {
    pub(super) fn ty(&mut self, ty: Type) -> Outcome<BasicTypeEnum<'c>> {
        if let Some(known) = self.types.get(&ty) {
            return Ok(*known);
        }
        let Some(made) = terrace::with_stack(|| self.new_type(ty))? else {
            return unsupported(format_args!("the type '{ty}'"));
        };
        self.types.insert(ty, made);
        Ok(made)
    }

    /// A type whose values take room in memory.
    pub(super) fn sized_type(&mut self, ty: Type) -> Outcome<BasicTypeEnum<'c>> {
        let translated = self.ty(ty)?;
        if translated.is_sized() {
            Ok(translated)
        } else {
            refuse(format_args!("needs the size of '{ty}', which has none"))
        }
    }

    fn new_type(&mut self, ty: Type) -> Outcome<Option<BasicTypeEnum<'c>>> {
        let context = self.context;
        Ok(match ty.kind() {
            TypeKind::Integer(width @ ..=WIDEST_INTEGER, _) => std::num::NonZeroU32::new(*width)
                .and_then(|width| context.custom_width_int_type(width).ok())
                .map(Into::into),
            TypeKind::Float(FloatKind::BF16) => Some(context.bf16_type().into()),
            TypeKind::Float(FloatKind::F16) => Some(context.f16_type().into()),
            TypeKind::Float(FloatKind::F32) => Some(context.f32_type().into()),
            TypeKind::Float(FloatKind::F64) => Some(context.f64_type().into()),
            TypeKind::Float(FloatKind::F80) => Some(context.x86_f80_type().into()),
            TypeKind::Float(FloatKind::F128) => Some(context.f128_type().into()),
            TypeKind::Vector { shape, scalable, element } => {
                let [length @ 1..=LONGEST_VECTOR] = shape[..] else { return Ok(None) };
                let (lanes, triple) = (length as u32, self.module.get_triple());
                // Elsewhere LLVM may crash on one.
                if scalable[0]
                    && !["aarch64", "arm64", "riscv"].iter().any(|it| triple.as_str().to_string_lossy().starts_with(it))
                {
                    return refuse(format_args!("uses '{ty}', but the target has no scalable vectors"));
                }
                macro_rules! vector {
                    ($($kind:ident)*) => {
                        match self.ty(*element)? {
                            $(BasicTypeEnum::$kind(it) if scalable[0] => Some(it.scalable_vec_type(lanes).into()),
                              BasicTypeEnum::$kind(it) => Some(it.vec_type(lanes).into()),)*
                            _ => None,
                        }
                    };
                }
                vector!(IntType FloatType PointerType)
            }
            _ if ty.is::<PpcFp128Type>() => Some(context.ppc_f128_type().into()),
            _ => match (ty.cast::<PointerType>(), ty.cast::<ArrayType>(), ty.cast::<StructType>()) {
                (Some(pointer), ..) => Some(context.ptr_type(address_space(pointer.address_space())?).into()),
                (_, Some(array), _) => {
                    let element = self.ty(array.element_type())?;
                    u32::try_from(array.num_elements()).ok().map(|length| element.array_type(length).into())
                }
                (.., Some(record)) if !record.is_reference() => Some(self.new_struct(record)?.into()),
                _ => None,
            },
        })
    }

    fn new_struct(&mut self, record: StructType) -> Outcome<inkwell::types::StructType<'c>> {
        let members = record.body().into_iter().map(|member| self.ty(member)).collect::<Outcome<Vec<_>>>()?;
        let Some(name) = record.identifier() else { return Ok(self.context.struct_type(&members, record.is_packed())) };
        let named = self.context.opaque_struct_type(c_name(name)?);
        if !record.is_opaque() {
            named.set_body(&members, record.is_packed());
        }
        Ok(named)
    }

    pub(super) fn function_type(&mut self, ty: FunctionType) -> Outcome<inkwell::types::FunctionType<'c>> {
        let inputs =
            ty.parameters().into_iter().map(|input| self.ty(input).map(Into::into)).collect::<Outcome<Vec<_>>>()?;
        self.signature(&inputs, ty.returned(), ty.is_variadic())
    }

    pub(super) fn signature(
        &mut self,
        inputs: &[BasicMetadataTypeEnum<'c>],
        result: Option<Type>,
        is_variadic: bool,
    ) -> Outcome<inkwell::types::FunctionType<'c>> {
        Ok(match result {
            Some(result) => self.ty(result)?.fn_type(inputs, is_variadic),
            None => self.context.void_type().fn_type(inputs, is_variadic),
        })
    }
}
