//! From the `llvm` dialect to LLVM IR, machine code and a running program.

mod guard;
mod jit;
mod optimise;
mod pool;
mod processor;
mod program;
mod runtime;
mod shares;
mod target;
mod translate;

use std::path::PathBuf;

use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::targets::{FileType, TargetMachine};
use terrace::{Error, Ir, Loc, Op, Result};

pub use self::jit::{ResultKind, Returned};
pub use self::pool::set_threads;
pub use self::program::{Arguments, Program, Returns, Scalar};
use self::translate::Symbols;

/// How to compile.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// From 0 to 3, as in `-O2`.
    pub opt_level: u8,
    /// A target triple. Without one, it is this machine's.
    pub target: Option<String>,
    /// A processor's name, or `native`. Without one, the JIT uses this machine's, and a file suits any of the target's.
    pub cpu: Option<String>,
    /// Whether to emit debug lines for the ops' locations.
    pub debug_lines: bool,
    /// Where the JIT looks for functions, before those of this process and its built-in ones.
    pub shared_libs: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Options { opt_level: 0, target: None, cpu: None, debug_lines: true, shared_libs: Vec::new() }
    }
}

/// A module that LLVM's verifier has accepted. Each output is optimised and generated when it is asked for.
pub struct Compiled {
    /// Code generation changes a module, so each output starts from these bytes.
    bitcode: Vec<u8>,
    symbols: Symbols,
    options: Options,
}

/// Translates a module that holds only the `llvm` dialect, and has been verified.
pub fn compile(ir: &Ir, module: impl Into<Op>, options: &Options) -> Result<Compiled> {
    let (context, machine) = (Context::create(), target::machine(options, false)?);
    let translated = context.create_module("terrace");
    translated.set_triple(&machine.get_triple());
    translated.set_data_layout(&machine.get_target_data().get_data_layout());
    let symbols = translate::translate(ir, module.into(), &context, &translated, options)?;
    Ok(Compiled {
        bitcode: translated.write_bitcode_to_memory().as_slice().to_vec(),
        symbols,
        options: options.clone(),
    })
}

/// An error that belongs to no op.
fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(Loc::UNKNOWN, cause.to_string())
}

impl Compiled {
    /// The optimised LLVM IR.
    pub fn to_llvm_text(&self) -> Result<String> {
        self.with_module(|module| {
            self.optimise(module, &target::machine(&self.options, false)?)?;
            Ok(module.to_string())
        })
    }

    /// A position-independent object file.
    pub fn to_object(&self) -> Result<Vec<u8>> {
        self.to_file(FileType::Object)
    }

    /// Position-independent assembly.
    pub fn to_assembly(&self) -> Result<String> {
        self.to_file(FileType::Assembly).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    fn to_file(&self, kind: FileType) -> Result<Vec<u8>> {
        self.with_module(|module| self.generate(module, &target::machine(&self.options, false)?, kind))
    }

    /// Does a job on a new copy of the module. If LLVM gives up, the error is at the function that it names.
    fn with_module<T: Send>(&self, job: impl FnOnce(&Module) -> Result<T> + Send) -> Result<T> {
        self.with_copy(&self.bitcode, job)
    }

    fn with_copy<T: Send>(&self, bitcode: &[u8], job: impl FnOnce(&Module) -> Result<T> + Send) -> Result<T> {
        let outcome = guard::guarded(|context| {
            let buffer = MemoryBuffer::create_from_memory_range(bitcode, "terrace");
            job(&Module::parse_bitcode_from_buffer(&buffer, context).map_err(failure)?)
        });
        outcome.unwrap_or_else(|reason| {
            let named = reason
                .split_once("n function")
                .and_then(|(_, rest)| rest.split([' ', ':', '\n']).find(|it| !it.is_empty()));
            Err(Error::new(self.symbols.loc(named.unwrap_or_default()), format!("LLVM cannot compile this: {reason}")))
        })
    }

    fn optimise(&self, module: &Module, machine: &TargetMachine) -> Result<()> {
        optimise::optimise(module, machine, self.options.opt_level)?.run(module, machine)
    }

    fn generate(&self, module: &Module, machine: &TargetMachine, kind: FileType) -> Result<Vec<u8>> {
        self.optimise(module, machine)?;
        let buffer = machine.write_to_memory_buffer(module, kind).map_err(failure)?;
        Ok(buffer.as_slice().to_vec())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/llvm.md")]
struct Manual;
