//! The tree to `toy` ops. A function's body is made when it is first called, so the order of functions is free.

use std::collections::HashMap;

use itertools::Itertools;
use terrace::{Attr, Cursor, Dense, Error, Ir, Loc, ModuleOp, Result, Type, Value, Visibility, with_stack};

use super::ast::*;
use crate::toy::dialect::*;

/// The most tensors in a struct, with those of the structs in it.
const LARGEST_STRUCT: usize = 1 << 12;

/// The name of a struct, or nothing for a tensor.
type Kind = Option<&'static str>;

#[derive(Clone, Copy)]
struct Typed(Value, Kind);

struct StructInfo {
    ty: Type,
    members: Vec<(&'static str, Kind)>,
    size: usize,
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    Started,
    /// With the kind of its result, if it has one.
    Done(Option<Kind>),
}

struct Generator<'a> {
    ir: &'a mut Ir,
    structs: HashMap<&'static str, StructInfo>,
    functions: HashMap<&'static str, (&'a Function, FuncOp, Progress)>,
    variables: HashMap<&'static str, Typed>,
}

fn fail<T>(loc: Loc, message: impl Into<String>) -> Result<T> {
    Err(Error::new(loc, message))
}

fn describe(kind: Kind) -> String {
    kind.map_or_else(|| "a tensor".to_owned(), |name| format!("a struct '{name}'"))
}

fn expect_kind(loc: Loc, found: Kind, wanted: Kind) -> Result<()> {
    if found == wanted {
        Ok(())
    } else {
        fail(loc, format!("expected {}, but this is {}", describe(wanted), describe(found)))
    }
}

impl Program {
    /// Makes a verified module of the program at the cursor. Every function but `main` is private.
    pub fn to_ir(&self, ir: &mut Ir) -> Result<ModuleOp> {
        ir.set_loc(self.loc);
        let module = ModuleOp::empty(ir);
        ir.at(Cursor::End(module.body(ir)), |ir| {
            let (structs, functions, variables) = Default::default();
            let mut generator = Generator { ir, structs, functions, variables };
            self.items.iter().try_for_each(|item| generator.declare(item))?;
            let mut functions = self
                .items
                .iter()
                .filter_map(|item| if let Item::Function(function) = item { Some(function) } else { None });
            functions.try_for_each(|function| generator.define(function.name, function.loc).map(drop))
        })?;
        ir.verify(module).map(|()| module)
    }
}

impl<'a> Generator<'a> {
    fn kind(&self, variable: &Variable) -> Result<Kind> {
        match variable.ty {
            VariableType::Tensor(_) => Ok(None),
            VariableType::Struct(name) if self.structs.contains_key(name) => Ok(Some(name)),
            VariableType::Struct(name) => fail(variable.loc, format!("unknown struct '{name}'")),
        }
    }

    fn ty(&self, kind: Kind) -> Type {
        kind.map_or_else(|| Type::unranked_tensor(Type::F64), |name| self.structs[name].ty)
    }

    fn declare(&mut self, item: &'a Item) -> Result<()> {
        match item {
            Item::Struct { name, members, loc } => self.declare_struct(name, members, *loc),
            Item::Function(Function { name: name @ ("print" | "transpose"), loc, .. }) => {
                fail(*loc, format!("'{name}' is built in"))
            }
            Item::Function(function) => {
                self.ir.set_loc(function.loc);
                let op = FuncOp::create(self.ir, function.name, Type::function(&[], &[]));
                op.set_visibility(
                    self.ir,
                    if function.name == "main" { Visibility::Public } else { Visibility::Private },
                );
                let earlier = self.functions.insert(function.name, (function, op, Progress::Waiting));
                let twice = || Error::new(function.loc, format!("the function '{}' is defined twice", function.name));
                earlier.map_or(Ok(()), |(earlier, ..)| Err(twice().note(earlier.loc, "it is first defined here")))
            }
        }
    }

    fn declare_struct(&mut self, name: &'static str, variables: &[Variable], loc: Loc) -> Result<()> {
        if let Some(member) = variables.iter().duplicates_by(|member| member.name).next() {
            return fail(member.loc, format!("the member '{}' is declared twice", member.name));
        } else if let Some(member) =
            variables.iter().find(|member| matches!(&member.ty, VariableType::Tensor(shape) if !shape.is_empty()))
        {
            return fail(member.loc, "a member of a struct cannot have a shape");
        }
        let members: Vec<_> =
            variables.iter().map(|member| Ok((member.name, self.kind(member)?))).collect::<Result<_>>()?;
        let size = members.iter().map(|(_, kind)| kind.map_or(0, |name| self.structs[name].size) + 1).sum();
        if size > LARGEST_STRUCT {
            return fail(loc, format!("the struct is past the limit of {LARGEST_STRUCT} members"));
        }
        let ty = StructType::try_get(&members.iter().map(|(_, kind)| self.ty(*kind)).collect_vec())
            .or_else(|why| fail(loc, why))?;
        let earlier = self.structs.insert(name, StructInfo { ty: ty.into(), members, size });
        earlier.map_or(Ok(()), |_| fail(loc, format!("the struct '{name}' is defined twice")))
    }

