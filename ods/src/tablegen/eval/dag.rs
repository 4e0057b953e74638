//! The operators on dags.

use super::{Evaluator, check_length};
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::types::Type;
use crate::tablegen::{Dag, DagArg, Result, Value, ValueKind, fail};

/// The argument that `key` picks, by position or by name.
fn position(dag: &Dag, key: Value, span: Span) -> Result<usize> {
    let found = match key.str() {
        Some(name) => dag.args.iter().position(|arg| arg.name == Some(name)),
        None => key.int().and_then(|index| usize::try_from(index).ok()).filter(|index| *index < dag.args.len()),
    };
    found.map_or_else(|| fail(span, format!("this dag has no argument {key}")), Ok)
}

impl Evaluator<'_> {
    pub(super) fn on_dag(&mut self, operator: Operator, ty: Type, operands: &[Value], span: Span) -> Result<Value> {
        let name_of = |arg: DagArg| arg.name.map_or(ValueKind::Unset, ValueKind::String).at(arg.span);
        match operator {
            Operator::Dag => return self.zip_dag(operands, span),
            Operator::Con => return self.join_dags(operands, span),
            _ => {}
        }
        let Some(dag) = operands[0].dag().filter(|_| operands.get(1).is_none_or(|key| key.is_concrete())) else {
            return Ok(ValueKind::Unresolved.at(span));
        };
        match operator {
            Operator::GetDagOp => self.convert(dag.operator.value, ty),
            Operator::GetDagOpName => Ok(name_of(dag.operator)),
            Operator::GetDagName => Ok(name_of(dag.args[position(dag, operands[1], span)?])),
            Operator::GetDagArg => {
                let value = dag.args[position(dag, operands[1], span)?].value;
                Ok(ty.convert(value, self.reader.arena).unwrap_or(ValueKind::Unset.at(span)))
            }
            Operator::SetDagOp => {
                self.dag(DagArg { value: operands[1], name: None, span: operands[1].span }, dag.args, span)
            }
            Operator::SetDagOpName => self.dag(DagArg { name: operands[1].str(), ..dag.operator }, dag.args, span),
            _ => {
                let mut args = dag.args.to_vec();
                let arg = &mut args[position(dag, operands[1], span)?];
                match operator {
                    Operator::SetDagArg => arg.value = operands[2],
                    _ => arg.name = operands[2].str(),
                }
                self.dag(dag.operator, &args, span)
            }
        }
    }

    /// `!dag(operator, values, names)`, where either list may be `?`.
    fn zip_dag(&mut self, operands: &[Value], span: Span) -> Result<Value> {
        let (values, names) = (operands[1].list(), operands[2].list());
        let Some(length) =
            values.or(names).map(<[_]>::len).filter(|_| operands[1..].iter().all(|list| list.is_concrete()))
        else {
            return Ok(ValueKind::Unresolved.at(span));
        };
        if let Some(names) = names.filter(|names| names.len() != length) {
            return fail(span, format!("`!dag` has {length} values and {} names", names.len()));
        }
        let arg = |index: usize| {
            let value = values.map_or(ValueKind::Unset.at(span), |values| values[index]);
            let name = names.map(|names| names[index]).filter(|name| !name.is_unset());
            DagArg { value, name: name.and_then(Value::str), span: name.unwrap_or(value).span }
        };
        let operator = DagArg { value: operands[0], name: None, span: operands[0].span };
        self.dag(operator, &(0..length).map(arg).collect::<Vec<_>>(), span)
    }

    fn join_dags(&mut self, operands: &[Value], span: Span) -> Result<Value> {
        let (mut operator, mut args) = (DagArg { value: ValueKind::Unset.at(span), name: None, span }, Vec::new());
        for operand in operands {
            let Some(dag) = operand.dag() else { return Ok(ValueKind::Unresolved.at(span)) };
            let next = dag.operator.value;
            if operator.value.is_unset() {
                operator.value = next;
            } else if !next.is_unset() && next != operator.value {
                return fail(
                    operand.span,
                    format!("`!con` needs one operator, and has `{}` and `{next}`", operator.value),
                );
            }
            operator.name = operator.name.or(dag.operator.name);
            args.extend_from_slice(dag.args);
            check_length(args.len(), span)?;
        }
        self.dag(operator, &args, span)
    }
}
