//! A dialect of 200 ops gains one, beside `mlir-tblgen-22` and `g++ -O0` on the same spec.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::scratch::{Crate, MLIR_INCLUDES, cpu_seconds};

const OPS: usize = 200;
const ROUNDS: usize = 3;

const HEAD: &str = r#"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Big_Dialect : Dialect { let name = "big"; let cppNamespace = "::big"; }
"#;

/// The traits, arguments, results and format of each kind of op, which take turns.
const KINDS: [[&str; 4]; 4] = [
    [
        "Pure, SameOperandsAndResultType",
        "SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs",
        "SignlessIntegerLike:$result",
        "$lhs `,` $rhs attr-dict `:` type($result)",
    ],
    [
        "Pure",
        "AnyTensor:$input, I64Attr:$axis",
        "AnyTensor:$result",
        "$input `on` $axis attr-dict `:` type($input) `to` type($result)",
    ],
    [
        "",
        "Variadic<AnyType>:$inputs, OptionalAttr<StrAttr>:$label",
        "Variadic<AnyType>:$outputs",
        "($label^)? `(` $inputs `)` attr-dict `:` functional-type($inputs, $outputs)",
    ],
    ["Pure, SameOperandsAndResultType", "AnyFloat:$input", "AnyFloat:$result", "$input attr-dict `:` type($result)"],
];

const CPP: &str = r#"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "dialect-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
void big::BigDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
  >();
}
"#;

/// The newest op stands in the middle.
pub fn spec(ops: usize) -> String {
    let op = |index: usize| {
        let [traits, arguments, results, format] = KINDS[index % KINDS.len()];
        format!(
            "def Big_N{index}Op : Op<Big_Dialect, \"n{index}\", [{traits}]> {{\n  let summary = \"Op {index}\";\n  \
             let arguments = (ins {arguments});\n  let results = (outs {results});\n  \
             let assemblyFormat = \"{format}\";\n}}\n"
        )
    };
    let order = (0..ops.min(OPS / 2)).chain(OPS..ops).chain(OPS / 2..ops.min(OPS));
    HEAD.to_owned() + &order.map(op).collect::<String>()
}

pub fn run(folder: &Path) -> Result<()> {
    let (user, mut own) = (Crate::new(folder)?, f64::MAX);
    user.build(&spec(OPS))?;
    for added in 1..=ROUNDS {
        own = own.min(user.build(&spec(OPS + added))?.whole);
    }
    fs::write(folder.join("big.cpp"), CPP)?;
    let mut peer = 0.0;
    for part in ["dialect-decls", "dialect-defs", "op-decls", "op-defs"] {
        let (action, output) = (format!("--gen-{part}"), format!("{part}.inc"));
        peer += cpu_seconds(folder, &["mlir-tblgen-22", &action, "-I", MLIR_INCLUDES, "Big.td", "-o", &output])?;
    }
    peer +=
        cpu_seconds(folder, &["g++", "-std=c++17", "-O0", "-fno-rtti", "-w", "-I", MLIR_INCLUDES, "-c", "big.cpp"])?;
    println!("| Job | Terrace, CPU | MLIR, CPU | Times faster |\n|---|--:|--:|--:|");
    println!("| A dialect of {OPS} ops gains one | {own:.2} s | {peer:.1} s | {:.1} |", peer / own);
    Ok(())
}
