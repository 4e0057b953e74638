//! The TableGen reader beside `llvm-tblgen-22`, on MLIR's installed files.

use std::path::Path;

use crate::Result;
use crate::measure::{best, tool};
use crate::scratch::MLIR_INCLUDES;

const FILES: [&str; 5] = [
    "IR/OpBase",
    "Dialect/Arith/IR/ArithOps",
    "Dialect/LLVMIR/LLVMIntrinsicOps",
    "Dialect/Tosa/IR/TosaOps",
    "Dialect/SPIRV/IR/SPIRVOps",
];

pub fn run(_: &Path) -> Result<()> {
    let ours = tool("terrace-tblgen")?.display().to_string();
    println!("| File | Terrace | llvm-tblgen | Times faster |\n|---|--:|--:|--:|");
    for file in FILES {
        let path = format!("{MLIR_INCLUDES}/mlir/{file}.td");
        let flags = ["--null-backend", "-I", MLIR_INCLUDES, &path];
        let commands =
            [[&[&ours[..], "--no-prelude"], &flags[..]].concat(), [&["llvm-tblgen-22"], &flags[..]].concat()];
        let [own, peer] = best(9, [&commands[0], &commands[1]])?.map(|cost| cost.seconds * 1e3);
        println!("| {file}.td | {own:.1} ms | {peer:.1} ms | {:.1} |", peer / own);
    }
    Ok(())
}
