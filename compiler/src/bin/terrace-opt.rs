//! Reads, verifies, transforms and prints IR of the bundled dialects. It never links LLVM.

use terrace_compiler as _;

fn main() -> std::process::ExitCode {
    terrace_ir_core::tool::opt_main()
}
