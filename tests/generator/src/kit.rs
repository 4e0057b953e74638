//! The hooks of `td/Kit.td`.

use terrace::{
    Attr, Fold, Folded, InferTypes, Ir, List, Op, OpParser, OpPrinter, OpState, Pass, Result, Type, VerifyData,
};

terrace::include_spec!("Kit");

impl Versioned for KitDialect {
    fn version(self, base: u32) -> u32 {
        base + 2
    }
}

impl HasBytes for FixedType {
    fn bytes(self) -> u32 {
        self.width().div_ceil(8)
    }
}

impl VerifyData for SpanAttr {
    fn verify(self) -> Result<(), String> {
        if self.from() < 0 { Err("a span cannot start below zero".to_owned()) } else { Ok(()) }
    }
}

impl Costly for ConstantOp {
    fn get_cost(self, ir: &Ir) -> u32 {
        self.number(ir) as u32
    }
}

impl Fold for ConstantOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        Some(self.value(ir).into())
    }
}

impl InferTypes for WidenOp {
    fn infer_types(_: &Ir, _: &OpState) -> Result<List<Type>, String> {
        Ok([Type::I64].into_iter().collect())
    }
}

fn parse_percent(p: &mut OpParser) -> Result<Attr> {
    let number = p.integer()?;
    p.expect("percent")?;
    Ok(Attr::int(number, Type::I64))
}

fn print_percent(p: &mut OpPrinter, number: i64) {
    p.display(format_args!("{number} percent"));
}

impl Pass for Retitle {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        for launch in op.find_all::<LaunchOp>(ir) {
            launch.set_title(ir, Some(&self.title));
            launch.set_grid(ir, &self.grid);
            self.changed.add(1);
        }
        Ok(())
    }
}
