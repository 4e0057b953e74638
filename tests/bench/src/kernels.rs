//! `terrace-run -O3` on single tensor ops, beside numpy.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::measure::{best, tool};

/// Each time is the least of this many, in each of `RUNS` processes that alternate.
const ROUNDS: usize = 20;
const RUNS: usize = 3;

struct Kernel {
    name: String,
    /// The inputs `a` and `b`, and the result `c`.
    shapes: [Vec<usize>; 3],
    is_dynamic: bool,
    /// Ops that give `%r`. `$0`, `$1` and `$2` are the types.
    ops: String,
    numpy: &'static str,
    flops: usize,
}

fn contraction(name: String, op: &str, shapes: [&[usize]; 3], terms: usize, numpy: &'static str) -> Kernel {
    let ops = format!(
        "%zeros = linalg.fill ins(%zero : f32) outs(%c : $2) -> $2\n\
         %r = linalg.{op} ins(%a, %b : $0, $1) outs(%zeros : $2) -> $2"
    );
    let flops = 2 * terms * shapes[2].iter().product::<usize>();
    Kernel { name, shapes: shapes.map(Vec::from), is_dynamic: false, ops, numpy, flops }
}

fn kernels() -> Vec<Kernel> {
    const MATMUL: &str = "numpy.matmul(a, b, out=c)";
    const WINDOWS: &str = "numpy.tensordot(sliding_window_view(a, (3, 3), (1, 2)), b, ((4, 5, 3), (0, 1, 2)))";
    let matmul = |m, k, n| contraction(format!("matmul {m}×{k}×{n}"), "matmul", [&[m, k], &[k, n], &[m, n]], k, MATMUL);
    let (batch, image): (&[usize], [&[usize]; 3]) =
        (&[32, 192, 192], [&[8, 58, 58, 64], &[3, 3, 64, 64], &[8, 56, 56, 64]]);
    let chain = "%1 = linalg.mul ins(%a, %b : $0, $0) outs(%c : $0) -> $0\n\
                 %2 = linalg.add ins(%1, %a : $0, $0) outs(%c : $0) -> $0\n\
                 %3 = linalg.max ins(%2, %b : $0, $0) outs(%c : $0) -> $0\n\
                 %4 = linalg.sub ins(%3, %a : $0, $0) outs(%c : $0) -> $0\n\
                 %r = linalg.div ins(%4, %b : $0, $0) outs(%c : $0) -> $0";
    let in_place = "numpy.multiply(a, b, out=c); c += a; numpy.maximum(c, b, out=c); c -= a; c /= b";
    vec![
        matmul(1024, 1024, 1024),
        matmul(250, 500, 777),
        Kernel { name: "matmul 999×1001×1003, dynamic".into(), is_dynamic: true, ..matmul(999, 1001, 1003) },
        contraction("batch of 32 matmuls 192×192×192".into(), "batch_matmul", [batch; 3], 192, MATMUL),
        contraction("convolution 3×3 of 8×56×56×64".into(), "conv_2d_nhwc_hwcf", image, 9 * 64, WINDOWS),
        Kernel {
            name: "five elementwise ops on 2²²".into(),
            shapes: [(); 3].map(|()| vec![1 << 22]),
            is_dynamic: false,
            ops: chain.into(),
            numpy: in_place,
            flops: 5 << 22,
        },
    ]
}

