//! The shapes that ops give, and the pass that spreads them through a function.

use itertools::Itertools;
use terrace::*;

use super::functions::fits;
use super::*;

/// The most elements in a tensor.
const MOST_ELEMENTS: i64 = 1 << 24;

/// A shape as Toy writes it.
fn written(ty: Type) -> String {
    format!("<{}>", ty.shape().unwrap_or(&[]).iter().format(", "))
}

fn common_shape(ir: &Ir, op: Op, verb: &str) -> Result<Type> {
    let [lhs, rhs] = [0, 1].map(|index| op.operand(ir, index).ty(ir));
    let differ =
        || Error::new(op.loc(ir), format!("cannot {verb} tensors of the shapes {} and {}", written(lhs), written(rhs)));
    if lhs == rhs { Ok(lhs) } else { Err(differ()) }
}

impl ShapeInference for AddOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        common_shape(ir, *self, "add")
    }
}

impl ShapeInference for MulOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        common_shape(ir, *self, "multiply")
    }
}

impl ShapeInference for MatmulOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        let [lhs, rhs] = [self.lhs(ir), self.rhs(ir)].map(|operand| operand.ty(ir));
        match (lhs.shape(), rhs.shape()) {
            (Some([rows, terms]), Some([same, columns])) if terms == same => {
                Ok(Type::tensor(&[*rows, *columns], Type::F64))
            }
            _ => Err(Error::new(
                self.loc(ir),
                format!("cannot multiply {} by {} as matrices", written(lhs), written(rhs)),
            )),
        }
    }
}

impl ShapeInference for ConstantOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        Ok(self.value(ir).ty())
    }
}

impl ShapeInference for CastOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        Ok(self.input(ir).ty(ir))
    }
}

impl ShapeInference for TransposeOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        let reversed = self.input(ir).ty(ir).shape().unwrap_or(&[]).iter().rev().copied().collect_vec();
        Ok(Type::tensor(&reversed, Type::F64))
    }
}

impl ShapeInference for ReshapeOp {
    fn infer_shape(self, ir: &Ir) -> Result<Type> {
        let (from, to) = (self.input(ir).ty(ir), self.output(ir).ty(ir));
        if from.rank() == Some(0) || from.element_count() == to.element_count() {
            return Ok(to);
        }
        Err(Error::new(
            self.loc(ir),
            format!("cannot reshape {} to {}, which has another number of elements", written(from), written(to)),
        ))
    }
}

fn has_shape(ir: &Ir, value: Value) -> bool {
    value.ty(ir).static_shape().is_some()
}

/// The result's type, if the operands' shapes are known. It must fit the type that the op has.
fn checked_shape(ir: &Ir, op: AnyShapeInference) -> Result<Option<Type>> {
    if !op.iter_operands(ir).all(|operand| has_shape(ir, operand)) {
        return Ok(None);
    }
    let (inferred, declared) = (op.infer_shape(ir)?, op.result(ir, 0).ty(ir));
    ensure!(ir, op, fits(inferred, declared), "gives '{inferred}', not '{declared}'");
    if inferred.element_count().is_none_or(|count| count > MOST_ELEMENTS) {
        return Err(Error::new(
            op.loc(ir),
            format!("the shape {} is past the limit of {MOST_ELEMENTS} elements", written(inferred)),
        ));
    }
    Ok(Some(inferred))
}

macro_rules! verified_by_shape {
    ($($op:ident)*) => {$(
        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                self.interface(ir).map_or(Ok(()), |op| checked_shape(ir, op).map(drop))
            }
        }
    )*};
}
verified_by_shape!(AddOp ConstantOp MatmulOp MulOp ReshapeOp TransposeOp);

impl Pass for InferShapes {
    fn run(&self, function: Op, ir: &mut Ir) -> Result<()> {
        // A member of a struct has a shape only once it is a constant.
        function.find_all::<StructAccessOp>(ir).into_iter().for_each(|access| _ = ir.fold(*access));
        for op in function.descendants(ir) {
            let is_call = op.is::<GenericCallOp>(ir);
            ensure!(
                ir,
                op,
                !is_call,
                "cannot be inlined, so its shapes stay unknown: it is recursive, or the program grows too large"
            );
            if let Some(ty) = op.interface(ir).map(|op| checked_shape(ir, op)).transpose()?.flatten() {
                op.result(ir, 0).set_type(ir, ty);
            }
            let is_known = |result: &Value| has_shape(ir, *result) || result.ty(ir).is::<StructType>();
            ensure!(ir, op, op.results(ir).iter().all(is_known), "has a result whose shape cannot be inferred");
        }
        Ok(())
    }
}
