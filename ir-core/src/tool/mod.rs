//! What command-line tools share, and the whole of an `opt` tool.

mod expected;
mod flags;
#[cfg(feature = "dynamic")]
mod loading;
mod opt;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub use terrace_ods::cli::parse_flags;

pub use self::opt::opt_main;
use crate::error::report;
use crate::{Error, Loc, Result};

/// Writes to a file, which is replaced only once all is written, or to standard output for `-`.
pub fn write_output(path: &Path, pieces: &[impl AsRef<[u8]>]) -> Result<()> {
    write_with(path, |out| pieces.iter().try_for_each(|piece| out.write_all(piece.as_ref())))
}

fn write_with(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    terrace_ods::cli::write(path, content).map_err(|message| Error::new(Loc::UNKNOWN, message))
}

/// Prints the error, if there is one, and gives the exit status.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    outcome.map_or_else(|error| (report(&error), ExitCode::FAILURE).1, |()| ExitCode::SUCCESS)
}
