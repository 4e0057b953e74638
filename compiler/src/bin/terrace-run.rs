//! Lowers a module of the core dialects, and runs it or compiles it ahead of time.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueEnum};
use terrace_compiler::backend::{self, ResultKind, Returned};
use terrace_compiler::pipeline;
use terrace_ir_core::{Ir, ParseOptions, Result, Source, tool};

#[derive(Clone, Copy, ValueEnum)]
enum Emit {
    /// LLVM IR
    Llvm,
    /// Assembly
    Asm,
    /// An object file
    Obj,
}

/// Lowers MLIR to LLVM, and runs it or compiles it ahead of time
#[derive(Parser)]
#[command(name = "terrace-run", version)]
struct Arguments {
    /// The .mlir file, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// The function to run, which takes no arguments
    #[arg(short = 'e', long, value_name = "NAME", default_value = "main")]
    entry_point: String,
    /// What that function returns, which is printed
    #[arg(long, value_name = "TYPE", default_value = "f32")]
    entry_point_result: ResultKind,
    /// How hard LLVM optimises
    #[arg(short = 'O', value_name = "0-3", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=3))]
    opt_level: u8,
    /// Libraries that define what the program calls
    #[arg(long, value_name = "FILES", value_delimiter = ',')]
    shared_libs: Vec<PathBuf>,
    /// Write this, and run nothing
    #[arg(long)]
    emit: Option<Emit>,
    /// Where --emit writes
    #[arg(short, long, value_name = "FILE", default_value = "-", requires = "emit")]
    output: PathBuf,
    /// The target triple to compile for
    #[arg(long, value_name = "TRIPLE", requires = "emit")]
    target: Option<String>,
    /// The processor to compile for, or `native`
    #[arg(long)]
    cpu: Option<String>,
}

fn run(arguments: Arguments) -> Result<()> {
    let mut ir = Ir::new();
    let module = ir.parse(Source::read(&arguments.input)?, ParseOptions::default())?;
    ir.verify(module)?;
    pipeline::lower_to_llvm()?.run(module, &mut ir)?;

    let mut options = backend::Options::default();
    (options.opt_level, options.target, options.cpu) = (arguments.opt_level, arguments.target, arguments.cpu);
    (options.shared_libs, options.debug_lines) = (arguments.shared_libs, arguments.emit.is_some());
    let compiled = backend::compile(&ir, module, &options)?;
    let output = match arguments.emit {
        Some(Emit::Llvm) => compiled.to_llvm_text()?.into_bytes(),
        Some(Emit::Asm) => compiled.to_assembly()?.into_bytes(),
        Some(Emit::Obj) => compiled.to_object()?,
        // SAFETY: this process exists to run the program, and holds nothing else that it could harm.
        #[allow(unsafe_code)]
        None => match unsafe { compiled.run(&arguments.entry_point, arguments.entry_point_result) }? {
            Returned::Void => Vec::new(),
            value => format!("{value}\n").into_bytes(),
        },
    };
    tool::write_output(&arguments.output, &[output])
}

fn main() -> ExitCode {
    match Arguments::try_parse_from(tool::arguments(&Arguments::command())) {
        Ok(arguments) => tool::exit_code(run(arguments)),
        Err(usage) => tool::usage_exit_code(&usage),
    }
}
