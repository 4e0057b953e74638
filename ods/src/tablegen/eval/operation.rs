//! The operators on numbers, strings, lists and records.

use itertools::Itertools;
use regex_lite::Regex;
use rustc_hash::FxHashSet;

use super::{Evaluator, check_length};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::types::Type;
use crate::tablegen::{Failure, Record, Result, Value, ValueKind, fail, fatal, limits};

impl Evaluator<'_> {
    pub(super) fn apply(&mut self, operator: Operator, ty: Type, operands: &[Value], span: Span) -> Result<Value> {
        use Operator::*;
        let result = match operator {
            Add | Div | LogTwo | Mul | Not | Shl | Sra | Srl | Sub | Xor => arithmetic(operator, operands, span)?,
            Eq | Ne | Ge | Gt | Le | Lt => compare(operator, operands[0], operands[1]).map(truth),
            Cast => return self.cast(operands[0], ty, span),
            Exists | Initialized | Instances | IsA | Repr => self.reflect(operator, ty, operands, span)?,
            Subst if operands[2].record().is_some() => {
                return Ok(operands[if operands[0] == operands[2] { 1 } else { 2 }]);
            }
            Subst if operands[0].record().is_some() && !operands[2].is_unknown() => return Ok(operands[2]),
            StrConcat => return self.concatenate(operands, "", span),
            Find | Match | Subst | Substr | ToLower | ToUpper => self.on_text(operator, operands, span)?,
            Con | Dag | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg | SetDagName | SetDagOp
            | SetDagOpName => {
                return self.on_dag(operator, ty, operands, span);
            }
            _ => return self.on_list(operator, operands, span),
        };
        Ok(result.unwrap_or(ValueKind::Unresolved).at(span))
    }

    fn text(&mut self, text: &str, is_code: bool, span: Span) -> Result<ValueKind> {
        check_text(text.len(), span)?;
        self.spend(text.len() / 16, span)?;
        let text = self.reader.arena.alloc_str(text);
        Ok(if is_code { ValueKind::Code(text) } else { ValueKind::String(text) })
    }

    fn concatenate(&mut self, parts: &[Value], separator: &str, span: Span) -> Result<Value> {
        let (mut text, mut is_code) = (String::new(), false);
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                text.push_str(separator);
            }
            is_code |= matches!(part.kind, ValueKind::Code(_));
            match (part.str(), part.int()) {
                (Some(part), _) => text.push_str(part),
                (_, Some(number)) => text.push_str(&number.to_string()),
                _ => return Ok(ValueKind::Unresolved.at(span)),
            }
            check_text(text.len(), span)?;
        }
        // Text that nothing was added to keeps the place where it was written.
        match parts.iter().find(|part| !text.is_empty() && part.str().is_some_and(|part| part.len() == text.len())) {
            Some(whole) => Ok(*whole),
            None => Ok(self.text(&text, is_code, span)?.at(span)),
        }
    }

    fn find_record(&self, name: &str) -> Option<&'static Record> {
        self.reader.record(name).or(self.building.record.filter(|record| record.name == name))
    }

    fn cast(&mut self, value: Value, ty: Type, span: Span) -> Result<Value> {
        match (value.kind, ty) {
            (ValueKind::Unset, _) => self.convert(value, ty),
            _ if value.is_unknown() => Ok(ValueKind::Unresolved.at(span)),
            (ValueKind::Record(record), Type::String) => Ok(ValueKind::String(record.name).at(value.span)),
            (ValueKind::Int(_) | ValueKind::Bits(_), Type::String) => self.concatenate(&[value], "", span),
            (ValueKind::String(name) | ValueKind::Code(name), Type::Record(_)) => match self.find_record(name) {
                Some(record) => self.convert(ValueKind::Record(record).at(span), ty),
                None if self.reader.broken.contains(name) => Err(Failure::Consequence),
                None => {
                    let error = Diagnostic::error(span, format!("there is no record `{name}`"));
                    Err(error.suggest(name, self.reader.records.keys().copied()).into())
                }
            },
            _ => self.convert(value, ty),
        }
    }

    fn reflect(&mut self, operator: Operator, ty: Type, operands: &[Value], span: Span) -> Result<Option<ValueKind>> {
        let has_type = |record: &Record| matches!(ty, Type::Record(wanted) if wanted.iter().all(|class| record.classes.contains(class)));
        Ok(match (operator, operands) {
            (Operator::Instances, _) => {
                let Some(pattern) = operands.first().map_or(Some(""), |pattern| pattern.str()) else { return Ok(None) };
                let pattern = regex(pattern, span)?;
                self.spend(self.reader.records.len(), span)?;
                let records = self.reader.records().filter(|record| has_type(record) && pattern.is_match(record.name));
                let records = records.sorted_by_cached_key(|record| natural_order(record.name));
                Some(self.list(&records.map(|record| ValueKind::Record(record).at(span)).collect_vec(), span)?.kind)
            }
            (_, [Value { kind: ValueKind::Unresolved, .. }]) => None,
            (Operator::Exists, [name]) => name.str().map(|name| truth(self.find_record(name).is_some_and(has_type))),
            (Operator::Initialized, [value]) => Some(truth(!value.is_unknown())),
            (Operator::IsA, [value]) => Some(truth(match value.kind {
                ValueKind::Record(record) => has_type(record),
                _ => !value.is_unknown() && ty.convert(*value, self.reader.arena).is_some(),
            })),
            (_, [value]) if value.is_concrete() => {
                let text = value.record().map_or_else(|| value.to_string(), Record::to_string);
                Some(self.text(&text, false, span)?)
            }
            _ => None,
        })
    }

    fn on_text(&mut self, operator: Operator, operands: &[Value], span: Span) -> Result<Option<ValueKind>> {
        let text = |index: usize| operands.get(index).and_then(|operand| operand.str());
        let number = |index: usize, default| operands.get(index).map_or(Some(default), |operand| operand.int());
        let position = |text: &str, at: i64| match usize::try_from(at) {
            Ok(at) if text.is_char_boundary(at) => Ok(at),
            _ => fail(span, format!("no character starts at byte {at} of a string of {} bytes", text.len())),
        };
        let Some(first) = text(0) else { return Ok(None) };
        self.spend(first.len() / 16, span)?;
        let is_code = matches!(operands[if operator == Operator::Subst { 2 } else { 0 }].kind, ValueKind::Code(_));
        let result = match (operator, text(1), text(2)) {
            (Operator::ToLower, ..) => first.to_ascii_lowercase(),
            (Operator::ToUpper, ..) => first.to_ascii_uppercase(),
            (Operator::Match, Some(pattern), _) => return Ok(Some(truth(regex(pattern, span)?.is_match(first)))),
            (Operator::Find, Some(wanted), _) => {
                let Some(start) = number(2, 0) else { return Ok(None) };
                let start = position(first, start)?;
                return Ok(Some(ValueKind::Int(first[start..].find(wanted).map_or(-1, |at| (start + at) as i64))));
            }
            (Operator::Substr, ..) => {
                let (Some(start), Some(length)) = (number(1, 0), number(2, i64::MAX)) else { return Ok(None) };
                if length < 0 {
                    return fail(span, "a length cannot be negative");
                }
                first[position(first, start)?..position(first, start.saturating_add(length).min(first.len() as i64))?]
                    .to_owned()
            }
            (Operator::Subst, Some(_), Some(_)) if first.is_empty() => return Ok(Some(operands[2].kind)),
            (Operator::Subst, Some(replacement), Some(whole)) => {
                self.spend(whole.len() / 16, span)?;
                check_text(whole.matches(first).count() * replacement.len(), span)?;
                whole.replace(first, replacement)
            }
            _ => return Ok(None),
        };
        self.text(&result, is_code, span).map(Some)
    }

    fn on_list(&mut self, operator: Operator, operands: &[Value], span: Span) -> Result<Value> {
        use Operator::*;
        let unresolved = Ok(ValueKind::Unresolved.at(span));
        let first = operands[0];
        let items = match (operator, first.kind) {
            (Empty | Size, _) => {
                let size = first
                    .list()
                    .map(<[_]>::len)
                    .or(first.str().map(str::len))
                    .or(first.dag().map(|dag| dag.args.len()));
                let Some(size) = size else { return unresolved };
                return Ok(if operator == Size { ValueKind::Int(size as i64) } else { truth(size == 0) }.at(span));
            }
            (ListSplat, _) => {
                let Some(count) = operands[1].int() else { return unresolved };
                let count = usize::try_from(count).or_else(|_| fail(span, "a count cannot be negative"))?;
                check_length(count, span)?;
                vec![first; count]
            }
            (Range, ValueKind::List(items)) => range(0, items.len() as i64, 1, span)?,
            (Range, _) => match operands.iter().map(|operand| operand.int()).collect::<Option<Vec<_>>>().as_deref() {
                Some(&[end]) => range(0, end, 1, span)?,
                Some(&[start, end]) => range(start, end, 1, span)?,
                Some(&[start, end, step]) => range(start, end, step, span)?,
                _ => return unresolved,
            },
            (Head | Tail, ValueKind::List([])) => {
                return fail(span, format!("`{}` needs a list that is not empty", operator.name()));
            }
            (Head, ValueKind::List([head, ..])) => return Ok(*head),
            (Tail, ValueKind::List([_, tail @ ..])) => return Ok(ValueKind::List(tail).at(span)),
            (Interleave, ValueKind::List(items)) => {
                self.spend(items.len(), span)?;
                return operands[1].str().map_or(unresolved, |separator| self.concatenate(items, separator, span));
            }
            (ListRemove, ValueKind::List(items)) => {
                let Some(unwanted) = operands[1].list() else { return unresolved };
                self.spend(items.len() + unwanted.len(), span)?;
                #[expect(clippy::mutable_key_type, reason = "a record hashes by its address")]
                let unwanted: FxHashSet<_> = unwanted.iter().collect();
                items.iter().filter(|item| !unwanted.contains(item)).copied().collect()
            }
            (ListFlatten, ValueKind::List(items)) if items.iter().all(|item| item.list().is_none()) => {
                return Ok(first);
            }
            (ListConcat | ListFlatten, ValueKind::List(items)) => {
                let mut all = Vec::new();
                for list in if operator == ListConcat { operands } else { items } {
                    let Some(list) = list.list() else { return unresolved };
                    all.extend_from_slice(list);
                    check_length(all.len(), span)?;
                }
                all
            }
            _ => return unresolved,
        };
        self.list(&items, span)
    }
}

