//! Random programs on small tensors. Each piece of text comes with a closure that does the same to plain vectors.

use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;

/// A tensor of `size` integers, or with size 0 an index below 3.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Var {
    id: usize,
    size: usize,
}

impl std::fmt::Display for Var {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "%v{}", self.id)
    }
}

type Values = HashMap<Var, Vec<i32>>;
type Step = Rc<dyn Fn(&mut Values)>;

/// What a region does, and what it gives.
#[derive(Clone)]
struct Body {
    steps: Vec<Step>,
    results: Vec<Var>,
}

impl Body {
    fn run(&self, values: &mut Values) -> Vec<Vec<i32>> {
        self.steps.iter().for_each(|step| step(values));
        read(values, &self.results)
    }
}

fn read(values: &Values, vars: &[Var]) -> Vec<Vec<i32>> {
    vars.iter().map(|var| values[var].clone()).collect()
}

fn bind(values: &mut Values, vars: &[Var], given: Vec<Vec<i32>>) {
    values.extend(vars.iter().copied().zip(given));
}

fn ty(var: &Var) -> String {
    if var.size == 0 { "index".into() } else { format!("tensor<{}xi32>", var.size) }
}

fn list(vars: &[Var]) -> String {
    vars.iter().join(", ")
}

fn types(vars: &[Var]) -> String {
    vars.iter().map(ty).join(", ")
}

fn typed(vars: &[Var]) -> String {
    format!("{} : {}", list(vars), types(vars))
}

fn declared(vars: &[Var]) -> String {
    vars.iter().map(|var| format!("{var}: {}", ty(var))).join(", ")
}

fn assigned(arguments: &[Var], initial: &[Var]) -> String {
    arguments.iter().zip(initial).map(|(argument, initial)| format!("{argument} = {initial}")).join(", ")
}

const SIZES: [usize; 3] = [2, 4, 8];
const EACH: &str = "affine_map<(i) -> (i)>";
const CONSTANTS: &str = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n\
    %c2 = arith.constant 2 : index\n%c3 = arith.constant 3 : index\n%three = arith.constant 3 : i32";

const HELPERS: &str = "
func.func private @digest(%start: i64, %tensor: tensor<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %tensor, %c0 : tensor<?xi32>
  %digest = affine.for %i = 0 to %size iter_args(%sum = %start) -> i64 {
    %element = tensor.extract %tensor[%i] : tensor<?xi32>
    %wide = arith.extsi %element : i32 to i64
    %prime = arith.constant 1000003 : i64
    %scaled = arith.muli %sum, %prime : i64
    %next = arith.addi %scaled, %wide : i64
    affine.yield %next : i64
  }
  return %digest : i64
}
memref.global @indices : memref<3xindex> = dense<[0, 1, 2]>
";

struct Generator {
    rng: Rng,
    text: String,
    count: usize,
    scope: Vec<Var>,
    steps: Vec<Step>,
    functions: Vec<(Vec<Var>, Body)>,
}

impl Generator {
    fn var(&mut self, size: usize) -> Var {
        self.count += 1;
        Var { id: self.count, size }
    }

