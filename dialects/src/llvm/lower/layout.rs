//! The offset, sizes and strides of a view, worked out from those of its source. Both `expand-strided-metadata`, on
//! indices, and the lowering, on LLVM's integers, use this.

use std::ops::Range;

use terrace::{
    Attr, Conversion, ConversionTarget, DYNAMIC, Ir, List, Op, Pass, PatternSet, Result, Type, TypeConverter, TypeKind,
    Value,
};

use crate::arith;
use crate::llvm::{AddOp, ConstantOp, ExpandStridedMetadata, ICmpOp, ICmpPredicate, MulOp, SelectOp};
use crate::memref::{self, Mixed};

/// An index that may be known now, so that arithmetic on it costs no op.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    Known(i64),
    Computed(Value),
}

type Emit = fn(&mut Ir, Value, Value) -> Value;

impl Number {
    pub fn of(ir: &Ir, value: Value) -> Number {
        value.constant_int(ir).map_or(Number::Computed(value), Number::Known)
    }

    /// The static entries, with `dynamic` for those that are missing.
    pub fn list(ir: &Ir, entries: &[i64], dynamic: &[Value]) -> List<Number> {
        let number = |entry: Mixed| match entry {
            Mixed::Static(number) => Number::Known(number),
            Mixed::Dynamic(value) => Number::of(ir, value),
        };
        Mixed::zip(entries, dynamic).into_iter().map(number).collect()
    }

    /// As an `i64`.
    pub fn value(self, ir: &mut Ir) -> Value {
        self.value_of(ir, Type::I64)
    }

    fn value_of(self, ir: &mut Ir, ty: Type) -> Value {
        match self {
            Number::Known(number) if ty == Type::INDEX => arith::ConstantOp::index(ir, number),
            Number::Known(number) => ConstantOp::emit(ir, ty, Attr::int(number, Type::INDEX)),
            Number::Computed(value) => value,
        }
    }

    fn is_index(self, ir: &Ir) -> bool {
        matches!(self, Number::Computed(value) if value.ty(ir) == Type::INDEX)
    }

    fn combine(self, ir: &mut Ir, other: Number, on_indices: Emit, on_integers: Emit) -> Number {
        let (ty, emit) =
            if self.is_index(ir) || other.is_index(ir) { (Type::INDEX, on_indices) } else { (Type::I64, on_integers) };
        let (lhs, rhs) = (self.value_of(ir, ty), other.value_of(ir, ty));
        Number::Computed(emit(ir, lhs, rhs))
    }

    pub fn plus(self, ir: &mut Ir, other: Number) -> Number {
        match (self, other) {
            (Number::Known(lhs), Number::Known(rhs)) => Number::Known(lhs.wrapping_add(rhs)),
            (Number::Known(0), only) | (only, Number::Known(0)) => only,
            _ => self.combine(ir, other, arith::AddIOp::emit, AddOp::emit),
        }
    }

    pub fn times(self, ir: &mut Ir, other: Number) -> Number {
        match (self, other) {
            (Number::Known(lhs), Number::Known(rhs)) => Number::Known(lhs.wrapping_mul(rhs)),
            (Number::Known(0), _) | (_, Number::Known(0)) => Number::Known(0),
            (Number::Known(1), only) | (only, Number::Known(1)) => only,
            _ => self.combine(ir, other, arith::MulIOp::emit, MulOp::emit),
        }
    }

    /// `then` if this is one, and else `otherwise`.
    fn if_one(self, ir: &mut Ir, then: Number, otherwise: Number) -> Number {
        let Number::Computed(value) = self else { return if self == Number::Known(1) { then } else { otherwise } };
        let ty = value.ty(ir);
        let [one, then, otherwise] = [Number::Known(1), then, otherwise].map(|number| number.value_of(ir, ty));
        Number::Computed(if ty == Type::INDEX {
            let is_one = arith::CmpIOp::emit(ir, arith::CmpIPredicate::Eq, value, one);
            arith::SelectOp::emit(ir, is_one, then, otherwise)
        } else {
            let is_one = ICmpOp::emit(ir, ICmpPredicate::Eq, value, one);
            SelectOp::emit(ir, is_one, then, otherwise)
        })
    }
}

pub(super) struct Layout {
    pub offset: Number,
    pub sizes: List<Number>,
    pub strides: List<Number>,
}

/// The strides of elements that lie `step` apart, in order.
fn strides_of(ir: &mut Ir, sizes: &[Number], step: Number) -> List<Number> {
    let mut strides: List<Number> = List::from_elem(step, sizes.len());
    for dimension in (1..sizes.len()).rev() {
        strides[dimension - 1] = strides[dimension].times(ir, sizes[dimension]);
    }
    strides
}

pub(super) fn product(ir: &mut Ir, numbers: &[Number]) -> Number {
    numbers.iter().fold(Number::Known(1), |product, number| product.times(ir, *number))
}

/// The offsets, sizes and strides of a subview or a reinterpreting cast.
pub(super) fn slice(ir: &Ir, op: Op, operands: &[Value]) -> [List<Number>; 3] {
    [(1, "static_offsets"), (2, "static_sizes"), (3, "static_strides")].map(|(group, name)| {
        let entries = op.attr(ir, name).and_then(Attr::as_dense_array).unwrap_or(&[]);
        Number::list(ir, entries, &operands[op.operand_range(ir, group)])
    })
}

