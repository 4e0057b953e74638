//! Programs that move, reduce, mask and transfer small vectors, each op mostly on the result of the one before.

use itertools::Itertools;

use super::{BUFFER, Writer};

/// A vector, or without dimensions a number.
#[derive(Clone)]
struct Vector {
    name: String,
    shape: Vec<usize>,
}

fn type_of(shape: &[usize], element: &str) -> String {
    if shape.is_empty() { element.into() } else { format!("vector<{}x{element}>", shape.iter().join("x")) }
}

fn ty(shape: &[usize]) -> String {
    type_of(shape, "i64")
}

fn count(shape: &[usize]) -> usize {
    shape.iter().product()
}

fn pick(shape: &[usize], dims: &[usize]) -> Vec<usize> {
    dims.iter().map(|dim| shape[*dim]).collect()
}

fn map(rank: usize, results: impl Iterator<Item = String>) -> String {
    format!("affine_map<({}) -> ({})>", (0..rank).map(|dim| format!("d{dim}")).join(", "), results.format(", "))
}

const KINDS: &[&str] = &["add", "add", "mul", "minui", "maxsi", "xor"];

struct Vectors(Writer, Vec<Vector>);

impl Vectors {
    fn make(&mut self, shape: &[usize], text: impl std::fmt::Display) -> Vector {
        Vector { name: self.0.op(text), shape: shape.into() }
    }

    fn shape(&mut self, ranks: std::ops::Range<usize>) -> Vec<usize> {
        (0..self.0.random.usize(ranks)).map(|_| self.0.one_of(&[1, 2, 2, 3, 4])).collect()
    }

    fn order(&mut self, rank: usize) -> Vec<usize> {
        let mut order = (0..rank).collect_vec();
        self.0.random.shuffle(&mut order);
        order
    }

    /// An index that is a constant, or that only inlining makes one.
    fn index(&mut self, value: usize) -> String {
        let constant = self.0.constant(value as i64, "index");
        if self.0.random.bool() { constant } else { self.0.op(format_args!("arith.addi {constant}, %zero : index")) }
    }

    /// One that was made before, or a new constant, splat or vector that is not known.
    fn of_shape(&mut self, shape: &[usize]) -> String {
        let earlier = self.1.iter().rev().find(|it| it.shape == shape).map(|it| it.name.clone());
        let (ty, flat) = (ty(shape), [count(shape)]);
        match (self.0.random.u8(..6), earlier) {
            (0..3, Some(earlier)) => earlier,
            _ if shape.is_empty() => self.0.pick(),
            (3, _) => self.0.op(format_args!("vector.broadcast %salt : i64 to {ty}")),
            (choice, _) => {
                let numbers = (0..flat[0]).map(|_| self.0.random.i64(-9..99)).collect_vec();
                let mut row = self.0.op(format_args!("arith.constant dense<{numbers:?}> : {}", self::ty(&flat)));
                if choice != 4 {
                    let salt = self.0.op(format_args!("vector.broadcast %salt : i64 to {}", self::ty(&flat)));
                    row = self.0.op(format_args!("arith.addi {row}, {salt} : {}", self::ty(&flat)));
                }
                self.0.op(format_args!("vector.shape_cast {row} : {} to {ty}", self::ty(&flat)))
            }
        }
    }

    fn mask(&mut self, shape: &[usize]) -> String {
        let (order, ty) = (self.order(shape.len()), type_of(shape, "i1"));
        let turned =
            (0..shape.len()).map(|dim| shape[order.iter().position(|from| *from == dim).unwrap()]).collect_vec();
        let bounds = turned.iter().map(|size| self.0.random.usize(..size + 3).min(*size + 1)).collect_vec();
        let (bounds, turned) = (bounds.into_iter().map(|bound| self.index(bound)).join(", "), type_of(&turned, "i1"));
        let mask = self.0.op(format_args!("vector.create_mask {bounds} : {turned}"));
        self.0.op(format_args!("vector.transpose {mask}, {order:?} : {turned} to {ty}"))
    }

