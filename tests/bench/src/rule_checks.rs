//! What 1,000 rules cost in a build script, beside what their code costs the compiler.

use std::path::Path;

use crate::Result;
use crate::scratch::Crate;

const RULES: usize = 1000;

const HEAD: &str = r#"
include "mlir/IR/PatternBase.td"
def Big_Dialect : Dialect { let name = "big"; }
class Binary<string mnemonic> : Op<Big_Dialect, mnemonic> {
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$result);
}
def Number : Op<Big_Dialect, "number"> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
}
def Root : Binary<"root">;
foreach i = 0...9 in def Inner # i : Binary<"inner" # i>;
"#;

fn spec(rules: usize) -> String {
    let rule = |index: usize| {
        let (inner, next) = (index % 10, (index + 1) % 10);
        format!("def : Pat<(Root (Inner{inner} $x, (Number {index})), $y), (Inner{next} $y, (Inner{inner} $x, $x))>;\n")
    };
    HEAD.to_owned() + &(0..rules).map(rule).collect::<String>()
}

pub fn run(folder: &Path) -> Result<()> {
    let user = Crate::new(folder)?;
    let [_, without, with] = [user.build(&spec(1))?, user.build(&spec(0))?, user.build(&spec(RULES))?];
    let script = with.script - without.script;
    println!("| Job | Reading, checking and generating | Compiling, CPU |\n|---|--:|--:|");
    println!("| {RULES} rules on one root | {script:.2} s | {:.2} s |", with.whole - without.whole - script);
    Ok(())
}
