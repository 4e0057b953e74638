//! MLIR's memref descriptors. A ranked one is `{allocated, aligned, offset, sizes, strides}`, and an unranked one is
//! `{rank, pointer to a ranked one}`.

use terrace::{DYNAMIC, Ir, List, Type, Value};

use super::layout::{Layout, Number};
use super::types::pointer_into;
use crate::llvm::*;

/// How many bytes `count` elements take.
pub(super) fn byte_size(ir: &mut Ir, element: Type, count: Number) -> Value {
    let (null, count) = (ZeroOp::emit(ir, pointer()), count.value(ir));
    let end = GEPOp::advance(ir, null, element, count, NoWrapFlags::NONE);
    PtrToIntOp::emit(ir, Type::I64, end)
}

/// The position of each scalar in a descriptor, in the order in which a call passes them.
pub(super) fn positions(memref: Type) -> Vec<List<i64>> {
    let Some(rank) = memref.rank() else { return vec![[0][..].into(), [1][..].into()] };
    let lists = [3, 4].into_iter().flat_map(|list| (0..rank as i64).map(move |index| [list, index][..].into()));
    (0..3).map(|field| [field][..].into()).chain(lists).collect()
}

/// Makes the descriptor, of LLVM type `ty`, from its scalars.
pub(super) fn pack(ir: &mut Ir, memref: Type, ty: Type, scalars: &[Value]) -> Value {
    let empty = PoisonOp::emit(ir, ty);
    positions(memref)
        .iter()
        .zip(scalars)
        .fold(empty, |whole, (position, scalar)| InsertValueOp::emit(ir, whole, *scalar, position))
}

pub(super) fn unpack(ir: &mut Ir, memref: Type, descriptor: Value) -> Vec<Value> {
    positions(memref).iter().map(|position| ExtractValueOp::member(ir, descriptor, position)).collect()
}

/// A copy of the value on the stack.
pub(super) fn spill(ir: &mut Ir, value: Value) -> Value {
    let slot = stack_slot(ir, value.ty(ir));
    StoreOp::create(ir, value, slot);
    slot
}

pub(super) fn stack_slot(ir: &mut Ir, ty: Type) -> Value {
    let one = Number::Known(1).value(ir);
    AllocaOp::emit(ir, pointer(), one, ty)
}

/// A ranked memref's descriptor, and what its type knows.
pub(super) struct Ranked {
    pub value: Value,
    shape: &'static [i64],
    strides: Vec<i64>,
    offset: i64,
}

impl Ranked {
    /// Nothing if the memref has no ranked descriptor.
    pub fn new(ir: &Ir, memref: Type, value: Value) -> Option<Ranked> {
        let (strides, offset) = memref.strides().filter(|_| value.ty(ir).is::<StructType>())?;
        Some(Ranked { value, shape: memref.shape()?, strides, offset })
    }

    fn number(&self, ir: &mut Ir, known: i64, position: &[i64]) -> Number {
        if known != DYNAMIC {
            return Number::Known(known);
        }
        let member = ExtractValueOp::member(ir, self.value, position);
        Number::of(ir, member)
    }

    pub fn aligned(&self, ir: &mut Ir) -> Value {
        ExtractValueOp::member(ir, self.value, &[1])
    }

    pub fn offset(&self, ir: &mut Ir) -> Number {
        self.number(ir, self.offset, &[2])
    }

    pub fn size(&self, ir: &mut Ir, dimension: usize) -> Number {
        self.number(ir, self.shape[dimension], &[3, dimension as i64])
    }

    pub fn stride(&self, ir: &mut Ir, dimension: usize) -> Number {
        self.number(ir, self.strides[dimension], &[4, dimension as i64])
    }

    pub fn sizes(&self, ir: &mut Ir) -> List<Number> {
        (0..self.shape.len()).map(|dimension| self.size(ir, dimension)).collect()
    }

    pub fn layout(&self, ir: &mut Ir) -> Layout {
        let strides = (0..self.shape.len()).map(|dimension| self.stride(ir, dimension)).collect();
        Layout { offset: self.offset(ir), sizes: self.sizes(ir), strides }
    }

    /// Where an element is, counted from the aligned pointer. Missing indices are zero.
    pub fn place(&self, ir: &mut Ir, indices: &[Number]) -> Number {
        let offset = self.offset(ir);
        indices.iter().enumerate().fold(offset, |sum, (dimension, index)| {
            let stride = self.stride(ir, dimension);
            let term = index.times(ir, stride);
            sum.plus(ir, term)
        })
    }

    pub fn address(&self, ir: &mut Ir, element: Type, indices: &[Value]) -> Value {
        let indices: List<Number> = indices.iter().map(|index| Number::of(ir, *index)).collect();
        match (self.aligned(ir), self.place(ir, &indices)) {
            (base, Number::Known(0)) => base,
            (base, place) => {
                let place = place.value(ir);
                GEPOp::advance(ir, base, element, place, NoWrapFlags::INBOUNDS)
            }
        }
    }
}

/// Makes a ranked descriptor, of LLVM type `ty`, from its allocated and aligned pointers and its layout.
pub(super) fn describe(ir: &mut Ir, memref: Type, ty: Type, pointers: [Value; 2], layout: &Layout) -> Value {
    let numbers = [&layout.offset].into_iter().chain(&layout.sizes).chain(&layout.strides);
    let scalars: Vec<Value> = pointers.into_iter().chain(numbers.map(|number| number.value(ir))).collect();
    pack(ir, memref, ty, &scalars)
}

/// The two pointers of any memref.
pub(super) fn pointers(ir: &mut Ir, memref: Type, descriptor: Value) -> Option<[Value; 2]> {
    let ty = pointer_into(memref).filter(|_| descriptor.ty(ir).is::<StructType>())?;
    let ranked = if memref.rank().is_some() {
        descriptor
    } else {
        let inner = ExtractValueOp::member(ir, descriptor, &[1]);
        LoadOp::emit(ir, struct_of(&[ty, ty]), inner)
    };
    Some([0, 1].map(|field| ExtractValueOp::member(ir, ranked, &[field])))
}
