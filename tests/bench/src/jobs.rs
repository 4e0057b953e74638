//! `terrace-opt` beside `mlir-opt-22`, on the same files with the same flags.

use std::fs;
use std::path::Path;

use crate::measure::{best, tool};
use crate::{Result, programs};

const ONE_THREAD: &str = "--mlir-disable-threading";
const SIMPLIFY: &str = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))";
const LOWER: &str =
    "--pass-pipeline=builtin.module(lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)";

/// The input, the job, and its flags.
const JOBS: &[(&str, &str, &[&str])] = &[
    ("many functions", "read, verify, print", &[ONE_THREAD]),
    ("many functions", "the same, generic form", &[ONE_THREAD, "--mlir-print-op-generic"]),
    ("many functions", "canonicalize, cse", &[ONE_THREAD, SIMPLIFY]),
    ("many functions", "the same, all cores", &[SIMPLIFY]),
    ("many functions", "inline", &[ONE_THREAD, "--inline"]),
    ("many functions", "lower to llvm", &[ONE_THREAD, LOWER]),
    ("one function", "read, verify, print", &[ONE_THREAD]),
    ("one function", "canonicalize, cse", &[ONE_THREAD, SIMPLIFY]),
    ("dense constants", "read, verify, print", &[ONE_THREAD]),
    ("ten lines", "start up", &[]),
];

pub fn run(folder: &Path) -> Result<()> {
    fs::write(folder.join("many functions"), programs::functions(1500, 40))?;
    fs::write(folder.join("one function"), programs::functions(1, 20_000))?;
    fs::write(folder.join("dense constants"), programs::constants(32, 1 << 18))?;
    fs::write(folder.join("ten lines"), programs::functions(1, 4))?;
    let ours = tool("terrace-opt")?.display().to_string();
    println!(
        "| Input | Job | Terrace | mlir-opt | Times faster | Terrace MiB | mlir-opt MiB |\n|---|---|--:|--:|--:|--:|--:|"
    );
    for (input, job, flags) in JOBS {
        let path = folder.join(input).display().to_string();
        let command = |tool| [&[tool, &path[..]], *flags].concat();
        let [own, peer] = best(5, [&command(&ours), &command("mlir-opt-22")])?;
        let times = format!("{:.3} s | {:.3} s | {:.1}", own.seconds, peer.seconds, peer.seconds / own.seconds);
        println!("| {input} | {job} | {times} | {:.0} | {:.0} |", own.mebibytes, peer.mebibytes);
    }
    Ok(())
}
