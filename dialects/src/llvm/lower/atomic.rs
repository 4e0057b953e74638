//! The atomic `memref` ops.

use terrace::{Conversion, Cursor, Op, PatternSet, Traits, Type, Value};

use super::memref::ranked;
use crate::arith::AtomicRMWKind as Kind;
use crate::llvm::*;
use crate::memref;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(update).add_conversion(update_by_region);
}

/// The address of the element, if it has a width that processors update at once.
fn element_address(op: Op, operands: &[Value], memref: usize, c: &mut Conversion) -> Option<(Value, Type)> {
    let ty = op.result(c, 0).ty(c);
    let (buffer, element) = ranked(op, operands, memref, c).filter(|(_, element)| *element == ty)?;
    matches!(ty.bit_width(), Some(8 | 16 | 32 | 64)).then(|| (buffer.address(c, element, &operands[memref + 1..]), ty))
}

fn update(op: memref::AtomicRMWOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let how = match op.kind(c) {
        Kind::AddF => AtomicBinOp::Fadd,
        Kind::AddI => AtomicBinOp::Add,
        Kind::AndI => AtomicBinOp::And,
        Kind::Assign => AtomicBinOp::Xchg,
        Kind::MaximumF => AtomicBinOp::Fmaximum,
        Kind::MaxNumF => AtomicBinOp::Fmax,
        Kind::MaxS => AtomicBinOp::Max,
        Kind::MaxU => AtomicBinOp::Umax,
        Kind::MinimumF => AtomicBinOp::Fminimum,
        Kind::MinNumF => AtomicBinOp::Fmin,
        Kind::MinS => AtomicBinOp::Min,
        Kind::MinU => AtomicBinOp::Umin,
        Kind::OrI => AtomicBinOp::Or,
        Kind::XOrI => AtomicBinOp::Xor,
        Kind::MulF => return retry(*op, operands, 1, c, |c, old| FMulOp::emit(c, old, operands[0])),
        Kind::MulI => return retry(*op, operands, 1, c, |c, old| MulOp::emit(c, old, operands[0])),
    };
    let (address, _) = element_address(*op, operands, 1, c)?;
    let old = AtomicRMWOp::emit(c, how, address, operands[0], AtomicOrdering::AcqRel);
    c.replace(op, &[old]);
    Some(())
}

fn update_by_region(op: memref::GenericAtomicRMWOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let body = op.atomic_body(c).entry(c)?;
    let last = body.terminator(c)?;
    retry(*op, operands, 0, c, |c, old| {
        let cursor = c.cursor();
        c.inline_block(body, cursor, &[old]);
        let new = last.operand(c, 0);
        c.erase(last);
        new
    })
}

/// Replaces the op by a loop that writes what `compute` makes of the old value, until nothing else came between. That
/// needs a region that may have several blocks.
fn retry(
    op: Op,
    operands: &[Value],
    memref: usize,
    c: &mut Conversion,
    compute: impl FnOnce(&mut Conversion, Value) -> Value,
) -> Option<()> {
    op.parent(c).filter(|parent| !parent.has(c, Traits::SINGLE_BLOCK) && parent.has(c, Traits::ISOLATED_FROM_ABOVE))?;
    let (address, ty) = element_address(op, operands, memref, c)?;
    let (bits, before, region) = (Type::integer(ty.bit_width()?), op.block(c), op.parent_region(c));
    let cast =
        |c: &mut Conversion, value: Value, to: Type| if ty == bits { value } else { BitcastOp::emit(c, to, value) };
    let first = LoadOp::builder().result_type(bits).addr(address).ordering(AtomicOrdering::Monotonic);
    let first = first.alignment(i64::from(ty.bit_width()? / 8)).build(c).res(c);
    let (after, attempt) = (c.split_block(op), c.add_block(region, &[bits]));
    c.move_block(attempt, region, Some(after));
    c.set_cursor(Cursor::End(before));
    BrOp::create(c, &[first], attempt);
    c.set_cursor(Cursor::End(attempt));
    let expected = attempt.argument(c, 0);
    let old = cast(c, expected, ty);
    let new = compute(c, old);
    let new = cast(c, new, bits);
    let outcome = AtomicCmpXchgOp::emit(c, address, expected, new, AtomicOrdering::AcqRel, AtomicOrdering::Monotonic);
    let [found, is_done] = [0, 1].map(|field| ExtractValueOp::member(c, outcome, &[field]));
    CondBrOp::create(c, is_done, &[], &[found], after, attempt);
    c.replace(op, &[old]);
    Some(())
}
