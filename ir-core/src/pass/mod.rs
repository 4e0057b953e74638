//! Passes, and the manager that nests them and runs them in parallel.

mod pipeline;

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::define::{OpType, PassType};
use crate::schema::{Anchor, Traits};
use crate::{Error, Ir, Op, PrintOptions, Result};

/// What a declared pass does.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` is declared, but nobody wrote it",
    note = "write `impl Pass for {Self} {{ fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {{ … }} }}`"
)]
pub trait Pass: PassType {
    /// It may change only what is inside `op`, since other ops are worked on at the same time: see [`Ir::defer`].
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()>;
}

/// What a [`PassManager`] does around each pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// Verify after each pass that changed anything.
    pub verify_each: bool,
    /// The passes before which the IR goes to standard error; `*` is all.
    pub print_before: Vec<String>,
    /// The same for after them.
    pub print_after: Vec<String>,
    /// How the IR is then printed.
    pub printing: PrintOptions,
}

impl Default for RunOptions {
    fn default() -> Self {
        RunOptions {
            verify_each: true,
            print_before: Vec::new(),
            print_after: Vec::new(),
            printing: PrintOptions::default(),
        }
    }
}

enum Stage {
    /// With the nanoseconds that it has taken, on all threads.
    Pass(Box<dyn Pass>, AtomicU64),
    /// Runs on each op directly inside that it is for.
    Nested(PassManager),
}

/// Passes in a row, for one kind of op.
///
/// ```
/// # use terrace_ir_core::*;
/// let ir = &mut Ir::new();
/// let text = r#"module { module @unused attributes {sym_visibility = "private"} {} }"#;
/// let module = ir.parse(Source::new("in.mlir", text)?, ParseOptions::default())?;
/// PassManager::on::<ModuleOp>().add(Canonicalizer::default()).add_pipeline("cse,symbol-dce")?.run(module, ir)?;
/// assert!(module.descendants(ir).is_empty());
/// # Ok::<(), Error>(())
/// ```
pub struct PassManager {
    anchor: Anchor,
    stages: Vec<Stage>,
}

fn accepts(anchor: Anchor, ir: &Ir, op: Op) -> bool {
    match anchor {
        Anchor::Any => true,
        Anchor::Op(name) => op.name(ir) == name,
        Anchor::Interface(name) => op.def(ir).implementations().has(name),
    }
}

impl PassManager {
    /// For ops of kind `T`, which must be isolated.
    pub fn on<T: OpType>() -> Self {
        PassManager { anchor: Anchor::Op(T::def().schema.name), stages: Vec::new() }
    }

    /// For isolated ops of any kind.
    pub fn on_any() -> Self {
        PassManager { anchor: Anchor::Any, stages: Vec::new() }
    }

    /// Adds a pass. One that is for another kind of op runs on those directly inside.
    pub fn add(&mut self, pass: impl Pass) -> &mut Self {
        self.add_boxed(Box::new(pass));
        self
    }

    fn add_boxed(&mut self, pass: Box<dyn Pass>) {
        let stages = match (pass.schema().anchor, self.anchor) {
            (Anchor::Any, _) | (_, Anchor::Any) => &mut self.stages,
            (wanted, own) if wanted == own => &mut self.stages,
            (Anchor::Interface(_), Anchor::Op(name)) if name != crate::ModuleOp::def().schema.name => &mut self.stages,
            (wanted, _) => &mut self.nested(wanted).stages,
        };
        stages.push(Stage::Pass(pass, AtomicU64::new(0)));
    }

    /// The passes for the ops of kind `T` directly inside. They run on all of those in parallel.
    pub fn nest<T: OpType>(&mut self) -> &mut PassManager {
        self.nested(Anchor::Op(T::def().schema.name))
    }

