//! Named ops: structured ops whose maps and body follow from a short definition. See [`named_op`](super::named_op).

mod contract;
pub mod language;
mod scalar;

use std::collections::BTreeSet;

use terrace::define::OpDef;
use terrace::*;

use self::language::Scalar;
use super::structured::{loops_of, maps_attr, maps_in, shape_of};
use super::syntax::{add_body, imply_body, parse_operands, print_operands, tensor_types};
use super::{TypeFn, TypeFnAttr};

/// Writes all the Rust of an op whose record is a `NamedStructuredOp`. Its definition has one of two forms:
///
/// ```text
/// for (m, n, k) a[m, k], b[k, n], c[m, n] => c + cast(a) * cast(b)
/// a, b, out => max(a, b)
/// ```
///
/// The first names the loops, and indexes each operand. The second works on each element, at any rank; there an input
/// may also be a single value, and with `scalar` before the first it must be. The last operand is the init, and a loop
/// that does not index it is a reduction. After the arrow comes its new element. The indices and that element are Rust
/// expressions that see the [`language`].
///
/// The op also gets the constructor `of(ir, inputs, init)`, which makes its body.
#[macro_export]
macro_rules! named_op {
    ($op:ident; for ($($counter:ident),*) $($operand:ident[$($index:expr),*]),+ => $element:expr) => {
        $crate::named_op!(@ $op ($($operand)+) $element, {
            let [$($counter),*] = ::std::array::from_fn(|position| counter(position));
            Indexing::Loops([$($counter),*].len(), vec![$(vec![$($index.into()),*]),+])
        });
    };
    ($op:ident; scalar $first:ident, $($operand:ident),+ => $element:expr) => {
        $crate::named_op!(@ $op ($first $($operand)+) $element, Indexing::FromScalar);
    };
    ($op:ident; $($operand:ident),+ => $element:expr) => {
        $crate::named_op!(@ $op ($($operand)+) $element, Indexing::Elementwise);
    };
    (@ $op:ident ($($operand:ident)+) $element:expr, $indexing:expr) => {
        $crate::structured_op!($op;);
        const _: () = {
            use $crate::linalg::__macros::terrace::{AffineMap, Ir, List, OpParser, OpPrinter, OpType, Result, Syntax, Value};
            use $crate::linalg::named::{Definition, Indexing};

            static DEFINITION: ::std::sync::LazyLock<Definition> = ::std::sync::LazyLock::new(|| {
                use $crate::linalg::named::language::*;
                let [$($operand),+] = ::std::array::from_fn(Scalar::operand);
                Definition::new([$($operand),+].len(), $indexing, $element)
            });

            impl $op {
                /// Makes the op at the cursor, with its body, or says why the elements' types allow none.
                pub fn of(ir: &mut Ir, inputs: &[Value], init: Value) -> Result<Self> {
                    DEFINITION.build(ir, Self::def(), inputs, init).map(Self::wrap)
                }
            }

            impl Syntax for $op {
                fn parse(p: &mut OpParser) -> Result<()> {
                    DEFINITION.parse(p)
                }

                fn print(self, p: &mut OpPrinter) {
                    DEFINITION.print(p);
                }
            }

            impl $crate::linalg::LinalgOp for $op {
                fn maps(self, ir: &Ir) -> List<AffineMap> {
                    DEFINITION.maps(ir, *self)
                }

                fn verify_own(self, ir: &Ir) -> Result<()> {
                    DEFINITION.verify(ir, *self)
                }
            }
        };
    };
}

const MAPS: &str = "indexing_maps";
/// MLIR caches the maps under this name, so its generic form has them there.
pub(super) const CACHED_MAPS: &str = "linalg.memoized_indexing_maps";
const WINDOW: [&str; 2] = ["strides", "dilations"];

#[doc(hidden)]
pub enum Indexing {
    /// How many loops, and the indices of each operand. Their symbols are a stride and a dilation for each axis.
    Loops(usize, Vec<Vec<AffineExpr>>),
    Elementwise,
    FromScalar,
}

#[doc(hidden)]
pub struct Definition {
    operands: usize,
    indexing: Indexing,
    element: Scalar,
    /// The maps of `Loops`, with strides and dilations of 1.
    plain_maps: List<AffineMap>,
}

