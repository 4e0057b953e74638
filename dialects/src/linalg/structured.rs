//! What all structured ops share.

use itertools::{Itertools, izip};
use terrace::*;

use super::{AnyLinalgOp, IteratorType, YieldOp};
use crate::bufferization::OperandUse;
use crate::memref::Mixed;
use crate::memref::mixed::{product, sum};

/// Writes the bufferization, the tiling and the canonicalization of an op whose record is a `StructuredOp`.
#[macro_export]
macro_rules! structured_op {
    ($op:ident;) => {
        const _: () = {
            use $crate::linalg::__macros::{self, terrace::*};

            impl $crate::bufferization::BufferizableOpInterface for $op {
                fn operand_use(self, ir: &Ir, operand: usize) -> $crate::bufferization::OperandUse {
                    __macros::operand_use(ir, *self, operand)
                }

                fn is_elementwise(self, ir: &Ir, read: usize, written: usize) -> bool {
                    __macros::is_elementwise(ir, *self, read, written)
                }
            }

            impl TilingInterface for $op {
                fn iteration_domain(self, ir: &mut Ir) -> List<Value> {
                    __macros::iteration_domain(ir, *self)
                }

                fn is_parallel(self, ir: &Ir, counter: usize) -> bool {
                    __macros::is_parallel(ir, *self, counter)
                }

                fn can_tile(self, ir: &Ir, counter: usize) -> bool {
                    __macros::can_tile(ir, *self, counter)
                }

                fn operand_loops(self, ir: &Ir, operand: usize) -> Option<List<usize>> {
                    __macros::operand_loops(ir, *self, operand)
                }

                fn operand_tile(
                    self,
                    ir: &mut Ir,
                    operand: usize,
                    offsets: &[Value],
                    sizes: &[Value],
                ) -> Option<[List<Value>; 2]> {
                    Some(__macros::operand_tile(ir, *self, operand, [offsets, sizes]))
                }

                fn shift_counters(self, ir: &mut Ir, offsets: &[Value]) {
                    __macros::shift_counters(ir, *self, offsets);
                }
            }

            impl Canonicalize for $op {
                fn patterns(set: &mut PatternSet) {
                    __macros::patterns::<Self>(set);
                }
            }
        };
    };
}

pub(super) fn loop_of(index: AffineExpr) -> Option<usize> {
    if let AffineKind::Dim(position) = index.kind() { Some(position as usize) } else { None }
}

pub(super) fn mentions(index: AffineExpr, counter: usize) -> bool {
    let mut found = false;
    index.walk(&mut |part| found |= loop_of(part) == Some(counter));
    found
}

/// The loop of each index, if each is the counter of a different one.
pub(super) fn loops_of(map: AffineMap) -> Option<List<usize>> {
    map.results
        .iter()
        .map(|index| loop_of(*index))
        .collect::<Option<List<_>>>()
        .filter(|loops| loops.iter().all_unique())
}

pub(super) fn is_permutation(map: AffineMap) -> bool {
    loops_of(map).is_some_and(|loops| loops.len() == map.dims as usize)
}

/// From `count` counters to some of them.
pub(super) fn pick(count: usize, loops: impl IntoIterator<Item = usize>) -> AffineMap {
    AffineMap::new(count as u32, 0, &loops.into_iter().map(|it| AffineExpr::dim(it as u32)).collect::<List<_>>())
}

/// The sizes of an operand. A vector counts as one element.
pub(super) fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| !ty.is_vector()).unwrap_or(&[])
}

pub(super) fn element_of(ty: Type) -> Type {
    if ty.is_vector() { ty } else { ty.element() }
}

pub(super) fn maps_attr(maps: &[AffineMap]) -> Attr {
    Attr::array(&maps.iter().map(|map| Attr::from(*map)).collect::<List<_>>())
}

pub(super) fn maps_in(attr: Option<Attr>) -> Option<List<AffineMap>> {
    attr?.as_array()?.iter().map(|map| map.as_affine_map()).collect()
}

#[track_caller]
pub(super) fn structured(ir: &Ir, op: Op) -> AnyLinalgOp {
    op.interface(ir).expect("the op is structured")
}

pub(super) fn all_structured(ir: &Ir, root: Op) -> Vec<AnyLinalgOp> {
    root.descendants(ir).into_iter().filter_map(|op| op.interface(ir)).collect()
}