    fn like(&mut self, vars: &[Var]) -> Vec<Var> {
        vars.iter().map(|var| self.var(var.size)).collect()
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.text, "{text}").unwrap();
    }

    /// `@` in the text stands for a name of its own.
    fn define(&mut self, size: usize, text: &str, meaning: impl Fn(&Values) -> Vec<i32> + 'static) -> Var {
        let var = self.var(size);
        self.line(text.replace("%@", &var.to_string()));
        self.finish(&[var], move |values| vec![meaning(values)]);
        var
    }

    fn finish(&mut self, results: &[Var], meaning: impl Fn(&mut Values) -> Vec<Vec<i32>> + 'static) {
        let results = results.to_vec();
        self.scope.extend(&results);
        self.steps.push(Rc::new(move |values| {
            let given = meaning(values);
            bind(values, &results, given);
        }));
    }

    /// Mostly a recent value.
    fn pick(&mut self, size: usize) -> Var {
        let known = self.scope.iter().rev().filter(|var| var.size == size).copied().collect_vec();
        let reach = if self.rng.bool() { 2 } else { 8 };
        match self.rng.choice(known.into_iter().take(reach)) {
            Some(var) if self.rng.u8(..10) > 0 => var,
            _ => self.fresh(size),
        }
    }

    fn any(&mut self) -> Var {
        let size = SIZES[self.rng.usize(..3)];
        self.pick(size)
    }

    fn several(&mut self) -> Vec<Var> {
        let (first, count) = (self.any(), self.rng.usize(..3));
        let more = (0..count).map(|_| if self.rng.bool() { self.pick(first.size) } else { self.any() }).collect_vec();
        [vec![first], more].concat()
    }

    fn fresh(&mut self, size: usize) -> Var {
        let (numbers, ty) = ((0..size.max(1)).map(|_| self.rng.i32(0..99)).collect_vec(), ty(&Var { id: 0, size }));
        let (text, numbers) = match (size, self.rng.bool()) {
            (0, true) => (format!("%@ = arith.constant {} : index", numbers[0] % 3), vec![numbers[0] % 3]),
            (0, false) => {
                let table = "%@.table = memref.get_global @indices : memref<3xindex>";
                (
                    format!("{table}\n%@ = memref.load %@.table[%c{}] : memref<3xindex>", numbers[0] % 3),
                    vec![numbers[0] % 3],
                )
            }
            (_, true) => (format!("%@ = arith.constant dense<{numbers:?}> : {ty}"), numbers),
            (_, false) => {
                let start = format!("%@.e = tensor.empty() : {ty}\n%@.x = arith.constant {} : i32", numbers[0]);
                (format!("{start}\n%@ = linalg.fill ins(%@.x : i32) outs(%@.e : {ty}) -> {ty}"), vec![numbers[0]; size])
            }
        };
        self.define(size, &text, move |_| numbers.clone())
    }

    /// `3 * input + other`, where the input may be reversed, and the other is a second input or the init.
    fn generic(&mut self, init: Var) -> Var {
        let (size, ty) = (init.size, ty(&init));
        let (input, second, is_reversed, updates) =
            (self.pick(size), self.pick(size), self.rng.bool(), self.rng.bool());
        let map = if is_reversed { format!("affine_map<(i) -> ({} - i)>", size - 1) } else { EACH.into() };
        let text = format!(
            "%@ = linalg.generic {{indexing_maps = [{map}, {EACH}, {EACH}], iterator_types = [\"parallel\"]}} \
             ins({}) outs({init} : {ty}) {{\n^bb0(%a: i32, %b: i32, %out: i32):\n%m = arith.muli %a, %three : i32\n\
             %s = arith.addi %m, {} : i32\nlinalg.yield %s : i32\n}} -> {ty}",
            typed(&[input, second]),
            if updates { "%out" } else { "%b" },
        );
        self.define(size, &text, move |values| {
            let (input, other) = (&values[&input], &values[if updates { &init } else { &second }]);
            (0..size)
                .map(|i| input[if is_reversed { size - 1 - i } else { i }].wrapping_mul(3).wrapping_add(other[i]))
                .collect()
        })
    }

    fn extract_slice(&mut self, whole: Var, (offset, stride): (Var, usize)) -> Var {
        let size = whole.size / 2 / stride;
        let text = format!(
            "%@ = tensor.extract_slice {whole}[{offset}] [{size}] [{stride}] : {} to tensor<{size}xi32>",
            ty(&whole)
        );
        self.define(size, &text, move |values| {
            (0..size).map(|i| values[&whole][values[&offset][0] as usize + i * stride]).collect()
        })
    }

    fn insert_slice(&mut self, part: Var, whole: Var, (offset, stride): (Var, usize)) {
        let text = format!(
            "%@ = tensor.insert_slice {part} into {whole}[{offset}] [{}] [{stride}] : {} into {}",
            part.size,
            ty(&part),
            ty(&whole)
        );
        self.define(whole.size, &text, move |values| {
            let mut result = values[&whole].clone();
            (0..part.size).for_each(|i| result[values[&offset][0] as usize + i * stride] = values[&part][i]);
            result
        });
    }

    fn slices(&mut self, depth: usize) {
        let (size, stride) = [(8, 1), (8, 2), (4, 1)][self.rng.usize(..3)];
        let (whole, at) = (self.pick(size), (self.pick(0), stride));
        let part = match self.rng.u8(..4) {
            0 => {
                self.extract_slice(whole, at);
                return;
            }
            1 => self.pick(size / 2 / stride),
            _ => {
                let part = self.extract_slice(whole, at);
                if depth > 0 && self.rng.bool() { self.repeat(&[part], depth)[0] } else { self.generic(part) }
            }
        };
        self.insert_slice(part, whole, at);
    }

    fn element(&mut self) {
        let (from, to, [read, written]) = (self.any(), self.any(), [(); 2].map(|()| self.rng.usize(..2)));
        let text = format!(
            "%@.x = tensor.extract {from}[%c{read}] : {}\n%@.y = arith.addi %@.x, %three : i32\n%@ = tensor.insert %@.y into {to}[%c{written}] : {}",
            ty(&from),
            ty(&to)
        );
        self.define(to.size, &text, move |values| {
            let mut result = values[&to].clone();
            result[written] = values[&from][read].wrapping_add(3);
            result
        });
    }

    fn reshaping(&mut self) {
        let (a, b) = (self.pick(4), self.pick(4));
        let (four, square) = (ty(&a), "tensor<2x2xi32>");
        match self.rng.u8(..4) {
            0 => {
                let text = format!("%@ = tensor.concat dim(0) {a}, {b} : ({four}, {four}) -> tensor<8xi32>");
                self.define(8, &text, move |values| read(values, &[a, b]).concat())
            }
            1 => {
                let text = format!(
                    "%@ = tensor.pad {a} low[1] high[3] {{\n^bb0(%i: index):\ntensor.yield %three : i32\n}} : {four} to tensor<8xi32>"
                );
                self.define(8, &text, move |values| [&[3], &values[&a][..], &[3; 3]].concat())
            }
            2 => self.define(4, &format!("%@ = arith.subi {a}, {b} : {four}"), move |values| {
                values[&a].iter().zip(&values[&b]).map(|(a, b)| a.wrapping_sub(*b)).collect()
            }),
            _ => {
                let expand = |name, var| {
                    format!("%@.{name} = tensor.expand_shape {var} [[0, 1]] output_shape [2, 2] : {four} into {square}")
                };
                let text = format!(
                    "{}\n{}\n%@.t = linalg.transpose ins(%@.a : {square}) outs(%@.b : {square}) permutation = [1, 0]\n\
                     %@ = tensor.collapse_shape %@.t [[0, 1]] : {square} into {four}",
                    expand("a", a),
                    expand("b", b)
                );
                self.define(4, &text, move |values| [0, 2, 1, 3].map(|i| values[&a][i]).to_vec())
            }
        };
    }

    /// Writes the ops of a region. Its results have the sizes of `like`.
    fn body(&mut self, arguments: &[Var], like: &[Var], depth: usize) -> Body {
        let (outer, known) = (std::mem::take(&mut self.steps), self.scope.len());
        self.scope.extend(arguments);
        (0..self.rng.usize(..4)).for_each(|_| self.statement(depth - 1));
        let results = like.iter().map(|var| self.pick(var.size)).collect();
        self.scope.truncate(known);
        Body { steps: std::mem::replace(&mut self.steps, outer), results }
    }

    /// A condition that holds if the index is not zero.
    fn condition(&mut self) -> (Var, String) {
        let (index, name) = (self.pick(0), self.var(0));
        self.line(format_args!("{name} = arith.cmpi ne, {index}, %c0 : index"));
        (index, name.to_string())
    }

    fn choose(&mut self, depth: usize) {
        let ((index, condition), like) = (self.condition(), self.several());
        let (results, has_branches) = (self.like(&like), self.rng.u8(..4) == 0);
        let arms = if has_branches {
            let joined = self.like(&like);
            self.line(format_args!(
                "{} = scf.execute_region -> ({}) {{\ncf.cond_br {condition}, ^arm0, ^arm1",
                list(&results),
                types(&like)
            ));
            let arms = [0, 1].map(|arm| {
                self.line(format_args!("^arm{arm}:"));
                let body = self.body(&[], &like, depth);
                self.line(format_args!("cf.br ^join({})", typed(&body.results)));
                body
            });
            self.line(format_args!("^join({}):\nscf.yield {}\n}}", declared(&joined), typed(&joined)));
            arms
        } else {
            self.line(format_args!("{} = scf.if {condition} -> ({}) {{", list(&results), types(&like)));
            ["} else {", "}"].map(|after| {
                let body = self.body(&[], &like, depth);
                self.line(format_args!("scf.yield {}\n{after}", typed(&body.results)));
                body
            })
        };
        self.finish(&results, move |values| arms[usize::from(values[&index][0] == 0)].run(values));
    }

    fn select(&mut self) {
        let ((index, condition), a) = (self.condition(), self.any());
        let (b, ty) = (self.pick(a.size), ty(&a));
        self.define(a.size, &format!("%@ = arith.select {condition}, {a}, {b} : {ty}"), move |values| {
            values[if values[&index][0] == 0 { &b } else { &a }].clone()
        });
    }

    /// A loop of up to two rounds, in one of three forms.
    fn repeat(&mut self, initial: &[Var], depth: usize) -> Vec<Var> {
        let (rounds, counter, initial) = (self.pick(0), self.var(0), initial.to_vec());
        let [arguments, others, results] = [(); 3].map(|()| self.like(&initial));
        let (names, types, form) = (list(&results), types(&initial), self.rng.u8(..4));
        let test = format!("{counter}.go = arith.cmpi slt, {counter}.i, {rounds} : index");
        self.line(match form {
            0 => format!(
                "{counter}.last, {names} = scf.while ({counter}.i = %c0, {}) : (index, {types}) -> (index, {types}) {{\n{test}\n\
                 scf.condition({counter}.go) {counter}.i, {} : index, {types}\n}} do {{\n^bb0({counter}: index, {}):",
                assigned(&others, &initial),
                list(&others),
                declared(&arguments)
            ),
            1 => format!(
                "{names} = scf.execute_region -> ({types}) {{\ncf.br ^head(%c0, {} : index, {types})\n^head({counter}.i: index, {}):\n{test}\n\
                 cf.cond_br {counter}.go, ^body({counter}.i, {} : index, {types}), ^exit\n^exit:\nscf.yield {}\n^body({counter}: index, {}):",
                list(&initial),
                declared(&others),
                list(&others),
                typed(&others),
                declared(&arguments)
            ),
            _ => format!("{names} = scf.for {counter} = %c0 to {rounds} step %c1 iter_args({}) -> ({types}) {{", assigned(&arguments, &initial)),
        });
        let body = self.body(&[&arguments[..], &[counter]].concat(), &initial, depth);
        let (step, next) = (
            format!("{counter}.next = arith.addi {counter}, %c1 : index"),
            format!("{counter}.next, {} : index, {types}", list(&body.results)),
        );
        self.line(match form {
            0 => format!("{step}\nscf.yield {next}\n}}"),
            1 => format!("{step}\ncf.br ^head({next})\n}}"),
            _ => format!("scf.yield {}\n}}", typed(&body.results)),
        });
        self.finish(&results, move |values| {
            (0..values[&rounds][0]).fold(read(values, &initial), |carried, round| {
                bind(values, &arguments, carried);
                values.insert(counter, vec![round]);
                body.run(values)
            })
        });
        results
    }

    /// Two threads, each of which replaces its half.
    fn share(&mut self, depth: usize) {
        let (initial, [thread, shared, half, result]) = (self.pick(8), [0, 8, 4, 8].map(|size| self.var(size)));
        let (slice, whole) = (format!("{shared}[{thread}.at] [4] [1]"), ty(&shared));
        self.line(format_args!(
            "{result} = scf.forall ({thread}) in (2) shared_outs({shared} = {initial}) -> {whole} {{\n\
             {thread}.at = affine.apply affine_map<(i) -> (i * 4)>({thread})\n{half} = tensor.extract_slice {slice} : {whole} to tensor<4xi32>"
        ));
        let body = self.body(&[shared, thread, half], &[half], depth);
        self.line(format_args!("scf.forall.in_parallel {{\ntensor.parallel_insert_slice {} into {slice} : tensor<4xi32> into {whole}\n}}\n}}", body.results[0]));
        self.finish(&[result], move |values| {
            values.insert(shared, values[&initial].clone());
            let run = |number: usize| {
                values.extend([(thread, vec![number as i32]), (half, values[&initial][number * 4..][..4].to_vec())]);
                body.run(values).concat()
            };
            vec![(0..2).flat_map(run).collect()]
        });
    }

    fn call(&mut self) {
        let Some((number, (parameters, body))) = self.rng.choice(self.functions.clone().into_iter().enumerate()) else {
            return;
        };
        let (arguments, results) =
            (parameters.iter().map(|it| self.pick(it.size)).collect_vec(), self.like(&body.results));
        self.line(format_args!(
            "{} = func.call @f{number}({}) : ({}) -> ({})",
            list(&results),
            list(&arguments),
            types(&arguments),
            types(&results)
        ));
        self.finish(&results, move |values| {
            let mut own = parameters.iter().copied().zip(read(values, &arguments)).collect();
            body.run(&mut own)
        });
    }

    fn statement(&mut self, depth: usize) {
        match self.rng.u8(..if depth == 0 { 9 } else { 14 }) {
            0 | 1 => {
                let init = self.any();
                self.generic(init);
            }
            2..=4 => self.slices(depth),
            5 => self.element(),
            6 => self.reshaping(),
            7 => self.select(),
            8 => self.call(),
            9 | 10 => self.choose(depth),
            11 => self.share(depth),
            _ => {
                let initial = self.several();
                self.repeat(&initial, depth);
            }
        }
    }

    fn function(&mut self) {
        let sizes = |this: &mut Self| (0..this.rng.usize(1..4)).map(|_| [4, 4, 8][this.rng.usize(..3)]).collect_vec();
        let [parameters, like] =
            [sizes(self), sizes(self)].map(|sizes| sizes.into_iter().map(|size| self.var(size)).collect_vec());
        let (visibility, number) = (if self.rng.bool() { "private" } else { "" }, self.functions.len());
        self.line(format_args!(
            "func.func {visibility} @f{number}({}) -> ({}) {{\n{CONSTANTS}",
            declared(&parameters),
            types(&like)
        ));
        let body = self.body(&parameters, &like, 2);
        self.line(format_args!("return {}\n}}", typed(&body.results)));
        self.functions.push((parameters, body));
    }
}

/// A program, and what its `main` must return.
pub fn program(seed: u64) -> (String, i64) {
    let (scope, steps, functions) = Default::default();
    let mut g = Generator { rng: Rng::with_seed(seed), text: HELPERS.into(), count: 0, scope, steps, functions };
    (0..2).for_each(|_| g.function());
    g.line(format_args!("func.func @main() -> i64 {{\n{CONSTANTS}\n%d0 = arith.constant 0 : i64"));
    (0..8).for_each(|_| g.statement(2));
    let results = [g.several(), g.several()].concat();
    for (number, result) in results.iter().enumerate() {
        g.line(format_args!("%r{number} = tensor.cast {result} : {} to tensor<?xi32>", ty(result)));
        g.line(format_args!("%d{} = call @digest(%d{number}, %r{number}) : (i64, tensor<?xi32>) -> i64", number + 1));
    }
    g.line(format_args!("return %d{} : i64\n}}", results.len()));
    let elements = Body { steps: g.steps, results }.run(&mut Values::new()).concat();
    (g.text, elements.into_iter().fold(0, |sum: i64, element| sum.wrapping_mul(1000003).wrapping_add(element.into())))
}
