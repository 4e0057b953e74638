//! Simpler accesses, and transfers on tensors that need not be made.

use terrace::*;

use super::replace;
use crate::vector::masks::uniform;
use crate::vector::memory::is_plain_access;
use crate::vector::shape::*;
use crate::vector::transfer::{Transfer, flag_attrs};
use crate::vector::*;

/// How many writes to other places are looked past.
const MOST_WRITES: usize = 64;

/// The place of a declared operand that has one value.
fn place_of(ir: &Ir, op: Op, name: &str) -> Option<usize> {
    Some(op.operand_range(ir, op.def(ir).schema.operands.iter().position(|group| group.name == name)?).start)
}

fn operand(ir: &Ir, op: Op, name: &str) -> Option<Value> {
    place_of(ir, op, name).map(|place| op.operand(ir, place))
}

/// Looks through a cast that only forgets something about the base.
pub(super) fn use_uncast_base<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, place) = (op.op(), place_of(ir, op.op(), "base")?);
    let base = op.operand(ir, place);
    let uncast_tensor = || {
        let source = base.defining_op(ir).filter(|cast| cast.name(ir) == "tensor.cast")?.operand(ir, 0);
        let mut sizes = source.ty(ir).shape()?.iter().zip(base.ty(ir).shape()?);
        (op.is::<TransferReadOp>(ir) && sizes.all(|(known, claimed)| known == claimed || *claimed == DYNAMIC))
            .then_some(source)
    };
    let source = crate::memref::before_cast(ir, base).or_else(uncast_tensor)?;
    op.set_operand(ir, place, source);
    Some(())
}

/// The base and indices of a masked access, if one without a mask could do the same for all lanes.
fn as_plain(ir: &Ir, op: Op, ty: Type) -> Option<(Value, List<Value>)> {
    let keeps_places = op.is::<MaskedLoadOp>(ir) || op.is::<MaskedStoreOp>(ir);
    let is_packed_row = (op.is::<ExpandLoadOp>(ir) || op.is::<CompressStoreOp>(ir)) && sizes(ty).len() == 1;
    let base = op.operand(ir, 0);
    ((keeps_places || is_packed_row) && is_plain_access(base.ty(ir), ty)).then(|| (base, op.operand_group(ir, 1)))
}

/// Replaces an access by another, with the same alignment.
fn replace_access(ir: &mut Ir, old: Op, new: Op) -> Option<()> {
    new.set_attr(ir, "alignment", old.attr(ir, "alignment"));
    ir.replace(old, &new.results(ir));
    Some(())
}

pub(super) fn read_uniformly<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let op = Some(op.op()).filter(|op| MaskOp::around(ir, *op).is_none())?;
    let others = operand(ir, op, "pass_thru")?;
    if !uniform(ir, operand(ir, op, "mask")?)? {
        return replace(ir, op, |_| others);
    }
    let (base, indices) = as_plain(ir, op, others.ty(ir))?;
    let load = LoadOp::create(ir, others.ty(ir), base, &indices);
    replace_access(ir, op, *load)
}

pub(super) fn write_uniformly<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, value) = (op.op(), operand(ir, op.op(), "valueToStore")?);
    if !uniform(ir, operand(ir, op, "mask")?)? {
        ir.replace(op, &op.operands(ir)[..op.result_count(ir)]);
        return Some(());
    }
    let (base, indices) = as_plain(ir, op, value.ty(ir))?;
    let store = StoreOp::create(ir, value, base, &indices);
    replace_access(ir, op, *store)
}

/// Whether the distances are 0, 1, 2 and so on, in a buffer where those elements are neighbours.
fn are_neighbours(ir: &Ir, base: Value, distances: Value) -> bool {
    let counts = |dense: Dense| {
        !is_scalable(dense.ty()) && dense.iter().zip(0..).all(|(distance, lane)| distance.as_i64() == Some(lane))
    };
    let is_step = distances.defined_by::<StepOp>(ir).is_some()
        || distances.constant(ir).and_then(Attr::as_dense).is_some_and(counts);
    is_step
        && sizes(distances.ty(ir)).len() == 1
        && base.ty(ir).is_memref()
        && is_plain_access(base.ty(ir), distances.ty(ir))
}

pub(super) fn gather_neighbours(op: GatherOp, ir: &mut Ir) -> Option<()> {
    (MaskOp::around(ir, *op).is_none() && are_neighbours(ir, op.base(ir), op.indices(ir))).then_some(())?;
    let load = MaskedLoadOp::create(ir, op.base(ir), &op.offsets(ir), op.mask(ir), op.pass_thru(ir));
    replace_access(ir, *op, *load)
}

pub(super) fn scatter_neighbours(op: ScatterOp, ir: &mut Ir) -> Option<()> {
    are_neighbours(ir, op.base(ir), op.indices(ir)).then_some(())?;
    let store = MaskedStoreOp::create(ir, op.base(ir), &op.offsets(ir), op.mask(ir), op.value_to_store(ir));
    replace_access(ir, *op, *store)
}

