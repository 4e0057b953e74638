//! Seeded programs with defined behaviour, whose `main` returns a checksum of all that they compute.

mod chains;
mod slots;
mod vectors;

use std::fmt::Write;

use fastrand::Rng;

pub use self::chains::chain;
pub use self::slots::slots;
pub use self::vectors::vectors;

const SIZE: i64 = 8;
const BUFFER: &str = "memref<8x8xi64>";

struct Writer {
    text: String,
    random: Rng,
    /// The `i64` values that the next op may use.
    scope: Vec<String>,
    count: usize,
    depth: usize,
}

impl Writer {
    fn new(seed: u64) -> Writer {
        Writer { text: String::new(), random: Rng::with_seed(seed), scope: Vec::new(), count: 0, depth: 0 }
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.text, "  {text}").unwrap();
    }

    fn name(&mut self) -> String {
        self.count += 1;
        format!("%v{}", self.count)
    }

    fn op(&mut self, text: impl std::fmt::Display) -> String {
        let name = self.name();
        self.line(format_args!("{name} = {text}"));
        name
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn constant(&mut self, value: i64, ty: &str) -> String {
        self.op(format_args!("arith.constant {value} : {ty}"))
    }

    fn pick(&mut self) -> String {
        if self.random.u8(..4) > 0 {
            return self.scope[self.scope.len() - 1 - self.random.usize(..self.scope.len().min(4))].clone();
        }
        let value = self.one_of(&[0, 1, -1, 2, 7, -128, 255, i64::MIN, i64::MAX]);
        self.constant(value, "i64")
    }

    fn condition(&mut self) -> String {
        let (predicate, a, b) = (self.one_of(&["eq", "ne", "slt", "sge", "ult", "uge"]), self.pick(), self.pick());
        self.op(format_args!("arith.cmpi {predicate}, {a}, {b} : i64"))
    }

    /// An index from 0 to 7.
    fn small_index(&mut self) -> String {
        let (value, mask) = (self.pick(), self.constant(SIZE - 1, "i64"));
        let low = self.op(format_args!("arith.andi {value}, {mask} : i64"));
        self.op(format_args!("arith.index_cast {low} : i64 to index"))
    }

    fn mix(&mut self, total: &str, value: &str) -> String {
        let factor = self.constant(1_000_003, "i64");
        let scaled = self.op(format_args!("arith.muli {total}, {factor} : i64"));
        self.op(format_args!("arith.addi {scaled}, {value} : i64"))
    }

    fn checksum(&mut self) -> String {
        self.scope.clone().into_iter().reduce(|total, value| self.mix(&total, &value)).unwrap()
    }

    /// Writes a few statements whose values go out of scope, and gives the last.
    fn inner(&mut self, arguments: &[String]) -> String {
        let outer = self.scope.len();
        self.scope.extend_from_slice(arguments);
        self.depth += 1;
        (0..self.random.usize(..4)).for_each(|_| self.statement());
        let last = self.pick();
        self.depth -= 1;
        self.scope.truncate(outer);
        last
    }

    fn yielding(&mut self, arguments: &[String], end: &str) {
        let value = self.inner(arguments);
        self.line(format_args!("scf.yield {value} : i64\n  {end}"));
    }

    fn arithmetic(&mut self) -> String {
        let (a, b) = (self.pick(), self.pick());
        let binary = self.one_of(&[
            "addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "maxsi", "minsi", "maxui", "minui",
        ]);
        match self.random.u8(..8) {
            0 => {
                let (ty, extend) = (self.one_of(&["i1", "i8", "i32"]), self.one_of(&["extsi", "extui"]));
                let [a, b] = [a, b].map(|value| self.op(format_args!("arith.trunci {value} : i64 to {ty}")));
                let narrow = self.op(format_args!("arith.{binary} {a}, {b} : {ty}"));
                self.op(format_args!("arith.{extend} {narrow} : {ty} to i64"))
            }
            1 => {
                let (mask, one, name) = (
                    self.constant(31, "i64"),
                    self.constant(1, "i64"),
                    self.one_of(&[
                        "divsi",
                        "divui",
                        "remsi",
                        "remui",
                        "floordivsi",
                        "ceildivsi",
                        "ceildivui",
                        "shli",
                        "shrsi",
                        "shrui",
                    ]),
                );
                let low = self.op(format_args!("arith.andi {b}, {mask} : i64"));
                let positive = self.op(format_args!("arith.addi {low}, {one} : i64"));
                self.op(format_args!("arith.{name} {a}, {positive} : i64"))
            }
            2 => {
                let condition = self.condition();
                self.op(format_args!("arith.select {condition}, {a}, {b} : i64"))
            }
            3 => {
                let ([a, b], name) = (
                    [a, b].map(|value| self.op(format_args!("arith.sitofp {value} : i64 to f64"))),
                    self.one_of(&["addf", "subf", "mulf", "maximumf"]),
                );
                let float = self.op(format_args!("arith.{name} {a}, {b} : f64"));
                self.op(format_args!("arith.bitcast {float} : f64 to i64"))
            }
            _ => self.op(format_args!("arith.{binary} {a}, {b} : i64")),
        }
    }

    fn structured(&mut self) -> String {
        let (start, [counter, carried]) = (self.pick(), [self.name(), self.name()]);
        let (low, high, step) = (self.random.i64(..3).rem_euclid(3), self.small_index(), self.random.i64(1..3));
        let (low, step, condition) = (self.constant(low, "index"), self.constant(step, "index"), self.condition());
        let result = self.name();
        match self.random.u8(..5) {
            0 | 1 => {
                self.line(format_args!("{result} = scf.if {condition} -> i64 {{"));
                self.yielding(&[], "} else {");
                self.yielding(&[], "}");
            }
            2 => {
                self.line(format_args!("{result} = scf.for {counter} = {low} to {high} step {step} iter_args({carried} = {start}) -> i64 {{"));
                let number = self.op(format_args!("arith.index_cast {counter} : index to i64"));
                self.yielding(&[number, carried], "}");
            }
            3 => {
                self.line(format_args!("{result} = scf.index_switch {high} -> i64 case 1 {{"));
                ["} case 7 {", "} default {", "}"].into_iter().for_each(|end| self.yielding(&[], end));
            }
            _ => {
                let head = format!("({counter} = {low}, {carried} = {start}) : (index, i64) -> (i64, index)");
                self.line(format_args!("{result}:2 = scf.while {head} {{"));
                let goes_on = self.op(format_args!("arith.cmpi slt, {counter}, {high} : index"));
                self.line(format_args!("scf.condition({goes_on}) {carried}, {counter} : i64, index\n  }} do {{\n  ^body({carried}: i64, {counter}: index):"));
                let (value, next) =
                    (self.inner(&[carried]), self.op(format_args!("arith.addi {counter}, {step} : index")));
                self.line(format_args!("scf.yield {next}, {value} : index, i64\n  }}"));
            }
        }
        result
    }

    /// Two blocks that meet again, with one value passed as an argument and one through memory.
    fn diamond(&mut self) -> String {
        let (condition, start, slot, id) =
            (self.condition(), self.pick(), self.op("memref.alloca() : memref<i64>"), self.count);
        self.line(format_args!(
            "memref.store {start}, {slot}[] : memref<i64>\n  cf.cond_br {condition}, ^left{id}, ^right{id}"
        ));
        let always_stores = self.random.bool();
        for side in ["left", "right"] {
            self.line(format_args!("^{side}{id}:"));
            let value = self.inner(&[]);
            if always_stores || self.random.bool() {
                self.line(format_args!("memref.store {value}, {slot}[] : memref<i64>"));
            }
            self.line(format_args!("cf.br ^join{id}({value} : i64)"));
        }
        let passed = self.name();
        self.line(format_args!("^join{id}({passed}: i64):"));
        let loaded = self.op(format_args!("memref.load {slot}[] : memref<i64>"));
        self.mix(&passed, &loaded)
    }

    fn element(&mut self, buffers: &[(String, &str)]) -> String {
        let [a, b] = self.one_of(&[
            ["%i", "%j"],
            ["%i", "%j"],
            ["%i", "%j"],
            ["%j", "%i"],
            ["%i", "3"],
            ["2", "3"],
            ["%i floordiv 2 + 1", "%j mod 3 + 1"],
        ]);
        let [da, db] = [(); 2].map(|()| self.one_of(&["", "", "", " + 1", " - 1"]));
        let (buffer, ty) = &buffers[self.random.usize(..buffers.len())];
        format!("{buffer}[{a}{da}, {b}{db}] : {ty}")
    }

    /// Nests over two buffers, one of which has a second name. Many of their dependences forbid fusion or tiling.
    fn nests(&mut self) -> String {
        let mut buffers = vec![
            (self.op(format_args!("memref.alloc() : {BUFFER}")), BUFFER),
            (self.op(format_args!("memref.alloc() : {BUFFER}")), BUFFER),
        ];
        let (limit, mut total) = (self.small_index(), self.pick());
        for (buffer, _) in buffers.clone() {
            self.line(format_args!("affine.for %i = 0 to {SIZE} {{ affine.for %j = 0 to {SIZE} {{"));
            let flat = self.op("affine.apply affine_map<(i, j) -> (i * 8 + j)>(%i, %j)");
            let (number, salt) = (self.op(format_args!("arith.index_cast {flat} : index to i64")), self.pick());
            let value = self.mix(&number, &salt);
            self.line(format_args!("affine.store {value}, {buffer}[%i, %j] : {BUFFER}\n  }} }}"));
        }
        if self.random.u8(..4) == 0 {
            let first = buffers[0].0.clone();
            buffers
                .push((self.op(format_args!("memref.cast {first} : {BUFFER} to memref<?x8xi64>")), "memref<?x8xi64>"));
        }
        let ranges = [
            "1 to 7",
            "1 to 7",
            "1 to 7",
            "1 to 7 step 2",
            "2 to 3",
            "4 to 2",
            &format!("1 to {limit}"),
            &format!("2 to {limit} step 2"),
        ];
        let (outer, inner) = (
            self.one_of(&ranges),
            self.one_of(&[ranges[0], ranges[0], ranges[3], ranges[6], "1 to affine_map<(i) -> (i)>(%i)"]),
        );
        for _ in 0..self.random.usize(1..4) {
            self.line(format_args!("affine.for %i = {outer} {{ affine.for %j = {inner} {{"));
            for _ in 0..self.random.usize(1..3) {
                let [a, b] = [(); 2]
                    .map(|()| self.element(&buffers))
                    .map(|element| self.op(format_args!("affine.load {element}")));
                let (value, target) = (self.mix(&a, &b), self.element(&buffers));
                self.line(format_args!("affine.store {value}, {target}"));
            }
            self.line("} }");
        }
        for (buffer, _) in &buffers[..2] {
            let sum = self.op(format_args!("affine.for %i = 0 to {} iter_args(%sum = {total}) -> i64 {{", SIZE * SIZE));
            let element = self.op(format_args!("affine.load {buffer}[%i floordiv 8, %i mod 8] : {BUFFER}"));
            let next = if self.random.bool() {
                self.mix("%sum", &element)
            } else {
                self.op(format_args!("arith.addi %sum, {element} : i64"))
            };
            self.line(format_args!("affine.yield {next} : i64\n  }}\n  memref.dealloc {buffer} : {BUFFER}"));
            total = sum;
        }
        total
    }

    fn statement(&mut self) {
        let value = match self.random.u8(..20) {
            0..4 if self.depth < 3 => self.structured(),
            4..6 if self.depth == 0 => self.diamond(),
            6..9 if self.depth == 0 => self.nests(),
            _ => self.arithmetic(),
        };
        self.scope.push(value);
    }

    fn function(&mut self, header: &str, arguments: &[&str], callees: &[&str]) {
        writeln!(self.text, "func.func {header} -> i64 {{").unwrap();
        self.scope = arguments.iter().map(|argument| argument.to_string()).collect();
        let first = self.constant(41, "i64");
        self.scope.push(first);
        (0..7).for_each(|_| self.statement());
        for callee in callees {
            let (a, b) = (self.pick(), self.pick());
            let result = self.op(format_args!("func.call {callee}({a}, {b}) : (i64, i64) -> i64"));
            self.scope.push(result);
            self.statement();
        }
        let total = self.checksum();
        writeln!(self.text, "  return {total} : i64\n}}").unwrap();
    }
}

pub fn program(seed: u64) -> String {
    let mut writer = Writer::new(seed);
    writer.text.push_str("func.func private @unused()\n");
    writer.function("private @leaf(%a: i64, %b: i64)", &["%a", "%b"], &[]);
    writer.function("@middle(%a: i64, %b: i64)", &["%a", "%b"], &["@leaf"]);
    writer.function("@main()", &[], &["@middle", "@leaf"][..1 + seed as usize % 2]);
    writer.text
}
