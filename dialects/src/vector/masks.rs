//! The ops that make masks, and the one that applies a mask to another op.

use terrace::*;

use super::shape::*;
use super::transfer::Transfer;
use super::*;
use crate::arith;
use crate::memref::Mixed;

/// Whether a value is a whole vector of true, or one of false.
pub(crate) fn uniform(ir: &Ir, mask: Value) -> Option<bool> {
    let folded = || mask.defined_by::<ConstantMaskOp>(ir)?.uniform(ir);
    mask.constant(ir).and_then(|constant| constant.scalar().as_int()).map(|bit| !bit.is_zero()).or_else(folded)
}

/// The sizes of the box in which a mask is true, if an op makes it so. All of a scalable dimension is `i64::MAX`.
pub(crate) fn extents(ir: &Ir, mask: Value) -> Option<List<Mixed>> {
    let Some(op) = mask.defined_by::<ConstantMaskOp>(ir) else {
        return Some(mask.defined_by::<CreateMaskOp>(ir)?.iter_operands(ir).map(Mixed::Dynamic).collect());
    };
    let scalable = dims(mask.ty(ir)).into_iter().map(|dim| dim.is_scalable).chain([false]);
    let extent =
        |(size, is_scalable): (&i64, bool)| Mixed::Static(if is_scalable && *size > 0 { i64::MAX } else { *size });
    Some(op.mask_dim_sizes(ir).iter().zip(scalable).map(extent).collect())
}

/// The extent as a `vector.constant_mask` can have it.
fn constant_extent(ir: &Ir, extent: Mixed, dim: Dim) -> Option<i64> {
    let is_scaled = |op: arith::MulIOp| {
        let [a, b] = [op.lhs(ir), op.rhs(ir)];
        let factor =
            |(scale, factor): (Value, Value)| scale.defined_by::<VectorScaleOp>(ir).and(factor.constant_int(ir));
        // A much larger factor might overflow.
        factor((a, b)).or(factor((b, a))).is_some_and(|factor| (dim.size..1 << 32).contains(&factor))
    };
    let known = match extent {
        Mixed::Static(known) => known,
        Mixed::Dynamic(value) if dim.is_scalable && value.defined_by(ir).is_some_and(is_scaled) => i64::MAX,
        Mixed::Dynamic(value) => value.constant_int(ir)?,
    };
    (!dim.is_scalable || known <= 0 || known == i64::MAX).then(|| known.clamp(0, dim.size))
}

/// The sizes for a `vector.constant_mask` with these extents.
pub(crate) fn constant_extents(ir: &Ir, ty: Type, extents: &[Mixed]) -> Option<List<i64>> {
    let dims = dims(ty).into_iter().chain([Dim::UNIT]);
    let known: List<_> = extents.iter().zip(dims).map(|(extent, dim)| constant_extent(ir, *extent, dim)).collect();
    if known.contains(&Some(0)) { Some(List::from_elem(0, extents.len())) } else { known.into_iter().collect() }
}

/// Makes the mask that is true in a box.
pub(crate) fn with_extents(ir: &mut Ir, ty: Type, extents: &[Mixed]) -> Value {
    if let Some(sizes) = constant_extents(ir, ty, extents) {
        return ConstantMaskOp::emit(ir, ty, &sizes);
    }
    let values: List<Value> = extents.iter().map(|extent| extent.to_value(ir)).collect();
    CreateMaskOp::emit(ir, ty, &values)
}

impl ConstantMaskOp {
    fn uniform(self, ir: &Ir) -> Option<bool> {
        let (given, ty) = (self.mask_dim_sizes(ir), self.result_types(ir)[0]);
        if given.contains(&0) { Some(false) } else { given.iter().zip(sizes(ty)).all(|(a, b)| a == b).then_some(true) }
    }
}

impl Fold for ConstantMaskOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        Some(Folded::Attr(Dense::new(self.result_types(ir)[0], [Attr::bool(self.uniform(ir)?)]).into()))
    }
}

impl Verify for ConstantMaskOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (given, dims) = (self.mask_dim_sizes(ir), dims(self.result_types(ir)[0]));
        ensure!(ir, self, given.len() == dims.len().max(1), "needs {} sizes", dims.len().max(1));
        for (size, dim) in given.iter().zip(dims.into_iter().chain([Dim::UNIT])) {
            ensure!(ir, self, (0..=dim.size).contains(size), "has the size {size} in a dimension of {}", dim.size);
            ensure!(
                ir,
                self,
                !dim.is_scalable || [0, dim.size].contains(size),
                "must have all or none of a scalable dimension"
            );
        }
        ensure!(
            ir,
            self,
            !given.contains(&0) || given.iter().all(|size| *size == 0),
            "needs all sizes to be 0 if one is"
        );
        Ok(())
    }
}

