//! Runs seeded programs before and after passes, and holds `Evaluate` against the JIT.
//!
//! `SEEDS=0..100000 cargo test --release --test differential` tries more.
#![cfg(feature = "llvm")]

mod evaluate;
mod generator;

use itertools::Itertools;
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
    "affine-loop-tile{tile-size=4 separate}",
    "affine-loop-tile{tile-sizes=3,2}",
    "affine-loop-unroll{unroll-factor=3}",
    "affine-loop-unroll{unroll-factor=-1}",
    "affine-loop-unroll-jam{unroll-jam-factor=2}",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize{promote-single-iter}",
    "affine-parallelize{parallel-reductions}",
    "arith-expand",
    "affine-parallelize,lower-affine,async-parallel-for{min-task-size=1}",
    "lower-affine",
    "lower-affine,convert-scf-to-cf",
];

/// What is tried on the chains of nests.
const FUSIONS: &[&str] = &[
    "affine-loop-fusion",
    "affine-loop-fusion{maximal}",
    "affine-loop-fusion{mode=sibling}",
    "affine-loop-fusion{mode=producer compute-tolerance=9 fast-mem-space=1 local-buf-threshold=1},affine-scalrep",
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
    backend::Options::default().pipeline_for_jit().unwrap().run(ir, module).unwrap();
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

/// Tries each of the `passes` alone, and then in `mixes` random pipelines.
fn compare(seed: u64, program: &str, passes: &[&str], mixes: usize) {
    let (expected, mut random) = (run(program), fastrand::Rng::with_seed(seed));
    let mut seen = vec![transform(program, "")];
    let mut mix =
        || (0..5).map(|_| random.choice([passes, PASSES]).and_then(|it| random.choice(it)).unwrap()).join(",");
    for pipeline in passes.iter().map(|pass| pass.to_string()).chain((0..mixes).map(|_| mix())) {
        let transformed = transform(program, &pipeline);
        assert!(seen.contains(&transformed) || run(&transformed) == expected, "seed {seed}, {pipeline}:\n{program}");
        seen.push(transformed);
    }
}

#[test]
fn no_pass_changes_a_result() {
    seeds(3).for_each(|seed| compare(seed, &generator::program(seed), PASSES, 4));
}

#[test]
fn no_fusion_changes_a_result() {
    seeds(30).for_each(|seed| compare(seed, &generator::chain(seed), FUSIONS, 1));
}

#[test]
fn no_promotion_of_slots_changes_a_result() {
    for (seed, program) in seeds(30).map(|seed| (seed, generator::slots(seed))) {
        assert!(!transform(&program, "mem2reg").contains("memref"), "seed {seed}:\n{program}");
        compare(seed, &program, &["mem2reg", "mem2reg,sccp,canonicalize{region-simplify=aggressive}"], 1);
    }
}

#[test]
fn no_rewrite_of_vectors_changes_a_result() {
    let passes = [
        "canonicalize",
        "canonicalize{top-down=false}",
        "inline",
        "lower-vector-multi-reduction,lower-vector-mask,convert-vector-to-scf,canonicalize",
    ];
    seeds(10).for_each(|seed| compare(seed, &generator::vectors(seed), &passes, 0));
}

#[test]
fn the_chains_meet_each_kind_of_fusion() {
    let fused: Vec<String> = (0..30).map(|seed| transform(&generator::chain(seed), FUSIONS[1])).collect();
    // A buffer of one element, one of a row, and a merged reduction.
    for trace in ["memref<1x1xi64>", "memref<1x8xi64>", "-> (i64, i64)"] {
        assert!(fused.iter().any(|text| text.contains(trace)), "{trace}");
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
