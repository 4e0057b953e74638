//! Inlining one call.

use crate::schema::Traits;
use crate::{AnyCallOpInterface, AnyCallableOpInterface, AnyDialectInlinerInterface as Hooks};
use crate::{Block, Cursor, Ir, List, Loc, Mapping, Op, OpState, Type, Value, types_of};

fn hooks(ir: &Ir, op: Op) -> Option<Hooks> {
    op.def(ir).dialect()?.interface()
}

fn cast_all(ir: &mut Ir, hooks: Hooks, values: &[Value], types: &[Type]) -> List<Value> {
    let cast = |(value, ty): (&Value, &Type)| {
        if value.ty(ir) == *ty { *value } else { hooks.materialize_call_conversion(ir, *value, *ty) }
    };
    values.iter().zip(types).map(cast).collect()
}

/// Replaces the call by a copy of the callee's `body` ops, if every dialect agrees. It gives the new calls.
pub(super) fn inline_call(
    ir: &mut Ir,
    call: AnyCallOpInterface,
    callee: AnyCallableOpInterface,
    body: &[Op],
) -> Option<Vec<AnyCallOpInterface>> {
    let (region, own) = (callee.callable_region(ir)?, hooks(ir, *call)?);
    let (entry, arguments, wanted) = (region.entry(ir)?, call.call_arguments(ir), call.result_types(ir));
    let converts = |from: &[Type], to: &[Type]| {
        from.len() == to.len()
            && from.iter().zip(to).all(|(from, to)| from == to || own.has_call_conversion(*from, *to))
    };
    let exits: List<Op> =
        region.blocks(ir).filter_map(|block| block.last(ir)).filter(|op| op.has(ir, Traits::RETURN_LIKE)).collect();
    let is_straight = region.has_one_block(ir) && exits.len() == 1;
    let takes_blocks = || {
        let one_block = Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS | Traits::UNREGISTERED;
        call.parent(ir).is_some_and(|parent| {
            !parent.def(ir).schema.traits.intersects(one_block)
                && parent.interface::<AnyCallableOpInterface>(ir).is_some()
        }) && exits.iter().all(|exit| hooks(ir, *exit).and_then(Hooks::return_branch).is_some())
    };
    let is_legal = own.may_inline_call(ir, *call, *callee)
        && converts(&types_of(ir, &arguments), &entry.argument_types(ir))
        && exits.iter().all(|exit| converts(&exit.operand_types(ir), &wanted))
        && (is_straight || takes_blocks())
        && body.iter().all(|op| hooks(ir, *op).is_some_and(|hooks| hooks.may_inline_op(ir, *op, *call)));
    if !is_legal {
        return None;
    }
    ir.stand_at(*call);
    let mut mapping = Mapping::default();
    mapping.caller = Some(call.loc(ir)).filter(|loc| *loc != Loc::UNKNOWN);
    let (parameters, types) = (entry.arguments(ir), entry.argument_types(ir));
    parameters
        .into_iter()
        .zip(cast_all(ir, own, &arguments, &types))
        .for_each(|(parameter, value)| mapping.set(parameter, value));
    let home = call.block(ir);
    let copies = ir.clone_blocks(region, home.region(ir), home.next(ir), &mut mapping);
    let top_level: Vec<Op> = copies.iter().flat_map(|block| block.ops(ir)).collect();
    let all = top_level.iter().flat_map(|op| std::iter::once(*op).chain(op.descendants(ir)));
    let calls = all.filter_map(|op| op.interface(ir)).collect();
    if is_straight {
        let exit = copies[0].last(ir)?;
        ir.inline_block(copies[0], Cursor::Before(*call), &[]);
        let results = cast_all(ir, own, &exit.operands(ir), &wanted);
        ir.erase(exit);
        ir.replace(*call, &results);
    } else {
        join_blocks(ir, *call, own, &copies)?;
    }
    Some(calls)
}

/// Puts the copied blocks between the ops before the call and those after it.
fn join_blocks(ir: &mut Ir, call: Op, own: Hooks, copies: &[Block]) -> Option<()> {
    let (home, wanted, loc) = (call.block(ir), call.result_types(ir), call.loc(ir));
    let after = copies.last()?.next(ir);
    let tail = ir.split_block(call);
    ir.move_block(tail, home.region(ir), after);
    let results: List<Value> = wanted.iter().map(|ty| ir.add_argument(tail, *ty, loc)).collect();
    ir.replace(call, &results);
    for exit in copies
        .iter()
        .filter_map(|block| block.last(ir))
        .filter(|op| op.has(ir, Traits::RETURN_LIKE))
        .collect::<List<_>>()
    {
        ir.stand_at(exit);
        let mut branch = OpState::new(hooks(ir, exit)?.return_branch()?);
        branch.set_operands(0, &cast_all(ir, own, &exit.operands(ir), &wanted));
        branch.successors.push(tail);
        ir.insert(branch);
        ir.erase(exit);
    }
    ir.inline_block(copies[0], Cursor::End(home), &[]);
    Some(())
}
