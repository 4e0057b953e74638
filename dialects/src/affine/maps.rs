//! `affine.apply`, `affine.min` and `affine.max`.

use terrace::*;

use super::{AffineApplyOp, AffineMaxOp, AffineMinOp};

/// `(dimensions)[symbols]`, which must be as many as the map has.
pub(super) fn parse_map_operands(p: &mut OpParser, map: AffineMap) -> Result<List<Value>> {
    let dims = p.operands_in("(", ")")?;
    let symbols = if p.sees("[") { p.operands_in("[", "]")? } else { List::new() };
    if (dims.len(), symbols.len()) != (map.dims as usize, map.symbols as usize) {
        return Err(Error::new(p.op_loc(), format!("{map} takes {} dimensions and {} symbols", map.dims, map.symbols)));
    }
    p.values_of(&[dims, symbols].concat(), Type::INDEX)
}

pub(super) fn print_map_operands(p: &mut OpPrinter, map: AffineMap, operands: &[Value]) {
    let (dims, symbols) = operands.split_at(map.dims as usize);
    p.print(("(", dims, ")", (!symbols.is_empty()).then_some(("[", symbols, "]"))));
}

pub(super) fn parse_map(p: &mut OpParser) -> Result<AffineMap> {
    let loc = p.loc();
    p.attr()?.as_affine_map().ok_or_else(|| Error::new(loc, "expected an affine map"))
}

/// What each result of the map is, given the constant operands.
fn results(map: AffineMap, constants: &[Option<Attr>]) -> List<AffineKind> {
    let input = |(index, constant): (u32, &Option<Attr>)| {
        constant.and_then(Attr::as_i64).map_or(AffineExpr::dim(index), AffineExpr::constant)
    };
    let inputs: List<AffineExpr> = (0..).zip(constants).map(input).collect();
    let (dims, symbols) = inputs.split_at(map.dims as usize);
    map.results.iter().map(|result| result.substitute(dims, symbols).kind()).collect()
}

fn fold_map(ir: &Ir, op: Op, map: AffineMap, constants: &[Option<Attr>], pick: fn(i64, i64) -> i64) -> Option<Folded> {
    let constant = |kind: &AffineKind| if let AffineKind::Constant(value) = kind { Some(*value) } else { None };
    match &results(map, constants)[..] {
        [AffineKind::Dim(index)] => Some(op.operand(ir, *index as usize).into()),
        all => Some(Attr::int(all.iter().map(constant).reduce(|a, b| Some(pick(a?, b?)))??, Type::INDEX).into()),
    }
}

macro_rules! map_ops {
    ($($op:ident $counts:pat, $count_text:literal, $pick:expr;)*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut OpParser) -> Result<()> {
                let map = parse_map(p)?;
                p.state.set_attr("map", map.into());
                p.state.operands = parse_map_operands(p, map)?;
                p.state.result_types.push(Type::INDEX);
                p.attr_dict()
            }

            fn print(self, p: &mut OpPrinter) {
                p.print((" ", self.map_attr(p.ir())));
                print_map_operands(p, self.map(p.ir()), &self.map_operands(p.ir()));
                p.attr_dict(&["map"]);
            }
        }

        impl Verify for $op {
            fn verify(self, ir: &Ir) -> Result<()> {
                let (map, count) = (self.map(ir), self.operand_count(ir));
                ensure!(ir, self, count == map.inputs(), "has {count} operands for the {} inputs of {map}", map.inputs());
                ensure!(ir, self, matches!(map.results.len(), $counts), "needs a map with {}", $count_text);
                Ok(())
            }
        }

        impl Fold for $op {
            fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
                fold_map(ir, *self, self.map(ir), constants, $pick)
            }
        }
    )*};
}
map_ops! {
    AffineApplyOp 1, "one result", i64::min;
    AffineMinOp 1.., "at least one result", i64::min;
    AffineMaxOp 1.., "at least one result", i64::max;
}
