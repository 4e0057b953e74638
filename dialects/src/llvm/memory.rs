//! The hooks of the ops that make addresses and access memory.

use terrace::{
    Attr, Canonicalize, Error, Fold, Folded, Ir, List, Op, OpParser, OpPrinter, Operand, PatternSet, Result,
};
use terrace::{Syntax, Type, Value, Verify, ensure};

use super::types::{is_int, is_scalable, member_type};
use super::*;

/// Stands for a dynamic index among the constant ones.
const DYNAMIC_INDEX: i64 = i32::MIN as i64;

/// The constant indices that MLIR can hold.
const CONSTANT_INDICES: std::ops::Range<i64> = -(1 << 28)..1 << 28;

/// An index of `llvm.getelementptr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    /// One that the op holds.
    Constant(i64),
    /// One that is an operand.
    Dynamic(Value),
}

impl Syntax for AllocaOp {
    fn parse(p: &mut OpParser) -> Result<()> {
        if p.eat("inalloca") {
            p.state.set_attr("inalloca", Attr::unit());
        }
        let size = p.operand()?;
        p.expect("x")?;
        let element = p.ty()?;
        p.attr_dict()?;
        p.expect(":")?;
        let (loc, (inputs, results)) = (p.loc(), p.signature()?);
        let ([input], [_]) = (&inputs[..], &results[..]) else {
            return Err(Error::new(loc, "expected a function type with one input and one result"));
        };
        let size = p.value(size, *input)?;
        p.state.set_attr("elem_type", Attr::of_type(element));
        (p.state.operands, p.state.result_types) = (List::from_slice(&[size]), results);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter) {
        let ir = p.ir();
        p.print((self.inalloca(ir).then_some(" inalloca"), " ", self.array_size(ir), " x ", self.elem_type(ir)));
        p.attr_dict(&["elem_type", "inalloca"]);
        p.print(" : ");
        p.signature(&self.operand_types(ir), &self.result_types(ir));
    }
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let ty = self.elem_type(ir);
        ensure!(ir, self, ty.cast().is_none_or(TargetExtType::can_be_in_memory), "cannot put '{ty}' in memory");
        Ok(())
    }
}

pub(super) fn parse_indices(p: &mut OpParser) -> Result<(Vec<Operand>, Attr)> {
    let mut dynamic = Vec::new();
    if p.sees("]") {
        return Ok((dynamic, Attr::dense_array(Type::I32, &[])));
    }
    let constants = p.separated(|p| {
        if p.sees("%") {
            dynamic.push(p.operand()?);
            return Ok(DYNAMIC_INDEX);
        }
        let (loc, index) = (p.loc(), p.integer()?);
        let fits = i32::try_from(index).is_ok() && index != DYNAMIC_INDEX;
        fits.then_some(index).ok_or_else(|| Error::new(loc, format!("{index} is too large for a constant index")))
    })?;
    Ok((dynamic, Attr::dense_array(Type::I32, &constants)))
}

fn merge(dynamic: impl IntoIterator<Item = Value>, constants: &[i64]) -> List<Index> {
    let mut dynamic = dynamic.into_iter();
    let index = |raw: &i64| {
        if *raw == DYNAMIC_INDEX { dynamic.next().map(Index::Dynamic) } else { Some(Index::Constant(*raw)) }
    };
    constants.iter().filter_map(index).collect()
}

pub(super) fn print_indices(p: &mut OpPrinter, dynamic: Vec<Value>, constants: Attr) {
    for (place, index) in merge(dynamic, constants.as_dense_array().unwrap_or(&[])).into_iter().enumerate() {
        p.print((place > 0).then_some(", "));
        match index {
            Index::Constant(index) => p.print(index),
            Index::Dynamic(index) => p.print(index),
        }
    }
}

impl GEPOp {
    /// The address that is `count` elements on from `base`.
    pub fn advance(ir: &mut Ir, base: Value, element: Type, count: Value, flags: NoWrapFlags) -> Value {
        let builder = GEPOp::builder().base(base).dynamic_indices(&[count]).raw_constant_indices(&[DYNAMIC_INDEX]);
        builder.elem_type(element).no_wrap_flags(flags).result_type(base.ty(ir)).build(ir).res(ir)
    }

    /// The indices in order, whether constant or not.
    pub fn indices(self, ir: &Ir) -> List<Index> {
        merge(self.dynamic_indices(ir), self.raw_constant_indices(ir))
    }
}

impl Verify for GEPOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let wanted = self.raw_constant_indices(ir).iter().filter(|index| **index == DYNAMIC_INDEX).count();
        ensure!(ir, self, self.dynamic_indices(ir).len() == wanted, "needs {wanted} dynamic indices");
        let flags = self.no_wrap_flags(ir);
        let is_half = flags.contains(NoWrapFlags::INBOUNDS_FLAG) && !flags.contains(NoWrapFlags::INBOUNDS);
        ensure!(ir, self, !is_half, "cannot have 'inbounds_flag' alone: write 'inbounds'");
        let step = |ty: Type, index: &Index| match (ty.cast::<ArrayType>(), *index) {
            (Some(array), _) => Ok(array.element_type()),
            _ if ty.is_vector() => Ok(ty.element()),
            (_, Index::Constant(index)) => member_type(ty, index),
            _ => Err(format!("cannot go into '{ty}' by an index that is not constant")),
        };
        self.indices(ir)
            .iter()
            .skip(1)
            .try_fold(self.elem_type(ir), step)
            .map(drop)
            .map_err(|cause| self.error(ir, cause))
    }
}

