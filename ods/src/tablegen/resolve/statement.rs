//! Statements: those that run at once, and those kept in a loop, an `if` or a multiclass.

use super::{Local, Resolver, constant};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::tree::{Check, Expr, ExprKind, Item, Multiclass, Statement, Variable};
use crate::tablegen::types::Type;
use crate::tablegen::{Failure, Result, Value, ValueKind, fail, fatal, limits};

impl Resolver<'_> {
    /// Runs each statement, going on after a mistake. Only a fatal failure is returned.
    pub(super) fn run_all<'n>(&mut self, statements: impl IntoIterator<Item = Node<'n>>) -> Result<()> {
        for statement in statements {
            let Err(failure) = self.run(statement) else { continue };
            let span = statement.headline();
            if let Failure::Fatal(diagnostic) = failure {
                return Err(Failure::Fatal(Box::new(diagnostic.blame(&self.reader.sources, span))));
            }
            self.reader.broken.extend(statement.defined_name());
            self.reader.report(failure, Some(span));
            if self.reader.diagnostics.len() > limits::DIAGNOSTICS {
                return fatal(span, "there are too many mistakes to go on");
            }
        }
        Ok(())
    }

    fn run(&mut self, node: Node) -> Result<()> {
        let span = node.span();
        match node.rule() {
            Rule::class => self.class_definition(node),
            Rule::multiclass => self.multiclass(node),
            Rule::defset => self.defset(node),
            Rule::deftype => self.deftype(node),
            Rule::defvar => {
                let mut parts = node.children();
                let (name, expr) = (parts.one(), self.value(parts.one(), Type::Any)?);
                let value = self.evaluate(expr)?;
                let ty = value.record().map_or(expr.ty, |record| Type::Record(record.classes));
                match self.depth {
                    0 => self.define_global(&name, value, ty),
                    _ => self.bind(&name, constant(value.kind, ty, value.span), false),
                }
            }
            Rule::let_in => self.scoped(span, |this| {
                let block = this.push_lets(node)?;
                this.run_all(block.children())
            }),
            _ => {
                let mut statements = Vec::new();
                self.statement(node, &mut statements)?;
                let statements = self.keep(&statements);
                self.evaluator().run(statements)
            }
        }
    }

    fn define_global(&mut self, name: &Node, value: Value, ty: Type) -> Result<()> {
        if self.reader.free_name(name.text(), name.span()).is_err() {
            return fail(name.span(), format!("`{}` is already defined", name.text()));
        }
        self.reader.globals.insert(name.text(), (value, ty, name.span()));
        Ok(())
    }

    fn defset(&mut self, node: Node) -> Result<()> {
        let mut parts = node.children();
        let (ty_node, name, block) = (parts.one(), parts.one(), parts.one());
        let ty = self.type_name(ty_node)?;
        let Type::List(element) = ty else { return fail(ty_node.span(), "a `defset` needs a list type") };
        let first = self.progress.defined.len();
        self.run_all(block.children())?;
        let mut members = Vec::new();
        for record in &self.progress.defined[first..] {
            if !Type::Record(record.classes).is_a(*element) {
                return fail(record.span, format!("`{}` is not a `{element}`, as its `defset` requires", record.name));
            }
            members.push(ValueKind::Record(record).at(record.span));
        }
        self.define_global(&name, ValueKind::List(self.keep(&members)).at(name.span()), ty)
    }

    fn deftype(&mut self, node: Node) -> Result<()> {
        let mut parts = node.children();
        let (name, ty_node) = (parts.one(), parts.one());
        if self.reader.aliases.contains_key(name.text()) || self.reader.classes.contains_key(name.text()) {
            return fail(name.span(), format!("the type `{}` is already defined", name.text()));
        }
        match self.type_name(ty_node)? {
            Type::Record(_) => return fail(ty_node.span(), "`deftype` cannot name a class"),
            ty => self.reader.aliases.insert(name.text(), ty),
        };
        Ok(())
    }

    /// Puts the assignments of a `let … in` in force, and returns its block.
    fn push_lets<'n>(&mut self, node: Node<'n>) -> Result<Node<'n>> {
        let mut parts = node.children();
        while let Some(assignment) = parts.take_if(Rule::assignment) {
            let assignment = self.assignment(assignment)?;
            self.lets.push(assignment);
        }
        Ok(parts.one())
    }

    fn block(&mut self, node: Node) -> Result<&'static [Statement]> {
        let mut statements = Vec::new();
        self.scoped(node.span(), |this| node.children().try_for_each(|child| this.statement(child, &mut statements)))?;
        Ok(self.keep(&statements))
    }

    fn statement(&mut self, node: Node, out: &mut Vec<Statement>) -> Result<()> {
        let span = node.span();
        let statement = match node.rule() {
            Rule::def => self.def(node)?,
            Rule::defm => self.defm(node)?,
            Rule::assert | Rule::dump => Statement::Check(self.check(node)?),
            Rule::defvar => match self.defvar(node)? {
                Some((variable, value)) => Statement::Define(variable, value),
                None => return Ok(()),
            },
            Rule::let_in => {
                return self.scoped(span, |this| {
                    this.push_lets(node)?.children().try_for_each(|child| this.statement(child, out))
                });
            }
            Rule::foreach => self.scoped(span, |this| this.foreach(node))?,
            Rule::if_then => {
                let mut parts = node.children();
                let condition = self.typed(parts.one(), Type::Int)?;
                let then = self.block(parts.one())?;
                Statement::If(condition, then, parts.next().map_or(Ok(&[][..]), |block| self.block(block))?)
            }
            rule => {
                return fail(node.headline(), format!("`{rule:?}` cannot stand in a loop, an `if` or a multiclass"));
            }
        };
        out.push(statement);
        Ok(())
    }

    fn foreach(&mut self, node: Node) -> Result<Statement> {
        let mut parts = node.children();
        let (name, source) = (parts.one(), parts.one());
        let ranges = match source.rule() {
            Rule::ranges => source.children().map(|range| self.range(range)).collect::<Result<Vec<_>>>()?,
            _ => vec![self.range(source)?],
        };
        let ty = if let Type::List(element) = ranges[0].first.ty { *element } else { Type::Int };
        let variable = self.bind_variable(&name, ty, false)?;
        Ok(Statement::Foreach(variable, self.keep(&ranges), self.block(parts.one())?))
    }

    /// Binds a `defvar`. A constant stands for itself, and leaves nothing to run.
    pub(super) fn defvar(&mut self, node: Node) -> Result<Option<(Variable, Expr)>> {
        let mut parts = node.children();
        self.used_name = false;
        let (name, value) = (parts.one(), self.value(parts.one(), Type::Any)?);
        if self.record.as_ref().is_some_and(|record| record.fields.iter().any(|field| field.0.0 == name.text())) {
            return fail(name.span(), format!("`{}` is already a field of this record", name.text()));
        }
        if let ExprKind::Constant(_) = value.kind {
            return self.bind(&name, value, false).map(|()| None);
        }
        Ok(Some((self.bind_variable(&name, value.ty, self.used_name)?, value)))
    }

    pub(super) fn check(&mut self, node: Node) -> Result<Check> {
        let is_dump = node.rule() == Rule::dump;
        let mut values = node.children().filter(|part| part.rule() == Rule::value);
        let mut next = |ty| self.typed(values.next().expect("the grammar requires this child"), ty);
        Ok(match is_dump {
            true => Check::Dump(next(Type::Any)?),
            false => Check::Assert { condition: next(Type::Int)?, message: next(Type::Any)? },
        })
    }

    fn multiclass(&mut self, node: Node) -> Result<()> {
        let mut parts = node.children();
        let name = parts.one();
        if self.reader.multiclasses.contains_key(name.text()) {
            return fail(name.span(), format!("the multiclass `{}` is already defined", name.text()));
        }
        let name_variable = self.new_variable();
        self.multiclass_name = Some(name_variable);
        let multiclass = self.scoped(name.span(), |this| {
            let value = Expr { kind: ExprKind::Variable(name_variable), ty: Type::String, span: name.span() };
            this.locals.push(Local { name: this.reader.name("NAME"), value, uses_name: true });
            let parameters = this.parameters(parts.take_if(Rule::parameters))?;
            let mut body = Vec::new();
            for parent in parts.one().children() {
                body.push(this.defm_of(Some(value), parent.span(), vec![parent], &[])?);
            }
            if let Some(braces) = parts.next() {
                body.extend(this.block(braces)?);
            }
            Ok(Multiclass { name_variable, parameters, body: this.keep(&body) })
        });
        self.multiclass_name = None;
        let multiclass = self.boxed(multiclass?);
        self.reader.multiclasses.insert(name.text(), multiclass);
        Ok(())
    }

    fn defm(&mut self, node: Node) -> Result<Statement> {
        let span = node.headline();
        let mut parts = node.children();
        let name = self.record_name(parts.take_if(Rule::name))?;
        let lets: Vec<_> = self.lets.iter().copied().map(Item::Assign).collect();
        self.defm_of(name, span, parts.one().children().collect(), &lets)
    }

    fn defm_of(&mut self, name: Option<Expr>, span: Span, parents: Vec<Node>, lets: &[Item]) -> Result<Statement> {
        let (mut multiclasses, mut extra) = (Vec::new(), Vec::new());
        for parent in parents {
            let mut parts = parent.children();
            let (name, arguments) = (parts.one(), parts.next());
            let text = name.text();
            if !multiclasses.is_empty() && (!extra.is_empty() || self.reader.classes.contains_key(text)) {
                let class = self.class(&name)?;
                extra.push(Item::Inherit(class, self.arguments(&name, class.parameters.get(), arguments)?));
            } else if let Some(&multiclass) = self.reader.multiclasses.get(text) {
                multiclasses.push((multiclass, self.arguments(&name, multiclass.parameters, arguments)?));
            } else {
                let known = self.reader.multiclasses.keys().copied();
                return Err(self.unknown(text, name.span(), format!("there is no multiclass `{text}`"), known));
            }
        }
        if multiclasses.is_empty() {
            return Err(Diagnostic::error(span, "`defm` needs a multiclass")
                .help("write `defm Name : Multiclass;`")
                .into());
        }
        extra.extend(lets);
        Ok(Statement::Defm { name, span, multiclasses: self.keep(&multiclasses), extra: self.keep(&extra) })
    }
}
