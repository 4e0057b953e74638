//! The passes that write other ops as `linalg.generic`.

use terrace::*;

use crate::linalg::named::CACHED_MAPS;
use crate::linalg::structured::all_structured;
use crate::linalg::*;
use crate::tensor::{self, EmptyOp};

impl AnyLinalgOp {
    /// Replaces the op by a `linalg.generic` that does the same, unless it is one.
    pub fn generalize(self, ir: &mut Ir) -> GenericOp {
        if let Some(generic) = self.cast(ir) {
            return generic;
        }
        ir.stand_at(self.into());
        let mut state = GenericOp::state(ir, [&self.inputs(ir), &self.inits(ir)], &self.maps(ir), &self.iterators(ir));
        let kept = self.extra_attrs(ir).iter().filter(|(name, _)| {
            name.as_str() != CACHED_MAPS && state.def.schema.slots.iter().all(|slot| slot.name != name.as_str())
        });
        kept.collect::<List<_>>().into_iter().for_each(|(name, attr)| state.set_attr(name, *attr));
        state.regions.push(ir.take_region(self.into(), 0));
        let new = ir.insert(state);
        ir.replace(self, &new.results(ir));
        GenericOp::wrap(new)
    }
}

impl Pass for LinalgGeneralizeNamedOps {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        all_structured(ir, root).into_iter().for_each(|op| _ = op.generalize(ir));
        Ok(())
    }
}

/// An operand that is no tensor is the same for every element.
fn convert_elementwise(ir: &mut Ir, op: Op) -> Option<()> {
    let (inputs, types) = (op.operands(ir), op.result_types(ir));
    let shaped = *inputs.iter().find(|input| input.ty(ir).is_tensor())?;
    let rank = shaped.ty(ir).rank()? as u32;
    let is_whole = |ty: Type| ty.is_tensor() && ty.rank() == Some(rank as usize);
    let chooses_whole = op.is::<crate::arith::SelectOp>(ir) && !inputs[0].ty(ir).is_tensor();
    let fits =
        types.iter().all(|ty| is_whole(*ty)) && inputs.iter().all(|it| is_whole(it.ty(ir)) || !it.ty(ir).is_shaped());
    (fits && !chooses_whole && !types.is_empty() && op.region_count(ir) == 0).then_some(())?;
    ir.stand_at(op);
    // An operand's buffer can be reused, if nothing else needs it.
    let init = |ty: &Type| {
        inputs.iter().copied().find(|input| input.ty(ir) == *ty).unwrap_or_else(|| {
            let dynamic = (0..rank as usize).filter(|at| ty.shape().is_some_and(|shape| shape[*at] == DYNAMIC));
            let sizes: List<Value> = dynamic.map(|at| tensor::size(ir, shaped, at).to_value(ir)).collect();
            EmptyOp::emit(ir, *ty, &sizes)
        })
    };
    let inits: List<Value> = types.iter().map(init).collect();
    let map = |it: &Value| if it.ty(ir).is_tensor() { AffineMap::identity(rank) } else { AffineMap::new(rank, 0, &[]) };
    let maps: List<AffineMap> = inputs.iter().chain(&inits).map(map).collect();
    let new = GenericOp::with_body(
        ir,
        [&inputs, &inits],
        &maps,
        &vec![IteratorType::Parallel; rank as usize],
        |ir, elements| {
            let mut scalar = OpState::like(ir, op);
            (scalar.operands, scalar.result_types) =
                (elements[..inputs.len()].into(), types.iter().map(|ty| ty.element()).collect());
            ir.insert(scalar).results(ir)
        },
    );
    ir.replace(op, &new.results(ir));
    Some(())
}

impl Pass for ConvertElementwiseToLinalg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.descendants(ir) {
            if op.has(ir, Traits::ELEMENTWISE | Traits::SCALARIZABLE) {
                convert_elementwise(ir, op);
            }
        }
        Ok(())
    }
}

impl Pass for ConvertCopiesToLinalg {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        for op in root.find_all::<crate::memref::CopyOp>(ir) {
            let types = op.operand_types(ir);
            let has_gaps = types.iter().any(|ty| ty.layout().is_some());
            let rank =
                types[0].rank().filter(|_| types.iter().all(|ty| ty.strides().is_some() && !ty.element().is_shaped()));
            let Some(rank) = rank.filter(|_| has_gaps) else { continue };
            ir.stand_at(*op);
            let (maps, iterators) = ([AffineMap::identity(rank as u32); 2], vec![IteratorType::Parallel; rank]);
            GenericOp::with_body(ir, [&[op.source(ir)], &[op.target(ir)]], &maps, &iterators, |_, it| it[..1].into());
            ir.erase(op);
        }
        Ok(())
    }
}
