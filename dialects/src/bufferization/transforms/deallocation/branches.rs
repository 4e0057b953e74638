//! Preparing a region of many blocks, so that each can be treated alone.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use terrace::*;

use crate::cf::BranchOp;

/// The block of `region` that holds the op, at any depth.
fn block_in(ir: &Ir, region: Region, op: Op) -> Option<Block> {
    op.ancestors(ir).map(|op| op.block(ir)).find(|block| block.region(ir) == region)
}

/// The memrefs of other blocks that each block needs, for itself or for those that it leads to.
fn live_memrefs(ir: &Ir, region: Region) -> FxHashMap<Block, Vec<Value>> {
    let (predecessors, mut live) = (region.predecessors(ir), FxHashMap::<Block, Vec<Value>>::default());
    for home in region.blocks(ir) {
        let arguments = if home.is_entry(ir) { List::new() } else { home.arguments(ir) };
        for memref in
            arguments.into_iter().chain(home.ops(ir).flat_map(|op| op.results(ir))).filter(|it| it.ty(ir).is_memref())
        {
            let mut pending = memref.uses(ir).filter_map(|site| block_in(ir, region, site.op)).collect_vec();
            while let Some(block) = pending.pop() {
                if block != home && live.entry(block).or_default().last() != Some(&memref) {
                    live.entry(block).or_default().push(memref);
                    pending.extend(predecessors.get(&block).into_iter().flatten().map(|(branch, _)| branch.block(ir)));
                }
            }
        }
    }
    live
}

/// Puts a block with just a `cf.br` on each edge, and passes every memref along the edges as an argument.
pub(super) fn isolate_blocks(ir: &mut Ir, region: Region) -> Result<()> {
    let (live, blocks) = (live_memrefs(ir, region), region.blocks(ir).collect_vec());
    let mut renamed = FxHashMap::default();
    for block in &blocks {
        for memref in live.get(block).into_iter().flatten() {
            renamed.insert((*block, *memref), ir.add_argument(*block, memref.ty(ir), memref.loc(ir)));
        }
    }
    let name_in = |block: Block, value: Value| renamed.get(&(block, value)).copied().unwrap_or(value);
    for memref in blocks.iter().filter_map(|block| live.get(block)).flatten().unique() {
        for site in memref.uses(ir).collect_vec() {
            let name = block_in(ir, region, site.op).map_or(*memref, |block| name_in(block, *memref));
            site.op.set_operand(ir, site.index, name);
        }
    }
    for end in blocks.iter().filter_map(|block| block.last(ir)).filter(|end| end.successor_count(ir) > 0).collect_vec()
    {
        let branch = end.interface::<AnyBranchOpInterface>(ir);
        let branch = branch
            .ok_or_else(|| end.error(ir, "does not say what it passes on, so buffers cannot be freed around it"))?;
        ir.set_loc(end.loc(ir));
        for (index, (target, mut passed)) in end.successors(ir).into_iter().zip(branch.passed_values(ir)).enumerate() {
            passed.extend(live.get(&target).into_iter().flatten().map(|memref| name_in(end.block(ir), *memref)));
            let edge = ir.add_block(region, &[]);
            ir.at(Cursor::End(edge), |ir| BranchOp::create(ir, &passed, target));
            end.set_successor(ir, index, edge);
        }
        branch.set_successor_operands(ir, &vec![List::new(); end.successor_count(ir)]);
    }
    Ok(())
}
