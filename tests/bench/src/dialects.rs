//! A user's dialect, compiled and loaded, beside `arith`; and the time that loading takes.

use std::fs;
use std::path::Path;

use crate::jobs::{ONE_THREAD, SIMPLIFY};
use crate::measure::{best, tool};
use crate::scratch::{MLIR_INCLUDES, ROOT};
use crate::{Result, programs};

const SPECS: [&str; 6] = [
    "Complex/IR/ComplexOps",
    "Shape/IR/ShapeOps",
    "EmitC/IR/EmitC",
    "Tosa/IR/TosaOps",
    "LLVMIR/NVVMOps",
    "SPIRV/IR/SPIRVOps",
];

pub fn run(folder: &Path) -> Result<()> {
    let [arith, fix] = ["arith", "fix"].map(|name| folder.join(format!("{name}.mlir")).display().to_string());
    fs::write(&arith, programs::sums("i32", "i32", ["arith.addi", "arith.subi", "arith.muli"]))?;
    fs::write(&fix, programs::sums("!fix.number<32, 8>", "<32, 8>", ["fix.add", "fix.sub", "fix.mul down"]))?;
    std::os::unix::fs::symlink(format!("{ROOT}/examples/fixed/td"), folder.join("fix"))?;
    let [compiled, loader] = [tool("fix-opt")?, tool("terrace-opt")?].map(|path| path.display().to_string());
    let (include, spec) =
        (format!("-I{}", folder.display()), format!("--load-dialect={}/fix/FixRules.td", folder.display()));
    println!(
        "| Job | arith | fix, compiled | Against arith | fix, loaded | Against compiled |\n|---|--:|--:|--:|--:|--:|"
    );
    for (job, flags) in [("read, verify, print", &[ONE_THREAD][..]), ("canonicalize, cse", &[ONE_THREAD, SIMPLIFY])] {
        let tools = [
            &[&compiled[..], &arith][..],
            &[&compiled, &fix],
            &[&loader, &include, &spec, "--skip-foreign-code", &fix],
        ];
        let commands = tools.map(|command| [command, flags].concat());
        let [arith, fix, loaded] = best(7, commands.each_ref().map(Vec::as_slice))?.map(|cost| cost.seconds);
        println!("| {job} | {arith:.3} s | {fix:.3} s | {:.2} | {loaded:.3} s | {:.2} |", fix / arith, loaded / fix);
    }
    println!("\n| File | Loading | llvm-tblgen | Times faster |\n|---|--:|--:|--:|");
    for spec in SPECS {
        let path = format!("{MLIR_INCLUDES}/mlir/Dialect/{spec}.td");
        let load = [&loader[..], "-I", MLIR_INCLUDES, "--skip-foreign-code", "--load-dialect", &path, "--show-ops"];
        let [own, peer] = best(15, [&load, &["llvm-tblgen-22", "--null-backend", "-I", MLIR_INCLUDES, &path]])?;
        let [own, peer] = [own, peer].map(|cost| cost.seconds * 1e3);
        println!("| {spec}.td | {own:.1} ms | {peer:.1} ms | {:.1} |", peer / own);
    }
    Ok(())
}
