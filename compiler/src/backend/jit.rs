//! Links an object file into this process, and calls into it. inkwell does not wrap LLVM's ORC linker, which unlike
//! its older JIT reports a missing symbol and does not abort.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::{fmt, mem};

use inkwell::llvm_sys::core::LLVMCreateMemoryBufferWithMemoryRangeCopy;
use inkwell::llvm_sys::error::{LLVMDisposeErrorMessage, LLVMErrorRef, LLVMGetErrorMessage};
use inkwell::llvm_sys::orc2::lljit::*;
use inkwell::llvm_sys::orc2::*;
use inkwell::module::{Linkage, Module};
use inkwell::values::BasicValue;
use terrace::{Error, Result, Type};
use terrace_dialects::llvm::{FunctionType, void};

use super::optimise::optimise;
use super::{Compiled, failure, runtime, target};

/// What an entry point returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum ResultKind {
    /// A 32-bit integer
    I32,
    /// A 64-bit integer
    I64,
    /// A float of single precision
    F32,
    /// A float of double precision
    F64,
    /// Nothing
    Void,
}

/// What an entry point returned. It displays as `mlir-runner` prints it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Returned {
    /// An `i32`, extended by its sign, or an `i64`.
    Int(i64),
    /// An `f32`, extended, or an `f64`.
    Float(f64),
    /// Nothing.
    Void,
}

impl fmt::Display for Returned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Returned::Int(value) => write!(f, "{value}"),
            Returned::Float(value) => f.write_str(&runtime::format_float(c"%e", *value)),
            Returned::Void => Ok(()),
        }
    }
}

/// Takes the error, and gives its message.
///
/// # Safety
///
/// `error` is null, or an error that nothing else will take.
unsafe fn take(error: LLVMErrorRef) -> Result<(), String> {
    if error.is_null() {
        return Ok(());
    }
    // SAFETY: the message is a C string, which is ours until it is disposed of.
    unsafe {
        let message = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(message);
        Err(text)
    }
}

/// The linker, and the code that it holds.
pub(super) struct Linker {
    jit: LLVMOrcLLJITRef,
    /// Why linking failed. A lookup says only that it did.
    causes: Box<Mutex<Vec<String>>>,
}

// SAFETY: LLVM's JIT belongs to no thread.
unsafe impl Send for Linker {}

extern "C" fn note_cause(causes: *mut c_void, error: LLVMErrorRef) {
    // SAFETY: this is the `causes` of a linker that is still alive, and the error is handed over.
    let (causes, outcome) = unsafe { (&*causes.cast::<Mutex<Vec<String>>>(), take(error)) };
    causes.lock().into_iter().for_each(|mut causes| causes.extend(outcome.clone().err()));
}

fn c_string(text: &[u8]) -> Result<CString> {
    CString::new(text).map_err(|_| failure(format_args!("'{}' holds a NUL", text.escape_ascii())))
}

impl Linker {
    fn new() -> Result<Linker> {
        let (mut jit, causes) = (null_mut(), Box::<Mutex<Vec<String>>>::default());
        // SAFETY: the box does not move, and outlives the JIT.
        unsafe {
            take(LLVMOrcCreateLLJIT(&mut jit, null_mut())).map_err(failure)?;
            let session = LLVMOrcLLJITGetExecutionSession(jit);
            LLVMOrcExecutionSessionSetErrorReporter(session, note_cause, (&raw const *causes).cast_mut().cast());
        }
        Ok(Linker { jit, causes })
    }

    /// Makes a library's symbols known, or without a path those of this process.
    fn add_library(&self, path: Option<&Path>) -> Result<()> {
        let name = path.map(|path| c_string(path.as_os_str().as_encoded_bytes())).transpose()?;
        let (file, mut search) = (name.as_deref().map_or(null(), CStr::as_ptr), null_mut());
        // SAFETY: the JIT is alive, and takes the generator.
        unsafe {
            let prefix = LLVMOrcLLJITGetGlobalPrefix(self.jit);
            take(match path {
                Some(_) => {
                    LLVMOrcCreateDynamicLibrarySearchGeneratorForPath(&mut search, file, prefix, None, null_mut())
                }
                None => LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(&mut search, prefix, None, null_mut()),
            })
            .map_err(|cause| failure(format_args!("cannot load a library: {cause}")))?;
            LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(self.jit), search);
        }
        Ok(())
    }

    fn define(&self, name: &CStr, address: *const ()) -> Result<()> {
        let exported = LLVMJITSymbolGenericFlags::LLVMJITSymbolGenericFlagsExported as u8;
        let flags = LLVMJITSymbolFlags { GenericFlags: exported, TargetFlags: 0 };
        let symbol = LLVMJITEvaluatedSymbol { Address: address as u64, Flags: flags };
        // SAFETY: the JIT is alive, and takes the interned name and the unit.
        unsafe {
            let mut pair =
                LLVMOrcCSymbolMapPair { Name: LLVMOrcLLJITMangleAndIntern(self.jit, name.as_ptr()), Sym: symbol };
            take(LLVMOrcJITDylibDefine(LLVMOrcLLJITGetMainJITDylib(self.jit), LLVMOrcAbsoluteSymbols(&mut pair, 1)))
        }
        .map_err(failure)
    }

    fn add_object(&self, object: &[u8]) -> Result<()> {
        // SAFETY: the buffer is a copy, which the JIT takes.
        unsafe {
            let buffer =
                LLVMCreateMemoryBufferWithMemoryRangeCopy(object.as_ptr().cast(), object.len(), c"terrace".as_ptr());
            take(LLVMOrcLLJITAddObjectFile(self.jit, LLVMOrcLLJITGetMainJITDylib(self.jit), buffer)).map_err(failure)
        }
    }

    pub(super) fn find(&self, name: &str) -> Result<*const ()> {
        self.address(&c_string(name.as_bytes())?)
    }

    fn address(&self, name: &CStr) -> Result<*const ()> {
        let mut address = 0;
        // SAFETY: the JIT is alive.
        unsafe { take(LLVMOrcLLJITLookup(self.jit, &mut address, name.as_ptr())) }.map_err(|outcome| {
            let cause = self.causes.lock().ok().and_then(|mut causes| causes.drain(..).next());
            failure(format_args!("cannot link the program: {}", cause.unwrap_or(outcome)))
        })?;
        Ok(address as *const ())
    }
}

