//! `ownership-based-buffer-deallocation`.
//!
//! At any time one memref *owns* each buffer on the heap. A block frees what it owns, unless it passes on a view of it,
//! which then becomes the owner. So a flag goes along with each memref that a region yields or a branch passes. A
//! function owns none of its arguments, and its caller owns all of its results.

use itertools::Itertools;
use terrace::*;

use super::groups::Groups;
use super::tasks::Tasks;
use super::{MANUAL, allocates, branch_on, branches, is_manual_result, lower};
use crate::arith::{AndIOp, ConstantOp, OrIOp, XOrIOp};
use crate::bufferization::buffers::{origin, viewed};
use crate::bufferization::interface::{may_run_later, region_use, remake};
use crate::bufferization::transforms::hoist::only_accesses;
use crate::bufferization::{CloneOp, DeallocOp, RegionUse};
use crate::func::{CallOp, FuncOp};

/// Whether a memref owns its buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owns {
    No,
    Yes,
    If(Value),
}

impl Owns {
    fn to_value(self, ir: &mut Ir) -> Value {
        if let Owns::If(flag) = self { flag } else { ConstantOp::int(ir, i64::from(self == Owns::Yes), Type::I1) }
    }

    fn or(self, ir: &mut Ir, other: Owns) -> Owns {
        match (self, other) {
            (Owns::If(a), Owns::If(b)) => Owns::If(OrIOp::emit(ir, a, b)),
            (Owns::No, other) | (other, Owns::No) => other,
            _ => Owns::Yes,
        }
    }
}

/// Where the memrefs go that leave a region.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    /// Each with its flag.
    Flagged,
    /// To the caller of this function.
    Return(Op),
    /// To an op that takes no flags, so nothing frees them.
    Lost,
}

fn memrefs(ir: &Ir, values: List<Value>) -> List<Value> {
    values.into_iter().filter(|value| value.ty(ir).is_memref()).collect()
}

/// Adds to the op's last declared operand.
fn append_operands(ir: &mut Ir, op: Op, values: &[Value]) {
    if let Some(last) = op.def(ir).schema.operands.len().checked_sub(1).filter(|_| !values.is_empty()) {
        op.set_operand_group(ir, last, &[&op.operand_group(ir, last), values].concat());
    }
}

fn is_owned_result(ir: &Ir, op: Op, result: Value) -> bool {
    let callee = op.cast::<CallOp>(ir).and_then(|call| ir.lookup_symbol(op, call.callee(ir)));
    op.attr(ir, MANUAL).is_none()
        && callee.map_or(allocates(ir, op), |callee| !is_manual_result(ir, callee, result.position(ir)))
}

pub(super) fn free_buffers(ir: &mut Ir, tasks: &Tasks, function: Op) -> Result<()> {
    let inside = function.descendants(ir);
    if let Some(done) = inside.iter().find(|op| op.is::<DeallocOp>(ir)) {
        return Err(done.error(ir, "shows that the buffers of this function are freed already"));
    }
    let makes_buffer = |op: &Op| memrefs(ir, op.results(ir)).iter().any(|result| is_owned_result(ir, *op, *result));
    let results = function.cast::<FuncOp>(ir).map_or(&[][..], |function| function.function_type(ir).results());
    let gives_buffer =
        results.iter().enumerate().any(|(index, ty)| ty.is_memref() && !is_manual_result(ir, function, index));
    if gives_buffer || inside.iter().any(makes_buffer) {
        region(ir, tasks, function.region(ir, 0), Exit::Return(function))
    } else {
        Ok(())
    }
}

fn region(ir: &mut Ir, tasks: &Tasks, region: Region, exit: Exit) -> Result<()> {
    let blocks = region.blocks(ir).collect_vec();
    if blocks.len() > 1 {
        branches::isolate_blocks(ir, region)?;
    }
    with_stack(|| blocks.into_iter().try_for_each(|block| Owners::new(tasks).block(ir, block, exit)))
}

