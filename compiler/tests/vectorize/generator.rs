//! A program of one random `linalg.generic`. Its numbers are small and whole, so no rounding can tell two orders apart.

use fastrand::Rng;
use itertools::Itertools;

const SIZES: [i64; 10] = [1, 2, 3, 7, 8, 16, 19, 33, 70, 150];
const MOST_ROUNDS: i64 = 600_000;

/// An operand: the text and the size of each index.
type Operand = Vec<(String, i64)>;

struct Writer<'a> {
    rng: &'a mut Rng,
    sizes: Vec<i64>,
    element: &'static str,
    is_dynamic: bool,
}

fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|place| format!("{prefix}{place}")).join(", ")
}

impl Writer<'_> {
    fn is_float(&self) -> bool {
        self.element.starts_with('f')
    }

    fn ty(&self, operand: &Operand, is_dynamic: bool) -> String {
        let sizes = operand.iter().map(|(_, size)| if is_dynamic { "?x".into() } else { format!("{size}x") });
        format!("tensor<{}{}>", sizes.format(""), self.element)
    }

    fn plain(&mut self, mut loops: Vec<usize>) -> Operand {
        (self.rng.u8(..3) == 0).then(|| self.rng.shuffle(&mut loops));
        loops.into_iter().map(|counter| (format!("d{counter}"), self.sizes[counter])).collect()
    }

    /// An input with a window, a stride, a reversal or a repetition in some indices.
    fn twisted(&mut self) -> Operand {
        let index = |_| {
            let [a, b] = [0; 2].map(|_| self.rng.usize(..self.sizes.len()));
            let (size, other) = (self.sizes[a], self.sizes[b]);
            match self.rng.u8(..5) {
                0 => (format!("d{a} + d{b}"), size + other - 1),
                1 => (format!("d{a} * 2 + 1"), size * 2),
                2 => (format!("{} - d{a}", size - 1), size),
                3 => (format!("d{a} floordiv 2"), size),
                _ => (format!("d{a}"), size),
            }
        };
        (0..2).map(index).collect()
    }

    fn convert(&self, from: &str, to: &str) -> String {
        let op = match self.element {
            "i64" => return format!("{to} = arith.extsi {from} : i32 to i64"),
            "i32" => "bitcast",
            "i8" | "i16" => "trunci",
            _ => "sitofp",
        };
        format!("{to} = arith.{op} {from} : i32 to {}", self.element)
    }

    /// Makes a tensor of numbers from -2 to 2, by loops that no pass changes.
    fn fill(&mut self, name: &str, operand: &Operand) -> String {
        let terms = (0..operand.len())
            .map(|place| format!("d{place} * {} + d{place} floordiv 3 + ", self.rng.u8(1..5)))
            .join("");
        let (arguments, rank) = ((0..operand.len()).map(|place| format!("%i{place}: index")).join(", "), operand.len());
        format!(
            "{name} = tensor.generate {{
^bb0({arguments}):
  %at = affine.apply affine_map<({}) -> (({terms}1) mod 5 - 2)>({})
  %whole = arith.index_cast %at : index to i32
  {}
  tensor.yield %element : {}
}} : {}\n",
            names("d", rank),
            names("%i", rank),
            self.convert("%whole", "%element"),
            self.element,
            self.ty(operand, false)
        )
    }

    /// Ops that give `%extra` from a counter: a division, an element of `%table`, or just the number.
    fn extra(&mut self) -> String {
        let (counter, element) = (self.rng.usize(..self.sizes.len()), self.element);
        let number = match self.rng.u8(..4) {
            0 => {
                format!("%left = arith.subi %size{counter}, %i : index\n%n = arith.divui %size{counter}, %left : index")
            }
            1 => format!("%n = arith.subi %size{counter}, %i : index"),
            2 => "%n = arith.andi %i, %size0 : index".into(),
            _ => "%n = arith.addi %i, %size0 : index".into(),
        };
        let value = match self.rng.bool() {
            true => format!("%extra = tensor.extract %table[%n] : tensor<400x{element}>"),
            false => format!("%whole = arith.index_cast %n : index to i32\n{}", self.convert("%whole", "%extra")),
        };
        format!("%i = linalg.index {counter} : index\n{number}\n{value}\n")
    }

    fn body(&mut self, inputs: usize, inits: usize) -> String {
        let (element, kind) = (self.element, if self.is_float() { "f" } else { "i" });
        let mut body = format!("%t0 = arith.mul{kind} %x0, %x1 : {element}\n");
        let mut terms = (2..inputs).map(|input| format!("%x{input}")).collect_vec();
        if self.rng.u8(..4) == 0 && self.sizes.iter().product::<i64>() < 20_000 {
            body += &self.extra();
            terms.push("%extra".into());
        }
        for (place, term) in terms.iter().enumerate() {
            body += &format!("%t{} = arith.add{kind} %t{place}, {term} : {element}\n", place + 1);
        }
        for init in 0..inits {
            let (old, term) = (format!("%x{}", inputs + init), format!("%t{}", terms.len()));
            let step = match (self.rng.u8(..7), self.is_float()) {
                (0, true) => format!("maximumf {old}, {term}"),
                (0, false) => format!("minsi {term}, {old}"),
                (1, _) => format!("sub{kind} {term}, {old}"),
                (2, _) => format!("add{kind} {term}, {term}"),
                (3 | 4, true) => format!("addf {old}, {term} fastmath<reassoc>"),
                _ => format!("add{kind} {old}, {term}"),
            };
            body += &format!("%y{init} = arith.{step} : {element}\n");
        }
        format!("{body}linalg.yield {} : {}", names("%y", inits), vec![element; inits].join(", "))
    }

    /// Mixes each element of `%r#place` into `%sum{place}`.
    fn digest(&self, place: usize, operand: &Operand) -> String {
        let (ty, rank, element) = (self.ty(operand, self.is_dynamic), operand.len(), self.element);
        let (mut below, mut indices) = (1, String::new());
        for (dimension, (_, size)) in operand.iter().enumerate().rev() {
            indices +=
                &format!("%i{dimension} = affine.apply affine_map<(n) -> (n floordiv {below} mod {size})>(%n)\n");
            below *= size;
        }
        let widen = if self.is_float() {
            "fptosi"
        } else if element == "i64" {
            "bitcast"
        } else {
            "extsi"
        };
        format!(
            "%sum{} = affine.for %n = 0 to {below} iter_args(%sum = %sum{place}) -> i64 {{
  {indices}%element = tensor.extract %r#{place}[{}] : {ty}
  %whole = arith.{widen} %element : {element} to i64
  %scaled = arith.muli %sum, %prime : i64
  %next = arith.addi %scaled, %whole : i64
  affine.yield %next : i64
}}\n",
            place + 1,
            names("%i", rank)
        )
    }
}

