//! Evaluating terms.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Datum, FromDatum, IntoDatum};
use crate::schema::{Arity, Primitive, Term, Values};
use crate::text::read_literal;
use crate::{Attr, Ir, List, Op, OpState, Parser, Printer, Result, Type};

/// A compiled snippet: what the `Link` of a `Term::Native` holds.
#[doc(hidden)]
pub struct NativeFn(pub fn(&mut Scope, &[Datum]) -> Datum);

/// A compiled `custom<…>`: what the `Link` of an `Item::Custom` holds. In an op's format, the parser and printer
/// are those of the op; in a type's or attribute's, they are the plain ones.
#[doc(hidden)]
#[allow(clippy::type_complexity)]
pub enum Directive {
    /// `parse` takes the `ref` arguments and gives the others; `print` takes all.
    Op {
        parse: fn(&mut crate::OpParser, &[Datum]) -> Result<Vec<Datum>>,
        print: fn(&mut crate::OpPrinter, &[Datum]),
    },
    Data {
        parse: fn(&mut Parser, &[Datum]) -> Result<Vec<Datum>>,
        print: fn(&mut Printer, &[Datum]),
    },
}

thread_local! {
    static LITERALS: RefCell<FxHashMap<(usize, usize, bool), Datum>> = RefCell::default();
}

/// Nothing, if the text is not valid.
fn literal(text: &'static str, is_type: bool) -> Datum {
    let key = (text.as_ptr().addr(), text.len(), is_type);
    LITERALS.with_borrow(|known| known.get(&key).cloned()).unwrap_or_else(|| {
        let datum = read_literal(text, is_type).unwrap_or_default();
        LITERALS.with_borrow_mut(|known| known.insert(key, datum.clone()));
        datum
    })
}

fn valid_literal<T: FromDatum>(text: &'static str, is_type: bool) -> T {
    T::from_datum(&literal(text, is_type)).unwrap_or_else(|| {
        panic!("a declaration holds `{text}`, which is not valid: {:?}", read_literal(text, is_type).err())
    })
}

/// The type that a declaration writes in MLIR's syntax.
#[doc(hidden)]
pub fn ty(text: &'static str) -> Type {
    valid_literal(text, true)
}

/// The attribute that a declaration writes in MLIR's syntax.
#[doc(hidden)]
pub fn attr(text: &'static str) -> Attr {
    valid_literal(text, false)
}

/// An op that is being parsed or built.
pub(crate) trait Draft {
    fn state(&self) -> &OpState;
    fn types(&self, values: Values) -> List<Type>;
}

enum Access<'a> {
    None,
    Read(&'a Ir),
    Write(&'a mut Ir),
}

/// What a term can see.
#[doc(hidden)]
pub struct Scope<'a> {
    ir: Access<'a>,
    /// What `Term::Op` and the op's parts mean.
    pub(crate) op: Option<Op>,
    draft: Option<&'a dyn Draft>,
    this: Datum,
    pub(crate) variables: Vec<Datum>,
}

/// A declared operand's or result's values, in the form that its arity gives them.
fn shaped<T: IntoDatum + Copy>(arity: Arity, items: &[T]) -> Datum {
    if matches!(arity, Arity::One | Arity::Optional) { items.first().copied().into_datum() } else { items.into_datum() }
}

impl<'a> Scope<'a> {
    pub(crate) fn detached() -> Self {
        Scope { ir: Access::None, op: None, draft: None, this: Datum::Nothing, variables: Vec::new() }
    }

    pub(crate) fn reading(ir: &'a Ir, op: Op) -> Self {
        Scope { ir: Access::Read(ir), op: Some(op), ..Scope::detached() }
    }

    /// For a rule's results, whose snippets may build.
    pub(crate) fn writing(ir: &'a mut Ir, op: Op) -> Self {
        Scope { ir: Access::Write(ir), op: Some(op), ..Scope::detached() }
    }

    pub(crate) fn for_draft(ir: &'a Ir, draft: &'a dyn Draft) -> Self {
        Scope { ir: Access::Read(ir), draft: Some(draft), ..Scope::detached() }
    }

    pub(super) fn find_ir(&self) -> Option<&Ir> {
        match &self.ir {
            Access::None => None,
            Access::Read(ir) => Some(ir),
            Access::Write(ir) => Some(ir),
        }
    }

    #[track_caller]
    pub fn ir(&self) -> &Ir {
        self.find_ir().expect("a constraint on a parameter cannot see the IR")
    }

    #[track_caller]
    pub fn ir_mut(&mut self) -> &mut Ir {
        let Access::Write(ir) = &mut self.ir else { panic!("only a rule's results may change the IR") };
        ir
    }

