//! Values: literals, names, suffixes and pasting.

use super::{Resolver, constant};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::syntax::{Children, Node, Rule};
use crate::tablegen::tree::{DagItem, Expr, ExprKind, Range};
use crate::tablegen::types::Type;
use crate::tablegen::{Name, Result, ValueKind, fail, limits};

/// What a word that names no variable or field stands for.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    Globals,
    /// In a record's name and after `#`, a word is its own text.
    Text,
}

pub(super) fn integer(node: &Node) -> Result<i64> {
    let text = node.text();
    let number = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).map(u64::cast_signed),
        None => text.parse().or_else(|_| text.parse().map(u64::cast_signed)),
    };
    number.or_else(|_| fail(node.span(), "this number does not fit in 64 bits"))
}

fn unescape(literal: &str, text: &mut String) {
    let mut characters = literal[1..literal.len() - 1].chars();
    while let Some(character) = characters.next() {
        text.extend(match character {
            '\\' => characters.next().map(|escaped| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            plain => Some(plain),
        });
    }
}

impl Resolver<'_> {
    /// `hint` is the type that the context wants. It spares a search for what the elements of a list have in common.
    pub(super) fn value(&mut self, node: Node, hint: Type) -> Result<Expr> {
        let mut parts = node.children();
        let first = self.piece(&mut parts, hint, Words::Globals)?;
        self.paste(first, parts, hint, &node)
    }

    pub(super) fn typed(&mut self, node: Node, ty: Type) -> Result<Expr> {
        let value = self.value(node, ty)?;
        self.convert(value, ty)
    }

    pub(super) fn name(&mut self, node: Node) -> Result<Expr> {
        let mut parts = node.children();
        let first = self.piece(&mut parts.one().children(), Type::Any, Words::Text)?;
        self.paste(first, parts, Type::Any, &node)
    }

    pub(super) fn convert(&mut self, expr: Expr, ty: Type) -> Result<Expr> {
        if expr.ty.is_a(ty) {
            return Ok(expr);
        }
        // A computed value may have more classes than its type says. Whether it does is checked once it is known.
        let is_computed = !matches!(expr.kind, ExprKind::Constant(_) | ExprKind::Instance(..));
        if !(expr.ty.may_convert_to(ty) || (is_computed && ty.is_a(expr.ty))) {
            let found = match expr.kind {
                ExprKind::Constant(ValueKind::Record(record)) if record.classes.is_empty() => {
                    format!("`{}`", record.name)
                }
                ExprKind::Constant(ValueKind::Record(record)) => format!("`{}`, of type `{}`", record.name, expr.ty),
                _ => format!("`{}`", expr.ty),
            };
            return fail(expr.span, format!("expected `{ty}`, found {found}"));
        }
        if let ExprKind::Constant(kind) = expr.kind {
            let value = self.evaluator().convert(kind.at(expr.span), ty)?;
            return Ok(constant(value.kind, ty, expr.span));
        }
        Ok(Expr { kind: ExprKind::Convert(self.boxed(expr)), ty, span: expr.span })
    }

    fn paste(&mut self, first: Expr, mut rest: Children, hint: Type, whole: &Node) -> Result<Expr> {
        let Some(second) = rest.next() else {
            // A trailing `#` makes text of what it follows.
            let trails = whole.text().ends_with('#');
            return if trails && !matches!(first.ty, Type::List(_)) { self.as_text(first) } else { Ok(first) };
        };
        let (operator, words) = match first.ty {
            Type::List(_) => (Operator::ListConcat, Words::Globals),
            _ => (Operator::StrConcat, Words::Text),
        };
        let mut operands = vec![first];
        for node in std::iter::once(second).chain(rest) {
            operands.push(self.piece(&mut node.children(), hint, words)?);
        }
        if operator == Operator::StrConcat {
            operands = operands.into_iter().map(|operand| self.as_text(operand)).collect::<Result<_>>()?;
        }
        self.apply(operator, None, operands, hint, whole.span())
    }

    fn as_text(&mut self, expr: Expr) -> Result<Expr> {
        match expr.ty {
            Type::String => Ok(expr),
            Type::List(_) | Type::Dag => fail(expr.span, format!("a `{}` cannot be pasted into a string", expr.ty)),
            _ => self.apply(Operator::Cast, Some(Type::String), vec![expr], Type::Any, expr.span),
        }
    }

    /// A simple value and its suffixes.
    fn piece(&mut self, parts: &mut Children, mut hint: Type, mut words: Words) -> Result<Expr> {
        let node = parts.one();
        let start = node.span();
        let arguments = parts.take_if(Rule::arguments);
        if matches!(parts.peek(), Some(Rule::field | Rule::slice | Rule::bit_slice)) {
            (hint, words) = (Type::Any, Words::Globals);
        }
        let mut expr = match (node.rule(), arguments) {
            (Rule::word, Some(arguments)) => {
                let (class, span) = (self.class(&node)?, start.to(arguments.span()));
                let arguments = self.arguments(&node, class.parameters.get(), Some(arguments))?;
                Expr { kind: ExprKind::Instance(class, arguments), ty: class.ty(), span }
            }
            (Rule::word, None) => self.word(node.text(), words, start)?,
            (Rule::string, _) => self.string(node, parts),
            _ => self.simple(node, hint)?,
        };
        while let Some(rule @ (Rule::field | Rule::slice | Rule::bit_slice)) = parts.peek() {
            let suffix = parts.one();
            let span = start.to(suffix.span());
            let (kind, ty) = match rule {
                Rule::field => self.access(expr, &suffix.children().one())?,
                Rule::slice => self.slice(expr, suffix)?,
                _ => self.select_bits(expr, suffix.children().one())?,
            };
            expr = Expr { kind, ty, span };
        }
        Ok(expr)
    }

    fn word(&mut self, text: &'static str, words: Words, span: Span) -> Result<Expr> {
        if let "true" | "false" = text {
            return Ok(constant(ValueKind::Int((text == "true").into()), Type::Int, span));
        }
        let local = self.reader.names.get(text).copied().and_then(|name| self.local(Name(name), span));
        match (local, words) {
            (Some(local), _) => Ok(local),
            (None, Words::Text) => Ok(constant(ValueKind::String(text), Type::String, span)),
            (None, Words::Globals) => self.global(text, span),
        }
    }

    /// One string literal, or several in a row.
    fn string(&mut self, node: Node, rest: &mut Children) -> Expr {
        let (literal, mut span) = (node.text(), node.span());
        if rest.peek() != Some(Rule::string) && !literal.contains('\\') {
            return constant(ValueKind::String(&literal[1..literal.len() - 1]), Type::String, span);
        }
        let mut text = String::new();
        unescape(literal, &mut text);
        while let Some(next) = rest.take_if(Rule::string) {
            unescape(next.text(), &mut text);
            span = span.to(next.span());
        }
        constant(ValueKind::String(self.reader.arena.alloc_str(&text)), Type::String, span)
    }

    fn simple(&mut self, node: Node, hint: Type) -> Result<Expr> {
        let (text, span) = (node.text(), node.span());
        Ok(match node.rule() {
            Rule::code => constant(ValueKind::Code(&text[2..text.len() - 2]), Type::String, span),
            Rule::integer => constant(ValueKind::Int(integer(&node)?), Type::Int, span),
            Rule::unset => constant(ValueKind::Unset, Type::Any, span),
            Rule::binary => {
                let bits: Vec<_> =
                    text[2..].bytes().rev().map(|digit| ValueKind::Int((digit - b'0').into()).at(span)).collect();
                constant(ValueKind::Bits(self.keep(&bits)), bits_type(bits.len(), span)?, span)
            }
            Rule::bit_list => self.bit_list(node)?,
            Rule::list => self.list(node, hint)?,
            Rule::dag => self.dag(node)?,
            _ => self.operation(node, hint)?,
        })
    }

    fn bit_list(&mut self, node: Node) -> Result<Expr> {
        let (span, mut width, mut parts) = (node.span(), 0, Vec::new());
        for child in node.children() {
            let part = self.value(child, Type::Any)?;
            let bits = if let Type::Bits(bits) = part.ty { bits } else { 1 };
            width += bits as usize;
            parts.push(if let Type::Bits(_) = part.ty { part } else { self.convert(part, Type::Bit)? });
        }
        Ok(Expr { kind: ExprKind::Bits(self.keep(&parts)), ty: bits_type(width, span)?, span })
    }

    fn list(&mut self, node: Node, hint: Type) -> Result<Expr> {
        let span = node.span();
        let mut children: Vec<_> = node.children().collect();
        let stated = children.pop_if(|last| last.rule() == Rule::type_name).map(|ty| self.type_name(ty)).transpose()?;
        let hint = stated.or(hint.element()).unwrap_or(Type::Any);
        let mut items = children.into_iter().map(|child| self.value(child, hint)).collect::<Result<Vec<_>>>()?;
        // Under a class, the element that does not belong is the mistake, not the list.
        let element = match stated.or(Some(hint).filter(|hint| matches!(hint, Type::Record(_)))) {
            Some(element) => self.convert_all(&mut items, element)?,
            None => self.unify(&mut items, hint)?,
        };
        let kind =
            if items.is_empty() { ExprKind::Constant(ValueKind::List(&[])) } else { ExprKind::List(self.keep(&items)) };
        Ok(Expr { kind, ty: Type::List(self.boxed(element)), span })
    }

    pub(super) fn convert_all(&mut self, items: &mut [Expr], ty: Type) -> Result<Type> {
        for item in items {
            *item = self.convert(*item, ty)?;
        }
        Ok(ty)
    }

    /// Gives the expressions one type: `hint` if they all fit it, or else what they have in common.
    pub(super) fn unify(&mut self, items: &mut [Expr], hint: Type) -> Result<Type> {
        if !matches!(hint, Type::Any) && items.iter().all(|item| item.ty.may_convert_to(hint)) {
            return self.convert_all(items, hint);
        }
        let mut common = Type::Any;
        for item in &*items {
            let Some(joined) = common.join(item.ty, self.reader.arena) else {
                return fail(item.span, format!("expected `{common}`, like the values before it, found `{}`", item.ty));
            };
            common = joined;
        }
        self.convert_all(items, common)
    }

    fn dag(&mut self, node: Node) -> Result<Expr> {
        let span = node.span();
        let mut items = Vec::new();
        for item in node.children() {
            let mut parts = item.children();
            let value = parts.take_if(Rule::value).map(|value| self.value(value, Type::Any)).transpose()?;
            let variable = parts.next();
            let span = variable.as_ref().map(Node::span).or(value.map(|value| value.span)).unwrap_or(span);
            let value = value.unwrap_or(constant(ValueKind::Unset, Type::Any, span));
            items.push(DagItem { value, name: variable.map(|variable| &variable.text()[1..]), span });
        }
        if !matches!(items[0].value.ty, Type::Record(_) | Type::Any) {
            return fail(items[0].value.span, format!("a dag's operator is a record, found `{}`", items[0].value.ty));
        }
        Ok(Expr { kind: ExprKind::Dag(self.keep(&items)), ty: Type::Dag, span })
    }

    fn access(&mut self, base: Expr, field: &Node) -> Result<(ExprKind, Type)> {
        let name = self.reader.name(field.text());
        let missing = |owner: &dyn std::fmt::Display| {
            Diagnostic::error(field.span(), format!("`{owner}` has no field `{}`", name.0))
        };
        let ty = match (base.kind, base.ty) {
            (ExprKind::Constant(ValueKind::Record(record)), _) => match record.field(name.0) {
                Some(field) => field.ty,
                None => {
                    return Err(missing(&record.name)
                        .suggest(name.0, record.fields().iter().map(|field| field.name))
                        .into());
                }
            },
            (_, Type::Any) => Type::Any,
            (_, Type::Record(classes)) => {
                let found = classes
                    .iter()
                    .rev()
                    .find_map(|class| class.fields.borrow().iter().find(|field| field.0 == name).copied());
                let known = || classes.iter().flat_map(|class| class.fields.borrow().clone()).map(|field| field.0.0);
                found.ok_or_else(|| missing(&base.ty).suggest(name.0, known()))?.1
            }
            _ => return Err(missing(&base.ty).into()),
        };
        Ok((ExprKind::Access(self.boxed(base), name), ty))
    }

    pub(super) fn range(&mut self, node: Node) -> Result<Range> {
        let mut parts = node.children();
        let first = self.value(parts.one(), Type::Any)?;
        let last = parts.next().map(|last| self.typed(last, Type::Int)).transpose()?;
        let is_list = last.is_none() && matches!(first.ty, Type::List(_) | Type::Any);
        Ok(Range { first: if is_list { first } else { self.convert(first, Type::Int)? }, last })
    }

    fn slice(&mut self, list: Expr, node: Node) -> Result<(ExprKind, Type)> {
        let Some(element) = list.ty.element() else {
            return fail(list.span, format!("only a list has elements, and this is `{}`", list.ty));
        };
        let (mut parts, mut ranges) = (node.children(), Vec::new());
        while let Some(range) = parts.take_if(Rule::range) {
            ranges.push(self.range(range)?);
        }
        Ok(match (&ranges[..], parts.next()) {
            (&[Range { first, last: None }], None) if !matches!(first.ty, Type::List(_)) => {
                (ExprKind::Element(self.boxed(list), self.boxed(first)), element)
            }
            _ => (ExprKind::Slice(self.boxed(list), self.keep(&ranges)), list.ty),
        })
    }

    /// The bits that a list of ranges names, least significant first.
    pub(super) fn bit_indices(&mut self, node: Node) -> Result<&'static [u32]> {
        let span = node.span();
        let ranges = node.children().map(|range| self.range(range)).collect::<Result<Vec<_>>>()?;
        let ranges = self.keep(&ranges);
        let values = self.evaluator().ranges(ranges, None)?;
        bits_type(values.len(), span)?;
        let indices = values.iter().rev().map(|value| u32::try_from(value.int()?).ok()).collect::<Option<Vec<_>>>();
        indices.map_or_else(|| fail(span, "a bit's position is a number from 0"), |indices| Ok(self.keep(&indices)))
    }

    fn select_bits(&mut self, base: Expr, node: Node) -> Result<(ExprKind, Type)> {
        let (span, indices) = (node.span(), self.bit_indices(node)?);
        let width = match base.ty {
            Type::Bits(width) => width,
            Type::Int | Type::Any => 64,
            other => return fail(base.span, format!("`{other}` has no bits to select")),
        };
        if let Some(index) = indices.iter().find(|index| **index >= width) {
            return fail(span, format!("there is no bit {index} among {width} bits"));
        }
        let base = self.convert(base, Type::Bits(width))?;
        Ok((ExprKind::SelectBits(self.boxed(base), indices), Type::Bits(indices.len() as u32)))
    }
}

fn bits_type(width: usize, span: Span) -> Result<Type> {
    if width > limits::FIELDS {
        return fail(span, format!("a value has at most {} bits", limits::FIELDS));
    }
    Ok(Type::Bits(width as u32))
}
