//! Ops, regions and blocks.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use itertools::Itertools;
use smallvec::SmallVec;

use super::names::{Names, ValueName};
use super::parts::Part;
use super::{Piece, PrintOptions, Printable, Printer};
use crate::schema::Traits;
use crate::{Attr, Block, Ir, Op, Region, Value, with_stack};

/// Prints an op's custom syntax. It has all the methods of [`Printer`] too.
pub struct OpPrinter<'a> {
    pub(super) printer: Printer,
    pub(super) ir: &'a Ir,
    /// The op being printed.
    pub(super) op: Op,
    /// The op at the top, if its ops may be printed side by side.
    pub(super) root: Option<Op>,
    pub(super) names: Cow<'a, Names>,
    pub(super) default_dialect: Option<&'static str>,
}

/// When a region's entry block gets a label.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Entry {
    Hidden,
    /// If it has arguments.
    Arguments,
    /// Also if it is empty.
    Whole,
}

impl Deref for OpPrinter<'_> {
    type Target = Printer;

    fn deref(&self) -> &Printer {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    fn deref_mut(&mut self) -> &mut Printer {
        &mut self.printer
    }
}

impl AsMut<Printer> for OpPrinter<'_> {
    fn as_mut(&mut self) -> &mut Printer {
        &mut self.printer
    }
}

impl Op {
    /// The op's text. Only an op that verifies may be printed in the custom form.
    pub fn to_text(self, ir: &Ir, options: PrintOptions) -> String {
        Piece::concat(&self.text_pieces(ir, options))
    }

    pub(crate) fn text_pieces(self, ir: &Ir, options: PrintOptions) -> Vec<Piece> {
        let is_top = self.parent(ir).is_none();
        let scope = self.ancestors(ir).find(|op| op.has(ir, Traits::ISOLATED_FROM_ABOVE)).unwrap_or(self);
        let printer = Printer::new(PrintOptions { local_scope: options.local_scope || !is_top, ..options });
        let root = Some(self).filter(|_| self == scope && self.region_count(ir) == 1);
        let names = Cow::Owned(Names::new(ir, scope, options.generic, root.is_some()));
        let mut p = OpPrinter { printer, ir, op: self, root, names, default_dialect: Some("builtin") };
        if options.generic && !p.options.local_scope {
            p.number_aliases(ir, self);
        }
        p.whole_op(self);
        let is_renumbered = p.aliases.sort();
        if is_renumbered {
            p.take_done();
            p.renumber_distinct();
        }
        let [early, late] = p.alias_definitions();
        if is_renumbered {
            p.whole_op(self);
        }
        p.print(("\n", &*late));
        ir.resources.iter().filter(|_| is_top).for_each(|section| p.print(("\n", *section, "\n")));
        std::iter::once(Piece::Text(early)).chain(p.take_pieces()).collect()
    }
}

impl<'a> OpPrinter<'a> {
    /// The IR that is being printed.
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The op being printed.
    pub fn op(&self) -> Op {
        self.op
    }

    /// Prints what [`Printer::print`] does, and also values and the names of blocks.
    #[inline]
    pub fn print(&mut self, item: impl Printable<Self>) {
        item.print_to(self);
    }

    #[inline]
    fn value_name(&mut self, name: ValueName) {
        match name {
            ValueName::Number(number) => self.printer.print(("%", number)),
            ValueName::Argument(number) => self.printer.print(("%arg", number)),
            ValueName::Text(start) => self.printer.print(("%", self.names.text(start))),
            ValueName::Unknown | ValueName::Continued => self.text("<<UNKNOWN SSA VALUE>>"),
        }
    }

    #[inline]
    pub(super) fn value(&mut self, value: Value) {
        let name = |index| self.names.value(Value { index, ..value });
        if name(value.index) != ValueName::Continued && name(value.index + 1) != ValueName::Continued {
            return self.value_name(name(value.index));
        }
        // Nearly always the group starts at the op's first result.
        let first = value.index - value.position(self.ir) as u32;
        let chosen = value.defining_op(self.ir).is_some_and(|op| op.def(self.ir).hooks.result_name.is_some());
        let start =
            (first..=value.index).rev().take_while(|_| chosen).find(|index| name(*index) != ValueName::Continued);
        self.value_name(name(start.unwrap_or(first)));
        self.print(("#", value.index - start.unwrap_or(first)));
    }

