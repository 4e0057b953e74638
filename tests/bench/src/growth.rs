//! How each pass's time grows along each dimension of its input.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::jobs::ONE_THREAD;
use crate::measure::{best, tool};

const SMALL: usize = 2_500;
const FACTOR: usize = 8;

const PIPELINES: &[&str] = &[
    "canonicalize",
    "canonicalize{region-simplify=aggressive}",
    "cse",
    "inline",
    "sccp",
    "symbol-dce",
    "loop-invariant-code-motion",
    "mem2reg",
    "strip-debuginfo",
    "affine-loop-fusion",
    "func.func(affine-loop-tile{tile-size=2})",
    "func.func(affine-loop-unroll{unroll-factor=2})",
    "func.func(affine-loop-unroll-jam{unroll-jam-factor=2})",
    "func.func(affine-scalrep)",
    "func.func(affine-loop-invariant-code-motion)",
    "func.func(affine-loop-normalize)",
    "func.func(affine-parallelize)",
    "lower-affine,convert-scf-to-cf,canonicalize,cse,mem2reg,sccp",
    "lower-affine,convert-scf-to-cf,arith-expand,convert-to-llvm,reconcile-unrealized-casts",
];

const TENSOR_PIPELINES: &[&str] = &[
    "canonicalize,cse",
    "linalg-tile{tile-sizes=2,2}",
    "convert-elementwise-to-linalg,linalg-decompose-ops,linalg-generalize-named-ops,linalg-fuse-elementwise-ops",
    "convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries},canonicalize,buffer-loop-hoisting,\
     buffer-deallocation-pipeline,convert-bufferization-to-memref,convert-linalg-to-loops",
];

const HEADER: &str = "func.func @main(%v0: i64, %c: i1, %m: memref<8xi64>, %i: index) -> i64 {\n";

/// The dimension, and the text before, in each round of, and after the repeated part. In these, `$` is the number of
/// the round, from 1, and `#` that of the one before. A round of a function defines `%v$`.
const SHAPES: &[(&str, &str, &str)] = &[
    ("ops in a block", "", "%k$ = arith.constant $ : i64\n%v$ = arith.muli %v#, %k$ : i64\n"),
    ("uses of a value", "", "%v$ = arith.addi %v#, %v0 : i64\n%w$ = arith.xori %v0, %v0 : i64\n"),
    (
        "accesses to a buffer",
        "",
        "affine.store %v#, %m[$ mod 8] : memref<8xi64>\n%v$ = memref.load %m[%i] : memref<8xi64>\n",
    ),
    (
        "stack slots",
        "",
        "%s$ = memref.alloca() : memref<i64>\nmemref.store %v#, %s$[] : memref<i64>\n\
         cf.cond_br %c, ^a$, ^b$\n^a$:\nmemref.store %v0, %s$[] : memref<i64>\ncf.br ^b$\n^b$:\n\
         %v$ = memref.load %s$[] : memref<i64>\n",
    ),
    (
        "blocks in a region",
        "",
        "%t$ = arith.cmpi slt, %v#, %v0 : i64\ncf.cond_br %t$, ^a$, ^b$(%v0 : i64)\n\
         ^a$:\n%w$ = arith.muli %v#, %v# : i64\ncf.br ^b$(%w$ : i64)\n^b$(%v$: i64):\n",
    ),
    ("blocks in a row", "", "%w$ = arith.muli %v#, %v# : i64\ncf.br ^b$(%w$ : i64)\n^b$(%v$: i64):\n"),
    (
        "branches to a block",
        "cf.br ^start\n^end(%r: i64):\nreturn %r : i64\n^start:\n",
        "%v$ = arith.muli %v#, %v# : i64\n%t$ = arith.cmpi eq, %v$, %v0 : i64\ncf.cond_br %t$, ^end(%v$ : i64), ^b$\n^b$:\n",
    ),
    (
        "conditions in a function",
        "",
        "%v$ = scf.if %c -> i64 {\nmemref.store %v#, %m[%i] : memref<8xi64>\nscf.yield %v0 : i64\n} else {\nscf.yield %v# : i64\n}\n",
    ),
    (
        "loops in a function",
        "",
        "affine.for %j = 0 to 8 {\n%x = affine.load %m[%j] : memref<8xi64>\n%h = arith.muli %v#, %v0 : i64\n\
         %y = arith.addi %x, %h : i64\naffine.store %y, %m[%j] : memref<8xi64>\n}\n%v$ = arith.addi %v#, %v0 : i64\n",
    ),
    ("calls in a function", "", "%v$ = func.call @f0(%v#, %c) : (i64, i1) -> i64\n"),
];

