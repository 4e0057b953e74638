//! `terrace-tblgen`: reads a TableGen spec, then checks it or writes what it defines.

mod new;
mod port_report;

use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use terrace_ods::cli;
use terrace_ods::diagnostic::{Diagnostic, render_all};
use terrace_ods::emit::{Emitter, Inline, supplied_by};
use terrace_ods::foreign::{Foreign, Port, Purpose};
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/specs.rs"));

/// Reads a TableGen spec, then checks it or writes what it defines.
///
/// A long flag may have one dash or two. With no action, the records are printed.
#[derive(Parser)]
#[command(name = "terrace-tblgen", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(after_help = "Examples:\n  terrace-tblgen new calc\n  terrace-tblgen --check td/Calc.td\n  \
    terrace-tblgen --gen-docs td/Calc.td -o calc.md\n  terrace-tblgen --port-report -I include Ops.td")]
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
    /// In a port report, count the hooks and functions of this Rust file as done
    #[arg(long, value_name = "FILE.rs", requires = "port_report")]
    hooks: Vec<PathBuf>,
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
    /// List what works of a spec that was written for C++, and what is left to write in Rust
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "text", value_name = "FORMAT")]
    port_report: Option<port_report::Format>,
    /// Only read the records
    #[arg(long)]
    null_backend: bool,
}

impl Action {
    /// Prints the diagnostics, and returns the output unless one of them is an error.
    fn perform(&self, reader: &Reader) -> Option<Vec<u8>> {
        let mut model =
            (self.check || self.gen_rust || self.gen_docs || self.port_report.is_some()).then(|| Model::new(reader));
        let rules = model.as_mut().map(terrace_drr::compile).unwrap_or_default();
        let diagnostics = [&reader.diagnostics[..], model.as_ref().map_or(&[], |model| &model.diagnostics)].concat();
        eprint!("{}", render_all(&diagnostics, &reader.sources));
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let mut output = Vec::new();
        if let Some((model, format)) = model.as_ref().zip(self.port_report) {
            output = port_report::write(model, format).into_bytes();
        } else if let Some(model) = model.as_ref().filter(|_| self.gen_docs) {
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

fn load(path: &Path) -> io::Result<SourceFile> {
    if path != "-" {
        return SourceFile::read(path);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(SourceFile::from_bytes("<stdin>", &bytes))
}

/// Returns whether the spec is free of mistakes.
fn run(options: Options) -> Result<bool, String> {
    if let Some(Command::New(new)) = &options.command {
        return new.run().map(|()| true);
    }
    let file = load(&options.input).map_err(|error| format!("cannot read {}: {error}", options.input.display()))?;
    let mut search = SearchPath { no_prelude: options.no_prelude, embedded: BUNDLED.to_vec(), ..SearchPath::default() };
    if options.action.port_report.is_some() {
        let supplied: Vec<_> = options.hooks.iter().map(|file| supplied_by(file)).collect::<Result<_, _>>()?;
        let ports = vec![Port { folders: Vec::new(), supplied: supplied.concat() }];
        search.foreign = Foreign { purpose: Purpose::Report, ports };
    }
    options.include.iter().for_each(|folder| search.add_folder(folder));
    // The process ends next, which frees the records faster than dropping them does.
    let mut reader = ManuallyDrop::new(Reader::new(search, &options.define));
    reader.read(file);
    let Some(output) = options.action.perform(&reader) else { return Ok(false) };
    cli::write(options.output.as_deref().unwrap_or(Path::new("-")), |out| out.write_all(&output))?;
    Ok(true)
}

fn main() -> ExitCode {
    match cli::parse_flags().map(run) {
        Err(status) => status,
        Ok(Ok(true)) => ExitCode::SUCCESS,
        Ok(Ok(false)) => ExitCode::FAILURE,
        Ok(Err(message)) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}
