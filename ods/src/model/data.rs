//! A dialect's types and attributes.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::code::plain_type;
use super::interface::flatten_traits;
use super::names::{Namespace, last_segment};
use super::op::MOST_DECLARED;
use super::term::{ATTR, TYPE, apply};
use super::{Builder, Code, Hook, Implemented, Model, Named, Subject, TermScope, keep, keep_all, snake_case};
use crate::diagnostic::Diagnostic;
use crate::schema::{Constraint, DataSchema, ParamKind, ParamSchema, Primitive, Term};
use crate::source::Span;
use crate::tablegen::{DagArg, Record, Value};

#[derive(Clone, Debug)]
pub struct Data {
    pub is_type: bool,
    pub rust_name: &'static str,
    pub schema: DataSchema,
    pub params: Vec<Param>,
    pub hooks: Vec<(Hook, Span)>,
    pub interfaces: Vec<Implemented>,
    pub builders: Vec<Builder>,
    pub items: Vec<Code>,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub schema: ParamSchema,
    pub span: Span,
    pub summary: &'static str,
    pub ty: ParamType,
}

/// How Rust sees a parameter.
#[derive(Clone, Copy, Debug)]
pub enum ParamType {
    Plain(&'static str),
    Str,
    /// An enum, type or attribute that a spec defines.
    Defined(&'static Record),
    List(&'static ParamType),
}

impl Data {
    /// Keeps it as text, since its syntax or one of its parameters is foreign code.
    fn make_verbatim(&mut self, span: Span, is_typed: bool) {
        let param = |name, kind, ty| {
            let schema = ParamSchema { name, kind, optional: false, default: None, constraint: None };
            Param { schema, span, summary: "", ty }
        };
        let own_type = is_typed.then(|| param("type", ParamKind::Type(None), ParamType::Plain(TYPE)));
        self.params = [param("text", ParamKind::Str, ParamType::Str)].into_iter().chain(own_type).collect();
        self.hooks.retain(|(hook, _)| *hook != Hook::Syntax);
        self.schema = DataSchema {
            name: self.schema.name,
            params: keep_all(self.params.iter().map(|param| param.schema)),
            self_type: own_type.map(|_| 1),
            has_alias: self.schema.has_alias,
            is_verbatim: true,
            ..DataSchema::EMPTY
        };
    }
}

type Meaning = (ParamKind, ParamType, Option<&'static Constraint>);

/// The `T` in `Name<T>`, for one of `names`.
fn argument_of<'t>(text: &'t str, names: &[&str]) -> Option<&'t str> {
    let (name, rest) = text.split_once('<')?;
    rest.strip_suffix('>').filter(|_| names.contains(&last_segment(name))).map(str::trim)
}

impl Model<'_> {
    pub(super) fn read_data(&mut self, record: &'static Record) -> Option<Data> {
        if !self.in_foreign() {
            return self.declared_data(record);
        } else if record.str("mnemonic").is_empty() {
            self.skip(record.site, format!("`{}`, which has no mnemonic", record.name), "a mnemonic");
            return None;
        }
        let mut data = self.declared_data(record)?;
        let is_whole = record.dag("parameters").is_none_or(|declared| declared.args.len() == data.params.len());
        let has_syntax = data.schema.format.is_some() || data.hooks.iter().any(|(hook, _)| *hook == Hook::Syntax);
        let needs_syntax = record.flag("hasCustomAssemblyFormat") || record.get("assemblyFormat").is_some();
        let is_typed = data
            .interfaces
            .iter()
            .any(|it| matches!(it.interface.name, "TypedAttrInterface" | "ElementsAttrInterface"));
        let hides_type = is_typed && data.schema.self_type.is_none() && self.is_lenient();
        if hides_type {
            self.skip(record.site, "`getType`", "an `AttributeSelfTypeParameter`");
        }
        if !is_whole || hides_type || needs_syntax && !has_syntax {
            data.make_verbatim(record.span, is_typed || data.schema.self_type.is_some());
        }
        Some(data)
    }

    fn declared_data(&mut self, record: &'static Record) -> Option<Data> {
        let (is_type, rust_name) = (record.is_a("TypeDef"), record.str("cppClassName"));
        self.check_word(record, "mnemonic", "mnemonic");
        self.check_rust_name(rust_name, record.span_of("cppClassName"));
        let reported = self.diagnostics.len();
        let (mut params, mut names, mut self_type) = (Vec::new(), Namespace::default(), None);
        let declared = self.dag_arguments(record, "parameters", "ins");
        if declared.len() > MOST_DECLARED {
            self.error(record.span_of("parameters"), format!("there may be at most {MOST_DECLARED} parameters"));
            return None;
        }
        for (index, arg) in declared.iter().enumerate() {
            if arg.value.record().is_some_and(|param| param.is_a("AttributeSelfTypeParameter"))
                && (is_type || self_type.replace(index as u16).is_some())
            {
                self.error(arg.span, "only an attribute has a type of its own, and only one");
            }
            let Some(param) = self.unless_code(arg.span, "a parameter", |model| model.read_param(arg)).flatten() else {
                continue;
            };
            let name = param.schema.name;
            names.claim(self, &snake_case(name), arg.span, || format!("two parameters are named `{name}`"));
            params.push(param);
        }
        let params_are_sound = reported == self.diagnostics.len() && params.len() == declared.len();

        let mut interfaces = Vec::new();
        for listed in record.list("traits") {
            self.implement(*listed, if is_type { Subject::Type } else { Subject::Attr }, rust_name, &mut interfaces);
        }
        let named = |(index, param): (usize, &Param)| {
            let rust_type = snippet_type(param.schema.kind);
            let rust_type = if param.schema.optional { format!("Option<{rust_type}>").leak() } else { rust_type };
            Named { name: param.schema.name, term: Term::Variable(index as u16), rust_type }
        };
        let names: Vec<Named> = params.iter().enumerate().map(named).collect();
        let mut conditions = Vec::new();
        let traits = flatten_traits(record.list("traits")).into_iter().filter(|_| params_are_sound);
        for (condition, _) in traits.filter(|(it, _)| it.is_a("PredTrait")) {
            let holds = self.predicate(condition, TermScope { names: &names, ..TermScope::default() });
            conditions.push(Constraint { summary: condition.str("summary"), holds });
        }

        let mut hooks = Vec::new();
        for (field, hook, name) in
            [("genVerifyDecl", Hook::Verify, "VerifyData"), ("hasCustomAssemblyFormat", Hook::Syntax, "DataSyntax")]
        {
            let (span, item) = (record.span_of(field), format!("impl {name} for {rust_name}"));
            if record.flag(field) && self.has_rust(span, &format!("`{field}`"), item) {
                hooks.push((hook, span));
            }
        }
        let mut schema = DataSchema {
            name: record.str("irName"),
            params: keep_all(params.iter().map(|param| param.schema)),
            conditions: conditions.leak(),
            format: None,
            self_type,
            has_alias: !is_type && record.flag("genMnemonicAlias"),
            is_verbatim: false,
        };
        match (record.get("assemblyFormat"), record.flag("hasCustomAssemblyFormat")) {
            (Some(format), true) => {
                self.error(format.span, "there is both an `assemblyFormat` and `hasCustomAssemblyFormat`")
            }
            (Some(format), false) if params_are_sound => schema.format = self.data_format(format, &schema),
            (None, false) if params.len() > usize::from(self_type.is_some()) => self.report(
                Diagnostic::error(record.site, format!("`{}` has parameters, but no way to write them", schema.name))
                    .help("add `let assemblyFormat = \"`<` params `>`\";`, or set `hasCustomAssemblyFormat`"),
            ),
            _ => {}
        }
        let (builders, items) = (self.builders(record, "from"), self.extra_items(record));
        Some(Data { is_type, rust_name, schema, params, hooks, interfaces, builders, items })
    }

    fn read_param(&mut self, arg: &DagArg) -> Option<Param> {
        let Some(name) = arg.name else {
            self.error(arg.span, "a parameter needs a name, as in `\"u32\":$width`");
            return None;
        };
        let record = arg.value.record();
        let wrapper = record.filter(|record| record.is_a("AttrOrTypeParameter"));
        for code in ["parser", "printer"].iter().filter_map(|field| record?.text(field)) {
            self.error(code.span, "a parameter's own `parser` and `printer` are not supported: use a custom directive");
        }
        let mut optional = record.is_some_and(|record| record.flag("isOptional"));
        let (kind, ty, constraint) =
            match wrapper.and_then(|it| it.get("enum").or(it.get("cppType"))).unwrap_or(arg.value) {
                written if written.str().is_some() => {
                    let text = written.str()?.trim();
                    let inner = argument_of(text, &["Option", "optional"]);
                    optional |= inner.is_some();
                    self.param_named(inner.unwrap_or(text), written.span)?
                }
                written => self.param_of(written)?,
            };
        let constraint = match (wrapper.and_then(|wrapper| wrapper.get("constraint")), kind) {
            (None, _) => constraint,
            (Some(each), ParamKind::List(element)) => list_of((*element, ty, self.restriction(each, *element))).2,
            (Some(value), _) => self.restriction(value, kind),
        };
        let default = record.and_then(|record| Some((record, record.text("defaultValue")?))).and_then(
            |(record, value)| match ty {
                _ if wrapper.is_none() => self.constant(record, value),
                ParamType::Defined(of) if matches!(kind, ParamKind::Enum(_)) => {
                    Some(self.enum_constant(of, value).1.leak())
                }
                _ => Some(self.param_default(kind, value)),
            },
        );
        optional |= record.is_some_and(|record| record.text("defaultValue").is_some());
        let schema = ParamSchema { name, kind, optional: optional && default.is_none(), default, constraint };
        Some(Param { schema, span: arg.span, summary: wrapper.map_or("", |wrapper| wrapper.str("summary")), ty })
    }

    fn restriction(&mut self, value: Value, kind: ParamKind) -> Option<&'static Constraint> {
        let record = value.record()?;
        match (kind, record.is_a("TypeConstraint")) {
            (ParamKind::Type(_), true) | (ParamKind::Attr(_), false) => {}
            _ => self.error(value.span, format!("`{}` cannot constrain this kind of parameter", record.label())),
        }
        Some(self.constraint(record))
    }

