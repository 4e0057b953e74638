//! The aliases of location attributes, affine maps, sets, and the attributes whose specs ask for one.

use std::num::NonZeroU32;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Printer;
use crate::{Attr, AttrKind, Ir, List, Op, Type, with_stack};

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

/// How an attribute is named: `#name`, `#name1` and so on.
#[derive(Clone, Copy)]
struct Alias {
    name: &'static str,
    number: usize,
    /// One more than that of the deepest alias inside it, with a level for each attribute between.
    depth: u32,
}

#[derive(Default)]
pub(super) struct Aliases {
    /// In order of first use, until they are sorted.
    known: IndexMap<Attr, Alias, FxBuildHasher>,
    counts: FxHashMap<&'static str, usize>,
    /// The greatest depth among what the current attribute has printed.
    depth: u32,
    /// Within a definition, the parts of a location have aliases too.
    pub is_defining: bool,
}

impl Aliases {
    fn next_number(&mut self, name: &'static str) -> usize {
        let count = self.counts.entry(name).or_default();
        std::mem::replace(count, *count + 1)
    }

    /// Puts each alias after those that it uses, and numbers them in that order, as MLIR does. It says whether the
    /// text must be printed again, since numbers that it holds may have changed.
    pub fn sort(&mut self) -> bool {
        self.known.sort_by(|_, a, _, b| (a.depth, a.name).cmp(&(b.depth, b.name)));
        self.counts.clear();
        for index in 0..self.known.len() {
            self.known[index].number = self.next_number(self.known[index].name);
        }
        self.known.iter().any(|(attr, alias)| alias.depth > 1 || !attr.params().is_empty())
    }
}

fn alias_name(attr: Attr) -> Option<&'static str> {
    match attr.kind() {
        AttrKind::Location(_) => Some("loc"),
        AttrKind::AffineMap(_) => Some("map"),
        AttrKind::IntegerSet(_) => Some("set"),
        AttrKind::Dialect(def, _) if def.schema.has_alias && def.schema.self_type.is_none() => {
            // A final digit would run into the number.
            def.schema.name.rsplit('.').next().filter(|name| !name.ends_with(|last: char| last.is_ascii_digit()))
        }
        _ => None,
    }
}

impl Printer {
    /// Prints the attribute's alias if it has one, and otherwise calls `in_full`.
    pub(super) fn alias_or(&mut self, attr: Attr, in_full: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.aliases.depth);
        let depth = match alias_name(attr).filter(|_| !self.options.local_scope) {
            Some(name) => {
                let alias = self.aliases.known.get(&attr).copied().unwrap_or_else(|| self.new_alias(attr, name));
                self.alias(alias);
                alias.depth
            }
            None => {
                with_stack(|| in_full(self));
                self.aliases.depth + u32::from(self.aliases.depth > 0)
            }
        };
        self.aliases.depth = outer.max(depth);
    }

    fn alias(&mut self, Alias { name, number, .. }: Alias) {
        self.print(("#", name, Some(number).filter(|number| *number > 0)));
    }

    fn definition(&mut self, attr: Attr) {
        let outer = std::mem::replace(&mut self.aliases.is_defining, true);
        with_stack(|| self.other_attr(attr));
        self.aliases.is_defining = outer;
    }

    /// Finds the aliases inside it, by printing it and taking that back.
    fn new_alias(&mut self, attr: Attr, name: &'static str) -> Alias {
        let (start, number) = (self.out.len(), self.aliases.next_number(name));
        let (index, _) = self.aliases.known.insert_full(attr, Alias { name, number, depth: 1 });
        self.definition(attr);
        self.out.truncate(start);
        self.aliases.known[index].depth += self.aliases.depth;
        self.aliases.known[index]
    }

    /// The definitions of the aliases that were used.
    pub(super) fn alias_definitions(&mut self) -> String {
        let start = self.out.len();
        for (attr, alias) in self.aliases.known.clone() {
            self.alias(alias);
            self.text(" = ");
            self.definition(attr);
            self.text("\n");
        }
        self.out.split_off(start)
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
