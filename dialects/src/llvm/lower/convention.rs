//! How values cross a call. A memref argument is passed as its descriptor's scalars, and several results as a struct.
//! Under the bare convention a memref is only a pointer, so its type must say the rest.

use terrace::{Conversion, Ir, List, Op, Type, Value};

use super::descriptor::{byte_size, describe, pack, positions, unpack};
use super::layout::{Layout, Number};
use super::storage::Heap;
use super::types::pointer_into;
use crate::llvm::types::{is_value_type, member_type_at};
use crate::llvm::*;

/// Calls a function of the C library. If the module declares it in another way, the call goes through its address.
pub(super) fn call_library(ir: &mut Ir, from: Op, name: &str, ty: FunctionType, arguments: &[Value]) -> Op {
    let name = lookup_or_declare_function(ir, from, name, ty);
    if ir.lookup_symbol(from, name).and_then(|it| it.cast::<FuncOp>(ir)).is_some_and(|it| it.signature(ir) == ty) {
        return *CallOp::direct(ir, name, ty, arguments);
    }
    let address = AddressOfOp::emit(ir, pointer(), name.into());
    call_pointer(ir, address, ty, arguments)
}

pub(super) fn call_pointer(ir: &mut Ir, address: Value, ty: FunctionType, arguments: &[Value]) -> Op {
    let call = CallOp::builder().callee_operands(&[&[address], arguments].concat()).op_bundle_operands(&[]);
    *call.result_type(ty.returned()).build(ir)
}

/// Adds a function of the lowering's own, which `define` gives its blocks, unless the module has it.
pub(super) fn helper(ir: &mut Ir, from: Op, name: &str, ty: FunctionType, define: impl FnOnce(&mut Ir, FuncOp)) {
    let is_new = ir.lookup_symbol(from, name).is_none();
    lookup_or_declare_function(ir, from, name, ty);
    if let Some(function) = ir.lookup_symbol(from, name).and_then(|it| it.cast::<FuncOp>(ir)).filter(|_| is_new) {
        function.set_linkage(ir, Linkage::Internal);
        ir.at(ir.cursor(), |ir| define(ir, function));
    }
}

/// Calls such a function. That is how a lowering branches, since a structured op around it may allow only one block.
pub(super) fn call_helper(
    ir: &mut Ir,
    from: Op,
    name: &str,
    arguments: &[Value],
    define: impl FnOnce(&mut Ir, FuncOp),
) {
    let ty = FunctionType::get(void(), &terrace::types_of(ir, arguments), false);
    helper(ir, from, name, ty, define);
    call_library(ir, from, name, ty, arguments);
}

/// A function's type, before and after lowering.
pub(super) struct Signature {
    pub inputs: List<Type>,
    /// Each input as one LLVM value.
    pub packed: List<Type>,
    pub result: Option<Type>,
    is_bare: bool,
}

/// The pointer that stands for a memref under the bare convention.
pub(super) fn to_bare(ir: &mut Ir, ty: Type, value: Value) -> Value {
    if ty.is_memref() { ExtractValueOp::member(ir, value, &[1]) } else { value }
}

/// Undoes [`to_bare`], for a value whose LLVM type is `packed`.
pub(super) fn from_bare(ir: &mut Ir, ty: Type, packed: Type, value: Value) -> Value {
    let Some(shape) = ty.shape().filter(|_| ty.is_memref()) else { return value };
    let layout = Layout::contiguous(ir, shape.iter().copied().map(Number::Known).collect());
    describe(ir, ty, packed, [value; 2], &layout)
}

impl Signature {
    /// Nothing if a type has no LLVM form.
    pub fn new(c: &mut Conversion, inputs: &[Type], results: &[Type], is_bare: bool) -> Option<Signature> {
        let mut convert = |types: &[Type]| -> Option<List<Type>> {
            types.iter().map(|ty| Some(c.convert_type(*ty)).filter(|ty| is_value_type(*ty))).collect()
        };
        let (packed, mut returned) = (convert(inputs)?, convert(results)?);
        if is_bare {
            let is_plain = |ty: &Type| !ty.is_memref() || ty.static_shape().is_some() && ty.layout().is_none();
            inputs.iter().chain(results).all(is_plain).then_some(())?;
            for (ty, memref) in returned.iter_mut().zip(results).filter(|(_, ty)| ty.is_memref()) {
                *ty = pointer_into(*memref)?;
            }
        }
        let results = returned;
        let result = match results[..] {
            [] | [_] => results.first().copied(),
            _ => Some(StructType::try_get(None, &results, false, false, false).ok()?.into()),
        };
        FunctionType::try_get(result.unwrap_or_else(void), &packed, false).ok()?;
        Some(Signature { inputs: inputs.into(), packed, result, is_bare })
    }

    /// The arguments that an input is passed as.
    pub fn spread(&self, input: usize) -> Vec<Type> {
        let (original, packed) = (self.inputs[input], self.packed[input]);
        if !original.is_memref() {
            return vec![packed];
        } else if self.is_bare {
            return Vec::from_iter(pointer_into(original));
        }
        positions(original).iter().filter_map(|position| member_type_at(packed, position).ok()).collect()
    }

    pub fn function_type(&self, is_variadic: bool) -> FunctionType {
        let arguments: Vec<Type> = (0..self.inputs.len()).flat_map(|input| self.spread(input)).collect();
        FunctionType::get(self.result.unwrap_or_else(void), &arguments, is_variadic)
    }

    pub fn spread_values(&self, ir: &mut Ir, values: &[Value]) -> Vec<Value> {
        let spread = |(ty, value): (&Type, &Value)| {
            if ty.is_memref() && !self.is_bare { unpack(ir, *ty, *value) } else { vec![to_bare(ir, *ty, *value)] }
        };
        self.inputs.iter().zip(values).flat_map(spread).collect()
    }

    /// Undoes [`Signature::spread_values`].
    pub fn gather_values(&self, ir: &mut Ir, mut arguments: &[Value]) -> List<Value> {
        let gather = |(index, ty): (usize, &Type)| {
            let own = arguments.split_off(..self.spread(index).len()).unwrap_or_default();
            let packed = self.packed[index];
            if ty.is_memref() && !self.is_bare {
                pack(ir, *ty, packed, own)
            } else {
                from_bare(ir, *ty, packed, own[0])
            }
        };
        self.inputs.iter().enumerate().map(gather).collect()
    }
}

/// An unranked memref points to a descriptor on the stack. So a callee returns a copy on the heap, and its caller
/// moves that to its own stack.
pub(super) fn move_unranked(ir: &mut Ir, from: Op, memref: Type, value: Value, to_heap: bool) -> Value {
    if !memref.is_memref() || memref.rank().is_some() {
        return value;
    }
    let [rank, old] = [0, 1].map(|field| ExtractValueOp::member(ir, value, &[field]));
    let words = Number::of(ir, rank).times(ir, Number::Known(2)).plus(ir, Number::Known(3));
    let bytes = byte_size(ir, Type::I64, words);
    let new = if to_heap {
        Heap::default().allocate(ir, from, bytes)
    } else {
        let words = words.value(ir);
        AllocaOp::emit(ir, pointer(), words, Type::I64)
    };
    MemcpyOp::create(ir, new, old, bytes, false);
    if !to_heap {
        Heap::default().free(ir, from, old);
    }
    pack(ir, memref, value.ty(ir), &[rank, new])
}
