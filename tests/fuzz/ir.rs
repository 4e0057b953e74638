//! The targets that end in IR: the text form, Toy, and the passes.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use terrace_compiler::backend;
use terrace_compiler::dialects::arith::ConstantOp;
use terrace_compiler::dialects::func::ReturnOp;
use terrace_compiler::dialects::linalg::{AnyLinalgOp, GenericOp};
use terrace_compiler::pipeline::{Pipeline, Processor};
use terrace_compiler::toy::{self, Level};
use terrace_ir_core::define::OpDef;
use terrace_ir_core::*;

use crate::corpus;
use crate::driver::{Fault, Target};
use crate::mutate::Mutator;

/// The start of a message, without the numbers and types that vary.
fn gist(message: &str) -> String {
    message.split(|letter: char| letter.is_ascii_digit() || "<[".contains(letter)).next().unwrap_or_default().to_owned()
}

pub fn unreadable(details: String) -> Fault {
    let cause = details.split_once(": error: ").and_then(|(_, cause)| cause.lines().next());
    let differing = details.split_once("in which\n").and_then(|(_, line)| line.split('"').nth(1));
    Fault::new(format!("it does not read back: {}", gist(cause.or(differing).unwrap_or_default())), details)
}

pub fn read_back(ir: &mut Ir, module: ModuleOp) -> Result<bool, Fault> {
    // The custom form leaves out the body of a named op, and has an affine map's operands only where the map uses them.
    let is_abridged = |op: &Op| {
        op.interface::<AnyLinalgOp>(ir).is_some() && !op.is::<GenericOp>(ir) || op.def(ir).dialect_name() == "affine"
    };
    let module = match module.descendants(ir).iter().any(is_abridged) {
        true => parse(ir, &module.to_text(ir, Default::default())).map_err(|error| unreadable(error.to_string()))?,
        false => module,
    };
    testing::round_trip(ir, *module).map(|()| true).map_err(unreadable)
}

fn refusal(error: Error) -> Result<bool, Fault> {
    let details = error.to_string();
    match error.notes().find(|(_, note)| note.starts_with("this is after the pass")) {
        Some((_, note)) => {
            Err(Fault { is_doubtful: true, ..Fault::new(format!("{}: {note}", gist(error.message())), details) })
        }
        None if details.contains("never end") => Err(Fault::new(gist(error.message()), details)),
        None => Ok(false),
    }
}

pub fn one_thread() -> Ir {
    let mut ir = Ir::new();
    ir.set_threading(false);
    ir
}

pub fn parse(ir: &mut Ir, text: &str) -> Result<ModuleOp> {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    ir.parse(Source::new("input.mlir", text)?, options)
}

/// The module's ops in a function, which returns all their results. Their inputs become arguments or constants.
fn in_function(ir: &mut Ir, module: ModuleOp, rng: &mut Rng) -> Option<ModuleOp> {
    let is_input = |op: &Op| op.is::<UnrealizedConversionCastOp>(ir) && op.operand_count(ir) == 0;
    let (inputs, ops): (Vec<Op>, Vec<Op>) = module.region(ir, 0).ops(ir).partition(is_input);
    let [inputs, results] = [&inputs, &ops].map(|ops| ops.iter().flat_map(|op| op.results(ir)).collect_vec());
    let (taken, given) = (types_of(ir, &inputs), types_of(ir, &results));
    let arguments = taken.iter().enumerate().map(|(number, ty)| format!("%a{number}: {ty}")).join(", ");
    let shell = format!("func.func @f({arguments}) -> ({}) {{ ub.unreachable }}", given.iter().join(", "));
    let (new, mut mapping) = (parse(ir, &shell).ok()?, Mapping::default());
    let body = new.symbol(ir, "f")?.region(ir, 0).entry(ir)?;
    ir.erase(body.last(ir)?);
    ir.set_cursor(Cursor::End(body));
    for (input, argument) in inputs.into_iter().zip(body.arguments(ir)) {
        let (ty, number) = (input.ty(ir), *rng.choice(&[0, 0, 1, 1, -1, 2, 3, 64, i64::MIN, i64::MAX])?);
        let constant = rng.bool().then(|| constant(ir, number, ty)).flatten();
        mapping.set(input, constant.unwrap_or(argument));
    }
    ops.into_iter().for_each(|op| _ = ir.clone_op(op, &mut mapping));
    ReturnOp::create(ir, &results.into_iter().map(|result| mapping.get(result)).collect_vec());
    ir.verify(new).ok().map(|()| new)
}

fn constant(ir: &mut Ir, number: i64, ty: Type) -> Option<Value> {
    let element = match ty.element() {
        element if element.float_kind().is_some() => Attr::float(number as f64, element),
        element => element.int_width().map(|_| Attr::int(number, element))?,
    };
    let is_dense = ty.element_count().is_some_and(|count| count > 0) && !ty.is_memref();
    let value = if is_dense { Dense::new(ty, [element]).into() } else { Some(element).filter(|_| !ty.is_shaped())? };
    Some(ConstantOp::emit(ir, value))
}

/// The pieces of the tests, and instances of each op, which are looked for as they are drawn.
struct Modules {
    mutator: Mutator,
    ops: Vec<&'static OpDef>,
    instances: HashMap<&'static OpDef, Vec<String>>,
}

impl Modules {
    fn new(seeds: Vec<String>) -> Self {
        let all = testing::all_ops().into_iter();
        let ops = all.filter(|def| !def.schema.name.starts_with(crate::specs::DIALECT_PREFIX)).collect();
        Modules { mutator: Mutator::new(seeds), ops, instances: HashMap::new() }
    }

