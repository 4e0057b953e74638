//! The `memref` ops that get and free memory: on the heap, on the stack and in globals.

use terrace::{Attr, Conversion, Cursor, Ir, List, Op, PatternSet, Type, Value, Visibility};

use super::checks::{check_memory, check_size};
use super::convention::call_library;
use super::descriptor::{byte_size, describe, pointers};
use super::layout::{Layout, Number, product};
use super::memref::{move_pointer, ranked};
use super::types::pointer_into;
use crate::llvm::*;
use crate::memref;

/// What `malloc` aligns to.
const HEAP_ALIGNMENT: i64 = 16;

/// The allocated pointer of a global, which makes freeing it crash. MLIR uses the same one.
const NOT_ALLOCATED: i64 = 0xdead_beef;

/// Which functions give and take back memory.
#[derive(Clone, Copy, Default)]
pub(super) struct Heap {
    pub is_aligned: bool,
    /// Whether they are the user's, and not the C library's.
    pub is_generic: bool,
    /// Whether the program stops when it cannot have what it asks for.
    pub is_checked: bool,
}

impl Heap {
    fn call(self, ir: &mut Ir, from: Op, name: &str, result: Type, arguments: &[Value]) -> Op {
        let ty = FunctionType::get(result, &terrace::types_of(ir, arguments), false);
        let generic = self.is_generic.then(|| format!("_mlir_memref_to_llvm_{}", name.replace("malloc", "alloc")));
        call_library(ir, from, generic.as_deref().unwrap_or(name), ty, arguments)
    }

    pub fn allocate(self, ir: &mut Ir, from: Op, bytes: Value) -> Value {
        self.take(ir, from, "malloc", &[], bytes)
    }

    fn take(self, ir: &mut Ir, from: Op, function: &str, others: &[Value], bytes: Value) -> Value {
        let memory = self.call(ir, from, function, pointer(), &[others, &[bytes]].concat()).result(ir, 0);
        self.is_checked.then(|| check_memory(ir, from, memory, bytes));
        memory
    }

    pub fn free(self, ir: &mut Ir, from: Op, memory: Value) {
        let memory = move_pointer(ir, memory, pointer());
        self.call(ir, from, "free", void(), &[memory]);
    }
}

pub(super) fn add(set: &mut PatternSet, heap: Heap) {
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| alloc(op, operands, c, heap));
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| realloc(op, operands, c, heap));
    set.add_conversion(move |op, operands: &[Value], c: &mut Conversion| dealloc(op, operands, c, heap));
    set.add_conversion(alloca).add_conversion(global).add_conversion(get_global);
}

pub(super) fn add_scope(set: &mut PatternSet) {
    set.add(scope);
}

/// The layout of a new buffer, and how many elements it spans. The type must state all but the sizes.
fn new_layout(ir: &mut Ir, memref: Type, dynamic_sizes: &[Value]) -> Option<(Layout, Number)> {
    let sizes = Number::list(ir, memref.shape()?, dynamic_sizes);
    if memref.layout().is_none() {
        let layout = Layout::contiguous(ir, sizes);
        let count =
            product(ir, &layout.sizes.first().into_iter().chain(layout.strides.first()).copied().collect::<List<_>>());
        return Some((layout, count));
    }
    let (strides, offset) =
        memref.strides().filter(|(strides, offset)| *offset >= 0 && strides.iter().all(|stride| *stride >= 0))?;
    // A whole stride for each index is at least enough, and never negative for an empty dimension.
    let strides: List<Number> = strides.into_iter().map(Number::Known).collect();
    let span = sizes.iter().zip(&strides).fold(Number::Known(offset.saturating_add(1)), |span, (size, stride)| {
        let length = size.times(ir, *stride);
        span.plus(ir, length)
    });
    Some((Layout { offset: Number::Known(offset), sizes, strides }, span))
}

