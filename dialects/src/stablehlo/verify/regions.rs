//! The ops with regions.

use super::*;
use crate::regions::yielded;
use crate::stablehlo::geometry::{others, picked};

fn single(element: Type) -> Type {
    Type::tensor(&[], element)
}

fn elements(ir: &Ir, tensors: &[Value]) -> List<Type> {
    tensors.iter().map(|tensor| element(ir, *tensor)).collect()
}

fn verify_signature(ir: &Ir, op: Op, index: usize, inputs: &[Type], results: &[Type]) -> Result<()> {
    let region = op.region(ir, index);
    let ends_well = region.entry(ir).and_then(|block| block.last(ir)).is_some_and(|end| end.is::<ReturnOp>(ir));
    ensure!(ir, op, ends_well, "needs region #{index} to end in 'stablehlo.return'");
    let given = Type::function(&types_of(ir, &region.arguments(ir)), &types_of(ir, &yielded(ir, region)));
    let wanted = Type::function(inputs, results);
    ensure!(ir, op, given == wanted, "needs region #{index} to have the type '{wanted}', not '{given}'");
    Ok(())
}

pub(super) fn common_shape(ir: &Ir, op: Op, tensors: &[Value]) -> Result<&'static [i64]> {
    let shared = tensors.iter().map(|tensor| shape(ir, *tensor)).all_equal_value();
    shared.map_err(|_| op.error(ir, "needs at least one input, and all of one shape"))
}

/// A region may compute in a wider type of the same kind.
fn is_promotable(from: Type, to: Type) -> bool {
    let kind = |ty: Type| (ty.float_kind().is_some(), ty == Type::I1);
    kind(from) == kind(to) && from.bit_width() <= to.bit_width()
}

/// The region combines elements of two lists of tensors. This gives the types that it computes in.
pub(super) fn verify_combiner(ir: &Ir, op: Op, index: usize, lists: [&[Value]; 2]) -> Result<List<Type>> {
    let [mut types, second] = lists.map(|tensors| elements(ir, tensors));
    ensure!(ir, op, types == second, "cannot combine elements of {types:?} with those of {second:?}");
    for (ty, own) in types.iter_mut().zip(elements(ir, &op.region(ir, index).arguments(ir))) {
        *ty = if is_promotable(*ty, own) { own } else { *ty };
    }
    let tensors = types.iter().copied().map(single).collect_vec();
    verify_signature(ir, op, index, &tensors.repeat(2), &tensors).map(|()| types)
}

fn verify_comparator(ir: &Ir, op: Op, tensors: &[Value]) -> Result<()> {
    let pairs = elements(ir, tensors).into_iter().flat_map(|element| [single(element); 2]).collect_vec();
    verify_signature(ir, op, 0, &pairs, &[single(Type::I1)])
}

impl VerifyRegions for ReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (inputs, dimensions) = (self.inputs(ir), self.dimensions(ir));
        let sizes = common_shape(ir, *self, &inputs)?;
        dimensions_of(ir, *self, "'dimensions'", dimensions, inputs[0])?;
        let types = verify_combiner(ir, *self, 0, [&inputs, &self.init_values(ir)])?;
        gives(ir, *self, &picked(sizes, &others(sizes.len(), &[dimensions])), &types)
    }
}

impl VerifyRegions for ReduceWindowOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let sizes = common_shape(ir, *self, &self.inputs(ir))?;
        let types = verify_combiner(ir, *self, 0, [&self.inputs(ir), &self.init_values(ir)])?;
        gives(ir, *self, &places(ir, *self, self.windows(ir), sizes)?, &types)
    }
}

impl VerifyRegions for SelectAndScatterOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (operand, source) = (self.operand(ir), self.source(ir));
        let wanted = Type::tensor(&places(ir, *self, self.windows(ir), shape(ir, operand))?, element(ir, operand));
        ensure!(ir, self, source.ty(ir) == wanted, "needs a source of type '{wanted}', not '{}'", source.ty(ir));
        verify_comparator(ir, *self, &[operand])?;
        gives(ir, *self, shape(ir, operand), &verify_combiner(ir, *self, 1, [&[source], &[self.init_value(ir)]])?)
    }
}

impl VerifyRegions for SortOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (inputs, along) = (self.inputs(ir), self.dimension(ir));
        let sizes = common_shape(ir, *self, &inputs)?;
        let rank = sizes.len() as i64;
        ensure!(ir, self, (-rank..rank).contains(&along), "cannot sort '{}' along dimension {along}", inputs[0].ty(ir));
        verify_comparator(ir, *self, &inputs)?;
        gives(ir, *self, sizes, &elements(ir, &inputs))
    }
}

impl VerifyRegions for WhileOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let types = self.operand_types(ir);
        ensure!(ir, self, self.result_types(ir) == types, "must give the types of its operands");
        verify_signature(ir, *self, 0, &types, &[single(Type::I1)])?;
        verify_signature(ir, *self, 1, &types, &types)
    }
}

fn verify_branches(ir: &Ir, op: Op) -> Result<()> {
    ensure!(ir, op, op.region_count(ir) > 0, "needs at least one branch");
    (0..op.region_count(ir)).try_for_each(|index| verify_signature(ir, op, index, &[], &op.result_types(ir)))
}

impl VerifyRegions for IfOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_branches(ir, *self)
    }
}

impl VerifyRegions for CaseOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_branches(ir, *self)
    }
}
