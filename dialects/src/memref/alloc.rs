//! The ops that make buffers, and the scope of those on the stack.

use terrace::*;

use super::{AllocOp, AllocaOp, AllocaScopeOp, ReallocOp};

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

impl Verify for ReallocOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(ir, self, from.layout().is_none() && to.layout().is_none(), "works only on buffers without a layout");
        super::view::verify_same_storage(ir, *self, from, to)?;
        let needs_size = to.static_shape().is_none();
        ensure!(
            ir,
            self,
            self.dynamic_result_size(ir).is_some() == needs_size,
            "takes a size exactly if that of '{to}' is dynamic"
        );
        Ok(())
    }
}

impl Syntax for AllocaScopeOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        p.state.result_types = p.arrow_types()?;
        crate::regions::parse_body(p, &[])?;
        p.attr_dict()
    }

    fn print(self, p: &mut OpPrinter) {
        let types = self.result_types(p.ir());
        p.print((" ", (!types.is_empty()).then_some((" -> (", &types[..], ")")), " "));
        p.region_body(self.body_region(p.ir()), !types.is_empty());
        p.attr_dict(&[]);
    }
}

impl VerifyRegions for AllocaScopeOp {
    fn verify_regions(self, ir: &Ir) -> Result<()> {
        crate::regions::verify_yields(ir, *self)
    }
}