/// Replaces an op that gives a whole buffer. `reserve` makes the two pointers from the elements' type and count.
fn replace_buffer(
    op: Op,
    dynamic_sizes: &[Value],
    c: &mut Conversion,
    reserve: impl FnOnce(&mut Ir, Type, Number) -> [Value; 2],
) -> Option<()> {
    let memref = op.result(c, 0).ty(c);
    let (ty, element) = (Some(c.convert_type(memref)).filter(|ty| *ty != memref)?, c.convert_type(memref.element()));
    let (space, (layout, count)) = (pointer_into(memref)?, new_layout(c, memref, dynamic_sizes)?);
    let pointers = reserve(c, element, count).map(|address| move_pointer(c, address, space));
    let descriptor = describe(c, memref, ty, pointers, &layout);
    c.replace(op, &[descriptor]);
    Some(())
}

/// What LLVM may assume of the address of a vector of this type, or of an array of them.
fn vector_alignment(ty: Type) -> i64 {
    if let Some(array) = ty.cast::<ArrayType>() {
        return vector_alignment(array.element_type());
    }
    let lanes = ty.element_count().filter(|_| ty.is_vector()).unwrap_or(0) as u64;
    let bits = lanes.saturating_mul(ty.element().bit_width().unwrap_or(64).into());
    bits.div_ceil(8).min(1 << 31).next_power_of_two() as i64
}

/// The op's alignment, raised to what a load of an element may assume.
fn alignment(ir: &Ir, op: Op, element: Type) -> Option<i64> {
    Some(op.attr(ir, "alignment")?.as_i64()?.max(vector_alignment(element)).max(HEAP_ALIGNMENT))
}

fn reserve_on_heap(
    ir: &mut Ir,
    heap: Heap,
    op: Op,
    dynamic_sizes: &[Value],
    element: Type,
    count: Number,
) -> [Value; 2] {
    if heap.is_checked {
        let ty = op.result(ir, 0).ty(ir);
        let mut factors = Number::list(ir, ty.shape().unwrap_or(&[]), dynamic_sizes);
        let widest =
            ty.layout().and(ty.strides()).and_then(|(strides, offset)| strides.into_iter().chain([offset]).max());
        factors.extend(widest.map(Number::Known));
        check_size(ir, op, element, &factors);
    }
    let (alignment, bytes) =
        (alignment(ir, op, element).unwrap_or_else(|| vector_alignment(element)), byte_size(ir, element, count));
    if alignment <= HEAP_ALIGNMENT && !heap.is_aligned {
        return [heap.allocate(ir, op, bytes); 2];
    }
    let alignment = alignment.max(HEAP_ALIGNMENT);
    let slack = Number::Known(alignment - 1).value(ir);
    let bytes = AddOp::emit(ir, bytes, slack);
    if heap.is_aligned {
        let [mask, alignment] = [-alignment, alignment].map(|number| Number::Known(number).value(ir));
        let whole = AndOp::emit(ir, bytes, mask);
        return [heap.take(ir, op, "aligned_alloc", &[alignment], whole); 2];
    }
    let allocated = heap.allocate(ir, op, bytes);
    let (zero, address) = (Number::Known(0).value(ir), PtrToIntOp::emit(ir, Type::I64, allocated));
    let negated = SubOp::emit(ir, zero, address);
    let padding = AndOp::emit(ir, negated, slack);
    [allocated, GEPOp::advance(ir, allocated, Type::I8, padding, NoWrapFlags::NONE)]
}

fn alloc(op: memref::AllocOp, operands: &[Value], c: &mut Conversion, heap: Heap) -> Option<()> {
    replace_buffer(*op, operands, c, |ir, element, count| reserve_on_heap(ir, heap, *op, operands, element, count))
}

