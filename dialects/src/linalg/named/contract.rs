//! `linalg.contract` and `linalg.elementwise`, whose definitions are in their attributes.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use terrace::*;

use super::language::{Scalar, cast};
use super::scalar::apply;
use super::{MAPS, fill_body, parse_maps, parse_parts, print_parts, type_fn, verify_counts};
use crate::linalg::structured::{loops_of, maps_attr, maps_in, shape_of};
use crate::linalg::syntax::imply_body;
use crate::linalg::*;

impl Syntax for ContractOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        if !p.sees(MAPS) {
            return Err(p.expected(format_args!("'{MAPS}'")));
        }
        parse_maps(p).and_then(|()| parse_parts(p))?;
        static PRODUCT: LazyLock<Scalar> =
            LazyLock::new(|| Scalar::operand(2) + cast(Scalar::operand(0)) * cast(Scalar::operand(1)));
        let conversion = type_fn(&p.state);
        imply_body(p, |ir, elements| fill_body(ir, elements, 3, |ir| PRODUCT.build(ir, elements, conversion)))
    }

    fn print(self, p: &mut OpPrinter) {
        print_parts(p, &[], &[]);
    }
}

impl LinalgOp for ContractOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        maps_in(self.attr(ir, MAPS)).unwrap_or_default()
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        verify_counts(ir, *self, 2)?;
        let loops: Option<Vec<_>> = self.maps(ir).into_iter().map(loops_of).collect();
        let Some([a, b, c]) = loops.as_deref() else {
            return Err(self.error(ir, "needs three maps, each of which picks different counters"));
        };
        let reduced = |input: &[usize]| input.iter().filter(|it| !c.contains(it)).copied().collect::<BTreeSet<_>>();
        ensure!(ir, self, reduced(a) == reduced(b), "reduces over a loop that indexes only one input");
        ensure!(ir, self, !reduced(a).is_empty(), "needs a loop to reduce over");
        Ok(())
    }
}

fn identities(ir: &Ir, operands: &[Value]) -> List<AffineMap> {
    let rank = operands.last().map_or(0, |init| shape_of(init.ty(ir)).len());
    operands.iter().map(|_| AffineMap::identity(rank as u32)).collect()
}

impl Syntax for ElementwiseOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        p.expect("kind").and_then(|()| p.expect("="))?;
        let (loc, attr) = (p.loc(), p.attr()?);
        let kind = attr
            .cast::<ElementwiseKindAttr>()
            .ok_or_else(|| Error::new(loc, "expected '#linalg.elementwise_kind<…>'"))?
            .value();
        p.state.set_attr("kind", attr);
        parse_maps(p).and_then(|()| parse_parts(p))?;
        let maps = p.state.attr(MAPS).unwrap_or_else(|| maps_attr(&identities(p.ir(), &p.state.operands)));
        p.state.set_attr(MAPS, maps);
        let arity = kind.arity();
        imply_body(p, |ir, elements| fill_body(ir, elements, arity + 1, |ir| apply(ir, kind, elements[..arity].into())))
    }

    fn print(self, p: &mut OpPrinter) {
        p.print((" kind=", self.attr(p.ir(), "kind")));
        print_parts(p, &identities(p.ir(), &self.operands(p.ir())), &["kind"]);
    }
}

impl LinalgOp for ElementwiseOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        maps_in(self.attr(ir, MAPS)).unwrap_or_else(|| identities(ir, &self.operands(ir)))
    }

    fn iterators(self, ir: &Ir) -> List<IteratorType> {
        self.outputs(ir).iter().flat_map(|init| shape_of(init.ty(ir))).map(|_| IteratorType::Parallel).collect()
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        verify_counts(ir, *self, self.kind(ir).arity())
    }
}
