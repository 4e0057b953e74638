//! From a checked model to registered definitions.

use itertools::Itertools;
use terrace_drr::Rule;
use terrace_ods::diagnostic::Diagnostic;
use terrace_ods::model::{Data, Implemented, Model};
use terrace_ods::source::{Origin, Span};
use terrace_ods::tablegen::Record;

use crate::PatternSet;
use crate::define::{AttrDef, DataDef, DataHooks, DialectDef, DialectHooks, Entry, Implementation};
use crate::define::{OpDef, OpHooks, TypeDef, register};
use crate::schema::{RuleSchema, Term};
use crate::text::{default_param, read_literal};

fn keep<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn names(interfaces: &[Implemented]) -> &'static [Implementation] {
    interfaces.iter().map(|it| Implementation::name_only(it.interface.str("cppInterfaceName"))).collect_vec().leak()
}

fn data_def<T: Copy>(data: &Data) -> &'static DataDef<T> {
    keep(DataDef::new(data.schema, DataHooks::NONE, names(&data.interfaces)))
}

fn refuse(mistakes: impl IntoIterator<Item = (Span, String)>) -> Result<(), Vec<Diagnostic>> {
    let mistakes = mistakes.into_iter().map(|(span, message)| Diagnostic::error(span, message)).collect_vec();
    if mistakes.is_empty() { Ok(()) } else { Err(mistakes) }
}

/// `roots` are the files that were asked for. What another file defines may be registered already, and then stays.
pub(super) fn all(model: &Model, rules: &[Rule], roots: &[Origin]) -> Result<(), Vec<Diagnostic>> {
    let is_asked_for = |record: &Record| roots.contains(&model.reader.sources.place(record.site).file.origin);
    let is_new = |data: &Data| match data.is_type {
        true => TypeDef::named(data.schema.name).is_none(),
        false => AttrDef::named(data.schema.name).is_none(),
    };
    let ops = model.ops.iter().map(|(record, op)| (*record, op.schema.name, OpDef::named(op.schema.name).is_none()));
    let data = model.data.iter().map(|(record, data)| (*record, data.schema.name, is_new(data)));
    let taken = ops.chain(data).filter(|(record, _, is_new)| !is_new && is_asked_for(record));
    refuse(taken.map(|(record, name, _)| (record.site, format!("'{name}' is registered already"))))?;

    for dialect in model.dialects.values().filter(|dialect| DialectDef::named(dialect.schema.name).is_none()) {
        register(Entry::Dialect(keep(DialectDef::new(dialect.schema, DialectHooks::NONE, &[]))));
    }
    // A type may be the default of a later one's parameter.
    for data in model.data.values().filter(|data| is_new(data)) {
        let unreadable = data.params.iter().filter_map(|param| Some((param.span, default_param(&param.schema).err()?)));
        refuse(unreadable.map(|(span, error)| (span, format!("the default is not valid: {}", error.message()))))?;
        register(if data.is_type { Entry::Type(data_def(data)) } else { Entry::Attr(data_def(data)) });
    }
    let literals = model.literals.iter().filter_map(|(term, span)| match *term {
        Term::Type(text) => Some(((text, true), *span)),
        Term::Attr(text) => Some(((text, false), *span)),
        _ => None,
    });
    refuse(literals.unique_by(|(literal, _)| *literal).filter_map(|((text, is_type), span)| {
        Some((span, format!("`{text}` is not valid in IR: {}", read_literal(text, is_type).err()?.message())))
    }))?;
    for op in model.ops.values().filter(|op| OpDef::named(op.schema.name).is_none()) {
        register(Entry::Op(keep(OpDef::new(op.schema, OpHooks::NONE, names(&op.interfaces)))));
    }
    for (set, rules) in &rules.iter().map(|rule| rule.schema).sorted_by_key(|rule| rule.set).chunk_by(|rule| rule.set) {
        let rules: &'static [RuleSchema] = rules.collect_vec().leak();
        register(Entry::Patterns { set, origin: "", add: keep(move |set: &mut PatternSet| set.add_rules(rules)) });
    }
    Ok(())
}
