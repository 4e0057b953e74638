//! The Rust that `td/TallyToCore.td` calls.

use terrace::dialects::{arith, func, scf};
use terrace::prelude::*;

use crate::{CallOp, CellType, SumOp};

pub(crate) fn cells_to_memrefs() -> TypeConverter {
    TypeConverter::new().with(|ty, _| ty.is::<CellType>().then(|| Type::memref(&[], Type::I64)))
}

pub(crate) fn add_patterns(patterns: &mut PatternSet) {
    patterns.add(|op: CallOp, ir: &mut Ir| {
        let call = func::CallOp::create(ir, &[Type::I64], op.callee(ir), &op.values(ir));
        ir.replace(op, &call.results(ir));
        Some(())
    });
    patterns.add(|op: SumOp, ir: &mut Ir| {
        let body = op.body(ir).entry(ir)?;
        let (end, [zero, one]) = (body.last(ir)?, [0, 1].map(|number| arith::ConstantOp::int(ir, number, Type::I64)));
        let adder = scf::ForOp::with_body(ir, [zero, op.count(ir), one], &[zero], |ir, counter, so_far| {
            ir.inline_block(body, ir.cursor(), &[counter]);
            let term = end.operand(ir, 0);
            ir.erase(end);
            List::from_slice(&[arith::AddIOp::emit(ir, so_far[0], term)])
        });
        ir.replace(op, &adder.results(ir));
        Some(())
    });
}
