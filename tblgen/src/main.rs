//! `terrace-tblgen`: reads a TableGen spec, then checks it or writes what it defines.

mod new;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use terrace_ods::diagnostic::{Diagnostic, render_all};
use terrace_ods::emit::{Emitter, Inline};
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

/// Reads a TableGen spec, then checks it or writes what it defines.
///
/// A long flag may have one dash or two. With no action, the records are printed.
#[derive(Parser)]
#[command(name = "terrace-tblgen", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// The spec, or `-` for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    #[command(flatten)]
    action: Action,
    /// Look for included files in this folder
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// Define a macro, as `#define` does
    #[arg(short = 'D', value_name = "NAME")]
    define: Vec<String>,
    /// Take `mlir/…` includes from the -I folders, not from Terrace's prelude
    #[arg(long)]
    no_prelude: bool,
    /// Write to this file, not to standard output
    #[arg(short = 'o', value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a crate with a working dialect, its `opt` tool and its tests
    New(new::New),
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct Action {
    /// Report the spec's mistakes, and write nothing
    #[arg(long, conflicts_with = "output")]
    check: bool,
    /// Write every record as JSON, in the form of llvm-tblgen
    #[arg(long)]
    dump_json: bool,
    /// Check the spec, and write the Rust for all that it defines
    #[arg(long)]
    gen_rust: bool,
    /// Check the spec, and write a reference in Markdown for all that it defines
    #[arg(long)]
    gen_docs: bool,
    /// Only read the records
    #[arg(long)]
    null_backend: bool,
}

impl Action {
    /// Prints the diagnostics, and returns the output unless one of them is an error.
    fn perform(&self, reader: &Reader) -> Option<Vec<u8>> {
        let mut model = (self.check || self.gen_rust || self.gen_docs).then(|| Model::new(reader));
        let rules = model.as_mut().map(terrace_drr::compile).unwrap_or_default();
        let diagnostics = [&reader.diagnostics[..], model.as_ref().map_or(&[], |model| &model.diagnostics)].concat();
        eprint!("{}", render_all(&diagnostics, &reader.sources));
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let mut output = Vec::new();
        if let Some(model) = model.as_ref().filter(|_| self.gen_docs) {
            output = terrace_ods::emit::markdown(model).into_bytes();
        } else if let Some(model) = model.filter(|_| self.gen_rust) {
            let mut placement = Inline(&model);
            let mut emitter = Emitter::new(&model, &mut placement);
            terrace_drr::emit(&rules, &mut emitter);
            output = emitter.finish().pretty().into_bytes();
        } else if self.dump_json {
            reader.write_json(&mut output).expect("writing to memory cannot fail");
        } else if !self.null_backend && !self.check {
            reader.records().for_each(|record| output.extend(format!("def {record}").bytes()));
        }
        Some(output)
    }
}

/// The arguments, with a second dash on each long flag that has only one.
fn arguments() -> Vec<OsString> {
    let command = Options::command();
    let is_long = |name: &str| {
        ["help", "version"].contains(&name) || command.get_arguments().any(|known| known.get_long() == Some(name))
    };
    let widen = |argument: OsString| match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(name) if is_long(name) => format!("--{name}").into(),
        _ => argument,
    };
    std::env::args_os().map(widen).collect()
}

fn load(path: &Path) -> io::Result<SourceFile> {
    if path != "-" {
        return SourceFile::read(path);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(SourceFile::from_bytes("<stdin>", &bytes))
}

/// Replaces a file in one step, so that a failure leaves the old one whole.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), create)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// Returns whether the spec is free of mistakes.
fn run(options: Options) -> Result<bool, String> {
    if let Some(Command::New(new)) = &options.command {
        return new.run().map(|()| true);
    }
    let file = load(&options.input).map_err(|error| format!("cannot read {}: {error}", options.input.display()))?;
    let mut search = SearchPath { no_prelude: options.no_prelude, ..SearchPath::default() };
    options.include.iter().for_each(|folder| search.add_folder(folder));
    // The process ends next, which frees the records faster than dropping them does.
    let mut reader = ManuallyDrop::new(Reader::new(search, &options.define));
    reader.read(file);
    let Some(output) = options.action.perform(&reader) else { return Ok(false) };
    match options.output.filter(|path| path != "-") {
        Some(path) => save(&path, &output).map_err(|error| format!("cannot write {}: {error}", path.display()))?,
        None => match io::stdout().write_all(&output) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(format!("cannot write: {error}")),
            _ => {}
        },
    }
    Ok(true)
}

fn main() -> ExitCode {
    match run(Options::parse_from(arguments())) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
