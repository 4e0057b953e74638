//! Reads, transforms and prints IR with the `fix` dialect in it.

use terrace_fixed_point as _;

fn main() -> std::process::ExitCode {
    terrace::tool::opt_main()
}
