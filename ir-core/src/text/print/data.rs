//! Dialects' types and attributes, printed by their declared formats.

use super::Printer;
use super::parts::Part;
use crate::define::{DataDef, Directive, IntoDatum, Param};
use crate::schema::{Argument, Element, EnumSchema, Item, ParamKind, ParamSchema};
use crate::text::{WORD, is_in};
use crate::{Attr, AttrKind, FloatKind, Type, TypeKind};

struct Instance<'a> {
    schemas: &'a [ParamSchema],
    values: &'a [Param],
    defaults: &'a [Param],
}

impl Instance<'_> {
    /// Whether any parameter of the item has to be printed.
    fn has(&self, item: &Item) -> bool {
        let differs = |index: &u16| {
            let (value, default) = (self.values[usize::from(*index)], self.defaults[usize::from(*index)]);
            value != default && (value != Param::List(&[]) || default != Param::Absent)
        };
        match item {
            Item::Param { index, .. } => differs(index),
            Item::Params(indices) | Item::Struct(indices) => indices.iter().any(differs),
            Item::Custom(_, arguments) => {
                arguments.iter().any(|argument| matches!(argument, Argument::Bound(item) if self.has(item)))
            }
            _ => false,
        }
    }
}

/// Text is known to end only where its brackets close.
fn can_be_stripped<T>(def: &DataDef<T>, values: &[Param]) -> bool {
    !def.schema.is_verbatim || matches!(values, [Param::Str(text)] if text.starts_with('<') && text.ends_with('>'))
}

impl Printer {
    fn body<T: Copy>(&mut self, def: &DataDef<T>, whole: T, values: &[Param]) {
        match def.hooks.print {
            Some(print) => print(whole, self),
            None if let (true, Some(Param::Str(text))) = (def.schema.is_verbatim, values.first()) => self.text(text),
            None => {
                let instance = Instance { schemas: def.schema.params, values, defaults: def.defaults() };
                self.data_elements(def.schema.format.unwrap_or(&[]), &instance);
            }
        }
    }

    /// `!dialect.mnemonic<…>`, or `!dialect<mnemonic …>` if the body is not all in angle brackets.
    pub(super) fn qualified<T: Copy>(&mut self, prefix: &str, def: &DataDef<T>, whole: T, values: &[Param]) {
        let dot = self.out.len() + prefix.len() + def.schema.name.find('.').unwrap_or(0);
        self.print((prefix, def.schema.name));
        let start = self.out.len();
        self.body(def, whole, values);
        let body = &self.out[start..];
        if !(body.is_empty() || body.starts_with('<') && body.ends_with('>')) {
            if body.bytes().next().is_some_and(|first| is_in(first, WORD)) {
                self.out.insert(start, ' ');
            }
            self.out.replace_range(dot..=dot, "<");
            self.text(">");
        }
    }

    /// A dialect's type without its prefix and mnemonic, unless nothing would be left.
    pub fn stripped_type(&mut self, ty: Type) {
        self.part(Part::StrippedType(ty));
    }

    pub(super) fn type_body(&mut self, ty: Type) {
        let start = self.out.len();
        if let TypeKind::Dialect(def, values) = ty.kind()
            && can_be_stripped(def, values)
        {
            self.body(def, ty, values);
        }
        if self.out.len() == start {
            self.ty(ty);
        }
    }

    /// A dialect's attribute without its prefix and mnemonic, unless nothing would be left.
    pub fn stripped_attr(&mut self, attr: Attr) {
        self.part(Part::StrippedAttr(attr));
    }

    pub(super) fn attr_body(&mut self, attr: Attr) {
        let start = self.out.len();
        if let AttrKind::Dialect(def, values) = attr.kind()
            && def.schema.self_type.is_none()
            && can_be_stripped(def, values)
        {
            self.alias_or(attr, |p| p.body(def, attr, values));
        }
        if self.out.len() == start {
            self.attr(attr);
        }
    }

