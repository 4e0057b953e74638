//! Turns LLVM's fatal errors into ours. LLVM cannot go on after one, such as an instruction that the target lacks, and
//! its frames cannot be unwound. So it works on a thread of its own, which after such an error sleeps for good.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::sync::{Once, mpsc};
use std::thread;

use inkwell::context::Context;
use inkwell::llvm_sys::LLVMDiagnosticSeverity;
use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::prelude::LLVMDiagnosticInfoRef;

/// LLVM recurses along chains of instructions.
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// Where this thread's job says why it will never end.
    static REPORT: RefCell<Option<mpsc::Sender<String>>> = const { RefCell::new(None) };
}

fn give_up(reason: &CStr) -> ! {
    let reason = reason.to_string_lossy().trim_end().to_owned();
    let Some(report) = REPORT.take() else {
        eprintln!("error: LLVM cannot go on: {reason}");
        std::process::exit(1);
    };
    _ = report.send(reason);
    loop {
        thread::park();
    }
}

extern "C" fn on_fatal_error(reason: *const c_char) {
    // SAFETY: LLVM passes a C string.
    give_up(unsafe { CStr::from_ptr(reason) })
}

/// Without this, LLVM prints an error, such as one in inline assembly, and exits.
extern "C" fn on_diagnostic(diagnostic: LLVMDiagnosticInfoRef, _: *mut c_void) {
    // SAFETY: LLVM passes a diagnostic, and describes it in a C string.
    unsafe {
        if LLVMGetDiagInfoSeverity(diagnostic) == LLVMDiagnosticSeverity::LLVMDSError {
            give_up(CStr::from_ptr(LLVMGetDiagInfoDescription(diagnostic)));
        }
    }
}

/// Runs the job with a new context. If LLVM gives up, the thread and what it owns are never freed.
pub(super) fn guarded<T: Send>(job: impl FnOnce(&Context) -> T + Send) -> Result<T, String> {
    static INSTALL: Once = Once::new();
    // SAFETY: the handler does not return into LLVM.
    INSTALL.call_once(|| unsafe { inkwell::support::error_handling::install_fatal_error_handler(on_fatal_error) });
    let (report, reasons) = mpsc::channel();
    let work = move || {
        REPORT.set(Some(report));
        let context = Context::create();
        // SAFETY: the context is alive, and the handler needs no data.
        unsafe { LLVMContextSetDiagnosticHandler(context.raw(), Some(on_diagnostic), std::ptr::null_mut()) };
        job(&context)
    };
    // SAFETY: this returns only once the thread has ended or sleeps for good, so nothing that it borrows is used later.
    let worker = unsafe { thread::Builder::new().stack_size(STACK_BYTES).spawn_unchecked(work) };
    let worker = worker.map_err(|cause| cause.to_string())?;
    match reasons.recv() {
        Ok(reason) => Err(reason),
        Err(mpsc::RecvError) => Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
    }
}
