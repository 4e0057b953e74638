//! Runs a block of scalar ops for several rounds of a loop at once, one round in each lane of a vector.

mod slopes;
mod strips;

use terrace::*;

pub(crate) use self::slopes::{Route, Slope, Slopes};
pub(crate) use self::strips::{Strip, Stripping};
use super::analysis::dependence::ElementAccess;
use super::{AffineApplyOp, BoundMap};
use crate::arith::{AddIOp, ConstantOp, MulIOp};
use crate::memref::{LoadOp, StoreOp};
use crate::vector::shape::vector_of;
use crate::vector::{BroadcastOp, GatherOp, StepOp, TransferReadOp, TransferWriteOp};

/// Makes the ops for one strip. A value with a slope stays a scalar, that of the first lane; any other becomes a vector.
pub(crate) struct Widener<'a> {
    slopes: &'a Slopes,
    strip: Strip,
    mapping: Mapping,
}

impl<'a> Widener<'a> {
    pub fn new(slopes: &'a Slopes, strip: Strip) -> Self {
        Widener { slopes, strip, mapping: Mapping::default() }
    }

    /// Says what stands for a value that the block does not compute.
    pub fn set(&mut self, old: Value, new: Value) {
        self.mapping.set(old, new);
    }

    /// All lanes of one of the block's values.
    pub fn lanes(&self, ir: &mut Ir, old: Value) -> Value {
        self.spread(ir, self.mapping.get(old), self.slopes.get(old))
    }

    /// All lanes of a new value.
    pub fn spread(&self, ir: &mut Ir, first: Value, slope: Slope) -> Value {
        let (Some(length), Some(slope)) = (self.strip.length, slope) else { return first };
        let ty = vector_of(&[length], first.ty(ir));
        let same = BroadcastOp::emit(ir, ty, first);
        if slope == 0 {
            return same;
        }
        let (steps, slope) = (StepOp::emit(ir, ty), ConstantOp::int(ir, slope, ty));
        let distances = MulIOp::emit(ir, steps, slope);
        AddIOp::emit(ir, same, distances)
    }

    /// Reads the elements at indices that go along a route. It gives a scalar if all lanes share one.
    pub fn read(&self, ir: &mut Ir, memref: Value, indices: &[Value], route: &Route) -> Value {
        let Some(length) = self.strip.length.filter(|_| *route != Route::Shared) else {
            return LoadOp::emit(ir, memref, indices);
        };
        let element = memref.ty(ir).element();
        let ty = vector_of(&[length], element);
        match route {
            Route::Along(dimension) => {
                let (padding, map) = (zero(ir, element), along(indices.len(), *dimension));
                TransferReadOp::emit(ir, ty, memref, indices, map, padding, self.strip.mask, &[Attr::bool(true)])
            }
            _ => self.gather(ir, memref, indices, route, ty),
        }
    }

    fn gather(&self, ir: &mut Ir, memref: Value, indices: &[Value], route: &Route, ty: Type) -> Value {
        let Route::Scattered { slope, strides } = route else { unreachable!("the others are no gathers") };
        let (origin, mut starts) = (ConstantOp::index(ir, 0), List::from_slice(indices));
        let mut distances = self.spread(ir, origin, Some(*slope));
        for (start, stride) in starts.iter_mut().zip(strides).filter_map(|(start, it)| Some((start, (*it)?))) {
            let stride = ConstantOp::int(ir, stride, distances.ty(ir));
            let distance = MulIOp::emit(ir, std::mem::replace(start, origin), stride);
            distances = AddIOp::emit(ir, distances, distance);
        }
        let mask = self.strip.mask.unwrap_or_else(|| ConstantOp::int(ir, -1, ty.with_element(Type::I1)));
        let padding = zero(ir, ty.element());
        let others = BroadcastOp::emit(ir, ty, padding);
        GatherOp::emit(ir, memref, &starts, distances, mask, others)
    }

    /// Writes all lanes along a dimension.
    pub fn write(&self, ir: &mut Ir, lanes: Value, memref: Value, indices: &[Value], dimension: usize) {
        if self.strip.length.is_none() {
            StoreOp::create(ir, lanes, memref, indices);
        } else {
            let map = along(indices.len(), dimension);
            TransferWriteOp::create(ir, None, lanes, memref, indices, map, self.strip.mask, &[Attr::bool(true)]);
        }
    }

    fn expand(&self, ir: &mut Ir, map: AffineMap, operands: &[Value]) -> List<Value> {
        BoundMap { map, operands: operands.iter().map(|operand| self.mapping.get(*operand)).collect() }.expand(ir)
    }

    /// Makes what stands for one op of the block.
    pub fn widen(&mut self, ir: &mut Ir, op: Op) {
        let result = if let Some((access, route)) = self.slopes.access(ir, op) {
            let ElementAccess { memref, subscripts, is_write, .. } = access;
            let indices = self.expand(ir, subscripts.map, &subscripts.operands);
            match route {
                Route::Along(dimension) if is_write => {
                    let lanes = self.lanes(ir, op.operand(ir, 0));
                    return self.write(ir, lanes, memref, &indices, dimension);
                }
                _ => self.read(ir, memref, &indices, &route),
            }
        } else if let Some(apply) = op.cast::<AffineApplyOp>(ir) {
            self.expand(ir, apply.map(ir), &apply.map_operands(ir))[0]
        } else {
            return self.compute(ir, op);
        };
        self.set(op.result(ir, 0), result);
    }

    fn compute(&mut self, ir: &mut Ir, op: Op) {
        let differs = op.results(ir).iter().any(|result| self.slopes.get(*result).is_none());
        let Some(length) = self.strip.length.filter(|_| differs) else {
            ir.clone_op(op, &mut self.mapping);
            return;
        };
        let mut state = OpState::like(ir, op);
        state.operands = op.operands(ir).into_iter().map(|operand| self.lanes(ir, operand)).collect();
        state.result_types = op.result_types(ir).into_iter().map(|ty| vector_of(&[length], ty)).collect();
        let new = ir.insert(state);
        op.results(ir).into_iter().zip(new.results(ir)).for_each(|(old, new)| self.set(old, new));
    }
}

fn along(rank: usize, dimension: usize) -> AffineMap {
    AffineMap::new(rank as u32, 0, &[AffineExpr::dim(dimension as u32)])
}

fn zero(ir: &mut Ir, ty: Type) -> Value {
    if ty.float_kind().is_some() { ConstantOp::float(ir, 0.0, ty) } else { ConstantOp::int(ir, 0, ty) }
}
