//! Random tensor programs return what they mean, and free each buffer once, after its last use.
//!
//! `SEEDS=0..5000` tries more of them.

#![cfg(feature = "llvm")]

mod generator;

use rayon::prelude::*;
use terrace_compiler::backend::{self, ResultKind, Returned};
use terrace_compiler::pipeline::{Pipeline, Processor};
use terrace_dialects::func::CallOp;
use terrace_dialects::memref::{AllocOp, DeallocOp, ExtractAlignedPointerAsIndexOp};
use terrace_ir_core::{Cursor, Ir, ModuleOp, ParseOptions, PassManager, Result, Source, Type};

/// `checked` returns what `main` does, plus the buffers that are left. A buffer's first elements are spoilt when it is
/// freed, and the sum of the addresses shows a wrong free beside a missing one.
const CHECKS: &str = "
memref.global @balance : memref<index> = dense<0>
func.func @count(%address: index) {
  %balance = memref.get_global @balance : memref<index>
  %old = memref.load %balance[] : memref<index>
  %new = arith.addi %old, %address : index
  memref.store %new, %balance[] : memref<index>
  return
}
func.func @discount(%address: index) {
  %c0 = arith.constant 0 : index
  %negated = arith.subi %c0, %address : index
  call @count(%negated) : (index) -> ()
  %bits = arith.index_cast %address : index to i64
  %pointer = llvm.inttoptr %bits : i64 to !llvm.ptr
  llvm.store volatile %bits, %pointer : i64, !llvm.ptr
  return
}
func.func @checked() -> i64 {
  %result = call @main() : () -> i64
  %balance = memref.get_global @balance : memref<index>
  %left = memref.load %balance[] : memref<index>
  %wide = arith.index_cast %left : index to i64
  %sum = arith.addi %result, %wide : i64
  return %sum : i64
}";

fn count_buffers(ir: &mut Ir, module: ModuleOp) {
    for op in module.descendants(ir) {
        let (buffer, place, counter) = match (op.cast::<AllocOp>(ir), op.cast::<DeallocOp>(ir)) {
            (Some(new), _) => (new.memref(ir), Cursor::after(ir, op), "count"),
            (_, Some(free)) => (free.memref(ir), Cursor::Before(op), "discount"),
            _ => continue,
        };
        ir.set_cursor(place);
        let address = ExtractAlignedPointerAsIndexOp::emit(ir, buffer);
        CallOp::create(ir, &[] as &[Type], counter.into(), &[address]);
    }
}

fn run(text: &str, passes: &PassManager) -> Result<i64> {
    let ir = &mut Ir::new();
    let module = ir.parse(Source::new("test.mlir", format!("{text}{CHECKS}"))?, ParseOptions::default())?;
    passes.run(module, ir)?;
    count_buffers(ir, module);
    Pipeline::default().loops_to_llvm()?.run(module, ir)?;
    // SAFETY: the generated programs stay inside their tensors.
    #[allow(unsafe_code)]
    let returned =
        unsafe { backend::compile(ir, module, &backend::Options::default())?.run("checked", ResultKind::I64) }?;
    let Returned::Int(value) = returned else { panic!("{returned:?}") };
    Ok(value)
}

fn check(passes: &PassManager, first_seed: u64) {
    let chosen = std::env::var("SEEDS").ok();
    let range = chosen.as_ref().and_then(|range| range.split_once(".."));
    let seeds = range.map_or(first_seed..first_seed + 24, |(from, to)| from.parse().unwrap()..to.parse().unwrap());
    let fault = seeds.into_par_iter().find_map_first(|seed| {
        let (text, expected) = generator::program(seed);
        let returned = run(&text, passes);
        (returned.as_ref().ok() != Some(&expected))
            .then(|| format!("seed {seed}: {returned:?}, not {expected}\n{text}"))
    });
    assert!(fault.is_none(), "{}", fault.unwrap_or_default());
}

/// Bufferization of the program as it is written, or as the passes `before` leave it.
fn bare(before: &str, options: &str, loops: &str) -> PassManager {
    let text = format!(
        "builtin.module(convert-elementwise-to-linalg,{before}one-shot-bufferize{{bufferize-function-boundaries {options}}},\
         buffer-deallocation-pipeline,convert-bufferization-to-memref,{loops})"
    );
    PassManager::parse(&text).unwrap()
}

#[test]
fn with_the_default_pipeline() {
    check(&Pipeline::default().tensors_to_loops().unwrap(), 0);
}

#[test]
fn in_vectors() {
    let mut pipeline = Pipeline::default();
    pipeline.processor = Some(Processor::default());
    check(&pipeline.tensors_to_loops().unwrap(), 400);
}

#[test]
fn with_inferred_layouts() {
    check(&bare("", "", "convert-linalg-to-parallel-loops"), 100);
}

#[test]
fn with_identity_layouts() {
    check(&bare("", "function-boundary-type-conversion=identity-layout-map", "convert-linalg-to-affine-loops"), 200);
}

#[test]
fn in_tiles() {
    let tiling = "linalg-tile{tile-sizes=3,1 forall},linalg-tile{tile-sizes=2},canonicalize,";
    check(&bare(tiling, "", "convert-linalg-to-loops"), 300);
}
