//! Reads, transforms and prints IR with the `gain` dialect in it.

use gain as _;

fn main() -> std::process::ExitCode {
    terrace::tool::opt_main()
}
