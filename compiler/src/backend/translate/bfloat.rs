//! Rounding to `bf16`. LLVM calls functions for that which few C runtimes have, and rounds an integer twice.

use inkwell::memory_buffer::MemoryBuffer;
use inkwell::values::{BasicValueEnum, InstructionOpcode as Code};
use terrace::{Attr, Dense, FloatKind, Result, Type, TypeKind};

use super::{Outcome, Translator};
use crate::backend::failure;

/// The bits of an `f32`'s significand.
const PRECISION: u32 = 24;

const FROM_F32: &str = "
define weak hidden bfloat @__truncsfbf2(float %x) nounwind {
  %bits = bitcast float %x to i32
  %top = lshr i32 %bits, 16
  %is_odd = and i32 %top, 1
  %half = add i32 %is_odd, 32767
  %rounded = add i32 %bits, %half
  %quiet = or i32 %bits, 4194304
  %is_nan = fcmp uno float %x, %x
  %chosen = select i1 %is_nan, i32 %quiet, i32 %rounded
  %high = lshr i32 %chosen, 16
  %short = trunc i32 %high to i16
  %result = bitcast i16 %short to bfloat
  ret bfloat %result
}";

/// It goes through the odd one of the two nearest `f32`s, which is never a tie for the second rounding.
fn from_wider(name: &str, ty: &str) -> String {
    format!(
        "
define weak hidden bfloat @{name}({ty} %x) nounwind {{
  %near = fptrunc {ty} %x to float
  %back = fpext float %near to {ty}
  %bits = bitcast float %near to i32
  %is_above = fcmp ogt {ty} %back, %x
  %is_below = fcmp olt {ty} %back, %x
  %is_negative = icmp slt i32 %bits, 0
  %is_outside = select i1 %is_negative, i1 %is_below, i1 %is_above
  %step = zext i1 %is_outside to i32
  %inside = sub i32 %bits, %step
  %is_inexact = or i1 %is_above, %is_below
  %sticky = zext i1 %is_inexact to i32
  %odd = or i32 %inside, %sticky
  %single = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %single)
  ret bfloat %result
}}"
    )
}

pub(super) fn is_bfloat(ty: Type) -> bool {
    ty.element().float_kind() == Some(FloatKind::BF16)
}

impl<'c> Translator<'_, 'c> {
    /// Defines the functions that LLVM may call for the types which have been translated.
    pub(super) fn add_bfloat_rounding(&self) -> Result<()> {
        let is_used = |kind| self.types.contains_key(&Type::new(TypeKind::Float(kind)));
        if !is_used(FloatKind::BF16) {
            return Ok(());
        }
        let mut text = FROM_F32.to_owned() + &from_wider("__truncdfbf2", "double");
        text.extend(is_used(FloatKind::F80).then(|| from_wider("__truncxfbf2", "x86_fp80")));
        text.extend(is_used(FloatKind::F128).then(|| from_wider("__trunctfbf2", "fp128")));
        let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "bfloat");
        let functions = self.context.create_module_from_ir(buffer).map_err(failure)?;
        functions.set_triple(&self.module.get_triple());
        functions.set_data_layout(&self.module.get_data_layout());
        self.module.link_in_module(functions).map_err(failure)
    }

    /// Rounds integers to odd ones that an `f32` holds, for the same reason.
    pub(super) fn round_to_odd(
        &mut self,
        value: BasicValueEnum<'c>,
        ty: Type,
        is_signed: bool,
    ) -> Outcome<BasicValueEnum<'c>> {
        let Some(width) = ty.element().int_width().filter(|width| *width > PRECISION) else { return Ok(value) };
        let zero = value.get_type().const_zero();
        let sign = if is_signed { self.shift(Code::AShr, value, ty, width - 1)? } else { zero };
        // Every bit below the highest that counts becomes set.
        let mut below = self.builder.build_binop(Code::Xor, value, sign, "")?;
        for amount in (0..=width.ilog2()).map(|power| 1 << power).filter(|amount| *amount < width) {
            let shifted = self.shift(Code::LShr, below, ty, amount)?;
            below = self.builder.build_binop(Code::Or, below, shifted, "")?;
        }
        let mask = self.shift(Code::LShr, below, ty, PRECISION)?;
        let build = |code, lhs, rhs| self.builder.build_binop(code, lhs, rhs, "");
        // If any bit under the mask is set, the sum carries into the next.
        let carried = build(Code::Add, build(Code::And, value, mask)?, mask)?;
        Ok(build(Code::Xor, build(Code::Or, build(Code::Or, value, carried)?, mask)?, mask)?)
    }

    fn shift(&mut self, code: Code, value: BasicValueEnum<'c>, ty: Type, amount: u32) -> Outcome<BasicValueEnum<'c>> {
        let number = Attr::int(amount, ty.element());
        let amount = self.constant(if ty.is_vector() { Dense::new(ty, [number]).into() } else { number }, ty)?;
        Ok(self.builder.build_binop(code, value, amount, "")?)
    }
}