    /// Makes a function's body unless it is there, and gives the kind of its result. `loc` is where it is needed.
    fn define(&mut self, name: &'static str, loc: Loc) -> Result<Option<Kind>> {
        let (function, op) = match self.functions.get(name).copied() {
            Some((function, op, Progress::Waiting)) => (function, op),
            Some((.., Progress::Started)) => {
                return fail(loc, format!("this call of '{name}' is recursive, and Toy cannot end a recursion"));
            }
            Some((.., Progress::Done(result))) => return Ok(result),
            None => return fail(loc, format!("unknown function '{name}'")),
        };
        self.functions.insert(name, (function, op, Progress::Started));
        let outer = (std::mem::take(&mut self.variables), self.ir.cursor());
        let block = self.ir.add_block(op.body(self.ir), &[]);
        self.ir.set_cursor(Cursor::End(block));
        for parameter in &function.parameters {
            let (kind, ty) = self.kind(parameter).map(|kind| (kind, self.ty(kind)))?;
            let value = self.ir.add_argument(block, ty, parameter.loc);
            self.bind(parameter, Typed(value, kind))?;
        }
        let result = with_stack(|| self.body(function))?;
        let ty = Type::function(&block.argument_types(self.ir), result.map(|kind| self.ty(kind)).as_slice());
        op.set_function_type(self.ir, ty);
        self.functions.insert(name, (function, op, Progress::Done(result)));
        self.variables = outer.0;
        self.ir.set_cursor(outer.1);
        Ok(result)
    }

    fn bind(&mut self, variable: &Variable, value: Typed) -> Result<()> {
        let earlier = self.variables.insert(variable.name, value);
        earlier.map_or(Ok(()), |_| fail(variable.loc, format!("the variable '{}' is declared twice", variable.name)))
    }

    fn body(&mut self, function: &Function) -> Result<Option<Kind>> {
        let (mut result, mut end) = (None, function.loc);
        for (index, statement) in function.body.iter().enumerate() {
            match statement {
                Statement::Declare(variable, value) => self.declaration(variable, value)?,
                Statement::Expr(Expr { kind: ExprKind::Call(name, arguments), loc, .. }) => {
                    _ = self.call(name, arguments, *loc)?
                }
                Statement::Expr(expr) => _ = self.expr(expr)?,
                Statement::Return(_, loc) if index + 1 < function.body.len() => {
                    return fail(*loc, "nothing may follow 'return'");
                }
                Statement::Return(value, loc) => {
                    (result, end) = (value.as_ref().map(|value| self.expr(value)).transpose()?, *loc)
                }
            }
        }
        self.ir.set_loc(end);
        ReturnOp::create(self.ir, result.map(|Typed(value, _)| value));
        Ok(result.map(|Typed(_, kind)| kind))
    }

    fn declaration(&mut self, variable: &Variable, expr: &Expr) -> Result<()> {
        let typed = match &variable.ty {
            VariableType::Tensor(shape) if shape.is_empty() => self.expr(expr)?,
            VariableType::Tensor(shape) => {
                let input = self.expr_of(expr, None)?;
                self.ir.set_loc(variable.loc);
                Typed(ReshapeOp::emit(self.ir, Type::tensor(shape, Type::F64), input), None)
            }
            VariableType::Struct(name) => Typed(self.expr_of(expr, self.kind(variable)?)?, Some(name)),
        };
        self.bind(variable, typed)
    }

    fn constant(&self, expr: &Expr, kind: Kind) -> Result<Attr> {
        match (&expr.kind, kind) {
            (ExprKind::Literal { shape, elements }, None) => {
                Ok(Dense::from_f64(Type::tensor(shape, Type::F64), elements).into())
            }
            (ExprKind::StructLiteral(values), Some(name)) if values.len() == self.structs[name].members.len() => {
                let members = values
                    .iter()
                    .zip(&self.structs[name].members)
                    .map(|(value, (_, kind))| with_stack(|| self.constant(value, *kind)));
                Ok(Attr::array(&members.collect::<Result<Vec<_>>>()?))
            }
            (_, Some(name)) => fail(
                expr.loc,
                format!("expected the {} members of the struct '{name}'", self.structs[name].members.len()),
            ),
            (_, None) => fail(expr.loc, "a struct literal can only stand where a named struct is expected"),
        }
    }

