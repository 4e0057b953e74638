//! `vector.transfer_read` and `vector.transfer_write`.

use std::ops::Range;

use itertools::Itertools;
use terrace::*;

use super::memory::verify_indices;
use super::shape::*;
use super::{BroadcastOp, MaskOp, ShapeCastOp, TransferReadOp, TransferWriteOp, TransposeOp};

/// What the two ops have in common.
#[derive(Clone)]
pub(crate) struct Transfer {
    pub op: Op,
    pub base: Value,
    pub indices: List<Value>,
    pub map: AffineMap,
    pub mask: Option<Value>,
    pub in_bounds: List<bool>,
    /// What is read or written, and its type.
    pub vector: Value,
    pub ty: Type,
    /// A read has one.
    pub padding: Option<Value>,
}

fn flags(list: &[Attr]) -> List<bool> {
    list.iter().map(|flag| flag.as_bool() == Some(true)).collect()
}

pub(crate) fn flag_attrs(flags: &[bool]) -> List<Attr> {
    flags.iter().copied().map(Attr::bool).collect()
}

/// The base's dimension for each result of the map, unless that is a broadcast.
fn along(map: AffineMap) -> List<Option<usize>> {
    map.results.iter().map(|it| if let AffineKind::Dim(dim) = it.kind() { Some(dim as usize) } else { None }).collect()
}

/// The vector's dimensions that are no broadcast, in the base's order.
fn in_memory_order(map: AffineMap) -> List<usize> {
    let along = along(map);
    (0..along.len()).filter(|dim| along[*dim].is_some()).sorted_by_key(|dim| along[*dim]).collect()
}

fn mask_type(ty: Type, map: AffineMap) -> Type {
    let dims = dims(ty);
    let used: List<Dim> = in_memory_order(map).iter().filter_map(|dim| dims.get(*dim).copied()).collect();
    vector_of(if used.is_empty() { &[Dim::UNIT] } else { &used }, Type::I1)
}

/// The map to the last `results` of `rank` dimensions.
fn minor_identity(rank: usize, results: usize) -> Option<AffineMap> {
    let last: List<_> = (rank.checked_sub(results)?..rank).map(|dim| AffineExpr::dim(dim as u32)).collect();
    Some(AffineMap::new(rank as u32, 0, &last))
}

impl Transfer {
    pub fn read(ir: &Ir, op: TransferReadOp) -> Transfer {
        let (base, indices, map, mask, vector) =
            (op.base(ir), op.indices(ir), op.permutation_map(ir), op.mask(ir), op.vector(ir));
        let (in_bounds, padding) = (flags(op.in_bounds(ir)), Some(op.padding(ir)));
        Transfer { op: *op, base, indices, map, mask, in_bounds, vector, ty: vector.ty(ir), padding }
    }

    pub fn write(ir: &Ir, op: TransferWriteOp) -> Transfer {
        let (base, indices, map, mask) = (op.base(ir), op.indices(ir), op.permutation_map(ir), op.mask(ir));
        let (in_bounds, vector) = (flags(op.in_bounds(ir)), op.value_to_store(ir));
        Transfer { op: *op, base, indices, map, mask, in_bounds, vector, ty: vector.ty(ir), padding: None }
    }

    pub fn of(ir: &Ir, op: Op) -> Option<Transfer> {
        op.cast(ir).map(|op| Transfer::read(ir, op)).or_else(|| op.cast(ir).map(|op| Transfer::write(ir, op)))
    }

    /// Makes such an op at the cursor, and gives its result. A read takes its type from `ty`.
    pub fn emit(&self, ir: &mut Ir) -> Option<Value> {
        let (base, map, in_bounds) = (self.base, self.map, flag_attrs(&self.in_bounds));
        match self.padding {
            Some(padding) => {
                Some(TransferReadOp::emit(ir, self.ty, base, &self.indices, map, padding, self.mask, &in_bounds))
            }
            None => {
                let tensor = Some(base.ty(ir)).filter(|ty| ty.is_tensor());
                TransferWriteOp::create(ir, tensor, self.vector, base, &self.indices, map, self.mask, &in_bounds)
                    .result(ir)
            }
        }
    }

