//! `linalg.generic`.

use std::convert::Infallible;

use terrace::*;

use super::structured::{maps_attr, maps_in};
use super::syntax::{add_body, parse_operands, print_operands, tensor_types};
use super::{GenericOp, IteratorType, IteratorTypeAttr, LinalgOp};

/// The attributes that come before the operands.
const TRAITS: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

impl GenericOp {
    pub(super) fn state(
        ir: &Ir,
        [inputs, inits]: [&[Value]; 2],
        maps: &[AffineMap],
        iterators: &[IteratorType],
    ) -> OpState {
        let mut state = OpState::new(GenericOp::def());
        state.set_operands(0, inputs);
        state.set_operands(1, inits);
        state.result_types = tensor_types(ir, inits);
        state.set_attr("indexing_maps", maps_attr(maps));
        let iterators: List<Attr> = iterators.iter().map(|it| IteratorTypeAttr::get(*it).into()).collect();
        state.set_attr("iterator_types", Attr::array(&iterators));
        state
    }

    /// Makes the op at the cursor, from its inputs and its inits. `fill` writes the body: it gets an element of each
    /// operand, and gives the new ones of the inits.
    pub fn with_body(
        ir: &mut Ir,
        operands: [&[Value]; 2],
        maps: &[AffineMap],
        iterators: &[IteratorType],
        fill: impl FnOnce(&mut Ir, &[Value]) -> List<Value>,
    ) -> GenericOp {
        let mut state = GenericOp::state(ir, operands, maps, iterators);
        let Ok(()) = add_body(ir, &mut state, |ir, elements| Ok::<_, Infallible>(fill(ir, elements)));
        GenericOp::wrap(ir.insert(state))
    }
}

impl LinalgOp for GenericOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        maps_in(Some(self.indexing_maps_attr(ir))).unwrap_or_default()
    }

    fn iterators(self, ir: &Ir) -> List<IteratorType> {
        self.iterator_types(ir).iter().filter_map(|it| Some(it.cast::<IteratorTypeAttr>()?.value())).collect()
    }
}

impl Syntax for GenericOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let (loc, traits) = (p.loc(), p.attr()?);
        let entries = traits
            .as_dictionary()
            .ok_or_else(|| Error::new(loc, "expected a dictionary with the maps and the iterator types"))?;
        entries.iter().for_each(|(name, attr)| p.state.set_attr(name, *attr));
        parse_operands(p)?;
        if let Some(written) = traits.entry("iterator_types").and_then(Attr::as_array) {
            let read = |attr: &Attr| match attr.as_str().map(str::parse) {
                Some(Ok(iterator)) => Ok(IteratorTypeAttr::get(iterator).into()),
                Some(Err(_)) => {
                    Err(Error::new(loc, format!("an iterator type is \"parallel\" or \"reduction\", not {attr}")))
                }
                None => Ok(*attr),
            };
            let iterators = Attr::array(&written.iter().map(read).collect::<Result<List<_>>>()?);
            p.state.set_attr("iterator_types", iterators);
        }
        if p.eat("attrs") {
            p.expect("=").and_then(|()| p.attr_dict())?;
        }
        let region = p.region(&[])?;
        p.state.regions.push(region);
        p.state.result_types = p.arrow_types()?;
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        let iterators: List<Attr> = self.iterators(ir).iter().map(|it| Attr::string(it.to_string())).collect();
        let written = |name| if name == "iterator_types" { Some(Attr::array(&iterators)) } else { self.attr(ir, name) };
        p.print((" ", Attr::dictionary(TRAITS.into_iter().filter_map(|name| Some((name.into(), written(name)?))))));
        print_operands(p);
        if !self.extra_attrs(ir).is_empty() {
            p.print(" attrs = ");
            p.attr_dict(&[&TRAITS[..], &["operandSegmentSizes"]].concat());
        }
        p.print(" ");
        p.region(self.region(ir));
        p.arrow_types(&self.result_types(ir));
    }
}

impl ResultNames for GenericOp {
    fn result_name(self, _: &Ir, _: usize, _: &mut String) {}

    fn argument_name(self, ir: &Ir, argument: Value, name: &mut String) {
        name.push_str(if argument.position(ir) < self.operand_range(ir, 0).end { "in" } else { "out" });
    }
}
