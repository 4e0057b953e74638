//! Embeds the prelude, so that specs build with no files installed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() { collect(&path, files)? } else { files.push(path) }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=prelude");
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let root = folder("CARGO_MANIFEST_DIR").join("prelude");
    let mut files = Vec::new();
    collect(&root, &mut files)?;
    files.sort();
    let entry = |path: &PathBuf| {
        let name = path.strip_prefix(&root).expect("it was found there").to_string_lossy().replace('\\', "/");
        format!("({name:?}, include_str!({path:?})),")
    };
    fs::write(folder("OUT_DIR").join("prelude.rs"), format!("&[{}]", files.iter().map(entry).collect::<String>()))
}
