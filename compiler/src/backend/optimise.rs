//! Which of LLVM's passes run on which functions.
//!
//! A function whose innermost loops already work on vectors has been scheduled. At `-O3`, LLVM's loop passes would only
//! unroll it, which takes most of the time to compile and gains nothing. So it is just cleaned up.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use inkwell::values::{FunctionValue, InstructionValue};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use terrace::Result;

use super::failure;

const CLEAN_UP: &str =
    "function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(loop-rotate,licm),early-cse)";

/// The attributes that keep the passes off a function.
const UNTOUCHED: [&str; 2] = ["optnone", "noinline"];

const SCHEDULED: &str = "terrace-scheduled";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loops {
    None,
    OnVectors,
    SomeOnScalars,
}

fn operands(instruction: InstructionValue) -> impl Iterator<Item = inkwell::values::Operand> {
    instruction.get_operands().flatten()
}

fn uses_vectors(block: &BasicBlock) -> bool {
    let mut values = block.get_instructions().flat_map(operands).filter_map(|operand| operand.value());
    values.any(|value| value.is_vector_value() || value.is_scalable_vector_value())
}

/// A loop is taken to be the blocks from a branch's target to that branch, as the lowering of `scf` lays them out.
fn loops(function: FunctionValue) -> Loops {
    let blocks = function.get_basic_blocks();
    let places: FxHashMap<_, _> = blocks.iter().enumerate().map(|(place, block)| (block.as_mut_ptr(), place)).collect();
    let (mut found, mut last_end) = (Loops::None, None);
    for (end, block) in blocks.iter().enumerate() {
        let targets = block.get_terminator().into_iter().flat_map(operands).filter_map(|operand| operand.block());
        let Some(start) = targets.map(|target| places[&target.as_mut_ptr()]).filter(|start| *start <= end).max() else {
            continue;
        };
        if last_end < Some(start) && !blocks[start..=end].iter().any(uses_vectors) {
            return Loops::SomeOnScalars;
        }
        (found, last_end) = (Loops::OnVectors, Some(end));
    }
    found
}

fn run(module: &Module, machine: &TargetMachine, passes: &str, vectorizes: bool) -> Result<()> {
    let options = PassBuilderOptions::create();
    options.set_loop_vectorization(vectorizes);
    options.set_loop_slp_vectorization(vectorizes);
    module.run_passes(passes, machine, options).map_err(failure)
}

/// The passes that are still to run. They look at one function at a time, so each thread can run them on its own.
#[derive(Clone, Copy)]
#[must_use]
pub(super) struct Rest(Option<&'static str>);

impl Rest {
    pub fn run(self, module: &Module, machine: &TargetMachine) -> Result<()> {
        self.0.map_or(Ok(()), |passes| run(module, machine, &format!("elim-avail-extern,{passes}"), false))
    }
}

pub(super) fn optimise(module: &Module, machine: &TargetMachine, level: u8) -> Result<Rest> {
    let all = || run(module, machine, &format!("default<O{level}>"), level > 1).map(|()| Rest(None));
    let with = |wanted| module.get_functions().filter(move |function| loops(*function) == wanted);
    if level < 3 || with(Loops::OnVectors).next().is_none() {
        return all();
    }
    let has_scalar_loops = with(Loops::SomeOnScalars).next().is_some();
    run(module, machine, "cgscc(inline)", false)?;
    if !has_scalar_loops {
        return Ok(Rest(Some(CLEAN_UP)));
    }
    run(module, machine, CLEAN_UP, false)?;
    let (context, kinds) = (module.get_context(), UNTOUCHED.map(Attribute::get_named_enum_kind_id));
    let has = |function: &FunctionValue, name| {
        function.get_enum_attribute(AttributeLoc::Function, Attribute::get_named_enum_kind_id(name)).is_some()
    };
    let is_free = |function: &FunctionValue| {
        ["optnone", "alwaysinline", "optsize", "minsize"].iter().all(|it| !has(function, it))
    };
    let scheduled = with(Loops::OnVectors).filter(is_free).collect_vec();
    for (function, kind) in scheduled.iter().cartesian_product(kinds) {
        function.add_attribute(AttributeLoc::Function, context.create_enum_attribute(kind, 0));
        function.add_attribute(AttributeLoc::Function, context.create_string_attribute(SCHEDULED, ""));
    }
    let rest = all()?;
    // The passes may have removed or replaced functions. With `optnone`, instructions would be chosen carelessly.
    for function in
        module.get_functions().filter(|it| it.get_string_attribute(AttributeLoc::Function, SCHEDULED).is_some())
    {
        function.remove_enum_attribute(AttributeLoc::Function, kinds[0]);
    }
    Ok(rest)
}
