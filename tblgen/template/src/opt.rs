//! Reads, transforms and prints IR with the `calc` dialect in it.

use calc as _;

fn main() -> std::process::ExitCode {
    terrace::tool::opt_main()
}
