//! `terrace-run -O3` on whole models, beside JAX. `models.py` has them.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::measure::tool;
use crate::scratch::ROOT;

pub fn run(folder: &Path) -> Result<()> {
    if !Command::new("python3").args(["-c", "import jax"]).output().is_ok_and(|output| output.status.success()) {
        println!("The models are skipped, since python3 has no JAX.");
        return Ok(());
    }
    let mut python = Command::new("python3");
    let status = python.arg(format!("{ROOT}/tests/bench/models.py")).arg(tool("terrace-run")?).arg(folder).status()?;
    if status.success() { Ok(()) } else { Err(format!("{python:?} failed").into()) }
}
