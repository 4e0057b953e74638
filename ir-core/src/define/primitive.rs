//! The primitives of terms that work on values alone.

use std::cmp::Ordering;

use itertools::Itertools;

use super::broadcast::broadcasts;
use super::{Datum, IntoDatum};
use crate::schema::Primitive;
use crate::{Attr, AttrKind, Int, Ir, LocKind, Type, TypeKind};

fn type_of(ir: Option<&Ir>, datum: &Datum) -> Option<Type> {
    match datum {
        Datum::Type(ty) => Some(*ty),
        Datum::Value(value) => Some(value.ty(ir?)),
        Datum::Attr(attr) => attr.ty(),
        _ => None,
    }
}

fn integer(datum: &Datum) -> Option<Int> {
    match datum {
        Datum::Int(value) => Some((*value).into()),
        Datum::Attr(attr) => attr.as_bool().map(Int::from).or_else(|| attr.as_int().cloned()),
        _ => None,
    }
}

fn compare(left: &Datum, right: &Datum) -> Option<Ordering> {
    let float = |datum: &Datum| match datum {
        Datum::Float(value) => Some(*value),
        Datum::Attr(attr) if attr.as_int().is_none() => attr.as_f64(),
        _ => Some(integer(datum)?.to_f64()),
    };
    match integer(left).zip(integer(right)) {
        Some((left, right)) => Some(left.cmp(&right)),
        None => float(left)?.partial_cmp(&float(right)?),
    }
}

/// An integer equals an attribute that holds it.
fn equal(left: &Datum, right: &Datum) -> bool {
    match (left, right) {
        (Datum::Int(_), Datum::Attr(_)) | (Datum::Attr(_), Datum::Int(_)) => {
            compare(left, right) == Some(Ordering::Equal)
        }
        _ => left == right,
    }
}

pub(super) fn elements(datum: Datum) -> Vec<Datum> {
    match datum {
        Datum::List(items) => items,
        Datum::Attr(attr) if attr.as_array().is_some() || attr.as_dense_array().is_some() => {
            attr_field(attr, "elements").map_or_else(Vec::new, elements)
        }
        other => other.items().to_vec(),
    }
}

/// What any type or attribute has, by the name of its definition.
fn name_field(definition: &'static str, name: &str) -> Option<Datum> {
    match name {
        "definition" => Some(Datum::Str(definition)),
        "dialect" => definition.split('.').next().map(Datum::Str),
        _ => None,
    }
}

fn type_field(ty: Type, name: &str) -> Option<Datum> {
    Some(match (ty.kind(), name) {
        (TypeKind::MemRef { layout, .. }, "identity_layout") => Datum::Bool(layout.is_none()),
        (TypeKind::MemRef { .. }, "strided") => Datum::Bool(ty.strides().is_some()),
        (kind, _) => kind.parameter(name).or_else(|| name_field(ty.name(), name))?,
    })
}

fn attr_field(attr: Attr, name: &str) -> Option<Datum> {
    Some(match (attr.kind(), name) {
        (AttrKind::Integer(..), "value") => Datum::Int(integer(&Datum::Attr(attr))?.signed(64).to_i64()?),
        (AttrKind::Float(..), "value") => Datum::Float(attr.as_f64()?),
        (AttrKind::String(..), "value") => Datum::Str(super::FromAttr::from_attr(attr)?),
        (AttrKind::Dictionary(entries), "elements") => entries.iter().map(|(_, attr)| *attr).collect_vec().into_datum(),
        (AttrKind::Dense(..), "elements") => {
            let dense = attr.as_dense()?;
            // A splat may stand for more elements than memory holds.
            let count = if dense.is_splat() { dense.len().min(1 << 16) } else { dense.len() };
            dense
                .iter()
                .take(count)
                .map(|element| element.as_i64().map_or(Datum::Attr(element), Datum::Int))
                .collect_vec()
                .into_datum()
        }
        (AttrKind::Location(loc), "location_kind") => Datum::Str(match loc.kind() {
            LocKind::Unknown => "UnknownLoc",
            LocKind::File(_) | LocKind::Range(..) => "FileLineColRange",
            LocKind::Named(..) => "NameLoc",
            LocKind::CallSite { .. } => "CallSiteLoc",
            LocKind::Fused(..) => "FusedLoc",
        }),
        (kind, _) => kind.parameter(name).or_else(|| name_field(attr.name(), name))?,
    })
}

fn implements(ir: Option<&Ir>, subject: &Datum, name: &str) -> Option<bool> {
    Some(match subject {
        Datum::Op(op) => op.def(ir?).implementations().has(name),
        Datum::Attr(attr) => attr.kind().def().implementations().has(name),
        _ => type_of(ir, subject)?.kind().def().implementations().has(name),
    })
}

