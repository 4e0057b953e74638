//! The ops that make tensors.

use itertools::{Itertools, izip};
use terrace::*;

use super::shape::{may_equal, meet, with_shape};
use super::*;
use crate::memref::Mixed;
use crate::memref::mixed::{fills, sum};

/// There is a size for each `?` of the op's result.
pub(crate) fn verify_sizes(ir: &Ir, op: Op, sizes: &[Value]) -> Result<()> {
    let ty = op.result(ir, 0).ty(ir);
    let is_whole = ty.shape().is_some_and(|shape| fills(shape, sizes));
    ensure!(ir, op, is_whole, "needs a size for each '?' in '{ty}', but has {}", sizes.len());
    Ok(())
}

/// The region takes an index for each dimension, and yields an element.
fn verify_element_region(ir: &Ir, op: Op) -> Result<()> {
    let (ty, region) = (op.result(ir, 0).ty(ir), op.region(ir, 0));
    let (rank, taken) = (ty.rank().unwrap_or(0), types_of(ir, &region.arguments(ir)));
    let takes_indices = taken.len() == rank && taken.iter().all(|ty| *ty == Type::INDEX);
    ensure!(ir, op, takes_indices, "needs a body that takes {rank} indices, not {taken:?}");
    let given = types_of(ir, &crate::regions::yielded(ir, region));
    ensure!(ir, op, given[..] == [ty.element()], "needs a body that yields '{}', not {given:?}", ty.element());
    Ok(())
}

/// A constant of that type, if each part is a number.
pub(super) fn dense(ty: Type, elements: &[Option<Attr>]) -> Option<Folded> {
    let is_number = |attr: &Attr| matches!(attr.kind(), AttrKind::Integer(..) | AttrKind::Float(..));
    let elements: Vec<Attr> = elements.iter().map(|element| element.filter(is_number)).collect::<Option<_>>()?;
    let has_numbers = ty.element().bit_width().is_some() && ty.element_count()? > 0;
    has_numbers.then(|| Attr::from(Dense::new(ty, elements)).into())
}

impl EmptyOp {
    /// Makes the op at the cursor, and gives its result.
    pub fn of_sizes(ir: &mut Ir, sizes: &[Mixed], element: Type) -> Value {
        let (shape, values) = Mixed::unzip(sizes);
        EmptyOp::emit(ir, Type::tensor(&shape, element), &values)
    }
}

impl Verify for EmptyOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_sizes(ir, *self, &self.dynamic_sizes(ir))
    }
}

impl Verify for SplatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_sizes(ir, *self, &self.dynamic_sizes(ir))
    }
}

impl Fold for SplatOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        dense(self.aggregate(ir).ty(ir), &constants[..1])
    }
}

impl Syntax for FromElementsOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let elements = p.operands()?;
        p.attr_dict()?;
        let ty = p.colon_type()?;
        p.state.operands = p.values_of(&elements, ty.element())?;
        p.state.result_types.push(ty);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        p.print((" ", self.elements(p.ir())));
        p.attr_dict(&[]);
        p.print((" : ", self.result(p.ir()).ty(p.ir())));
    }
}

impl Fold for FromElementsOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        dense(self.result(ir).ty(ir), constants)
    }
}

impl Verify for GenerateOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_sizes(ir, *self, &self.dynamic_extents(ir))
    }
}

impl VerifyRegions for GenerateOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_element_region(ir, *self)
    }
}

impl PadOp {
    /// Makes the op at the cursor, with a border that is all `value`, and gives its result.
    pub fn with_value(ir: &mut Ir, ty: Type, source: Value, [low, high]: [&[Mixed]; 2], value: Value) -> Value {
        let [low, high] = [low, high].map(Mixed::unzip);
        let op = PadOp::create(ir, ty, source, &low.1, &high.1, &low.0, &high.0);
        let body = ir.add_block(op.region(ir), &vec![Type::INDEX; low.0.len()]);
        ir.at(Cursor::End(body), |ir| YieldOp::create(ir, value));
        op.result(ir)
    }

    /// How much is added before each dimension, and after it.
    pub fn border(self, ir: &Ir) -> [List<Mixed>; 2] {
        [Mixed::zip(self.static_low(ir), &self.low(ir)), Mixed::zip(self.static_high(ir), &self.high(ir))]
    }

    /// What the whole border holds, if that is one value from outside the region.
    pub fn uniform_value(self, ir: &Ir) -> Option<Value> {
        let body = self.region(ir).entry(ir)?;
        let end = body.last(ir).filter(|end| body.first(ir) == Some(*end))?;
        Some(end.operand(ir, 0)).filter(|value| value.block(ir) != body)
    }

    /// The sizes that follow from the source's type and the constant parts of the border.
    pub(super) fn inferred_shape(self, ir: &Ir) -> List<i64> {
        let shape = self.source(ir).ty(ir).shape().unwrap_or(&[]);
        izip!(shape, self.static_low(ir), self.static_high(ir)).map(|(a, b, c)| sum(*a, sum(*b, *c))).collect()
    }
}

impl Verify for PadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, ty) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let fits = |statics: &[i64], values: &[Value]| Some(statics.len()) == source.rank() && fills(statics, values);
        let is_whole = fits(self.static_low(ir), &self.low(ir)) && fits(self.static_high(ir), &self.high(ir));
        ensure!(ir, self, is_whole, "needs a low and a high size for each dimension of '{source}'");
        let (inferred, shape) = (self.inferred_shape(ir), ty.shape().unwrap_or(&[]));
        ensure!(ir, self, inferred.iter().all(|size| *size >= 0 || *size == DYNAMIC), "gives a negative size");
        let agrees = may_equal(&inferred, shape) && meet(&inferred, shape)[..] == *shape;
        ensure!(ir, self, agrees && ty.element() == source.element(), "must give '{}'", with_shape(source, &inferred));
        Ok(())
    }
}

impl VerifyRegions for PadOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        verify_element_region(ir, *self)
    }
}

impl ConcatOp {
    /// The sizes that follow from the inputs' types, unless those disagree.
    pub(super) fn inferred_shape(self, ir: &Ir) -> Option<List<i64>> {
        let along = self.dim(ir) as usize;
        let join = |all: Option<List<i64>>, next: Option<List<i64>>| {
            let (mut all, mut next) = (all?, next?);
            (all[along], next[along]) = (sum(all[along], next[along]), DYNAMIC);
            may_equal(&all, &next).then(|| meet(&all, &next))
        };
        self.iter_operands(ir).map(|input| input.ty(ir).shape().map(List::from_slice)).reduce(join)?
    }
}

impl Verify for ConcatOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (inputs, ty) = (self.operand_types(ir), self.result(ir).ty(ir));
        let shape = ty.shape().unwrap_or(&[]);
        ensure!(ir, self, !inputs.is_empty(), "needs at least one input");
        let are_alike = inputs.iter().chain([&ty]).map(|ty| (ty.rank(), ty.element())).all_equal();
        ensure!(ir, self, are_alike, "needs inputs with the rank and the element type of '{ty}'");
        ensure!(ir, self, (self.dim(ir) as usize) < shape.len(), "names a dimension that '{ty}' does not have");
        let inferred = self.inferred_shape(ir).ok_or_else(|| self.error(ir, "has inputs whose other sizes differ"))?;
        ensure!(ir, self, may_equal(&inferred, shape), "must give '{}'", with_shape(ty, &inferred));
        Ok(())
    }
}
