//! Runs the `RUN:` lines of test files, with no shell.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

use itertools::Itertools;
use regex_lite::Regex;

use super::file_check;
use super::report::{Report, Verdict};
use crate::Source;

/// Runs each `.mlir` file of a folder. `tools` has the name and path of each program that the files may run.
///
/// A file has lines such as `// RUN: calc-opt %s --canonicalize | FileCheck %s`. A command may start with `not` and end
/// with `2>&1`. `FileCheck` is [`file_check`], and takes `--check-prefix=NAME`.
///
/// # Panics
///
/// If the folder cannot be read.
#[track_caller]
pub fn run_files(folder: impl AsRef<Path>, tools: &[(&str, &str)]) -> Report {
    let folder = folder.as_ref();
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("cannot read {}: {error}", folder.display()));
    let files = entries.flatten().map(|entry| entry.path()).filter(|path| path.extension() == Some("mlir".as_ref()));
    let verdict = |path: &Path| run_file(path, tools).map_or_else(Verdict::Failed, |()| Verdict::Passed);
    Report::of(files.sorted().map(|path| (path.display().to_string(), verdict(&path))).collect())
}

fn run_file(path: &Path, tools: &[(&str, &str)]) -> Result<(), String> {
    let text = Source::read(path).map_err(|error| error.to_string())?.text();
    let word = Regex::new(r#"(?:[^\s'"|]|'[^']*'|"[^"]*")+|\|"#).expect("the expression is valid");
    let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("// RUN:")).collect_vec();
    for line in &lines {
        let (words, mut piped) = (word.find_iter(line).map(|word| word.as_str()).collect_vec(), String::new());
        for command in words.split(|word| *word == "|") {
            piped = match command {
                ["FileCheck", "%s", flags @ ..] => {
                    let prefix = match flags {
                        [] => Some("CHECK"),
                        [flag] => flag.strip_prefix("--check-prefix="),
                        _ => None,
                    };
                    let prefix = prefix.ok_or("`FileCheck %s` takes only `--check-prefix=NAME`")?;
                    let explained = |fault| format!("{}:{fault}\nThe output of{line}\n{piped}", path.display());
                    file_check(text, prefix, &piped).map(|()| String::new()).map_err(explained)?
                }
                _ => run_tool(command, path, tools, &piped).map_err(|why| format!("`{}`: {why}", command.join(" ")))?,
            };
        }
    }
    if lines.is_empty() { Err("it has no `// RUN:` line".to_owned()) } else { Ok(()) }
}

fn run_tool(words: &[&str], path: &Path, tools: &[(&str, &str)], input: &str) -> Result<String, String> {
    let (must_fail, words) = words.strip_prefix(&["not"]).map_or((false, words), |rest| (true, rest));
    let (merges, words) = words.strip_suffix(&["2>&1"]).map_or((false, words), |rest| (true, rest));
    let (_, program) = tools.iter().find(|(name, _)| Some(name) == words.first()).ok_or("there is no such tool")?;
    let arguments = words[1..].iter().map(|word| word.replace(['\'', '"'], "").replace("%s", &path.to_string_lossy()));
    let run = || {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
        Command::new(program).args(arguments).stdin(stdin).output()
    };
    let output = run().map_err(|error| error.to_string())?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // A panic or a signal is never the failure that `not` asks for.
    if output.status.code() != Some(must_fail.into()) {
        return Err(format!("{}\n{stderr}", output.status));
    }
    Ok(if merges { stderr + stdout } else { stdout }.into_owned())
}
