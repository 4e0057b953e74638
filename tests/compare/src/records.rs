//! Each op's name, operands, attributes and results, beside those in MLIR's own `.td` files.

use std::collections::BTreeMap;
use std::process::Command;

use itertools::Itertools;
use serde_json::Value as Json;
use terrace_ir_core::define::OpDef;
use terrace_ir_core::schema::{Arity, OpSchema, ValueGroup};

use crate::{Difference, Result};

const FILES: &[&str] = &[
    "IR/BuiltinOps.td",
    "Dialect/Affine/IR/AffineOps.td",
    "Dialect/Arith/IR/ArithOps.td",
    "Dialect/Async/IR/AsyncOps.td",
    "Dialect/Bufferization/IR/BufferizationOps.td",
    "Dialect/ControlFlow/IR/ControlFlowOps.td",
    "Dialect/Func/IR/FuncOps.td",
    "Dialect/Index/IR/IndexOps.td",
    "Dialect/LLVMIR/LLVMIntrinsicOps.td",
    "Dialect/LLVMIR/LLVMOps.td",
    "Dialect/Linalg/IR/LinalgOps.td",
    "Dialect/Linalg/IR/LinalgRelayoutOps.td",
    "Dialect/Linalg/IR/LinalgStructuredOps.td",
    "Dialect/Math/IR/MathOps.td",
    "Dialect/MemRef/IR/MemRefOps.td",
    "Dialect/SCF/IR/SCFOps.td",
    "Dialect/Tensor/IR/TensorOps.td",
    "Dialect/UB/IR/UBOps.td",
    "Dialect/Vector/IR/VectorOps.td",
];

/// What shows in the generic form: how many values each operand and result has, and the attributes' names.
fn outline(operands: Vec<&str>, attributes: Vec<&str>, results: Vec<&str>) -> String {
    format!("({}) {{{}}} -> ({})", operands.join(", "), attributes.into_iter().sorted().join(", "), results.join(", "))
}

fn ours(schema: &OpSchema) -> String {
    let arity = |group: &ValueGroup| match group.arity {
        Arity::One => "one",
        Arity::Optional => "optional",
        Arity::Variadic | Arity::Nested(_) => "many",
    };
    let attributes = schema.slots.iter().map(|slot| slot.name).filter(|name| !name.ends_with("SegmentSizes"));
    outline(
        schema.operands.iter().map(arity).collect(),
        attributes.collect(),
        schema.results.iter().map(arity).collect(),
    )
}

fn theirs(records: &Json, op: &Json) -> String {
    let record = |reference: &Json| &records[reference["def"].as_str().unwrap_or("")];
    let is_a = |record: &Json, class: &str| {
        record["!superclasses"].as_array().is_some_and(|classes| classes.iter().any(|known| known == class))
    };
    let parts = |field: &str| {
        let unwrapped =
            |part| if is_a(record(part), "OpVariable") { record(&record(part)["constraint"]) } else { record(part) };
        op[field]["args"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|part| (unwrapped(&part[0]), part[1].as_str().unwrap_or("")))
            .collect_vec()
    };
    let arity = |(ty, _): (&Json, &str)| {
        [("Variadic", "many"), ("Optional", "optional")]
            .into_iter()
            .find(|(class, _)| is_a(ty, class))
            .map_or("one", |(_, name)| name)
    };
    let (operands, attributes): (Vec<_>, Vec<_>) =
        parts("arguments").into_iter().partition(|(part, _)| is_a(part, "TypeConstraint"));
    let attributes = attributes.into_iter().map(|(_, name)| name).collect();
    outline(operands.into_iter().map(arity).collect(), attributes, parts("results").into_iter().map(arity).collect())
}

pub fn compare(ops: &[&OpDef]) -> Result<(usize, Vec<Difference>)> {
    let folder = crate::mlir_includes()?.display().to_string();
    let mut sides: BTreeMap<String, [Option<String>; 2]> = BTreeMap::new();
    for def in ops {
        sides.entry(def.schema.name.to_owned()).or_default()[0] = Some(ours(&def.schema));
    }
    for file in FILES {
        let dump = Command::new("llvm-tblgen-22")
            .args(["--dump-json", "-I", &folder, &format!("{folder}/mlir/{file}")])
            .output()?;
        let records: Json = serde_json::from_slice(&dump.stdout)?;
        for op in
            records["!instanceof"]["Op"].as_array().into_iter().flatten().filter_map(|name| records.get(name.as_str()?))
        {
            let dialect = &records[op["opDialect"]["def"].as_str().unwrap_or("")]["name"];
            let name = [dialect, &op["opName"]].iter().filter_map(|part| part.as_str()).join(".");
            sides.entry(name).or_default()[1] = Some(theirs(&records, op));
        }
    }
    let count = sides.len();
    let difference = |(subject, sides): (String, [Option<String>; 2])| {
        let [ours, theirs] = sides.map(|side| side.unwrap_or_else(|| "no such op".to_owned()));
        (ours != theirs).then(|| Difference { subject, detail: format!("Terrace has {ours}, MLIR {theirs}") })
    };
    Ok((count, sides.into_iter().filter_map(difference).collect()))
}