impl Verify for CreateMaskOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted = sizes(self.result_types(ir)[0]).len().max(1);
        ensure!(ir, self, self.operand_count(ir) == wanted, "needs {wanted} operands");
        Ok(())
    }
}

impl MaskOp {
    /// The op that the mask applies to.
    pub fn masked(self, ir: &Ir) -> Option<Op> {
        self.mask_region(ir).ops(ir).next().filter(|op| !op.is::<YieldOp>(ir))
    }

    /// The mask that applies to an op.
    pub fn around(ir: &Ir, op: Op) -> Option<MaskOp> {
        op.parent(ir)?.cast(ir)
    }
}

impl Syntax for MaskOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (operands, region) = (p.operands()?, p.region(&[])?);
        p.state.regions.push(region);
        let open = region.entry(p.ir()).filter(|block| block.terminator(p.ir()).is_none());
        let results = open.and_then(|block| block.first(p.ir())).map(|op| op.results(p.ir()));
        p.ensure_terminator(region);
        if let Some((end, results)) = region.ops(p.ir()).last().zip(results) {
            end.set_operands(p.ir_mut(), &results);
        }
        p.attr_dict()?;
        let mask = p.colon_type()?;
        p.state.result_types = p.arrow_types()?;
        let types: List<Type> =
            [mask].into_iter().chain(p.state.result_types.first().copied()).take(operands.len().max(1)).collect();
        p.state.operands = p.values(&operands, &types)?;
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, results) = (p.ir(), self.result_types(p.ir()));
        p.print((" ", self.operands(ir), " { "));
        self.mask_region(ir).ops(ir).take(1).for_each(|op| p.inline_op(op));
        p.print(" }");
        p.attr_dict(&[]);
        p.print((" : ", self.mask(ir).ty(ir)));
        p.arrow_types(&results);
    }
}

impl VerifyRegions for MaskOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        let (ops, types) = (self.mask_region(ir).ops(ir).collect::<List<_>>(), self.result_types(ir));
        ensure!(ir, self, ops.len() <= 2, "can mask only one op");
        let yielded = crate::regions::yielded(ir, self.mask_region(ir));
        ensure!(
            ir,
            self,
            types_of(ir, &yielded) == types,
            "has the results {types:?}, but yields {:?}",
            types_of(ir, &yielded)
        );
        let passthru = self.passthru(ir).map(|passthru| passthru.ty(ir));
        ensure!(
            ir,
            self,
            passthru.is_none_or(|ty| types[..] == [ty]),
            "needs one result, of the type of its pass-through value"
        );
        let Some(op) = self.masked(ir) else { return Ok(()) };
        let maskable = op.interface::<AnyMaskableOpInterface>(ir);
        let maskable = maskable.ok_or_else(|| self.error(ir, format_args!("cannot mask '{}'", op.name(ir))))?;
        ensure!(ir, self, yielded == op.results(ir), "must yield the results of the op that it masks");
        let wanted = maskable.expected_mask_type(ir);
        ensure!(ir, self, self.mask(ir).ty(ir) == wanted, "needs a mask of type '{wanted}'");
        ensure!(
            ir,
            self,
            passthru.is_none() || maskable.supports_passthru(ir),
            "cannot give '{}' a pass-through value",
            op.name(ir)
        );
        Ok(())
    }
}

macro_rules! maskable {
    ($($op:ident $has_passthru:literal |$self:ident, $ir:ident| $shape:expr;)*) => {$(
        impl MaskableOpInterface for $op {
            fn expected_mask_type($self, $ir: &Ir) -> Type {
                $shape.with_element(Type::I1)
            }

            fn supports_passthru(self, _: &Ir) -> bool {
                $has_passthru
            }
        }
    )*};
}
maskable! {
    ContractionOp false |self, ir| vector_of(&self.space(ir).unwrap_or_default(), Type::I1);
    OuterProductOp false |self, ir| self.result_types(ir)[0];
    ReductionOp false |self, ir| self.vector(ir).ty(ir);
    MultiDimReductionOp false |self, ir| self.source(ir).ty(ir);
    GatherOp true |self, ir| self.result(ir).ty(ir);
    TransferReadOp true |self, ir| Transfer::read(ir, self).mask_type();
    TransferWriteOp false |self, ir| Transfer::write(ir, self).mask_type();
}