    /// The op, perhaps under a mask over `space`.
    fn masked(&mut self, shape: &[usize], space: &[usize], op: String) -> Vector {
        if self.0.random.bool() {
            return self.make(shape, op);
        }
        let mask = self.mask(space);
        self.make(shape, format_args!("vector.mask {mask} {{ {op} }} : {} -> {}", type_of(space, "i1"), ty(shape)))
    }

    fn position(&mut self, shape: &[usize]) -> String {
        let indices = shape.iter().map(|size| self.0.random.usize(..size)).collect_vec();
        indices
            .into_iter()
            .map(|index| if self.0.random.u8(..4) > 0 { index.to_string() } else { self.index(index) })
            .join(", ")
    }

    fn moved(&mut self, Vector { name, shape }: &Vector) -> Vector {
        let (rank, from) = (shape.len(), ty(shape));
        let (cut, order) = (self.0.random.usize(1..=rank), self.order(rank));
        let sizes = shape.iter().map(|size| self.0.random.usize(1..=*size)).collect_vec();
        let offsets = shape.iter().zip(&sizes).map(|(size, part)| self.0.random.usize(..=size - part)).collect_vec();
        let (strides, doubled) = (vec![1; rank], [&shape[..rank - 1], &[shape[rank - 1] * 2]].concat());
        match self.0.random.u8(..12) {
            0 => {
                let to = pick(shape, &order);
                self.make(&to, format_args!("vector.transpose {name}, {order:?} : {from} to {}", ty(&to)))
            }
            1 => {
                let mut to =
                    [count(&pick(shape, &order[..cut]))].into_iter().chain(pick(shape, &order[cut..])).collect_vec();
                to.splice(0..0, self.0.random.bool().then_some(1));
                to.rotate_left(self.0.random.usize(..2).min(rank - 1));
                self.make(&to, format_args!("vector.shape_cast {name} : {from} to {}", ty(&to)))
            }
            2 | 3 => {
                let at = self.position(&shape[..cut]);
                self.make(
                    &shape[cut..],
                    format_args!("vector.extract {name}[{at}] : {} from {from}", ty(&shape[cut..])),
                )
            }
            4 | 5 => {
                let (part, at) = (self.of_shape(&shape[cut..]), self.position(&shape[..cut]));
                self.make(shape, format_args!("vector.insert {part}, {name}[{at}] : {} into {from}", ty(&shape[cut..])))
            }
            6 => {
                let (to, rest) = ([&sizes[..cut], &shape[cut..]].concat(), format!("strides = {:?}", &strides[..cut]));
                let at = format!("offsets = {:?}, sizes = {:?}, {rest}", &offsets[..cut], &sizes[..cut]);
                self.make(&to, format_args!("vector.extract_strided_slice {name} {{{at}}} : {from} to {}", ty(&to)))
            }
            7 => {
                let (inner, at) =
                    (&sizes[cut - 1..], format!("offsets = {offsets:?}, strides = {:?}", &strides[cut - 1..]));
                let part = self.of_shape(inner);
                self.make(
                    shape,
                    format_args!("vector.insert_strided_slice {part}, {name} {{{at}}} : {} into {from}", ty(inner)),
                )
            }
            8 => {
                let (other, mask) =
                    (self.of_shape(shape), (0..cut + 1).map(|_| self.0.random.usize(..2 * shape[0])).collect_vec());
                self.make(
                    &[&[mask.len()], &shape[1..]].concat(),
                    format_args!("vector.shuffle {name}, {other} {mask:?} : {from}, {from}"),
                )
            }
            9 => {
                let other = self.of_shape(shape);
                let both =
                    self.make(&doubled, format_args!("vector.interleave {name}, {other} : {from} -> {}", ty(&doubled)));
                let halves = self.0.name();
                self.0.line(format_args!(
                    "{halves}:2 = vector.deinterleave {} : {} -> {from}",
                    both.name,
                    ty(&doubled)
                ));
                self.1.push(both);
                Vector { name: format!("{halves}#{}", cut % 2), shape: shape.clone() }
            }
            10 => {
                let (all, places) = (
                    self.0.name(),
                    if self.0.random.bool() { self.order(count(shape)) } else { (0..count(shape)).collect() },
                );
                self.0.line(format_args!("{all}:{} = vector.to_elements {name} : {from}", count(shape)));
                self.make(
                    shape,
                    format_args!(
                        "vector.from_elements {} : {from}",
                        places.iter().map(|at| format!("{all}#{at}")).join(", ")
                    ),
                )
            }
            _ => {
                let (mask, other) = (self.mask(shape), self.of_shape(shape));
                self.make(
                    shape,
                    format_args!("arith.select {mask}, {name}, {other} : {}, {from}", type_of(shape, "i1")),
                )
            }
        }
    }

