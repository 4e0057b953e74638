//! `make bench`. It prints Markdown tables; an argument chooses the sections whose names contain it.

mod chart;
mod dialects;
mod growth;
mod jobs;
mod kernels;
mod matching;
mod measure;
mod models;
mod programs;
mod reader;
mod rebuild;
mod rule_checks;
mod scratch;

use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Each gets a folder to write in.
type Section = fn(&Path) -> Result<()>;
const SECTIONS: &[(&str, Section)] = &[
    ("jobs", jobs::run),
    ("dialects", dialects::run),
    ("growth", growth::run),
    ("kernels", kernels::run),
    ("models", models::run),
    ("rebuild", rebuild::run),
    ("reader", reader::run),
    ("matching", matching::run),
    ("rule-checks", rule_checks::run),
];

fn main() -> Result<()> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    SECTIONS.iter().filter(|(name, _)| name.contains(&wanted)).try_for_each(|(_, run)| run(tempfile::tempdir()?.path()))
}