impl Fold for GEPOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        (self.raw_constant_indices(ir) == [0]).then(|| self.base(ir).into())
    }
}

fn take_in_constant_indices(op: GEPOp, ir: &mut Ir) -> Option<()> {
    let known = |value: Value| {
        let index = value.constant(ir)?.as_int()?.signed(value.ty(ir).int_width()?);
        index.to_i64().filter(|index| CONSTANT_INDICES.contains(index))
    };
    let dynamic: List<Value> = op.dynamic_indices(ir).into_iter().filter(|index| known(*index).is_none()).collect();
    let raw = |index: Index| match index {
        Index::Constant(index) => index,
        Index::Dynamic(index) => known(index).unwrap_or(DYNAMIC_INDEX),
    };
    let constants: List<i64> = op.indices(ir).into_iter().map(raw).collect();
    (dynamic.len() < op.dynamic_indices(ir).len()).then(|| {
        op.set_raw_constant_indices(ir, &constants);
        op.set_operand_group(ir, 1, &dynamic);
    })
}

impl Canonicalize for GEPOp {
    fn patterns(set: &mut PatternSet) {
        set.add(take_in_constant_indices);
    }
}

fn can_be_atomic(ty: Type) -> bool {
    let has_atomic_width = |ty: Type| ty.bit_width().is_none_or(|width| width >= 8 && width.is_power_of_two());
    ty.is::<PointerType>() || (is_int(ty) || is_float(ty)) && has_atomic_width(ty)
}

fn verify_access(ir: &Ir, op: Op, ty: Type, ordering: AtomicOrdering, refused: AtomicOrdering) -> Result<()> {
    if ordering == AtomicOrdering::NotAtomic {
        ensure!(ir, op, op.attr(ir, "syncscope").is_none(), "can have a 'syncscope' only if it is atomic");
        return Ok(());
    }
    ensure!(ir, op, can_be_atomic(ty), "cannot access '{ty}' atomically");
    ensure!(ir, op, ordering != refused && ordering != AtomicOrdering::AcqRel, "cannot have the ordering '{ordering}'");
    ensure!(ir, op, op.attr(ir, "alignment").is_some(), "needs an alignment, as it is atomic");
    Ok(())
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let is_hint_valid = self.dereferenceable_attr(ir).is_none() || self.res(ir).ty(ir).is::<PointerType>();
        ensure!(ir, self, is_hint_valid, "can be 'dereferenceable' only if it reads a pointer");
        verify_access(ir, *self, self.res(ir).ty(ir), self.ordering(ir), AtomicOrdering::Release)
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_access(ir, *self, self.value(ir).ty(ir), self.ordering(ir), AtomicOrdering::Acquire)
    }
}

fn verify_ordered(ir: &Ir, op: Op, ordering: AtomicOrdering, least: AtomicOrdering) -> Result<()> {
    ensure!(ir, op, ordering.bits() >= least.bits(), "needs an ordering of at least '{least}', not '{ordering}'");
    Ok(())
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        use AtomicBinOp::{Fadd, Fmax, Fmaximum, Fmin, Fminimum, Fsub, Xchg};
        let (ty, update) = (self.val(ir).ty(ir), self.bin_op(ir));
        let fits = match update {
            Fadd | Fsub | Fmax | Fmin | Fmaximum | Fminimum => is_float(ty.element()) && !is_scalable(ty),
            Xchg => can_be_atomic(ty),
            _ => is_int(ty) && matches!(ty.int_width(), Some(8 | 16 | 32 | 64)),
        };
        ensure!(ir, self, fits, "cannot apply '{update}' to '{ty}'");
        verify_ordered(ir, *self, self.ordering(ir), AtomicOrdering::Monotonic)
    }
}

impl Verify for AtomicCmpXchgOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (ty, failure) = (self.val(ir).ty(ir), self.failure_ordering(ir));
        ensure!(ir, self, can_be_atomic(ty), "cannot access '{ty}' atomically");
        let releases = matches!(failure, AtomicOrdering::Release | AtomicOrdering::AcqRel);
        ensure!(ir, self, !releases, "writes nothing when it fails, so that ordering cannot be '{failure}'");
        verify_ordered(ir, *self, self.success_ordering(ir), AtomicOrdering::Monotonic)?;
        verify_ordered(ir, *self, failure, AtomicOrdering::Monotonic)
    }
}

impl Verify for FenceOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_ordered(ir, *self, self.ordering(ir), AtomicOrdering::Acquire)
    }
}
