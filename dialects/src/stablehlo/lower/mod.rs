//! `stablehlo-legalize-to-linalg`. Patterns make the loops, and the rules of `StablehloLowering.td` what is in them.

mod build;
mod control;
mod elementwise;
mod indexed;
mod moves;
mod products;
mod reductions;
pub(super) mod scalar;
mod sort;
pub(super) mod special;
mod storage;

use terrace::*;

use super::geometry::shape;
use crate::stablehlo as hlo;
use crate::tensor::EmptyOp;

/// Adds a lowering that always applies, and gives the op's new results.
fn add<T: OpType>(set: &mut PatternSet, lower: impl Fn(T, &mut Ir) -> List<Value> + Send + Sync + 'static) {
    set.add(move |op: T, ir: &mut Ir| {
        let results = lower(op, ir);
        ir.replace(op.op(), &results);
        Some(())
    });
}

/// The same, for an op with one result.
fn add_one<T: OpType>(set: &mut PatternSet, lower: fn(T, &mut Ir) -> Value) {
    add(set, move |op, ir| List::from_slice(&[lower(op, ir)]));
}

fn is_ours(ir: &Ir, op: Op) -> bool {
    matches!(op.def(ir).dialect_name(), "stablehlo" | "chlo")
}

/// So no other pattern meets an op whose results are all empty.
fn without_elements(op: Op, ir: &mut Ir) -> Option<()> {
    let types = op.result_types(ir);
    let is_empty = !types.is_empty() && types.iter().all(|ty| ty.element_count() == Some(0));
    (is_ours(ir, op) && is_empty && op.has_no_effect(ir)).then(|| {
        let results: List<Value> = types.into_iter().map(|ty| EmptyOp::emit(ir, ty, &[])).collect();
        ir.replace(op, &results);
    })
}

impl Pass for hlo::StablehloLegalizeToLinalg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        if let Some(call) = root.find_all::<hlo::CustomCallOp>(ir).first() {
            return Err(call.error(ir, format_args!("is not supported: it calls {}", call.call_target_name_attr(ir))));
        }
        let (ours, others): (Vec<Op>, Vec<Op>) = root.descendants(ir).into_iter().partition(|op| is_ours(ir, *op));
        if ours.is_empty() {
            return Ok(());
        }
        others.iter().try_for_each(|op| storage::check_ignores_signs(ir, *op))?;
        let includes_bf16 = self.bf16_as_bits && others.iter().all(|op| op.def(ir).dialect_name() == "func");
        let mut patterns = PatternSet::named("stablehlo-legalize-to-linalg");
        patterns.add_for_any(without_elements).with_benefit(3).add_for_any(elementwise::on_scalars).with_benefit(2);
        for add in [
            control::patterns,
            indexed::patterns,
            moves::patterns,
            products::patterns,
            reductions::patterns,
            sort::patterns,
        ] {
            add(&mut patterns);
        }
        let target =
            ConversionTarget::new().illegal_dialect::<hlo::StablehloDialect>().illegal_dialect::<hlo::ChloDialect>();
        ir.convert_partially(root, &target, &patterns, &TypeConverter::new())?;
        storage::Storage { includes_bf16 }.retype(ir, root);
        // Folding takes away the tensors of rank 0 between the scalar ops.
        ir.apply_greedily(root, &PatternSet::new(), GreedyOptions::default()).map(drop)
    }
}