/// Frees what is inside an op. It gives the op, which may be a new one, and the flag of each memref result.
fn regions(ir: &mut Ir, tasks: &Tasks, op: Op) -> Result<(Op, List<Value>)> {
    let exit =
        if matches!(region_use(ir, op), RegionUse::Choice | RegionUse::Loop) { Exit::Flagged } else { Exit::Lost };
    if !op.has(ir, Traits::ISOLATED_FROM_ABOVE) {
        op.regions(ir).into_iter().try_for_each(|inner| region(ir, tasks, inner, exit))?;
    }
    if exit == Exit::Lost {
        return Ok((op, List::new()));
    }
    ir.stand_at(op);
    let lent = memrefs(ir, op.operands(ir)).iter().map(|_| Owns::No.to_value(ir)).collect_vec();
    append_operands(ir, op, &lent);
    let (mut types, count) = (op.result_types(ir), op.result_count(ir));
    types.extend(memrefs(ir, op.results(ir)).iter().map(|_| Type::I1));
    if types.len() == count {
        return Ok((op, List::new()));
    }
    let new = remake(ir, op, types);
    ir.replace(op, &new.results(ir)[..count]);
    Ok((new, new.results(ir)[count..].into()))
}

/// What one block owns.
struct Owners<'a> {
    tasks: &'a Tasks,
    owners: Vec<(Value, Owns)>,
    groups: Groups,
}

impl<'a> Owners<'a> {
    fn new(tasks: &'a Tasks) -> Self {
        Owners { tasks, owners: Vec::new(), groups: Groups::default() }
    }

    fn block(mut self, ir: &mut Ir, block: Block, exit: Exit) -> Result<()> {
        let (arguments, mut ops) = (memrefs(ir, block.arguments(ir)), block.ops(ir).collect_vec());
        if exit == Exit::Flagged || !block.is_entry(ir) {
            self.groups.add(&arguments, &[], 0);
            self.owners
                .extend(arguments.iter().map(|it| (*it, Owns::If(ir.add_argument(block, Type::I1, it.loc(ir))))));
        }
        let end = ops.pop_if(|last| last.has(ir, Traits::TERMINATOR) || last.has(ir, Traits::UNREGISTERED));
        for (index, op) in ops.iter_mut().enumerate() {
            *op = self.op(ir, *op, index + 1)?;
        }
        let mut ends = Vec::from_iter(end);
        if let Some(end) = end {
            for group in end
                .descendants(ir)
                .into_iter()
                .flat_map(|op| op.operands(ir))
                .filter_map(|it| self.groups.of(it))
                .collect_vec()
            {
                self.groups.uses(group).is_kept = true;
            }
            regions(ir, self.tasks, end)?;
            if end.successor_count(ir) > 0 {
                ends = end.successors(ir).into_iter().filter_map(|edge| edge.last(ir)).collect();
            }
        }
        let passed =
            ends.iter().flat_map(|end| end.operands(ir)).filter_map(|value| self.groups.of(value)).collect_vec();
        let mut leaving = Vec::new();
        for (memref, owns) in std::mem::take(&mut self.owners) {
            let Some(group) = self.groups.of(memref).filter(|group| !self.groups.uses(*group).is_kept) else {
                continue;
            };
            if passed.contains(&group) {
                leaving.push((memref, owns));
                continue;
            }
            ir.set_cursor(
                ops.get(self.groups.uses(group).until).copied().or(end).map_or(Cursor::End(block), Cursor::Before),
            );
            free(ir, memref, owns);
        }
        ends.into_iter().for_each(|end| self.leave(ir, end, &leaving, exit));
        Ok(())
    }