    fn param_default(&mut self, kind: ParamKind, value: Value) -> &'static str {
        let text = value.str().unwrap_or("").trim();
        let valid = match kind {
            ParamKind::Bool => matches!(text, "true" | "false"),
            ParamKind::Int { signed, .. } => text.parse::<i128>().is_ok_and(|number| signed || number >= 0),
            ParamKind::Float => text.parse::<f64>().is_ok(),
            _ if self.is_lenient() => kind == ParamKind::Str && text.starts_with('"'),
            ParamKind::Str if !text.starts_with('"') => return format!("{text:?}").leak(),
            ParamKind::Str => true,
            _ => !text.contains("$_") && !text.contains("::"),
        };
        if !valid {
            self.error(value.span, format!("`{text}` is not a value of this parameter, as IR would write it"));
        }
        text
    }

    /// A parameter given as an enum or a constraint.
    fn param_of(&mut self, value: Value) -> Option<Meaning> {
        let Some(record) = value.record().filter(|it| it.is_a("EnumInfo") || it.is_a("AttrTypeConstraint")) else {
            self.error(value.span, "expected a type's name in a string, a parameter class, an enum or a constraint");
            return None;
        };
        Some(self.param_defined_by(record))
    }

    fn param_defined_by(&mut self, record: &'static Record) -> Meaning {
        if let Some(of) = self.enums.get(record) {
            return (ParamKind::Enum(of.schema), ParamType::Defined(record), None);
        }
        let constraint = Some(self.constraint(record)).filter(|constraint| constraint.holds != Term::Bool(true));
        let is_defined = record.is_a("AttrOrTypeDef") && !record.str("mnemonic").is_empty();
        let (kind, ty) = match (record.is_a("TypeConstraint"), is_defined) {
            (true, true) => (ParamKind::Type(Some(record.str("irName"))), ParamType::Defined(record)),
            (false, true) => (ParamKind::Attr(Some(record.str("irName"))), ParamType::Defined(record)),
            (true, false) => (ParamKind::Type(None), ParamType::Plain(TYPE)),
            (false, false) => (ParamKind::Attr(None), ParamType::Plain(ATTR)),
        };
        if record.is_a("Variadic") { list_of((kind, ty, constraint)) } else { (kind, ty, constraint) }
    }

    /// A parameter given by the name of its Rust or C++ type.
    fn param_named(&mut self, text: &'static str, span: Span) -> Option<Meaning> {
        if let Some(element) = argument_of(text, &["Vec", "ArrayRef", "SmallVector"]) {
            if element.contains('<') {
                self.error(span, "a list's elements cannot be lists or optional: wrap them in an attribute");
                return None;
            }
            return self.param_named(element, span).map(list_of);
        }
        let name = plain_type(text).unwrap_or_else(|| last_segment(text));
        let plain = |kind, ty| Some((kind, ParamType::Plain(ty), None));
        match name {
            "bool" => return plain(ParamKind::Bool, name),
            "f64" => return plain(ParamKind::Float, name),
            "i8" | "i16" | "i32" | "i64" | "u8" | "u16" | "u32" | "u64" => {
                return plain(ParamKind::Int { bits: name[1..].parse().ok()?, signed: name.starts_with('i') }, name);
            }
            "String" | "&str" => return Some((ParamKind::Str, ParamType::Str, None)),
            "Type" => return plain(ParamKind::Type(None), TYPE),
            "Attr" | "Attribute" => return plain(ParamKind::Attr(None), ATTR),
            _ => {}
        }
        // C++ writes a bare map, and in a spec for C++ any other name may be a class that no record declares.
        let found = match self.is_lenient() {
            true if name == "AffineMap" => None,
            true => self.only_class(text).or(self
                .spelt(name)
                .last()
                .copied()
                .filter(|it| !it.is_a("AttrOrTypeDef") && !it.is_a("TypeConstraint"))),
            false => self.spelt(name).last().copied(),
        };
        let Some(found) = found else {
            let spellings = self.spellings.get().into_iter().flat_map(|all| all.keys().copied());
            let known = spellings.chain(["bool", "unsigned", "String", "Type", "Attr"]).filter(|_| !self.is_lenient());
            let known: Vec<_> = known.collect();
            let mistake = Diagnostic::error(span, format!("`{text}` cannot be the type of a parameter"))
                .help("use `bool`, an integer, `f64`, `String`, `Type`, `Attr`, an enum, a type or attribute of a spec, or a `Vec` of one");
            if !self.is_broken(name) {
                self.report(mistake.suggest(name, known));
            }
            return None;
        };
        Some(self.param_defined_by(found.record("constraint").unwrap_or(found)))
    }

    /// The records that the name of a Rust or C++ type may mean, in source order.
    pub(super) fn spelt(&self, name: &str) -> &[&'static Record] {
        let index = || {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for record in self.reader.records() {
                let is_constraint = record.is_a("AttrTypeConstraint");
                let names = [
                    (is_constraint && record.is_a("AttrOrTypeDef")).then(|| record.str("cppClassName")),
                    record.is_a("EnumInfo").then(|| record.str("className")),
                    record.is_a("ParameterType").then(|| record.str("name")),
                    (is_constraint && !record.anonymous).then_some(record.name),
                ];
                names.into_iter().flatten().dedup().for_each(|name| index.entry(name).or_default().push(record));
            }
            index
        };
        self.spellings.get_or_init(index).get(name).map_or(&[], Vec::as_slice)
    }
}

fn list_of((kind, ty, each): Meaning) -> Meaning {
    let all = each.map(|each| keep(Constraint { holds: apply(Primitive::All, [Term::This, each.holds]), ..*each }));
    (ParamKind::List(keep(kind)), ParamType::List(keep(ty)), all)
}

/// The type that a predicate's Rust code sees a parameter as.
fn snippet_type(kind: ParamKind) -> &'static str {
    match kind {
        ParamKind::Bool => "bool",
        ParamKind::Int { .. } | ParamKind::Enum(_) => "i64",
        ParamKind::Float => "f64",
        ParamKind::Str => "&str",
        ParamKind::Type(_) => TYPE,
        ParamKind::Attr(_) => ATTR,
        ParamKind::List(element) => format!("::std::vec::Vec<{}>", snippet_type(*element)).leak(),
    }
}
