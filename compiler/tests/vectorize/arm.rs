//! The same programs, compiled for AArch64 and run under `qemu-aarch64`, where that and a cross compiler are installed.

use std::fs;
use std::process::Command;

use rayon::prelude::*;
use terrace_compiler::backend::{self, Returned};
use terrace_compiler::pipeline::Pipeline;
use terrace_ir_core::{Ir, ParseOptions, Source};

const TOOLS: [&str; 2] = ["aarch64-linux-gnu-gcc", "qemu-aarch64"];
const MAIN: &str = "#include <stdio.h>\nlong entry(void);\nint main(void) { printf(\"%ld\", entry()); }";

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn object(text: &str, cpu: &str) -> Vec<u8> {
    let (ir, mut options) = (&mut Ir::new(), backend::Options::default());
    (options.opt_level, options.target, options.cpu) = (3, Some("aarch64-linux-gnu".into()), Some(cpu.into()));
    let module =
        ir.parse(Source::new("test.mlir", text.replace("@main", "@entry")).unwrap(), ParseOptions::default()).unwrap();
    options.pipeline_for_file().unwrap().run(ir, module).unwrap_or_else(|error| panic!("{error}\n{text}"));
    backend::compile(ir, module, &options)
        .and_then(|it| it.to_object())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Runs each program on emulated processors whose vectors have these many bytes.
fn check(cpu: &str, first_seed: u64, lengths: &[u32]) {
    if let Some(missing) = TOOLS.iter().find(|tool| Command::new(tool).arg("--version").output().is_err()) {
        return eprintln!("not run, since there is no {missing}");
    }
    super::seeds(first_seed..first_seed + 12).into_par_iter().for_each(|seed| {
        let (text, folder) =
            (super::generator::program(&mut fastrand::Rng::with_seed(seed)), tempfile::tempdir().unwrap());
        let (expected, _) = super::run(&text, &Pipeline::default().tensors_to_loops().unwrap()).unwrap();
        fs::write(folder.path().join("program.o"), object(&text, cpu)).unwrap();
        fs::write(folder.path().join("main.c"), MAIN).unwrap();
        output_of(Command::new(TOOLS[0]).args(["-static", "main.c", "program.o", "-lm"]).current_dir(&folder));
        for bytes in lengths {
            let processor = format!("max,sve-default-vector-length={bytes}");
            let printed = output_of(Command::new(TOOLS[1]).args(["-cpu", &processor, "a.out"]).current_dir(&folder));
            assert_eq!(Returned::Int(printed.parse().unwrap()), expected, "seed {seed}, {bytes} bytes:\n{text}");
        }
    });
}

#[test]
fn neon() {
    check("neoverse-n1", 2000, &[16]);
}

#[test]
fn sve() {
    check("neoverse-v1", 3000, &[16, 32, 64, 256]);
}
