//! `memref.alloc` and `memref.alloca`.

use itertools::Itertools;
use terrace::*;

use super::{AllocOp, AllocaOp, DeallocOp, StoreOp};

fn verify_allocation(ir: &Ir, op: Op, sizes: &[Value], symbols: &[Value]) -> Result<()> {
    let ty = op.result(ir, 0).ty(ir);
    let dynamic = |sizes: &[i64]| sizes.iter().filter(|size| **size == DYNAMIC).count();
    let wanted = dynamic(ty.shape().unwrap_or(&[]));
    ensure!(ir, op, sizes.len() == wanted, "needs {wanted} sizes for '{ty}', but has {}", sizes.len());
    let wanted = match ty.layout().map(Attr::kind) {
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => dynamic(strides) + dynamic(&[*offset]),
        _ => 0,
    };
    ensure!(
        ir,
        op,
        symbols.len() == wanted,
        "needs {wanted} symbols for the layout of '{ty}', but has {}",
        symbols.len()
    );
    Ok(())
}

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_allocation(ir, *self, &self.dynamic_sizes(ir), &self.symbol_operands(ir))
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let has_scope =
            self.ancestors(ir).any(|op| op.has(ir, Traits::ALLOCATION_SCOPE) || op.has(ir, Traits::UNREGISTERED));
        ensure!(ir, self, has_scope, "must be inside an op that frees stack buffers, such as a function");
        verify_allocation(ir, *self, &self.dynamic_sizes(ir), &self.symbol_operands(ir))
    }
}

/// A buffer that is only written and freed goes, with its writes.
fn erase_unread_buffer<T: OpType>(op: T, ir: &mut Ir) -> Option<()> {
    let buffer = op.op().result(ir, 0);
    let is_blind = |site: Use| site.op.is::<DeallocOp>(ir) || site.op.is::<StoreOp>(ir) && site.index == 1;
    buffer.uses(ir).all(is_blind).then_some(())?;
    buffer.users(ir).into_iter().unique().chain([op.op()]).for_each(|op| ir.erase(op));
    Some(())
}

impl Canonicalize for AllocOp {
    fn patterns(set: &mut PatternSet) {
        set.add(erase_unread_buffer::<Self>);
    }
}

impl Canonicalize for AllocaOp {
    fn patterns(set: &mut PatternSet) {
        set.add(erase_unread_buffer::<Self>);
    }
}
