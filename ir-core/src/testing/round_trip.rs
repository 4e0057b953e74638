//! Whatever is printed reads back.

use rayon::prelude::*;

use super::instance::Guess;
use super::report::{Report, Verdict};
use super::{all_ops, caught, seeded};
use crate::define::OpDef;
use crate::schema::Presence;
use crate::{DialectType, Ir, Op, ParseOptions, PrintOptions, Source};

/// How many instances of each op are wanted, and how many guesses may be spent on them.
const INSTANCES: usize = 16;
const GUESSES: usize = 1500;

/// Checks that seeded valid instances of each op of a dialect print and read back, in the custom and generic forms.
pub fn check_syntax<D: DialectType>() -> Report {
    check(|def| def.dialect_name() == D::def().schema.name)
}

/// [`check_syntax`] for every dialect that is linked in.
pub fn check_all_syntax() -> Report {
    check(|_| true)
}

fn check(wanted: impl Fn(&OpDef) -> bool + Sync) -> Report {
    let ops = all_ops();
    let verdict = |def: &&'static OpDef| (def.schema.name.to_owned(), check_op(def, &ops));
    Report::of(ops.par_iter().filter(|def| wanted(def)).map(verdict).collect())
}

fn check_op(def: &'static OpDef, ops: &[&'static OpDef]) -> Verdict {
    let (mut rng, mut found, mut refusal) = (seeded(def.schema.name), 0, String::new());
    for _ in 0..GUESSES {
        let mut ir = Ir::new();
        ir.set_threading(false);
        let module = match caught(|| Guess::new(&mut ir, &mut rng, ops).module(def)).flatten() {
            Ok(module) => module,
            Err(reason) => {
                refusal = reason;
                continue;
            }
        };
        let outcome = caught(|| match ir.verify(module) {
            Err(error) => {
                refusal = error.message().to_owned();
                Ok(())
            }
            Ok(()) if module.descendants(&ir).iter().all(|op| op.def(&ir) != def) => Ok(()),
            Ok(()) => round_trip(&mut ir, module).map(|()| found += 1),
        });
        match outcome.flatten() {
            Err(fault) => return Verdict::Failed(format!("{fault}\nThe instance:\n{}", text(&ir, module, true))),
            Ok(()) if found == INSTANCES => break,
            Ok(()) => {}
        }
    }
    if found > 0 { Verdict::Passed } else { Verdict::Untried(format!("no guess was valid; the last: {refusal}")) }
}

/// The generic form of up to `count` seeded valid modules, each with an op of that kind.
#[doc(hidden)]
pub fn instances(def: &'static OpDef, count: usize) -> Vec<String> {
    guesses(def, seeded(def.schema.name).get_seed()).take(GUESSES).flatten().take(count).collect()
}

/// For each guess at a module with an op of that kind, its generic form if it is valid.
#[doc(hidden)]
pub fn guesses(def: &'static OpDef, seed: u64) -> impl Iterator<Item = Option<String>> {
    let (ops, mut rng) = (all_ops(), fastrand::Rng::with_seed(seed));
    std::iter::repeat_with(move || {
        let mut ir = Ir::new();
        let module = Guess::new(&mut ir, &mut rng, &ops).module(def).ok()?;
        ir.verify(module).is_ok().then(|| text(&ir, module, true))
    })
}

fn text(ir: &Ir, module: Op, generic: bool) -> String {
    module.to_text(ir, PrintOptions { generic, ..PrintOptions::default() })
}

/// An optional attribute that has its default means what it does when absent, as it is in a guess.
fn drop_spelled_defaults(ir: &mut Ir, module: Op) {
    for op in module.descendants(ir) {
        for (index, slot) in op.def(ir).schema.slots.iter().enumerate() {
            if matches!(slot.presence, Presence::OptionalDefault(_)) && op.slot(ir, index) == op.def(ir).default(index)
            {
                op.set_slot(ir, index, None);
            }
        }
    }
}

/// Checks that a valid module reads back the same from each form that it prints in.
#[doc(hidden)]
pub fn round_trip(ir: &mut Ir, module: Op) -> Result<(), String> {
    let forms = [(true, false), (false, false), (false, true)];
    let forms = forms.map(|(generic, debug_info)| PrintOptions { generic, debug_info, ..PrintOptions::default() });
    let forms = forms.map(|options| module.to_text(ir, options));
    drop_spelled_defaults(ir, module);
    let whole = text(ir, module, true);
    for printed in forms {
        let mut again = Ir::new();
        let read = Source::new("printed", &printed)
            .and_then(|source| again.parse(source, ParseOptions { allow_unregistered: true }))
            .map_err(|error| format!("it prints as\n{printed}\nwhich does not read back:\n{error}"))?;
        drop_spelled_defaults(&mut again, *read);
        let read = text(&again, *read, true);
        if read != whole {
            let lines = whole.lines().zip(read.lines()).filter(|(was, is)| was != is);
            let (was, is) = lines.map(|(was, is)| (was.trim(), is.trim())).next().unwrap_or((&whole, &read));
            return Err(format!("it prints as\n{printed}\nin which\n{was}\nreads back as\n{is}"));
        }
    }
    Ok(())
}
