//! The few calls of LLVM's C interface that inkwell has no safe wrapper for.
//!
//! Each is sound because its builder, types and values are alive in one context, as their lifetime says.

#![allow(unsafe_code)]

use inkwell::builder::Builder;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp};
use inkwell::types::{AsTypeRef, BasicTypeEnum};
use inkwell::values::{AsValueRef, BasicValueEnum};
use terrace_dialects::llvm::NoWrapFlags;

/// An address. The indices must lead through the type, as the dialect's verifier ensures.
pub(super) fn element_pointer<'c>(
    builder: &Builder<'c>,
    ty: BasicTypeEnum<'c>,
    base: BasicValueEnum<'c>,
    indices: &[BasicValueEnum<'c>],
    flags: NoWrapFlags,
) -> BasicValueEnum<'c> {
    let mut indices: Vec<_> = indices.iter().map(AsValueRef::as_value_ref).collect();
    let (builder, ty, base, count) =
        (builder.as_mut_ptr(), ty.as_type_ref(), base.as_value_ref(), indices.len() as u32);
    // SAFETY: see above. The dialect numbers the flags as LLVM does.
    unsafe {
        BasicValueEnum::new(LLVMBuildGEPWithNoWrapFlags(
            builder,
            ty,
            base,
            indices.as_mut_ptr(),
            count,
            c"".as_ptr(),
            flags.bits() as u32,
        ))
    }
}

/// `atomicrmw`, on any type.
pub(super) fn atomic_update<'c>(
    builder: &Builder<'c>,
    update: LLVMAtomicRMWBinOp,
    [address, value]: [BasicValueEnum<'c>; 2],
    ordering: LLVMAtomicOrdering,
) -> BasicValueEnum<'c> {
    let (address, value) = (address.as_value_ref(), value.as_value_ref());
    // SAFETY: see above.
    unsafe { BasicValueEnum::new(LLVMBuildAtomicRMW(builder.as_mut_ptr(), update, address, value, ordering, 0)) }
}

/// A constant array, whose elements all have the type `element`.
pub(super) fn array<'c>(element: BasicTypeEnum<'c>, values: &[BasicValueEnum<'c>]) -> BasicValueEnum<'c> {
    let mut values: Vec<_> = values.iter().map(AsValueRef::as_value_ref).collect();
    // SAFETY: see above.
    unsafe { BasicValueEnum::new(LLVMConstArray2(element.as_type_ref(), values.as_mut_ptr(), values.len() as u64)) }
}

/// A constant array from the bytes of its elements, which are integers or floats of 1, 2, 4 or 8 bytes.
pub(super) fn array_of_bytes<'c>(element: BasicTypeEnum<'c>, bytes: &[u8]) -> BasicValueEnum<'c> {
    // SAFETY: see above. LLVM copies the bytes.
    unsafe { BasicValueEnum::new(LLVMConstDataArray(element.as_type_ref(), bytes.as_ptr().cast(), bytes.len())) }
}

pub(super) fn poison(ty: BasicTypeEnum<'_>) -> BasicValueEnum<'_> {
    // SAFETY: see above.
    unsafe { BasicValueEnum::new(LLVMGetPoison(ty.as_type_ref())) }
}

pub(super) fn undefined(ty: BasicTypeEnum<'_>) -> BasicValueEnum<'_> {
    // SAFETY: see above.
    unsafe { BasicValueEnum::new(LLVMGetUndef(ty.as_type_ref())) }
}

pub(super) fn freeze<'c>(builder: &Builder<'c>, value: BasicValueEnum<'c>) -> BasicValueEnum<'c> {
    // SAFETY: see above.
    unsafe { BasicValueEnum::new(LLVMBuildFreeze(builder.as_mut_ptr(), value.as_value_ref(), c"".as_ptr())) }
}
