//! Constant tensors, and choices between tensors.

use terrace::*;

use super::replace;
use crate::arith::{ConstantOp, SelectOp};
use crate::bufferization::buffers::common_type;
use crate::bufferization::*;

attach!(ConstantOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for ConstantOp {
    fn result_buffer(self, _: &Ir, _: Value) -> ResultBuffer {
        ResultBuffer::ReadOnly
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let buffer = buffers.constant(ir, *self, self.value(ir), self.result(ir).ty(ir))?;
        replace(ir, self, buffer)
    }
}

attach!(SelectOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for SelectOp {
    fn result_buffer(self, _: &Ir, _: Value) -> ResultBuffer {
        ResultBuffer::OneOf(List::from_slice(&[1, 2]))
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let (condition, arms) = (self.condition(ir), [self.true_value(ir), self.false_value(ir)]);
        ensure!(
            ir,
            self,
            condition.ty(ir) == Type::I1,
            "chooses each element; run 'convert-elementwise-to-linalg' first"
        );
        let ty = common_type(&types_of(ir, &arms));
        let (first, second) = (buffers.convert(ir, arms[0], ty)?, buffers.convert(ir, arms[1], ty)?);
        let chosen = SelectOp::emit(ir, condition, first, second);
        replace(ir, self, chosen)
    }
}
