//! `async-to-async-runtime`. There are no coroutines: a wait blocks, and an `async.func` ends before its call returns.

use terrace::*;

use super::ops::held;
use super::outline::Outliner;
use super::*;
use crate::arith::{ConstantOp, XOrIOp};
use crate::{cf, func};

/// Drops a new promise after its last use, unless it may be kept somewhere, or is used in another block.
fn drop_after_use(ir: &mut Ir, promise: Value) -> Option<()> {
    let mut last = promise.defining_op(ir)?;
    for user in promise.users(ir) {
        (user.is::<AwaitOp>(ir)
            || user.is::<AwaitAllOp>(ir)
            || user.is::<AddToGroupOp>(ir)
            || user.is::<ExecuteOp>(ir))
        .then_some(())?;
        let outer = user.ancestors(ir).find(|op| op.block(ir) == last.block(ir))?;
        last = if last.is_before(ir, outer) { outer } else { last };
    }
    ir.stand_at(last.next(ir)?);
    RuntimeDropRefOp::create(ir, promise, 1);
    Some(())
}

/// Waits, stops the program if the promise has failed, and gives what it holds.
fn wait_for(ir: &mut Ir, promise: Value) -> Option<Value> {
    RuntimeAwaitOp::create(ir, promise);
    let (has_failed, yes) = (RuntimeIsErrorOp::emit(ir, promise), ConstantOp::emit(ir, Attr::bool(true)));
    let is_sound = XOrIOp::emit(ir, has_failed, yes);
    cf::AssertOp::create(ir, is_sound, "an awaited task has failed");
    held(promise.ty(ir)).map(|_| RuntimeLoadOp::emit(ir, promise))
}

/// Makes the promises ready, with the values for those at the end.
fn fulfil(ir: &mut Ir, promises: &[Value], values: &[Value]) {
    promises
        .iter()
        .rev()
        .zip(values.iter().rev())
        .for_each(|(promise, value)| _ = RuntimeStoreOp::create(ir, *value, *promise));
    promises.iter().rev().for_each(|promise| _ = RuntimeSetAvailableOp::create(ir, *promise));
}

fn create_all(ir: &mut Ir, types: &[Type]) -> List<Value> {
    types.iter().map(|ty| RuntimeCreateOp::emit(ir, *ty)).collect()
}

fn promises_among(ir: &Ir, values: &[Value]) -> List<Value> {
    values.iter().copied().filter(|value| is_promise(value.ty(ir))).collect()
}

/// The task holds a reference to each promise that it is given.
fn start_task(ir: &mut Ir, outliner: &mut Outliner, op: ExecuteOp) -> Option<()> {
    ir.stand_at(*op);
    let promises = create_all(ir, &op.result_types(ir));
    let call = outliner.outline(ir, *op, &promises, |ir, arguments, copy| {
        let (body, cursor) = (copy.region(ir, 0), ir.cursor());
        let inputs: List<Value> = copy.operands(ir).into_iter().filter_map(|promise| wait_for(ir, promise)).collect();
        let end = body.ops(ir).last();
        body.entry(ir).into_iter().for_each(|block| ir.inline_block(block, cursor, &inputs));
        fulfil(ir, &arguments[..promises.len()], &end.map(|end| end.operands(ir)).unwrap_or_default());
        promises_among(ir, arguments).into_iter().for_each(|promise| _ = RuntimeDropRefOp::create(ir, promise, 1));
        end.into_iter().chain([copy]).for_each(|op| ir.erase(op));
    })?;
    call.set_attr(ir, TASK, Some(Attr::int(promises.len() as i64, Type::I64)));
    ir.stand_at(*call);
    promises_among(ir, &call.operands(ir)).into_iter().for_each(|promise| _ = RuntimeAddRefOp::create(ir, promise, 1));
    ir.replace(op, &promises);
    Some(())
}

/// Replaces the op by one of another kind, with all the same parts.
fn rename<Old: OpType, New: OpType>(op: Old, ir: &mut Ir) -> Option<()> {
    let (op, mut state) = (op.op(), OpState::new(New::def()));
    (state.operands, state.result_types) = (op.operands(ir), op.result_types(ir));
    op.attrs(ir).for_each(|(name, attr)| state.set_attr(name, attr));
    state.regions = (0..op.region_count(ir)).map(|index| ir.take_region(op, index)).collect();
    let new = ir.insert(state);
    ir.replace(op, &new.results(ir));
    Some(())
}

fn wait<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let value = wait_for(ir, op.op().operand(ir, 0));
    ir.replace(op.op(), value.as_slice());
    Some(())
}

fn leave(op: ReturnOp, ir: &mut Ir) -> Option<()> {
    let promises = create_all(ir, op.parent(ir)?.cast::<func::FuncOp>(ir)?.function_type(ir).results());
    fulfil(ir, &promises, &op.operands(ir));
    func::ReturnOp::create(ir, &promises);
    ir.erase(op);
    Some(())
}

impl Pass for AsyncToAsyncRuntime {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let mut ops = module.descendants(ir);
        ops.retain(|op| op.def(ir).dialect_name() == AsyncDialect::def().schema.name);
        if ops.is_empty() {
            return Ok(());
        }
        let makers =
            ops.iter().filter(|op| op.is::<ExecuteOp>(ir) || op.is::<CreateGroupOp>(ir) || op.is::<CallOp>(ir));
        let made: Vec<Value> = makers.flat_map(|op| op.results(ir)).collect();
        made.into_iter().for_each(|promise| _ = drop_after_use(ir, promise));
        // Inner tasks go first, so that each is copied once.
        let mut outliner = Outliner::default();
        for task in module.find_all::<ExecuteOp>(ir).into_iter().rev() {
            start_task(ir, &mut outliner, task).ok_or_else(|| task.error(ir, "is not in a module"))?;
        }
        let mut set = PatternSet::new();
        set.add(wait::<AwaitOp>).add(wait::<AwaitAllOp>).add(leave);
        set.add(rename::<FuncOp, func::FuncOp>).add(rename::<CallOp, func::CallOp>);
        set.add(rename::<CreateGroupOp, RuntimeCreateGroupOp>).add(rename::<AddToGroupOp, RuntimeAddToGroupOp>);
        ir.convert_partially(module, &ConversionTarget::new(), &set, &TypeConverter::new())
    }
}