/// Marks the dimensions that cannot run past the end, and drops a mask that is all true.
pub(super) fn tighten_transfer<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let (op, transfer) = (op.op(), Transfer::of(ir, op.op())?);
    if transfer.mask.is_some_and(|mask| uniform(ir, mask) == Some(true)) {
        op.set_operand_group(ir, 3, &[]);
        return Some(());
    }
    let (shape, along) = (transfer.base.ty(ir).shape()?, transfer.along());
    let fits = |along: usize, dim: Dim| {
        let start = transfer.indices[along].constant_int(ir).filter(|start| *start >= 0);
        !dim.is_scalable && start.and_then(|start| start.checked_add(dim.size)).is_some_and(|end| end <= shape[along])
    };
    let each = itertools::izip!(&along, dims(transfer.ty), &transfer.in_bounds);
    let mut known: List<bool> =
        each.map(|(along, dim, known)| *known || along.is_some_and(|along| fits(along, dim))).collect();
    if along.iter().zip(&known).all(|(along, known)| *known || along.is_none()) {
        known.fill(true);
    }
    (known != transfer.in_bounds).then(|| op.set_attr(ir, "in_bounds", Some(Attr::array(&flag_attrs(&known)))))
}

impl Transfer {
    /// How many elements it spans in each dimension of the base.
    fn extents(&self) -> List<Dim> {
        let (mut extents, dims) = (List::from_elem(Dim::UNIT, self.indices.len()), dims(self.ty));
        self.along().iter().zip(dims).for_each(|(along, dim)| along.iter().for_each(|along| extents[*along] = dim));
        extents
    }

    fn is_apart_from(&self, ir: &Ir, other: &Transfer) -> bool {
        let ends_before = |(start, extent): (&Value, Dim), next: &Value| {
            let end = start.constant_int(ir).and_then(|start| start.checked_add(extent.size));
            !extent.is_scalable && end.zip(next.constant_int(ir)).is_some_and(|(end, next)| end <= next)
        };
        let ends_first = |a: &Transfer, b: &Transfer| {
            a.indices.iter().zip(a.extents()).zip(&b.indices).any(|(own, next)| ends_before(own, next))
        };
        ends_first(self, other) || ends_first(other, self)
    }

    fn has_same_box(&self, other: &Transfer) -> bool {
        self.indices == other.indices && self.extents() == other.extents()
    }

    /// Whether each lane has an element of its own in the base.
    fn is_whole(&self) -> bool {
        self.mask.is_none()
            && self.along().iter().zip(&self.in_bounds).all(|(along, is_inside)| *is_inside || along.is_none())
    }

    /// A transfer on a tensor of the vector's own elements, with no `vector.mask` around it.
    fn on_tensor(ir: &Ir, op: Op) -> Option<Transfer> {
        let is_plain = |it: &Transfer| it.base.ty(ir).is_tensor() && it.base.ty(ir).element() == it.ty.element();
        Transfer::of(ir, op).filter(|it| is_plain(it) && MaskOp::around(ir, op).is_none())
    }

    /// The writes that made its base, from the last, up to the first that may overlap it.
    fn earlier_writes(&self, ir: &Ir) -> Vec<Transfer> {
        let write = |tensor: Value| Transfer::on_tensor(ir, *tensor.defined_by::<TransferWriteOp>(ir)?);
        let before = |later: &Transfer| later.is_apart_from(ir, self).then(|| write(later.base))?;
        std::iter::successors(write(self.base), before).take(MOST_WRITES).collect()
    }
}

pub(super) fn read_what_was_written(op: TransferReadOp, ir: &mut Ir) -> Option<()> {
    let read = Transfer::on_tensor(ir, *op).filter(Transfer::is_whole)?;
    let write = read.earlier_writes(ir).pop().filter(|write| write.mask.is_none() && write.has_same_box(&read))?;
    replace(ir, op, |ir| {
        if (write.map, write.ty) == (read.map, read.ty) {
            return write.vector;
        }
        let ordered = TransposeOp::by(ir, write.vector, &write.in_memory_order());
        let compact = ShapeCastOp::to(ir, ordered, read.compact_type());
        read.spread(ir, compact)
    })
}

pub(super) fn write_what_was_read(op: TransferWriteOp, ir: &mut Ir) -> Option<()> {
    let write =
        Some(Transfer::write(ir, op)).filter(|it| it.base.ty(ir).is_tensor() && MaskOp::around(ir, *op).is_none())?;
    let read = Transfer::read(ir, write.vector.defined_by(ir)?);
    let (ty, is_alike) =
        (write.base.ty(ir), read.map == write.map && read.mask.is_none_or(|mask| Some(mask) == write.mask));
    let covers = |it: &Transfer| {
        let is_all = ty.shape().is_some_and(|shape| it.extents().into_iter().eq(shape.iter().copied().map(Dim::fixed)));
        is_all
            && it.ty.element() == ty.element()
            && it.mask.is_none()
            && it.base.ty(ir) == ty
            && it.indices.iter().all(|index| index.constant_int(ir) == Some(0))
    };
    let changes_nothing = read.base == write.base && read.indices == write.indices;
    (is_alike && (changes_nothing || covers(&read) && covers(&write))).then(|| replace(ir, op, |_| read.base))?
}

pub(super) fn skip_overwritten_write(op: TransferWriteOp, ir: &mut Ir) -> Option<()> {
    let write = Transfer::on_tensor(ir, *op)?;
    let earlier = write.earlier_writes(ir);
    let (hidden, between) = earlier.split_last()?;
    let has_same_mask = (write.mask, write.map, write.ty) == (hidden.mask, hidden.map, hidden.ty);
    let is_hidden = hidden.has_same_box(&write) && (write.mask.is_none() || has_same_mask);
    (is_hidden && between.iter().all(|it| it.op.result(ir, 0).has_one_use(ir)))
        .then(|| between.last().unwrap_or(&write).op.set_operand(ir, 1, hidden.base))
}
