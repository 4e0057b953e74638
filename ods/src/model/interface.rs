//! Interfaces, and the lists of traits that name them.

use super::names::Namespace;
use super::{Code, Model, Parameter, Syntax, snake_case};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::{Record, Value};

/// What implements an interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Op,
    Type,
    Attr,
    Dialect,
}

impl Subject {
    fn of(interface: &Record) -> Subject {
        let classes = [
            ("TypeInterface", Subject::Type),
            ("AttrInterface", Subject::Attr),
            ("DialectInterface", Subject::Dialect),
        ];
        classes.iter().find(|(class, _)| interface.is_a(class)).map_or(Subject::Op, |(_, subject)| *subject)
    }

    /// What code calls it, without the `$`.
    pub fn placeholder(self) -> &'static str {
        match self {
            Subject::Op => "_op",
            Subject::Type => "_type",
            Subject::Attr => "_attr",
            Subject::Dialect => "_dialect",
        }
    }

    pub fn plural(self) -> &'static str {
        match self {
            Subject::Op => "ops",
            Subject::Type => "types",
            Subject::Attr => "attributes",
            Subject::Dialect => "dialects",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Interface {
    pub name: &'static str,
    pub subject: Subject,
    /// The interfaces that it inherits from, directly or not.
    pub bases: Vec<&'static Record>,
    pub methods: Vec<Method>,
    pub verify: Option<Code>,
    pub handle_items: Vec<Code>,
    pub trait_items: Vec<Code>,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: String,
    pub description: &'static str,
    pub receiver: Receiver,
    pub parameters: Vec<Parameter>,
    pub returns: Option<Code>,
    pub default: Option<Code>,
}

/// What a method takes before its own parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    Static,
    Itself,
    WithIr,
    WithMutableIr,
}

/// An interface that a definition has.
#[derive(Clone, Copy, Debug)]
pub struct Implemented {
    pub interface: &'static Record,
    pub span: Span,
    /// Whether the user writes the `impl`. If not, it is empty and generated.
    pub by_user: bool,
    /// Whether only its name counts, for constraints. It then has no `impl` at all.
    pub is_name_only: bool,
}

/// The traits in a list, with those that they bring. Each has the place where the user's list names it.
pub(super) fn flatten_traits(listed: &[Value]) -> Vec<(&'static Record, Span)> {
    let mut flat: Vec<(&Record, Span)> = Vec::new();
    let mut pending: Vec<_> = listed.iter().rev().filter_map(|value| Some((value.record()?, value.span))).collect();
    while let Some((record, span)) = pending.pop() {
        if flat.iter().all(|(seen, _)| *seen != record) {
            flat.push((record, span));
            let brought =
                ["traits", "dependentTraits", "baseInterfaces"].into_iter().flat_map(|field| record.records(field));
            let brought: Vec<_> = brought.chain(record.record("baseInterface")).collect();
            pending.extend(brought.into_iter().rev().map(|inner| (inner, span)));
        }
    }
    flat
}