impl Drop for Linker {
    fn drop(&mut self) {
        // SAFETY: nothing uses the JIT after this.
        _ = unsafe { take(LLVMOrcDisposeLLJIT(self.jit)) };
    }
}

impl Compiled {
    /// Links the module, once `prepare` has made its entry points.
    pub(super) fn link(&self, prepare: impl FnOnce(&Module) -> Result<()> + Send) -> Result<Linker> {
        self.with_module(|module| prepare(module).and_then(|()| self.link_prepared(module)))
    }

    fn link_prepared(&self, module: &Module) -> Result<Linker> {
        let (machine, linker) = (target::machine(&self.options, true)?, Linker::new()?);
        // The JIT calls these itself, so the optimiser must not count them as run.
        for list in ["llvm.global_ctors", "llvm.global_dtors"].into_iter().filter_map(|name| module.get_global(name)) {
            list.set_name("");
            list.set_linkage(Linkage::Private);
        }
        if let Some(global) = module.get_globals().find(|it| it.is_thread_local() && it.get_first_use().is_some()) {
            let name = global.get_name().to_string_lossy();
            let cause = format!("'{name}' is thread-local, which only an object file supports");
            return Err(Error::new(self.symbols.loc(&name), cause));
        }
        self.options.shared_libs.iter().try_for_each(|path| linker.add_library(Some(path)))?;
        linker.add_library(None)?;
        self.resolve_declarations(module, &linker)?;
        let rest = optimise(module, &machine, self.options.opt_level)?;
        self.objects(module, rest)?.iter().try_for_each(|object| linker.add_object(object))?;
        Ok(linker)
    }

    fn resolve_declarations(&self, module: &Module, linker: &Linker) -> Result<()> {
        let functions = module.get_functions().filter(|it| it.get_intrinsic_id() == 0).map(|it| it.as_global_value());
        for symbol in functions.chain(module.get_globals()) {
            let is_needed = symbol.is_declaration() && symbol.get_first_use().is_some();
            if !is_needed || symbol.get_linkage() == Linkage::ExternalWeak || linker.address(symbol.get_name()).is_ok()
            {
                continue;
            }
            let name = symbol.get_name().to_string_lossy();
            let missing =
                || Error::new(self.symbols.loc(&name), format!("'{name}' is defined neither here nor in any library"));
            linker.define(symbol.get_name(), runtime::find(&name).ok_or_else(missing)?)?;
        }
        Ok(())
    }

    fn check_entry(&self, name: &str, result: Type) -> Result<()> {
        let wanted = FunctionType::get(result, &[], false);
        match self.symbols.definitions.get(name) {
            None => Err(failure(format_args!("the entry point '{name}' is not defined"))),
            Some(ty) if *ty == wanted => Ok(()),
            Some(ty) => Err(Error::new(
                self.symbols.loc(name),
                format!("the entry point '{name}' has the type '{ty}', not '{wanted}'"),
            )),
        }
    }

    /// Runs a function that takes no arguments, between the module's constructors and destructors, and then flushes
    /// C's output streams.
    ///
    /// # Safety
    ///
    /// The program runs in this process, so it must be free of undefined behaviour.
    pub unsafe fn run(&self, entry: &str, kind: ResultKind) -> Result<Returned> {
        let result = match kind {
            ResultKind::I32 => Type::I32,
            ResultKind::I64 => Type::I64,
            ResultKind::F32 => Type::F32,
            ResultKind::F64 => Type::F64,
            ResultKind::Void => void(),
        };
        self.check_entry(entry, result)?;
        let (before, after) = (&self.symbols.constructors, &self.symbols.destructors);
        before.iter().chain(after).try_for_each(|name| self.check_entry(name, void()))?;
        let names = [&before[..], &[entry], after].concat();
        let linker = self.link(|module| {
            names.iter().filter_map(|name| module.get_function(name)).for_each(|it| it.set_linkage(Linkage::External));
            Ok(())
        })?;
        let mut returned = Returned::Void;
        for (index, name) in names.into_iter().enumerate() {
            let address = linker.find(name)?;
            if index == before.len() {
                // SAFETY: its type was checked, the linker is alive, and the caller vouches for the code.
                returned = unsafe { call(address, kind) };
            } else {
                // SAFETY: the same.
                unsafe { call(address, ResultKind::Void) };
            }
            runtime::finish();
        }
        Ok(returned)
    }
}

/// # Safety
///
/// `address` is that of a sound function without arguments, which returns that kind.
unsafe fn call(address: *const (), kind: ResultKind) -> Returned {
    macro_rules! returning {
        ($ty:ty) => {
            // SAFETY: see above.
            unsafe { mem::transmute::<*const (), extern "C" fn() -> $ty>(address)() }
        };
    }
    match kind {
        ResultKind::I32 => Returned::Int(returning!(i32).into()),
        ResultKind::I64 => Returned::Int(returning!(i64)),
        ResultKind::F32 => Returned::Float(returning!(f32).into()),
        ResultKind::F64 => Returned::Float(returning!(f64)),
        ResultKind::Void => {
            returning!(());
            Returned::Void
        }
    }
}