    /// Whether the condition holds with `this` as `$_self`.
    pub(crate) fn satisfies(&mut self, this: Datum, condition: &Term) -> bool {
        self.evaluate_with(this, condition).is_true()
    }

    pub(crate) fn evaluate_with(&mut self, this: Datum, term: &Term) -> Datum {
        let outer = std::mem::replace(&mut self.this, this);
        let value = self.evaluate(term);
        self.this = outer;
        value
    }

    pub(crate) fn evaluate(&mut self, term: &Term) -> Datum {
        match *term {
            Term::Bool(value) => Datum::Bool(value),
            Term::Int(value) => Datum::Int(value),
            Term::Str(text) => Datum::Str(text),
            Term::Type(text) => literal(text, true),
            Term::Attr(text) => literal(text, false),
            Term::This => self.this.clone(),
            Term::Op => self.op.into_datum(),
            Term::Variable(index) => self.variables.get(usize::from(index)).cloned().unwrap_or_default(),
            Term::Apply(primitive, args) => self.apply(primitive, args),
            Term::Native(link, args) => {
                let args: List<Datum> = args.iter().map(|arg| self.evaluate(arg)).collect();
                link.get::<NativeFn>().map_or(Datum::Nothing, |native| native.0(self, &args))
            }
            _ => {
                self.draft.map_or_else(|| self.part_of_op(term), |draft| part_of_draft(draft, term)).unwrap_or_default()
            }
        }
    }

    fn part_of_op(&self, term: &Term) -> Option<Datum> {
        let (ir, op) = (self.find_ir()?, self.op?);
        let schema = &op.def(ir).schema;
        let operands = |group: u16| (schema.operands[usize::from(group)].arity, op.operand_group(ir, group.into()));
        let results = |group: u16| (schema.results[usize::from(group)].arity, op.result_group(ir, group.into()));
        let values = |(arity, values): (Arity, List<_>)| shaped(arity, &values);
        let types = |(arity, values): (Arity, List<_>)| shaped(arity, &crate::types_of(ir, &values));
        Some(match *term {
            Term::Operand(group) => values(operands(group)),
            Term::Result(group) => values(results(group)),
            Term::OperandType(group) => types(operands(group)),
            Term::ResultType(group) => types(results(group)),
            Term::Slot(index) => op.slot(ir, index.into()).into_datum(),
            Term::Region(index) if schema.regions[usize::from(index)].variadic => {
                op.regions(ir)[index.into()..].into_datum()
            }
            Term::Region(index) => op.region(ir, index.into()).into_datum(),
            _ => return None,
        })
    }

    /// The primitives that choose what to evaluate.
    fn apply(&mut self, primitive: Primitive, args: &[Term]) -> Datum {
        match (primitive, args) {
            (Primitive::And, _) => Datum::Bool(args.iter().all(|arg| self.evaluate(arg).is_true())),
            (Primitive::Or, _) => Datum::Bool(args.iter().any(|arg| self.evaluate(arg).is_true())),
            (Primitive::If, [condition, then, otherwise]) => {
                let chosen = if self.evaluate(condition).is_true() { then } else { otherwise };
                self.evaluate(chosen)
            }
            (Primitive::With, [subject, term]) => {
                let subject = self.evaluate(subject);
                self.evaluate_with(subject, term)
            }
            (Primitive::All | Primitive::Any | Primitive::Map, [list, term]) => {
                let items = super::primitive::elements(self.evaluate(list));
                let mut values = items.into_iter().map(|item| self.evaluate_with(item, term));
                match primitive {
                    Primitive::All => Datum::Bool(values.all(|value| value.is_true())),
                    Primitive::Any => Datum::Bool(values.any(|value| value.is_true())),
                    _ => Datum::List(values.collect()),
                }
            }
            _ => {
                let args: List<Datum> = args.iter().map(|arg| self.evaluate(arg)).collect();
                super::primitive::apply(self.find_ir(), primitive, &args).unwrap_or_default()
            }
        }
    }
}

fn part_of_draft(draft: &dyn Draft, term: &Term) -> Option<Datum> {
    let state = draft.state();
    let schema = &state.def.schema;
    let operand_arity = |group: u16| schema.operands[usize::from(group)].arity;
    Some(match *term {
        Term::OperandType(group) => shaped(operand_arity(group), &draft.types(Values::Operand(group))),
        Term::ResultType(group) => {
            shaped(schema.results[usize::from(group)].arity, &draft.types(Values::Result(group)))
        }
        Term::Operand(group) => shaped(operand_arity(group), state.operand_group(group.into())),
        Term::Slot(index) => state.slots[usize::from(index)].or_else(|| state.def.default(index.into())).into_datum(),
        _ => return None,
    })
}
