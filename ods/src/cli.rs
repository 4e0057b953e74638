//! What all of Terrace's commands do alike.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};
use clap_complete::Shell;

/// The process's flags. If they are wrong, or ask for help, the version or completions, it prints that and gives the
/// exit status.
pub fn parse_flags<T: CommandFactory + FromArgMatches>() -> Result<T, ExitCode> {
    T::from_arg_matches(&match_flags(T::command())?).map_err(|usage| usage_exit_code(&usage))
}

/// The same for a command that is put together at run time. It takes the name of the program.
pub fn match_flags(command: Command) -> Result<ArgMatches, ExitCode> {
    let program = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let completions = Arg::new("completions").long("completions").value_name("SHELL").exclusive(true);
    let completions = completions.value_parser(clap::value_parser!(Shell)).help("Print a shell's completion script");
    let mut command = command.name(&name).arg(completions);
    let matches = command.try_get_matches_from_mut(arguments(&command)).map_err(|usage| usage_exit_code(&usage))?;
    let Some(shell) = matches.get_one::<Shell>("completions") else { return Ok(matches) };
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut command, name, &mut script);
    let written = write(Path::new("-"), |out| out.write_all(&script));
    Err(written.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// Prints help, or what is wrong with the flags, and gives the exit status.
pub fn usage_exit_code(usage: &clap::Error) -> ExitCode {
    _ = usage.print();
    ExitCode::from(u8::from(usage.use_stderr()))
}

/// The process's arguments, with `-flag` written as `--flag` where the command has that long flag.
pub fn arguments(command: &Command) -> Vec<OsString> {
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
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), String> {
    let write = |out: &mut dyn Write| {
        let mut out = io::BufWriter::with_capacity(1 << 16, out);
        content(&mut out).and_then(|()| out.flush())
    };
    let outcome = if path == Path::new("-") {
        write(&mut io::stdout().lock())
    } else if path.exists() && !path.is_file() {
        File::create(path).and_then(|mut device| write(&mut device))
    } else {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let create = |name: &Path| File::create_new(name);
        tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), create).and_then(|mut file| {
            write(&mut file)?;
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        })
    };
    match outcome {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write '{}': {cause}", path.display()))
        }
        _ => Ok(()),
    }
}
