//! `drop-equivalent-buffer-results`.

use rustc_hash::FxHashMap;
use terrace::*;

use crate::bufferization::DropEquivalentBufferResults;
use crate::bufferization::buffers::{before_casts, cast};
use crate::bufferization::interface::remake;
use crate::bufferization::transforms::one_shot::callees_first;
use crate::func::{CallOp, FuncOp, ReturnOp};

pub(super) fn returns(ir: &Ir, function: FuncOp) -> Vec<ReturnOp> {
    function.body(ir).blocks(ir).filter_map(|block| block.last(ir)?.cast(ir)).collect()
}

/// For each result of a function, the memref argument that it always is.
pub(super) fn returned_arguments(ir: &Ir, function: FuncOp) -> List<Option<usize>> {
    let (returns, arguments) = (returns(ir, function), function.body(ir).arguments(ir));
    let argument = |result: usize| {
        let mut values = returns.iter().map(|end| before_casts(ir, end.operand(ir, result)));
        let first = values.next().filter(|first| first.ty(ir).is_memref() && values.all(|other| other == *first))?;
        arguments.iter().position(|argument| *argument == first)
    };
    (0..function.function_type(ir).results().len()).map(argument).collect()
}

fn without<T: Copy>(items: &[T], dropped: &[Option<usize>]) -> List<T> {
    items.iter().zip(dropped).filter(|(_, dropped)| dropped.is_none()).map(|(item, _)| *item).collect()
}

fn drop_result_attrs(ir: &mut Ir, op: Op, dropped: &[Option<usize>]) {
    let attrs = op.attr(ir, "res_attrs").and_then(Attr::as_array).map(|attrs| without(attrs, dropped));
    op.set_attr(ir, "res_attrs", attrs.filter(|attrs| !attrs.is_empty()).map(|attrs| Attr::array(&attrs)));
}

impl Pass for DropEquivalentBufferResults {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let mut users = FxHashMap::<Op, Vec<Op>>::default();
        for op in module.region(ir, 0).ops(ir) {
            op.walk_symbol_uses(ir, |user, symbol| {
                ir.lookup_symbol(user, symbol)
                    .into_iter()
                    .for_each(|symbol| users.entry(symbol).or_default().push(user));
            });
        }
        for function in callees_first(ir, module) {
            let (dropped, users) = (returned_arguments(ir, function), users.remove(&function).unwrap_or_default());
            let is_closed = function.visibility(ir) == Visibility::Private
                && function.parent(ir) == Some(module)
                && users.iter().all(|user| user.is::<CallOp>(ir));
            if !is_closed || dropped.iter().all(Option::is_none) {
                continue;
            }
            let ty = function.function_type(ir);
            let results = without(ty.results(), &dropped);
            function.set_function_type(ir, Type::function(ty.inputs(), &results));
            drop_result_attrs(ir, *function, &dropped);
            returns(ir, function)
                .into_iter()
                .for_each(|end| end.set_operands(ir, &without(&Op::operands(*end, ir), &dropped)));
            for call in users {
                ir.stand_at(call);
                let new = remake(ir, call, results.clone());
                drop_result_attrs(ir, new, &dropped);
                let mut kept = new.results(ir).into_iter();
                let value = |(argument, ty): (&Option<usize>, &Type)| match argument {
                    Some(argument) => Some(cast(ir, call.operand(ir, *argument), *ty)),
                    None => kept.next(),
                };
                let values: List<Value> = dropped.iter().zip(ty.results()).filter_map(value).collect();
                ir.replace(call, &values);
            }
        }
        Ok(())
    }
}
