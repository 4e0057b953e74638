//! Classes and records: their names, parameters, parents and bodies.

use super::{RecordScope, Resolver, constant};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::operator::Operator;
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::tree::{Arguments, Assignment, Body, Expr, ExprKind, Item, Parameter, Statement};
use crate::tablegen::types::{Class, Type};
use crate::tablegen::{Name, Result, ValueKind, fail, limits};

impl Resolver<'_> {
    pub(super) fn class_definition(&mut self, node: Node) -> Result<()> {
        let mut parts = node.children();
        let name = parts.one();
        let arena = self.reader.arena;
        if let Some(old) = self.reader.class_spans.insert(name.text(), name.span())
            && self.reader.may_replace(old, name.span())
        {
            self.reader.classes.insert(name.text(), Class::declare(name.text(), arena));
        }
        let class = *self.reader.classes.entry(name.text()).or_insert_with(|| Class::declare(name.text(), arena));
        if !class.is_empty() || self.reader.aliases.contains_key(name.text()) {
            return fail(name.span(), format!("the class `{}` is already defined", name.text()));
        }
        let scope = RecordScope { class: Some(class), own_name: None, fields: Vec::new(), locals_start: usize::MAX };
        let body = self.in_record(name.span(), scope, |this| {
            class.parameters.set(this.parameters(parts.take_if(Rule::parameters))?);
            this.scoped(name.span(), |this| this.body(parts.one(), parts.one()))
        });
        class.body.set(body?);
        Ok(())
    }

    pub(super) fn def(&mut self, node: Node) -> Result<Statement> {
        let span = node.headline();
        let mut parts = node.children();
        let name = self.record_name(parts.take_if(Rule::name))?;
        let own_name = match name.map(|name| name.kind) {
            Some(ExprKind::Constant(ValueKind::String(name))) => Some(name),
            _ => None,
        };
        let scope = RecordScope { class: None, own_name, fields: Vec::new(), locals_start: usize::MAX };
        let body = self.in_record(span, scope, |this| this.body(parts.one(), parts.one()))?;
        Ok(Statement::Def { name, span, body })
    }

    fn in_record(
        &mut self,
        span: Span,
        scope: RecordScope,
        read: impl FnOnce(&mut Self) -> Result<Body>,
    ) -> Result<Body> {
        self.record = Some(scope);
        let body = self.scoped(span, read);
        self.record = None;
        body
    }

    fn scope(&mut self) -> &mut RecordScope {
        self.record.as_mut().expect("a record is being read")
    }

    /// The name of a `def` or `defm`. In a multiclass it starts with `NAME`, unless it uses `NAME` itself.
    pub(super) fn record_name(&mut self, node: Option<Node>) -> Result<Option<Expr>> {
        let Some(node) = node else { return Ok(None) };
        self.used_name = false;
        let name = self.name(node)?;
        if let ExprKind::Constant(ValueKind::Unset) = name.kind {
            return Ok(None);
        }
        let name = self.convert(name, Type::String)?;
        Ok(Some(match self.multiclass_name {
            Some(variable) if !self.used_name => {
                let prefix = Expr { kind: ExprKind::Variable(variable), ..name };
                Expr { kind: ExprKind::Apply(Operator::StrConcat, &Type::Any, self.keep(&[prefix, name])), ..name }
            }
            _ => name,
        }))
    }

    pub(super) fn parameters(&mut self, node: Option<Node>) -> Result<&'static [Parameter]> {
        let mut parameters = Vec::new();
        for declaration in node.into_iter().flat_map(Node::children) {
            let mut parts = declaration.children();
            parts.take_if(Rule::field_keyword);
            let (ty, name) = (self.type_name(parts.one())?, parts.one());
            if name.text() == "NAME" {
                return fail(name.span(), "`NAME` is reserved for the record's name");
            }
            let default = parts.next().map(|value| self.typed(value, ty)).transpose()?;
            let variable = self.bind_variable(&name, ty, false)?;
            parameters.push(Parameter { name: self.reader.name(name.text()), variable, ty, default });
        }
        Ok(self.keep(&parameters))
    }

    /// Matches the arguments given to the class or multiclass `callee` with its parameters.
    pub(super) fn arguments(
        &mut self,
        callee: &Node,
        parameters: &[Parameter],
        node: Option<Node>,
    ) -> Result<Arguments> {
        let arguments = self.reader.arena.alloc_slice_fill_copy(parameters.len(), None);
        let (owner, mut any_named) = (callee.text(), false);
        for (position, mut node) in node.into_iter().flat_map(Node::children).enumerate() {
            let mut index = position;
            if node.rule() == Rule::named {
                any_named = true;
                let mut parts = node.children();
                let name = parts.one();
                let text = name.text().trim_matches('"');
                index = parameters.iter().position(|parameter| parameter.name.0 == text).ok_or_else(|| {
                    Diagnostic::error(name.span(), format!("`{owner}` has no parameter `{text}`"))
                        .suggest(text, parameters.iter().map(|parameter| parameter.name.0))
                })?;
                if arguments[index].is_some() {
                    return fail(name.span(), format!("`{text}` is given twice"));
                }
                node = parts.one();
            } else if any_named {
                return fail(node.span(), "an argument without a name cannot follow a named one");
            } else if index >= parameters.len() {
                return fail(node.span(), format!("too many arguments: `{owner}` takes at most {}", parameters.len()));
            }
            arguments[index] = Some(self.typed(node, parameters[index].ty)?);
        }
        match parameters
            .iter()
            .zip(&*arguments)
            .find(|(parameter, given)| given.is_none() && parameter.default.is_none())
        {
            Some((Parameter { name, ty, .. }, _)) => {
                fail(callee.span(), format!("`{owner}` needs a value for `{ty} {}`", name.0))
            }
            None => Ok(arguments),
        }
    }

    fn body(&mut self, parents: Node, body: Node) -> Result<Body> {
        self.scope().locals_start = self.locals.len();
        let mut items = Vec::new();
        for parent in parents.children() {
            items.push(self.parent(parent)?);
        }
        for index in 0..self.lets.len() {
            items.push(self.assign(self.lets[index])?);
        }
        for node in body.children() {
            match node.rule() {
                Rule::declaration => items.push(self.declaration(node)?),
                Rule::assignment => {
                    let assignment = self.assignment(node)?;
                    items.push(self.assign(assignment)?);
                }
                Rule::defvar => items.extend(self.defvar(node)?.map(|(variable, value)| Item::Define(variable, value))),
                _ => items.push(Item::Check(self.check(node)?)),
            }
        }
        Ok(self.keep(&items))
    }

    fn parent(&mut self, node: Node) -> Result<Item> {
        let mut parts = node.children();
        let name = parts.one();
        let parent = self.class(&name)?;
        let arguments = self.arguments(&name, parent.parameters.get(), parts.next())?;
        if let Some(class) = self.scope().class {
            if parent.is_a(class) {
                return fail(name.span(), format!("`{}` cannot inherit from itself", class.name));
            }
            let mut lineage = class.lineage.get().to_vec();
            lineage.splice(lineage.len() - 1..lineage.len() - 1, parent.lineage.get().iter().copied());
            if lineage.len() > limits::FIELDS {
                return fail(name.span(), format!("`{}` has more than {} superclasses", class.name, limits::FIELDS));
            }
            class.lineage.set(self.keep(&lineage));
        }
        let scope = self.scope();
        if scope.fields.is_empty() {
            scope.fields.clone_from(&parent.fields.borrow());
            if let Some(class) = scope.class {
                class.fields.borrow_mut().clone_from(&scope.fields);
            }
        } else {
            parent
                .fields
                .borrow()
                .iter()
                .try_for_each(|&(field, ty)| self.declare(field, ty, name.span()).map(drop))?;
        }
        Ok(Item::Inherit(parent, arguments))
    }

    /// Adds a field, unless it exists. Returns the type that it has.
    fn declare(&mut self, name: Name, ty: Type, span: Span) -> Result<Type> {
        let scope = self.scope();
        if let Some(&(_, known)) = scope.fields.iter().find(|field| field.0 == name) {
            return Ok(known);
        }
        if scope.fields.len() >= limits::FIELDS {
            return fail(span, format!("a record has at most {} fields", limits::FIELDS));
        }
        scope.fields.push((name, ty));
        if let Some(class) = scope.class {
            class.fields.borrow_mut().push((name, ty));
        }
        Ok(ty)
    }

    fn declaration(&mut self, node: Node) -> Result<Item> {
        let mut parts = node.children();
        let may_wait = parts.take_if(Rule::field_keyword).is_some();
        let (ty, name_node) = (self.type_name(parts.one())?, parts.one());
        let (name, span) = (self.reader.name(name_node.text()), name_node.span());
        if name.0 == "NAME" {
            return fail(span, "`NAME` is reserved for the record's name");
        }
        if self.locals[self.block_start..].iter().any(|local| local.name == name) {
            return fail(span, format!("`{}` is already a variable here", name.0));
        }
        let ty = self.declare(name, ty, span)?;
        let value = match parts.next() {
            Some(value) => self.value(value, ty)?,
            None => constant(ValueKind::Unset, Type::Any, span),
        };
        Ok(Item::Declare { name, may_wait, value: self.convert(value, ty)?, ty })
    }

    fn field_type(&self, name: Name) -> Option<Type> {
        self.record.as_ref()?.fields.iter().find(|field| field.0 == name).map(|field| field.1)
    }

    pub(super) fn assignment(&mut self, node: Node) -> Result<Assignment> {
        let mut parts = node.children();
        let name = parts.one();
        let field = self.reader.name(name.text());
        let bits = parts.take_if(Rule::ranges).map(|ranges| self.bit_indices(ranges)).transpose()?;
        let value = self.value(parts.one(), self.field_type(field).unwrap_or(Type::Any))?;
        Ok(Assignment { field, bits, value, span: name.span() })
    }

    /// Checks an assignment against the record being read.
    fn assign(&mut self, assignment: Assignment) -> Result<Item> {
        let Assignment { field, bits, value, span } = assignment;
        let Some(ty) = self.field_type(field) else {
            let error = Diagnostic::error(span, format!("there is no field `{}` to set", field.0));
            return Err(error.suggest(field.0, self.scope().fields.iter().map(|field| field.0.0)).into());
        };
        if matches!(value.kind, ExprKind::Field(source) if source == field) && bits.is_none() {
            return fail(value.span, format!("`{}` cannot be set to itself", field.0));
        }
        let value = self.convert(value, bits.map_or(ty, |bits| Type::Bits(bits.len() as u32)))?;
        Ok(Item::Assign(Assignment { value, ..assignment }))
    }
}
