//! The ops inside a body.

use terrace::*;

use super::{AnyLinalgOp, IndexOp, YieldOp};

impl Syntax for YieldOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let operands = p.operands()?;
        p.attr_dict()?;
        let types = if operands.is_empty() { List::new() } else { p.expect(":").and_then(|()| p.types())? };
        p.state.operands = p.values(&operands, &types)?;
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let values = Some(self.values(p.ir())).filter(|values| !values.is_empty());
        p.print(values.clone().map(|values| (" ", values)));
        p.attr_dict(&[]);
        p.print(values.map(|values| (" : ", types_of(p.ir(), &values))));
    }
}

impl Verify for YieldOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let parent = self.parent(ir).and_then(|parent| parent.interface::<AnyLinalgOp>(ir));
        let parent = parent.ok_or_else(|| self.error(ir, "must end the body of a structured op"))?;
        let wanted: List<Type> = parent.inits(ir).iter().map(|init| init.ty(ir).element()).collect();
        let given = self.operand_types(ir);
        ensure!(ir, self, given == wanted, "must give an element for each init, {wanted:?}, not {given:?}");
        Ok(())
    }
}

impl IndexOp {
    fn owner(self, ir: &Ir) -> Option<AnyLinalgOp> {
        self.parent(ir)?.interface(ir)
    }
}

impl Verify for IndexOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let owner = self.owner(ir).ok_or_else(|| self.error(ir, "must be directly in the body of a structured op"))?;
        let loops = owner.iterators(ir).len();
        ensure!(ir, self, (self.dim(ir) as usize) < loops, "names loop {}, but there are only {loops}", self.dim(ir));
        Ok(())
    }
}

impl Fold for IndexOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let rounds = *self.owner(ir)?.static_loop_sizes(ir).get(self.dim(ir) as usize)?;
        (rounds == 1).then(|| Attr::int(0, Type::INDEX).into())
    }
}
