//! Rules as statics that register themselves.

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::quote;
use terrace_ods::emit::Emitter;
use terrace_ods::schema::{NewOp, Part, ResultTypes, RuleSchema, Step, Term};

use crate::Rule;

/// Adds the tables of the rules whose code `emitter` is to generate.
pub fn emit(rules: &[Rule], emitter: &mut Emitter) {
    let owned =
        rules.iter().filter(|rule| emitter.owns(rule.record)).map(|rule| &rule.schema).sorted_by_key(|rule| rule.set);
    for (set, rules) in &owned.chunk_by(|rule| rule.set) {
        let tables: Vec<_> = rules.map(|schema| rule(schema, emitter)).collect();
        emitter.add_hidden(quote! {
            const _: () = {
                static RULES: &[__s::RuleSchema] = &[#(#tables),*];
                const ORIGIN: &str = ::core::concat!(::core::module_path!(), " ", ::core::line!());
                __d::submit! {
                    __d::Entry::Patterns { set: #set, origin: ORIGIN, add: &|set| set.add_rules(RULES) }
                }
            };
        });
    }
}

fn rule(schema: &RuleSchema, emitter: &mut Emitter) -> TokenStream {
    let RuleSchema { name, place, set, root, benefit, converts_types, replacements, .. } = schema;
    let [matching, rewriting] =
        [schema.matching, schema.rewriting].map(|steps| steps.iter().map(|each| step(each, emitter)).collect_vec());
    quote!(__s::RuleSchema {
        name: #name, place: #place, set: #set, root: #root, benefit: #benefit, converts_types: #converts_types,
        matching: &[#(#matching),*], rewriting: &[#(#rewriting),*], replacements: &[#(#replacements),*],
    })
}

fn part(part: Part) -> TokenStream {
    match part {
        Part::Operand(group) => quote!(__s::Part::Operand(#group)),
        Part::Result(group) => quote!(__s::Part::Result(#group)),
        Part::Slot(index) => quote!(__s::Part::Slot(#index)),
    }
}

fn step(step: &Step, emitter: &mut Emitter) -> TokenStream {
    let variant = match step {
        Step::Take { op, part: taken } => {
            let taken = part(*taken);
            quote!(Take { op: #op, part: #taken })
        }
        Step::Definer { value, name } => quote!(Definer { value: #value, name: #name }),
        Step::AnyDefiner { value } => quote!(AnyDefiner { value: #value }),
        Step::Equals { subject, constant } => {
            let constant = emitter.term(constant);
            quote!(Equals { subject: #subject, constant: #constant })
        }
        Step::Same { first, second, name } => quote!(Same { first: #first, second: #second, name: #name }),
        Step::Require { holds, summary } => {
            let holds = emitter.term(holds);
            quote!(Require { holds: #holds, summary: #summary })
        }
        Step::Let(term) => {
            let term = emitter.term(term);
            quote!(Let(#term))
        }
        Step::Concat(variables) => quote!(Concat(&[#(#variables),*])),
        Step::Create(new) => {
            let new = new_op(new, emitter);
            quote!(Create(&#new))
        }
    };
    quote!(__s::Step::#variant)
}

fn new_op(new: &NewOp, emitter: &mut Emitter) -> TokenStream {
    let mut terms = |terms: &[Term]| {
        let terms = terms.iter().map(|term| emitter.term(term));
        quote!(&[#(#terms),*])
    };
    let NewOp { name, regions, successors, .. } = new;
    let (parts, variables): (Vec<_>, Vec<u16>) =
        new.arguments.iter().map(|&(given, variable)| (part(given), variable)).unzip();
    let result_types = match new.result_types {
        ResultTypes::Inferred => quote!(Inferred),
        ResultTypes::OfRoot(first) => quote!(OfRoot(#first)),
        ResultTypes::Given(types) => {
            let types = terms(types);
            quote!(Given(#types))
        }
    };
    let attributes_of = new.attributes_of.map_or_else(|| quote!(None), |op| quote!(Some(#op)));
    let location = terms(new.location);
    quote!(__s::NewOp {
        name: #name, arguments: &[#((#parts, #variables)),*], result_types: __s::ResultTypes::#result_types,
        regions: &[#(#regions),*], successors: &[#(#successors),*],
        attributes_of: #attributes_of, location: #location,
    })
}
