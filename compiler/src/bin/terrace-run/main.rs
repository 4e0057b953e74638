//! Lowers a module of the core dialects, and runs it or compiles it ahead of time.

mod models;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use terrace_compiler::backend::{self, Compiled, ResultKind, Returned};
use terrace_ir_core::{Error, Ir, Loc, ParseOptions, Result, Source, tool};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    /// LLVM IR
    Llvm,
    /// Assembly
    Asm,
    /// An object file, and for a model a C header beside it
    Obj,
}

impl Emit {
    fn bytes(self, compiled: &Compiled) -> Result<Vec<u8>> {
        match self {
            Emit::Llvm => compiled.to_llvm_text().map(String::into_bytes),
            Emit::Asm => compiled.to_assembly().map(String::into_bytes),
            Emit::Obj => compiled.to_object(),
        }
    }
}

/// Lowers MLIR to LLVM, and runs it or compiles it ahead of time
#[derive(Parser)]
#[command(name = "terrace-run", version)]
#[command(after_help = "Examples:\n  terrace-run program.mlir --entry-point-result=i64 -O2\n  \
    terrace-run model.mlir -O3 --input=a.npy --output=y.npy\n  terrace-run model.mlir -O3 --emit=obj -o model.o")]
struct Arguments {
    /// The .mlir file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The function to run, which takes no arguments or is a model
    #[arg(short = 'e', long, value_name = "NAME", default_value = "main")]
    entry_point: String,
    /// What that function returns, which is printed
    #[arg(long, value_name = "TYPE", default_value = "f32")]
    entry_point_result: ResultKind,
    /// How hard to optimise; 3 also blocks, vectorises and parallelises structured ops
    #[arg(short = 'O', value_name = "0-3", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=3))]
    opt_level: u8,
    /// Libraries that define what the program calls
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    shared_libs: Vec<PathBuf>,
    /// How many threads run parallel loops and tasks [default: one for each core]
    #[arg(long, value_name = "N", conflicts_with = "emit")]
    threads: Option<NonZeroUsize>,
    /// Print the passes that lead to LLVM, for terrace-opt's --pass-pipeline, and read nothing
    #[arg(long)]
    print_pipeline: bool,
    /// Write this, and run nothing
    #[arg(long)]
    emit: Option<Emit>,
    /// Where --emit writes, or the .npy file for each result of a model [default: print]
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// The target triple to compile for
    #[arg(long, value_name = "TRIPLE", requires = "emit")]
    target: Option<String>,
    /// The processor to compile for, or `native`
    #[arg(long)]
    cpu: Option<String>,
    #[command(flatten)]
    model: models::Flags,
}

impl Arguments {
    fn only_output(&self) -> Result<&Path> {
        match &self.outputs[..] {
            [] => Ok(Path::new("-")),
            [output] => Ok(output),
            _ => Err(Error::new(Loc::UNKNOWN, "only a model that is run has more than one --output")),
        }
    }
}

fn run(mut arguments: Arguments) -> Result<()> {
    let mut options = backend::Options::default();
    (options.opt_level, options.target, options.cpu) =
        (arguments.opt_level, arguments.target.take(), arguments.cpu.take());
    (options.shared_libs, options.debug_lines) = (arguments.shared_libs.clone(), arguments.emit.is_some());
    let pipeline = if arguments.emit.is_some() { options.pipeline_for_file() } else { options.pipeline_for_jit() }?;
    if arguments.print_pipeline {
        return tool::write_output(arguments.only_output()?, &[format!("{pipeline}\n").into_bytes()]);
    }

    let (start, mut ir) = (Instant::now(), Ir::new());
    let module = ir.parse(Source::read(&arguments.input)?, ParseOptions::default())?;
    ir.verify(module)?;
    arguments.threads.map(backend::set_threads);
    if let Some(model) = models::find(&arguments, &ir, module)? {
        return match arguments.emit {
            Some(emit) => models::export(&arguments, emit, model, &mut ir, &options),
            None => models::run(&arguments, model, &mut ir, &options, start.elapsed()),
        };
    }
    pipeline.run(&mut ir, module)?;
    let compiled = backend::compile(&ir, module, &options)?;
    let output = match arguments.emit {
        Some(emit) => emit.bytes(&compiled)?,
        // SAFETY: this process exists to run the program, and holds nothing else that it could harm.
        #[allow(unsafe_code)]
        None => match unsafe { compiled.run(&arguments.entry_point, arguments.entry_point_result) }? {
            Returned::Void => Vec::new(),
            value => format!("{value}\n").into_bytes(),
        },
    };
    tool::write_output(arguments.only_output()?, &[output])
}

/// Has `malloc` keep what a program frees. By default it gives large buffers back to the system, and then a model spends
/// up to two thirds of each run on page faults.
fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    for (setting, value) in [(libc::M_MMAP_MAX, 0), (libc::M_TRIM_THRESHOLD, i32::MAX), (libc::M_TOP_PAD, 64 << 20)] {
        // SAFETY: these only tune the allocator, and no other thread has started.
        unsafe { libc::mallopt(setting, value) };
    }
}

fn main() -> ExitCode {
    keep_freed_memory();
    tool::parse_flags().map_or_else(|status| status, |arguments| tool::exit_code(run(arguments)))
}
