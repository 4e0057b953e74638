//! Reading and writing one row.

use terrace::{Conversion, Ir, List, Op, PatternSet, Type, Value};

use super::{lanes_below, length_of, replace, result_type, splat, steps};
use crate::llvm::lower::add_untyped;
use crate::llvm::lower::arith::resize;
use crate::llvm::lower::descriptor::{describe, pointers};
use crate::llvm::lower::layout::{Layout, Number};
use crate::llvm::lower::memref::{copy_hints, ranked};
use crate::llvm::*;
use crate::vector;
use crate::vector::shape::{Dim, sizes, vector_of};
use crate::vector::transfer::Transfer;

pub(super) fn add(set: &mut PatternSet) {
    set.add_conversion(load).add_conversion(store).add_conversion(type_cast);
    add_untyped::<vector::MaskedLoadOp>(set, masked);
    add_untyped::<vector::MaskedStoreOp>(set, masked);
    add_untyped::<vector::ExpandLoadOp>(set, masked);
    add_untyped::<vector::CompressStoreOp>(set, masked);
    add_untyped::<vector::GatherOp>(set, masked);
    add_untyped::<vector::ScatterOp>(set, masked);
    add_untyped::<vector::TransferReadOp>(set, transfer);
    add_untyped::<vector::TransferWriteOp>(set, transfer);
}

/// Where the lanes of a row are.
struct Places {
    op: Op,
    first: Value,
    /// How many elements apart they are, or what `distances` counts in.
    stride: Number,
    distances: Option<Value>,
    /// The row, and the same with elements as wide as they are in memory. LLVM would pack narrow ones.
    ty: Type,
    stored: Type,
    length: Dim,
    alignment: i32,
}

impl Places {
    /// For an op whose memref is the operand `base`, with its indices after it. The row goes `along` a dimension.
    fn new(
        op: Op,
        operands: &[Value],
        c: &mut Conversion,
        base: usize,
        row: Type,
        along: Option<usize>,
    ) -> Option<Places> {
        let (memref, ty) = (op.operand(c, base).ty(c), Some(c.convert_type(row)).filter(|ty| ty.is_vector())?);
        (memref.is_memref() && sizes(row).len() <= 1 && vector::MaskOp::around(c, op).is_none()).then_some(())?;
        let ((buffer, element), length) = (ranked(op, operands, base, c)?, length_of(ty)?);
        let width = element.bit_width()?.max(8).next_power_of_two();
        let stored = if element.is_integer() { Type::integer(width) } else { element };
        (stored.bit_width() == Some(width) && width <= 128).then_some(())?;
        let indices: List<Number> =
            operands[base + 1..][..memref.rank()?].iter().map(|index| Number::of(c, *index)).collect();
        // A row that is masked off may start outside the buffer.
        let (start, place) = (buffer.aligned(c), buffer.place(c, &indices).value(c));
        let first = GEPOp::advance(c, start, element, place, NoWrapFlags::NONE);
        let stride = along.map_or(Number::Known(1), |along| buffer.stride(c, along));
        let alignment =
            op.attr(c, "alignment").and_then(|it| it.as_i64()).unwrap_or((width / 8).min(8).into()).min(1 << 30) as i32;
        Some(Places { op, first, stride, distances: None, ty, stored: ty.with_element(stored), length, alignment })
    }

    /// The address of each lane, unless they are neighbours.
    fn addresses(&self, ir: &mut Ir) -> Option<Value> {
        (self.distances.is_some() || self.stride != Number::Known(1) && self.length != Dim::UNIT).then_some(())?;
        let mut distances = self.distances.unwrap_or_else(|| steps(ir, self.length, Type::I64));
        if self.stride != Number::Known(1) {
            let (wide, stride) =
                (resize(ir, distances, vector_of(&[self.length], Type::I64), true), self.stride.value(ir));
            let strides = splat(ir, stride, self.length);
            distances = MulOp::emit(ir, wide, strides);
        }
        let ty = vector_of(&[self.length], self.first.ty(ir));
        Some(GEPOp::emit(ir, ty, self.first, &[distances], &[i32::MIN.into()], self.stored.element()))
    }

    fn every_lane(&self, ir: &mut Ir) -> Value {
        ConstantOp::int(ir, -1, vector_of(&[self.length], Type::I1))
    }

    fn hint(&self, ir: &mut Ir, access: Op) {
        copy_hints(ir, self.op, access);
        access.set_attr(ir, "alignment", Some(terrace::Attr::int(self.alignment, Type::I64)));
    }

    /// `chosen` has a mask, and what the other lanes get.
    fn read(&self, ir: &mut Ir, chosen: Option<(Value, Value)>) -> Value {
        let (mask, others) = chosen.map(|(mask, others)| (mask, resize(ir, others, self.stored, false))).unzip();
        let row = match (self.addresses(ir), mask) {
            (Some(addresses), _) => {
                let mask = mask.unwrap_or_else(|| self.every_lane(ir));
                MaskedGatherOp::emit(ir, self.stored, addresses, mask, others, self.alignment)
            }
            (None, Some(mask)) => match others.filter(|_| self.op.is::<vector::ExpandLoadOp>(ir)) {
                Some(others) => MaskedExpandLoadOp::emit(ir, self.stored, self.first, mask, others),
                None => MaskedLoadOp::emit(ir, self.stored, self.first, mask, others, self.alignment),
            },
            (None, None) => {
                let load = LoadOp::create(ir, self.stored, self.first);
                self.hint(ir, *load);
                load.res(ir)
            }
        };
        resize(ir, row, self.ty, false)
    }