pub(super) fn apply(ir: Option<&Ir>, primitive: Primitive, args: &[Datum]) -> Option<Datum> {
    let spliced = || args.iter().flat_map(Datum::items);
    let ty = |datum| type_of(ir, datum);
    let fold = |start: i64, step: fn(i64, i64) -> Option<i64>| {
        spliced().try_fold(start, |total, arg| step(total, integer(arg)?.signed(64).to_i64()?)).map(Datum::Int)
    };
    Some(match (primitive, args) {
        (Primitive::Not, [value]) => Datum::Bool(!value.is_true()),
        (Primitive::List, _) => Datum::List(args.to_vec()),
        (Primitive::Equal, _) => Datum::Bool(args.iter().tuple_windows().all(|(a, b)| equal(a, b))),
        (Primitive::AllSame, _) => Datum::Bool(spliced().filter(|item| **item != Datum::Nothing).all_equal()),
        (Primitive::Less, [left, right]) => Datum::Bool(compare(left, right)?.is_lt()),
        (Primitive::LessOrEqual, [left, right]) => Datum::Bool(compare(left, right)?.is_le()),
        (Primitive::Add, _) => fold(0, i64::checked_add)?,
        (Primitive::Multiply, _) => fold(1, i64::checked_mul)?,
        (Primitive::BitAnd, _) => fold(-1, |a, b| Some(a & b))?,
        (Primitive::IsPresent, [value]) => Datum::Bool(*value != Datum::Nothing),
        (Primitive::Is, [Datum::Op(op), Datum::Str(name)]) => Datum::Bool(op.name(ir?) == *name),
        (Primitive::Is, [Datum::Attr(attr), Datum::Str(name)]) => Datum::Bool(attr.name() == *name),
        (Primitive::Is, [subject, Datum::Str(name)]) => Datum::Bool(ty(subject)?.name() == *name),
        (Primitive::Implements, [subject, Datum::Str(name)]) => Datum::Bool(implements(ir, subject, name)?),
        (Primitive::Field, [Datum::Attr(attr), Datum::Str(name)]) => attr_field(*attr, name)?,
        (Primitive::Field, [Datum::Region(region), Datum::Str("blocks")]) => region.blocks(ir?).count().into_datum(),
        (Primitive::Field, [subject, Datum::Str(name)]) => type_field(ty(subject)?, name)?,
        (Primitive::TypeOf | Primitive::ElementType | Primitive::Shape, [Datum::List(items)]) => {
            let each = |item| apply(ir, primitive, std::slice::from_ref(item)).unwrap_or_default();
            Datum::List(items.iter().map(each).collect())
        }
        (Primitive::TypeOf, [subject]) => ty(subject)?.into_datum(),
        (Primitive::ElementType, [subject]) => ty(subject)?.element().into_datum(),
        (Primitive::Shape, [subject]) => ty(subject)?.shape()?.into_datum(),
        (Primitive::ElementCount, [subject]) => ty(subject)?.element_count()?.into_datum(),
        (Primitive::BitWidth, [subject]) => ty(subject).filter(|ty| *ty != Type::INDEX)?.bit_width()?.into_datum(),
        (Primitive::Length, [Datum::Str(text)]) => text.len().into_datum(),
        (Primitive::Length, [Datum::Attr(attr)]) if attr.as_bytes().is_some() => attr.as_bytes()?.len().into_datum(),
        (Primitive::Length, [list @ (Datum::List(_) | Datum::Attr(_))]) => elements(list.clone()).len().into_datum(),
        (Primitive::At, [list, Datum::Int(index)]) => {
            elements(list.clone()).into_iter().nth((*index).try_into().ok()?)?
        }
        (Primitive::CompatibleShapes, _) => {
            let types = spliced().filter_map(ty).unique().collect_vec();
            Datum::Bool(types.iter().tuple_combinations().all(|(a, b)| a.has_compatible_shape(*b)))
        }
        (Primitive::WithElementType, [subject, element]) => ty(subject)?.with_element(ty(element)?).into_datum(),
        (Primitive::UseCount, [Datum::Value(value)]) => value.uses(ir?).take(2).count().into_datum(),
        (Primitive::ConstantOf, [Datum::Op(op)]) => op.iter_results(ir?).next()?.constant(ir?)?.into_datum(),
        (Primitive::IsSorted, [Datum::List(items), Datum::Int(gap)]) => {
            let numbers: Vec<i64> = items.iter().map(|item| integer(item)?.to_i64()).collect::<Option<_>>()?;
            Datum::Bool(numbers.is_sorted_by(|a, b| i128::from(*a) + i128::from(*gap) <= i128::from(*b)))
        }
        (Primitive::Broadcasts, [Datum::Op(op)]) => {
            Datum::Bool(broadcasts(&op.operand_types(ir?), &op.result_types(ir?)))
        }
        (Primitive::Broadcasts, [from, to]) => Datum::Bool(broadcasts(&[ty(from)?], &[ty(to)?])),
        _ => return None,
    })
}
