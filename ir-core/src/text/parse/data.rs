//! Dialects' types and attributes, read by their declared formats.

use super::Parser;
use crate::define::{AttrDef, DataDef, Datum, DialectDef, Directive, IntoDatum, Param, TypeDef, registry};
use crate::error::suggestion;
use crate::schema::{Argument, Element, EnumSchema, Item, ParamKind, ParamSchema};
use crate::text::{WORD, is_in};
use crate::{Attr, AttrKind, Error, Int, Loc, Name, Result, Type, TypeKind};

/// The value that a parameter has when it is left out.
pub(crate) fn default_param(schema: &ParamSchema) -> Result<Param> {
    let read = |text| Parser::whole(text, |p| p.param(&schema.kind));
    let default = schema.default.filter(|text| !text.is_empty()).map(read).transpose();
    default.map(|default| default.unwrap_or(Param::Absent))
}

/// What follows a `!` or `#`.
enum Head {
    Alias(Datum),
    /// The dialect and mnemonic, and whether a `<` came before the mnemonic.
    Known(std::borrow::Cow<'static, str>, bool),
    Unknown(Name),
}

/// How a dialect's type or attribute is written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `!dialect.mnemonic…`
    Dotted,
    /// `!dialect<mnemonic…>`
    Wrapped,
    /// Without the dialect and the mnemonic.
    Stripped,
}

impl Parser {
    fn head(&mut self) -> Result<Head> {
        let (loc, length) = (self.loc(), self.prefixed_length()?);
        let (name, has_body) = (&self.text[self.at + 1..self.at + length], self.ahead(length) == b'<');
        let dialect = name.split('.').next().unwrap_or(name);
        if dialect == name && !has_body {
            let alias = self.take(length);
            self.alias(alias, loc).map(Head::Alias)
        } else if DialectDef::named(dialect).is_none() && !self.options.allow_unregistered {
            Err(unregistered_dialect(loc, dialect))
        } else if DialectDef::named(dialect).is_none_or(|def| self.is_undeclared(def, length)) {
            let length = if has_body { self.balanced(length)? } else { length };
            self.at += 1;
            self.text_with_aliases_written_out("", length - 1).map(Head::Unknown)
        } else if dialect == name {
            self.advance(length + 1);
            Ok(Head::Known(format!("{dialect}.{}", self.keyword()?).into(), true))
        } else {
            self.advance(length);
            Ok(Head::Known(name.into(), false))
        }
    }

    /// Whether the next type or attribute, whose name is that long, is one that its dialect keeps as text.
    fn is_undeclared(&self, dialect: &DialectDef, length: usize) -> bool {
        let name = || match &self.text[self.at + 1..self.at + length] {
            full if full.contains('.') => full.to_owned(),
            _ if self.ahead(length) != b'<' => String::new(),
            prefix => {
                let end = self.run(length + 1, |byte| is_in(byte, WORD));
                format!("{prefix}.{}", &self.text[self.at + length + 1..self.at + end])
            }
        };
        match self.peek() {
            b'!' => dialect.schema.allows_unknown_types && TypeDef::named(&name()).is_none(),
            _ => dialect.schema.allows_unknown_attrs && AttrDef::named(&name()).is_none(),
        }
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        let loc = self.loc();
        match self.head()? {
            Head::Alias(ty) => Ok(ty.get()),
            Head::Unknown(text) => Ok(Type::new(TypeKind::Opaque(text))),
            Head::Known(name, wrapped) => {
                let near = || suggestion(&name, registry::read().types.keys().copied());
                let def =
                    TypeDef::named(&name).ok_or_else(|| Error::new(loc, format!("unknown type '{name}'{}", near())))?;
                let ty = self.type_body(def, loc, if wrapped { Form::Wrapped } else { Form::Dotted })?;
                self.expect(if wrapped { ">" } else { "" }).map(|()| ty)
            }
        }
    }

