//! `map`, `reduce`, `transpose` and `broadcast`, whose maps follow from the shapes.

use std::convert::Infallible;

use itertools::Itertools;
use terrace::define::OpDef;
use terrace::*;

use super::structured::{pick, shape_of, structured};
use super::syntax::{add_body, imply_body, parse_operands, print_operands, tensor_types};
use super::{BroadcastOp, LinalgOp, MapOp, ReduceOp, TransposeOp};

/// The operands of the one op in a body that is written short: a reduction's init comes first, and a map's is left out.
fn payload_operands(def: &OpDef, elements: &[Value]) -> List<Value> {
    let Some((init, inputs)) = elements.split_last() else { return List::new() };
    (def == ReduceOp::def()).then_some(init).into_iter().chain(inputs).copied().collect()
}

fn short_payload(ir: &Ir, op: Op) -> Option<Op> {
    let body = structured(ir, op).body(ir);
    let (payload, end) = body.ops(ir).collect_tuple()?;
    let is_plain = payload.operand_count(ir) > 0 && payload.result_count(ir) == 1 && payload.region_count(ir) == 0;
    let is_whole = payload.operands(ir) == payload_operands(op.def(ir), &body.arguments(ir))
        && end.operands(ir) == payload.results(ir);
    (is_plain && is_whole && end.extra_attrs(ir).is_empty()).then_some(payload)
}

/// `{ name {attributes} }`, if it comes next.
fn parse_payload(p: &mut OpParser) -> Result<Option<OpState>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let (loc, name) = (p.loc(), p.keyword_or_string()?);
    let mut payload = OpState::new(OpDef::named(name).ok_or_else(|| Error::new(loc, format!("unknown op '{name}'")))?);
    let attrs = p.maybe_dictionary()?.and_then(Attr::as_dictionary);
    attrs.into_iter().flatten().for_each(|(name, attr)| payload.set_attr(name, *attr));
    p.expect("}").map(|()| Some(payload))
}

/// The operands, then `list = [numbers]` and the attributes.
fn parse_header(p: &mut OpParser, list: Option<&str>) -> Result<()> {
    parse_operands(p)?;
    p.state.result_types = tensor_types(p.ir(), p.state.operand_group(1));
    if let Some(name) = list {
        let numbers = p.expect(name).and_then(|()| p.expect("=")).and_then(|()| p.bracketed_array(Type::I64))?;
        p.state.set_attr(name, numbers);
    }
    p.attr_dict()
}

fn print_header(p: &mut OpPrinter, list: Option<&str>) {
    print_operands(p);
    let numbers = list.and_then(|name| Some((name, p.op().attr(p.ir(), name)?.as_dense_array()?)));
    p.print(numbers.map(|(name, numbers)| (" ", name, " = [", numbers, "] ")));
    p.attr_dict(list.as_slice());
}

fn parse_with_body(p: &mut OpParser, list: Option<&str>) -> Result<()> {
    let (payload, def) = (parse_payload(p)?, p.state.def);
    parse_header(p, list)?;
    let Some(mut payload) = payload else {
        let arguments = p.list("(", ")", OpParser::argument)?;
        let region = p.region(&arguments)?;
        p.state.regions.push(region);
        return Ok(());
    };
    imply_body(p, |ir, elements| {
        payload.operands = payload_operands(def, elements);
        payload.result_types.push(elements.last().ok_or("needs operands")?.ty(ir));
        Ok(ir.insert(payload).results(ir))
    })
}

fn print_with_body(p: &mut OpPrinter, list: Option<&str>) {
    let (ir, op) = (p.ir(), p.op());
    let payload = short_payload(ir, op);
    if let Some(payload) = payload {
        let defaults = OpState::new(payload.def(ir));
        let attrs = payload.attrs(ir).filter(|(name, attr)| *name != "fastmath" || defaults.attr(name) != Some(*attr));
        let attrs = attrs.map(|(name, attr)| (Name::new(name), attr)).collect_vec();
        p.print((" { ", payload.name(ir), (!attrs.is_empty()).then(|| (" ", Attr::dictionary(attrs))), " }"));
    }
    print_header(p, list);
    if payload.is_none() {
        p.indented(|p| {
            p.newline();
            p.print("(");
            for (index, argument) in op.region(ir, 0).arguments(ir).into_iter().enumerate() {
                p.print((index > 0).then_some(", "));
                p.argument(argument, None);
            }
            p.print(") ");
            p.region_body(op.region(ir, 0), true);
        });
    }
}

fn parse_copying(p: &mut OpParser, list: Option<&str>) -> Result<()> {
    parse_header(p, list)?;
    imply_body(p, |_, elements| Ok(elements.iter().copied().take(1).collect()))
}

/// Makes a transposition or a broadcast at the cursor.
fn copying(ir: &mut Ir, def: &'static OpDef, [input, init]: [Value; 2], list: &[i64]) -> Op {
    let mut state = OpState::new(def);
    (state.operands, state.result_types) = (List::from_slice(&[input, init]), tensor_types(ir, &[init]));
    state.set_slot(0, Attr::dense_array(Type::I64, list));
    let Ok(()) = add_body(ir, &mut state, |_, elements| Ok::<_, Infallible>(List::from_slice(&elements[..1])));
    ir.insert(state)
}

