//! The hooks of arithmetic, casts, aggregates and vectors.

use terrace::define::IntoAttr;
use terrace::{Attr, Canonicalize, Dense, Error, Fold, Folded, Int, Ir, Op, OpParser, OpPrinter, PatternSet, Result};
use terrace::{Type, Value, Verify, ensure};

use super::types::{member_type_at, with_length};
use super::*;

/// How many insertions a search for a member looks through, so that it costs constant time.
const LONGEST_SEARCH: usize = 64;

macro_rules! quoted_predicates {
    ($($parse:ident $print:ident $predicate:ident;)*) => {$(
        pub(super) fn $parse(p: &mut OpParser) -> Result<Attr> {
            let loc = p.loc();
            let predicate: $predicate = p.string()?.parse().map_err(|cause: String| Error::new(loc, cause))?;
            Ok(predicate.into_attr(Some(Type::I64)))
        }

        pub(super) fn $print(p: &mut OpPrinter, predicate: $predicate) {
            p.display(format_args!("\"{predicate}\""));
        }
    )*};
}
quoted_predicates! {
    parse_int_predicate print_int_predicate ICmpPredicate;
    parse_float_predicate print_float_predicate FCmpPredicate;
}

/// The integer constants' values, read as unsigned, and the result's type.
fn unsigned_constants(ir: &Ir, op: Op, constants: &[Option<Attr>]) -> Option<(Vec<Int>, Type)> {
    let value = |(constant, ty): (&Option<Attr>, Type)| Some(constant.as_ref()?.as_int()?.unsigned(ty.int_width()?));
    let values = constants.iter().zip(op.operand_types(ir)).map(value).collect::<Option<_>>()?;
    Some((values, op.result(ir, 0).ty(ir)))
}

impl Fold for ShlOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (values, ty) = unsigned_constants(ir, *self, constants)?;
        let by = u32::try_from(values[1].to_i64()?).ok().filter(|by| Some(*by) < ty.int_width())?;
        Some(Attr::int(&values[0] << by, ty).into())
    }
}

impl Fold for OrOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        unsigned_constants(ir, *self, constants).map(|(values, ty)| Attr::int(&values[0] | &values[1], ty).into())
    }
}

impl Fold for ZExtOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        unsigned_constants(ir, *self, constants).map(|(values, ty)| Attr::int(values[0].clone(), ty).into())
    }
}

impl Fold for ICmpOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let (lhs, rhs, ty) = (self.lhs(ir), self.rhs(ir), self.res(ir).ty(ir));
        // Only in address space 0 is the stack never at the null pointer.
        let differ = |stack: Value, null: Value| {
            stack.defined_by::<AllocaOp>(ir).is_some()
                && null.defined_by::<ZeroOp>(ir).is_some()
                && null.ty(ir) == pointer()
        };
        let are_equal = if differ(lhs, rhs) || differ(rhs, lhs) { false } else { (lhs == rhs).then_some(true)? };
        let holds = match self.predicate(ir) {
            ICmpPredicate::Eq => Attr::bool(are_equal),
            ICmpPredicate::Ne => Attr::bool(!are_equal),
            _ => return None,
        };
        Some(Folded::Attr(if ty.is_vector() { Dense::new(ty, [holds]).into() } else { holds }))
    }
}

/// A cast to the same type, or one that undoes another of its kind.
fn fold_cast(ir: &Ir, op: Op) -> Option<Folded> {
    let (source, ty) = (op.operand(ir, 0), op.result(ir, 0).ty(ir));
    let origin = source.defining_op(ir).filter(|inner| inner.def(ir) == op.def(ir)).map(|inner| inner.operand(ir, 0));
    [Some(source), origin].into_iter().flatten().find(|value| value.ty(ir) == ty).map(Folded::Value)
}

impl Fold for BitcastOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, *self)
    }
}

impl Fold for AddrSpaceCastOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        fold_cast(ir, *self)
    }
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (from, to) = (self.arg(ir).ty(ir), self.res(ir).ty(ir));
        if from.element().is::<PointerType>() || to.element().is::<PointerType>() {
            let is_same = from.element() == to.element() && from.is_vector() == to.is_vector();
            ensure!(ir, self, is_same, "cannot cast '{from}' to '{to}': a pointer stays one, in its address space");
        }
        Ok(())
    }
}

pub(super) fn parse_member_type(p: &mut OpParser, container: Type, position: Attr) -> Result<Type> {
    member_type_at(container, position.as_dense_array().unwrap_or(&[])).map_err(|cause| p.error(cause))
}

pub(super) fn print_member_type(_: &mut OpPrinter, _: Type, _: Attr, _: Type) {}

