//! `bufferization.dealloc` and `bufferization.clone`, as ops of `memref`.

use itertools::Itertools;
use terrace::*;

use super::branch_on;
use crate::arith::{AndIOp, CmpIOp, CmpIPredicate, ConstantOp, OrIOp, XOrIOp};
use crate::bufferization::buffers::{always_casts, cast};
use crate::bufferization::*;
use crate::memref::view::with_layout;
use crate::memref::{self, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp};

/// The buffer that a memref is a view of, in a type that may be freed.
pub(super) fn base(ir: &mut Ir, memref: Value) -> Value {
    let ty = memref.ty(ir);
    let Some((strides, _)) = ty.strides().filter(|_| ty.layout().is_some()) else { return memref };
    let indices = vec![Type::INDEX; strides.len()];
    let parts = ExtractStridedMetadataOp::builder().source(memref).base_buffer_type(with_layout(ty, &[], None));
    parts.sizes_types(&indices).strides_types(&indices).build(ir).base_buffer(ir)
}

pub(super) fn free(ir: &mut Ir, memref: Value, condition: Option<Value>) {
    let free = |ir: &mut Ir, _| {
        let base = base(ir, memref);
        memref::DeallocOp::create(ir, base);
        List::new()
    };
    match condition.filter(|condition| condition.constant_int(ir).is_none_or(|truth| truth == 0)) {
        Some(condition) => _ = branch_on(ir, condition, &[], free),
        None => _ = free(ir, true),
    }
}

fn lower_dealloc(ir: &mut Ir, op: DeallocOp) {
    let (memrefs, conditions) = (op.memrefs(ir), op.conditions(ir));
    let compares = memrefs.len() + op.result_count(ir) > 1;
    let [freed, retained] = [memrefs.clone(), op.retained(ir)].map(|list| {
        list.into_iter().filter(|_| compares).map(|it| ExtractAlignedPointerAsIndexOp::emit(ir, it)).collect_vec()
    });
    let mut results = vec![None; op.result_count(ir)];
    for (index, (memref, condition)) in memrefs.iter().zip(&conditions).enumerate() {
        let mut frees = *condition;
        let mut unless = |ir: &mut Ir, address: Value, given: Value| {
            let (is_same, truth) =
                (CmpIOp::emit(ir, CmpIPredicate::Eq, freed[index], address), ConstantOp::int(ir, 1, Type::I1));
            let is_taken = AndIOp::emit(ir, is_same, given);
            let is_left = XOrIOp::emit(ir, is_taken, truth);
            frees = AndIOp::emit(ir, frees, is_left);
            is_taken
        };
        (0..index).for_each(|earlier| _ = unless(ir, freed[earlier], conditions[earlier]));
        for (address, result) in retained.iter().zip(&mut results) {
            let keeps = unless(ir, *address, *condition);
            *result = Some(result.map_or(keeps, |earlier| OrIOp::emit(ir, earlier, keeps)));
        }
        free(ir, *memref, Some(frees));
    }
    let results =
        results.into_iter().map(|result| result.unwrap_or_else(|| ConstantOp::int(ir, 0, Type::I1))).collect_vec();
    ir.replace(op, &results);
}

impl Pass for LowerDeallocations {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.find_all::<DeallocOp>(ir) {
            ir.stand_at(*op);
            lower_dealloc(ir, op);
        }
        Ok(())
    }
}

impl Pass for ConvertBufferizationToMemRef {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.find_all::<CloneOp>(ir) {
            ir.stand_at(*op);
            let (copy, ty) = (Buffers::default().copy(ir, op.input(ir))?, op.output(ir).ty(ir));
            ensure!(ir, op, always_casts(copy.ty(ir), ty), "gives '{ty}', but no new buffer has that layout");
            let copy = cast(ir, copy, ty);
            ir.replace(op, &[copy]);
        }
        LowerDeallocations::default().run(root, ir)
    }
}
