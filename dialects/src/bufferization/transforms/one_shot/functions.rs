//! What callers know of a function.

use rustc_hash::FxHashSet;
use terrace::*;

use super::Layout;
use crate::bufferization::OperandUse;
use crate::func::{CallOp, FuncOp};
use crate::memref::view::with_layout;

/// What a function does with buffers.
pub(super) struct Summary {
    pub arguments: Vec<OperandUse>,
    /// For each result, the arguments whose buffers it may be in. Any other buffer is new, and the result's alone.
    pub results: Vec<List<usize>>,
}

pub(super) fn argument_attr(ir: &Ir, function: FuncOp, argument: usize, name: &str) -> Option<Attr> {
    function.arg_attrs(ir)?.get(argument)?.entry(name)
}

impl Summary {
    /// What is assumed without a look at the body: of a declaration, or of a function that calls itself.
    pub fn assumed(ir: &Ir, function: FuncOp) -> Summary {
        let ty = function.function_type(ir);
        let access =
            |argument| match argument_attr(ir, function, argument, "bufferization.access").and_then(Attr::as_str) {
                _ if !function.body(ir).is_empty(ir) => OperandUse::Update,
                Some("read" | "none") => OperandUse::Read,
                _ => OperandUse::Update,
            };
        let alike = |result: &Type| {
            let may_be = |input: Type| {
                input.is_tensor() && input.element() == result.element() && input.has_compatible_shape(*result)
            };
            (0..ty.inputs().len()).filter(|input| may_be(ty.inputs()[*input])).collect()
        };
        Summary {
            arguments: (0..ty.inputs().len()).map(access).collect(),
            results: ty.results().iter().map(alike).collect(),
        }
    }
}

/// The functions in a module, each after those that it calls, except in a cycle.
pub(crate) fn callees_first(ir: &Ir, module: Op) -> Vec<FuncOp> {
    let (mut order, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending: Vec<(FuncOp, bool)> =
        module.find_all(ir).into_iter().rev().map(|function| (function, false)).collect();
    while let Some((function, is_ready)) = pending.pop() {
        if is_ready {
            order.push(function);
        } else if seen.insert(function) {
            let callee = |call: CallOp| Some((ir.lookup_symbol(*call, call.callee(ir))?.cast(ir)?, false));
            pending.push((function, true));
            pending.extend(function.find_all(ir).into_iter().filter_map(callee));
        }
    }
    order
}

/// Changes the function's type, but not yet its body.
pub(super) fn convert_signature(ir: &mut Ir, function: FuncOp, layout: Layout) {
    let convert = |ty: Type, given: Option<Attr>| match (ty.shape(), given) {
        _ if !ty.is_tensor() => ty,
        (Some(shape), Some(given)) => {
            let is_identity = given.as_affine_map().is_some_and(AffineMap::is_identity);
            with_layout(ty, shape, Some(given).filter(|_| !is_identity))
        }
        _ => layout.buffer_for(ty),
    };
    let ty = function.function_type(ir);
    let given = |argument| argument_attr(ir, function, argument, "bufferization.buffer_layout");
    let inputs: List<Type> = ty.inputs().iter().enumerate().map(|(index, ty)| convert(*ty, given(index))).collect();
    let results: List<Type> = ty.results().iter().map(|ty| convert(*ty, None)).collect();
    function.set_function_type(ir, Type::function(&inputs, &results));
}
