//! Printing an op by its declared format.

use super::OpPrinter;
use super::op::Entry;
use crate::define::{Datum, Directive, IntoDatum};
use crate::schema::{Argument, Arity, AttrStyle, Element, Group, Item, OpFormat, Values};
use crate::{Attr, AttrKind, Block, List, Region, Value, types_of};

impl OpPrinter<'_> {
    #[inline]
    fn values(&self, values: Values) -> List<Value> {
        match values {
            Values::Operand(group) => self.op.operand_group(self.ir, group.into()),
            Values::Result(group) => self.op.result_group(self.ir, group.into()),
            Values::AllOperands => self.op.operands(self.ir),
            Values::AllResults => self.op.results(self.ir),
        }
    }

    #[inline]
    fn arity(&self, values: Values) -> Arity {
        let schema = &self.op.def(self.ir).schema;
        match values {
            Values::Operand(group) => schema.operands[usize::from(group)].arity,
            Values::Result(group) => schema.results[usize::from(group)].arity,
            Values::AllOperands | Values::AllResults => Arity::Variadic,
        }
    }

    fn item_regions(&self, item: &Item) -> List<Region> {
        let (all, groups) = (self.op.regions(self.ir), self.op.def(self.ir).schema.regions);
        let Item::Region(index) = *item else { return all };
        all.into_iter()
            .skip(index.into())
            .take(if groups[usize::from(index)].variadic { usize::MAX } else { 1 })
            .collect()
    }

    fn item_successors(&self, item: &Item) -> List<Block> {
        let (all, groups) = (self.op.successors(self.ir), self.op.def(self.ir).schema.successors);
        let Item::Successor(index) = *item else { return all };
        all.into_iter()
            .skip(index.into())
            .take(if groups[usize::from(index)].variadic { usize::MAX } else { 1 })
            .collect()
    }

    /// Whether the item has something to print that is not a default.
    #[inline]
    fn has(&self, item: &Item) -> bool {
        let (ir, op) = (self.ir, self.op);
        match *item {
            Item::Slot(index, _) => {
                op.stored_slot(ir, index.into()).is_some_and(|attr| Some(attr) != op.def(ir).default(index.into()))
            }
            Item::Operands(values @ Values::Operand(group)) if matches!(self.arity(values), Arity::Nested(_)) => {
                !op.nested_operands(ir, group.into()).is_empty()
            }
            Item::Operands(values) | Item::Types(values, _) | Item::FunctionalType(values, _) => {
                !self.values(values).is_empty()
            }
            Item::Region(index) if !op.def(ir).schema.regions[usize::from(index)].variadic => {
                !op.region(ir, index.into()).is_empty(ir)
            }
            Item::Region(_) | Item::AllRegions => !self.item_regions(item).is_empty(),
            Item::Successor(_) | Item::AllSuccessors => !self.item_successors(item).is_empty(),
            Item::Custom(_, arguments) => {
                arguments.iter().any(|argument| matches!(argument, Argument::Bound(item) if self.has(item)))
            }
            Item::Group(group) => self.has(&group.anchor),
            _ => false,
        }
    }

    /// Whether a group would leave out something that the op has, since only its anchor decides.
    #[inline]
    pub(super) fn would_lose(&self, elements: &[Element]) -> bool {
        elements.iter().any(|element| matches!(element.item, Item::Group(group) if self.group_would_lose(group)))
    }

    fn group_would_lose(&self, group: &Group) -> bool {
        let is_other = |element: &Element| !matches!(element.item, Item::Literal(_)) && element.item != group.anchor;
        if group.otherwise.is_empty() && !group.then.iter().any(is_other) {
            return false;
        }
        let is_taken = self.has(&group.anchor) != group.inverted;
        let [shown, hidden] = if is_taken { [group.then, group.otherwise] } else { [group.otherwise, group.then] };
        hidden.iter().any(|element| self.has(&element.item)) || self.would_lose(shown)
    }

    /// Whether the item would run into the word before it. Spacing is worked out as if every group were printed.
    #[inline]
    fn would_join(&self, item: &Item) -> bool {
        let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let starts_word = match *item {
            Item::Literal(token) => token.starts_with(is_letter),
            Item::Slot(_, AttrStyle::Untyped(ty)) => ty != "none",
            Item::Slot(_, AttrStyle::Keyword(..) | AttrStyle::Type) => true,
            Item::Types(_, None) => self.out.ends_with(is_letter) && self.has(item),
            _ => false,
        };
        // A number ends by itself, as in `4x`.
        let is_name =
            || self.out.trim_end_matches(char::is_numeric).ends_with(|it| is_letter(it) || "%^#".contains(it));
        starts_word && self.out.ends_with(is_letter) && is_name()
    }

    pub(super) fn format_elements(&mut self, elements: &[Element], format: &OpFormat) {
        let (ir, op) = (self.ir, self.op);
        for Element { spaced, item } in elements {
            if let Item::Slot(index, style) = *item
                && (style == AttrStyle::Presence || op.stored_slot(ir, index.into()).is_none())
            {
                continue;
            }
            if *spaced || self.would_join(item) {
                self.out.push(' ');
            }
            match *item {
                Item::Literal(token) => self.text(token),
                Item::Operands(values @ Values::Operand(group)) if self.arity(values) == Arity::One => {
                    self.value(op.single_operand(ir, group.into()));
                }
                Item::Types(values @ Values::Result(group), None) if self.arity(values) == Arity::One => {
                    self.ty(op.single_result(ir, group.into()).ty(ir));
                }
                Item::Group(group) => {
                    let chosen = if self.has(&group.anchor) != group.inverted { group.then } else { group.otherwise };
                    if !chosen.is_empty() {
                        self.format_elements(chosen, format);
                    }
                }
                Item::AttrDict { .. }
                    if op.data(ir).extra.is_none() && op.raw_slots(ir).len() == format.shown.len() => {}
                _ => self.rare_item(item, format),
            }
        }
    }

    /// The attributes that a dictionary in the format prints.
    fn unshown(&self, format: &OpFormat, declared: bool, extra: bool) -> smallvec::SmallVec<[(&'static str, Attr); 4]> {
        let schema = &self.op.def(self.ir).schema;
        let lumped = |wanted: Values| {
            let lumps = |item: &Item| matches!(*item, Item::Operands(all) | Item::Types(all, _) | Item::FunctionalType(_, all) if all == wanted && matches!((item, wanted), (Item::Operands(_), _) | (_, Values::AllResults)));
            format.elements.iter().any(|element| lumps(&element.item))
        };
        self.other_attrs(|index, name| match name {
            _ if index == usize::MAX => !extra,
            "operandSegmentSizes" => !declared || !lumped(Values::AllOperands),
            "resultSegmentSizes" => !declared || !lumped(Values::AllResults),
            _ => {
                let holds_sizes = schema.operands.iter().any(|group| group.arity == Arity::Nested(index as u16));
                !declared || holds_sizes || format.shown.contains(&(index as u16))
            }
        })
    }

    fn rare_item(&mut self, item: &Item, format: &OpFormat) {
        let (ir, op) = (self.ir, self.op);
        match *item {
            Item::Space => self.text(" "),
            Item::Newline => self.newline(),
            Item::Operands(values) | Item::Types(values, _) => {
                let lists = match (values, self.arity(values)) {
                    (Values::Operand(group), Arity::Nested(_)) => op.nested_operands(ir, group.into()),
                    _ => return self.value_list(item, &self.values(values)),
                };
                for (index, list) in lists.iter().enumerate() {
                    self.text(if index > 0 { ", (" } else { "(" });
                    self.value_list(item, list);
                    self.text(")");
                }
            }
            Item::FunctionalType(inputs, results) => {
                let (inputs, results) = (types_of(ir, &self.values(inputs)), types_of(ir, &self.values(results)));
                self.signature(&inputs, &results);
            }
            Item::Slot(index, style) => {
                op.slot(ir, index.into()).into_iter().for_each(|attr| self.styled_attr(attr, style))
            }
            Item::Region(_) | Item::AllRegions => {
                for (index, region) in self.item_regions(item).into_iter().enumerate() {
                    let last = region.entry(ir).and_then(|block| block.last(ir));
                    let is_bare =
                        |last: crate::Op| last.operand_count(ir) + last.result_count(ir) + last.attrs(ir).count() == 0;
                    let implicit = op.def(ir).schema.implicit_terminator.is_some() && last.is_some_and(is_bare);
                    self.text(if index > 0 { ", " } else { "" });
                    self.blocks(region, Entry::Arguments, !implicit);
                }
            }
            Item::Successor(_) | Item::AllSuccessors => self.print(self.item_successors(item)),
            Item::AttrDict { keyword } => {
                let declared = !format.elements.iter().any(|element| matches!(element.item, Item::PropDict));
                self.dictionary_after(
                    if keyword { " attributes " } else { " " },
                    &self.unshown(format, declared, true),
                );
            }
            Item::PropDict => {
                let properties = self.unshown(format, true, false);
                self.dictionary_after(" <", &properties);
                self.text(if properties.is_empty() { "" } else { ">" });
            }
            Item::Clauses(clauses) => {
                for clause in clauses {
                    if clause.iter().any(|element| self.has(&element.item)) {
                        self.text(if clause[0].spaced { "" } else { " " });
                        self.format_elements(clause, format);
                    }
                }
            }
            Item::Custom(link, arguments) => {
                let datum = |(Argument::Bound(item) | Argument::Ref(item)): &Argument| self.datum(item, format);
                let arguments: Vec<Datum> = arguments.iter().map(datum).collect();
                if let Some(Directive::Op { print, .. }) = link.get() {
                    print(self, &arguments);
                }
            }
            _ => {}
        }
    }

    fn value_list(&mut self, item: &Item, values: &[Value]) {
        let ir = self.ir;
        match item {
            Item::Types(_, None) => self.separated(values, |p, value| p.ty(value.ty(ir))),
            Item::Types(_, Some(_)) => self.separated(values, |p, value| p.stripped_type(value.ty(ir))),
            _ => self.print(values),
        }
    }

    fn styled_attr(&mut self, attr: Attr, style: AttrStyle) {
        match (style, attr.kind()) {
            (AttrStyle::Stripped(_), _) => self.stripped_attr(attr),
            (AttrStyle::Untyped(_), _) => self.untyped_attr(attr),
            (AttrStyle::SymbolName, AttrKind::String(bytes, _)) => self.symbol_name(&String::from_utf8_lossy(bytes)),
            (AttrStyle::Keyword(schema, _), _) => {
                self.enum_value(schema, crate::define::FromAttr::from_attr(attr).unwrap_or(0))
            }
            (AttrStyle::Bracketed(_), AttrKind::DenseArray(element, values)) => {
                self.text("[");
                self.array_elements(*element, values);
                self.text("]");
            }
            _ => self.attr(attr),
        }
    }

    /// What a custom directive gets for an argument.
    fn datum(&self, item: &Item, format: &OpFormat) -> Datum {
        let (ir, op, schema) = (self.ir, self.op, &self.op.def(self.ir).schema);
        match *item {
            Item::Operands(values) | Item::Types(values, _) => {
                let one = |value: Value| {
                    if let Item::Types(..) = item { Datum::Type(value.ty(ir)) } else { Datum::Value(value) }
                };
                let list = |values: List<Value>| Datum::List(values.into_iter().map(one).collect());
                match (values, self.arity(values)) {
                    (Values::Operand(group), Arity::Nested(_)) => {
                        Datum::List(op.nested_operands(ir, group.into()).into_iter().map(list).collect())
                    }
                    (_, Arity::One | Arity::Optional) => {
                        self.values(values).first().copied().map(one).unwrap_or_default()
                    }
                    _ => list(self.values(values)),
                }
            }
            Item::Slot(index, _) => op.slot(ir, index.into()).into_datum(),
            Item::Region(index) if !schema.regions[usize::from(index)].variadic => {
                op.region(ir, index.into()).into_datum()
            }
            Item::Successor(index) if !schema.successors[usize::from(index)].variadic => {
                op.successor(ir, index.into()).into_datum()
            }
            Item::Region(_) | Item::AllRegions => self.item_regions(item).into_datum(),
            Item::Successor(_) | Item::AllSuccessors => self.item_successors(item).into_datum(),
            _ => Attr::dictionary(self.unshown(format, true, true).into_iter().map(|(name, attr)| (name.into(), attr)))
                .into_datum(),
        }
    }
}
