//! Seeded inputs.

use std::fmt::Write;

use fastrand::Rng;

struct Writer {
    text: String,
    random: Rng,
    /// The `i64` values that the next op may use.
    scope: Vec<usize>,
    next: usize,
}

impl Writer {
    fn op(&mut self, text: &str) -> usize {
        self.next += 1;
        _ = writeln!(self.text, "  %v{} = {text}", self.next);
        self.next
    }

    fn pick(&mut self) -> usize {
        if self.random.u8(..5) > 0 {
            return self.scope[self.scope.len() - 1 - self.random.usize(..self.scope.len().min(4))];
        }
        let constant = [0, 1, -1, 7, self.random.i64(-999..999)][self.random.usize(..5)];
        self.op(&format!("arith.constant {constant} : i64"))
    }

    /// A region's statements, and its `yield` of an `i64`.
    fn region(&mut self, depth: usize, dialect: &str, carried: Option<usize>, end: &str) {
        let outer = self.scope.len();
        self.scope.extend(carried);
        (0..3).for_each(|_| self.statement(depth + 1, &[]));
        _ = writeln!(self.text, "  {dialect}.yield %v{} : i64\n  {end}", self.scope[self.scope.len() - 1]);
        self.scope.truncate(outer);
    }

    fn statement(&mut self, depth: usize, callees: &[usize]) {
        let (a, b, id) = (self.scope[self.scope.len() - 1], self.pick(), self.next + 1);
        let result = match self.random.u8(..if depth < 3 { 40 } else { 34 }) {
            0..4 => {
                let test = self.op(&format!("arith.cmpi slt, %v{a}, %v{b} : i64"));
                self.op(&format!("arith.select %v{test}, %v{b}, %v{a} : i64"))
            }
            4..8 => {
                let narrow = self.op(&format!("arith.trunci %v{a} : i64 to i32"));
                self.op(&format!("arith.extsi %v{narrow} : i32 to i64"))
            }
            8..11 => {
                let float = self.op(&format!("arith.sitofp %v{a} : i64 to f64"));
                let square = self.op(&format!("arith.mulf %v{float}, %v{float} : f64"));
                self.op(&format!("arith.bitcast %v{square} : f64 to i64"))
            }
            11 if !callees.is_empty() => {
                let callee = callees[self.random.usize(..callees.len())];
                self.op(&format!("func.call @f{callee}(%v{a}, %v{b}) : (i64, i64) -> i64"))
            }
            34..37 => {
                let test = self.op(&format!("arith.cmpi ne, %v{a}, %v{b} : i64"));
                let result = self.op(&format!("scf.if %v{test} -> (i64) {{"));
                self.region(depth, "scf", None, "} else {");
                self.region(depth, "scf", None, "}");
                result
            }
            37.. => {
                let buffer = self.op("memref.alloc() : memref<8xi64>");
                let result =
                    self.op(&format!("affine.for %i{id} = 0 to 8 iter_args(%v{} = %v{a}) -> (i64) {{", id + 2));
                self.next += 1;
                _ = writeln!(self.text, "  affine.store %v{}, %v{buffer}[%i{id}] : memref<8xi64>", id + 2);
                let loaded = self.op(&format!("affine.load %v{buffer}[%i{id} floordiv 2] : memref<8xi64>"));
                self.region(depth, "affine", Some(loaded), &format!("}}\n  memref.dealloc %v{buffer} : memref<8xi64>"));
                result
            }
            _ => {
                let name = ["addi", "addi", "subi", "muli", "andi", "ori", "xori", "maxsi"][self.random.usize(..8)];
                self.op(&format!("arith.{name} %v{a}, %v{b} : i64"))
            }
        };
        self.scope.push(result);
    }
}

/// Functions of arithmetic, conditions, loops and buffers. Every other one is private, and is called by the rest.
pub fn functions(count: usize, statements: usize) -> String {
    let mut writer = Writer { text: String::new(), random: Rng::with_seed(7), scope: Vec::new(), next: 0 };
    for number in 0..count {
        let is_leaf = number % 2 == 0 && count > 1;
        let callees = if is_leaf || number == 0 { Vec::new() } else { vec![number - 1, number.saturating_sub(3)] };
        let visibility = if is_leaf { "private " } else { "" };
        _ = writeln!(writer.text, "func.func {visibility}@f{number}(%v0: i64, %v1: i64) -> i64 {{");
        (writer.scope, writer.next) = (vec![0, 1], 1);
        (0..statements).for_each(|_| writer.statement(0, &callees));
        _ = writeln!(writer.text, "  return %v{} : i64\n}}", writer.scope[writer.scope.len() - 1]);
    }
    writer.text
}

/// Functions that each return a large dense constant, written in hexadecimal as tools export them.
pub fn constants(count: usize, elements: usize) -> String {
    let (mut random, ty) = (Rng::with_seed(7), format!("tensor<{elements}xf32>"));
    let function = |number| {
        let digits: String = (0..elements).map(|_| format!("{:08X}", random.f32().to_bits().swap_bytes())).collect();
        format!(
            "func.func @f{number}() -> {ty} {{\n  %0 = arith.constant dense<\"0x{digits}\"> : {ty}\n  return %0 : {ty}\n}}\n"
        )
    };
    (0..count).map(function).collect()
}

/// Functions of three binary ops in a seeded order. An op writes its type as `short`.
pub fn sums(ty: &str, short: &str, ops: [&str; 3]) -> String {
    let (mut random, mut text) = (Rng::with_seed(7), String::new());
    for number in 0..1000 {
        _ = writeln!(text, "func.func @f{number}(%v0: {ty}, %v1: {ty}) -> {ty} {{");
        for value in 2..=200 {
            let (op, other) = (ops[random.usize(..3)], random.usize(..value - 1));
            _ = writeln!(text, "  %v{value} = {op} %v{}, %v{other} : {short}", value - 1);
        }
        _ = writeln!(text, "  return %v200 : {ty}\n}}");
    }
    text
}
