//! The types of the bang operators' operands and results.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::tree::{Expr, ExprKind};
use crate::tablegen::types::Type;
use crate::tablegen::{Result, fail};

const ANY_LIST: Type = Type::List(&Type::Any);
const ANY_RECORD: Type = Type::Record(&[]);

fn element_of(list: Expr) -> Result<Type> {
    list.ty.element().map_or_else(|| fail(list.span, format!("expected a list, found `{}`", list.ty)), Ok)
}

impl Resolver<'_> {
    pub(super) fn operation(&mut self, node: Node, hint: Type) -> Result<Expr> {
        use Operator::*;
        let span = node.span();
        let mut parts = node.children();
        let name = parts.one();
        let operator = Operator::named(name.text()).ok_or_else(|| {
            let error = Diagnostic::error(name.span(), format!("there is no operator `{}`", name.text()));
            error.suggest(name.text(), Operator::NAMES.iter().copied())
        })?;
        let stated = parts.take_if(Rule::type_name).map(|ty| self.type_name(ty)).transpose()?;
        let needs_type = matches!(operator, Cast | Exists | GetDagArg | Instances | IsA);
        if stated.is_some() != needs_type && operator != GetDagOp {
            let verb = if needs_type { "needs a" } else { "takes no" };
            return fail(name.span(), format!("`{}` {verb} type in `<…>`", operator.name()));
        }
        let mut nodes = Vec::new();
        while let Some(value) = parts.next() {
            nodes.push(value);
            if parts.take_if(Rule::colon).is_some() != (operator == Cond && nodes.len() % 2 == 1) {
                return fail(span, "`!cond` takes pairs, as in `condition: value`, and no other operator does");
            }
        }
        let arity = operator.arity();
        if !arity.contains(&nodes.len()) {
            let wanted = match arity.into_inner() {
                (least, usize::MAX) => format!("{least} or more"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} to {most}"),
            };
            return fail(span, format!("wrong number of operands: `{}` takes {wanted}", operator.name()));
        }
        if let Foreach | Filter | Foldl = operator {
            return self.scoped(span, |this| this.iteration(operator, nodes, hint, span));
        }
        let mut operands = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.into_iter().enumerate() {
            let yields =
                operator == ListConcat || (operator == If && index > 0) || (operator == Cond && index % 2 == 1);
            operands.push(self.value(node, if yields { hint } else { Type::Any })?);
        }
        self.apply(operator, stated, operands, hint, span)
    }

    fn iteration<'n>(&mut self, operator: Operator, nodes: Vec<Node<'n>>, hint: Type, span: Span) -> Result<Expr> {
        let name = |node: &Node<'n>| {
            let mut parts = node.children();
            match (parts.one(), parts.next()) {
                (word, None) if word.rule() == Rule::word => Ok(word),
                _ => fail(node.span(), "expected the name of a new variable"),
            }
        };
        let source = self.value(nodes[1], Type::Any)?;
        if operator == Operator::Foldl {
            let start = self.value(nodes[0], Type::Any)?;
            let is_empty_list = matches!(start.ty, Type::List(Type::Any));
            let total = self.bind_variable(&name(&nodes[2])?, start.ty, false)?;
            let item = self.bind_variable(&name(&nodes[3])?, element_of(source)?, false)?;
            let step = self.value(nodes[4], if is_empty_list { hint } else { start.ty })?;
            let ty = if is_empty_list { step.ty } else { start.ty };
            let operands = [source, self.convert(step, ty)?, start];
            return Ok(Expr { kind: ExprKind::Iterate(operator, [item, total], self.keep(&operands)), ty, span });
        }
        let over_dag = operator == Operator::Foreach && matches!(source.ty, Type::Dag);
        let item =
            self.bind_variable(&name(&nodes[0])?, if over_dag { Type::Any } else { element_of(source)? }, false)?;
        let (body, ty) = if operator == Operator::Filter {
            (self.typed(nodes[2], Type::Int)?, source.ty)
        } else {
            let body = self.value(nodes[2], hint.element().unwrap_or(Type::Any))?;
            (body, if over_dag { Type::Dag } else { Type::List(self.boxed(body.ty)) })
        };
        Ok(Expr { kind: ExprKind::Iterate(operator, [item, item], self.keep(&[source, body])), ty, span })
    }

    pub(super) fn apply(
        &mut self,
        operator: Operator,
        stated: Option<Type>,
        mut operands: Vec<Expr>,
        hint: Type,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.result_type(operator, stated, &mut operands, hint)?;
        let stated = stated.map_or(&Type::Any, |ty| self.boxed(ty));
        Ok(Expr { kind: ExprKind::Apply(operator, stated, self.keep(&operands)), ty, span })
    }

    /// Converts the operands to the types that `operator` takes, and returns the type that it gives.
    fn result_type(
        &mut self,
        operator: Operator,
        stated: Option<Type>,
        operands: &mut [Expr],
        hint: Type,
    ) -> Result<Type> {
        use Operator::*;
        use Type::{Any, Bit, Int, String};
        let first = operands.first().map_or(Any, |first| first.ty);
        let (takes, gives): (&[Type], Type) = match operator {
            Add | And | Div | LogTwo | Mul | Not | Or | Shl | Sra | Srl | Sub | Xor => {
                return self.convert_all(operands, Int);
            }
            StrConcat | ToLower | ToUpper => return self.convert_all(operands, String),
            Con => return self.convert_all(operands, Type::Dag),
            Eq | Ne | Ge | Gt | Le | Lt => {
                let known = operands.iter().map(|operand| operand.ty).find(|ty| !matches!(ty, Any));
                let compared = match known {
                    None => Any,
                    Some(String) => String,
                    Some(Type::Record(_)) if matches!(operator, Eq | Ne) => ANY_RECORD,
                    _ => Int,
                };
                return self.convert_all(operands, compared).map(|_| Bit);
            }
            If => {
                operands[0] = self.convert(operands[0], Int)?;
                return self.unify(&mut operands[1..], hint);
            }
            Cond => {
                let mut results: Vec<_> = operands.iter().copied().skip(1).step_by(2).collect();
                let ty = self.unify(&mut results, hint)?;
                for (pair, result) in operands.chunks_mut(2).zip(results) {
                    (pair[0], pair[1]) = (self.convert(pair[0], Int)?, result);
                }
                return Ok(ty);
            }
            ListConcat | ListRemove => {
                operands.iter().try_for_each(|list| element_of(*list).map(drop))?;
                let common = self.unify(operands, hint)?;
                return Ok(if operator == ListRemove && !matches!(first, Type::List(Any)) { first } else { common });
            }
            Empty | Size if !matches!(first, Any | String | Type::Dag | Type::List(_)) => {
                return fail(operands[0].span, format!("expected a string, a list or a dag, found `{first}`"));
            }
            Empty | Size => (&[], Int),
            Cast => (&[], stated.unwrap_or(Any)),
            IsA | Initialized => (&[], Int),
            Exists => (&[String], Int),
            Instances => (&[String], Type::List(self.boxed(stated.unwrap_or(Any)))),
            Repr => (&[], String),
            Find => (&[String, String, Int], Int),
            Match => (&[String, String], Bit),
            Substr => (&[String, Int, Int], String),
            Subst => (&[], operands[2].ty),
            Head => (&[], element_of(operands[0])?),
            Tail => (&[ANY_LIST], first),
            Interleave => (&[ANY_LIST, String], String),
            ListFlatten => {
                (&[], Some(element_of(operands[0])?).filter(|inner| inner.element().is_some()).unwrap_or(first))
            }
            ListSplat => (&[Any, Int], Type::List(self.boxed(first))),
            Range if operands.len() == 1 && matches!(first, Type::List(_)) => (&[], Type::List(&Int)),
            Range => (&[Int, Int, Int], Type::List(&Int)),
            Dag => (&[ANY_RECORD, ANY_LIST, Type::List(&String)], Type::Dag),
            GetDagOp => (&[Type::Dag], stated.unwrap_or(ANY_RECORD)),
            GetDagArg => (&[Type::Dag], stated.unwrap_or(Any)),
            GetDagName => (&[Type::Dag, Int], String),
            GetDagOpName => (&[Type::Dag], String),
            SetDagArg => (&[Type::Dag], Type::Dag),
            SetDagName => (&[Type::Dag, Any, String], Type::Dag),
            SetDagOp => (&[Type::Dag, ANY_RECORD], Type::Dag),
            SetDagOpName => (&[Type::Dag, String], Type::Dag),
            Foreach | Filter | Foldl => unreachable!("`iteration` reads these"),
        };
        for (operand, ty) in operands.iter_mut().zip(takes) {
            *operand = self.convert(*operand, *ty)?;
        }
        Ok(gives)
    }
}