fn truth(holds: bool) -> ValueKind {
    ValueKind::Int(holds.into())
}

fn check_text(length: usize, span: Span) -> Result<()> {
    if length > limits::STRING {
        return fatal(span, format!("a string has at most {} bytes", limits::STRING));
    }
    Ok(())
}

fn regex(pattern: &str, span: Span) -> Result<Regex> {
    Regex::new(pattern).or_else(|error| fail(span, format!("`{pattern}` is not a regular expression: {error}")))
}

/// A key by which `a2` comes before `a10`.
fn natural_order(name: &str) -> String {
    let runs = name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    runs.map(|run| format!("{:0>1$}", String::from_utf8_lossy(run), if run[0].is_ascii_digit() { 20 } else { 0 }))
        .collect()
}

fn range(start: i64, end: i64, step: i64, span: Span) -> Result<Vec<Value>> {
    if step == 0 {
        return fail(span, "the step of a range cannot be 0");
    }
    let count = if (step > 0) == (start < end) { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
    check_length(count as usize, span)?;
    Ok((0..count as i64).map(|index| ValueKind::Int(start.wrapping_add(index.wrapping_mul(step))).at(span)).collect())
}

fn compare(operator: Operator, left: Value, right: Value) -> Option<bool> {
    let order = match (left.kind, right.kind) {
        (ValueKind::Record(left), ValueKind::Record(right)) => left.name.cmp(right.name),
        _ if left.is_unknown() || right.is_unknown() => return None,
        _ => match (left.str(), right.str()) {
            (Some(left), Some(right)) => left.cmp(right),
            _ => left.int()?.cmp(&right.int()?),
        },
    };
    Some(match operator {
        Operator::Eq => order.is_eq(),
        Operator::Ne => order.is_ne(),
        Operator::Ge => order.is_ge(),
        Operator::Gt => order.is_gt(),
        Operator::Le => order.is_le(),
        _ => order.is_lt(),
    })
}

fn arithmetic(operator: Operator, operands: &[Value], span: Span) -> Result<Option<ValueKind>> {
    use Operator::*;
    let Some(mut result) = operands[0].int() else { return Ok(None) };
    match operator {
        Not => result = (result == 0).into(),
        LogTwo if result > 0 => result = result.ilog2().into(),
        LogTwo => return fail(span, format!("`!logtwo` needs a positive number, and this is {result}")),
        _ => {}
    }
    for operand in &operands[1..] {
        let Some(number) = operand.int() else { return Ok(None) };
        result = match operator {
            Add => result.wrapping_add(number),
            Sub => result.wrapping_sub(number),
            Mul => result.wrapping_mul(number),
            Xor => result ^ number,
            Div => result
                .checked_div(number)
                .map_or_else(|| fail(span, format!("{result} cannot be divided by {number}")), Ok)?,
            _ if !(0..64).contains(&number) => {
                return fail(span, format!("a shift is by 0 to 63 bits, and this is by {number}"));
            }
            Shl => result << number,
            Sra => result >> number,
            _ => (result.cast_unsigned() >> number).cast_signed(),
        };
    }
    Ok(Some(ValueKind::Int(result)))
}