impl AnyLinalgOp {
    /// The block that computes one element of each init.
    #[track_caller]
    pub fn body(self, ir: &Ir) -> Block {
        self.region(ir, 0).entry(ir).expect("a structured op has a block")
    }

    /// The operands before the inits.
    pub fn inputs(self, ir: &Ir) -> List<Value> {
        self.iter_operands(ir).take(self.init_operands(ir).start).collect()
    }

    /// Whether it works on memrefs, and not on tensors.
    pub fn is_on_buffers(self, ir: &Ir) -> bool {
        self.iter_operands(ir).any(|operand| operand.ty(ir).is_memref())
    }

    /// For each loop, an operand and a dimension of it that has the loop's size: a static one, if there is one.
    pub fn loop_sources(self, ir: &Ir) -> List<Option<(usize, usize)>> {
        let (maps, types) = (self.maps(ir), self.operand_types(ir));
        let mut sources: List<_> = (0..maps.first().map_or(0, |map| map.dims)).map(|_| None).collect();
        let is_static = |(operand, dimension): (usize, usize)| shape_of(types[operand])[dimension] != DYNAMIC;
        for (operand, map) in maps.iter().enumerate() {
            for (dimension, counter) in map.results.iter().enumerate().filter_map(|(at, it)| Some((at, loop_of(*it)?)))
            {
                if sources[counter].is_none_or(|known| !is_static(known) && is_static((operand, dimension))) {
                    sources[counter] = Some((operand, dimension));
                }
            }
        }
        sources
    }

    /// How many rounds each loop has, or [`DYNAMIC`].
    pub fn static_loop_sizes(self, ir: &Ir) -> List<i64> {
        let size = |(operand, dimension): (usize, usize)| shape_of(self.operand(ir, operand).ty(ir))[dimension];
        self.loop_sources(ir).into_iter().map(|source| source.map_or(DYNAMIC, size)).collect()
    }

    /// The same, with ops at the cursor for those that are dynamic.
    pub fn loop_sizes(self, ir: &mut Ir) -> List<Mixed> {
        let sources = self.loop_sources(ir).into_iter().flatten();
        sources.map(|(operand, dimension)| crate::tensor::size(ir, self.operand(ir, operand), dimension)).collect()
    }

    /// The `linalg.index` ops that count this op's loops.
    pub(super) fn counters(self, ir: &Ir) -> Vec<super::IndexOp> {
        let mut found = Vec::new();
        self.walk(ir, |op| {
            found.extend(op.cast::<super::IndexOp>(ir));
            if op.interface::<AnyLinalgOp>(ir).is_some() { Step::Skip } else { Step::Enter }
        });
        found
    }
}

pub(super) fn implied_iterators(ir: &Ir, op: Op) -> List<IteratorType> {
    let op = structured(ir, op);
    let maps = op.maps(ir);
    let mut iterators: List<_> = (0..maps.first().map_or(0, |map| map.dims)).map(|_| IteratorType::Reduction).collect();
    for counter in
        maps.iter().skip(op.init_operands(ir).start).flat_map(|map| map.results).filter_map(|it| loop_of(*it))
    {
        iterators.get_mut(counter).into_iter().for_each(|iterator| *iterator = IteratorType::Parallel);
    }
    iterators
}

/// The least and the greatest value of an index over loops of these sizes, if both are known and are reached.
fn extremes(index: AffineExpr, sizes: &[i64]) -> Option<[i64; 2]> {
    let known = |pair: [i64; 2]| Some(pair).filter(|pair| !pair.contains(&DYNAMIC));
    match index.kind() {
        AffineKind::Constant(value) => known([value; 2]),
        AffineKind::Dim(position) => known([0, sum(sizes[position as usize], -1)]),
        AffineKind::Binary(operator, left, right) => {
            let ([a, b], [c, d]) = with_stack(|| extremes(left, sizes).zip(extremes(right, sizes)))?;
            let ends = match operator {
                AffineOperator::Add => return known([sum(a, c), sum(b, d)]),
                _ if c != d => return None,
                AffineOperator::Mul => [product(a, c), product(b, c)],
                AffineOperator::Mod => return None,
                _ => [operator.apply(a, c)?, operator.apply(b, c)?],
            };
            known([ends[0].min(ends[1]), ends[0].max(ends[1])])
        }
        AffineKind::Symbol(_) => None,
    }
}