    pub fn along(&self) -> List<Option<usize>> {
        along(self.map)
    }

    pub fn in_memory_order(&self) -> List<usize> {
        in_memory_order(self.map)
    }

    pub fn mask_type(&self) -> Type {
        mask_type(self.ty, self.map)
    }

    /// Whether it has at most one dimension, which is no broadcast.
    pub fn is_row(&self) -> bool {
        matches!(self.along()[..], [] | [Some(_)])
    }

    /// Whether the base is a memref of the vector's own elements, and no `vector.mask` is around the op.
    pub fn is_on_buffer(&self, ir: &Ir) -> bool {
        let base = self.base.ty(ir);
        base.is_memref() && base.element() == self.ty.element() && MaskOp::around(ir, self.op).is_none()
    }

    /// The vector as the base has it: in that order, and without broadcasts.
    pub fn compact_type(&self) -> Type {
        vector_of(&pick(&dims(self.ty), &self.in_memory_order()), self.ty.element())
    }

    /// Makes what is read from its compact form.
    pub fn spread(&self, ir: &mut Ir, compact: Value) -> Value {
        let (order, along) = (self.in_memory_order(), self.along());
        let mut value = TransposeOp::by(ir, compact, &(0..order.len()).sorted_by_key(|dim| order[*dim]).collect_vec());
        if !along.is_sorted_by_key(Option::is_some) {
            let thin = along.iter().zip(dims(self.ty)).map(|(along, dim)| along.map_or(Dim::UNIT, |_| dim));
            value = ShapeCastOp::to(ir, value, vector_of(&thin.collect_vec(), self.ty.element()));
        }
        BroadcastOp::to(ir, value, self.ty)
    }

    fn verify(&self, ir: &Ir) -> Result<()> {
        let (op, base, map) = (self.op, self.base.ty(ir), self.map);
        ensure!(ir, op, !base.is_vector(), "needs a memref or a tensor");
        verify_indices(ir, op, self.base, &self.indices)?;
        let (element, row_bits) = (base.element(), |ty: Type| {
            i128::from(*sizes(ty).last().unwrap_or(&1)) * i128::from(ty.element().bit_width().unwrap_or(64))
        });
        let is_whole = row_bits(self.ty).checked_rem(row_bits(element)).is_none_or(|rest| rest == 0);
        ensure!(ir, op, is_whole, "needs rows that are a whole number of the base's elements");
        ensure!(ir, op, !element.is_vector() || self.mask.is_none(), "cannot have a mask if the base holds vectors");
        let rank = sizes(self.ty).len().checked_sub(sizes(element).len());
        ensure!(
            ir,
            op,
            rank == Some(map.results.len()),
            "needs a map with a result for each of the vector's own dimensions"
        );
        ensure!(
            ir,
            op,
            (map.dims as usize, map.symbols) == (self.indices.len(), 0),
            "needs a map from the base's dimensions"
        );
        let is_plain = |(result, dim): (&AffineExpr, &Option<usize>)| dim.is_some() || result.as_constant() == Some(0);
        let along = self.along();
        let is_projection = map.results.iter().zip(&along).all(is_plain) && along.iter().flatten().all_unique();
        ensure!(ir, op, is_projection, "needs a map whose results are different dimensions, or 0");
        ensure!(ir, op, self.padding.is_some() || !along.contains(&None), "cannot write a broadcast");
        ensure!(ir, op, self.in_bounds.len() == along.len(), "needs {} entries in 'in_bounds'", along.len());
        ensure!(
            ir,
            op,
            self.mask.is_none_or(|mask| mask.ty(ir) == self.mask_type()),
            "needs a mask of type '{}'",
            self.mask_type()
        );
        ensure!(
            ir,
            op,
            self.padding.is_none_or(|padding| padding.ty(ir) == element),
            "needs padding of type '{element}'"
        );
        Ok(())
    }

