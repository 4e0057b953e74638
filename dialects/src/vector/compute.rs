//! The syntax and checks of contractions, products, reductions and scans.

use itertools::Itertools;
use terrace::*;

use super::shape::*;
use super::*;

fn verify_kind(ir: &Ir, op: Op, kind: CombiningKind) -> Result<()> {
    let element = op.result(ir, 0).ty(ir).element();
    ensure!(ir, op, kind.accepts(element), "cannot combine values of type '{element}' by '{kind}'");
    Ok(())
}

/// The dimensions that are the map's results, if they are nothing else and differ.
fn projection(map: AffineMap) -> Option<List<usize>> {
    let dim = |result: &AffineExpr| if let AffineKind::Dim(dim) = result.kind() { Some(dim as usize) } else { None };
    map.results.iter().map(dim).collect::<Option<List<_>>>().filter(|dims| map.symbols == 0 && dims.iter().all_unique())
}

const CONTRACTION_ATTRS: [&str; 3] = ["indexing_maps", "iterator_types", "kind"];

impl ContractionOp {
    /// Which of the iterated dimensions each operand has.
    pub(crate) fn projections(self, ir: &Ir) -> Option<[List<usize>; 3]> {
        let count = self.iterator_types(ir).len();
        let each = self
            .indexing_maps(ir)
            .iter()
            .map(|map| projection(map.as_affine_map().filter(|map| map.dims as usize == count)?));
        each.collect::<Option<Vec<_>>>()?.try_into().ok()
    }

    /// The iterated dimensions, as the two factors have them.
    pub(crate) fn space(self, ir: &Ir) -> Option<List<Dim>> {
        let [lhs, rhs, _] = self.projections(ir)?;
        let sides = [(lhs, self.lhs(ir)), (rhs, self.rhs(ir))];
        let known = sides.iter().flat_map(|(own, value)| own.iter().copied().zip(dims(value.ty(ir)))).collect_vec();
        (0..self.iterator_types(ir).len())
            .map(|dim| known.iter().find(|(at, _)| *at == dim).map(|(_, dim)| *dim))
            .collect()
    }
}

impl Syntax for ContractionOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let loc = p.loc();
        let entries =
            p.attr()?.as_dictionary().ok_or_else(|| Error::new(loc, "expected the maps and iterators, in braces"))?;
        for (name, attr) in entries {
            let named = |entry: &Attr| match entry.as_str().map(str::parse) {
                Some(Ok(kind)) => Ok(IteratorTypeAttr::get(kind).into()),
                Some(Err(_)) => {
                    Err(Error::new(loc, format!("an iterator is \"parallel\" or \"reduction\", not {entry}")))
                }
                None => Ok(*entry),
            };
            let iterators = attr.as_array().filter(|_| name.as_str() == "iterator_types");
            let iterators = iterators.map(|all| all.iter().map(named).collect::<Result<Vec<Attr>>>()).transpose()?;
            p.state.set_attr(name.as_str(), iterators.map_or(*attr, |all| Attr::array(&all)));
        }
        let operands = p.operands()?;
        p.attr_dict()?;
        p.expect(":")?;
        let mut types = p.types()?;
        p.expect("into")?;
        // The accumulator's type may be written too, but it is the result's.
        types.truncate(2);
        types.push(p.ty()?);
        p.state.result_types = types[types.len() - 1..].into();
        p.state.operands = p.values(&operands, &types)?;
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, operands) = (p.ir(), self.operands(p.ir()));
        let name =
            |kind: &Attr| kind.cast::<IteratorTypeAttr>().map_or(*kind, |kind| Attr::string(kind.value().to_string()));
        let iterators = Attr::array(&self.iterator_types(ir).iter().map(name).collect_vec());
        let values = [Attr::array(self.indexing_maps(ir)), iterators, CombiningKindAttr::get(self.kind(ir)).into()];
        p.print((" ", Attr::dictionary(CONTRACTION_ATTRS.map(Name::from).into_iter().zip(values)), " ", &operands[..]));
        p.attr_dict(&CONTRACTION_ATTRS);
        p.print((" : ", types_of(ir, &operands[..2]), " into ", self.result_types(ir)));
    }
}

