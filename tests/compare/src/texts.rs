//! The same text, through both tools.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use itertools::Itertools;
use rayon::prelude::*;
use terrace_ir_core::define::OpDef;
use terrace_ir_core::testing::instances;

use crate::{Difference, Result};

const INSTANCES: usize = 4;
const MARKER: &str = "// -----\n";

/// What a tool prints for each part of the file, which is nothing if it refuses it; and its first complaint.
fn outputs(tool: &Path, file: &Path) -> Result<(Vec<String>, String)> {
    let output = Command::new(tool).arg(file).args(["--allow-unregistered-dialect", "--split-input-file"]).output()?;
    let complaint =
        String::from_utf8_lossy(&output.stderr).lines().find_map(|line| Some(line.split_once("error: ")?.1.to_owned()));
    let parts = String::from_utf8_lossy(&output.stdout).split(MARKER).map(|part| part.trim().to_owned()).collect();
    Ok((parts, complaint.unwrap_or_default()))
}

fn difference(subject: String, file: &Path) -> Result<Option<Difference>> {
    let (ours, our_complaint) = outputs(&env::current_exe()?.with_file_name("terrace-opt"), file)?;
    let (theirs, their_complaint) = outputs(Path::new("mlir-opt-22"), file)?;
    let detail = match ours
        .iter()
        .zip(theirs.iter().map(String::as_str).chain(std::iter::repeat("")))
        .find(|(ours, theirs)| ours != theirs)
    {
        None => return Ok(None),
        Some((_, "")) => format!("only MLIR refuses it: {their_complaint}"),
        Some((ours, _)) if ours.is_empty() => format!("only Terrace refuses it: {our_complaint}"),
        Some((ours, theirs)) => {
            let (ours, theirs) = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b).unwrap_or_default();
            format!("Terrace prints `{}`, MLIR `{}`", ours.trim(), theirs.trim())
        }
    };
    Ok(Some(Difference { subject, detail }))
}

pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).sorted().collect()
}

/// Leaves out the files that use an op which MLIR lacks.
pub fn compare_files(lacking: &[&OpDef]) -> Result<(usize, Vec<Difference>)> {
    let mut paths = files(Path::new("tests/filecheck"));
    let is_foreign = |text: String| lacking.iter().any(|def| text.contains(def.schema.name));
    paths.retain(|path| {
        path.extension().is_some_and(|ending| ending == "mlir") && !fs::read_to_string(path).is_ok_and(is_foreign)
    });
    let differences = paths.par_iter().filter_map(|path| difference(path.display().to_string(), path).transpose());
    Ok((paths.len(), differences.collect::<Result<_>>()?))
}

pub fn compare_instances(ops: &[&'static OpDef]) -> Result<(usize, Vec<Difference>)> {
    let (folder, mut texts) = (
        tempfile::tempdir()?,
        ops.par_iter().map(|def| (def.schema.name, instances(def, INSTANCES))).collect::<Vec<_>>(),
    );
    texts.retain(|(_, instances)| !instances.is_empty());
    let compare = |(name, instances): &(&str, Vec<String>)| {
        let file = folder.path().join(name);
        fs::write(&file, instances.join(MARKER))?;
        difference(name.to_string(), &file)
    };
    Ok((texts.len(), texts.par_iter().filter_map(|text| compare(text).transpose()).collect::<Result<_>>()?))
}
