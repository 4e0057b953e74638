//! The tutorial's last step. The tests of `terrace-tblgen` follow the others.
#![cfg(feature = "llvm")]

use std::fs;
use std::process::Command;

fn block(head: &str) -> &'static str {
    let mut blocks = include_str!("../../docs/tutorial.md").split("```");
    blocks.find_map(|block| block.strip_prefix(head)).unwrap()
}

#[test]
fn the_lowered_program_runs() {
    let folder = env!("CARGO_TARGET_TMPDIR");
    fs::write(format!("{folder}/lowered.mlir"), block("mlir lowered")).unwrap();
    let arguments = block("sh run\nterrace-run").split_whitespace();
    let output = Command::new(env!("CARGO_BIN_EXE_terrace-run")).args(arguments).current_dir(folder).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "42\n", "{output:?}");
}
