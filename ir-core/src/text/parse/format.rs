//! Reading an op by its declared format.

use std::sync::LazyLock;

use regex_lite::Regex;
use smallvec::SmallVec;

use super::data::is_space;
use super::{OpParser, Operand};
use crate::define::{AttrDef, Datum, Directive, Draft, IntoDatum, Scope, TypeDef, ty};
use crate::ir::split_groups;
use crate::schema::{Argument, Arity, AttrStyle, Element, Item, OpFormat, OpSchema, Presence, Term, Traits, Values};
use crate::{Attr, Block, Error, List, OpState, Region, Result, Type};

/// What has been read of an op, each with the variable that it belongs to.
#[derive(Default)]
struct Parts {
    operands: SmallVec<[(Values, Operand); 4]>,
    types: SmallVec<[(Values, Type); 6]>,
    regions: Vec<(u16, Region)>,
    successors: Vec<(u16, Block)>,
}

#[inline]
fn tagged<K: PartialEq + Copy, T: Copy>(items: &[(K, T)], key: K) -> impl Iterator<Item = T> + Clone {
    items.iter().filter(move |(tag, _)| *tag == key).map(|(_, item)| *item)
}

#[inline]
fn arity(schema: &OpSchema, values: Values) -> Arity {
    match values {
        Values::Operand(group) => schema.operands[usize::from(group)].arity,
        Values::Result(group) => schema.results[usize::from(group)].arity,
        Values::AllOperands | Values::AllResults => Arity::Variadic,
    }
}

struct Reading<'a>(&'a OpState, &'a Parts);

impl Draft for Reading<'_> {
    fn state(&self) -> &OpState {
        self.0
    }

    fn types(&self, values: Values) -> List<Type> {
        let (Reading(state, parts), own) = (self, tagged(&self.1.types, values).collect::<List<_>>());
        let (group, groups, all) = match values {
            Values::Operand(group) if own.is_empty() => (group, state.def.schema.operands, Values::AllOperands),
            Values::Result(group) if own.is_empty() => (group, state.def.schema.results, Values::AllResults),
            _ => return own,
        };
        let all: List<Type> = tagged(&parts.types, all).collect();
        split_groups(groups, all.len(), None).map_or(own, |ranges| all[ranges[usize::from(group)].clone()].into())
    }
}