macro_rules! shaped_ops {
    ($($op:ident $result:literal $list:expr, $parse:ident $print:ident;)*) => {$(
        impl Syntax for $op {
            fn parse(p: &mut OpParser) -> Result<()> {
                $parse(p, $list)
            }

            fn print(self, p: &mut OpPrinter) {
                $print(p, $list);
            }
        }

        impl ResultNames for $op {
            fn result_name(self, _: &Ir, index: usize, name: &mut String) {
                name.push_str(if index == 0 { $result } else { "" });
            }

            fn argument_name(self, ir: &Ir, argument: Value, name: &mut String) {
                name.push_str(if argument.position(ir) < self.operand_range(ir, 0).end { "in" } else { "init" });
            }
        }
    )*};
}
shaped_ops! {
    MapOp "mapped" None, parse_with_body print_with_body;
    ReduceOp "reduced" Some("dimensions"), parse_with_body print_with_body;
    TransposeOp "transposed" Some("permutation"), parse_copying print_header;
    BroadcastOp "broadcasted" Some("dimensions"), parse_copying print_header;
}

fn shape(ir: &Ir, value: Value) -> &'static [i64] {
    shape_of(value.ty(ir))
}

/// The dimensions below `rank` that are not listed.
pub(super) fn others(rank: usize, listed: &[i64]) -> impl Iterator<Item = usize> {
    (0..rank).filter(|dimension| !listed.contains(&(*dimension as i64)))
}

/// Whether each is a different one of `rank` dimensions.
pub(super) fn are_dimensions(listed: &[i64], rank: usize) -> bool {
    listed.iter().all_unique() && listed.iter().all(|dimension| (0..rank as i64).contains(dimension))
}

/// `small` is `large` without the listed dimensions.
fn verify_dropped(ir: &Ir, op: Op, large: Value, small: Value, listed: &[i64]) -> Result<()> {
    let (sizes, [large, small]) = (shape(ir, large), [large, small].map(|value| value.ty(ir)));
    ensure!(ir, op, are_dimensions(listed, sizes.len()), "must list different dimensions of '{large}', not {listed:?}");
    let fits = others(sizes.len(), listed).map(|dimension| &sizes[dimension]).eq(shape_of(small));
    ensure!(ir, op, fits, "needs '{small}' to have the sizes of '{large}' without the dimensions {listed:?}");
    Ok(())
}

fn verify_one_shape(ir: &Ir, op: Op, values: &[Value]) -> Result<()> {
    let are_alike = values.iter().map(|value| shape(ir, *value)).all_equal();
    ensure!(ir, op, are_alike, "needs one shape for all of {:?}", types_of(ir, values));
    Ok(())
}

impl LinalgOp for MapOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        self.iter_operands(ir).map(|_| AffineMap::identity(shape(ir, self.init(ir)).len() as u32)).collect()
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        verify_one_shape(ir, *self, &self.operands(ir))
    }
}

impl LinalgOp for ReduceOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        let rank = shape(ir, self.operand(ir, 0)).len();
        let maps = [AffineMap::identity(rank as u32), pick(rank, others(rank, self.dimensions(ir)))];
        maps.into_iter().flat_map(|map| std::iter::repeat_n(map, self.operand_count(ir) / 2)).collect()
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        let (inputs, inits) = (self.inputs(ir), self.inits(ir));
        ensure!(ir, self, !inputs.is_empty(), "needs at least one input");
        verify_one_shape(ir, *self, &inputs)?;
        verify_one_shape(ir, *self, &inits)?;
        verify_dropped(ir, *self, inputs[0], inits[0], self.dimensions(ir))
    }
}

impl TransposeOp {
    /// Makes the op at the cursor, with its body.
    pub fn of(ir: &mut Ir, input: Value, init: Value, permutation: &[i64]) -> TransposeOp {
        TransposeOp::wrap(copying(ir, Self::def(), [input, init], permutation))
    }
}

impl LinalgOp for TransposeOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        let (permutation, rank) = (self.permutation(ir), self.permutation(ir).len());
        List::from_slice(&[
            pick(rank, (0..rank).sorted_by_key(|counter| permutation[*counter])),
            AffineMap::identity(rank as u32),
        ])
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        let (permutation, sizes) = (self.permutation(ir), shape(ir, self.input(ir)));
        let is_whole = permutation.len() == sizes.len() && are_dimensions(permutation, sizes.len());
        ensure!(ir, self, is_whole, "needs a permutation of {} dimensions, not {permutation:?}", sizes.len());
        let fits = permutation.iter().map(|dimension| &sizes[*dimension as usize]).eq(shape(ir, self.init(ir)));
        ensure!(ir, self, fits, "needs an init with the input's sizes in the order {permutation:?}");
        Ok(())
    }
}

impl BroadcastOp {
    /// Makes the op at the cursor, with its body.
    pub fn of(ir: &mut Ir, input: Value, init: Value, dimensions: &[i64]) -> BroadcastOp {
        BroadcastOp::wrap(copying(ir, Self::def(), [input, init], dimensions))
    }
}

impl LinalgOp for BroadcastOp {
    fn maps(self, ir: &Ir) -> List<AffineMap> {
        let rank = shape(ir, self.init(ir)).len();
        List::from_slice(&[pick(rank, others(rank, self.dimensions(ir))), AffineMap::identity(rank as u32)])
    }

    fn verify_own(self, ir: &Ir) -> Result<()> {
        verify_dropped(ir, *self, self.init(ir), self.input(ir), self.dimensions(ir))
    }
}
