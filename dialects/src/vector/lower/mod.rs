//! Writes the larger vector ops in terms of those on one row, and of `arith`. It makes no loops.
#![cfg_attr(not(feature = "llvm"), allow(dead_code))]

mod reduce;
mod rows;
mod transfer;

use terrace::*;

#[cfg(feature = "llvm")]
pub(crate) use self::rows::outer_sizes;
use super::shape::dims;
use super::transfer::Transfer;
use super::*;
use crate::arith::{AndIOp, SelectOp};

/// The patterns that come before those for a target.
pub(crate) fn add(set: &mut PatternSet) {
    set.add(unmask);
    reduce::add(set);
    rows::add(set);
    transfer::add(set);
}

fn both(ir: &mut Ir, own: Option<Value>, mask: Value) -> Value {
    own.map_or(mask, |own| AndIOp::emit(ir, own, mask))
}

/// Replaces a `vector.mask` by ops that take the mask as an operand.
fn unmask(op: MaskOp, ir: &mut Ir) -> Option<()> {
    let (mask, passthru) = (op.mask(ir), op.passthru(ir));
    passthru.is_none_or(|passthru| dims(passthru.ty(ir)) == dims(mask.ty(ir))).then_some(())?;
    let mut results = match op.masked(ir) {
        None => crate::regions::yielded(ir, op.mask_region(ir)),
        Some(inner) => match (Transfer::of(ir, inner), inner.cast::<GatherOp>(ir)) {
            (Some(transfer), _) if passthru.is_some() && !transfer.in_memory_order().is_sorted() => return None,
            (Some(transfer), _) => {
                Transfer { mask: Some(both(ir, transfer.mask, mask)), ..transfer }.emit(ir).into_iter().collect()
            }
            (_, Some(gather)) => {
                let (mut state, chosen) = (OpState::like(ir, inner), both(ir, Some(gather.mask(ir)), mask));
                state.operands[inner.operand_count(ir) - 2] = chosen;
                ir.insert(state).results(ir)
            }
            _ => List::from_slice(&[reduce::lower(ir, inner, Some(mask))?]),
        },
    };
    if let Some(passthru) = passthru {
        results[0] = SelectOp::emit(ir, mask, results[0], passthru);
    }
    ir.replace(op, &results);
    Some(())
}

/// Fails if an option `is_set` that the pass does not honour.
pub(crate) fn refuse(pass: &impl Pass, option: impl std::fmt::Display, is_set: bool) -> Result<()> {
    let message = || format!("the option '{option}' of '{}' is not supported", pass.schema().argument);
    if is_set { Err(Error::new(Loc::UNKNOWN, message())) } else { Ok(()) }
}

fn convert(op: Op, ir: &mut Ir, patterns: &PatternSet) -> Result<()> {
    ir.convert_partially(op, &ConversionTarget::new(), patterns, &TypeConverter::new())
}

impl Pass for ConvertVectorToScf {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        refuse(self, format_args!("target-rank={}", self.target_rank), self.target_rank != 1)?;
        refuse(self, "lower-tensors", self.lower_tensors)?;
        refuse(self, "lower-scalable", self.lower_scalable)?;
        let mut set = PatternSet::new();
        transfer::add(&mut set);
        set.add(|op: MaskOp, ir: &mut Ir| Transfer::of(ir, op.masked(ir)?).and_then(|_| unmask(op, ir)));
        convert(op, ir, &set)
    }
}

impl Pass for LowerVectorMask {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        convert(op, ir, PatternSet::new().add(unmask))
    }
}

impl Pass for LowerVectorMultiReduction {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let masked = |op: MaskOp, ir: &mut Ir| op.masked(ir)?.is::<MultiDimReductionOp>(ir).then(|| unmask(op, ir))?;
        convert(op, ir, PatternSet::new().add(reduce::unmasked::<MultiDimReductionOp>).add(masked))
    }
}
