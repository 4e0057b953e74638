//! Matching with 10 and with 1,000 rules on one root op.

use std::path::Path;
use std::time::Instant;

use terrace_dialects as _;
use terrace_ir_core::{GreedyOptions, Ir, ParseOptions, PatternSet, Source};
use terrace_ods::model::Model;
use terrace_ods::source::{SearchPath, SourceFile};
use terrace_ods::tablegen::Reader;

use crate::Result;
use crate::scratch::ROOT;

const ROOTS: usize = 100_000;
const INNER: [&str; 10] =
    ["AndI", "OrI", "MaxSI", "MaxUI", "MinSI", "MinUI", "RemSI", "RemUI", "CeilDivSI", "FloorDivSI"];

/// Each rule asks for one inner op and one even constant.
fn rules(count: usize) -> Result<PatternSet> {
    let rule = |index: usize| {
        let (inner, constant) = (INNER[index % INNER.len()], format!("ConstantAttr<I32Attr, \"{}\">", 2 * index));
        format!(
            "def : Pat<(Arith_XOrIOp (Arith_{inner}Op $x, (Arith_ConstantOp {constant})), $y), (Arith_OrIOp $x, $y)>;\n"
        )
    };
    let head = "include \"mlir/Dialect/Arith/IR/ArithOps.td\"\ninclude \"mlir/IR/PatternBase.td\"\n";
    let folders = vec![("mlir/Dialect/Arith/IR".to_owned(), format!("{ROOT}/dialects/src/arith/spec").into())];
    let mut reader = Reader::new(SearchPath { folders, ..SearchPath::default() }, &[]);
    reader.read(SourceFile::from_bytes(
        "rules.td",
        (head.to_owned() + &(0..count).map(rule).collect::<String>()).as_bytes(),
    ));
    let schemas = Vec::from_iter(terrace_drr::compile(&mut Model::new(&reader)).iter().map(|rule| rule.schema));
    if schemas.len() != count {
        return Err("the rules did not compile".into());
    }
    let mut set = PatternSet::new();
    set.add_rules(schemas.leak());
    Ok(set)
}

/// Each root has an inner op that rules ask for, and an odd constant, so matching goes all the way and then fails.
fn program() -> String {
    let constants = (0..1000).map(|index| format!("%c{index} = arith.constant {} : i32\n", 2 * index + 3));
    let root = |index: usize| {
        let (inner, next) = (INNER[index % INNER.len()].to_lowercase(), index + 1);
        format!(
            "%i{index} = arith.{inner} %x, %c{} : i32\n%v{next} = arith.xori %i{index}, %v{index} : i32\n",
            index % 1000
        )
    };
    let body: String = constants.chain((0..ROOTS).map(root)).collect();
    format!("func.func @f(%x: i32, %v0: i32) -> i32 {{\n{body}return %v{ROOTS} : i32\n}}")
}

pub fn run(_: &Path) -> Result<()> {
    let mut ir = Ir::new();
    let module = ir.parse(Source::new("program", program())?, ParseOptions::default())?;
    let (sets, mut least) = ([rules(0)?, rules(10)?, rules(1000)?], [f64::MAX; 3]);
    for _ in 0..15 {
        for (set, least) in sets.iter().zip(&mut least) {
            let start = Instant::now();
            ir.apply_greedily(module, set, GreedyOptions::default())?;
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / ROOTS as f64);
        }
    }
    let [few, many] = [least[1] - least[0], least[2] - least[0]];
    println!("| Job | 10 rules | 1,000 rules | Ratio |\n|---|--:|--:|--:|");
    println!(
        "| Matching one op, less the driver's own {:.0} ns | {few:.0} ns | {many:.0} ns | {:.2} |",
        least[0],
        many / few
    );
    Ok(())
}
