//! Builds a matched rule's results.

use super::{Match, Rule, run, values};
use crate::define::{Datum, OpDef, Scope};
use crate::schema::{NewOp, Part, ResultTypes, Step, Term};
use crate::{Cursor, Ir, List, Loc, LocKind, Op, OpState, Type, Value};

/// How a conversion changes what a rule takes from the old IR.
pub(crate) trait Translate {
    /// What stands for a matched operand in the new ops.
    fn value(&mut self, ir: &mut Ir, value: Value) -> Value;
    /// The type to give the replacement of a result of this type.
    fn ty(&mut self, ty: Type) -> Type;
}

pub(super) struct Unchanged;

impl Translate for Unchanged {
    fn value(&mut self, _: &mut Ir, value: Value) -> Value {
        value
    }

    fn ty(&mut self, ty: Type) -> Type {
        ty
    }
}

fn translate(datum: &mut Datum, ir: &mut Ir, translation: &mut impl Translate) {
    match datum {
        Datum::Value(value) => *value = translation.value(ir, *value),
        Datum::List(items) => items.iter_mut().for_each(|item| translate(item, ir, translation)),
        _ => {}
    }
}

impl Rule {
    /// Makes the new ops before `root`, and returns the values that are to replace its results.
    ///
    /// # Panics
    ///
    /// If the rule makes an op that is not registered, or its snippets give the wrong number of values.
    pub fn build(&self, ir: &mut Ir, root: Op, found: Match, translation: &mut impl Translate) -> Option<List<Value>> {
        let (schema, Match(mut variables)) = (self.schema, found);
        let replacing = |variables: &[Datum]| -> List<Value> {
            schema.replacements.iter().filter_map(|index| variables.get(usize::from(*index))).flat_map(values).collect()
        };
        // In a graph region an op can be its own operand, and cannot replace itself.
        if replacing(&variables).iter().any(|value| value.defining_op(ir) == Some(root)) {
            return None;
        }
        let (mut places, mut operands) = (List::from_slice(&[root.loc(ir)]), List::new());
        for (index, step) in schema.matching.iter().enumerate() {
            match step {
                Step::Definer { .. } | Step::AnyDefiner { .. } => places.push(variables[index + 1].get::<Op>().loc(ir)),
                Step::Take { op: 0, part: Part::Result(_) } => {}
                _ => operands.push(index + 1),
            }
        }
        let loc = Loc::fused(places);
        let variables = ir.at(Cursor::Before(root), |ir| {
            ir.set_loc(loc);
            operands.into_iter().for_each(|index| translate(&mut variables[index], ir, translation));
            let mut scope = Scope::writing(ir, root);
            scope.variables = variables;
            for (step, def) in schema.rewriting.iter().zip(&self.makes) {
                let value = match (step, def) {
                    (Step::Create(new), Some(def)) => Datum::Op(create(&mut scope, root, new, def, translation)),
                    (Step::Create(new), None) => {
                        panic!(
                            "{}: the rule `{}` makes '{}', which is not linked in",
                            schema.place, schema.name, new.name
                        )
                    }
                    _ => run(&mut scope, step).unwrap_or_default(),
                };
                scope.variables.push(value);
            }
            scope.variables
        });
        let values = replacing(&variables);
        let (given, wanted) = (values.len(), root.result_count(ir));
        assert!(
            given == wanted,
            "{}: the rule `{}` gives {given} values for {wanted} results",
            schema.place,
            schema.name
        );
        Some(values)
    }
}

fn create(scope: &mut Scope, root: Op, new: &NewOp, def: &'static OpDef, translation: &mut impl Translate) -> Op {
    let mut state = OpState::new(def);
    if let Some(source) = new.attributes_of {
        let is_layout = |name: &str| matches!(name, "operandSegmentSizes" | "resultSegmentSizes");
        let (source, ir) = (scope.variables[usize::from(source)].get::<Op>(), scope.ir());
        // A declared attribute means nothing on an op that does not declare it.
        let fits = |name: &str| def.slot_named(name).is_some() || source.def(ir).slot_named(name).is_none();
        source
            .attrs(ir)
            .filter(|(name, _)| !is_layout(name) && fits(name))
            .for_each(|(name, attr)| state.set_attr(name, attr));
    }
    for &(part, variable) in new.arguments {
        match (part, &scope.variables[usize::from(variable)]) {
            (Part::Slot(_), Datum::Nothing) => {}
            (Part::Slot(index), attr) => state.set_slot(index.into(), attr.get()),
            (Part::Operand(group) | Part::Result(group), given) => {
                state.set_operands(group.into(), &given.get::<List<Value>>())
            }
        }
    }
    for group in 0..def.schema.results.len() {
        let types: List<Type> = match new.result_types {
            ResultTypes::Inferred => break,
            ResultTypes::OfRoot(first) => {
                let results = root.result_group(scope.ir(), usize::from(first) + group);
                results.iter().map(|result| translation.ty(result.ty(scope.ir()))).collect()
            }
            ResultTypes::Given(terms) => {
                let given = scope.evaluate(&terms[group]);
                let ty = |item: &Datum| if let Datum::Value(value) = item { value.ty(scope.ir()) } else { item.get() };
                given.items().iter().map(ty).collect()
            }
        };
        state.set_results(group, &types);
    }
    let shared = scope.ir().loc();
    let loc = if new.location.is_empty() { shared } else { location(scope, new.location) };
    let ir = scope.ir_mut();
    state.regions.extend(new.regions.iter().map(|index| ir.take_region(root, (*index).into())));
    state.successors.extend(new.successors.iter().map(|index| root.successor(ir, (*index).into())));
    ir.set_loc(loc);
    let op = ir.insert(state);
    ir.set_loc(shared);
    op
}

fn location(scope: &mut Scope, terms: &[Term]) -> Loc {
    let mut places = List::<Loc>::new();
    for term in terms {
        let datum = scope.evaluate(term);
        places.extend(datum.items().iter().map(|item| match *item {
            Datum::Op(op) => op.loc(scope.ir()),
            Datum::Value(value) => value.loc(scope.ir()),
            Datum::Str(name) => Loc::new(LocKind::Named(name.into(), Loc::UNKNOWN)),
            _ => item.get(),
        }));
    }
    Loc::fused(places)
}
