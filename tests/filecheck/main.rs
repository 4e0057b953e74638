//! Runs each `RUN:` line of the files in this folder, from the repository's root, as LLVM's `lit` does.
//!
//! A line is a bash command. `%s` is the file, `%t` a fresh path, and `not` wants exit status 1.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};

const PREAMBLE: &str =
    "set -eo pipefail; not() { \"$@\" && return 1; [ $? = 1 ]; }; FileCheck() { FileCheck-22 \"$@\"; }";

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths =
        fs::read_dir(folder).expect("the folder can be read").map(|entry| entry.expect("so can its entries").path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn run(file: &Path, root: &Path) -> Result<(), Failed> {
    let (text, scratch, own) = (fs::read_to_string(file)?, tempfile::tempdir()?, env::current_exe()?);
    let tools = own.ancestors().nth(2).ok_or("tests run from cargo's target folder")?;
    let commands: Vec<&str> = text.lines().filter_map(|line| Some(line.split_once("RUN: ")?.1)).collect();
    if commands.is_empty() {
        return Err("the file has no RUN line".into());
    }
    for command in commands {
        let script = format!("{PREAMBLE}; {}", command.replace("%s", "\"$FILE\"").replace("%t", "\"$SCRATCH\""));
        let mut bash = Command::new("bash");
        bash.args(["-c", &script]).current_dir(root).env("FILE", file).env("SCRATCH", scratch.path().join("t"));
        let output = bash.env("PATH", format!("{}:{}", tools.display(), env::var("PATH")?)).output()?;
        if !output.status.success() {
            let [out, errors] =
                [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
            return Err(format!("{command}\n{out}{errors}").into());
        }
    }
    Ok(())
}

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("filecheck");
    let mut cases = files(&folder);
    cases.retain(|file| file.extension().is_some_and(|ending| ending != "rs" && ending != "npy"));
    cases.sort();
    let trial = |file: PathBuf| {
        let (name, root) = (file.strip_prefix(&folder).unwrap_or(&file).display().to_string(), folder.join("../.."));
        Trial::test(name, move || run(&file, &root))
    };
    libtest_mimic::run(&Arguments::from_args(), cases.into_iter().map(trial).collect()).exit();
}
