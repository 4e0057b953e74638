//! Calls from Rust into compiled code.

#![cfg(feature = "llvm")]
#![allow(unsafe_code, reason = "each function here stays within its arguments")]

use terrace_compiler::backend::{Options, Program};
use terrace_ir_core::{FloatKind, Ir, ParseOptions, Source};

fn program(text: &str) -> Program {
    let mut ir = Ir::new();
    let module = ir.parse(Source::new("test.mlir", text).unwrap(), ParseOptions::default()).unwrap();
    Program::new(&mut ir, module, &Options::default()).unwrap()
}

const SCALE_ROW: &str = "
func.func @scale_row(%matrix: memref<2x3xf32>, %row: index, %by: f32, %out: memref<?xf32>) -> i8 {
  affine.for %i = 0 to 3 {
    %0 = memref.load %matrix[%row, %i] : memref<2x3xf32>
    %1 = arith.mulf %0, %by : f32
    memref.store %1, %out[%i] : memref<?xf32>
  }
  %c0 = arith.constant 0 : index
  %length = memref.dim %out, %c0 : memref<?xf32>
  %negated = arith.subi %c0, %length : index
  %result = arith.index_cast %negated : index to i8
  return %result : i8
}";

#[test]
fn passes_scalars_and_slices() {
    let (matrix, mut out) = ([1f32, 2., 3., 4., 5., 6.], [0f32; 4]);
    let result: i8 =
        unsafe { program(SCALE_ROW).call("scale_row", (&matrix[..], 1usize, 0.5f32, &mut out[..])) }.unwrap();
    assert_eq!((result, out), (-4, [2., 2.5, 3., 0.]));
}

#[test]
fn checks_the_signature() {
    let (program, six, five) = (program(SCALE_ROW), &[0f32; 6][..], &[0f32; 5][..]);
    let errors = unsafe {
        [
            (
                program.call::<i8>("scale_row", (five, 1usize, 1f32, six)).err(),
                "cannot take ([f32; 5], usize, f32, [f32; 6])",
            ),
            (
                program.call::<i8>("scale_row", (six, 1usize, 1f64, six)).err(),
                "cannot take ([f32; 6], usize, f64, [f32; 6])",
            ),
            (program.call::<i8>("scale_row", (six, 1usize, 1f32, &[0i32][..])).err(), "[i32; 1])"),
            (program.call::<i8>("scale_row", ()).err(), "cannot take ()"),
            (program.call::<()>("scale_row", (six, 1usize, 1f32, six)).err(), "cannot return ()"),
            (program.call::<()>("absent", ()).err(), "no public function 'absent'"),
        ]
    };
    for (error, ending) in errors {
        assert!(error.as_ref().is_some_and(|error| error.message().ends_with(ending)), "{error:?} lacks {ending}");
    }
}

/// Every value of each format, the midpoints between them, and their neighbours, against the constant folder's codec.
#[test]
fn casts_the_floats_that_llvm_lacks() {
    let names =
        "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E5M2 f8E5M2FNUZ f8E8M0FNU tf32";
    for name in names.split(' ') {
        let kind: FloatKind = name.parse::<terrace_ir_core::Type>().unwrap().float_kind().unwrap();
        let program = program(&format!(
            "func.func @decode(%bits: i32) -> f64 {{
               %0 = arith.trunci %bits : i32 to i{width}
               %1 = arith.bitcast %0 : i{width} to {name}
               %2 = arith.extf %1 : {name} to f64
               return %2 : f64
             }}
             func.func @encode(%value: f64) -> i32 {{
               %0 = arith.truncf %value : f64 to {name}
               %1 = arith.bitcast %0 : {name} to i{width}
               %2 = arith.extui %1 : i{width} to i32
               return %2 : i32
             }}",
            width = kind.width()
        ));
        let is_same = |a: f64, b: f64| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan();
        for bits in (0..1u32 << kind.width()).step_by(if kind.width() > 8 { 257 } else { 1 }) {
            let (value, decoded) = (kind.decode(bits.into()), unsafe { program.call("decode", (bits,)) }.unwrap());
            assert!(is_same(decoded, value), "{name} {bits:#x} is {value}, not {decoded}");
            let middle = f64::midpoint(value, kind.decode(u128::from(bits + 1) % (1 << kind.width())));
            for exact in
                [value, middle, middle.next_up(), middle.next_down(), value * 1.2, value * 1e30, value / 1e30, -value]
            {
                let encoded: u32 = unsafe { program.call("encode", (exact,)) }.unwrap();
                let (wanted, rounded) = (kind.decode(kind.encode(exact)), kind.decode(encoded.into()));
                assert!(is_same(rounded, wanted), "{exact:e} as {name} is {wanted:e}, not {rounded:e}");
            }
        }
    }
}

#[test]
fn this_process_outlives_what_llvm_gives_up_on() {
    let (ir, text) =
        (&mut Ir::new(), r#"func.func @f() { llvm.inline_asm has_side_effects "nonsense", "" : () -> () return }"#);
    let module = ir.parse(Source::new("test.mlir", text).unwrap(), ParseOptions::default()).unwrap();
    let error = Program::new(ir, module, &Options::default()).err().unwrap();
    assert!(error.message().starts_with("LLVM cannot compile this") && error.message().contains("nonsense"), "{error}");
    passes_scalars_and_slices();
}
