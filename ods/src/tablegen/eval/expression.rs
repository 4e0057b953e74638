//! Expressions, and the operators that evaluate only some of their operands.

use super::{Env, Evaluator, Lazy, check_length};
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::tree::{DagItem, Expr, ExprKind, Range, Variable};
use crate::tablegen::types::Type;
use crate::tablegen::{Dag, DagArg, Name, Result, Value, ValueKind, fail};

impl Evaluator<'_> {
    pub fn value(&mut self, expr: &'static Expr, env: Env) -> Result<Value> {
        let span = expr.span;
        if let ExprKind::Constant(kind) = expr.kind {
            return Ok(Value { kind, span });
        }
        self.descend(span)?;
        let value = match expr.kind {
            ExprKind::Constant(kind) => Ok(kind.at(span)),
            ExprKind::Variable(variable) => self.variable(variable, env, span),
            ExprKind::Field(name) => self.field(name, span),
            ExprKind::This | ExprKind::RecordName => self.this(expr),
            ExprKind::Convert(inner) => self.value(inner, env).and_then(|value| self.convert(value, expr.ty)),
            ExprKind::Bits(parts) => self.bits(parts, env, span),
            ExprKind::List(items) => self.values(items, env).and_then(|items| self.list(&items, span)),
            ExprKind::Dag(items) => self.dag_literal(items, env, span),
            ExprKind::Instance(class, arguments) => self.instance(class, arguments, env, span),
            ExprKind::Access(base, name) => self.access(base, name, env, span),
            ExprKind::SelectBits(base, indices) => self.select_bits(base, indices, env, span),
            ExprKind::Element(list, index) => self.element(list, index, env, span),
            ExprKind::Slice(list, ranges) => self.slice(list, ranges, env, span),
            ExprKind::Apply(Operator::If | Operator::Cond, _, operands) => self.choose(operands, env, span),
            ExprKind::Apply(operator @ (Operator::And | Operator::Or), _, operands) => {
                self.connect(operator, operands, env, span)
            }
            ExprKind::Apply(operator, ty, operands) => {
                self.values(operands, env).and_then(|operands| self.apply(operator, *ty, &operands, span))
            }
            ExprKind::Iterate(operator, variables, operands) => self.iterate(operator, variables, operands, env, span),
        };
        self.depth -= 1;
        value
    }

    fn values(&mut self, exprs: &'static [Expr], env: Env) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr, env)?);
        }
        Ok(values)
    }

    pub(super) fn list(&mut self, items: &[Value], span: Span) -> Result<Value> {
        self.admit(ValueKind::List(self.keep(items)), span)
    }

    pub(super) fn dag(&mut self, operator: DagArg, args: &[DagArg], span: Span) -> Result<Value> {
        self.admit(ValueKind::Dag(self.reader.arena.alloc(Dag { operator, args: self.keep(args) })), span)
    }

    fn this(&self, expr: &Expr) -> Result<Value> {
        match (self.building.record, expr.kind) {
            (Some(record), ExprKind::This) => Ok(ValueKind::Record(record).at(expr.span)),
            (Some(record), _) => Ok(ValueKind::String(record.name).at(record.span)),
            (None, _) => fail(expr.span, "a constant is needed here"),
        }
    }

    fn dag_literal(&mut self, items: &'static [DagItem], env: Env, span: Span) -> Result<Value> {
        let mut args = Vec::with_capacity(items.len());
        for item in items {
            args.push(DagArg { value: self.value(&item.value, env)?, name: item.name, span: item.span });
        }
        self.dag(args[0], &args[1..], span)
    }

    fn bits_of(&mut self, expr: &'static Expr, env: Env) -> Result<&'static [Value]> {
        let value = self.value(expr, env)?;
        let Type::Bits(_) = expr.ty else { return Ok(self.keep(&[value])) };
        match self.convert(value, expr.ty)?.kind {
            ValueKind::Bits(bits) => Ok(bits),
            _ => fail(expr.span, format!("`{value}` has no bits")),
        }
    }

    fn bits(&mut self, parts: &'static [Expr], env: Env, span: Span) -> Result<Value> {
        let mut bits = Vec::new();
        for part in parts.iter().rev() {
            bits.extend(self.bits_of(part, env)?);
        }
        Ok(ValueKind::Bits(self.keep(&bits)).at(span))
    }

    fn select_bits(&mut self, base: &'static Expr, indices: &[u32], env: Env, span: Span) -> Result<Value> {
        let bits = self.bits_of(base, env)?;
        Ok(ValueKind::Bits(self.keep(&indices.iter().map(|index| bits[*index as usize]).collect::<Vec<_>>())).at(span))
    }

    fn access(&mut self, base: &'static Expr, name: Name, env: Env, span: Span) -> Result<Value> {
        let value = self.value(base, env)?;
        match value.kind {
            ValueKind::Record(record) if self.building.record == Some(record) => self.field(name, span),
            ValueKind::Record(record) => match record.fields().iter().find(|field| Name(field.name) == name) {
                Some(field) if field.value.is_concrete() => Ok(field.value),
                Some(_) => Ok(ValueKind::Unresolved.at(span)),
                None => fail(span, format!("`{}` has no field `{}` here", record.label(), name.0)),
            },
            _ if value.is_unknown() => Ok(ValueKind::Unresolved.at(span)),
            _ => fail(base.span, format!("`{value}` is not a record")),
        }
    }

    fn element(&mut self, list: &'static Expr, index: &'static Expr, env: Env, span: Span) -> Result<Value> {
        match (self.value(list, env)?.list(), self.value(index, env)?) {
            (Some(items), index) => pick(items, index, span),
            _ => Ok(ValueKind::Unresolved.at(span)),
        }
    }

    fn slice(&mut self, list: &'static Expr, ranges: &'static [Range], env: Env, span: Span) -> Result<Value> {
        let Some(items) = self.value(list, env)?.list() else { return Ok(ValueKind::Unresolved.at(span)) };
        let picked =
            self.ranges(ranges, env)?.into_iter().map(|index| pick(items, index, span)).collect::<Result<Vec<_>>>()?;
        self.list(&picked, span)
    }

    pub fn ranges(&mut self, ranges: &'static [Range], env: Env) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        for Range { first, last } in ranges {
            let span = first.span;
            if let Some(last) = last {
                let (first, last) = (self.known_int(first, env)?, self.known_int(last, env)?);
                if first < 0 || last < 0 {
                    return fail(span, "the ends of a range cannot be negative");
                }
                check_length(items.len().saturating_add(first.abs_diff(last) as usize).saturating_add(1), span)?;
                let step = if first <= last { 1 } else { -1 };
                items.extend((0..=(last - first).abs()).map(|index| ValueKind::Int(first + index * step).at(span)));
            } else {
                let value = self.value(first, env)?;
                match value.kind {
                    ValueKind::List(list) => items.extend(list),
                    ValueKind::Int(_) => items.push(value),
                    _ => return fail(span, format!("expected a list or a range, found `{value}`")),
                }
                check_length(items.len(), span)?;
            }
        }
        self.spend(items.len(), ranges[0].first.span)?;
        Ok(items)
    }

    /// `!if` and `!cond`: pairs of a condition and a value, then for `!if` the value otherwise.
    fn choose(&mut self, mut operands: &'static [Expr], env: Env, span: Span) -> Result<Value> {
        while let [condition, value, rest @ ..] = operands {
            match self.value(condition, env)?.int() {
                None => return Ok(ValueKind::Unresolved.at(span)),
                Some(0) => operands = rest,
                Some(_) => return self.value(value, env),
            }
        }
        match operands {
            [otherwise] => self.value(otherwise, env),
            _ => fail(span, "no condition of this `!cond` is true"),
        }
    }

    /// `!and` and `!or`, which stop once the result cannot change.
    fn connect(&mut self, operator: Operator, operands: &'static [Expr], env: Env, span: Span) -> Result<Value> {
        let settled = if operator == Operator::And { 0 } else { -1 };
        let mut result = !settled;
        for operand in operands {
            let Some(number) = self.value(operand, env)?.int() else { return Ok(ValueKind::Unresolved.at(span)) };
            result = if operator == Operator::And { result & number } else { result | number };
            if result == settled {
                break;
            }
        }
        Ok(ValueKind::Int(result).at(span))
    }

    fn iterate(
        &mut self,
        operator: Operator,
        variables: [Variable; 2],
        operands: &'static [Expr],
        env: Env,
        span: Span,
    ) -> Result<Value> {
        let (source, body) = (self.value(&operands[0], env)?, &operands[1]);
        let items = match source.kind {
            ValueKind::List(items) => items,
            ValueKind::Dag(dag) if operator == Operator::Foreach => {
                return self.map_dag(dag, variables[0], body, env, span);
            }
            _ => return Ok(ValueKind::Unresolved.at(span)),
        };
        self.spend(items.len(), span)?;
        if operator == Operator::Foldl {
            let mut total = self.value(&operands[2], env)?;
            for item in items {
                let env = self.bind(self.bind(env, variables[0], Lazy::Done(*item)), variables[1], Lazy::Done(total));
                total = self.value(body, env)?;
            }
            return Ok(total);
        }
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            let result = self.value(body, self.bind(env, variables[0], Lazy::Done(*item)))?;
            match (operator, result.int()) {
                (Operator::Foreach, _) => results.push(result),
                (_, None) => return Ok(ValueKind::Unresolved.at(span)),
                (_, Some(0)) => {}
                _ => results.push(*item),
            }
        }
        self.list(&results, span)
    }

    fn map_dag(&mut self, dag: &Dag, variable: Variable, body: &'static Expr, env: Env, span: Span) -> Result<Value> {
        self.descend(span)?;
        let mut args = Vec::new();
        for arg in std::iter::once(&dag.operator).chain(dag.args) {
            let value = match arg.value.dag() {
                Some(inner) => self.map_dag(inner, variable, body, env, arg.value.span)?,
                None => self.value(body, self.bind(env, variable, Lazy::Done(arg.value)))?,
            };
            args.push(DagArg { value, ..*arg });
        }
        self.depth -= 1;
        self.dag(args[0], &args[1..], span)
    }
}

fn pick(items: &[Value], index: Value, span: Span) -> Result<Value> {
    let Some(number) = index.int() else { return Ok(ValueKind::Unresolved.at(span)) };
    match usize::try_from(number).ok().and_then(|index| items.get(index)) {
        Some(item) => Ok(*item),
        None => fail(span, format!("there is no element {number} in a list of {}", items.len())),
    }
}
