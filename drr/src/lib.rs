//! Compiles `Pattern` records to rule tables, and checks the rules one by one and against each other.
//!
//! This is a part of `terrace` and `terrace-build`, and promises nothing of its own.

#![doc(hidden)]

mod check;
mod compile;
#[cfg(feature = "emit")]
mod emit;
mod overlap;

use itertools::Itertools;
use terrace_ods::model::Model;
use terrace_ods::schema::RuleSchema;
use terrace_ods::tablegen::Record;

#[cfg(feature = "emit")]
pub use self::emit::emit;

/// A compiled rule. A record that uses `either` gives several.
#[derive(Clone, Debug)]
pub struct Rule {
    pub record: &'static Record,
    pub schema: RuleSchema,
    /// The variable of each name that the source pattern binds.
    names: Vec<(&'static str, u16)>,
}

impl Rule {
    /// How a message names the rule.
    fn title(&self) -> String {
        if self.record.anonymous {
            format!("the rule at {}", self.schema.place)
        } else {
            format!("`{}`", self.record.name)
        }
    }
}

/// Compiles and checks every rule, in source order. Mistakes go to the model's diagnostics.
pub fn compile(model: &mut Model) -> Vec<Rule> {
    let mut ops = compile::Ops::default();
    // The rules of a spec that the program carries are compiled into it.
    let is_new = |record: &&Record| record.is_a("Pattern") && !model.reader.sources.is_library(record.site);
    let records: Vec<_> = model.reader.records().filter(is_new).collect();
    let rules: Vec<_> = records.into_iter().flat_map(|record| compile::rule(model, &mut ops, record)).collect();
    let schemas = ops.values().map(|op| (op.schema.name, &op.schema)).collect();
    // Two ops of one name would be confused with each other, and that mistake is reported already.
    if model.ops.values().map(|op| op.schema.name).all_unique() {
        let found = check::across(&rules, &schemas).into_iter().map(|it| model.softened(it.own())).collect_vec();
        model.diagnostics.extend(found);
    }
    rules
}