impl Verify for ContractionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (types, result) = (self.operand_types(ir), self.result_types(ir)[0]);
        let has_sign =
            |ty: &Type| ty.element().is_integer() && ty.element().int_width().map(Type::integer) != Some(ty.element());
        ensure!(ir, self, !types.iter().any(has_sign), "needs integers without a sign in their type");
        ensure!(ir, self, types[2] == result, "must give the type of its accumulator");
        let maps = self
            .projections(ir)
            .ok_or_else(|| self.error(ir, "needs three maps, each from the iterators to some of them"))?;
        for (map, ty) in maps.iter().zip(&types) {
            ensure!(ir, self, map.len() == dims(*ty).len(), "has a map with {} results for '{ty}'", map.len());
        }
        let space = self.space(ir).ok_or_else(|| self.error(ir, "has an iterator that neither factor uses"))?;
        for (map, ty) in maps.iter().zip(&types) {
            let wanted = pick(&space, map);
            ensure!(
                ir,
                self,
                *ty == part_of(&wanted, ty.element()),
                "needs '{}', not '{ty}'",
                part_of(&wanted, ty.element())
            );
        }
        let is_reduced =
            |dim: &usize| self.iterator_types(ir)[*dim] == IteratorTypeAttr::get(IteratorType::Reduction).into();
        let is_contracted = |dim: &usize| is_reduced(dim) && maps[1].contains(dim);
        ensure!(ir, self, maps[0].iter().any(is_contracted), "needs a reduction that both factors have");
        verify_kind(ir, *self, self.kind(ir))
    }
}

fn product_type(lhs: Type, rhs: Type) -> Type {
    vector_of(&[dims(lhs), dims(rhs)].concat(), lhs.element())
}

impl Syntax for OuterProductOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let operands = p.operands()?;
        p.attr_dict()?;
        p.expect(":")?;
        let ([lhs, rhs], 2 | 3) = (&p.types()?[..], operands.len()) else {
            return Err(Error::new(p.op_loc(), "expected two factors with their types, and perhaps an accumulator"));
        };
        if !lhs.is_vector() {
            return Err(Error::new(p.op_loc(), "the first factor must be a vector"));
        }
        let types = [*lhs, *rhs, product_type(*lhs, *rhs)];
        p.state.operands = p.values(&operands, &types[..operands.len()])?;
        p.state.result_types.push(types[2]);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let (ir, operands) = (p.ir(), self.operands(p.ir()));
        p.print((" ", &operands[..]));
        let is_plain = self.acc(ir).is_none() && self.kind(ir) == CombiningKind::Add;
        let attrs =
            self.attrs(ir).filter(|(name, _)| !is_plain || *name != "kind").map(|(name, attr)| (name.into(), attr));
        p.print(Some(Attr::dictionary(attrs)).filter(|all| *all != Attr::dictionary([])).map(|all| (" ", all)));
        p.print((" : ", types_of(ir, &operands[..2])));
    }
}

impl Verify for OuterProductOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (lhs, rhs, result) = (self.lhs(ir).ty(ir), self.rhs(ir).ty(ir), self.result_types(ir)[0]);
        ensure!(ir, self, rhs == lhs.element() || dims(rhs).len() == 1, "needs a number or a row as its second factor");
        let is_lopsided = is_scalable(lhs) && rhs.is_vector() && !is_scalable(rhs);
        ensure!(ir, self, !is_lopsided, "needs the second factor to be scalable if the first is");
        ensure!(ir, self, result == product_type(lhs, rhs), "must give '{}'", product_type(lhs, rhs));
        ensure!(
            ir,
            self,
            self.acc(ir).is_none_or(|acc| acc.ty(ir) == result),
            "needs an accumulator of type '{result}'"
        );
        verify_kind(ir, *self, self.kind(ir))
    }
}

impl Verify for ReductionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.vector(ir).ty(ir);
        ensure!(ir, self, dims(ty).len() <= 1, "reduces one dimension, but '{ty}' has {}", dims(ty).len());
        ensure!(ir, self, self.dest(ir).ty(ir) == ty.element(), "must give '{}'", ty.element());
        verify_kind(ir, *self, self.kind(ir))
    }
}

impl MultiDimReductionOp {
    /// The source's dimensions that the result has.
    pub(crate) fn kept(self, ir: &Ir) -> List<usize> {
        (0..sizes(self.source(ir).ty(ir)).len())
            .filter(|dim| !self.reduction_dims(ir).contains(&(*dim as i64)))
            .collect()
    }
}

impl Verify for MultiDimReductionOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (ty, kept) = (self.source(ir).ty(ir), self.kept(ir));
        let exists = |dim: &i64| (0..sizes(ty).len() as i64).contains(dim);
        ensure!(ir, self, self.reduction_dims(ir).iter().all(exists), "reduces a dimension that '{ty}' does not have");
        let wanted = part_of(&pick(&dims(ty), &kept), ty.element());
        ensure!(ir, self, self.dest(ir).ty(ir) == wanted, "must give '{wanted}'");
        Ok(())
    }
}

impl Verify for ScanOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (ty, along) = (self.source(ir).ty(ir), self.reduction_dim(ir) as usize);
        let mut rest = sizes(ty).to_vec();
        ensure!(ir, self, along < rest.len(), "goes along a dimension that '{ty}' does not have");
        rest.remove(along);
        let initial = self.initial_value(ir).ty(ir);
        let fits = sizes(initial) == rest && initial.element() == ty.element();
        ensure!(ir, self, fits, "needs an initial value of type '{}'", Type::vector(&rest, ty.element()));
        verify_kind(ir, *self, self.kind(ir))
    }
}
