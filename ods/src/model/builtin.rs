//! The builtin types and attributes, which the core stores as variants of its own enums.

use super::{Model, Parameter};
use crate::schema::Constraint;
use crate::tablegen::Record;

#[derive(Clone, Debug)]
pub struct Builtin {
    pub is_type: bool,
    /// With its dialect: `builtin.tensor`.
    pub name: String,
    pub parameters: Vec<(Parameter, Option<&'static Constraint>)>,
}

impl Model<'_> {
    pub(super) fn read_builtin(&mut self, record: &'static Record) -> Option<Builtin> {
        let declared = self.dag_arguments(record, "parameters", "ins");
        let constraints = declared.iter().map(|arg| Some(self.constraint(arg.value.record()?.record("constraint")?)));
        let constraints: Vec<_> = constraints.collect();
        Some(Builtin {
            is_type: record.is_a("TypeConstraint"),
            name: format!("builtin.{}", record.str("mnemonic")),
            parameters: self.parameters(record, "parameters").into_iter().zip(constraints).collect(),
        })
    }
}
