//! The hooks of the builtin ops.

use crate::{Attr, Block, Fold, Folded, Ir, ModuleOp, Result, UnrealizedConversionCastOp, Verify, ensure};

impl crate::DialectInlinerInterface for crate::BuiltinDialect {}

impl ModuleOp {
    /// Makes an empty module at the cursor.
    pub fn empty(ir: &mut Ir) -> ModuleOp {
        let module = ModuleOp::create(ir);
        ir.add_block(module.body_region(ir), &[]);
        module
    }

    /// The block that holds its ops.
    #[track_caller]
    pub fn body(self, ir: &Ir) -> Block {
        self.body_region(ir).entry(ir).expect("a module has a block")
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        for (name, _) in self.extra_attrs(ir) {
            ensure!(ir, self, name.contains('.'), "can only have attributes with a dialect's prefix, not '{name}'");
        }
        Ok(())
    }
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        ensure!(ir, self, self.result_count(ir) > 0, "needs at least one result");
        Ok(())
    }
}

impl Fold for UnrealizedConversionCastOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (wanted, mut values) = (self.result_types(ir), self.inputs(ir));
        // The limit ends cycles, which graph regions allow.
        for _ in 0..64 {
            if crate::types_of(ir, &values) == wanted {
                return Some(Folded::Many(values.into_iter().map(Folded::Value).collect()));
            }
            let earlier = values.first()?.defined_by::<Self>(ir).filter(|cast| cast.outputs(ir) == values)?;
            values = earlier.inputs(ir);
        }
        None
    }
}