    fn reduced(&mut self, Vector { name, shape }: &Vector) -> Vector {
        let (rank, from, kind) = (shape.len(), ty(shape), self.0.one_of(KINDS));
        let (order, cut) = (self.order(rank), self.0.random.usize(1..=rank));
        match self.0.random.u8(..4) {
            0 if rank == 1 => {
                let (to, other) = ([shape[0], 3], self.of_shape(&[3]));
                let acc = self.of_shape(&to);
                self.masked(
                    &to,
                    &to,
                    format!(
                        "vector.outerproduct {name}, {other}, {acc} {{kind = #vector.kind<{kind}>}} : {from}, {}",
                        ty(&[3])
                    ),
                )
            }
            0 => {
                let rest = pick(shape, &(0..rank).filter(|dim| *dim != order[0]).collect_vec());
                let (initial, both, how) = (
                    self.of_shape(&rest),
                    self.0.name(),
                    format!("inclusive = {}, reduction_dim = {}", cut > 1, order[0]),
                );
                self.0.line(format_args!(
                    "{both}:2 = vector.scan <{kind}>, {name}, {initial} {{{how}}} : {from}, {}",
                    ty(&rest)
                ));
                self.1.push(Vector { name: format!("{both}#1"), shape: rest });
                Vector { name: format!("{both}#0"), shape: shape.clone() }
            }
            1 => {
                let to = pick(shape, &order[cut..].iter().copied().sorted().collect_vec());
                let (acc, dims) = (self.of_shape(&to), order[..cut].iter().sorted().collect_vec());
                self.masked(
                    &to,
                    shape,
                    format!("vector.multi_reduction <{kind}>, {name}, {acc} {dims:?} : {from} to {}", ty(&to)),
                )
            }
            _ => {
                // The second factor has what is reduced, and perhaps a dimension of its own.
                let space = [&shape[..], &self.shape(0..2)].concat();
                let [mut rhs, mut kept] = [&order[..cut], &order[cut..]]
                    .map(|own| own.iter().copied().chain(rank..space.len()).collect_vec());
                [&mut rhs, &mut kept].into_iter().for_each(|dims| self.0.random.shuffle(dims));
                let maps = [&(0..rank).collect_vec(), &rhs, &kept]
                    .map(|dims| map(space.len(), dims.iter().map(|dim| format!("d{dim}"))));
                let iterators = (0..space.len())
                    .map(|dim| if kept.contains(&dim) { "parallel" } else { "reduction" })
                    .collect_vec();
                let how = format!(
                    "indexing_maps = [{}], iterator_types = {iterators:?}, kind = #vector.kind<{kind}>",
                    maps.join(", ")
                );
                let [rhs, to] = [rhs, kept].map(|dims| pick(&space, &dims));
                let (other, acc) = (self.of_shape(&rhs), self.of_shape(&to));
                self.masked(
                    &to,
                    &space,
                    format!("vector.contract {{{how}}} {name}, {other}, {acc} : {from}, {} into {}", ty(&rhs), ty(&to)),
                )
            }
        }
    }