impl Model<'_> {
    pub(super) fn read_interface(&mut self, record: &'static Record) -> Option<Interface> {
        if record.is_a("CoreOpInterface") || record.is_a("NameOnly") {
            return None;
        } else if self.in_foreign() {
            if !record.list("methods").is_empty() {
                self.skip(record.span_of("methods"), "an interface's methods", "a trait with `#[terrace::interface]`");
            }
            self.optional_code(record, "verify", Syntax::Body, &[]);
            return None;
        }
        let (name, subject) = (record.str("cppInterfaceName"), Subject::of(record));
        self.check_rust_name(name, record.span_of("cppInterfaceName"));
        let mut bases = Vec::new();
        for (base, span) in flatten_traits(record.list("baseInterfaces")) {
            if base.is_a("Interface") && Subject::of(base) != subject {
                self.error(span, format!("`{}` is not an interface of {}", base.label(), subject.plural()));
            } else if base.is_a("Interface") && !base.is_a("CoreOpInterface") && !base.is_a("NameOnly") {
                bases.push(base);
            }
        }
        let mut names = Namespace::default();
        let mut methods = Vec::new();
        for (method, span) in record.list("methods").iter().filter_map(|value| Some((value.record()?, value.span))) {
            let method = self.read_method(method, subject);
            names.claim(self, &method.name, span, || format!("two methods are named `{}`", method.name));
            methods.push(method);
        }
        let fields = ["extraTraitClassDeclaration", "extraSharedClassDeclaration"];
        Some(Interface {
            name,
            subject,
            bases,
            methods,
            verify: self.optional_code(record, "verify", Syntax::Body, &["_op"]),
            handle_items: self.extra_items(record),
            trait_items: fields
                .iter()
                .filter_map(|field| self.optional_code(record, field, Syntax::Items, &[]))
                .collect(),
        })
    }

    fn read_method(&mut self, record: &Record, subject: Subject) -> Method {
        self.check_rust_name(record.str("name"), record.span_of("name"));
        let returns = record.text("returnType").map(|ty| self.rust_type(ty)).filter(|ty| ty.text.trim() != "()");
        let receiver = match subject {
            _ if record.is_a("StaticInterfaceMethod") => Receiver::Static,
            Subject::Op if returns.is_none() || record.is_a("MutatingInterfaceMethod") => Receiver::WithMutableIr,
            Subject::Op => Receiver::WithIr,
            _ => Receiver::Itself,
        };
        let known = [subject.placeholder(), "_self", "_builder"];
        let known = if receiver == Receiver::Static { &[] } else { &known[..] };
        Method {
            name: snake_case(record.str("name")),
            description: record.str("description"),
            receiver,
            parameters: self.parameters(record, "arguments"),
            returns,
            default: record
                .text("body")
                .or(record.text("defaultBody"))
                .map(|body| self.code(body, Syntax::Body, known)),
        }
    }

    /// Adds the interfaces that an entry in a list of traits brings, and refuses traits that are C++.
    pub(super) fn implement(&mut self, listed: Value, subject: Subject, owner: &str, all: &mut Vec<Implemented>) {
        let declared = listed.record().and_then(|record| record.record("baseInterface"));
        if let Some(interface) =
            declared.and_then(|declared| self.interfaces.get(declared)).filter(|_| !self.in_foreign())
        {
            let names: Vec<String> = interface.methods.iter().map(|method| method.name.clone()).collect();
            let interface = interface.name;
            for value in listed.record().map_or(&[][..], |record| record.list("alwaysOverriddenMethods")) {
                let name = snake_case(value.str().unwrap_or(""));
                if !names.contains(&name) {
                    let mistake = Diagnostic::error(value.span, format!("`{interface}` has no method `{name}`"));
                    self.report(mistake.suggest(&name, names.iter().map(String::as_str)));
                }
            }
        }
        let flat = flatten_traits(&[listed]);
        for &(record, span) in &flat {
            if record.is_a("NativeTrait") {
                let mistake =
                    Diagnostic::error(span, format!("`{}` is a C++ trait, but Rust is expected", record.str("trait")));
                let (what, help) =
                    (format!("the trait `{}`", record.str("trait")), "a predicate trait or an interface");
                self.refuse_or_skip(mistake.help(format!("state it as {help}")), &what, help);
            }
            if !record.is_a("Interface") || record.is_a("CoreOpInterface") {
                continue;
            }
            let is_declared = flat.iter().any(|(other, _)| other.record("baseInterface") == Some(record));
            let (name, is_known) = (record.str("cppInterfaceName"), all.iter().any(|known| known.interface == record));
            let name_only = Implemented { interface: record, span, by_user: false, is_name_only: true };
            if !self.interfaces.contains_key(record) {
                if is_declared && !is_known && self.in_foreign() {
                    self.skip(span, format!("the methods of `{name}`"), "nothing: no pass of Terrace calls them");
                }
                all.extend(Some(name_only).filter(|_| !is_known));
                continue;
            } else if !is_known && !self.has_rust(span, &format!("`{name}`"), format!("impl {name} for {owner}")) {
                // A pass takes an op's interface to be callable.
                all.extend(Some(name_only).filter(|_| subject != Subject::Op));
                continue;
            }
            let (interface, is_declared) = (&self.interfaces[record], is_declared || self.in_foreign());
            let by_user = is_declared || interface.methods.iter().any(|method| method.default.is_none());
            if interface.subject != subject {
                self.error(span, format!("`{}` is not an interface of {}", record.label(), subject.plural()));
            } else if let Some(known) = all.iter_mut().find(|known| known.interface == record) {
                known.by_user |= by_user;
            } else {
                all.push(Implemented { by_user, is_name_only: false, ..name_only });
            }
        }
    }
}
