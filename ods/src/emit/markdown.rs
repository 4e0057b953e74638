//! The model as a reference in Markdown.

use itertools::Itertools;

use super::text::description;
use crate::model::{Builtin, Data, Enum, Implemented, Interface, Model, Op, Pass, Receiver, Table, Variable};
use crate::schema::{Anchor, Presence};
use crate::tablegen::Record;

/// A reference for every definition that is not Terrace's own.
pub fn markdown(model: &Model) -> String {
    let mut page = Page { model, text: String::new() };
    for (record, dialect) in model.dialects.iter().filter(|(record, _)| is_users(model, record)) {
        page.paragraph(&format!("# The `{}` dialect", dialect.schema.name));
        page.prose(record);
    }
    page.section("Operations", &model.ops, |_| true, Page::op);
    page.section("Types", &model.builtins, |builtin| builtin.is_type, Page::builtin);
    page.section("Attributes", &model.builtins, |builtin| !builtin.is_type, Page::builtin);
    page.section("Types", &model.data, |data| data.is_type, Page::data);
    page.section("Attributes", &model.data, |data| !data.is_type, Page::data);
    page.section("Enums", &model.enums, |_| true, Page::enumeration);
    page.section("Interfaces", &model.interfaces, |_| true, Page::interface);
    page.section("Passes", &model.passes, |_| true, Page::pass);
    page.text.trim_end().to_owned() + "\n"
}