    /// Writes the vector if it fits a map, and reads another. Either may run past the buffer's end.
    fn transferred(&mut self, Vector { name, shape }: &Vector) -> Vector {
        let place = |this: &mut Self, shape: &[usize], along: &[usize]| {
            let at = [(); 2].map(|()| this.0.random.usize(2..8)).map(|index| this.index(index)).join(", ");
            let in_memory =
                along.iter().zip(shape).filter(|(dim, _)| **dim < 2).sorted().map(|(_, size)| *size).collect_vec();
            let mask = if in_memory.is_empty() || this.0.random.bool() {
                String::new()
            } else {
                format!(", {}", this.mask(&in_memory))
            };
            let results = along.iter().map(|dim| if *dim < 2 { format!("d{dim}") } else { "0".into() });
            (format!("%buffer[{at}]"), format!("{mask} {{permutation_map = {}}}", map(2, results)))
        };
        if shape.len() <= 2 {
            let along = self.order(2);
            let (at, rest) = place(self, shape, &along[..shape.len()]);
            self.0.line(format_args!("vector.transfer_write {name}, {at}{rest} : {}, {BUFFER}", ty(shape)));
        }
        let (to, along) = (self.shape(1..4), self.order(3));
        let (at, rest) = place(self, &to, &along[..to.len()]);
        self.make(&to, format_args!("vector.transfer_read {at}, %salt{rest} : {BUFFER}, {}", ty(&to)))
    }

    fn step(&mut self) {
        let last = self.1[self.1.len() - 1 - self.0.one_of(&[0, 0, 0, 0, 1]).min(self.1.len() - 1)].clone();
        let next = match self.0.random.u8(..12) {
            _ if count(&last.shape) > 48 => self.reduced(&last),
            choice if choice == 0 && last.shape.len() < 3 || last.shape.is_empty() => {
                let (outer, size) = (self.shape(usize::from(last.shape.is_empty())..2), self.0.random.usize(1..3));
                let to = outer.into_iter().chain(last.shape.iter().map(|own| size.max(*own))).collect_vec();
                self.make(&to, format_args!("vector.broadcast {} : {} to {}", last.name, ty(&last.shape), ty(&to)))
            }
            1 | 2 => self.reduced(&last),
            3 => self.transferred(&last),
            _ => self.moved(&last),
        };
        self.1.push(next);
    }

    /// A number that depends on each element and its place.
    fn digest(&mut self, Vector { name, shape }: &Vector) -> String {
        if shape.is_empty() {
            return name.clone();
        }
        let (row, weights) = (ty(&[count(shape)]), (0..count(shape)).map(|_| self.0.random.i32(..) | 1).collect_vec());
        let flat = self.0.op(format_args!("vector.shape_cast {name} : {} to {row}", ty(shape)));
        let weights = self.0.op(format_args!("arith.constant dense<{weights:?}> : {row}"));
        let terms = self.0.op(format_args!("arith.muli {flat}, {weights} : {row}"));
        self.0.op(format_args!("vector.reduction <add>, {terms} : {row} into i64"))
    }
}

pub fn vectors(seed: u64) -> String {
    let mut program = Vectors(Writer::new(seed), Vec::new());
    program.0.scope.push("%salt".into());
    program.0.line(format_args!(
        "func.func @vectors(%salt: i64, %zero: index) -> i64 {{\n  %buffer = memref.alloca() : {BUFFER}"
    ));
    let contents = program.of_shape(&[8, 8]);
    program.0.line(format_args!("vector.store {contents}, %buffer[%zero, %zero] : {BUFFER}, vector<8x8xi64>"));
    let shape = program.shape(1..4);
    let name = program.of_shape(&shape);
    program.1.push(Vector { name, shape });
    (0..8).for_each(|_| program.step());
    let whole = program.make(&[8, 8], format_args!("vector.load %buffer[%zero, %zero] : {BUFFER}, vector<8x8xi64>"));
    for vector in program.1.clone().iter().chain([&whole]) {
        let digest = program.digest(vector);
        program.0.scope.push(digest);
    }
    let Vectors(mut writer, _) = program;
    let total = writer.checksum();
    writer.line(format_args!("return {total} : i64\n}}\nfunc.func @main() -> i64 {{"));
    let (salt, zero) = (writer.constant(1000, "i64"), writer.constant(0, "index"));
    let result = writer.op(format_args!("func.call @vectors({salt}, {zero}) : (i64, index) -> i64"));
    writer.line(format_args!("return {result} : i64\n}}"));
    writer.text
}
