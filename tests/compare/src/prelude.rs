//! Every class and definition of MLIR's core `.td` files, under the same path in the prelude.

use std::fs;

use regex_lite::Regex;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

use crate::{Difference, Result};

pub fn compare() -> Result<(usize, Vec<Difference>)> {
    let (includes, definition) = (crate::mlir_includes()?, Regex::new(r"(?m)^(class|def) ([A-Za-z0-9]\w*)")?);
    let (mut count, mut differences) = (0, Vec::new());
    for path in
        ["IR", "Interfaces", "Pass"].iter().flat_map(|folder| crate::texts::files(&includes.join("mlir").join(folder)))
    {
        let name = path.strip_prefix(&includes)?.display().to_string();
        if !name.ends_with(".td") {
            continue;
        }
        let mut reader = Reader::new(SearchPath::default(), &[]);
        let mut is_read = |text: String| {
            let before = reader.diagnostics.len();
            reader.read(SourceFile::from_bytes("probe", text.as_bytes()));
            reader.diagnostics.len() == before
        };
        if !is_read(format!("include \"{name}\"")) {
            differences.push(Difference { subject: name, detail: "the prelude has no such file".to_owned() });
            continue;
        }
        for parts in definition.captures_iter(&fs::read_to_string(&path)?) {
            count += 1;
            let probe = match (&parts[1], &parts[2]) {
                ("class", class) => format!("class Probe{count}<{class} value>;"),
                (_, record) => format!("defvar probe{count} = {record};"),
            };
            if !is_read(probe) {
                differences
                    .push(Difference { subject: parts[2].to_owned(), detail: format!("{name} does not give it") });
            }
        }
    }
    Ok((count, differences))
}