    /// From the base to the attributes.
    fn print(&self, p: &mut OpPrinter) {
        p.print((self.base, "[", &self.indices[..], "]"));
        self.padding.into_iter().chain(self.mask).for_each(|operand| p.print((", ", operand)));
        let is_usual = minor_identity(self.indices.len(), self.map.results.len()) == Some(self.map);
        let hidden = [
            ("operandSegmentSizes", true),
            ("permutation_map", is_usual),
            ("in_bounds", !self.in_bounds.contains(&true)),
        ];
        p.attr_dict(&hidden.iter().filter(|(_, is_hidden)| *is_hidden).map(|(name, _)| *name).collect::<List<_>>());
    }
}

/// From the base on. `vector` is what a write has before that.
fn parse(p: &mut OpParser, vector: Option<Operand>) -> Result<()> {
    let (base, indices) = (p.operand()?, p.operands_in("[", "]")?);
    let padding = vector.is_none().then(|| p.expect(",").and_then(|()| p.operand())).transpose()?;
    let mask = p.eat(",").then(|| p.operand()).transpose()?;
    p.attr_dict()?;
    let (loc, mut types) = (p.loc(), p.expect(":").and_then(|()| p.types())?);
    if vector.is_some() {
        types.reverse();
    }
    let (&[base_type, ty], Some(rank)) = (&types[..], types[0].rank().filter(|_| !types[0].is_vector())) else {
        return Err(Error::new(loc, "expected the types of a memref or ranked tensor, and of a vector"));
    };
    let results = sizes(ty).len().checked_sub(sizes(base_type.element()).len()).filter(|_| ty.is_vector());
    let results =
        results.ok_or_else(|| Error::new(loc, "expected a vector with at least the rank of the base's elements"))?;
    let lone = (rank == 0 && sizes(ty) == [1]).then(|| AffineMap::constant(0));
    let map =
        p.state.attr("permutation_map").map_or_else(|| lone.or(minor_identity(rank, results)), Attr::as_affine_map);
    let map = map.ok_or_else(|| Error::new(loc, "expected a 'permutation_map' for these types"))?;
    p.state.set_attr("permutation_map", map.into());
    let in_bounds =
        p.state.attr("in_bounds").unwrap_or_else(|| Attr::array(&vec![Attr::bool(false); map.results.len()]));
    p.state.set_attr("in_bounds", in_bounds);
    if mask.is_some() && map.results.len() != sizes(ty).len() {
        return Err(Error::new(
            loc,
            "a transfer with a mask needs a result in its map for each of the vector's dimensions",
        ));
    }
    let indices = (indices, Type::INDEX);
    let one = |operand: Option<Operand>, ty: Type| (List::from_iter(operand), ty);
    let (base, mask) = (one(Some(base), base_type), one(mask, mask_type(ty, map)));
    let groups = match vector {
        Some(_) => [one(vector, ty), base, indices, mask],
        None => [base, indices, one(padding, base_type.element()), mask],
    };
    for (group, (operands, ty)) in groups.into_iter().enumerate() {
        let values = p.values_of(&operands, ty)?;
        p.state.set_operands(group, &values);
    }
    p.state.result_types.extend(if vector.is_none() { Some(ty) } else { base_type.is_tensor().then_some(base_type) });
    Ok(())
}

impl Syntax for TransferReadOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        parse(p, None)
    }

    fn print(self, p: &mut OpPrinter) {
        let transfer = Transfer::read(p.ir(), self);
        p.print(" ");
        transfer.print(p);
        p.print((" : ", transfer.base.ty(p.ir()), ", ", transfer.ty));
    }
}

impl Syntax for TransferWriteOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        let vector = p.operand()?;
        p.expect(",")?;
        parse(p, Some(vector))
    }

    fn print(self, p: &mut OpPrinter) {
        let transfer = Transfer::write(p.ir(), self);
        p.print((" ", transfer.vector, ", "));
        transfer.print(p);
        p.print((" : ", transfer.ty, ", ", transfer.base.ty(p.ir())));
    }
}

impl Verify for TransferReadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        Transfer::read(ir, self).verify(ir)
    }
}

impl Verify for TransferWriteOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        Transfer::write(ir, self).verify(ir)
    }
}

impl DestinationStyleOpInterface for TransferWriteOp {
    fn init_operands(self, _: &Ir) -> Range<usize> {
        1..2
    }
}