fn alloca(op: memref::AllocaOp, operands: &[Value], c: &mut Conversion) -> Option<()> {
    replace_buffer(*op, operands, c, |ir, element, count| {
        let count = count.value(ir);
        let slot = AllocaOp::create(ir, pointer(), count, element);
        slot.set_alignment(ir, alignment(ir, *op, element));
        [slot.res(ir); 2]
    })
}

fn realloc(op: memref::ReallocOp, operands: &[Value], c: &mut Conversion, heap: Heap) -> Option<()> {
    let ((old, _), ty) = (ranked(*op, operands, 0, c)?, op.source(c).ty(c));
    let [old_allocated, old_aligned] = pointers(c, ty, operands[0])?;
    replace_buffer(*op, &operands[1..], c, |ir, element, count| {
        let (new, old_count, new_count) = (
            reserve_on_heap(ir, heap, *op, &operands[1..], element, count),
            old.size(ir, 0).value(ir),
            count.value(ir),
        );
        let kept = UMinOp::emit(ir, old_count, new_count);
        let bytes = byte_size(ir, element, Number::Computed(kept));
        MemcpyOp::create(ir, new[1], old_aligned, bytes, false);
        heap.free(ir, *op, old_allocated);
        new
    })
}

fn dealloc(op: memref::DeallocOp, operands: &[Value], c: &mut Conversion, heap: Heap) -> Option<()> {
    let ty = op.memref(c).ty(c);
    let [allocated, _] = pointers(c, ty, operands[0])?;
    heap.free(c, *op, allocated);
    c.erase(op);
    Some(())
}

fn scope(op: memref::AllocaScopeOp, ir: &mut Ir) -> Option<()> {
    let body = op.body_region(ir).entry(ir)?;
    let (last, top) = (body.terminator(ir)?, StackSaveOp::emit(ir, pointer()));
    let results = last.operands(ir);
    ir.erase(last);
    ir.inline_block(body, Cursor::Before(*op), &[]);
    StackRestoreOp::create(ir, top);
    ir.replace(op, &results);
    Some(())
}

fn global(op: memref::GlobalOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    let (memref, initial) = (op.attr(c, "type")?.as_type()?, op.initial_value(c));
    let (shape, element) =
        (memref.shape().filter(|_| c.convert_type(memref) != memref)?, c.convert_type(memref.element()));
    let ty = shape.iter().rev().fold(element, |inner, size| array_of(inner, *size as u64));
    let space = pointer_into(memref).filter(|_| memref.layout().is_none())?.cast::<PointerType>()?.address_space();
    let is_own = initial.is_some() && op.visibility(c) != Visibility::Public;
    let new =
        GlobalOp::builder().sym_name(op.sym_name(c)).global_type(ty).constant(op.constant(c)).addr_space(space as i32);
    let new = new
        .linkage(if is_own { Linkage::Private } else { Linkage::External })
        .unnamed_addr(UnnamedAddr::Default)
        .build(c);
    let alignment = alignment(c, *op, element);
    new.set_alignment(c, alignment);
    if initial == Some(Attr::unit()) {
        let region = new.initializer(c);
        let block = c.add_block(region, &[]);
        c.at(Cursor::End(block), |ir| {
            let undefined = UndefOp::emit(ir, ty);
            ReturnOp::create(ir, Some(undefined))
        });
    } else {
        new.set_value(c, initial.map(|value| if shape.is_empty() { value.scalar() } else { value }));
    }
    c.erase(op);
    Some(())
}

fn get_global(op: memref::GetGlobalOp, _: &[Value], c: &mut Conversion) -> Option<()> {
    let (name, memref) = (op.attr(c, "name")?.as_symbol()?, op.result(c).ty(c));
    let space = pointer_into(memref).filter(|_| memref.layout().is_none())?;
    replace_buffer(*op, &[], c, |ir, _, _| {
        let marker = Number::Known(NOT_ALLOCATED).value(ir);
        [IntToPtrOp::emit(ir, space, marker), AddressOfOp::emit(ir, space, name)]
    })
}
