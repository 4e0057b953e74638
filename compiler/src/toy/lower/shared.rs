//! What both ways to loops have in common.

use terrace::*;
use terrace_dialects::{arith, func};

use crate::toy::dialect::*;

/// The subscripts of the element at that place in row-major order.
pub(super) fn subscripts(place: AffineExpr, shape: &[i64]) -> Vec<AffineExpr> {
    let mut stride = 1;
    let subscript = |size: &i64| (place.floor_div(stride) % (*size).max(1), stride *= (*size).max(1)).0;
    shape.iter().rev().map(subscript).collect::<Vec<_>>().into_iter().rev().collect()
}

/// From the indices of a reshape's result to those of its input.
pub(super) fn reshape_map(ir: &Ir, op: ReshapeOp) -> Option<AffineMap> {
    let (from, to) = (op.input(ir).ty(ir).static_shape()?, op.output(ir).ty(ir).static_shape()?);
    let place = (0..).zip(to).fold(AffineExpr::constant(0), |outer, (dim, size)| outer * *size + AffineExpr::dim(dim));
    Some(AffineMap::new(to.len() as u32, 0, &subscripts(place, from)))
}

/// Lowers the functions too. Afterwards Toy has only `toy.print` left, on buffers.
pub(super) fn convert(
    ir: &mut Ir,
    module: Op,
    mut patterns: PatternSet,
    types: &TypeConverter,
    exit_status: bool,
) -> Result<()> {
    let with_signature = |function: &FuncOp| function.function_type(ir) != Type::function(&[], &[]);
    if let Some(function) = module.find_all(ir).into_iter().find(with_signature) {
        return Err(Error::new(
            function.loc(ir),
            format!("'{}' is run from outside, so it can have no parameter and no result", function.sym_name(ir)),
        ));
    }
    for op in module.descendants(ir).into_iter().filter(|op| op.def(ir).dialect_name() == "toy") {
        let mut types = op.operand_types(ir).into_iter().chain(op.result_types(ir));
        if let Some(ty) = types.find(|ty| ty.is_shaped() && ty.static_shape().is_none()) {
            return Err(op.error(ir, format_args!("cannot be lowered, since the shape of '{ty}' is not known")));
        }
    }
    let status: &[Type] = if exit_status { &[Type::I32] } else { &[] };
    patterns.add(move |op: FuncOp, ir: &mut Ir| {
        let (function, body) = (func::FuncOp::builder().sym_name(op.sym_name(ir)), ir.take_region(*op, 0));
        function.function_type(Type::function(&[], status)).regions(&[body]).build(ir);
        ir.erase(op);
        Some(())
    });
    patterns.add(move |op: ReturnOp, ir: &mut Ir| {
        let zeros: List<Value> = status.iter().map(|ty| arith::ConstantOp::int(ir, 0, *ty)).collect();
        func::ReturnOp::create(ir, &zeros);
        ir.erase(op);
        Some(())
    });
    let target = ConversionTarget::new()
        .illegal_dialect::<ToyDialect>()
        .legal_if(|op: PrintOp, ir| op.input(ir).ty(ir).is_memref());
    ir.convert_partially(module, &target, &patterns, types)
}