    fn nested(&mut self, anchor: Anchor) -> &mut PassManager {
        if !matches!(self.stages.last(), Some(Stage::Nested(last)) if last.anchor == anchor) {
            self.stages.push(Stage::Nested(PassManager { anchor, stages: Vec::new() }));
        }
        let Some(Stage::Nested(last)) = self.stages.last_mut() else { unreachable!("it was just added") };
        last
    }

    /// The first nested pipeline that is for such an op.
    pub(crate) fn nested_for(&self, ir: &Ir, op: Op) -> Option<&PassManager> {
        self.stages.iter().find_map(|stage| match stage {
            Stage::Nested(inner) if accepts(inner.anchor, ir, op) => Some(inner),
            _ => None,
        })
    }

    /// Runs the passes on an op that verifies.
    pub fn run(&self, op: impl Into<Op>, ir: &mut Ir) -> Result<()> {
        self.run_with(op, ir, &RunOptions::default())
    }

    /// Like [`PassManager::run`], with other options.
    pub fn run_with(&self, op: impl Into<Op>, ir: &mut Ir, options: &RunOptions) -> Result<()> {
        let op = op.into();
        if !accepts(self.anchor, ir, op) {
            return Err(op.error(ir, "is not the kind of op that the pipeline is for"));
        }
        let threads = ir.threads;
        // What is printed along the way comes in source order.
        ir.threads &= options.print_before.is_empty() && options.print_after.is_empty() && ir.explanation.is_none();
        let outcome = self.stages.iter().try_for_each(|stage| stage.run(op, ir, options));
        ir.threads = threads;
        outcome
    }

    /// Each pass, with its depth of nesting and the time that it has taken.
    pub(crate) fn passes(&self) -> Vec<(usize, &dyn Pass, Duration)> {
        let mut passes = Vec::new();
        for stage in &self.stages {
            match stage {
                Stage::Pass(pass, time) => {
                    passes.push((0, &**pass, Duration::from_nanos(time.load(Ordering::Relaxed))))
                }
                Stage::Nested(inner) => {
                    passes.extend(inner.passes().into_iter().map(|(depth, pass, time)| (depth + 1, pass, time)))
                }
            }
        }
        passes
    }
}

impl Stage {
    fn run(&self, op: Op, ir: &mut Ir, options: &RunOptions) -> Result<()> {
        let (pass, time) = match self {
            Stage::Pass(pass, time) => (pass, time),
            Stage::Nested(inner) => {
                let is_target =
                    |child: &Op| child.has(ir, Traits::ISOLATED_FROM_ABOVE) && accepts(inner.anchor, ir, *child);
                let children: Vec<Op> =
                    op.regions(ir).into_iter().flat_map(|region| region.ops(ir)).filter(is_target).collect();
                let (outcomes, edited_outside) =
                    ir.for_each_isolated_noting(&children, |child, ir| inner.run_with(child, ir, options));
                outcomes.into_iter().collect::<Result<()>>()?;
                return if edited_outside && options.verify_each { ir.verify(op) } else { Ok(()) };
            }
        };
        let name = pass.schema().argument;
        let dump = |ir: &Ir, when: &str, passes: &[String]| {
            if passes.iter().any(|wanted| wanted == name || wanted == "*") {
                eprintln!("// -----// IR Dump {when} {name} //----- //\n{}", op.to_text(ir, options.printing));
            }
        };
        if !accepts(pass.schema().anchor, ir, op) {
            return Ok(());
        }
        dump(ir, "Before", &options.print_before);
        let (edits, start) = (ir.edits, Instant::now());
        ir.at(ir.cursor(), |ir| pass.run(op, ir))?;
        time.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        // Deferred edits may be what makes the op valid again, so its parent verifies it then.
        if options.verify_each && ir.edits != edits && !ir.has_deferred() {
            ir.verify(op)
                .map_err(|error: Error| error.note(crate::Loc::UNKNOWN, format!("this is after the pass '{name}'")))?;
        }
        dump(ir, "After", &options.print_after);
        Ok(())
    }
}
