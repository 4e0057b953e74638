//! IR of dialects that are not bundled, through their specs as MLIR installs them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use itertools::Itertools;
use regex_lite::Regex;

use crate::{Difference, Result};

const GENERIC: &str = "--mlir-print-op-generic";

fn run(tool: &Path, flags: &[&str], input: &str) -> Result<String> {
    let [stdin, stdout, stderr] = [(); 3].map(|()| Stdio::piped());
    let mut child = Command::new(tool).args(flags).stdin(stdin).stdout(stdout).stderr(stderr).spawn()?;
    child.stdin.take().ok_or("no standard input")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout)?),
        false => Err(format!("{} refuses it: {}", tool.display(), String::from_utf8_lossy(&output.stderr)).into()),
    }
}

/// Prints the counts for one dialect, and gives each line that differs.
fn dialect(name: &str, text: &str) -> Result<Vec<String>> {
    let specs = text.lines().next().and_then(|line| line.strip_prefix("// SPEC: ")).ok_or("no `// SPEC:` line")?;
    let includes = crate::mlir_includes()?.display().to_string();
    let loads = specs.split(' ').map(|spec| format!("--load-dialect={includes}/mlir/Dialect/{spec}")).collect_vec();
    let loading =
        ["-I", &includes, "--skip-foreign-code"].into_iter().chain(loads.iter().map(String::as_str)).collect_vec();
    let tool = env::current_exe()?.with_file_name("terrace-opt");
    let ours = |flags: &[&str], input: &str| run(&tool, &[&loading, flags].concat(), input);
    let theirs = |flags: &[&str], input: &str| run(Path::new("mlir-opt-22"), flags, input);
    let (generic, their_custom) = (theirs(&[GENERIC], text)?, theirs(&[], text)?);
    let custom = ours(&[], &generic)?;
    let mut differences = Vec::new();
    for (what, again) in [
        ("the generic form", ours(&[GENERIC], &generic)?),
        ("the custom form, read back", ours(&[GENERIC], &custom)?),
        ("the custom form, read by MLIR", theirs(&[GENERIC], &custom)?),
    ] {
        let first =
            again.lines().zip_longest(generic.lines()).find(|pair| pair.clone().both().is_none_or(|(a, b)| a != b));
        differences.extend(first.map(|pair| format!("{what}: {pair:?}")));
    }
    // C++ chooses the names of values, and which prefixes a region leaves out.
    let (names, op) = (
        Regex::new(&format!(r"^%[^=]*= |%[\w.#-]+|\b{name}\."))?,
        Regex::new(&format!(r#"(?m)(?:^ *|= )("?)({name}\.[\w.]+)"#))?,
    );
    let plain = |line: &str| names.replace_all(line.trim(), "").into_owned();
    let their_lines = their_custom.lines().map(plain).collect_vec();
    let declared = ours(&["--show-ops"], "")?.lines().filter(|op| op.starts_with(&format!("{name}."))).count();
    let used = op.captures_iter(&generic).map(|parts| parts[2].to_owned()).unique().count();
    let in_generic_form =
        op.captures_iter(&custom).filter(|parts| !parts[1].is_empty()).map(|parts| parts[2].to_owned());
    let formatted = used - in_generic_form.unique().count();
    let lines = custom.lines().filter(|line| op.captures(line).is_some_and(|parts| parts[1].is_empty()));
    differences.extend(
        lines
            .filter(|line| !their_lines.contains(&plain(line)))
            .map(|line| format!("MLIR does not print `{}`", line.trim())),
    );
    differences.extend((used < declared).then(|| format!("the file has only {used} of {declared} ops")));
    println!("{name}: {used} of {declared} ops in generic form, {formatted} in custom form");
    Ok(differences)
}

pub fn compare() -> Result<(usize, Vec<Difference>)> {
    let paths = crate::texts::files(Path::new("tests/compare/loaded"));
    let mut differences = Vec::new();
    for path in &paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let found = dialect(&name, &fs::read_to_string(path)?).unwrap_or_else(|failure| vec![failure.to_string()]);
        differences.extend(found.into_iter().map(|detail| Difference { subject: path.display().to_string(), detail }));
    }
    Ok((paths.len(), differences))
}
