//! What an op's declaration states. The outcome depends on types and attributes alone, so it is cached by them.

use std::cell::RefCell;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::define::{Datum, Scope};
use crate::ir::split_groups;
use crate::schema::{Arity, Presence, Traits, ValueGroup};
use crate::{Attr, Ir, Op, Result, Type, ensure};

const MOST_CACHED: usize = 1 << 16;

thread_local! {
    /// The signatures that have passed: the kind, the counts, the types and the slots.
    static PASSED: RefCell<FxHashSet<Box<[u32]>>> = RefCell::default();
}

#[inline]
pub(super) fn check(ir: &Ir, op: Op) -> Result<()> {
    let ((body, data), def) = (op.open(ir), op.def(ir));
    if def.schema.traits.contains(Traits::UNREGISTERED) {
        return Ok(());
    }
    let address = std::ptr::from_ref(def).addr() as u64;
    let mut key = SmallVec::<[u32; 24]>::from_slice(&[address as u32, (address >> 32) as u32, data.operand_count]);
    key.extend(body.operands(data).iter().map(|operand| body.values[operand.value as usize].ty.0.get()));
    key.extend(body.results(data).iter().map(|result| result.ty.0.get()));
    key.extend_from_slice(op.raw_slots(ir));
    let known = PASSED.with_borrow(|passed| passed.contains(&key[..]));
    if !known {
        signature(ir, op)?;
    }
    if data.region_count + data.successor_count > 0 || def.schema.regions.len() + def.schema.successors.len() > 0 {
        regions_and_successors(ir, op)?;
    }
    if !known || !def.only_signature_matters() {
        conditions(ir, op)?;
    }
    if !known {
        PASSED.with_borrow_mut(|passed| {
            if passed.len() >= MOST_CACHED {
                passed.clear();
            }
            passed.insert(key[..].into());
        });
    }
    Ok(())
}

fn signature(ir: &Ir, op: Op) -> Result<()> {
    let def = op.def(ir);
    let mut scope = Scope::reading(ir, op);
    for (index, slot) in def.schema.slots.iter().enumerate() {
        match op.stored_slot(ir, index) {
            None => ensure!(ir, op, slot.presence != Presence::Required, "requires attribute '{}'", slot.name),
            Some(attr) => {
                let (name, summary) = (slot.name, slot.constraint.summary);
                let holds = scope.satisfies(Datum::Attr(attr), &slot.constraint.holds);
                ensure!(ir, op, holds, "attribute '{name}' failed to satisfy constraint: {summary}");
            }
        }
    }
    values(ir, op, "operand", def.schema.operands, &op.operand_types(ir), def.operand_sizes_slot())?;
    values(ir, op, "result", def.schema.results, &op.result_types(ir), def.result_sizes_slot())?;
    if def.schema.traits.contains(Traits::ELEMENTWISE) {
        elementwise(ir, op)?;
    }
    Ok(())
}

fn values(ir: &Ir, op: Op, what: &str, groups: &[ValueGroup], types: &[Type], sizes_slot: Option<usize>) -> Result<()> {
    let sizes = |slot: usize| op.stored_slot(ir, slot).and_then(Attr::as_dense_array).unwrap_or(&[]);
    let ranges = split_groups(groups, types.len(), sizes_slot.map(sizes))
        .map_err(|why| op.error(ir, why.replace("{}", what)))?;
    let mut scope = Scope::reading(ir, op);
    for (group, range) in groups.iter().zip(ranges) {
        let fits = match group.arity {
            Arity::One => range.len() == 1,
            Arity::Optional => range.len() <= 1,
            Arity::Variadic => true,
            Arity::Nested(slot) => {
                let sizes = sizes(slot.into());
                sizes.iter().all(|size| *size >= 0) && sizes.iter().sum::<i64>() == range.len() as i64
            }
        };
        ensure!(ir, op, fits, "{what} '{}' cannot have {} values", group.name, range.len());
        for index in range {
            let (ty, summary) = (types[index], group.constraint.summary);
            let holds = scope.satisfies(Datum::Type(ty), &group.constraint.holds);
            ensure!(ir, op, holds, "{what} #{index} must be {summary}, but got '{ty}'");
        }
    }
    Ok(())
}

/// The vectors or tensors among the operands and results agree in kind and shape, and no result is a lone scalar.
fn elementwise(ir: &Ir, op: Op) -> Result<()> {
    let is_container = |ty: &Type| ty.is_vector() || ty.is_tensor();
    let (inputs, results) = (op.operand_types(ir), op.result_types(ir));
    let Some(first) = inputs.iter().chain(&results).copied().find(is_container) else { return Ok(()) };
    ensure!(ir, op, inputs.iter().any(is_container), "has a vector or tensor result, but only scalar operands");
    ensure!(ir, op, results.iter().all(is_container), "has a vector or tensor operand, but a scalar result");
    let agrees = |ty: &Type| match ty.is_vector() {
        true => ty.with_element(Type::I1) == first.with_element(Type::I1),
        false => first.is_tensor() && ty.has_compatible_shape(first),
    };
    ensure!(
        ir,
        op,
        inputs.iter().chain(&results).filter(|ty| is_container(ty)).all(agrees),
        "needs operands and results of one shape"
    );
    Ok(())
}

fn regions_and_successors(ir: &Ir, op: Op) -> Result<()> {
    let schema = &op.def(ir).schema;
    let counts = [
        ("regions", op.region_count(ir), schema.regions.len(), schema.regions.last().is_some_and(|last| last.variadic)),
        (
            "successors",
            op.successor_count(ir),
            schema.successors.len(),
            schema.successors.last().is_some_and(|last| last.variadic),
        ),
    ];
    for (what, count, declared, variadic) in counts {
        let (least, more) = (declared - usize::from(variadic), if variadic { " or more" } else { "" });
        ensure!(ir, op, count == least || variadic && count > least, "expects {least}{more} {what}, but has {count}");
    }
    for (index, region) in op.regions(ir).into_iter().enumerate() {
        let group = &schema.regions[index.min(schema.regions.len() - 1)];
        let holds = Scope::reading(ir, op).satisfies(Datum::Region(region), &group.constraint.holds);
        ensure!(ir, op, holds, "region #{index} ('{}') must be {}", group.name, group.constraint.summary);
    }
    Ok(())
}

fn conditions(ir: &Ir, op: Op) -> Result<()> {
    let def = op.def(ir);
    for condition in def.schema.conditions {
        let holds = Scope::reading(ir, op).satisfies(Datum::Op(op), &condition.holds);
        ensure!(ir, op, holds, "failed to verify that {}", condition.summary);
    }
    Ok(())
}