fn verify_member(ir: &Ir, op: Op, position: &[i64], member: Value) -> Result<()> {
    let wanted = member_type_at(op.operand(ir, 0).ty(ir), position).map_err(|cause| op.error(ir, cause))?;
    ensure!(ir, op, member.ty(ir) == wanted, "has a member of type '{wanted}' there, not '{}'", member.ty(ir));
    Ok(())
}

impl Verify for ExtractValueOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_member(ir, *self, self.position(ir), self.res(ir))
    }
}

impl Verify for InsertValueOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        verify_member(ir, *self, self.position(ir), self.value(ir))
    }
}

/// The earliest aggregate that has the same member, and the member's position there. An empty one is the member itself.
fn origin<'a>(ir: &Ir, mut container: Value, mut position: &'a [i64]) -> (Value, &'a [i64]) {
    for _ in 0..LONGEST_SEARCH {
        let Some(insertion) = container.defined_by::<InsertValueOp>(ir) else { break };
        match position.strip_prefix(insertion.position(ir)) {
            Some(rest) => (container, position) = (insertion.value(ir), rest),
            None if insertion.position(ir).starts_with(position) => break,
            None => container = insertion.container(ir),
        }
    }
    (container, position)
}

impl ExtractValueOp {
    /// The member at a valid position: the value that was put there if that is known, and otherwise a new op's.
    pub fn member(ir: &mut Ir, container: Value, position: &[i64]) -> Value {
        match origin(ir, container, position) {
            (member, []) => member,
            (container, position) => {
                let ty = member_type_at(container.ty(ir), position).expect("the position is valid");
                ExtractValueOp::emit(ir, ty, container, position)
            }
        }
    }
}

impl Fold for ExtractValueOp {
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let (position, ty) = (self.position(ir), self.res(ir).ty(ir));
        let Some(constant) = constants[0] else {
            let (member, rest) = origin(ir, self.container(ir), position);
            return rest.is_empty().then_some(member.into());
        };
        let member = |attr: Attr, index: &i64| attr.as_array()?.get(*index as usize).copied();
        Some(Folded::Attr(match constant.as_dense() {
            _ if matches!(constant.name(), "llvm.zero" | "llvm.undef" | "llvm.poison") => constant,
            Some(_) if ty.is_vector() || ty.is::<ArrayType>() || ty.is::<StructType>() => return None,
            Some(dense) => {
                let step = |(flat, ty): (u64, Type), index: &i64| {
                    ty.cast::<ArrayType>()
                        .map(|array| (flat * array.num_elements() + *index as u64, array.element_type()))
                };
                dense.get(position.iter().try_fold((0, self.container(ir).ty(ir)), step)?.0 as usize)
            }
            None => position.iter().try_fold(constant, member)?,
        }))
    }
}

fn extract_from_origin(op: ExtractValueOp, ir: &mut Ir) -> Option<()> {
    let (container, position) = match op.container(ir).defined_by::<ExtractValueOp>(ir) {
        Some(outer) => (outer.container(ir), [outer.position(ir), op.position(ir)].concat()),
        None => Some(origin(ir, op.container(ir), op.position(ir))).map(|(value, rest)| (value, rest.to_vec()))?,
    };
    (container != op.container(ir) && !position.is_empty()).then(|| {
        op.set_operand(ir, 0, container);
        op.set_position(ir, &position);
    })
}

impl Canonicalize for ExtractValueOp {
    fn patterns(set: &mut PatternSet) {
        set.add(extract_from_origin);
    }
}

pub(super) fn parse_shuffle_type(p: &mut OpParser, source: Type, mask: Attr) -> Result<Type> {
    with_length(source, mask.as_dense_array().map_or(0, <[i64]>::len) as i64)
        .ok_or_else(|| Error::new(p.op_loc(), format!("expected an LLVM vector and a mask, not '{source}' and {mask}")))
}

pub(super) fn print_shuffle_type(_: &mut OpPrinter, _: Type, _: Attr, _: Type) {}

impl Verify for ShuffleVectorOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (source, mask) = (self.v1(ir).ty(ir), self.mask(ir));
        let fits = with_length(source, mask.len() as i64) == Some(self.res(ir).ty(ir));
        ensure!(ir, self, fits, "must give one element for each in its mask");
        let is_splat = mask.iter().all(|index| *index == 0);
        ensure!(ir, self, is_splat || !is_scalable(source), "can only splat the first element of a scalable vector");
        Ok(())
    }
}

impl Fold for ShuffleVectorOp {
    fn fold(self, ir: &Ir, _: &[Option<Attr>]) -> Option<Folded> {
        let source = self.v1(ir).ty(ir);
        match (source.shape()?, self.mask(ir)) {
            ([1], [index @ (0 | 1)]) if !is_scalable(source) => Some(self.operand(ir, *index as usize).into()),
            _ => None,
        }
    }
}