/// A program whose `main` gives the least seconds of the rounds. Sizes that are dynamic are read from a global.
fn program(kernel: &Kernel, rounds: usize) -> String {
    let (mut text, mut types) = (String::new(), Vec::new());
    for (name, shape) in ["a", "b", "first"].iter().zip(&kernel.shapes) {
        let written = shape.iter().map(|size| if kernel.is_dynamic { "?x".into() } else { format!("{size}x") });
        let (ty, mut sizes) = (format!("tensor<{}f32>", written.collect::<String>()), Vec::new());
        for (place, size) in shape.iter().enumerate().filter(|_| kernel.is_dynamic) {
            text += &format!("%{name}{place} = affine.apply affine_map<()[s] -> (s + {size})>()[%unknown]\n");
            sizes.push(format!("%{name}{place}"));
        }
        text += &format!("%{name}_ = tensor.empty({}) : {ty}\n", sizes.join(", "));
        text += &format!("%{name} = linalg.fill ins(%one : f32) outs(%{name}_ : {ty}) -> {ty}\n");
        types.push(ty);
    }
    let text = format!(
        "memref.global @zero : memref<index> = dense<0>
func.func private @rtclock() -> f64
func.func @kernel(%a: $0, %b: $1, %c: $2) -> $2 attributes {{no_inline}} {{
%zero = arith.constant 0.0 : f32
{}
return %r : $2
}}
func.func @main() -> f64 {{
%one = arith.constant 1.0 : f32
%long = arith.constant 1.0e9 : f64
%global = memref.get_global @zero : memref<index>
%unknown = memref.load %global[] : memref<index>
{text}%last:2 = affine.for %round = 0 to {rounds} iter_args(%least = %long, %c = %first) -> (f64, $2) {{
  %start = func.call @rtclock() : () -> f64
  %r = func.call @kernel(%a, %b, %c) : ($0, $1, $2) -> $2
  %end = func.call @rtclock() : () -> f64
  %time = arith.subf %end, %start : f64
  %less = arith.minimumf %least, %time : f64
  affine.yield %less, %r : f64, $2
}}
return %last#0 : f64
}}",
        kernel.ops
    );
    types.iter().enumerate().fold(text, |text, (place, ty)| text.replace(&format!("${place}"), ty))
}

fn seconds(command: &mut Command) -> Result<f64> {
    let output = command.output()?;
    let failure = || format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).trim().parse().map_err(|_| failure())?)
}

fn numpy_seconds(kernel: &Kernel, threads: usize) -> Result<f64> {
    let script = format!(
        "import numpy, timeit\nfrom numpy.lib.stride_tricks import sliding_window_view\n\
         shapes = {:?}\nsetup = 'a, b, c = (numpy.ones(shape, numpy.float32) for shape in shapes)'\n\
         print(min(timeit.repeat({:?}, setup, number=1, repeat={ROUNDS}, globals=globals())))",
        kernel.shapes, kernel.numpy
    );
    // A setting could hold OpenBLAS to an older processor's kernels.
    let mut python = Command::new("python3");
    python.env_remove("OPENBLAS_CORETYPE").env_remove("OPENBLAS_L2_SIZE");
    seconds(python.args(["-c", &script]).env("OPENBLAS_NUM_THREADS", threads.to_string()))
}

pub fn run(folder: &Path) -> Result<()> {
    if !Command::new("python3").args(["-c", "import numpy"]).output().is_ok_and(|it| it.status.success()) {
        println!("The kernels are left out, since python3 has no numpy.\n");
        return Ok(());
    }
    let (runner, file, cores) =
        (tool("terrace-run")?, folder.join("kernel.mlir"), std::thread::available_parallelism()?.get());
    let command =
        [&*runner.to_string_lossy(), &file.to_string_lossy(), "-O3", "--entry-point-result=f64"].map(String::from);
    println!(
        "| f32 | Compile | One core | GFLOP/s | Times numpy's speed | {cores} cores | Times one core's | Times numpy's |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for kernel in kernels() {
        fs::write(&file, program(&kernel, ROUNDS))?;
        let mut least = [[f64::MAX; 2]; 2];
        for _ in 0..RUNS {
            for (threads, [ours, theirs]) in [1, cores].into_iter().zip(&mut least) {
                *ours =
                    ours.min(seconds(Command::new(&runner).args(&command[1..]).arg(format!("--threads={threads}")))?);
                *theirs = theirs.min(numpy_seconds(&kernel, threads)?);
            }
        }
        fs::write(&file, program(&kernel, 0))?;
        let ([compile], [[one, peer], [all, peers]]) = (best(RUNS, [&command.each_ref().map(String::as_str)])?, least);
        println!(
            "| {} | {:.0} ms | {:.2} ms | {:.0} | {:.2} | {:.2} ms | {:.2} | {:.2} |",
            kernel.name,
            compile.seconds * 1e3,
            one * 1e3,
            kernel.flops as f64 / one / 1e9,
            peer / one,
            all * 1e3,
            one / all,
            peers / all
        );
    }
    println!();
    Ok(())
}
