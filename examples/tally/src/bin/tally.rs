//! Runs a Tally program.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use terrace::{Source, tool};

/// Prints what a program's `main` returns
#[derive(Parser)]
struct Arguments {
    file: PathBuf,
    /// What `main` is given
    #[arg(allow_negative_numbers = true)]
    number: i64,
}

fn main() -> ExitCode {
    let Arguments { file, number } = Arguments::parse();
    let outcome = Source::read(&file).and_then(|source| tally::run(source, tally::OPTIMISE, number));
    tool::exit_code(outcome.map(|result| println!("{result}")))
}
