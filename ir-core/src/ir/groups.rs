//! Which of an op's operands and results belong to each declared one.

use std::ops::Range;

use super::{Ir, Op, Value};
use crate::schema::{Arity, ValueGroup};
use crate::{Attr, List};

/// The range of each group among `total` values, or why they cannot be split.
pub(crate) fn split_groups(
    groups: &[ValueGroup],
    total: usize,
    sizes: Option<&[i64]>,
) -> Result<List<Range<usize>>, String> {
    let flexible = groups.iter().filter(|group| group.arity != Arity::One).count();
    let fixed = groups.len() - flexible;
    let mut each = 0;
    match sizes {
        Some(sizes) if sizes.len() != groups.len() => {
            return Err(format!("has {} segment sizes for {} declared {{}}s", sizes.len(), groups.len()));
        }
        Some(sizes) if sizes.iter().any(|size| *size < 0) || sizes.iter().sum::<i64>() != total as i64 => {
            return Err(format!("has {total} {{}}s, which its segment sizes {sizes:?} do not add up to"));
        }
        Some(_) => {}
        None if flexible == 0 && total != fixed => return Err(format!("expects {fixed} {{}}s, but has {total}")),
        None if total < fixed => return Err(format!("expects {fixed} or more {{}}s, but has {total}")),
        None if flexible == 0 => {}
        None if !(total - fixed).is_multiple_of(flexible) => return Err("needs variadic {}s of one size".into()),
        None => each = (total - fixed) / flexible,
    }
    let mut start = 0;
    let range = |(index, group): (usize, &ValueGroup)| {
        let size = sizes.map_or(if group.arity == Arity::One { 1 } else { each }, |sizes| sizes[index] as usize);
        start += size;
        start - size..start
    };
    Ok(groups.iter().enumerate().map(range).collect())
}

impl Op {
    #[inline]
    fn group_range(
        self,
        ir: &Ir,
        groups: &[ValueGroup],
        total: usize,
        slot: Option<usize>,
        group: usize,
    ) -> Range<usize> {
        if slot.is_none() && groups[..=group].iter().all(|group| group.arity == Arity::One) {
            return group..group + 1;
        }
        let sizes = slot.and_then(|slot| self.stored_slot(ir, slot)).and_then(Attr::as_dense_array);
        split_groups(groups, total, sizes).map_or(0..0, |ranges| ranges[group].clone())
    }

    /// Where a declared operand's values are among all operands.
    #[inline]
    pub fn operand_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let def = self.def(ir);
        self.group_range(ir, def.schema.operands, self.operand_count(ir), def.operand_sizes_slot(), group)
    }

    #[inline]
    pub(crate) fn result_range(self, ir: &Ir, group: usize) -> Range<usize> {
        let def = self.def(ir);
        self.group_range(ir, def.schema.results, self.result_count(ir), def.result_sizes_slot(), group)
    }

    #[doc(hidden)]
    #[inline]
    pub fn single_operand(self, ir: &Ir, group: usize) -> Value {
        self.operand(ir, self.operand_range(ir, group).start)
    }

    #[doc(hidden)]
    pub fn optional_operand(self, ir: &Ir, group: usize) -> Option<Value> {
        self.operand_range(ir, group).next().map(|index| self.operand(ir, index))
    }

    #[doc(hidden)]
    pub fn operand_group(self, ir: &Ir, group: usize) -> List<Value> {
        self.operand_range(ir, group).map(|index| self.operand(ir, index)).collect()
    }

    fn nested_sizes(self, ir: &Ir, group: usize) -> &'static [i64] {
        let Arity::Nested(slot) = self.def(ir).schema.operands[group].arity else { return &[] };
        self.stored_slot(ir, slot.into()).and_then(Attr::as_dense_array).unwrap_or(&[])
    }

    /// Where each list of a variadic of variadics is among all operands.
    pub fn nested_operand_ranges(self, ir: &Ir, group: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        self.nested_sizes(ir, group).iter().scan(self.operand_range(ir, group).start, |end, size| {
            let start = std::mem::replace(end, end.saturating_add(*size as usize));
            Some(start..*end)
        })
    }

    #[doc(hidden)]
    pub fn nested_operands(self, ir: &Ir, group: usize) -> Vec<List<Value>> {
        let mut values = self.operand_group(ir, group).into_iter();
        self.nested_sizes(ir, group).iter().map(|size| values.by_ref().take(*size as usize).collect()).collect()
    }

    #[doc(hidden)]
    #[inline]
    pub fn single_result(self, ir: &Ir, group: usize) -> Value {
        self.result(ir, self.result_range(ir, group).start)
    }

    #[doc(hidden)]
    pub fn optional_result(self, ir: &Ir, group: usize) -> Option<Value> {
        self.result_range(ir, group).next().map(|index| self.result(ir, index))
    }

    #[doc(hidden)]
    pub fn result_group(self, ir: &Ir, group: usize) -> List<Value> {
        self.result_range(ir, group).map(|index| self.result(ir, index)).collect()
    }
}
