//! Small programs of nests that feed each other: maps, stencils and reductions, over buffers that are mostly temporary.

use super::{BUFFER, Writer};

struct Chain {
    writer: Writer,
    /// Each has been filled.
    buffers: Vec<String>,
    total: String,
}

impl Chain {
    /// Mostly the last one.
    fn buffer(&mut self) -> String {
        let back = self.writer.one_of(&[0, 0, 0, 1, 1, 2]).min(self.buffers.len() - 1);
        self.buffers[self.buffers.len() - 1 - back].clone()
    }

    /// An element at `%i` and `%j`. A neighbour may be taken if the loops leave a `margin`.
    fn element(&mut self, buffer: &str, margin: bool) -> String {
        let plain = [["%i", "%j"]; 6];
        let odd = [["%j", "%i"], ["%j", "%i"], ["%i", "3"], ["2", "%j"], ["%i", "%i"], ["7 - %i", "%j floordiv 2 + 1"]];
        let [a, b] = self.writer.one_of(&[plain, odd].concat());
        let shifts: &[&str] = if margin { &["", "", "", " + 1", " - 1"] } else { &[""] };
        let [da, db] = [(); 2].map(|()| self.writer.one_of(shifts));
        format!("{buffer}[{a}{da}, {b}{db}] : {BUFFER}")
    }

    /// Something that depends on both counters, and on a few elements.
    fn value(&mut self, margin: bool) -> String {
        let flat = self.writer.op("affine.apply affine_map<(i, j) -> (i * 8 + j)>(%i, %j)");
        let mut value = self.writer.op(format_args!("arith.index_cast {flat} : index to i64"));
        for _ in 0..self.writer.one_of(&[0, 1, 1, 1, 2, 3]).min(3 * self.buffers.len()) {
            let buffer = self.buffer();
            let element = self.element(&buffer, margin);
            let loaded = self.writer.op(format_args!("affine.load {element}"));
            value = self.writer.mix(&loaded, &value);
        }
        value
    }