    pub(super) fn dialect_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let loc = self.loc();
        match self.head()? {
            Head::Alias(attr) => Ok(attr.get()),
            Head::Unknown(text) => {
                Ok(Attr::new(AttrKind::Opaque(text, self.trailing_type(ty)?.filter(|ty| *ty != Type::NONE))))
            }
            Head::Known(name, wrapped) => {
                let near = || suggestion(&name, registry::read().attrs.keys().copied());
                let unknown = || Error::new(loc, format!("unknown attribute '{name}'{}", near()));
                self.attr_body(
                    AttrDef::named(&name).ok_or_else(unknown)?,
                    loc,
                    if wrapped { Form::Wrapped } else { Form::Dotted },
                    ty,
                )
            }
        }
    }

    fn type_body(&mut self, def: &'static TypeDef, loc: Loc, form: Form) -> Result<Type> {
        match def.hooks.parse {
            Some(parse) => parse(self),
            None => def.get(&self.params(def, form)?).map_err(|cause| Error::new(loc, cause)),
        }
    }

    fn attr_body(&mut self, def: &'static AttrDef, loc: Loc, form: Form, ty: Option<Type>) -> Result<Attr> {
        let closer = if form == Form::Wrapped { ">" } else { "" };
        if let Some(parse) = def.hooks.parse {
            let attr = parse(self)?;
            return self.expect(closer).map(|()| attr);
        }
        let mut params = self.params(def, form)?;
        self.expect(closer)?;
        if let Some(index) = def.schema.self_type {
            params[usize::from(index)] = Param::Type(self.trailing_type(ty)?.unwrap_or(Type::NONE));
        }
        def.get(&params).map_err(|cause| Error::new(loc, cause))
    }

    /// A type of the named kind, with or without its prefix.
    pub fn stripped_type(&mut self, name: &str) -> Result<Type> {
        if self.sees("!") {
            return self.ty();
        }
        let loc = self.loc();
        self.recalled_type(name, |p| match TypeDef::named(name) {
            Some(def) => p.type_body(def, loc, Form::Stripped),
            None => p.ty(),
        })
    }

    /// An attribute of the named kind, with or without its prefix.
    pub fn stripped_attr(&mut self, name: &str) -> Result<Attr> {
        let loc = self.loc();
        match AttrDef::named(name).filter(|_| !self.sees("#")) {
            Some(def) => super::nested(self, |p| p.attr_body(def, loc, Form::Stripped, None)),
            None => self.attr(),
        }
    }

    /// Whether a type or attribute of that kind comes next, without its prefix.
    pub(super) fn sees_body<T>(&self, def: Option<&DataDef<T>>) -> bool {
        let first =
            def.and_then(|def| Some((def, def.schema.format?.iter().find(|element| !is_space(&element.item))?)));
        first.map_or(self.sees("<"), |(def, first)| self.sees_item(&first.item, def.schema.params))
    }

    pub(super) fn sees_case(&self, schema: &EnumSchema) -> bool {
        self.sees("\"") || schema.cases.iter().any(|(spelling, _)| *spelling == self.peek_keyword())
    }

    /// An enum's keyword, or several for a bit enum.
    pub fn enum_value(&mut self, schema: &EnumSchema) -> Result<u64> {
        let mut value = 0;
        loop {
            let (loc, word) = (self.loc(), self.keyword_or_string().unwrap_or("?"));
            for word in word.split(|character| schema.separator.is_some() && matches!(character, '|' | ',')) {
                let case = schema.cases.iter().find(|(spelling, _)| *spelling == word.trim());
                let spellings = || schema.cases.iter().map(|(spelling, _)| *spelling).collect::<Vec<_>>().join(", ");
                value |= case.ok_or_else(|| Error::new(loc, format!("expected one of: {}", spellings())))?.1;
            }
            // A comma that no case follows belongs to whatever is around the enum.
            let before = (self.at, self.last_end);
            if !schema.separator.is_some_and(|separator| self.eat(separator.trim()) && self.sees_case(schema)) {
                (self.at, self.last_end) = before;
                return Ok(value);
            }
        }
    }

    /// Whether `, name =` comes next, which ends a list that is a member of a struct.
    fn sees_next_member(&mut self) -> bool {
        let before = (self.at, self.last_end);
        let sees = self.eat(",") && !self.peek_keyword().is_empty() && self.eat(self.peek_keyword()) && self.sees("=");
        (self.at, self.last_end) = before;
        sees
    }

    fn sees_param(&self, kind: &ParamKind) -> bool {
        match kind {
            ParamKind::Bool => self.sees("true") || self.sees("false") || self.sees_number(),
            ParamKind::Int { .. } | ParamKind::Float => self.sees_number(),
            ParamKind::Str => self.sees("\""),
            ParamKind::Type(None) => self.sees_type(),
            ParamKind::Attr(None) => self.sees_attr(),
            ParamKind::Type(Some(name)) => self.sees("!") || self.sees_body(TypeDef::named(name)),
            ParamKind::Attr(Some(name)) => self.sees("#") || self.sees_body(AttrDef::named(name)),
            ParamKind::Enum(schema) => self.sees_case(schema),
            ParamKind::List(element) => self.sees_param(element),
        }
    }

    fn param(&mut self, kind: &ParamKind) -> Result<Param> {
        let loc = self.loc();
        let wrong = |name: &str| Err(Error::new(loc, format!("expected a '{name}'")));
        Ok(match *kind {
            ParamKind::Bool if self.sees_number() => Param::Int((self.integer()? != 0).into()),
            ParamKind::Bool if self.eat("true") => Param::Int(1),
            ParamKind::Bool => self.expect("false").map(|()| Param::Int(0))?,
            ParamKind::Int { bits, signed } => {
                let (value, bits) = (self.number()?.value()?, u32::from(bits));
                let wrapped: Int = if signed { value.signed(bits) } else { value.unsigned(bits) };
                if wrapped != value {
                    let sign = if signed { "a signed" } else { "an unsigned" };
                    return Err(Error::new(loc, format!("{value} does not fit {sign} integer of {bits} bits")));
                }
                Param::Int(value.signed(64).to_i64().unwrap_or(0))
            }
            ParamKind::Float => Param::Float(self.float()?.to_bits()),
            ParamKind::Str => Param::Str(self.string()?),
            ParamKind::Type(None) => Param::Type(self.ty()?),
            ParamKind::Attr(None) => Param::Attr(self.attr()?),
            ParamKind::Type(Some(name)) => match self.stripped_type(name)? {
                ty if ty.name() == name => Param::Type(ty),
                _ => return wrong(name),
            },
            ParamKind::Attr(Some(name)) => match self.stripped_attr(name)? {
                attr if attr.name() == name => Param::Attr(attr),
                _ => return wrong(name),
            },
            ParamKind::Enum(schema) => Param::Int(self.enum_value(schema)? as i64),
            ParamKind::List(element) if self.sees_param(element) => {
                let mut items = vec![self.param(element)?];
                while !self.sees_next_member() && self.eat(",") {
                    items.push(self.param(element)?);
                }
                Param::list(&items)
            }
            ParamKind::List(_) => Param::list(&[]),
        })
    }

    fn params<T>(&mut self, def: &DataDef<T>, form: Form) -> Result<Vec<Param>> {
        let mut values = vec![Param::Absent; def.schema.params.len()];
        if def.schema.is_verbatim {
            values[0] = Param::Str(match form {
                Form::Stripped => self.stripped_verbatim_body(def.schema.name)?,
                _ => self.verbatim_body(form == Form::Wrapped)?,
            });
        }
        self.data_elements(def.schema.format.unwrap_or(&[]), def.schema.params, &mut values)?;
        for (value, schema) in values.iter_mut().zip(def.schema.params) {
            let is_list = matches!(schema.kind, ParamKind::List(_));
            if *value == Param::Absent && is_list && !schema.optional && schema.default.is_none_or(str::is_empty) {
                *value = Param::list(&[]);
            }
        }
        Ok(values)
    }

    fn sees_item(&self, item: &Item, params: &[ParamSchema]) -> bool {
        match *item {
            Item::Literal(token) => self.sees(token),
            Item::Param { index, .. } | Item::Params(&[index, ..]) => self.sees_param(&params[usize::from(index)].kind),
            Item::Struct(indices) => indices.iter().any(|index| self.sees(params[usize::from(*index)].name)),
            Item::Group(group) => group
                .then
                .iter()
                .find(|first| !is_space(&first.item))
                .is_some_and(|first| self.sees_item(&first.item, params)),
            _ => true,
        }
    }

    fn data_elements(&mut self, elements: &[Element], params: &[ParamSchema], values: &mut [Param]) -> Result<()> {
        elements.iter().try_for_each(|element| self.data_item(&element.item, params, values))
    }

    fn data_item(&mut self, item: &Item, params: &[ParamSchema], values: &mut [Param]) -> Result<()> {
        let may_be_absent =
            |index: u16| params[usize::from(index)].optional || params[usize::from(index)].default.is_some();
        match *item {
            Item::Literal(token) => self.expect(token)?,
            Item::Param { index, .. } if may_be_absent(index) && !self.sees_item(item, params) => {}
            Item::Param { index, .. } => values[usize::from(index)] = self.param(&params[usize::from(index)].kind)?,
            Item::Params(indices) => {
                for (place, index) in indices.iter().enumerate() {
                    if place > 0 && !self.eat(",") {
                        let rest_may_be_absent = indices[place..].iter().all(|index| may_be_absent(*index));
                        return if rest_may_be_absent { Ok(()) } else { self.expect(",") };
                    }
                    self.data_item(&Item::Param { index: *index, qualified: false }, params, values)?;
                }
            }
            Item::Struct(indices) if !self.peek_keyword().is_empty() => drop(self.separated(|p| {
                let (loc, name) = (p.loc(), p.keyword()?);
                let mut free =
                    indices.iter().map(|index| usize::from(*index)).filter(|index| values[*index] == Param::Absent);
                let unknown = || Error::new(loc, format!("'{name}' is not a parameter, or is given twice"));
                let index = free.find(|index| params[*index].name == name).ok_or_else(unknown)?;
                p.expect("=")?;
                let bracketed = matches!(params[index].kind, ParamKind::List(_)) && p.eat("[");
                values[index] = p.param(&params[index].kind)?;
                p.expect(if bracketed { "]" } else { "" })
            })?),
            Item::Group(group) => {
                let chosen = if self.sees_item(item, params) { group.then } else { group.otherwise };
                self.data_elements(chosen, params, values)?;
            }
            Item::Custom(link, arguments) => {
                let Some(Directive::Data { parse, .. }) = link.get() else {
                    return Err(self.error("this syntax needs Rust code"));
                };
                let (mut refs, mut bound) = (Vec::new(), Vec::new());
                for argument in arguments {
                    match *argument {
                        Argument::Ref(Item::Param { index, .. }) => refs.push(values[usize::from(index)].into_datum()),
                        Argument::Bound(Item::Param { index, .. }) => bound.push(usize::from(index)),
                        _ => {}
                    }
                }
                bound.into_iter().zip(parse(self, &refs)?).for_each(|(index, datum)| values[index] = datum.to_param());
            }
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn is_space(item: &Item) -> bool {
    matches!(item, Item::Space | Item::Newline | Item::Literal(""))
}

pub(super) fn unregistered_dialect(loc: Loc, dialect: &str) -> Error {
    let near = suggestion(dialect, registry::read().dialects.keys().copied());
    let leave = "; an opt tool reads its generic form with --allow-unregistered-dialect";
    let advice = if near.is_empty() { leave } else { &near };
    Error::new(loc, format!("the dialect '{dialect}' is not registered{advice}"))
}
