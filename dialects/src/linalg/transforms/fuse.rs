//! `linalg-fuse-elementwise-ops`.

use itertools::Itertools;
use terrace::*;

use super::loops::indices;
use crate::arith::ArithDialect;
use crate::bufferization::OperandUse;
use crate::linalg::structured::{element_of, is_permutation, loop_of, loops_of, operand_use, structured};
use crate::linalg::*;
use crate::tensor::{self, EmptyOp};

/// Each fusion copies a body, so without a limit a long chain would take quadratic time.
const MOST_OPS: usize = 128;

/// An input of an op that is being put together: the operand, and its map.
type Input = (Value, AffineMap);

fn inputs_of(ir: &Ir, op: GenericOp) -> Vec<Input> {
    op.inputs(ir).into_iter().zip(op.maps(ir)).collect()
}

/// Whether each of the op's loops gets a size from these inputs or from its inits.
fn sizes_all_loops(ir: &Ir, op: GenericOp, inputs: &[Input]) -> bool {
    let maps = inputs.iter().map(|(_, map)| *map).chain(op.maps(ir).into_iter().skip(op.inputs(ir).len()));
    maps.flat_map(|map| map.results).filter_map(|index| loop_of(*index)).unique().count() == op.iterator_types(ir).len()
}

/// Makes the op again with other inputs. `elements` gets their elements, and gives one for each old input.
fn with_inputs(ir: &mut Ir, op: GenericOp, inputs: &[Input], elements: impl FnOnce(&mut Ir, &[Value]) -> List<Value>) {
    let (values, mut maps): (List<Value>, List<AffineMap>) = inputs.iter().copied().unzip();
    maps.extend(op.maps(ir).into_iter().skip(op.inputs(ir).len()));
    let old = structured(ir, *op).body(ir);
    let new = GenericOp::with_body(ir, [&values, &op.outputs(ir)], &maps, &op.iterators(ir), |ir, arguments| {
        let mut elements = elements(ir, &arguments[..inputs.len()]);
        elements.extend_from_slice(&arguments[inputs.len()..]);
        let end = old.last(ir).expect("a body ends in 'linalg.yield'");
        ir.inline_block(old, ir.cursor(), &elements);
        let yielded = end.operands(ir);
        ir.erase(end);
        yielded
    });
    op.extra_attrs(ir).iter().for_each(|(name, attr)| new.set_attr(ir, name, Some(*attr)));
    ir.replace(op, &new.results(ir));
}

/// The producer of an input, if it is worth fusing and that is safe, with its counters in terms of the consumer's.
fn fusable(ir: &Ir, consumer: GenericOp, (input, map): Input) -> Option<(GenericOp, List<AffineExpr>)> {
    let producer = input.defined_by::<GenericOp>(ir)?;
    let own = producer.maps(ir)[producer.inputs(ir).len() + input.position(ir)];
    // In a region that repeats, or for a second user, the elements would be computed again.
    let is_only_user = producer.results(ir).iter().flat_map(|result| result.uses(ir)).all(|site| {
        site.op == *consumer
            && consumer.operand(ir, site.index) == input
            && site.index < consumer.inputs(ir).len()
            && consumer.maps(ir)[site.index] == map
    });
    let is_plain = is_permutation(own) && producer.has_no_effect(ir) && producer.block(ir) == consumer.block(ir);
    let reads_earlier_rounds = producer.operand_range(ir, 1).any(|init| !is_permutation(producer.maps(ir)[init]));
    let [own_ops, other_ops] = [producer, consumer].map(|op| op.region(ir).ops(ir).take(MOST_OPS).count());
    // Unless each element is read once, only a plain copy costs no more than before.
    let pays = own_ops + other_ops < MOST_OPS && (is_permutation(map) || own_ops == 1);
    (is_only_user && is_plain && !reads_earlier_rounds && pays).then_some(())?;
    let counters = loops_of(own)?.into_iter().zip(map.results).sorted_by_key(|(counter, _)| *counter);
    Some((producer, counters.map(|(_, index)| *index).collect()))
}

