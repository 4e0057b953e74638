//! The flags of an `opt` tool: MLIR's, and one for each pass.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches};
use itertools::Itertools;
use terrace_ods::cli;

use crate::define::registry;
use crate::{Error, Loc, ModuleOp, ParseOptions, PassManager, PrintOptions, Result, RunOptions};

/// Reads IR, verifies it, runs passes on it and prints it. Flags take one dash or two.
#[derive(clap::Parser)]
#[command(version, args_override_self = true)]
#[command(after_help = "Examples:\n  terrace-opt input.mlir --canonicalize --cse\n  \
    terrace-opt input.mlir --pass-pipeline='builtin.module(func.func(cse))' -o output.mlir")]
pub(super) struct Flags {
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// The file to write, or `-` for standard output
    #[arg(short, default_value = "-", value_name = "FILE")]
    pub output: PathBuf,
    /// The passes to run, as in 'builtin.module(func.func(cse))'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pass_pipeline: Option<String>,
    /// Treat each part between marker lines as a file of its own
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "// -----", value_name = "MARKER")]
    pub split_input_file: Option<String>,
    /// Succeed if the errors are those that `expected-error` comments name
    #[arg(long)]
    pub verify_diagnostics: bool,
    /// Accept ops, types and attributes of unknown dialects
    #[arg(long)]
    allow_unregistered_dialect: bool,
    /// Verify after each pass
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, require_equals = true, default_value = "true", default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), value_name = "BOOL")]
    verify_each: bool,
    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,
    /// Print each op's location
    #[arg(long)]
    mlir_print_debuginfo: bool,
    /// Print no aliases
    #[arg(long)]
    mlir_print_local_scope: bool,
    /// Leave out the elements of larger constants
    #[arg(long, value_name = "COUNT")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
    /// Print the IR before these passes
    #[arg(long, value_delimiter = ',', value_name = "PASSES")]
    mlir_print_ir_before: Vec<String>,
    /// Print the IR after these passes
    #[arg(long, value_delimiter = ',', value_name = "PASSES")]
    mlir_print_ir_after: Vec<String>,
    /// Print the IR before each pass
    #[arg(long)]
    mlir_print_ir_before_all: bool,
    /// Print the IR after each pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,
    /// Report the time that each step took
    #[arg(long)]
    pub mlir_timing: bool,
    /// Report what each pass counted
    #[arg(long)]
    pub mlir_pass_statistics: bool,
    /// Use one thread
    #[arg(long)]
    pub mlir_disable_threading: bool,
    /// Report each pattern that fires; given a pattern's name, also why it did not
    #[arg(long, num_args = 0..=1, require_equals = true, value_name = "PATTERN")]
    pub explain_rewrites: Option<Option<String>>,
    #[cfg(feature = "dynamic")]
    #[command(flatten)]
    pub loading: super::loading::Loading,
    /// List the dialects
    #[arg(long)]
    pub show_dialects: bool,
    /// List the ops
    #[arg(long)]
    pub show_ops: bool,
    /// Each pass flag with its options, in order.
    #[arg(skip)]
    passes: Vec<String>,
}

fn pass_flags() -> Vec<Arg> {
    let schemas = registry::read().passes.values().map(|def| def.schema).sorted_by_key(|schema| schema.argument);
    let flag = |schema: &'static crate::schema::PassSchema| {
        let options = schema
            .options
            .iter()
            .map(|option| format!("\n  {}={}: {}", option.argument, option.default, option.description));
        let flag = Arg::new(schema.argument).long(schema.argument).help_heading("Passes").value_name("OPTIONS");
        let flag = flag.action(ArgAction::Append).num_args(0..=1).require_equals(true).default_missing_value("");
        flag.help(schema.summary)
            .long_help(std::iter::once(schema.summary.to_owned()).chain(options).collect::<String>())
    };
    schemas.map(flag).collect()
}

fn passes_in_order(matches: &ArgMatches) -> Vec<String> {
    let given = |name: &'static str| {
        let (places, options) =
            (matches.indices_of(name).into_iter().flatten(), matches.get_many::<String>(name).into_iter().flatten());
        places.zip(options).map(move |(place, options)| (place, format!("{name}{{{options}}}")))
    };
    registry::read().passes.keys().copied().flat_map(given).sorted().map(|(_, pass)| pass).collect()
}

impl Flags {
    pub fn read() -> Result<Flags, ExitCode> {
        let matches = cli::match_flags(Flags::command().args(pass_flags()))?;
        let flags = Flags::from_arg_matches(&matches).map_err(|usage| cli::usage_exit_code(&usage))?;
        Ok(Flags { passes: passes_in_order(&matches), ..flags })
    }

    pub fn pipeline(&self) -> Result<PassManager> {
        match &self.pass_pipeline {
            Some(_) if !self.passes.is_empty() => {
                Err(Error::new(Loc::UNKNOWN, "--pass-pipeline cannot be mixed with single passes"))
            }
            Some(text) => PassManager::parse(text),
            None => {
                let mut manager = PassManager::on::<ModuleOp>();
                manager.add_pipeline(&self.passes.join(","))?;
                Ok(manager)
            }
        }
    }

    pub fn parsing(&self) -> ParseOptions {
        ParseOptions { allow_unregistered: self.allow_unregistered_dialect }
    }

    pub fn running(&self) -> RunOptions {
        let chosen = |all: bool, some: &Vec<String>| if all { vec!["*".to_owned()] } else { some.clone() };
        RunOptions {
            verify_each: self.verify_each,
            print_before: chosen(self.mlir_print_ir_before_all, &self.mlir_print_ir_before),
            print_after: chosen(self.mlir_print_ir_after_all, &self.mlir_print_ir_after),
            printing: PrintOptions {
                generic: self.mlir_print_op_generic,
                debug_info: self.mlir_print_debuginfo,
                local_scope: self.mlir_print_local_scope,
                elide_larger_than: self.mlir_elide_elementsattrs_if_larger,
            },
        }
    }
}