    pub(super) fn label(&mut self, block: Block) {
        self.printer.print(("^bb", self.names.block(block)));
    }

    /// `%name: type {attributes}`.
    pub fn argument(&mut self, value: Value, attrs: Option<Attr>) {
        let ir = self.ir;
        self.print((value, ": ", value.ty(ir)));
        if let Some(attrs) = attrs {
            self.text(" ");
            self.part(Part::ArgumentAttrs(attrs));
        }
        self.number_location(|| value.loc(ir), false);
        if self.options.debug_info {
            self.text(" ");
            self.location(value.loc(ir));
        }
    }

    /// The attributes that are set, are not at their defaults and are not `hidden`, sorted by name.
    pub(super) fn other_attrs(&self, hidden: impl Fn(usize, &str) -> bool) -> SmallVec<[(&'static str, Attr); 4]> {
        let (ir, op, def) = (self.ir, self.op, self.op.def(self.ir));
        let mut attrs = SmallVec::new();
        for (index, slot) in def.schema.slots.iter().enumerate().filter(|(index, slot)| !hidden(*index, slot.name)) {
            attrs.extend(
                op.stored_slot(ir, index)
                    .filter(|attr| Some(*attr) != def.default(index))
                    .map(|attr| (slot.name, attr)),
            );
        }
        let extra = op.extra_attrs(ir).iter().map(|(name, attr)| (name.as_str(), *attr));
        attrs.extend(extra.filter(|(name, _)| !hidden(usize::MAX, name)));
        attrs.sort_unstable_by_key(|(name, _)| *name);
        attrs
    }

    pub(super) fn dictionary_after(&mut self, before: &str, attrs: &[(&str, Attr)]) {
        if !attrs.is_empty() {
            self.text(before);
            self.entries(attrs.iter().copied());
        }
    }

    /// ` {…}`, with the op's attributes other than those `shown` and those at their defaults.
    pub fn attr_dict(&mut self, shown: &[&str]) {
        self.dictionary_after(" ", &self.other_attrs(|_, name| shown.contains(&name)));
    }

    /// The same, after the keyword `attributes`.
    pub fn attr_dict_with_keyword(&mut self, shown: &[&str]) {
        self.dictionary_after(" attributes ", &self.other_attrs(|_, name| shown.contains(&name)));
    }

    /// Indents the lines that `print` starts by one more level.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    /// A region with the arguments of its entry block.
    pub fn region(&mut self, region: Region) {
        self.blocks(region, Entry::Arguments, true);
    }

    /// A region whose entry arguments are printed elsewhere, with or without its terminator.
    pub fn region_body(&mut self, region: Region, terminator: bool) {
        self.blocks(region, Entry::Hidden, terminator);
    }

    pub(super) fn blocks(&mut self, region: Region, entry: Entry, terminator: bool) {
        let (ir, owner) = (self.ir, self.op);
        // MLIR does not read a default dialect inside the generic form.
        let default_dialect = owner.def(ir).schema.default_dialect.filter(|_| entry != Entry::Whole);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, default_dialect);
        let predecessors = if region.has_one_block(ir) { Default::default() } else { region.predecessors(ir) };
        self.text("{");
        for block in region.blocks(ir) {
            let is_implied = || owner.has(ir, Traits::SINGLE_BLOCK | Traits::NO_TERMINATOR);
            let shows_empty =
                block.first(ir).is_none() && (entry == Entry::Whole || entry == Entry::Arguments && !is_implied());
            if !block.is_entry(ir) || entry != Entry::Hidden && block.argument_count(ir) > 0 || shows_empty {
                let sources = predecessors.get(&block).into_iter().flatten().map(|(branch, _)| branch.block(ir));
                self.header(block, &sources.sorted_by_key(|source| self.names.block(*source)).collect_vec());
            }
            let hidden = block.terminator(ir).filter(|last| !terminator && last.extra_attrs(ir).is_empty());
            self.indent += 2;
            let ops = block.ops(ir).filter(|op| Some(*op) != hidden);
            match self.root == Some(owner) {
                true => self.outermost_ops(&ops.collect_vec()),
                false => with_stack(|| ops.for_each(|op| self.op_on_a_line(op))),
            }
            self.indent -= 2;
        }
        self.newline();
        self.text("}");
        (self.op, self.default_dialect) = (owner, outer_dialect);
    }

