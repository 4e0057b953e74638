//! Passes.

use super::names::{Namespace, last_segment};
use super::{Code, Conversion, Model, keep_all, snake_case};
use crate::schema::{Anchor, PassOption, PassSchema};
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Pass {
    pub rust_name: &'static str,
    pub schema: PassSchema,
    /// In the order of the schema's options.
    pub options: Vec<PassField>,
    /// The name of each statistic's field.
    pub statistics: Vec<String>,
    pub conversion: Option<Conversion>,
}

#[derive(Clone, Debug)]
pub struct PassField {
    pub name: String,
    pub ty: Code,
    pub is_list: bool,
}

impl Model<'_> {
    pub(super) fn read_pass(&mut self, record: &'static Record) -> Option<Pass> {
        if !self.has_rust(record.site, "a pass", format!("impl Pass for {}", record.name)) {
            return None;
        }
        self.check_flag(record);
        self.check_rust_name(record.name, record.span);
        let anchor = match record.text("anchor") {
            None => Anchor::Any,
            Some(name) if record.is_a("InterfacePass") => Anchor::Interface(last_segment(name.str()?)),
            Some(name) => Anchor::Op(self.resolve_op_name(name.str()?, name.span, None)),
        };
        let [mut fields, mut flags] = <[Namespace; 2]>::default();
        let mut field = |model: &mut Self, member: &Record| {
            let name = snake_case(member.str("cppName"));
            model.check_rust_name(&name, member.span_of("cppName"));
            fields.claim(model, &name, member.span, || format!("two options or statistics are named `{name}`"));
            name
        };
        let (mut options, mut table) = (Vec::new(), Vec::new());
        for option in record.records("options") {
            let argument = option.str("argument");
            self.check_flag(option);
            flags.claim(self, argument, option.span, || format!("two options have the flag `{argument}`"));
            let (name, ty) = (field(self, option), self.rust_type(option.get("type")?));
            let written = option.str("defaultValue").trim();
            let default = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written);
            let valid = match ty.text.trim() {
                "bool" => matches!(default, "true" | "false" | "0" | "1"),
                "u8" | "u16" | "u32" | "u64" | "usize" => default.parse::<u64>().is_ok(),
                "i8" | "i16" | "i32" | "i64" | "isize" => default.parse::<i64>().is_ok(),
                "f32" | "f64" => default.parse::<f64>().is_ok(),
                _ => true,
            };
            if !valid && !default.is_empty() {
                self.error(option.span_of("defaultValue"), format!("`{default}` is not a value of `{}`", ty.text));
            }
            options.push(PassField { name, ty, is_list: option.is_a("ListOption") });
            table.push(PassOption { argument, description: option.str("description").trim(), default });
        }
        let dialect = |name: &'static str| {
            let known = self.dialects.values().find(|dialect| dialect.rust_name == last_segment(name));
            let guess = || &*last_segment(name).trim_end_matches("Dialect").to_lowercase().leak();
            known.map_or_else(guess, |dialect| dialect.schema.name)
        };
        let schema = PassSchema {
            argument: record.str("argument"),
            summary: record.str("summary").trim(),
            anchor,
            options: table.leak(),
            statistics: keep_all(record.records("statistics").map(|it| (it.str("name"), it.str("description")))),
            dependent_dialects: keep_all(
                record.list("dependentDialects").iter().filter_map(|name| name.str()).map(dialect),
            ),
        };
        let statistics = record.records("statistics").map(|statistic| field(self, statistic)).collect();
        let conversion = record.is_a("ConversionPass").then(|| self.read_conversion(record));
        Some(Pass { rust_name: record.name, schema, options, statistics, conversion })
    }

    fn check_flag(&mut self, record: &Record) {
        let flag = record.str("argument");
        let is_word = flag.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        if !is_word || !flag.starts_with(|first: char| first.is_ascii_alphanumeric()) {
            self.error(
                record.span_of("argument"),
                format!("{flag:?} cannot be a flag: use letters, digits and `-`, as in `my-flag`"),
            );
        }
    }
}