fn window(attr: Option<Attr>) -> impl Iterator<Item = i64> {
    attr.and_then(Attr::as_dense).into_iter().flat_map(Dense::iter).take(language::AXES).filter_map(Attr::as_i64)
}

impl Indexing {
    fn loop_maps(&self, [strides, dilations]: [Option<Attr>; 2]) -> List<AffineMap> {
        let Indexing::Loops(count, operands) = self else { return List::new() };
        let mut factors = [AffineExpr::constant(1); 2 * language::AXES];
        for (first, attr) in [strides, dilations].into_iter().enumerate() {
            factors
                .iter_mut()
                .skip(first)
                .step_by(2)
                .zip(window(attr))
                .for_each(|(factor, given)| *factor = given.into());
        }
        let counters = AffineMap::identity(*count as u32).results;
        let indices = |indices: &[AffineExpr]| {
            indices.iter().map(|index| index.substitute(counters, &factors)).collect::<List<_>>()
        };
        operands.iter().map(|operand| AffineMap::new(*count as u32, 0, &indices(operand))).collect()
    }
}

/// `indexing_maps = [maps]`, if it comes next.
fn parse_maps(p: &mut OpParser) -> Result<()> {
    if p.eat(MAPS) {
        let maps = p.expect("=").and_then(|()| p.attr())?;
        p.state.set_attr(MAPS, maps);
    }
    Ok(())
}

/// The attributes, the operands and the result types.
fn parse_parts(p: &mut OpParser) -> Result<()> {
    if p.sees("<") {
        let properties = p.angled(Parser::attr)?.as_dictionary();
        properties.into_iter().flatten().for_each(|(name, attr)| p.state.set_attr(name, *attr));
    }
    p.attr_dict()?;
    parse_operands(p)?;
    p.attr_dict()?;
    p.state.result_types = p.arrow_types()?;
    Ok(())
}

/// The op's maps are shown unless they are those that are `implied`.
fn print_parts(p: &mut OpPrinter, implied: &[AffineMap], shown: &[&str]) {
    let maps = p.op().attr(p.ir(), MAPS).filter(|maps| maps_in(Some(*maps)).is_none_or(|maps| maps[..] != *implied));
    p.print(maps.map(|maps| (" indexing_maps = ", maps)));
    p.attr_dict(&[&[MAPS, CACHED_MAPS, "operandSegmentSizes"], shown].concat());
    print_operands(p);
    let results = p.op().result_types(p.ir());
    p.arrow_types(&results);
}

fn type_fn(state: &OpState) -> TypeFn {
    state.attr("cast").and_then(Attr::cast::<TypeFnAttr>).map_or(TypeFn::CastSigned, |cast| cast.value())
}

/// Computes the init's new element, if there are `count` operands.
fn fill_body(
    ir: &mut Ir,
    elements: &[Value],
    count: usize,
    compute: impl FnOnce(&mut Ir) -> Result<Value, String>,
) -> Result<List<Value>, String> {
    if elements.len() != count {
        return Err(format!("needs {count} operands with its init, but has {}", elements.len()));
    }
    let (value, wanted) = (compute(ir)?, elements[count - 1].ty(ir));
    if value.ty(ir) != wanted {
        return Err(format!("computes '{}', but its init holds '{wanted}'", value.ty(ir)));
    }
    Ok(List::from_slice(&[value]))
}

fn verify_counts(ir: &Ir, op: Op, inputs: usize) -> Result<()> {
    let counts = [0, 1].map(|group| op.operand_range(ir, group).len());
    ensure!(
        ir,
        op,
        counts == [inputs, 1],
        "needs {inputs} inputs and one init, but has {} and {}",
        counts[0],
        counts[1]
    );
    Ok(())
}

impl Definition {
    pub fn new(operands: usize, indexing: Indexing, element: Scalar) -> Definition {
        Definition { operands, plain_maps: indexing.loop_maps([None, None]), indexing, element }
    }

    fn loop_maps(&self, window: [Option<Attr>; 2]) -> List<AffineMap> {
        if window == [None, None] { self.plain_maps.clone() } else { self.indexing.loop_maps(window) }
    }

