//! The error bounds in `docs/approximations.md` hold.

#![cfg(feature = "llvm")]

use itertools::Itertools;
use terrace_compiler::backend::{Options, Program};
use terrace_ir_core::{Ir, ModuleOp, ParseOptions, PassManager, Source};

const LANES: usize = 8;

fn exact(op: &str) -> fn(f64, f64) -> f64 {
    macro_rules! unary {
        ($($name:ident)*) => {$(
            if op == stringify!($name) {
                return |x, _| libm::$name(x);
            }
        )*};
    }
    unary!(acos asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 log1p log2 sin sinh tan tanh);
    match op {
        "acosh" => |x, _| x.acosh(),
        "atan2" => libm::atan2,
        "powf" => libm::pow,
        "rsqrt" => |x, _| 1.0 / x.sqrt(),
        _ => panic!("no reference for '{op}'"),
    }
}

fn is_binary(op: &str) -> bool {
    ["atan2", "powf"].contains(&op)
}

fn documented() -> Vec<(&'static str, f64)> {
    let rows = include_str!("../../docs/approximations.md").lines().filter(|line| line.starts_with("| `"));
    let cells = rows.map(|row| row.trim_matches(['|', ' ']).split_once(" | ").unwrap());
    cells.flat_map(|(ops, bound)| ops.split(", ").map(|op| (op.trim_matches('`'), bound.parse().unwrap()))).collect()
}

fn compile(cpu: Option<&str>) -> Program {
    let function = |(op, _): &(&str, f64)| {
        let (buffer, vector) = ("memref<?xf32>", format!("vector<{LANES}xf32>"));
        format!(
            "func.func @each_{op}(%xs: {buffer}, %ys: {buffer}, %out: {buffer}) {{
               %zero = arith.constant 0 : index
               %lanes = arith.constant {LANES} : index
               %size = memref.dim %xs, %zero : {buffer}
               scf.for %i = %zero to %size step %lanes {{
                 %x = vector.load %xs[%i] : {buffer}, {vector}
                 %y = vector.load %ys[%i] : {buffer}, {vector}
                 %z = math.{op} {} : {vector}
                 vector.store %z, %out[%i] : {buffer}, {vector}
               }}
               return
             }}",
            if is_binary(op) { "%x, %y" } else { "%x" }
        )
    };
    let (mut ir, text) = (Ir::new(), documented().iter().map(function).join("\n"));
    let module = ir.parse(Source::new("sweep", &text).unwrap(), ParseOptions::default()).unwrap();
    PassManager::on::<ModuleOp>().add_pipeline("math-polynomial-approximation").unwrap().run(module, &mut ir).unwrap();
    for (op, _) in documented() {
        assert!(module.descendants(&ir).iter().all(|left| left.name(&ir) != format!("math.{op}")), "{op} stays");
    }
    let mut options = Options::default();
    (options.opt_level, options.cpu) = (2, cpu.map(String::from));
    Program::new(&mut ir, module, &options).unwrap()
}

fn samples() -> (Vec<f32>, Vec<f32>) {
    let count = std::env::var("SAMPLES").map_or(20_000, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    // With the floats that are nearest to a multiple of π/2, and those where a result leaves the range.
    let hard = [0.0, 1e-45, 0.5, 1.0, 2.0, 3.0, 252.89821, 7.729179e28, 2.1999385e10, 88.72283, 89.41598, 103.97207];
    let hard = hard.into_iter().chain([8388609.0, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN]);
    let hard = hard.flat_map(|x| [x, -x]).collect_vec();
    let mut pairs = hard.iter().copied().cartesian_product(hard.iter().copied()).collect_vec();
    for bits in (0..=u32::MAX).step_by((u32::MAX / count) as usize | 1) {
        let [x, y] = [2.0, 24.0].map(|width| (random.f64() * 2.0 - 1.0) * width);
        let (x, y) = (x as f32, y as f32);
        pairs.extend([(f32::from_bits(bits), x), (x, y), (y, if random.bool() { y.round() } else { x })]);
    }
    pairs.truncate(pairs.len() / LANES * LANES);
    pairs.into_iter().unzip()
}

/// In units of the last place. Infinity counts as the power of two after the greatest float.
fn error(actual: f32, exact: f64) -> f64 {
    if exact.is_nan() || actual.is_nan() || exact == 0.0 || exact.is_infinite() {
        let agrees = exact.is_nan() && actual.is_nan() || exact.to_bits() == f64::from(actual).to_bits();
        return if agrees { 0.0 } else { f64::INFINITY };
    }
    let [actual, exact] = [actual.into(), exact].map(|it: f64| it.clamp(-libm::exp2(128.0), libm::exp2(128.0)));
    libm::scalbn((actual - exact).abs(), 23 - libm::ilogb(exact).clamp(-126, 127))
}

#[test]
fn the_documented_bounds_hold() {
    let never_fuses = cfg!(target_arch = "x86_64").then_some("x86-64");
    let (programs, (xs, ys), mut faults) = ([None, never_fuses].map(compile), samples(), Vec::new());
    for (op, bound) in documented() {
        let (exact, mut results) = (exact(op), vec![0f32; xs.len()]);
        let wanted = xs.iter().zip(&ys).map(|(x, y)| exact((*x).into(), (*y).into())).collect_vec();
        for program in &programs {
            // SAFETY: the slices have one length, which is a multiple of the vectors'.
            #[allow(unsafe_code)]
            unsafe { program.call::<()>(&format!("each_{op}"), (&xs[..], &ys[..], &mut results[..])) }.unwrap();
            let errors = results.iter().zip(&wanted).map(|(actual, exact)| error(*actual, *exact));
            let (at, worst) = errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            let report = format!("{op}({:e}, {:e}) gives {:e}: {worst:.3} ulp", xs[at], ys[at], results[at]);
            println!("{report}");
            faults.extend((worst > bound).then_some(report));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
