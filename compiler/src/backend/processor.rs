//! What a processor has, as far as the pipeline cares.

use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::TargetMachine;
use terrace::Result;

use super::{Options, failure, target};
use crate::pipeline::{Pipeline, Processor};

const CACHE_SIZE: &str = "/sys/devices/system/cpu/cpu0/cache/index2/size";

/// LLVM's C interface lists the features of this machine's processor, but not of a named one. However, it inlines a
/// function that needs one only where the processor has it.
fn has_feature(machine: &TargetMachine, feature: &str) -> Result<bool> {
    let listed = machine.get_feature_string().to_string_lossy();
    if let Some(sign) = listed.rsplit(',').find_map(|entry| entry.strip_suffix(feature).filter(|it| it.len() == 1)) {
        return Ok(sign == "+");
    }
    let context = Context::create();
    let (module, builder) = (context.create_module("probe"), context.create_builder());
    module.set_triple(&machine.get_triple());
    let [needy, plain] =
        ["needy", "plain"].map(|name| module.add_function(name, context.void_type().fn_type(&[], false), None));
    needy.add_attribute(
        AttributeLoc::Function,
        context.create_string_attribute("target-features", format!("+{feature},{listed}").trim_end_matches(',')),
    );
    builder.position_at_end(context.append_basic_block(needy, ""));
    builder.build_return(None).map_err(failure)?;
    let entry = context.append_basic_block(plain, "");
    builder.position_at_end(entry);
    builder.build_call(needy, &[], "").map_err(failure)?;
    builder.build_return(None).map_err(failure)?;
    module.run_passes("cgscc(inline)", machine, PassBuilderOptions::create()).map_err(failure)?;
    Ok(plain.get_first_basic_block().is_some_and(|entry| entry.get_instructions().count() == 1))
}

fn own_cache_bytes() -> Option<u32> {
    std::fs::read_to_string(CACHE_SIZE).ok()?.trim().strip_suffix('K')?.parse::<u32>().ok()?.checked_mul(1024)
}

fn describe(options: &Options, is_for_jit: bool) -> Result<Processor> {
    let (machine, least) = (target::machine(options, is_for_jit)?, Processor::default());
    let has = |feature| has_feature(&machine, feature);
    let mut processor = match machine.get_target().get_name().to_bytes() {
        b"x86-64" if has("avx512f")? => {
            Processor { vector_bits: 512, registers: 32, has_masks: true, has_fma: true, cache_bytes: 1 << 20, ..least }
        }
        b"x86-64" if has("avx")? => Processor { vector_bits: 256, has_masks: true, has_fma: has("fma")?, ..least },
        b"aarch64" | b"arm64" => {
            let has_sve = has("sve")?;
            Processor {
                registers: 32,
                is_scalable: has_sve,
                has_masks: has_sve,
                has_fma: true,
                cache_bytes: 1 << 20,
                ..least
            }
        }
        _ => least,
    };
    if options.cpu.as_deref().map_or(is_for_jit, |cpu| cpu == "native") {
        processor.cache_bytes = own_cache_bytes().unwrap_or(processor.cache_bytes);
    }
    Ok(processor)
}

impl Options {
    /// The passes for a program that the JIT will run. At level 3 they suit its processor.
    pub fn pipeline_for_jit(&self) -> Result<Pipeline> {
        self.pipeline(true)
    }

    /// The same for a file, in which everything runs on one thread.
    pub fn pipeline_for_file(&self) -> Result<Pipeline> {
        self.pipeline(false)
    }

    fn pipeline(&self, is_for_jit: bool) -> Result<Pipeline> {
        let processor = (self.opt_level >= 3).then(|| describe(self, is_for_jit)).transpose()?;
        Ok(Pipeline { processor, uses_threads: is_for_jit })
    }
}