/// The same for tensors, where `T` is their type.
const TENSOR_SHAPES: &[(&str, &str)] = &[
    ("ops on each element in a chain", "%v$ = arith.addf %v#, %v0 : T\n"),
    (
        "structured ops in a chain",
        "%z$ = linalg.fill ins(%x : f32) outs(%e : T) -> T\n%p$ = linalg.matmul ins(%v#, %v0 : T, T) outs(%z$ : T) -> T\n\
         %t$ = linalg.exp ins(%p$ : T) outs(%e : T) -> T\n\
         %v$ = linalg.add ins(%t$, %v# : T, T) outs(%e : T) -> T\n",
    ),
    ("updates of a tensor", "%x$ = tensor.extract %v#[%i, %i] : T\n%v$ = tensor.insert %x$ into %v#[%i, %i] : T\n"),
    (
        "sizes asked along a chain",
        "%k$ = arith.constant 0 : index\n%d$ = tensor.dim %v#, %k$ : T\n%v$ = tensor.insert %x into %v#[%d$, %i] : T\n",
    ),
    ("inits in a chain", "%v$ = linalg.add ins(%v#, %v0 : T, T) outs(%v# : T) -> T\n"),
    (
        "slices of a tensor",
        "%i$ = arith.constant $ : index\n%s$ = tensor.extract_slice %v0[%i$, 0] [1, 4] [1, 1] : T to tensor<4xf32>\n\
         %n$ = arith.negf %s$ : tensor<4xf32>\n\
         %v$ = tensor.insert_slice %n$ into %v#[%i$, 0] [1, 4] [1, 1] : tensor<4xf32> into T\n",
    ),
    (
        "views in a chain",
        "%f$ = tensor.collapse_shape %v# [[0, 1]] : T into tensor<?xf32>\n%g$ = tensor.insert %x into %f$[%i] : tensor<?xf32>\n\
         %v$ = tensor.expand_shape %g$ [[0, 1]] output_shape [%i, 4] : tensor<?xf32> into T\n",
    ),
    (
        "loops over a tensor",
        "%v$ = scf.for %j = %i to %i step %i iter_args(%t = %v#) -> T {\n%u = tensor.insert %x into %t[%j, %j] : T\n\
         scf.yield %u : T\n}\n",
    ),
    (
        "conditions on a tensor",
        "%c$ = arith.cmpf olt, %x, %x : f32\n%v$ = scf.if %c$ -> T {\n%u = arith.negf %v# : T\nscf.yield %u : T\n\
         } else {\nscf.yield %v# : T\n}\n",
    ),
];

fn rounds(text: &str, count: usize) -> String {
    (1..=count).map(|round| text.replace('$', &round.to_string()).replace('#', &(round - 1).to_string())).collect()
}