    fn header(&mut self, block: Block, sources: &[Block]) {
        self.newline();
        self.label(block);
        let arguments = block.arguments(self.ir);
        for (index, argument) in arguments.iter().enumerate() {
            self.text(if index == 0 { "(" } else { ", " });
            self.argument(*argument, None);
        }
        self.text(if arguments.is_empty() { ":" } else { "):" });
        match sources {
            [] if block.is_entry(self.ir) => {}
            [] => self.text("  // no predecessors"),
            [only] => self.print(("  // pred: ", *only)),
            _ => self.print(("  // ", sources.len(), " preds: ", sources)),
        }
    }

    #[inline]
    fn results(&mut self, op: Op) {
        let mut results = op.iter_results(self.ir).peekable();
        while let Some(first) = results.next() {
            self.value_name(self.names.value(first));
            let more =
                std::iter::from_fn(|| results.next_if(|next| self.names.value(*next) == ValueName::Continued)).count();
            if more > 0 {
                self.print((":", more + 1));
            }
            self.text(if results.peek().is_some() { ", " } else { " = " });
        }
    }

    #[inline]
    pub(super) fn op_on_a_line(&mut self, op: Op) {
        self.end_piece_if_long();
        self.newline();
        self.whole_op(op);
    }

    /// An op inside the one being printed, on this line and without the names of its results.
    pub fn inline_op(&mut self, op: Op) {
        let outer = self.op;
        self.nameless_op(op);
        self.op = outer;
    }

    fn whole_op(&mut self, op: Op) {
        self.results(op);
        self.nameless_op(op);
    }

    fn nameless_op(&mut self, op: Op) {
        let (ir, def) = (self.ir, op.def(self.ir));
        self.op = op;
        self.number_location(|| op.loc(ir), true);
        let lacks_syntax = || def.schema.format.map_or(def.hooks.print.is_none(), |it| self.would_lose(it.elements));
        if self.options.generic || lacks_syntax() {
            self.generic_op(op);
        } else {
            let short =
                self.default_dialect.and_then(|dialect| def.schema.name.strip_prefix(dialect)?.strip_prefix('.'));
            self.text(short.filter(|short| !short.contains('.')).unwrap_or(def.schema.name));
            match (&def.schema.format, def.hooks.print) {
                (Some(format), _) => self.format_elements(format.elements, format),
                (None, print) => print.into_iter().for_each(|print| print(op, self)),
            }
        }
        if self.options.debug_info {
            self.text(" ");
            self.op_location(op.loc(ir));
        }
    }

    fn generic_op(&mut self, op: Op) {
        let (ir, schema) = (self.ir, &op.def(self.ir).schema);
        let unregistered = schema.traits.contains(Traits::UNREGISTERED);
        if unregistered {
            self.string(schema.name)
        } else {
            self.print(("\"", schema.name, "\""))
        }
        self.print(("(", op.operands(ir), ")"));
        if op.successor_count(ir) > 0 {
            self.print(("[", op.successors(ir), "]"));
        }
        let slots = schema.slots.iter().enumerate();
        let mut properties: SmallVec<[_; 4]> =
            slots.filter_map(|(index, slot)| Some((slot.name, op.stored_slot(ir, index)?))).collect();
        properties.sort_unstable_by_key(|(name, _)| *name);
        match properties[..] {
            [] => {}
            [(_, whole)] if unregistered => self.print((" <", whole, ">")),
            _ => {
                self.dictionary_after(" <", &properties);
                self.text(">");
            }
        }
        for index in 0..op.region_count(ir) {
            self.text(if index == 0 { " (" } else { ", " });
            self.blocks(op.region(ir, index), Entry::Whole, true);
        }
        self.text(if op.region_count(ir) > 0 { ")" } else { "" });
        self.print(op.data(ir).extra.map(|extra| (" ", extra)));
        self.text(" : ");
        self.signature(&op.operand_types(ir), &op.result_types(ir));
    }
}
