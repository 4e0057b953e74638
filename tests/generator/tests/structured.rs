//! The passes on tensors work on the ops of another crate.

use terrace::testing::{file_check, run_files};
use terrace::{Ir, ParseOptions, PassManager, PrintOptions, Source};
use terrace_generator_tests as _;

const PROGRAM: &str = "
// CHECK: func.func @f(%arg0: memref<17xf16
// CHECK-NOT: memref.alloc
// CHECK: scf.for
// CHECK: memref.subview %arg0[{{.*}}] [9] [1]
// CHECK: arith.extf
// CHECK: arith.subf
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: arith.addf
// CHECK-NEXT: memref.store
func.func @f(%wave: tensor<17xf16>, %pattern: tensor<3xf32>, %sums: tensor<8xf32>) -> tensor<8xf32> {
  %0 = signal.distance {strides = dense<2> : tensor<1xi64>} ins(%wave, %pattern : tensor<17xf16>, tensor<3xf32>)
      outs(%sums : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}";

#[test]
fn it_is_tiled_bufferized_and_lowered() {
    let ir = &mut Ir::new();
    let module = ir.parse(Source::new("test.mlir", PROGRAM).unwrap(), ParseOptions::default()).unwrap();
    let passes = "linalg-tile{tile-sizes=4},one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops";
    PassManager::parse(&format!("builtin.module({passes})")).unwrap().run(module, ir).unwrap();
    file_check(PROGRAM, "CHECK", &module.to_text(ir, PrintOptions::default())).unwrap();
}

#[test]
fn another_op_updates_shared_tensors() {
    run_files("tests/combining", &[("audit-opt", env!("CARGO_BIN_EXE_audit-opt"))]).assert_complete();
}

#[test]
fn the_manual_shows_its_spec() {
    assert!(include_str!("../../../docs/tensors.md").contains(include_str!("../td/Signal.td")));
}
