//! Reads, transforms and prints IR with the `filter` and `fix` dialects in it.

use filter as _;

fn main() -> std::process::ExitCode {
    terrace::tool::opt_main()
}
