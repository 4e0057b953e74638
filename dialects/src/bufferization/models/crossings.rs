//! The ops of the `bufferization` dialect itself.

use terrace::*;

use super::replace;
use crate::bufferization::buffers::before_casts;
use crate::bufferization::*;
use crate::memref::{self, CopyOp};
use crate::tensor;

impl BufferizableOpInterface for AllocTensorOp {
    fn result_buffer(self, ir: &Ir, _: Value) -> ResultBuffer {
        if self.copy(ir).is_some() { ResultBuffer::New } else { ResultBuffer::Undefined }
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let (ty, original) = (self.result(ir).ty(ir), self.copy(ir));
        let shape = ty.shape().ok_or_else(|| self.error(ir, "needs a rank, to get a buffer"))?;
        let space =
            self.memory_space(ir).or_else(|| original?.ty(ir).memory_space()).filter(|it| it.as_i64() != Some(0));
        if let Some(space) = space.filter(|space| !MemRefType::can_be_in(*space)) {
            return Err(self.error(ir, format_args!("cannot get a buffer in {space}, which is not a memory space")));
        }
        let ty = Type::new(TypeKind::MemRef { shape: shape.into(), element: ty.element(), layout: None, space });
        let buffer = match original {
            Some(original) => buffers.allocate_by(ir, ty, |ir, dimension| tensor::size(ir, original, dimension))?,
            None => buffers.allocate(ir, ty, &self.dynamic_sizes(ir)),
        };
        original.into_iter().for_each(|original| _ = CopyOp::create(ir, original, buffer));
        replace(ir, self, buffer)
    }
}

impl BufferizableOpInterface for DeallocTensorOp {
    fn operand_use(self, _: &Ir, _: usize) -> OperandUse {
        OperandUse::Sizes
    }

    fn bufferize(self, ir: &mut Ir, _: &mut Buffers) -> Result<()> {
        memref::DeallocOp::create(ir, self.tensor(ir));
        ir.erase(self);
        Ok(())
    }
}

impl BufferizableOpInterface for MaterializeInDestinationOp {
    fn operand_use(self, _: &Ir, operand: usize) -> OperandUse {
        if operand == 0 { OperandUse::Read } else { OperandUse::Overwrite }
    }

    fn is_elementwise(self, _: &Ir, _: usize, _: usize) -> bool {
        true
    }

    fn bufferize(self, ir: &mut Ir, _: &mut Buffers) -> Result<()> {
        let (source, dest) = (self.source(ir), self.dest(ir));
        if before_casts(ir, source) != before_casts(ir, dest) {
            CopyOp::create(ir, source, dest);
        }
        ir.replace(self, self.result(ir).map(|_| dest).as_slice());
        Ok(())
    }
}

impl BufferizableOpInterface for ToTensorOp {
    fn result_buffer(self, ir: &Ir, _: Value) -> ResultBuffer {
        if self.restrict(ir) && !self.writable(ir) { ResultBuffer::ReadOnly } else { ResultBuffer::New }
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let buffer = self.buffer(ir);
        let buffer = if self.restrict(ir) { buffer } else { buffers.copy(ir, buffer)? };
        replace(ir, self, buffer)
    }
}

impl BufferizableOpInterface for ToBufferOp {
    fn operand_use(self, ir: &Ir, _: usize) -> OperandUse {
        OperandUse::Escape { writes: !self.read_only(ir) }
    }

    fn bufferize(self, ir: &mut Ir, buffers: &mut Buffers) -> Result<()> {
        let buffer = buffers.convert(ir, self.tensor(ir), self.buffer(ir).ty(ir))?;
        replace(ir, self, buffer)
    }
}
