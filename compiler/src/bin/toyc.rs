//! The Toy compiler.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use terrace_compiler::backend;
use terrace_compiler::toy::{Level, Program, pipeline};
use terrace_ir_core::{Error, Ir, Loc, ModuleOp, ParseOptions, PrintOptions, Result, Source, tool};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Emit {
    /// The syntax tree
    Ast,
    /// The `toy` dialect
    Mlir,
    /// Structured ops on tensors
    MlirLinalg,
    /// Loops over buffers
    MlirAffine,
    /// The `llvm` dialect
    MlirLlvm,
    /// LLVM IR
    Llvm,
    /// An object file, which `cc` links
    Obj,
    /// Nothing: run the program
    Jit,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
    Toy,
    Mlir,
}

/// Compiles a Toy program, from its source or from IR. Flags take one dash or two.
#[derive(clap::Parser)]
#[command(name = "toyc", version)]
#[command(after_help = "Examples:\n  toyc program.toy -emit=jit -opt\n  toyc program.toy -emit=obj -o program.o")]
struct Flags {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// What to make of it
    #[arg(long)]
    emit: Emit,
    /// Optimise
    #[arg(long)]
    opt: bool,
    /// Lower through `linalg`, which with -opt fuses, blocks and vectorises
    #[arg(long)]
    linalg: bool,
    /// The input's language, if its name does not end in `.mlir` or `.toy`
    #[arg(short = 'x')]
    language: Option<Language>,
    /// The file to write, or `-` for standard output
    #[arg(short, default_value = "-", value_name = "FILE", required_if_eq("emit", "obj"))]
    output: PathBuf,
    /// Print each op's location
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Use one thread
    #[arg(long)]
    mlir_disable_threading: bool,
}

fn run_back_end(flags: &Flags, options: &backend::Options, ir: &Ir, module: ModuleOp) -> Result<()> {
    let compiled = backend::compile(ir, module, options)?;
    match flags.emit {
        Emit::Llvm => tool::write_output(&flags.output, &[compiled.to_llvm_text()?]),
        Emit::Obj => tool::write_output(&flags.output, &[compiled.to_object()?]),
        // SAFETY: running the user's program is what was asked for. Toy's own lowering keeps within its buffers.
        #[allow(unsafe_code)]
        _ => unsafe { compiled.run("main", backend::ResultKind::Void) }.map(drop),
    }
}

fn compile(flags: &Flags) -> Result<()> {
    let source = Source::read(&flags.input)?;
    let is_mlir = flags
        .language
        .map_or(flags.input.extension().is_some_and(|ending| ending == "mlir"), |language| language == Language::Mlir);
    let level = match flags.emit {
        Emit::Ast if is_mlir => return Err(Error::new(Loc::UNKNOWN, "IR has no Toy syntax tree")),
        Emit::Ast => return tool::write_output(&flags.output, &[Program::parse(source)?.to_string()]),
        Emit::Mlir => Level::Toy,
        Emit::MlirLinalg => Level::Linalg,
        Emit::MlirAffine => Level::Loops,
        Emit::MlirLlvm | Emit::Llvm | Emit::Jit => Level::Llvm,
        Emit::Obj => Level::Executable,
    };
    let ir = &mut Ir::new();
    ir.set_threading(!flags.mlir_disable_threading);
    let module =
        if is_mlir { ir.parse(source, ParseOptions::default())? } else { Program::parse(source)?.to_ir(ir)? };
    if matches!(flags.emit, Emit::Jit | Emit::Obj) && module.symbol(ir, "main").is_none() {
        return Err(Error::new(source.loc(0), "the program has no function 'main'"));
    }
    let mut options = backend::Options::default();
    options.opt_level = if flags.opt { 3 } else { 0 };
    let tensors = || if flags.emit == Emit::Jit { options.pipeline_for_jit() } else { options.pipeline_for_file() };
    pipeline(level, flags.opt, flags.linalg.then(tensors).transpose()?)?.run(module, ir)?;
    if matches!(flags.emit, Emit::Llvm | Emit::Obj | Emit::Jit) {
        return run_back_end(flags, &options, ir, module);
    }
    let mut options = PrintOptions::default();
    (options.debug_info, options.generic) = (flags.mlir_print_debuginfo, flags.mlir_print_op_generic);
    tool::write_output(&flags.output, &[module.to_text(ir, options)])
}

fn main() -> ExitCode {
    tool::parse_flags().map_or_else(|status| status, |flags| tool::exit_code(compile(&flags)))
}