fn inputs(count: usize) -> Vec<(&'static str, String)> {
    let leaf = "func.func private @f0(%a: i64, %c: i1) -> i64 {\ncf.cond_br %c, ^a, ^b\n^a:\n\
                %b = arith.muli %a, %a : i64\nreturn %b : i64\n^b:\nreturn %a : i64\n}\n";
    let function = |(name, before, round): &(&'static str, &str, &str)| {
        (*name, format!("{leaf}{HEADER}{before}{}return %v{count} : i64\n}}\n", rounds(round, count)))
    };
    let symbols = "memref.global \"private\" @g$ : memref<i64>\nfunc.func @f$(%a: i64, %c: i1) -> i64 {\n\
                   %g = memref.get_global @g$ : memref<i64>\nmemref.store %a, %g[] : memref<i64>\ncf.assert %c, \"in $\"\n\
                   %b = func.call @f0(%a, %c) : (i64, i1) -> i64\nreturn %b : i64\n}\n";
    let chain = "func.func private @f$(%a: i64, %c: i1) -> i64 {\n%b = func.call @f#(%a, %c) : (i64, i1) -> i64\n\
                 %d = arith.muli %b, %a : i64\nreturn %d : i64\n}\n";
    let last = format!("{HEADER}%r = func.call @f{count}(%v0, %c) : (i64, i1) -> i64\nreturn %r : i64\n}}\n");
    let [made, changed, read] = [
        "%s$ = memref.alloca() : memref<i64>\nmemref.store %v0, %s$[] : memref<i64>\n",
        "%x$ = memref.load %s$[] : memref<i64>\n%y$ = arith.muli %x$, %x$ : i64\nmemref.store %y$, %s$[] : memref<i64>\n\
         cf.br ^b$\n^b$:\n",
        "%z$ = memref.load %s$[] : memref<i64>\n%v$ = arith.addi %v#, %z$ : i64\n",
    ]
    .map(|round| rounds(round, count));
    let end = format!("return %v{count} : i64\n}}\n");
    let slots = format!("{HEADER}{made}cf.br ^loop\n^loop:\n{changed}cf.cond_br %c, ^loop, ^end\n^end:\n{read}{end}");
    let [choices, sum] = [
        "%r$ = scf.if %c -> i64 {\n%x = memref.load %m[%i] : memref<8xi64>\nscf.yield %x : i64\n} else {\nscf.yield %v0 : i64\n}\n",
        "%v$ = arith.addi %v#, %r$ : i64\n",
    ]
    .map(|round| rounds(round, count));
    let [types, first, arguments, shifted, cases] =
        [", i64", ", %k", ", %v$: i64", ", %v#", ", $: ^b$(%k : i64)"].map(|round| rounds(round, count));
    let start = format!("{HEADER}%k = arith.constant 3 : i64\n");
    let carried = format!(
        "{start}cf.br ^loop(%k{first} : i64{types})\n^loop(%x: i64{arguments}):\n\
         cf.cond_br %c, ^loop(%x{shifted} : i64{types}), ^end\n^end:\n{end}"
    );
    let targets = rounds("^b$(%x$: i64):\n%y$ = arith.muli %x$, %v0 : i64\nreturn %y$ : i64\n", count);
    let switch = format!("{start}cf.switch %v0 : i64, [default: ^end{cases}]\n{targets}^end:\nreturn %k : i64\n}}\n");
    let modules = [
        ("values that a loop carries", carried),
        ("cases of a switch", switch),
        ("slots in one loop", slots),
        ("results of conditions in a row", format!("{HEADER}{choices}{sum}{end}")),
        ("symbols in a module", format!("{leaf}{}", rounds(symbols, count))),
        ("calls in a chain", format!("{leaf}{}{last}", rounds(chain, count))),
    ];
    SHAPES.iter().map(function).chain(modules).collect()
}

fn tensor_inputs(count: usize) -> Vec<(&'static str, String)> {
    let header = "func.func @main(%v0: T, %x: f32, %i: index) -> T {\n%e = tensor.empty(%i) : T\n";
    let function = |(name, round): &(&'static str, &str)| {
        (*name, format!("{header}{}return %v{count} : T\n}}\n", rounds(round, count)).replace('T', "tensor<?x4xf32>"))
    };
    TENSOR_SHAPES.iter().map(function).collect()
}

pub fn run(folder: &Path) -> Result<()> {
    let tool = tool("terrace-opt")?.display().to_string();
    let [small, large] = ["small", "large"].map(|name| folder.join(name).display().to_string());
    println!("| {FACTOR} times the | Steepest pipeline | Its time grows |\n|---|---|--:|");
    for (inputs, pipelines) in [(inputs as fn(_) -> _, PIPELINES), (tensor_inputs, TENSOR_PIPELINES)] {
        for ((name, few), (_, many)) in inputs(SMALL).into_iter().zip(inputs(FACTOR * SMALL)) {
            fs::write(&small, few)?;
            fs::write(&large, many)?;
            let mut steepest = (0.0, "");
            for pipeline in pipelines {
                let flag = format!("--pass-pipeline=builtin.module({pipeline})");
                let [few, many] = best(2, [&[&tool, ONE_THREAD, &flag, &small], &[&tool, ONE_THREAD, &flag, &large]])?;
                if many.seconds / few.seconds > steepest.0 {
                    steepest = (many.seconds / few.seconds, pipeline);
                }
            }
            println!("| {name} | `{}` | {:.1} times |", steepest.1, steepest.0);
        }
    }
    Ok(())
}