    pub fn maps(&self, ir: &Ir, op: Op) -> List<AffineMap> {
        let declared = |name: &str| {
            op.def(ir).schema.slots.iter().position(|slot| slot.name == name).and_then(|slot| op.slot(ir, slot))
        };
        if let Indexing::Loops(..) = self.indexing {
            return maps_in(declared(MAPS)).unwrap_or_else(|| self.loop_maps(WINDOW.map(declared)));
        }
        let ranks: List<usize> = op.iter_operands(ir).map(|operand| shape_of(operand.ty(ir)).len()).collect();
        let loops = ranks.last().map_or(0, |rank| *rank as u32);
        ranks
            .iter()
            .map(|rank| if *rank == 0 { AffineMap::new(loops, 0, &[]) } else { AffineMap::identity(loops) })
            .collect()
    }

    fn store_maps(&self, state: &mut OpState) {
        let declares = |name: &str| state.def.schema.slots.iter().any(|slot| slot.name == name);
        let name = if declares(MAPS) { MAPS } else { CACHED_MAPS };
        if matches!(self.indexing, Indexing::Loops(..)) && state.attr(name).is_none() {
            let window = WINDOW.map(|name| state.attr(name).filter(|_| declares(name)));
            state.set_attr(name, maps_attr(&self.loop_maps(window)));
        }
    }

    fn fill_body(&self, ir: &mut Ir, elements: &[Value], cast: TypeFn) -> Result<List<Value>, String> {
        fill_body(ir, elements, self.operands, |ir| self.element.build(ir, elements, cast))
    }

    pub fn build(&self, ir: &mut Ir, def: &'static OpDef, inputs: &[Value], init: Value) -> Result<Op> {
        let mut state = OpState::new(def);
        state.set_operands(0, inputs);
        state.set_operands(1, &[init]);
        state.result_types = tensor_types(ir, &[init]);
        self.store_maps(&mut state);
        add_body(ir, &mut state, |ir, elements| self.fill_body(ir, elements, TypeFn::CastSigned))
            .map_err(|why| Error::new(ir.loc(), format!("'{}' op {why}", def.schema.name)))?;
        Ok(ir.insert(state))
    }

    pub fn parse(&self, p: &mut OpParser) -> Result<()> {
        if p.state.def.schema.slots.iter().any(|slot| slot.name == MAPS) {
            parse_maps(p)?;
        }
        parse_parts(p)?;
        self.store_maps(&mut p.state);
        let cast = type_fn(&p.state);
        imply_body(p, |ir, elements| self.fill_body(ir, elements, cast))
    }

    pub fn print(&self, p: &mut OpPrinter) {
        print_parts(p, &self.plain_maps, &[]);
    }

    pub fn verify(&self, ir: &Ir, op: Op) -> Result<()> {
        verify_counts(ir, op, self.operands - 1)?;
        if let Indexing::FromScalar = self.indexing {
            let ty = op.operand(ir, 0).ty(ir);
            ensure!(ir, op, !ty.is_tensor() && !ty.is_memref(), "needs a single value, not '{ty}'");
        }
        let Indexing::Loops(..) = self.indexing else { return Ok(()) };
        ensure!(
            ir,
            op,
            WINDOW.iter().flat_map(|name| window(op.attr(ir, name))).all(|factor| factor > 0),
            "needs strides and dilations above zero"
        );
        let maps = self.maps(ir, op);
        let is_current = op.attr(ir, CACHED_MAPS).is_none_or(|cached| cached == maps_attr(&maps));
        ensure!(ir, op, is_current, "has '{CACHED_MAPS}' that are not its maps");
        if op.attr(ir, MAPS).is_none() || maps == self.plain_maps {
            return Ok(());
        }
        // An input may lose any loop but the innermost reduction, and the init none.
        for (operand, (map, own)) in maps.iter().zip(&self.plain_maps).enumerate() {
            let [loops, allowed] = [map, own].map(|map| loops_of(*map).map(BTreeSet::from_iter));
            let fits = loops.zip(allowed).is_some_and(|(loops, allowed)| {
                if operand + 1 == self.operands {
                    loops == allowed
                } else {
                    loops.is_subset(&allowed) && loops.last() == allowed.last()
                }
            });
            ensure!(
                ir,
                op,
                fits && map.dims == own.dims,
                "needs map #{operand} to be a transposition or a broadcast of '{own}'"
            );
        }
        Ok(())
    }
}
