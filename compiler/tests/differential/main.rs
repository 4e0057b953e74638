//! Runs seeded programs before and after passes, and holds `Evaluate` against the JIT.
//!
//! `SEEDS=0..100000 cargo test --release --test differential` tries more.
#![cfg(feature = "llvm")]

mod evaluate;
mod generator;

use terrace_compiler::backend::{self, ResultKind, Returned};
use terrace_ir_core::{Ir, ModuleOp, ParseOptions, PassManager, PrintOptions, Source};

const PASSES: &[&str] = &[
    "canonicalize",
    "canonicalize{region-simplify=aggressive top-down=false}",
    "cse",
    "inline",
    "sccp",
    "symbol-dce",
    "mem2reg",
    "loop-invariant-code-motion",
    "affine-loop-fusion",
    "affine-loop-fusion{maximal}",
    "affine-scalrep",
    "affine-loop-tile{tile-size=2}",
    "affine-loop-tile{tile-sizes=3,2}",
    "affine-loop-unroll{unroll-factor=3}",
    "affine-loop-unroll{unroll-factor=-1}",
    "affine-loop-unroll-jam{unroll-jam-factor=2}",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize{promote-single-iter}",
    "affine-parallelize{parallel-reductions}",
    "lower-affine",
    "lower-affine,convert-scf-to-cf",
];

fn read(ir: &mut Ir, text: &str) -> ModuleOp {
    ir.parse(Source::new("program.mlir", text).unwrap(), ParseOptions::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

fn transform(text: &str, pipeline: &str) -> String {
    let ir = &mut Ir::new();
    let module = read(ir, text);
    let passes = PassManager::parse(&format!("builtin.module({pipeline})")).unwrap();
    passes.run(module, ir).unwrap_or_else(|error| panic!("{pipeline}: {error}\n{text}"));
    module.to_text(ir, PrintOptions::default())
}

/// What `main` returns.
fn run(text: &str) -> i64 {
    let ir = &mut Ir::new();
    let module = read(ir, text);
    terrace_compiler::pipeline::lower_to_llvm().unwrap().run(module, ir).unwrap();
    let compiled = backend::compile(ir, module, &backend::Options::default()).unwrap();
    // SAFETY: the generated programs stay inside their buffers.
    #[allow(unsafe_code)]
    let returned = unsafe { compiled.run("main", ResultKind::I64) };
    let Ok(Returned::Int(value)) = returned else { panic!("{returned:?}") };
    value
}

fn seeds(default: u64) -> std::ops::Range<u64> {
    let chosen = std::env::var("SEEDS").ok();
    chosen
        .as_ref()
        .and_then(|range| range.split_once(".."))
        .map_or(0..default, |(from, to)| from.parse().unwrap()..to.parse().unwrap())
}

#[test]
fn no_pass_changes_a_result() {
    for seed in seeds(3) {
        let (program, mut random) = (generator::program(seed), fastrand::Rng::with_seed(seed));
        let (expected, unchanged) = (run(&program), transform(&program, ""));
        let mixed = (0..4).map(|_| (0..5).map(|_| PASSES[random.usize(..PASSES.len())]).collect::<Vec<_>>().join(","));
        for pipeline in PASSES.iter().map(|pass| pass.to_string()).chain(mixed) {
            let transformed = transform(&program, &pipeline);
            assert!(transformed == unchanged || run(&transformed) == expected, "seed {seed}, {pipeline}:\n{program}");
        }
    }
}

#[test]
fn every_pass_finds_work_in_the_programs() {
    let programs: Vec<String> = (0..12).map(|seed| transform(&generator::program(seed), "")).collect();
    for pass in PASSES {
        assert!(programs.iter().any(|program| transform(program, pass) != *program), "{pass}");
    }
}

#[test]
fn the_output_is_the_same_at_any_thread_count() {
    let pipeline = "inline,func.func(canonicalize,cse,affine-loop-unroll),lower-affine,convert-scf-to-cf,canonicalize";
    for program in (0..4).map(generator::program) {
        let with = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| transform(&program, pipeline))
        };
        assert_eq!(with(1), with(8));
    }
}