impl Layout {
    pub fn contiguous(ir: &mut Ir, sizes: List<Number>) -> Layout {
        Layout { offset: Number::Known(0), strides: strides_of(ir, &sizes, Number::Known(1)), sizes }
    }

    /// The layout of the view that `op` makes of this one, from its `operands`.
    pub fn viewed(&self, ir: &mut Ir, op: Op, operands: &[Value]) -> Option<Layout> {
        if let Some(subview) = op.cast::<memref::SubViewOp>(ir) {
            let (kept, [offsets, sizes, steps]) = (subview.kept_dimensions(ir)?, slice(ir, op, operands));
            let offset = offsets.iter().zip(&self.strides).fold(self.offset, |sum, (index, stride)| {
                let term = index.times(ir, *stride);
                sum.plus(ir, term)
            });
            let strides = kept.iter().map(|index| self.strides[*index].times(ir, steps[*index])).collect();
            Some(Layout { offset, sizes: kept.iter().map(|index| sizes[*index]).collect(), strides })
        } else if let Some(collapse) = op.cast::<memref::CollapseShapeOp>(ir) {
            let (runs, is_plain) = (collapse.runs(ir), collapse.src(ir).ty(ir).layout().is_none());
            let (sizes, strides) = runs.into_iter().map(|run| self.merged(ir, run, is_plain)).unzip();
            Some(Layout { offset: self.offset, sizes, strides })
        } else if let Some(expand) = op.cast::<memref::ExpandShapeOp>(ir) {
            let sizes = Number::list(ir, expand.static_output_shape(ir), &operands[1..]);
            let runs = expand.runs(ir).into_iter().zip(&self.strides);
            let mut strides: List<Number> = runs.flat_map(|(run, step)| strides_of(ir, &sizes[run], *step)).collect();
            // A source of rank 0 has no runs.
            strides.resize(sizes.len(), Number::Known(1));
            Some(Layout { offset: self.offset, sizes, strides })
        } else {
            let order = op.cast::<memref::TransposeOp>(ir)?.order(ir)?;
            let (sizes, strides) = order.iter().map(|index| (self.sizes[*index], self.strides[*index])).unzip();
            Some(Layout { offset: self.offset, sizes, strides })
        }
    }

    /// The size and stride of a run of dimensions. One of size 1 may have any stride, so it does not count.
    fn merged(&self, ir: &mut Ir, run: Range<usize>, is_plain: bool) -> (Number, Number) {
        let size = product(ir, &self.sizes[run.clone()]);
        let first = if is_plain { run.end - 1 } else { run.start };
        let inner = |outer: Number, index: usize| self.sizes[index].if_one(ir, outer, self.strides[index]);
        (size, (first + 1..run.end).fold(self.strides[first], inner))
    }
}

/// Each number as the type states it, and otherwise as a value.
fn as_in_type(ir: &mut Ir, stated: &[i64], numbers: &[Number]) -> List<Value> {
    stated
        .iter()
        .zip(numbers)
        .filter(|(stated, _)| **stated == DYNAMIC)
        .map(|(_, number)| number.value_of(ir, Type::INDEX))
        .collect()
}

fn expand_view(op: Op, operands: &[Value], c: &mut Conversion) -> Option<()> {
    let (from, to) = (operands[0].ty(c), op.result(c, 0).ty(c));
    let ((old_shape, (old_strides, old_offset)), (shape, (strides, offset))) =
        (from.shape().zip(from.strides())?, to.shape().zip(to.strides())?);
    let (space, indices) = (from.memory_space(), vec![Type::INDEX; old_shape.len()]);
    let base = Type::new(TypeKind::MemRef { shape: [].into(), element: from.element(), layout: None, space });
    let parts =
        memref::ExtractStridedMetadataOp::builder().source(operands[0]).base_buffer_type(base).offset_type(Type::INDEX);
    let parts = parts.sizes_types(&indices).strides_types(&indices).build(c).results(c);
    let stated = [&[old_offset], old_shape, &old_strides].concat();
    let number = |(stated, value): (i64, &Value)| {
        if stated == DYNAMIC { Number::Computed(*value) } else { Number::Known(stated) }
    };
    let numbers: Vec<Number> = stated.into_iter().zip(&parts[1..]).map(number).collect();
    let (sizes, steps) = numbers[1..].split_at(old_shape.len());
    let view = Layout { offset: numbers[0], sizes: sizes.into(), strides: steps.into() }.viewed(c, op, operands)?;
    let offsets = as_in_type(c, &[offset], &[view.offset]);
    let (sizes, steps) = (as_in_type(c, shape, &view.sizes), as_in_type(c, &strides, &view.strides));
    let cast = memref::ReinterpretCastOp::emit(c, to, parts[0], &offsets, &sizes, &steps, &[offset], shape, &strides);
    c.replace(op, &[cast]);
    Some(())
}

impl Pass for ExpandStridedMetadata {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut set = PatternSet::new();
        super::add_untyped::<memref::SubViewOp>(&mut set, expand_view);
        super::add_untyped::<memref::CollapseShapeOp>(&mut set, expand_view);
        super::add_untyped::<memref::ExpandShapeOp>(&mut set, expand_view);
        ir.convert_partially(op, &ConversionTarget::new(), &set, &TypeConverter::new())
    }
}