pub fn program(rng: &mut Rng) -> String {
    let (count, reduces) = (rng.usize(1..=4), rng.u8(..4) > 0);
    let mut sizes = Vec::new();
    while sizes.is_empty() || sizes.iter().product::<i64>() > MOST_ROUNDS {
        sizes = (0..count).map(|_| SIZES[rng.usize(..SIZES.len())]).collect();
    }
    let (reductions, parallel): (Vec<_>, Vec<_>) = (0..count).partition(|_| reduces && rng.u8(..5) < 2);
    let element = ["f32", "f32", "f64", "i32", "i8", "i16", "i64"][rng.usize(..7)];
    let mut writer = Writer { is_dynamic: rng.u8(..3) == 0, rng, sizes, element };

    // As in a contraction, the first two inputs have all reductions, and each lacks some of the other loops.
    let sides =
        (0..count).map(|counter| if reductions.contains(&counter) { 4 } else { writer.rng.u8(..5) }).collect_vec();
    let side = |own| (0..count).filter(|counter| sides[*counter] == 4 || sides[*counter] % 2 == own).collect_vec();
    let mut operands = vec![writer.plain(side(0)), writer.plain(side(1))];
    if writer.rng.u8(..3) == 0 {
        operands.insert(writer.rng.usize(..3), writer.twisted());
    }
    let (inputs, inits) = (operands.len(), 1 + usize::from(writer.rng.u8(..5) == 0));
    operands.extend((0..inits).map(|_| writer.plain(parallel.clone())));

    let types = operands.iter().map(|operand| writer.ty(operand, writer.is_dynamic)).collect_vec();
    let maps = operands
        .iter()
        .map(|it| format!("affine_map<({}) -> ({})>", names("d", count), it.iter().map(|it| &it.0).join(", ")));
    let iterators =
        (0..count).map(|counter| if reductions.contains(&counter) { "\"reduction\"" } else { "\"parallel\"" });
    let [ins, outs] = [0..inputs, inputs..operands.len()].map(|range| {
        format!("{} : {}", range.clone().map(|place| format!("%a{place}")).join(", "), types[range].join(", "))
    });
    let bounds =
        writer.sizes.iter().enumerate().map(|(place, size)| format!("%size{place} = arith.constant {size} : index\n"));
    let (bounds, results) = (bounds.collect::<String>(), types[inputs..].join(", "));
    let (mut fill, init) = (String::new(), format!("%a{inputs}"));
    let outs = if writer.rng.u8(..3) == 0 {
        fill = format!("%three = arith.constant 3 : i32\n{}\n", writer.convert("%three", "%start"));
        fill += &format!("%filled = linalg.fill ins(%start : {element}) outs({init} : {0}) -> {0}\n", types[inputs]);
        outs.replace(&init, "%filled")
    } else {
        outs
    };
    let mut text = format!(
        "func.func @kernel(%table: tensor<400x{element}> {{llvm.noalias}}, {}) -> ({results}) {{
{bounds}{fill}%r:{inits} = linalg.generic {{indexing_maps = [{}], iterator_types = [{}]}} ins({ins}) outs({outs}) {{
^bb0({}):
{}
}} -> ({results})
return {} : {results}
}}
func.func @main() -> i64 {{
%sum0 = arith.constant 0 : i64
%prime = arith.constant 1000003 : i64\n",
        types.iter().enumerate().map(|(place, ty)| format!("%a{place}: {ty} {{llvm.noalias}}")).join(", "),
        maps.format(", "),
        iterators.format(", "),
        (0..operands.len()).map(|place| format!("%x{place}: {element}")).join(", "),
        writer.body(inputs, inits),
        names("%r#", inits),
    );
    text += &writer.fill("%table", &vec![(String::new(), 400)]);
    for (place, operand) in operands.iter().enumerate() {
        text += &writer.fill(&format!("%f{place}"), operand);
        text += &format!("%a{place} = tensor.cast %f{place} : {} to {}\n", writer.ty(operand, false), types[place]);
    }
    let arguments = names("%a", operands.len());
    text += &format!(
        "%r:{inits} = call @kernel(%table, {arguments}) : (tensor<400x{element}>, {}) -> ({results})\n",
        types.join(", ")
    );
    text.extend(operands[inputs..].iter().enumerate().map(|(place, operand)| writer.digest(place, operand)));
    text + &format!("return %sum{inits} : i64\n}}\n")
}
