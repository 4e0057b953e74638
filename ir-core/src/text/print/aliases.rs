//! The aliases of location attributes, affine maps and sets.

use std::num::NonZeroU32;

use super::Printer;
use crate::{Attr, Ir, List, Op, Type, with_stack};

pub(super) const ALIAS_NAMES: [&str; 3] = ["#loc", "#map", "#set"];

/// Which types and which attributes have been looked at, by id.
#[derive(Default)]
struct Seen([Vec<bool>; 2]);

impl Seen {
    #[inline]
    fn is_new(&mut self, table: usize, id: NonZeroU32) -> bool {
        let (table, index) = (&mut self.0[table], id.get() as usize);
        if table.len() <= index {
            table.resize(2 * index, false);
        }
        !std::mem::replace(&mut table[index], true)
    }
}

impl Printer {
    /// The definitions of the aliases that were used.
    pub(super) fn alias_definitions(&self) -> String {
        let mut header = Printer::new(super::PrintOptions { local_scope: true, ..self.options });
        for (name, attrs) in ALIAS_NAMES.into_iter().zip(&self.aliases) {
            for (number, attr) in attrs.iter().enumerate() {
                header.print((name, Some(number).filter(|number| *number > 0), " = ", *attr, "\n"));
            }
        }
        header.out
    }

    /// In the generic form, MLIR numbers what is in an op's regions before what is on the op itself.
    pub(super) fn number_aliases(&mut self, ir: &Ir, root: Op) {
        let elided = self.options.elide_larger_than.replace(0);
        self.visit_op(ir, root, &mut Seen::default());
        self.options.elide_larger_than = elided;
        self.distinct.clear();
    }

    fn visit_op(&mut self, ir: &Ir, op: Op, seen: &mut Seen) {
        for block in op.regions(ir).into_iter().flat_map(|region| region.blocks(ir)) {
            block.argument_types(ir).into_iter().for_each(|ty| self.visit_type(ty, seen));
            with_stack(|| block.ops(ir).for_each(|inner| self.visit_op(ir, inner, seen)));
        }
        op.iter_results(ir).for_each(|result| self.visit_type(result.ty(ir), seen));
        let mut attrs: List<(&str, Attr)> = op.attrs(ir).filter(|(_, attr)| seen.is_new(1, attr.0)).collect();
        attrs.sort_unstable_by_key(|(name, _)| *name);
        attrs.into_iter().for_each(|(_, attr)| self.attr(attr));
        self.out.clear();
    }

    #[inline]
    fn visit_type(&mut self, ty: Type, seen: &mut Seen) {
        if seen.is_new(0, ty.0) {
            self.ty(ty);
        }
    }
}
