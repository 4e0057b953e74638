//! What a bufferizable op says of itself.

use terrace::*;

use super::AnyBufferizableOpInterface;
use crate::memref::Slice;

/// A slice of a tensor, and its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    /// Where it lies.
    pub slice: Slice,
    /// Its type, which may lack dimensions of size 1.
    pub ty: Type,
}

/// What an op does with the buffer of a tensor operand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandUse {
    /// It needs only the sizes.
    Sizes,
    /// It reads the elements, or gives a view of them.
    Read,
    /// It reads only a part, or gives a view of that.
    ReadPart(Part),
    /// It writes every element, and reads none.
    Overwrite,
    /// It writes, and what was there matters.
    Update,
    /// It copies the operand `source` to a part, and keeps the rest.
    Insert {
        /// Where the elements go.
        part: Part,
        /// The operand's number.
        source: usize,
    },
    /// The buffer goes where the analysis cannot follow it.
    Escape {
        /// Whether it may be written there.
        writes: bool,
    },
}

impl OperandUse {
    pub(super) fn writes(&self) -> bool {
        matches!(self, Self::Overwrite | Self::Update | Self::Insert { .. } | Self::Escape { writes: true })
    }
}

/// Which buffer a tensor result is in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResultBuffer {
    /// A new one, which the op fills.
    New,
    /// A new one, whose elements are not defined.
    Undefined,
    /// One that nothing may write to.
    ReadOnly,
    /// That of one of these operands, with each element where it was.
    OneOf(List<usize>),
    /// A part of an operand's.
    Part(usize, Part),
    /// An operand's, in some other shape.
    View(usize),
}

/// How tensors go through an op's regions. Values are paired in order, counting only tensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionUse {
    /// None goes in or out. The regions may run any number of times, even at once.
    Opaque,
    /// One region runs, once, and what it yields are the results.
    Choice,
    /// The operands go to the first region, each region yields to the next, and the last to the first. The results
    /// are what the first yields last, or the operands if it never runs.
    Loop,
    /// The operands go to a region that runs many times at once. The ops inside its terminator insert into them, and
    /// they become the results.
    Shared,
}

pub(super) fn region_use(ir: &Ir, op: Op) -> RegionUse {
    op.interface::<AnyBufferizableOpInterface>(ir).map_or(RegionUse::Opaque, |op| op.region_use(ir))
}

/// Whether the op's regions may use values from outside after it has ended, as those of a task or a closure do.
pub(super) fn may_run_later(ir: &Ir, op: Op) -> bool {
    let traits = [Traits::RECURSIVE_EFFECTS, Traits::ISOLATED_FROM_ABOVE, Traits::TERMINATOR];
    op.region_count(ir) > 0 && !traits.into_iter().any(|it| op.has(ir, it)) && region_use(ir, op) == RegionUse::Opaque
}

/// The values from outside that the op's regions use.
pub(super) fn captured(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    op.descendants(ir).into_iter().flat_map(|user| user.operands(ir)).filter(move |it| !it.is_defined_inside(ir, op))
}

fn ties(ir: &Ir, op: Op) -> impl Iterator<Item = (usize, Value)> {
    op.interface::<AnyDestinationStyleOpInterface>(ir).into_iter().flat_map(|op| op.ties(ir))
}

pub(super) fn default_use(ir: &Ir, op: Op, operand: usize) -> OperandUse {
    if ties(ir, op).any(|(init, _)| init == operand) { OperandUse::Update } else { OperandUse::Read }
}

pub(super) fn default_buffer(ir: &Ir, op: Op, result: Value) -> ResultBuffer {
    let tie = ties(ir, op).find(|(_, tied)| *tied == result);
    tie.map_or(ResultBuffer::New, |(init, _)| ResultBuffer::OneOf(List::from_slice(&[init])))
}

/// Makes the op again at the cursor, with its regions and these result types.
pub(super) fn remake(ir: &mut Ir, op: Op, result_types: List<Type>) -> Op {
    let mut state = OpState::like(ir, op);
    state.result_types = result_types;
    state.regions = (0..op.region_count(ir)).map(|index| ir.take_region(op, index)).collect();
    ir.insert(state)
}

pub(super) fn drop_tensor_results(ir: &mut Ir, op: Op) -> Result<()> {
    let (tensors, others): (List<Value>, List<Value>) =
        op.results(ir).into_iter().partition(|it| it.ty(ir).is_tensor());
    if tensors.is_empty() {
        return Ok(());
    }
    let inits = op.interface::<AnyDestinationStyleOpInterface>(ir).map(|op| op.inits(ir)).unwrap_or_default();
    ensure!(ir, op, inits.len() == tensors.len(), "is not in destination style, so it must say how it is bufferized");
    let new = remake(ir, op, types_of(ir, &others));
    for (old, new) in tensors.into_iter().zip(inits).chain(others.into_iter().zip(new.results(ir))) {
        ir.replace_uses(old, new);
    }
    ir.erase(op);
    Ok(())
}