    /// `count` is how many of the block's ops have run after this one.
    fn op(&mut self, ir: &mut Ir, op: Op, count: usize) -> Result<Op> {
        let mut touched = Vec::new();
        let (mut keeps_any, mut loses_any) = (false, false);
        for user in std::iter::once(op).chain(if op.has(ir, Traits::ISOLATED_FROM_ABOVE) {
            Vec::new()
        } else {
            op.descendants(ir)
        }) {
            keeps_any |= self.tasks.outlives(ir, user, op.block(ir));
            loses_any |= may_run_later(ir, user);
            let passes_on =
                user.has(ir, Traits::TERMINATOR) || user.is::<CallOp>(ir) || !memrefs(ir, user.results(ir)).is_empty();
            for memref in memrefs(ir, user.operands(ir)) {
                touched.extend(self.groups.of(memref));
                let is_freed = user
                    .own_effects(ir)
                    .is_some_and(|all| all.contains(&Access { kind: AccessKind::Free, on: Some(memref) }));
                let is_local = || {
                    origin(ir, memref)
                        .defining_op(ir)
                        .is_some_and(|made| made != op && op.contains(ir, made) && allocates(ir, made))
                };
                keeps_any |= is_freed && !is_local();
                loses_any |= !is_freed && !passes_on && !only_accesses(ir, user, memref);
            }
        }
        for group in &touched {
            // An address, a memref in memory, or what a task or closure has, may be used until the block ends.
            let uses = self.groups.uses(*group);
            (uses.until, uses.is_kept) =
                (uses.until.max(if loses_any { usize::MAX } else { count }), uses.is_kept || keeps_any);
        }
        let (op, flags) = if op.region_count(ir) > 0 { regions(ir, self.tasks, op)? } else { (op, List::new()) };
        let (new, views): (List<Value>, List<Value>) =
            memrefs(ir, op.results(ir)).into_iter().partition(|it| is_owned_result(ir, op, *it));
        for buffer in new {
            self.groups.add(&[buffer], &[], count);
            self.owners.push((buffer, Owns::Yes));
        }
        if !views.is_empty() && touched.len() + flags.len() > 0 {
            self.groups.add(&views, &touched, count);
            self.owners.extend(views.into_iter().zip(flags.into_iter().map(Owns::If)));
        }
        Ok(op)
    }

    /// Hands each of `owners` to the first memref that `end` passes on which is a view of it, or else frees it.
    fn leave(&mut self, ir: &mut Ir, end: Op, owners: &[(Value, Owns)], exit: Exit) {
        ir.stand_at(end);
        let passed =
            (0..end.operand_count(ir)).filter(|index| end.operand(ir, *index).ty(ir).is_memref()).collect_vec();
        let mut flags = vec![Owns::No; passed.len()];
        for &(owner, owns) in owners {
            let (group, values) =
                (self.groups.of(owner), passed.iter().map(|index| end.operand(ir, *index)).enumerate());
            let heirs = values.filter(|(_, value)| self.groups.of(*value) == group).collect_vec();
            let is_view = |value: Value| std::iter::successors(Some(value), |view| viewed(ir, *view)).contains(&owner);
            if let Some((heir, _)) = heirs.iter().find(|(_, value)| is_view(*value)) {
                flags[*heir] = flags[*heir].or(ir, owns);
            } else if heirs.is_empty() {
                free(ir, owner, owns);
            } else {
                let (condition, retained) = (owns.to_value(ir), heirs.iter().map(|(_, value)| *value).collect_vec());
                let (base, mut unclaimed) = (lower::base(ir, owner), None);
                for ((heir, _), kept) in
                    heirs.iter().zip(DeallocOp::create(ir, &[base], &[condition], &retained).results(ir))
                {
                    let claims = unclaimed.map_or(kept, |unclaimed| AndIOp::emit(ir, kept, unclaimed));
                    unclaimed = Some(XOrIOp::emit(ir, unclaimed.unwrap_or(condition), claims));
                    flags[*heir] = flags[*heir].or(ir, Owns::If(claims));
                }
            }
        }
        match exit {
            _ if exit == Exit::Flagged || end.successor_count(ir) > 0 => {
                let flags = flags.into_iter().map(|owns| owns.to_value(ir)).collect_vec();
                append_operands(ir, end, &flags);
            }
            Exit::Return(function) => {
                for (index, owns) in passed.into_iter().zip(flags) {
                    if !is_manual_result(ir, function, index) {
                        let owned = owned(ir, end.operand(ir, index), owns);
                        end.set_operand(ir, index, owned);
                    }
                }
            }
            Exit::Flagged | Exit::Lost => {}
        }
    }
}

fn free(ir: &mut Ir, memref: Value, owns: Owns) {
    ir.set_loc(memref.loc(ir));
    lower::free(ir, memref, if let Owns::If(flag) = owns { Some(flag) } else { None });
}

/// The memref if it owns its buffer, and otherwise a copy.
fn owned(ir: &mut Ir, memref: Value, owns: Owns) -> Value {
    let ty = memref.ty(ir);
    let pick = |ir: &mut Ir, is_owner: bool| if is_owner { memref } else { CloneOp::emit(ir, ty, memref) };
    match owns {
        Owns::If(flag) => {
            branch_on(ir, flag, &[ty], |ir, is_owner| List::from_slice(&[pick(ir, is_owner)])).result(ir, 0)
        }
        _ => pick(ir, owns == Owns::Yes),
    }
}
