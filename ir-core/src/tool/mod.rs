//! What command-line tools share, and the whole of an `opt` tool.

mod expected;
mod flags;
mod opt;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

pub use self::opt::opt_main;
use crate::{Error, Loc, Result};

/// The process's arguments, with `-flag` written as `--flag` where the command has that long flag.
pub fn arguments(command: &clap::Command) -> Vec<OsString> {
    let is_long = |name: &str| {
        ["help", "version"].contains(&name) || command.get_arguments().any(|known| known.get_long() == Some(name))
    };
    let widen = |argument: OsString| match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(rest) if is_long(rest.split('=').next().unwrap_or(rest)) => format!("--{rest}").into(),
        _ => argument,
    };
    std::env::args_os().map(widen).collect()
}

/// Writes to a file, which is replaced only once all is written, or to standard output for `-`.
pub fn write_output(path: &Path, pieces: &[impl AsRef<[u8]>]) -> Result<()> {
    let write = |out: &mut dyn Write| {
        pieces.iter().try_for_each(|piece| out.write_all(piece.as_ref())).and_then(|()| out.flush())
    };
    let outcome = if path == Path::new("-") {
        write(&mut io::stdout().lock())
    } else if path.exists() && !path.is_file() {
        std::fs::File::create(path).and_then(|mut device| write(&mut device))
    } else {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let create = |name: &Path| std::fs::File::create_new(name);
        tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), create).and_then(|mut file| {
            write(&mut file)?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        })
    };
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(Loc::UNKNOWN, format!("cannot write '{}': {cause}", path.display())))
        }
        _ => Ok(()),
    }
}

/// Prints the error, if there is one, and gives the exit status.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    outcome.map_or_else(|error| (report(&error), ExitCode::FAILURE).1, |()| ExitCode::SUCCESS)
}

/// Prints help, or what is wrong with the flags, and gives the exit status.
pub fn usage_exit_code(usage: &clap::Error) -> ExitCode {
    _ = usage.print();
    ExitCode::from(u8::from(usage.use_stderr()))
}

/// Writes to standard error, which may be closed.
pub(crate) fn report(message: impl std::fmt::Display) {
    _ = io::stderr().write_all(message.to_string().as_bytes());
}
