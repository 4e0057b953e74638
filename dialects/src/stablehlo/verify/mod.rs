//! The constraints of StableHLO's specification that the spec cannot state.

mod indexed;
mod moves;
mod products;
mod regions;

use itertools::Itertools;
use terrace::*;

use super::geometry::{Window, shape};
use super::*;

/// The list names dimensions of the tensor, each at most once.
fn dimensions_of(ir: &Ir, op: Op, what: &str, list: &[i64], tensor: Value) -> Result<()> {
    let (ty, rank) = (tensor.ty(ir), shape(ir, tensor).len() as i64);
    let fits = list.iter().all(|dimension| (0..rank).contains(dimension)) && list.iter().all_unique();
    ensure!(ir, op, fits, "needs {what} to name distinct dimensions of '{ty}', but has {list:?}");
    Ok(())
}

/// Each list has an entry for each dimension of the tensor.
fn one_for_each(ir: &Ir, op: Op, what: &str, lengths: &[usize], tensor: Value) -> Result<()> {
    let fits = lengths.iter().all(|length| *length == shape(ir, tensor).len());
    ensure!(ir, op, fits, "needs {what} for each dimension of '{}'", tensor.ty(ir));
    Ok(())
}

/// The results have that shape, and those elements.
fn gives(ir: &Ir, op: Op, sizes: &[i64], elements: &[Type]) -> Result<()> {
    let (wanted, given) = (elements.iter().map(|it| Type::tensor(sizes, *it)).collect_vec(), op.result_types(ir));
    ensure!(
        ir,
        op,
        given[..] == wanted,
        "must give '{}', not '{}'",
        wanted.iter().format(", "),
        given.iter().format(", ")
    );
    Ok(())
}

fn element(ir: &Ir, tensor: Value) -> Type {
    tensor.ty(ir).element()
}

/// In how many places the windows fit, along each of the sizes.
fn places(ir: &Ir, op: Op, windows: Result<List<Window>, String>, sizes: &[i64]) -> Result<List<i64>> {
    let windows = windows.map_err(|mistake| op.error(ir, mistake))?;
    let places = windows.iter().zip(sizes).map(|(window, size)| window.places(*size));
    places.collect::<Option<_>>().ok_or_else(|| op.error(ir, "pads or dilates a dimension to 2^48 or more"))
}

impl Verify for CompareOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let element = element(ir, self.lhs(ir));
        let orders = match element {
            _ if element.float_kind().is_some() => &[ComparisonType::Float, ComparisonType::TotalOrder][..],
            _ if element.is_unsigned() || element == Type::I1 => &[ComparisonType::Unsigned],
            _ => &[ComparisonType::Signed],
        };
        let order = self.compare_type(ir).filter(|order| *order != ComparisonType::NoType).unwrap_or(orders[0]);
        ensure!(ir, self, orders.contains(&order), "cannot compare '{element}' as {order}");
        Ok(())
    }
}

impl Verify for TopKOp {
    fn verify(self, ir: &Ir) -> Result<()> {
        let (operand, k) = (self.operand(ir), self.k(ir));
        let split = shape(ir, operand).split_last().filter(|(size, _)| (0..=**size).contains(&k));
        let (_, outer) =
            split.ok_or_else(|| self.error(ir, format_args!("cannot take {k} of '{}'", operand.ty(ir))))?;
        gives(ir, *self, &[outer, &[k]].concat(), &[element(ir, operand), Type::I32])
    }
}
