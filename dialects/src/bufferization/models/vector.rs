//! The ops of the `vector` dialect that take tensors.

use terrace::*;

use crate::bufferization::buffers::plain;
use crate::bufferization::interface::remake;
use crate::bufferization::*;
use crate::memref::CopyOp;
use crate::vector::{GatherOp, MaskOp, ScatterOp, TransferReadOp, TransferWriteOp};

attach!(TransferReadOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for TransferReadOp {}

attach!(TransferWriteOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for TransferWriteOp {}

/// A lane's distance may lead past the end of a row, so the rows must have no gaps between them.
fn use_plain_base(ir: &mut Ir, buffers: &Buffers, op: Op) -> Result<Value> {
    let base = op.operand(ir, 0);
    let dense = if base.ty(ir).rank() > Some(1) { buffers.convert(ir, base, plain(base.ty(ir)))? } else { base };
    op.set_operand(ir, 0, dense);
    Ok(dense)
}

attach!(GatherOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for GatherOp {
    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        ir.stand_at(MaskOp::around(ir, *self).map_or(*self, Op::from));
        use_plain_base(ir, buffers, *self).map(drop)
    }
}

attach!(ScatterOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for ScatterOp {
    fn operand_use(self, _: &Ir, _: usize) -> OperandUse {
        OperandUse::Update
    }

    fn result_buffer(self, _: &Ir, _: Value) -> ResultBuffer {
        ResultBuffer::OneOf(List::from_slice(&[0]))
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let (base, dense) = (self.base(ir), use_plain_base(ir, buffers, *self)?);
        remake(ir, *self, List::new());
        if dense != base {
            CopyOp::create(ir, dense, base);
        }
        ir.replace(self, &[base][..self.result_count(ir)]);
        Ok(())
    }
}

attach!(MaskOp: AnyBufferizableOpInterface);
impl BufferizableOpInterface for MaskOp {
    fn region_use(self, _: &Ir) -> RegionUse {
        RegionUse::Choice
    }

    /// A mask holds only its write, so a copy that was made for that goes before it.
    fn bufferize(self, ir: &mut Ir, _: &mut Buffers) -> Result<()> {
        let ops: Vec<Op> = self.mask_region(ir).ops(ir).collect();
        let [before @ .., _, end] = &ops[..] else { return Ok(()) };
        before.iter().for_each(|op| ir.move_op(*op, Cursor::Before(*self)));
        let buffers = end.operands(ir);
        end.set_operands(ir, &[]);
        remake(ir, *self, List::new());
        ir.replace(self, &buffers);
        Ok(())
    }
}
