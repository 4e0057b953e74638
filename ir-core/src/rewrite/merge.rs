//! Merging blocks that do the same. Where they use different values from outside, the merged block takes an argument.

use rustc_hash::{FxHashMap, FxHashSet};

use super::EdgeEdits;
use crate::define::OpDef;
use crate::{AnyBranchOpInterface, Attr, Block, Ir, List, Region, Type, Value};

/// An operand: which of the block's own values it is, or the type of one from outside.
#[derive(PartialEq, Eq, Hash)]
enum Input {
    Own(usize),
    Outside(Type),
}

/// What must be equal in two blocks: their argument types, and all of each op but its location and outside values.
type Shape = (List<Type>, Vec<(&'static OpDef, Vec<(&'static str, Attr)>, List<Type>, List<Block>, Vec<Input>)>);

/// Nothing for a block that cannot be merged.
fn shape(ir: &Ir, block: Block) -> Option<Shape> {
    let values = block.arguments(ir).into_iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
    let own: FxHashMap<Value, usize> = values.zip(0..).collect();
    let is_closed = own.keys().all(|value| value.uses(ir).all(|site| site.op.block(ir) == block));
    (is_closed && block.ops(ir).all(|op| op.region_count(ir) == 0) && !block.successors(ir).contains(&block))
        .then_some(())?;
    let input = |value: Value| own.get(&value).map_or(Input::Outside(value.ty(ir)), |number| Input::Own(*number));
    let ops = block.ops(ir).map(|op| {
        (
            op.def(ir),
            op.attrs(ir).collect(),
            op.result_types(ir),
            op.successors(ir),
            op.iter_operands(ir).map(input).collect(),
        )
    });
    Some((block.argument_types(ir), ops.collect()))
}

fn merge(
    ir: &mut Ir,
    blocks: &[Block],
    edges: &[Vec<(AnyBranchOpInterface, usize)>],
    edits: &mut EdgeEdits,
) -> Option<()> {
    let operands = |block: &Block| block.ops(ir).flat_map(|op| op.iter_operands(ir)).collect::<Vec<_>>();
    let (rows, first) = (blocks.iter().map(operands).collect::<Vec<_>>(), blocks[0]);
    let sites = first.ops(ir).flat_map(|op| (0..op.operand_count(ir)).map(move |index| (op, index))).enumerate();
    let differs =
        |column: usize| rows[0][column].block(ir) != first && rows.iter().any(|row| row[column] != rows[0][column]);
    let differing: Vec<_> = sites.filter(|(column, _)| differs(*column)).collect();
    // An index may have to be a symbol or a constant, and a branch cannot pass on its own result.
    let can_pass = |value: Value| {
        value.ty(ir) != Type::INDEX && value.defining_op(ir).is_none_or(|op| op.successor_count(ir) == 0)
    };
    differing.iter().all(|(column, _)| rows.iter().all(|row| can_pass(row[*column]))).then_some(())?;
    for (_, (op, index)) in &differing {
        let old = op.operand(ir, *index);
        let argument = ir.add_argument(first, old.ty(ir), old.loc(ir));
        op.set_operand(ir, *index, argument);
    }
    for (row, (branch, index)) in
        rows.iter().zip(edges).flat_map(|(row, edges)| edges.iter().map(move |edge| (row, edge)))
    {
        edits.passed(ir, *branch, *index).extend(differing.iter().map(|(column, _)| row[*column]));
        branch.set_successor(ir, *index, first);
    }
    blocks[1..].iter().for_each(|block| ir.erase_block(*block));
    Some(())
}

pub(super) fn merge_equal_blocks(ir: &mut Ir, region: Region) -> bool {
    let mut groups = indexmap::IndexMap::<Shape, Vec<Block>>::new();
    region
        .blocks(ir)
        .skip(1)
        .filter_map(|block| Some((shape(ir, block)?, block)))
        .for_each(|(shape, block)| groups.entry(shape).or_default().push(block));
    let (predecessors, mut edits) = (region.predecessors(ir), EdgeEdits::default());
    let (mut merged, mut redirected) = (FxHashSet::default(), FxHashSet::default());
    for blocks in groups.into_values().filter(|blocks| blocks.len() > 1) {
        let edges_of = |block| predecessors.get(block).into_iter().flatten();
        // A merge changes the blocks around it, so those wait for the next sweep.
        if blocks.iter().any(|block| {
            redirected.contains(block)
                || edges_of(block).any(|(op, _)| op.is_erased(ir) || merged.contains(&op.block(ir)))
        }) {
            continue;
        }
        let edges = blocks.iter().map(|block| {
            edges_of(block).map(|(op, index)| Some((op.interface(ir)?, *index))).collect::<Option<Vec<_>>>()
        });
        let sources: Vec<Block> = blocks.iter().flat_map(edges_of).map(|(op, _)| op.block(ir)).collect();
        if edges.collect::<Option<Vec<_>>>().and_then(|edges| merge(ir, &blocks, &edges, &mut edits)).is_some() {
            merged.extend(blocks);
            redirected.extend(sources);
        }
    }
    edits.apply(ir);
    !merged.is_empty()
}
