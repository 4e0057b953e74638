//! The inputs that mutations start from.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The text of each file with that ending under the folders, without the lines that are only a comment.
pub fn texts(folders: &[&str], ending: &str, comment: &str) -> Vec<String> {
    let is_kept = |line: &&str| !line.trim_start().starts_with(comment) || *line == "// -----";
    let paths = folders.iter().flat_map(|folder| files(&root().join(folder)));
    let paths = paths.filter(|path| path.extension().is_some_and(|own| own == ending));
    paths.map(|path| fs::read_to_string(path).unwrap().lines().filter(is_kept).join("\n") + "\n").collect()
}

/// The pieces of the FileCheck files: each top-level op, with the aliases and the symbols that it names.
pub fn modules() -> Vec<String> {
    let texts = texts(&["tests/filecheck"], "mlir", "//");
    texts.iter().flat_map(|text| text.split("// -----")).flat_map(pieces).collect()
}

fn pieces(part: &str) -> Vec<String> {
    let mut items = Vec::<String>::new();
    for line in part.lines().filter(|line| !line.is_empty()) {
        match items.last_mut().filter(|_| line.starts_with([' ', '}', '^'])) {
            Some(item) => *item += &format!("{line}\n"),
            None => items.push(format!("{line}\n")),
        }
    }
    let words: Vec<Vec<&str>> = items.iter().map(|item| crate::mutate::tokens(item)).collect();
    let defined =
        |index: usize| words[index].iter().find(|word| word.len() > 1 && word.starts_with(['@', '#', '!', '%']));
    let piece = |first: usize| {
        let mut wanted = vec![first];
        while let Some(more) = (0..items.len()).find(|other| {
            !wanted.contains(other)
                && defined(*other).is_some_and(|name| wanted.iter().any(|it| words[*it].contains(name)))
        }) {
            wanted.push(more);
        }
        wanted.into_iter().sorted().map(|index| items[index].as_str()).collect()
    };
    (0..items.len()).map(piece).unique().collect()
}