impl OpParser<'_> {
    pub(super) fn formatted(&mut self, format: &OpFormat) -> Result<()> {
        let mut parts = Parts::default();
        self.format_elements(format.elements, &mut parts)?;
        self.infer_types(format, &mut parts)?;
        self.resolve_operands(&parts)?;
        self.resolve_results(&parts)?;
        self.place_regions(&parts);
        parts.successors.sort_by_key(|(index, _)| *index);
        self.state.successors.extend(parts.successors.iter().map(|(_, block)| *block));
        Ok(())
    }

    #[inline]
    fn format_elements(&mut self, elements: &[Element], parts: &mut Parts) -> Result<()> {
        elements.iter().try_for_each(|element| self.item(&element.item, parts))
    }

    /// Whether the text goes on with the item.
    fn starts(&self, item: &Item) -> bool {
        matches!(item, Item::Slot(_, AttrStyle::Presence)) || self.could_start(item) && !self.sees_statement()
    }

    /// Whether a later line starts with an op's results, a generic op or a block's label. What an op leaves out at its
    /// end must not be looked for there.
    fn sees_statement(&self) -> bool {
        static START: LazyLock<Regex> = LazyLock::new(|| {
            let (name, results) = (r"[\w$.-]+", r"(\s*:\s*\d+)?\s*");
            let label = format!(r"\^{name}(\s*\(.*\))?\s*:\s*(//.*)?\n");
            Regex::new(&format!(r#"^(%{name}{results}(,\s*%{name}{results})*=|"[^"\n]*"\s*\(|{label})"#))
                .expect("it is valid")
        });
        let is_new_line = matches!(self.peek(), b'%' | b'"' | b'^') && self.text[self.last_end..self.at].contains('\n');
        let line_end = || memchr::memchr(b'\n', self.rest()).map_or(self.text.len(), |length| self.at + length + 1);
        is_new_line && START.is_match(&self.text[self.at..line_end()])
    }

    fn could_start(&self, item: &Item) -> bool {
        match *item {
            Item::Literal(token) => self.sees(token),
            Item::Operands(values) => {
                self.sees(if matches!(arity(&self.state.def.schema, values), Arity::Nested(_)) { "(" } else { "%" })
            }
            Item::Types(_, None) | Item::FunctionalType(..) => self.sees_type(),
            Item::Types(_, Some(name)) => self.sees("!") || self.sees_body(TypeDef::named(name)),
            Item::Slot(_, AttrStyle::Full) => self.sees_attr(),
            Item::Slot(_, AttrStyle::Opening(token)) => self.sees(token) || self.sees("#"),
            Item::Slot(_, AttrStyle::Type) => self.sees_type(),
            Item::Slot(_, AttrStyle::Untyped("none")) => self.sees("\""),
            Item::Slot(_, AttrStyle::Untyped(_)) => {
                self.sees_number() || ["true", "false", "\""].iter().any(|token| self.sees(token))
            }
            Item::Slot(_, AttrStyle::Stripped(name)) => self.sees("#") || self.sees_body(AttrDef::named(name)),
            Item::Slot(_, AttrStyle::SymbolName) => self.sees("@"),
            Item::Slot(_, AttrStyle::Keyword(schema, _)) => self.sees_case(schema),
            Item::Slot(_, AttrStyle::Bracketed(_)) => self.sees("["),
            Item::Region(_) | Item::AllRegions => self.sees("{"),
            Item::Successor(_) | Item::AllSuccessors => self.sees("^"),
            _ => true,
        }
    }

    /// Reads the item once if `many` is false, and otherwise for as long as commas follow.
    #[inline]
    fn repeat(&mut self, many: bool, mut read: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        read(self)?;
        while many && self.eat(",") {
            read(self)?;
        }
        Ok(())
    }

    #[inline]
    fn item(&mut self, item: &Item, parts: &mut Parts) -> Result<()> {
        let schema = &self.state.def.schema;
        match *item {
            Item::Literal(token) => self.expect(token),
            Item::Operands(values) | Item::Types(values, _) => {
                let read = |p: &mut Self| {
                    match *item {
                        Item::Types(_, None) => parts.types.push((values, p.ty()?)),
                        Item::Types(_, Some(name)) => parts.types.push((values, p.stripped_type(name)?)),
                        _ => parts.operands.push((values, p.operand()?)),
                    }
                    Ok(())
                };
                match arity(schema, values) {
                    Arity::One => self.repeat(false, read),
                    Arity::Nested(slot) => self.nested_lists(matches!(item, Item::Operands(_)).then_some(slot), read),
                    _ if !self.starts(item) => Ok(()),
                    arity => self.repeat(arity == Arity::Variadic, read),
                }
            }
            Item::AttrDict { keyword: false } => self.attr_dict(),
            Item::Group(group) => {
                let first = group.then.iter().position(|element| !is_space(&element.item)).unwrap_or(0);
                let (guard, start) = (&group.then[first].item, self.at);
                if !self.starts(guard) {
                    return self.format_elements(group.otherwise, parts);
                }
                self.item(guard, parts)?;
                // A directive is there if it reads anything.
                let absent = matches!(guard, Item::Custom(..)) && self.at == start;
                self.format_elements(if absent { group.otherwise } else { &group.then[first + 1..] }, parts)
            }
            _ => self.rare_item(item, parts),
        }
    }

    fn rare_item(&mut self, item: &Item, parts: &mut Parts) -> Result<()> {
        let schema = &self.state.def.schema;
        match *item {
            Item::FunctionalType(inputs, results) => {
                let (input_types, result_types) = self.signature()?;
                parts.types.extend(input_types.into_iter().map(|ty| (inputs, ty)));
                parts.types.extend(result_types.into_iter().map(|ty| (results, ty)));
            }
            Item::Slot(index, style)
                if schema.slots[usize::from(index)].presence == Presence::Required || self.starts(item) =>
            {
                let attr = self.styled_attr(style)?;
                self.state.set_slot(index.into(), attr);
            }
            Item::Region(_) | Item::AllRegions => {
                let index = if let Item::Region(index) = *item { index } else { u16::MAX };
                let many = schema.regions.get(usize::from(index)).is_none_or(|group| group.variadic);
                if !many || self.starts(item) {
                    self.repeat(many, |p| p.region(&[]).map(|region| parts.regions.push((index, region))))?;
                }
            }
            Item::Successor(_) | Item::AllSuccessors => {
                let index = if let Item::Successor(index) = *item { index } else { u16::MAX };
                let many = schema.successors.get(usize::from(index)).is_none_or(|group| group.variadic);
                if !many || self.starts(item) {
                    self.repeat(many, |p| p.successor().map(|block| parts.successors.push((index, block))))?;
                }
            }
            Item::AttrDict { .. } => self.attr_dict_with_keyword()?,
            Item::PropDict => self.properties()?,
            Item::Clauses(clauses) => {
                let mut seen = List::new();
                while let Some(index) = clauses.iter().position(|clause| self.starts(&clause[0].item)) {
                    if seen.contains(&index) {
                        return Err(self.error(format!("the clause '{}' is given twice", self.peek_keyword())));
                    }
                    seen.push(index);
                    self.format_elements(clauses[index], parts)?;
                }
            }
            Item::Custom(link, arguments) => {
                let Some(Directive::Op { parse, .. }) = link.get() else {
                    return Err(self.error("this syntax needs Rust code"));
                };
                self.directive(*parse, arguments, parts)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// `(a, b), (c)`, with the size of each list stored in `slot`.
    fn nested_lists(&mut self, slot: Option<u16>, mut read: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let list = |p: &mut Self| p.list("(", ")", &mut read).map(|items| items.len() as i64);
        let sizes = if self.sees("(") { self.separated(list)? } else { Vec::new() };
        slot.into_iter().for_each(|slot| self.state.set_slot(slot.into(), Attr::dense_array(Type::I32, &sizes)));
        Ok(())
    }

    fn styled_attr(&mut self, style: AttrStyle) -> Result<Attr> {
        match style {
            AttrStyle::Full | AttrStyle::Opening(_) | AttrStyle::Type => self.attr(),
            AttrStyle::Stripped(name) => self.stripped_attr(name),
            AttrStyle::Untyped(text) => self.attr_of(Some(ty(text))),
            AttrStyle::SymbolName => Ok(Attr::string(self.symbol_name()?.as_str())),
            AttrStyle::Keyword(schema, text) => Ok(Attr::int(self.enum_value(schema)?, ty(text))),
            AttrStyle::Bracketed(text) => self.bracketed_array(ty(text)),
            AttrStyle::Presence => Ok(Attr::unit()),
        }
    }

    fn directive(
        &mut self,
        parse: fn(&mut OpParser, &[Datum]) -> Result<Vec<Datum>>,
        arguments: &[Argument],
        parts: &mut Parts,
    ) -> Result<()> {
        let schema = &self.state.def.schema;
        let shaped = |values: Values, mut items: Vec<Datum>| match arity(schema, values) {
            Arity::One | Arity::Optional => items.pop().unwrap_or_default(),
            _ => Datum::List(items),
        };
        let referenced = |argument: &Argument| match *argument {
            Argument::Bound(_) => None,
            Argument::Ref(Item::Operands(values)) => {
                Some(shaped(values, tagged(&parts.operands, values).map(Datum::Operand).collect()))
            }
            Argument::Ref(Item::Types(values, _)) => {
                Some(shaped(values, tagged(&parts.types, values).map(Datum::Type).collect()))
            }
            Argument::Ref(Item::Slot(index, _)) => Some(self.state.slots[usize::from(index)].into_datum()),
            Argument::Ref(Item::Region(index)) => Some(tagged(&parts.regions, index).next().into_datum()),
            Argument::Ref(Item::Successor(index)) => Some(tagged(&parts.successors, index).next().into_datum()),
            Argument::Ref(_) => Some(Datum::Nothing),
        };
        let refs: Vec<Datum> = arguments.iter().filter_map(referenced).collect();
        let bound = arguments
            .iter()
            .filter_map(|argument| if let Argument::Bound(item) = argument { Some(item) } else { None });
        for (item, datum) in bound.zip(parse(self, &refs)?) {
            let items = datum.items().iter().flat_map(Datum::items);
            match *item {
                Item::Operands(values) => {
                    parts.operands.extend(items.map(|operand| (values, operand.get())));
                    if let Arity::Nested(slot) = arity(schema, values) {
                        let sizes: Vec<i64> = datum.items().iter().map(|list| list.items().len() as i64).collect();
                        self.state.set_slot(slot.into(), Attr::dense_array(Type::I32, &sizes));
                    }
                }
                Item::Types(values, _) => parts.types.extend(items.map(|ty| (values, ty.get()))),
                Item::Slot(index, _) => items.for_each(|attr| self.state.set_slot(index.into(), attr.get())),
                Item::Region(index) => parts.regions.extend(items.map(|region| (index, region.get()))),
                Item::Successor(index) => parts.successors.extend(items.map(|block| (index, block.get()))),
                _ => {
                    let entries = items.filter_map(|dictionary| dictionary.get::<Attr>().as_dictionary()).flatten();
                    entries.for_each(|(name, attr)| self.state.set_attr(name, *attr));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn infer_types(&mut self, format: &OpFormat, parts: &mut Parts) -> Result<()> {
        for (values, term) in format.inferred {
            let copied = match *term {
                Term::OperandType(group) => tagged(&parts.types, Values::Operand(group)).collect(),
                Term::ResultType(group) => tagged(&parts.types, Values::Result(group)).collect(),
                _ => List::new(),
            };
            let evaluated = || Scope::for_draft(self.ir, &Reading(&self.state, parts)).evaluate(term).types();
            let types = if copied.is_empty() { evaluated() } else { copied };
            let count = match values {
                Values::Operand(group) if let lumped @ 1.. = tagged(&parts.operands, Values::AllOperands).count() => {
                    let ranges = split_groups(self.state.def.schema.operands, lumped, None);
                    ranges.map_or(0, |ranges| ranges[usize::from(*group)].len())
                }
                Values::Operand(_) | Values::AllOperands => tagged(&parts.operands, *values).count(),
                _ => types.len().max(usize::from(arity(&self.state.def.schema, *values) == Arity::One)),
            };
            match types[..] {
                _ if count == 0 => {}
                [] => {
                    return Err(Error::new(
                        self.op_loc,
                        format!("'{}' op has a type from which the others do not follow", self.state.def.schema.name),
                    ));
                }
                [only] => parts.types.extend((0..count).map(|_| (*values, only))),
                _ => parts.types.extend(types.iter().map(|ty| (*values, *ty))),
            }
        }
        Ok(())
    }

    #[inline]
    fn resolve_operands(&mut self, parts: &Parts) -> Result<()> {
        let schema = &self.state.def.schema;
        let groups = (0..schema.operands.len() as u16).map(Values::Operand);
        let lumped = parts.operands.first().is_some_and(|(values, _)| *values == Values::AllOperands);
        if lumped || tagged(&parts.types, Values::AllOperands).next().is_some() {
            let all = groups.chain([Values::AllOperands]);
            let operands: List<_> = all.clone().flat_map(|values| tagged(&parts.operands, values)).collect();
            let types: List<_> = all.flat_map(|values| tagged(&parts.types, values)).collect();
            self.state.operands = self.values(&operands, &types)?;
        } else {
            for values in groups.clone() {
                let (operands, types) = (tagged(&parts.operands, values), tagged(&parts.types, values));
                if operands.clone().count() != types.clone().count() {
                    return self.values(&operands.collect::<List<_>>(), &types.collect::<List<_>>()).map(drop);
                }
                for (operand, ty) in operands.zip(types) {
                    let value = self.value(operand, ty)?;
                    self.state.operands.push(value);
                }
            }
        }
        for group in schema.operands {
            // Its lists may be in a part of the format that was left out.
            if let Arity::Nested(slot) = group.arity {
                self.state.slots[usize::from(slot)].get_or_insert_with(|| Attr::dense_array(Type::I32, &[]));
            }
        }
        if schema.traits.contains(Traits::OPERAND_SEGMENTS) && !lumped {
            let size = |group| tagged(&parts.operands, Values::Operand(group)).count() as u32;
            self.state.operand_sizes = (0..schema.operands.len() as u16).map(size).collect();
        }
        Ok(())
    }

    #[inline]
    fn resolve_results(&mut self, parts: &Parts) -> Result<()> {
        let (def, state) = (self.state.def, &mut self.state);
        let groups = (0..def.schema.results.len() as u16).map(Values::Result);
        groups.clone().for_each(|values| state.result_types.extend(tagged(&parts.types, values)));
        if def.schema.traits.contains(Traits::RESULT_SEGMENTS) && !state.result_types.is_empty() {
            state.result_sizes = groups.map(|values| Some(tagged(&parts.types, values).count() as u32)).collect();
        }
        state.result_types.extend(tagged(&parts.types, Values::AllResults));
        if let Some(infer) = def.hooks.infer_types.filter(|_| state.result_types.is_empty()) {
            let failed = |cause| Error::new(self.op_loc, format!("'{}' op {cause}", def.schema.name));
            state.result_types = infer(self.ir, state).map_err(failed)?;
        }
        Ok(())
    }

    #[inline]
    fn place_regions(&mut self, parts: &Parts) {
        let schema = &self.state.def.schema;
        let lumped = tagged(&parts.regions, u16::MAX).next().is_some();
        for (index, group) in (0..).zip(schema.regions) {
            let mut regions = tagged(&parts.regions, if lumped && index == 0 { u16::MAX } else { index }).peekable();
            if regions.peek().is_none() && !group.variadic && !lumped {
                let empty = self.empty_region();
                self.state.regions.push(empty);
            }
            for region in regions {
                if schema.implicit_terminator.is_some()
                    || schema.traits.contains(Traits::SINGLE_BLOCK | Traits::NO_TERMINATOR)
                {
                    self.ensure_terminator(region);
                }
                self.state.regions.push(region);
            }
        }
    }
}
