//! Changes that keep a program's meaning, and that the analysis relies on.

use rustc_hash::FxHashSet;
use terrace::*;

use super::{region_use, tensors};
use crate::bufferization::{AnyBufferizableOpInterface, OperandUse, RegionUse};

/// Refuses a tensor whose elements no buffer can hold.
pub(super) fn check_elements(ir: &Ir, root: Op) -> Result<()> {
    let mut seen = FxHashSet::default();
    for op in root.descendants(ir) {
        let signature = op.interface::<AnyCallableOpInterface>(ir).map(|it| [it.input_types(ir), it.output_types(ir)]);
        let blocks = op.regions(ir).into_iter().flat_map(|region| region.blocks(ir));
        let lists = blocks.map(|block| block.argument_types(ir)).chain([op.result_types(ir)]);
        for ty in lists.flatten().chain(signature.into_iter().flatten().flatten()) {
            let fits = !ty.is_tensor() || !seen.insert(ty.element()) || MemRefType::can_hold(ty.element());
            ensure!(ir, op, fits, "has the type '{ty}', whose elements no memref can hold");
        }
    }
    Ok(())
}

/// An op that cannot be reached may use its own result, so no order would put definitions first.
pub(super) fn erase_unreachable(ir: &mut Ir, root: Op) {
    let regions = root.descendants(ir).into_iter().flat_map(|op| op.regions(ir)).filter(|it| !it.has_one_block(ir));
    for region in
        regions.collect::<Vec<_>>().into_iter().rev().filter(|region| !region.is_empty(ir)).collect::<Vec<_>>()
    {
        let reached = FxHashSet::from_iter(region.reverse_post_order(ir));
        let dead: Vec<Block> = region.blocks(ir).filter(|block| !reached.contains(block)).collect();
        ir.erase_all(&dead.iter().flat_map(|block| block.ops(ir)).collect::<Vec<_>>());
        dead.into_iter().for_each(|block| ir.erase_block(block));
    }
}

/// Other threads write to a shared buffer, so a thread may touch only the parts that it inserts. For any other it gets
/// the tensor that the loop started with.
pub(super) fn separate_threads(ir: &mut Ir, root: Op) {
    let usage =
        |ir: &Ir, site: Use| Some(site.op.interface::<AnyBufferizableOpInterface>(ir)?.operand_use(ir, site.index));
    for op in root.descendants(ir).into_iter().filter(|op| region_use(ir, *op) == RegionUse::Shared).collect::<Vec<_>>()
    {
        for (shared, initial) in
            tensors(ir, op.region(ir, 0).arguments(ir)).into_iter().zip(tensors(ir, op.operands(ir)))
        {
            let end = shared.block(ir).last(ir);
            let inserted = |ir: &Ir, site: Use| match usage(ir, site) {
                Some(OperandUse::Insert { part, .. }) if site.op.parent(ir) == end => Some(part.slice),
                _ => None,
            };
            let own: Vec<_> = shared.uses(ir).filter_map(|site| inserted(ir, site)).collect();
            ir.replace_uses_if(shared, initial, |ir, site| match usage(ir, site) {
                Some(OperandUse::Sizes) => false,
                Some(OperandUse::ReadPart(part)) => !own.contains(&part.slice),
                _ => inserted(ir, site).is_none(),
            });
        }
    }
}