    /// An expression that must be of that kind.
    fn expr_of(&mut self, expr: &Expr, kind: Kind) -> Result<Value> {
        if let ExprKind::StructLiteral(_) = expr.kind {
            let (members, ty) = (self.constant(expr, kind)?.as_array().unwrap_or(&[]), self.ty(kind));
            self.ir.set_loc(expr.loc);
            return Ok(StructConstantOp::emit(self.ir, ty, members));
        }
        let Typed(value, found) = with_stack(|| self.expr(expr))?;
        expect_kind(expr.loc, found, kind).map(|()| value)
    }

    fn expr(&mut self, expr: &Expr) -> Result<Typed> {
        let (loc, unranked) = (expr.loc, self.ty(None));
        match &expr.kind {
            ExprKind::Variable(name) => {
                self.variables.get(name).copied().map_or_else(|| fail(loc, format!("unknown variable '{name}'")), Ok)
            }
            ExprKind::Call(name, arguments) => {
                self.call(name, arguments, loc)?.map_or_else(|| fail(loc, format!("'{name}' gives no value")), Ok)
            }
            ExprKind::Binary('.', operands) => self.member(&operands[0], &operands[1]),
            ExprKind::Binary('-', _) => fail(loc, "Toy has no subtraction"),
            ExprKind::Binary(operator, operands) => {
                let (lhs, rhs) = (self.expr_of(&operands[0], None)?, self.expr_of(&operands[1], None)?);
                self.ir.set_loc(loc);
                Ok(Typed(if *operator == '+' { AddOp::emit } else { MulOp::emit }(self.ir, unranked, lhs, rhs), None))
            }
            ExprKind::Literal { .. } | ExprKind::StructLiteral(_) => {
                let value = self.constant(expr, None)?.as_dense().expect("a tensor's literal is dense");
                self.ir.set_loc(loc);
                Ok(Typed(ConstantOp::emit(self.ir, value.ty(), value), None))
            }
        }
    }

    fn member(&mut self, owner: &Expr, member: &Expr) -> Result<Typed> {
        let Typed(value, Some(name)) = with_stack(|| self.expr(owner))? else {
            return fail(owner.loc, "a tensor has no members");
        };
        let ExprKind::Variable(wanted) = member.kind else { return fail(member.loc, "expected the name of a member") };
        let Some((index, (_, kind))) =
            self.structs[name].members.iter().copied().find_position(|(name, _)| *name == wanted)
        else {
            return fail(member.loc, format!("the struct '{name}' has no member '{wanted}'"));
        };
        let ty = self.ty(kind);
        self.ir.set_loc(member.loc);
        Ok(Typed(StructAccessOp::emit(self.ir, ty, value, index as _), kind))
    }

    fn call(&mut self, name: &'static str, arguments: &[Expr], loc: Loc) -> Result<Option<Typed>> {
        // The tutorial has no `matmul`, so a program may have its own.
        let is_matmul = name == "matmul" && !self.functions.contains_key(name);
        let (kinds, result) = match name {
            _ if is_matmul => (vec![None; 2], Some(None)),
            "print" => (vec![None], None),
            "transpose" => (vec![None], Some(None)),
            _ => {
                let result = self.define(name, loc)?;
                (
                    self.functions[name]
                        .0
                        .parameters
                        .iter()
                        .map(|parameter| self.kind(parameter))
                        .collect::<Result<_>>()?,
                    result,
                )
            }
        };
        if arguments.len() != kinds.len() {
            let plural = if kinds.len() == 1 { "" } else { "s" };
            return fail(loc, format!("'{name}' takes {} argument{plural}, but gets {}", kinds.len(), arguments.len()));
        }
        let values: Vec<Value> =
            arguments.iter().zip(kinds).map(|(argument, kind)| self.expr_of(argument, kind)).collect::<Result<_>>()?;
        let (ty, unranked) = (result.map(|kind| self.ty(kind)), self.ty(None));
        self.ir.set_loc(loc);
        let op = match name {
            _ if is_matmul => *MatmulOp::create(self.ir, unranked, values[0], values[1]),
            "print" => *PrintOp::create(self.ir, values[0]),
            "transpose" => *TransposeOp::create(self.ir, unranked, values[0]),
            _ => *GenericCallOp::create(self.ir, ty, name.into(), &values),
        };
        Ok(result.map(|kind| Typed(op.result(self.ir, 0), kind)))
    }
}