fn is_users(model: &Model, record: &Record) -> bool {
    !model.reader.sources.is_library(record.site)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// Text as inline code, whatever backquotes it has.
fn code(text: &str) -> String {
    match text.split(|c| c != '`').map(str::len).max().unwrap_or(0) {
        _ if text.is_empty() => String::new(),
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

/// A summary, in which `<` is only a character.
fn plain(text: &str) -> String {
    let parts = text.split('`').enumerate();
    one_line(
        &parts.map(|(index, part)| if index % 2 == 0 { part.replace('<', "&lt;") } else { part.to_owned() }).join("`"),
    )
}

struct Page<'a> {
    model: &'a Model<'a>,
    text: String,
}

impl Page<'_> {
    fn paragraph(&mut self, text: &str) {
        if !text.is_empty() {
            self.text.extend([text, "\n\n"]);
        }
    }

    fn prose(&mut self, record: &Record) {
        self.paragraph(&plain(record.str("summary")));
        self.paragraph(&description(record.str("description")));
    }

    fn entry(&mut self, name: &str, record: &Record) {
        self.paragraph(&format!("### {}", code(name)));
        self.prose(record);
    }

    fn fact(&mut self, label: &str, values: impl IntoIterator<Item = String>) {
        let values = values.into_iter().join(", ");
        if !values.is_empty() {
            self.paragraph(&format!("{label}: {values}"));
        }
    }

    fn table<const N: usize>(&mut self, header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let line =
            |cells: [String; N]| format!("| {} |", cells.map(|cell| one_line(&cell).replace('|', "\\|")).join(" | "));
        let rows = rows.into_iter().map(line).join("\n");
        if !rows.is_empty() {
            self.paragraph(&format!("{}\n|{}\n{rows}", line(header.map(str::to_owned)), "---|".repeat(N)));
        }
    }

    fn section<T>(&mut self, title: &str, table: &Table<T>, keep: fn(&T) -> bool, write: fn(&mut Self, &Record, &T)) {
        let model = self.model;
        for (index, (record, entry)) in
            table.iter().filter(|(record, it)| is_users(model, record) && keep(it)).enumerate()
        {
            if index == 0 {
                self.paragraph(&format!("## {title}"));
            }
            write(self, record, entry);
        }
    }

    fn syntax_and_interfaces(&mut self, name: &str, record: &Record, interfaces: &[Implemented]) {
        let format = record.text("assemblyFormat").and_then(|format| format.str());
        self.fact("Syntax", format.map(|format| code(&one_line(&format!("{name} {format}")))));
        self.fact("Interfaces", interfaces.iter().map(|it| code(it.interface.str("cppInterfaceName"))));
    }

    fn op(&mut self, record: &Record, op: &Op) {
        self.entry(op.schema.name, record);
        self.syntax_and_interfaces(op.schema.name, record, &op.interfaces);
        let is_listed = |it: &&Record| it.is_a("Interface") && !it.is_a("CoreOpInterface") || it.anonymous;
        self.fact("Traits", record.records("traits").filter(|it| !is_listed(it)).map(|it| code(it.name)));
        self.fact("Parents", op.schema.parents.iter().map(|parent| code(parent)));
        self.fact("Requires", op.schema.conditions.iter().map(|condition| plain(condition.summary)));
        let note = |variable: &Variable| plain(variable.decorated.map_or("", |it| it.str("summary")));
        let lists = [
            ("Operand", &op.operands),
            ("Result", &op.results),
            ("Region", &op.regions),
            ("Successor", &op.successors),
        ];
        for (what, variables) in lists {
            let row = |variable: &Variable| {
                let optional = if variable.constraint.is_a("Optional") { "optional " } else { "" };
                [
                    code(variable.name),
                    format!("{optional}{}", plain(variable.constraint.str("summary"))),
                    note(variable),
                ]
            };
            self.table([what, "Constraint", "Description"], variables.iter().map(row));
        }
        let attributes = op.attributes.iter().map(|attribute| {
            let declared = op.arguments.iter().find(|argument| argument.variable.name == attribute.slot.name);
            let default = match attribute.slot.presence {
                Presence::Required => "required".to_owned(),
                Presence::Optional => "optional".to_owned(),
                Presence::Default(text) | Presence::OptionalDefault(text) => code(text),
            };
            let note = declared.map(|argument| note(&argument.variable)).unwrap_or_default();
            [code(attribute.slot.name), plain(attribute.slot.constraint.summary), default, note]
        });
        self.table(["Attribute", "Constraint", "Default", "Description"], attributes);
    }

    fn builtin(&mut self, record: &Record, builtin: &Builtin) {
        self.paragraph(&format!("### {}", code(record.str("rustName"))));
        self.paragraph(&description(record.str("description")));
        self.fact("Example", [code(record.str("example"))]);
        let rows = builtin.parameters.iter().map(|(parameter, constraint)| {
            [code(parameter.name), code(parameter.ty.text), plain(constraint.map_or("", |it| it.summary))]
        });
        self.table(["Parameter", "In Rust", "Must be"], rows);
    }

    fn data(&mut self, record: &Record, data: &Data) {
        let name = format!("{}{}", if data.is_type { '!' } else { '#' }, data.schema.name);
        self.paragraph(&format!("### {}", code(&name)));
        self.paragraph(&plain(Some(record.str("summary")).filter(|summary| *summary != name).unwrap_or("")));
        self.paragraph(&description(record.str("description")));
        self.syntax_and_interfaces(&name, record, &data.interfaces);
        let rows = data.params.iter().map(|param| {
            let absent = if param.schema.optional { "optional" } else { "required" };
            [code(param.schema.name), param.schema.default.map_or(absent.to_owned(), code), plain(param.summary)]
        });
        self.table(["Parameter", "Default", "Description"], rows);
    }

    fn enumeration(&mut self, record: &Record, definition: &Enum) {
        self.entry(definition.schema.name, record);
        let rows = definition
            .cases
            .iter()
            .map(|case| [code(case.record.str("str")), case.value.to_string(), plain(case.record.str("description"))]);
        self.table(["Case", "Value", "Description"], rows);
    }

    fn interface(&mut self, record: &Record, interface: &Interface) {
        self.paragraph(&format!("### {}", code(interface.name)));
        self.paragraph(&description(record.str("description")));
        self.fact("For", [interface.subject.plural().to_owned()]);
        self.fact("Extends", interface.bases.iter().map(|base| code(base.str("cppInterfaceName"))));
        let rows = interface.methods.iter().map(|method| {
            let receiver = match method.receiver {
                Receiver::Static => None,
                Receiver::Itself => Some("self"),
                Receiver::WithIr => Some("self, ir: &Ir"),
                Receiver::WithMutableIr => Some("self, ir: &mut Ir"),
            };
            let own = method.parameters.iter().map(|parameter| format!("{}: {}", parameter.name, parameter.ty.text));
            let inputs = receiver.map(str::to_owned).into_iter().chain(own).join(", ");
            let returns = method.returns.map(|ty| format!(" -> {}", ty.text)).unwrap_or_default();
            let default = if method.default.is_some() { "yes" } else { "no" };
            [code(&format!("fn {}({inputs}){returns}", method.name)), default.to_owned(), plain(method.description)]
        });
        self.table(["Method", "Has a default", "Description"], rows);
    }

    fn pass(&mut self, record: &Record, pass: &Pass) {
        self.entry(&format!("--{}", pass.schema.argument), record);
        if let Anchor::Op(name) | Anchor::Interface(name) = pass.schema.anchor {
            self.fact("Runs on", [code(name)]);
        }
        let options = pass.schema.options.iter().map(|it| [code(it.argument), code(it.default), plain(it.description)]);
        self.table(["Option", "Default", "Description"], options);
        self.table(
            ["Statistic", "Description"],
            pass.schema.statistics.iter().map(|(name, what)| [code(name), plain(what)]),
        );
    }
}