    /// The ranges of two loops, and whether they leave a margin.
    fn ranges(&mut self) -> ([&'static str; 2], bool) {
        let inside = ["1 to 7", "1 to 7", "1 to 7", "1 to 7", "2 to 6", "1 to 7 step 2", "1 to %n", "3 to 3"];
        let inner = [&inside[..], &["1 to affine_map<(i) -> (i)>(%i)"]].concat();
        match self.writer.random.bool() {
            true => (["0 to 8"; 2], false),
            false => ([self.writer.one_of(&inside), self.writer.one_of(&inner)], true),
        }
    }

    fn fill(&mut self) {
        let buffer = self.writer.op(format_args!("memref.alloc() : {BUFFER}"));
        let (range, at) = self.writer.one_of(&[("0 to 8", "%i, %j"), ("0 to 8", "%j, %i"), ("1 to 7", "")]);
        if at.is_empty() {
            self.writer.line("affine.for %i = 1 to 9 { affine.for %j = 0 to 8 {");
            self.writer.line(format_args!("affine.store {}, {buffer}[%i - 1, %j] : {BUFFER} }} }}", self.total));
        } else {
            self.writer.line(format_args!("affine.for %i = {range} {{ affine.for %j = {range} {{"));
            let value = self.value(false);
            self.writer.line(format_args!("affine.store {value}, {buffer}[{at}] : {BUFFER} }} }}"));
        }
        self.buffers.push(buffer);
    }

    /// A store in the outer loop alone.
    fn aside(&mut self) {
        if self.writer.random.u8(..8) == 0 {
            let (buffer, at) = (self.buffer(), self.writer.one_of(&["%i, 2", "3, %i", "4, 4"]));
            self.writer.line(format_args!("affine.store {}, {buffer}[{at}] : {BUFFER}", self.total));
        }
    }

    fn update(&mut self) {
        let ([outer, inner], margin) = self.ranges();
        self.writer.line(format_args!("affine.for %i = {outer} {{"));
        self.aside();
        self.writer.line(format_args!("affine.for %j = {inner} {{"));
        let is_guarded = self.writer.random.u8(..6) == 0;
        self.writer.line(if is_guarded { "affine.if affine_set<(i, j) : (i + j - 6 >= 0)>(%i, %j) {" } else { "" });
        let (value, target) = (self.value(margin), self.buffer());
        let target = self.element(&target, margin);
        self.writer.line(format_args!("affine.store {value}, {target} {}", if is_guarded { "} }" } else { "}" }));
        self.aside();
        self.writer.line("}");
    }

    /// Adds each row up in memory, from a new start or from what is there.
    fn accumulate(&mut self) {
        let (([outer, inner], margin), target) = (self.ranges(), self.buffer());
        let cell = format!("{target}[{}] : {BUFFER}", self.writer.one_of(&["%i, 3", "2, %i", "%i, %i"]));
        self.writer.line(format_args!("affine.for %i = {outer} {{"));
        if self.writer.random.bool() {
            self.writer.line(format_args!("affine.store {}, {cell}", self.total));
        }
        self.writer.line(format_args!("affine.for %j = {inner} {{"));
        let old = self.writer.op(format_args!("affine.load {cell}"));
        // Mostly the buffer is its own only input.
        let all = std::mem::take(&mut self.buffers);
        self.buffers =
            all.iter().filter(|buffer| **buffer != target || self.writer.random.u8(..8) == 0).cloned().collect();
        let value = self.value(margin);
        self.buffers = all;
        let new = self.writer.mix(&old, &value);
        self.writer.line(format_args!("affine.store {new}, {cell} }} }}"));
    }

    /// Mixes into the total what `value` gives in each round. It may start from the total, or be independent of it.
    fn sum(&mut self, [outer, inner]: [&str; 2], value: impl FnOnce(&mut Self) -> String) {
        let start = if self.writer.random.bool() { self.total.clone() } else { "%one".into() };
        let sum = self.writer.op(format_args!("affine.for %i = {outer} iter_args(%rows = {start}) -> i64 {{"));
        let row = self.writer.op(format_args!("affine.for %j = {inner} iter_args(%sum = %rows) -> i64 {{"));
        let value = value(self);
        let next = self.writer.mix("%sum", &value);
        self.writer.line(format_args!("affine.yield {next} : i64 }}\n  affine.yield {row} : i64 }}"));
        self.writer.scope.push(sum);
    }

    fn step(&mut self) {
        match self.writer.random.u8(..16) {
            0..5 => self.fill(),
            5..9 => self.update(),
            9..11 => self.accumulate(),
            11..14 => {
                let (ranges, margin) = self.ranges();
                self.sum(ranges, |chain| chain.value(margin));
            }
            14 => {
                let buffer = self.buffer();
                self.total = self.writer.op(format_args!("memref.load {buffer}[%n, %n] : {BUFFER}"));
                self.writer.scope.push(self.total.clone());
            }
            _ => {
                let (buffer, value) = (self.buffer(), self.writer.scope.last().cloned().unwrap_or_default());
                self.writer.line(format_args!("memref.store {value}, {buffer}[%n, %n] : {BUFFER}"));
            }
        }
    }
}

pub fn chain(seed: u64) -> String {
    let mut chain = Chain { writer: Writer::new(seed), buffers: Vec::new(), total: "%one".into() };
    chain.writer.scope.push("%one".into());
    chain.writer.line("func.func @chain(%n: index, %one: i64) -> i64 {");
    chain.fill();
    (0..chain.writer.random.usize(1..5)).for_each(|_| chain.step());
    let ranges = chain.ranges();
    chain.sum(ranges.0, |chain| chain.value(ranges.1));
    for buffer in chain.buffers.clone() {
        if chain.writer.random.u8(..3) == 0 {
            chain.sum(["0 to 8"; 2], |chain| chain.writer.op(format_args!("affine.load {buffer}[%i, %j] : {BUFFER}")));
        }
        chain.writer.line(format_args!("memref.dealloc {buffer} : {BUFFER}"));
    }
    let mut writer = chain.writer;
    let total = writer.checksum();
    writer.line(format_args!("return {total} : i64\n}}\nfunc.func @main() -> i64 {{"));
    let (limit, one) = (writer.random.i64(0..8), writer.constant(1, "i64"));
    let limit = writer.constant(limit, "index");
    let result = writer.op(format_args!("func.call @chain({limit}, {one}) : (index, i64) -> i64"));
    writer.line(format_args!("return {result} : i64\n}}"));
    writer.text
}
