//! The aliases of location attributes, affine maps, sets, and the attributes whose specs ask for one.

use std::num::NonZeroU32;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Printer;
use crate::{Attr, AttrKind, Ir, List, Loc, Op, Type, with_stack};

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
    /// Whether only the locations of ops use it, so that it is defined after the module.
    is_late: bool,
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
    /// Whether an op's location is being printed.
    in_op_location: bool,
    /// Whether what has no alias yet is printed in full.
    is_closed: bool,
    /// What was printed in full for that reason. A later use may still give it an alias.
    passed_over: Vec<Attr>,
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
        let mut is_stale = self.known.iter().any(|(attr, alias)| alias.depth > 1 || !attr.params().is_empty());
        for attr in self.passed_over.drain(..) {
            if let Some(alias) = self.known.get_mut(&attr) {
                (alias.is_late, is_stale) = (false, true);
            }
        }
        is_stale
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
        let mut name = alias_name(attr).filter(|_| !self.options.local_scope);
        if name.is_some() && self.aliases.is_closed && !self.aliases.known.contains_key(&attr) {
            self.aliases.passed_over.push(attr);
            (name, self.parts.is_numbered) = (None, true);
        }
        let depth = match name {
            Some(name) => {
                let index = self.aliases.known.get_index_of(&attr).unwrap_or_else(|| self.new_alias(attr, name));
                self.aliases.known[index].is_late &= self.aliases.in_op_location;
                self.parts.is_numbered = true;
                let alias = self.aliases.known[index];
                self.alias(alias);
                alias.depth
            }
            None => {
                in_full(self);
                self.aliases.depth + u32::from(self.aliases.depth > 0)
            }
        };
        self.aliases.depth = outer.max(depth);
    }

    /// As in MLIR, the attributes of an argument use only the aliases that something else asks for.
    pub(super) fn without_new_aliases(&mut self, attrs: Attr) {
        self.aliases.is_closed = true;
        self.attr(attrs);
        self.aliases.is_closed = false;
    }

    fn alias(&mut self, Alias { name, number, .. }: Alias) {
        self.print(("#", name, Some(number).filter(|number| *number > 0)));
    }

    fn definition(&mut self, attr: Attr) {
        let outer = (self.aliases.is_defining, self.parts.is_inside);
        (self.aliases.is_defining, self.parts.is_inside) = (true, true);
        with_stack(|| self.other_attr(attr));
        (self.aliases.is_defining, self.parts.is_inside) = outer;
    }

    /// Finds the aliases inside it, by printing it and taking that back.
    fn new_alias(&mut self, attr: Attr, name: &'static str) -> usize {
        let (start, number) = (self.out.len(), self.aliases.next_number(name));
        let (index, _) = self.aliases.known.insert_full(attr, Alias { name, number, depth: 1, is_late: true });
        self.definition(attr);
        self.out.truncate(start);
        self.aliases.known[index].depth += self.aliases.depth;
        index
    }

    /// Prints the location of an op, as an alias if there are aliases.
    pub(super) fn op_location(&mut self, loc: Loc) {
        if self.options.local_scope {
            return self.location(loc);
        }
        self.aliases.in_op_location = true;
        self.print(("loc(", Attr::new(AttrKind::Location(loc)), ")"));
        self.aliases.in_op_location = false;
    }

    /// Gives a location its number before it is printed, as MLIR does.
    pub(super) fn number_location(&mut self, loc: impl FnOnce() -> Loc, of_op: bool) {
        if self.options.debug_info && !self.options.local_scope {
            let start = self.out.len();
            if of_op {
                self.op_location(loc())
            } else {
                self.attr(Attr::new(AttrKind::Location(loc())))
            }
            self.out.truncate(start);
        }
    }

    /// Gives the first `distinct` numbers to the definitions before the module, in their order.
    pub(super) fn renumber_distinct(&mut self) {
        self.distinct.clear();
        let (start, known) = (self.out.len(), self.aliases.known.iter());
        let early: Vec<Attr> = known.filter(|(_, alias)| !alias.is_late).map(|(attr, _)| *attr).collect();
        early.into_iter().for_each(|attr| self.definition(attr));
        self.out.truncate(start);
    }

    /// The definitions of the aliases that were used: those that go before the module, and those that go after it.
    pub(super) fn alias_definitions(&mut self) -> [String; 2] {
        let (start, mut lines) = (self.out.len(), [Vec::new(), Vec::new()]);
        // From the last, since what an early alias uses must be early too.
        for index in (0..self.aliases.known.len()).rev() {
            let Some((&attr, &alias)) = self.aliases.known.get_index(index) else { continue };
            self.aliases.in_op_location = alias.is_late;
            self.alias(alias);
            self.text(" = ");
            self.definition(attr);
            self.text("\n");
            lines[usize::from(alias.is_late)].push(self.out.split_off(start));
        }
        self.aliases.in_op_location = false;
        lines.map(|lines| lines.into_iter().rev().collect())
    }

    /// In the generic form, MLIR numbers what is in an op's regions before what is on the op itself.
    pub(super) fn number_aliases(&mut self, ir: &Ir, root: Op) {
        let elided = self.options.elide_larger_than.replace(0);
        self.visit_op(ir, root, &mut Seen::default());
        self.options.elide_larger_than = elided;
        self.distinct.clear();
        self.parts.texts.clear();
    }

    fn visit_op(&mut self, ir: &Ir, op: Op, seen: &mut Seen) {
        self.number_location(|| op.loc(ir), true);
        for block in op.regions(ir).into_iter().flat_map(|region| region.blocks(ir)) {
            for argument in block.arguments(ir) {
                self.visit_type(argument.ty(ir), seen);
                self.number_location(|| argument.loc(ir), false);
            }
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