fn verify_sizes(ir: &Ir, op: AnyLinalgOp, maps: &[AffineMap]) -> Result<()> {
    let sizes = op.static_loop_sizes(ir);
    for (operand, map, ty) in izip!(0.., maps, op.operand_types(ir)) {
        for (dimension, index, size) in izip!(0.., map.results, shape_of(ty)).filter(|(.., size)| **size != DYNAMIC) {
            let at = format_args!("dimension {dimension} of operand #{operand}");
            if let Some(rounds) = loop_of(*index).map(|counter| sizes[counter]) {
                ensure!(ir, op, rounds == *size, "needs {at} to have the size {rounds}, but its type is '{ty}'");
                continue;
            }
            // With a counter in two places, the ends of the parts need not be reached together.
            let mut counters = List::new();
            index.walk(&mut |part| counters.extend(loop_of(part)));
            let is_exact = !sizes.contains(&0) && counters.iter().all_unique();
            let Some([first, last]) = extremes(*index, &sizes).filter(|_| is_exact) else { continue };
            ensure!(ir, op, first >= 0 && last < *size, "goes from {first} to {last} in {at}, whose type is '{ty}'");
        }
    }
    Ok(())
}

pub(super) fn verify(ir: &Ir, op: Op) -> Result<()> {
    let (op, types) = (structured(ir, op), op.operand_types(ir));
    let [has_tensors, has_buffers] = [Type::is_tensor, Type::is_memref].map(|is| types.iter().any(|ty| is(*ty)));
    ensure!(ir, op, has_tensors != has_buffers || types.is_empty(), "must work either on tensors or on memrefs");
    ensure!(ir, op, types.iter().all(|ty| !ty.is_shaped() || ty.rank().is_some()), "needs operands with ranks");
    op.verify_own(ir)?;
    let (maps, loops) = (op.maps(ir), op.iterators(ir).len());
    ensure!(
        ir,
        op,
        maps.len() == types.len(),
        "needs a map for each of its {} operands, but has {}",
        types.len(),
        maps.len()
    );
    for (operand, map, ty) in izip!(0.., &maps, &types) {
        let fits = (map.dims as usize, map.symbols) == (loops, 0);
        ensure!(ir, op, fits, "needs map #{operand} to take the counters of its {loops} loops, and no symbols");
        let rank = map.results.len();
        ensure!(
            ir,
            op,
            rank == shape_of(*ty).len(),
            "needs operand #{operand} to have rank {rank}, but its type is '{ty}'"
        );
    }
    if let Some(counter) = op.loop_sources(ir).iter().position(Option::is_none) {
        return Err(op.error(
            ir,
            format_args!("has no operand that gives loop {counter} a size: no index is just 'd{counter}'"),
        ));
    }
    verify_sizes(ir, op, &maps)?;
    let (taken, elements) = (op.body(ir).argument_types(ir), types.into_iter().map(element_of).collect::<List<_>>());
    ensure!(ir, op, taken == elements, "needs a body that takes {elements:?}, not {taken:?}");
    let ends_well = op.body(ir).last(ir).is_none_or(|end| {
        end.is::<YieldOp>(ir) || !end.has(ir, Traits::TERMINATOR) && !end.has(ir, Traits::UNREGISTERED)
    });
    ensure!(ir, op, ends_well, "needs 'linalg.yield' to end its body");
    Ok(())
}

/// An init's elements matter if the body reads them, or if the loops may miss some.
pub fn operand_use(ir: &Ir, op: Op, operand: usize) -> OperandUse {
    let op = structured(ir, op);
    match (op.init_operands(ir).contains(&operand), op.body(ir).argument(ir, operand).is_used(ir)) {
        (false, false) => OperandUse::Sizes,
        (false, true) => OperandUse::Read,
        (true, false) if is_permutation(op.maps(ir)[operand]) => OperandUse::Overwrite,
        (true, _) => OperandUse::Update,
    }
}

/// Whether each round reads of one operand just the element that it writes of another.
pub fn is_elementwise(ir: &Ir, op: Op, read: usize, written: usize) -> bool {
    let maps = structured(ir, op).maps(ir);
    maps[read] == maps[written] && is_permutation(maps[read])
}
