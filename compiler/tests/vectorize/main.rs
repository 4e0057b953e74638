//! Random structured ops and affine loops give the same result in vectors, for each kind of processor, as in scalars.
//!
//! `SEEDS=0..5000` tries more of them.

#![cfg(feature = "llvm")]

mod arm;
mod generator;
mod manual;

use std::ops::Range;

use rayon::prelude::*;
use terrace_compiler::backend::{self, ResultKind, Returned};
use terrace_compiler::pipeline::{Pipeline, Processor};
use terrace_ir_core::{Ir, ParseOptions, PassManager, PrintOptions, Result, Source};

/// What the program returns after some passes, and whether they made vectors.
fn run(text: &str, passes: &PassManager) -> Result<(Returned, bool)> {
    let ir = &mut Ir::new();
    let module = ir.parse(Source::new("test.mlir", text)?, ParseOptions::default())?;
    ir.verify(module)?;
    passes.run(module, ir)?;
    let has_vectors = module.to_text(ir, PrintOptions::default()).contains("vector<");
    let mut options = backend::Options::default();
    options.opt_level = if has_vectors { 3 } else { 0 };
    options.pipeline_for_jit()?.run(ir, module)?;
    // SAFETY: the generated programs stay inside their buffers.
    #[allow(unsafe_code)]
    Ok((unsafe { backend::compile(ir, module, &options)?.run("main", ResultKind::I64) }?, has_vectors))
}

fn seeds(usual: Range<u64>) -> Range<u64> {
    let chosen = std::env::var("SEEDS").ok();
    let range = chosen.as_ref().and_then(|range| range.split_once(".."));
    range.map_or(usual, |(from, to)| from.parse().unwrap()..to.parse().unwrap())
}

fn check(first_seed: u64, passes: impl Fn(&mut fastrand::Rng) -> PassManager + Sync) {
    let seeds = seeds(first_seed..first_seed + 60);
    let try_seed = |seed: u64| {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let text = generator::program(rng);
        let outcomes = [Pipeline::default().tensors_to_loops().unwrap(), passes(rng)].map(|passes| run(&text, &passes));
        let [(expected, _), (returned, has_vectors)] =
            outcomes.map(|it| it.unwrap_or_else(|error| panic!("{error}\n{text}")));
        assert_eq!(returned, expected, "seed {seed}:\n{text}");
        usize::from(has_vectors)
    };
    let vectorized: usize = seeds.clone().into_par_iter().map(try_seed).sum();
    assert!(vectorized * 3 > seeds.count(), "only {vectorized} programs got vectors");
}

#[test]
fn structured_ops() {
    check(0, |rng| {
        let (mut pipeline, mut processor) = (Pipeline::default(), Processor::default());
        (processor.vector_bits, processor.registers) = (64 << rng.u32(..4), 16 << rng.u32(..2));
        (processor.has_masks, processor.has_fma, processor.cache_bytes) =
            (rng.bool(), rng.bool(), 1024 << rng.u32(..10));
        pipeline.processor = Some(processor);
        pipeline.tensors_to_loops().unwrap()
    });
}

#[test]
fn affine_loops() {
    check(1000, |rng| {
        let vectorize =
            format!("affine-super-vectorize{{virtual-vector-size={} masks={}}}", rng.u32(1..=16), rng.bool());
        let to_loops =
            Pipeline::default().to_string().replace("convert-linalg-to-loops", "convert-linalg-to-affine-loops");
        let (to_loops, _) = to_loops.split_once("lower-affine").unwrap();
        PassManager::parse(&format!("{to_loops}func.func({vectorize}))")).unwrap()
    });
}