    fn instance(&mut self, rng: &mut Rng) -> Option<String> {
        let def = *rng.choice(&self.ops)?;
        let known = self.instances.entry(def).or_default();
        if known.len() < 8 {
            known.extend(testing::guesses(def, rng.u64(..)).take(6).flatten().next());
        }
        let generic = rng.choice(&*known)?;
        let ir = &mut one_thread();
        let module = parse(ir, generic).ok()?;
        let module = if rng.u8(..4) > 0 { in_function(ir, module, rng).unwrap_or(module) } else { module };
        let mut options = PrintOptions::default();
        options.generic = rng.u8(..4) == 0;
        Some(module.to_text(ir, options))
    }

    fn draw(&mut self, rng: &mut Rng) -> String {
        let instance = rng.bool().then(|| self.instance(rng)).flatten();
        instance.unwrap_or_else(|| self.mutator.seed(rng).to_owned())
    }
}

pub struct Text(Modules);

impl Text {
    pub fn new() -> Self {
        Text(Modules::new(corpus::modules()))
    }
}

impl Target for Text {
    fn input(&mut self, rng: &mut Rng) -> String {
        let (text, is_gentle) = (self.0.draw(rng), rng.bool());
        self.0.mutator.mutate(rng, &text, is_gentle)
    }

    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        let ir = &mut one_thread();
        parse(ir, input).map_or_else(refusal, |module| read_back(ir, module))
    }
}

/// The first line of an input has its pipeline.
pub struct Passes(Modules, Vec<&'static str>);

const PIPELINE: &str = "// passes: ";

impl Passes {
    pub fn new() -> Self {
        let valid = corpus::modules().into_iter().filter(|text| parse(&mut one_thread(), text).is_ok());
        let with_options = [
            "affine-loop-tile{tile-size=2 separate}",
            "affine-loop-unroll{unroll-factor=-1}",
            "affine-parallelize{parallel-reductions}",
            "canonicalize{region-simplify=aggressive top-down=false}",
            "linalg-block-pack-matmul{block-factors=2,2,2}",
            "linalg-tile{tile-sizes=2,3,2}",
            "linalg-tile{tile-sizes=2 forall}",
            "one-shot-bufferize{bufferize-function-boundaries allow-unknown-ops}",
        ];
        let quiet = testing::all_passes().into_iter().filter(|pass| *pass != "view-op-graph");
        Passes(Modules::new(valid.collect()), quiet.chain(with_options).collect())
    }

    /// Random passes, or the whole road to LLVM.
    fn pipeline(&self, rng: &mut Rng) -> String {
        let count = *rng.choice(&[0, 0, 0, 1, 4, 12, 24]).unwrap();
        if count == 0 {
            let mut whole = Pipeline::default();
            (whole.processor, whole.uses_threads) = (rng.bool().then(Processor::default), rng.bool());
            return whole.to_string();
        }
        let pass = |_| if rng.u8(..6) == 0 { "canonicalize" } else { rng.choice(&self.1).unwrap() };
        format!("builtin.module({})", (0..count).map(pass).join(","))
    }
}

impl Target for Passes {
    fn input(&mut self, rng: &mut Rng) -> String {
        let mut text = self.0.draw(rng);
        for _ in 0..rng.usize(..12) {
            let changed = self.0.mutator.mutate(rng, &text, true);
            // A panic here is for `check` to meet.
            let is_valid = std::panic::catch_unwind(|| parse(&mut one_thread(), &changed).is_ok());
            text = if is_valid.unwrap_or(true) { changed } else { text };
        }
        format!("{PIPELINE}{}\n{text}", self.pipeline(rng))
    }

    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        let (ir, passes) = (&mut one_thread(), input.lines().next().and_then(|line| line.strip_prefix(PIPELINE)));
        let Some((passes, module)) = passes.zip(parse(ir, input).ok()) else { return Ok(false) };
        if let Err(error) = PassManager::parse(passes).unwrap().run(module, ir) {
            return refusal(error);
        }
        _ = backend::compile(ir, module, &backend::Options::default());
        read_back(ir, module)
    }
}

pub struct Toy(Mutator);

impl Toy {
    pub fn new() -> Self {
        Toy(Mutator::new(corpus::texts(&["examples/toy", "tests/filecheck/toy"], "toy", "#")))
    }

    fn lower(ir: &mut Ir, text: &str, level: Level, tensors: Option<Pipeline>) -> Result<ModuleOp> {
        let program = toy::Program::parse(Source::new("input.toy", text)?)?;
        assert!(!program.to_string().is_empty());
        let module = program.to_ir(ir)?;
        toy::pipeline(level, level > Level::Toy, tensors)?.run(module, ir).map(|()| module)
    }
}

impl Target for Toy {
    fn input(&mut self, rng: &mut Rng) -> String {
        let (text, is_gentle) = (self.0.seed(rng), rng.bool());
        self.0.mutate(rng, text, is_gentle)
    }

    fn check(&mut self, input: &str) -> Result<bool, Fault> {
        let tensors = Some(Pipeline::default());
        for (level, tensors) in [(Level::Toy, None), (Level::Loops, tensors), (Level::Executable, None)] {
            let ir = &mut one_thread();
            match Toy::lower(ir, input, level, tensors) {
                Ok(module) if level < Level::Llvm => read_back(ir, module)?,
                Ok(module) => backend::compile(ir, module, &Default::default()).map_or_else(refusal, |_| Ok(true))?,
                Err(error) => return refusal(error),
            };
        }
        Ok(true)
    }
}