    /// An enum's keyword, or several for a bit enum.
    pub fn enum_value(&mut self, schema: &EnumSchema, value: u64) {
        if let Some((spelling, _)) = schema.cases.iter().find(|(_, case)| *case == value) {
            return self.keyword_or_string(spelling);
        }
        let groups = schema.cases.iter().rev().filter(|(_, bits)| bits.count_ones() > 1);
        let mut left = value;
        for (spelling, bits) in groups.chain(schema.cases.iter().filter(|(_, bits)| bits.count_ones() == 1)) {
            if left & bits == *bits {
                self.print(schema.separator.filter(|_| left != value));
                self.keyword_or_string(spelling);
                left &= !bits;
            }
        }
    }

    fn param(&mut self, kind: &ParamKind, value: Param, qualified: bool) {
        match (kind, value) {
            (_, Param::Absent) => {}
            (ParamKind::Bool, Param::Int(value)) => self.print(value != 0),
            (ParamKind::Enum(schema), Param::Int(value)) => self.enum_value(schema, value as u64),
            (ParamKind::Int { signed: false, .. }, Param::Int(value)) => self.print(value as u64),
            (_, Param::Int(value)) => self.print(value),
            (_, Param::Float(bits)) => self.float(bits.into(), FloatKind::F64),
            (_, Param::Str(text)) => self.string(text.as_str()),
            (ParamKind::Type(Some(_)), Param::Type(ty)) if !qualified => self.stripped_type(ty),
            (ParamKind::Attr(Some(_)), Param::Attr(attr)) if !qualified => self.stripped_attr(attr),
            (_, Param::Type(ty)) => self.ty(ty),
            (_, Param::Attr(attr)) => self.attr(attr),
            (_, Param::List(items)) => {
                let element = if let ParamKind::List(element) = kind { element } else { kind };
                self.separated(items, |p, item| p.param(element, *item, qualified));
            }
        }
    }

    /// Puts brackets or quotes around a member of a struct, where it would not read back without, or MLIR has them.
    fn delimit_member(&mut self, kind: &ParamKind, start: usize) {
        let text = &self.out[start..];
        let [open, close] = match kind {
            ParamKind::List(_) if text.is_empty() || text.starts_with('[') => ['[', ']'],
            ParamKind::Enum(EnumSchema { separator: Some(separator), .. }) if text.contains(separator) => ['"', '"'],
            _ => return,
        };
        self.out.insert(start, open);
        self.out.push(close);
    }

    fn data_elements(&mut self, elements: &[Element], instance: &Instance) {
        let param = |p: &mut Self, index: u16, qualified| {
            p.param(&instance.schemas[usize::from(index)].kind, instance.values[usize::from(index)], qualified);
        };
        let needed = |index: &u16| {
            let schema = &instance.schemas[usize::from(*index)];
            !schema.optional && schema.default.is_none()
                || instance.has(&Item::Param { index: *index, qualified: false })
        };
        for Element { spaced, item } in elements {
            if matches!(item, Item::Param { index, .. } if !needed(index)) {
                continue;
            }
            self.text(if *spaced { " " } else { "" });
            match *item {
                Item::Literal(token) => self.text(token),
                Item::Space => self.text(" "),
                Item::Newline => self.newline(),
                Item::Param { index, qualified } => param(self, index, qualified),
                Item::Params(indices) => {
                    let count = indices.iter().rposition(needed).map_or(0, |last| last + 1);
                    self.separated(&indices[..count], |p, index| param(p, *index, false));
                }
                Item::Struct(indices) => self.separated(indices.iter().filter(|index| needed(index)), |p, index| {
                    let schema = &instance.schemas[usize::from(*index)];
                    p.print((schema.name, " = "));
                    let start = p.out.len();
                    param(p, *index, false);
                    p.delimit_member(&schema.kind, start);
                }),
                Item::Group(group) => {
                    let present = instance.has(&group.anchor) != group.inverted;
                    self.data_elements(if present { group.then } else { group.otherwise }, instance);
                }
                Item::Custom(link, arguments) => {
                    let datum = |(Argument::Bound(item) | Argument::Ref(item)): &Argument| match item {
                        Item::Param { index, .. } => instance.values[usize::from(*index)].into_datum(),
                        _ => Default::default(),
                    };
                    if let Some(Directive::Data { print, .. }) = link.get() {
                        print(self, &arguments.iter().map(datum).collect::<Vec<_>>());
                    }
                }
                _ => {}
            }
        }
    }
}
