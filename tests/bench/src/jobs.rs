//! `terrace-opt` beside `mlir-opt-22`, on the same files with the same flags.

use std::fs;
use std::path::Path;

use crate::measure::{best, tool};
use crate::scratch::ROOT;
use crate::{Result, chart, programs};

pub const ONE_THREAD: &str = "--mlir-disable-threading";
pub const SIMPLIFY: &str = "--pass-pipeline=builtin.module(func.func(canonicalize,cse))";
const LOWER: &str =
    "--pass-pipeline=builtin.module(lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)";

const ROUNDS: usize = 3;

const JOBS: [(&str, &[&str]); 4] = [
    ("read, verify, print", &[]),
    ("canonicalize, cse", &[SIMPLIFY]),
    ("inline", &["--inline"]),
    ("lower to llvm", &[LOWER]),
];

pub fn run(folder: &Path) -> Result<()> {
    // Each with how many of the jobs it gets, and whether on one thread and on all. Tensors cannot be lowered as they are.
    let inputs = [
        ("many functions", programs::functions(1500, 40), 4, &[true, false][..]),
        ("one function", programs::functions(1, 20_000), 4, &[true, false]),
        ("dense constants", programs::constants(32, 1 << 18), 3, &[true, false]),
        ("ten lines", programs::functions(1, 4), 1, &[false]),
    ];
    let (ours, path) = (tool("terrace-opt")?.display().to_string(), folder.join("input.mlir"));
    let measure = |flags: &[&str]| {
        let file = path.display().to_string();
        let command = |tool| [&[tool, &file[..]], flags].concat();
        best(ROUNDS, [&command(&ours), &command("mlir-opt-22")])
    };
    fs::write(&path, "")?;
    let (empty, mut bars) = (measure(&[])?.map(|cost| cost.mebibytes), Vec::new());
    println!("| Input | Job | Threads | Terrace | mlir-opt | Times faster | MiB | MiB above an empty run |");
    println!("|---|---|---|--:|--:|--:|--:|--:|");
    for (input, text, count, threadings) in inputs {
        fs::write(&path, text)?;
        for ((job, flags), is_alone) in JOBS[..count].iter().flat_map(|job| threadings.iter().map(move |it| (job, *it)))
        {
            let [own, peer] = measure(&[*flags, if is_alone { &[ONE_THREAD][..] } else { &[] }].concat())?;
            let (threads, ratio) = (if is_alone { "one" } else { "all" }, peer.seconds / own.seconds);
            let total = format!("{:.0} / {:.0}", own.mebibytes, peer.mebibytes);
            let above =
                format!("{:.0} / {:.0}", (own.mebibytes - empty[0]).max(0.0), (peer.mebibytes - empty[1]).max(0.0));
            println!(
                "| {input} | {job} | {threads} | {:.3} s | {:.3} s | {ratio:.1} | {total} | {above} |",
                own.seconds, peer.seconds
            );
            bars.push((format!("{input}: {job}{}", if is_alone { "" } else { ", all threads" }), ratio));
        }
    }
    Ok(fs::write(format!("{ROOT}/docs/performance.svg"), chart::bars("Times as fast as mlir-opt 22", &bars))?)
}