    fn write(&self, ir: &mut Ir, row: Value, mask: Option<Value>) {
        let row = resize(ir, row, self.stored, false);
        match (self.addresses(ir), mask) {
            (Some(addresses), _) => {
                let mask = mask.unwrap_or_else(|| self.every_lane(ir));
                MaskedScatterOp::create(ir, row, addresses, mask, self.alignment);
            }
            (None, Some(mask)) if self.op.is::<vector::CompressStoreOp>(ir) => {
                _ = MaskedCompressStoreOp::create(ir, row, self.first, mask)
            }
            (None, Some(mask)) => _ = MaskedStoreOp::create(ir, row, self.first, mask, self.alignment),
            (None, None) => {
                let store = StoreOp::create(ir, row, self.first);
                self.hint(ir, *store);
            }
        }
    }
}

/// The address of an element that is itself a vector.
fn vector_element(op: Op, operands: &[Value], c: &mut Conversion, base: usize) -> Option<(Value, Type)> {
    let (buffer, element) =
        op.operand(c, base).ty(c).element().is_vector().then(|| ranked(op, operands, base, c))??;
    Some((buffer.address(c, element, &operands[base + 1..]), element))
}

fn load(op: vector::LoadOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    if let Some((address, ty)) = vector_element(*op, operands, c, 0) {
        let load = LoadOp::create(c, ty, address);
        copy_hints(c, *op, *load);
        return replace(op, c, |c| load.res(c));
    }
    let ty = op.result(c).ty(c);
    let places = Places::new(*op, operands, c, 0, ty, None)?;
    replace(op, c, |c| places.read(c, None))
}

fn store(op: vector::StoreOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ty = op.value_to_store(c).ty(c);
    match vector_element(*op, operands, c, 1) {
        Some((address, _)) => {
            let store = StoreOp::create(c, operands[0], address);
            copy_hints(c, *op, *store);
        }
        None => Places::new(*op, operands, c, 1, ty, None)?.write(c, operands[0], None),
    }
    c.erase(op);
    Some(())
}

/// An access whose last operands are a mask and a row, perhaps after each lane's distance.
fn masked(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let ([.., mask, row], memref) = (operands, op.operand(c, 0).ty(c)) else { return None };
    let (ty, rank) = (op.operand(c, operands.len() - 1).ty(c), memref.rank()?);
    let is_packed = op.is::<vector::ExpandLoadOp>(c) || op.is::<vector::CompressStoreOp>(c);
    (!is_packed || memref.strides()?.0.last().is_none_or(|stride| *stride == 1)).then_some(())?;
    let mut places = Places::new(op, operands, c, 0, ty, rank.checked_sub(1))?;
    if operands.len() == rank + 4 {
        let (distances, is_signed) = (operands[rank + 1], !op.operand(c, rank + 1).ty(c).element().is_unsigned());
        places.distances = Some(if is_signed {
            distances
        } else {
            resize(c, distances, vector_of(&[places.length], Type::I64), false)
        });
    }
    if op.result_count(c) > 0 {
        return replace(op, c, |c| places.read(c, Some((*mask, *row))));
    }
    places.write(c, *row, Some(*mask));
    c.erase(op);
    Some(())
}

fn transfer(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let transfer = Transfer::of(c, op).filter(|it| it.is_row() && it.is_on_buffer(c))?;
    let (base, along) = (usize::from(transfer.padding.is_none()), transfer.along().first().copied().flatten());
    let (places, mut mask) =
        (Places::new(op, operands, c, base, transfer.ty, along)?, transfer.mask.and(operands.last().copied()));
    if let Some(along) = along.filter(|_| !transfer.in_bounds[0]) {
        let size = ranked(op, operands, base, c)?.0.size(c, along).value(c);
        let room = SubOp::emit(c, size, operands[base + 1 + along]);
        let inside = lanes_below(c, room, places.length);
        mask = Some(mask.map_or(inside, |mask| AndOp::emit(c, mask, inside)));
    }
    if transfer.padding.is_some() {
        let chosen = mask.map(|mask| (mask, splat(c, operands[1 + transfer.indices.len()], places.length)));
        return replace(op, c, |c| places.read(c, chosen));
    }
    places.write(c, operands[0], mask);
    c.erase(op);
    Some(())
}

fn type_cast(op: vector::TypeCastOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (ty, from, to) = (result_type(*op, c)?, op.memref(c).ty(c), op.result(c).ty(c));
    // LLVM pads a row to a power of two, and packs elements that are narrower than a byte.
    let (width, all) = (to.element().element().bit_width()?, [to.shape()?, sizes(to.element())].concat());
    let is_dense = |ty: Type| all.len() == 1 || sizes(ty.element()).last().is_none_or(|lanes| lanes.count_ones() == 1);
    (width >= 8 && width.is_power_of_two() && is_dense(from) && is_dense(to)).then_some(())?;
    let (pointers, shape) = (pointers(c, from, operands[0])?, to.shape()?);
    let layout = Layout::contiguous(c, shape.iter().copied().map(Number::Known).collect());
    replace(op, c, |c| describe(c, to, ty, pointers, &layout))
}
