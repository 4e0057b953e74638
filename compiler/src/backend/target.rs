//! The machine to compile for.

use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine, TargetTriple};
use itertools::Itertools;
use terrace::Result;

use super::{Options, failure};

pub(super) fn machine(options: &Options, is_for_jit: bool) -> Result<TargetMachine> {
    static INITIALIZE: Once = Once::new();
    INITIALIZE.call_once(|| Target::initialize_all(&InitializationConfig::default()));
    if [&options.target, &options.cpu].into_iter().flatten().any(|name| name.contains('\0')) {
        return Err(failure("the name of a target or processor cannot hold a NUL"));
    }
    let named = |name: &str| TargetMachine::normalize_triple(&TargetTriple::create(name));
    let triple = options.target.as_deref().map_or_else(TargetMachine::get_default_triple, named);
    let name = triple.as_str().to_string_lossy();
    if is_for_jit && triple != TargetMachine::normalize_triple(&TargetMachine::get_default_triple()) {
        return Err(failure(format_args!("code for '{name}' cannot run on this machine")));
    }
    let (cpu, features) = match options.cpu.as_deref().unwrap_or(if is_for_jit { "native" } else { "" }) {
        "native" => {
            (TargetMachine::get_host_cpu_name().to_string(), TargetMachine::get_host_cpu_features().to_string())
        }
        cpu => (cpu.to_owned(), String::new()),
    };
    // These round to `bf16` as if every subnormal number were zero.
    let refused = if name.starts_with("x86_64") { "-avx512bf16,-avxneconvert" } else { "" };
    let features = [&features, refused].iter().filter(|list| !list.is_empty()).join(",");
    let level = match options.opt_level {
        0 => OptimizationLevel::None,
        1 => OptimizationLevel::Less,
        2 => OptimizationLevel::Default,
        3 => OptimizationLevel::Aggressive,
        level => return Err(failure(format_args!("the optimisation level is from 0 to 3, not {level}"))),
    };
    Target::from_triple(&triple)
        .ok()
        .and_then(|target| {
            target.create_target_machine(&triple, &cpu, &features, level, RelocMode::PIC, CodeModel::Default)
        })
        .ok_or_else(|| failure(format_args!("LLVM has no target '{name}'")))
}