fn fuse_producer(op: GenericOp, ir: &mut Ir) -> Option<()> {
    let (old, loops) = (inputs_of(ir, op), op.iterator_types(ir).len() as u32);
    let plan = |fused: &Input| {
        let (producer, counters) = fusable(ir, op, *fused)?;
        let composed = |map: AffineMap| {
            AffineMap::new(loops, 0, &map.results.iter().map(|it| it.substitute(&counters, &[])).collect_vec())
        };
        let own: Vec<Input> =
            producer.operands(ir).into_iter().zip(producer.maps(ir).into_iter().map(composed)).collect();
        let is_read = |position: &usize| producer.region(ir).arguments(ir)[*position].is_used(ir);
        let others = old.iter().filter(|input| *input != fused);
        let mut inputs =
            (0..own.len()).filter(is_read).map(|position| own[position]).chain(others.copied()).unique().collect_vec();
        if !sizes_all_loops(ir, op, &inputs) {
            // The init has the sizes of the result, at no cost.
            inputs.push(own[producer.inputs(ir).len() + fused.0.position(ir)]);
        }
        Some((*fused, producer, counters, own, inputs))
    };
    let (fused, producer, counters, own, inputs) = old.iter().find_map(plan)?;
    with_inputs(ir, op, &inputs, |ir, arguments| {
        let element =
            |input: &Input| inputs.iter().position(|known| known == input).map_or(input.0, |at| arguments[at]);
        let (mut mapping, body) = (Mapping::default(), structured(ir, *producer).body(ir));
        body.arguments(ir).into_iter().zip(&own).for_each(|(argument, input)| mapping.set(argument, element(input)));
        let mut ops = body.ops(ir).collect_vec();
        let yielded = ops.pop().map(|end| end.operands(ir)).unwrap_or_default();
        for inner in ops {
            let Some(index) = inner.cast::<IndexOp>(ir) else {
                ir.clone_op(inner, &mut mapping);
                continue;
            };
            let all = (0..loops).map(|counter| IndexOp::emit(ir, counter.into())).collect_vec();
            let map = AffineMap::new(loops, 0, &[counters[index.dim(ir) as usize]]);
            mapping.set(index.result(ir), indices(ir, map, &all)[0]);
        }
        old.iter()
            .map(|input| if *input == fused { mapping.get(yielded[fused.0.position(ir)]) } else { element(input) })
            .collect()
    });
    Some(())
}

/// The one value that an operand is full of.
fn uniform(ir: &Ir, operand: Value) -> Option<Folded> {
    match (operand.defined_by::<FillOp>(ir), operand.defined_by::<tensor::SplatOp>(ir)) {
        _ if element_of(operand.ty(ir)) == operand.ty(ir) => Some(operand.into()),
        (Some(fill), _) => Some(fill.operand(ir, 0).into()),
        (_, Some(splat)) => Some(splat.input(ir).into()),
        _ => Some(operand.constant(ir)?.scalar())
            .filter(|scalar| scalar.ty() == Some(operand.ty(ir).element()))
            .map(Folded::from),
    }
}

fn use_uniform_inputs(op: GenericOp, ir: &mut Ir) -> Option<()> {
    let elements = op.inputs(ir).into_iter().zip(op.region(ir).arguments(ir));
    let (argument, value) =
        elements.filter(|(_, it)| it.is_used(ir)).find_map(|(input, it)| Some((it, uniform(ir, input)?)))?;
    let value = match value {
        Folded::Value(value) => value,
        Folded::Attr(constant) => ArithDialect::materialize_constant(ir, constant, argument.ty(ir))?,
        _ => return None,
    };
    ir.replace_uses(argument, value);
    drop_needless_inputs(op, ir).or(Some(()))
}

/// An input goes if it is there twice, or if neither the body nor the size of a loop needs it.
fn drop_needless_inputs(op: GenericOp, ir: &mut Ir) -> Option<()> {
    let (old, arguments) = (inputs_of(ir, op), op.region(ir).arguments(ir));
    let used = old
        .iter()
        .zip(&arguments)
        .filter(|(_, argument)| argument.is_used(ir))
        .map(|(input, _)| *input)
        .unique()
        .collect_vec();
    let inputs = if sizes_all_loops(ir, op, &used) { used } else { old.iter().copied().unique().collect() };
    (inputs.len() < old.len()).then(|| {
        with_inputs(ir, op, &inputs, |_, arguments| {
            old.iter()
                .map(|input| inputs.iter().position(|kept| kept == input).map_or(input.0, |at| arguments[at]))
                .collect()
        })
    })
}

/// An init that is only overwritten would keep the op that gives it from being fused.
fn detach_inits(op: GenericOp, ir: &mut Ir) -> Option<()> {
    let is_computed = |init: Value| {
        init.defined_by::<GenericOp>(ir).is_some_and(|op| !op.iterators(ir).contains(&IteratorType::Reduction))
    };
    let mut inits = op.operand_range(ir, 1).filter(|init| is_computed(op.operand(ir, *init)));
    let init = inits.find(|init| operand_use(ir, *op, *init) == OperandUse::Overwrite)?;
    let (old, sizes) = (op.operand(ir, init), tensor::sizes(ir, op.operand(ir, init)));
    let empty = EmptyOp::emit(ir, old.ty(ir), &crate::memref::Mixed::unzip(&sizes).1);
    op.set_operand(ir, init, empty);
    Some(())
}

impl Pass for LinalgFuseElementwiseOps {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        let mut patterns = PatternSet::new();
        patterns.add(detach_inits).add(use_uniform_inputs).add(drop_needless_inputs).add(fuse_producer);
        <tensor::DimOp as Canonicalize>::patterns(&mut patterns);
        ir.apply_greedily(root, &patterns, GreedyOptions::default()).map(drop)
    }
}
