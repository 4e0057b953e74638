//! Variables in memory, in blocks that branch anywhere.

use super::Writer;

const SLOT: &str = "memref<i64>";

impl Writer {
    fn access_some(&mut self, slots: &[String]) {
        for _ in 0..self.random.usize(..4) {
            let slot = &slots[self.random.usize(..slots.len())];
            let value =
                if self.random.bool() { self.op(format_args!("memref.load {slot}[] : {SLOT}")) } else { self.pick() };
            let (other, target) = (self.pick(), &slots[self.random.usize(..slots.len())]);
            let value = if self.random.bool() { self.mix(&value, &other) } else { value };
            self.line(format_args!("memref.store {value}, {target}[] : {SLOT}"));
        }
    }

    fn new_slot(&mut self) -> String {
        let (slot, first) = (self.op(format_args!("memref.alloca() : {SLOT}")), self.pick());
        self.line(format_args!("memref.store {first}, {slot}[] : {SLOT}"));
        slot
    }
}

/// Each block passes on a count, and goes back only while that is small.
pub fn slots(seed: u64) -> String {
    let mut w = Writer::new(seed);
    let blocks = w.random.usize(1..12);
    w.line("func.func @main() -> i64 {");
    let [one, four, most] = [1, 4, 60].map(|value| w.constant(value, "i64"));
    w.scope.extend([one.clone(), four]);
    let mut slots: Vec<String> = (0..3).map(|_| w.new_slot()).collect();
    w.line(format_args!("cf.br ^b0({one} : i64)"));
    for block in 0..blocks {
        w.line(format_args!("^b{block}(%count{block}: i64):"));
        w.scope.truncate(2);
        w.scope.push(format!("%count{block}"));
        // The first of these blocks dominates the others, and may be in a loop.
        slots.extend((block == 0).then(|| w.new_slot()));
        w.access_some(&slots);
        let (count, mask) = (w.op(format_args!("arith.addi %count{block}, {one} : i64")), w.random.i64(1..8));
        let mask = w.constant(mask, "i64");
        let bits = w.op(format_args!("arith.andi {count}, {mask} : i64"));
        let is_turn = w.op(format_args!("arith.cmpi ne, {bits}, {mask} : i64"));
        let is_early = w.op(format_args!("arith.cmpi slt, {count}, {most} : i64"));
        let (jumps, target) = (w.op(format_args!("arith.andi {is_turn}, {is_early} : i1")), w.random.usize(..=blocks));
        w.line(format_args!("cf.cond_br {jumps}, ^b{target}({count} : i64), ^b{}({count} : i64)", block + 1));
    }
    w.line(format_args!("^b{blocks}(%total: i64):"));
    let total = slots[w.random.usize(..3)..].iter().fold("%total".to_owned(), |total, slot| {
        let value = w.op(format_args!("memref.load {slot}[] : {SLOT}"));
        w.mix(&total, &value)
    });
    w.line(format_args!("return {total} : i64\n}}"));
    w.text
}
