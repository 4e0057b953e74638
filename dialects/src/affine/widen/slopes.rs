//! How the values of a block differ from one lane to the next.

use itertools::{Itertools, izip};
use rustc_hash::FxHashMap;
use terrace::*;

use crate::affine::analysis::dependence::ElementAccess;
use crate::affine::{AffineApplyOp, BoundMap};
use crate::arith::{AddIOp, MulIOp, SubIOp};
use crate::memref::LoadOp;

/// How much greater a value is in each next lane, if that is known. Only an index has another slope than zero.
pub(crate) type Slope = Option<i64>;

/// Where the lanes of an access are.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Route {
    /// At one element.
    Shared,
    /// At one index after another, in this dimension.
    Along(usize),
    /// `slope` elements apart, plus each index that is a vector times its stride.
    Scattered { slope: i64, strides: List<Option<i64>> },
}

fn slope_of(index: AffineExpr, dims: &[Slope], symbols: &[Slope]) -> Slope {
    let (operator, left, right) = match index.kind() {
        AffineKind::Constant(_) => return Some(0),
        AffineKind::Dim(position) => return dims[position as usize],
        AffineKind::Symbol(position) => return symbols[position as usize],
        AffineKind::Binary(operator, left, right) => (operator, left, right),
    };
    match (operator, with_stack(|| slope_of(left, dims, symbols).zip(slope_of(right, dims, symbols)))?) {
        (_, (0, 0)) => Some(0),
        (AffineOperator::Add, (left, right)) => left.checked_add(right),
        (AffineOperator::Mul, (left, 0)) => left.checked_mul(right.as_constant()?),
        _ => None,
    }
}

impl Route {
    /// The route of an access whose map has inputs with these slopes, if a vector op can take it.
    pub fn of(memref: Type, map: AffineMap, inputs: &[Slope]) -> Option<Route> {
        let (dims, symbols) = inputs.split_at(map.dims as usize);
        let slopes: List<Slope> = map.results.iter().map(|index| slope_of(*index, dims, symbols)).collect();
        let moving = slopes.iter().positions(|slope| *slope != Some(0)).collect_vec();
        if moving.is_empty() {
            return Some(Route::Shared);
        }
        let (strides, _) = memref.strides().filter(|_| is_lane(memref.element()))?;
        if let [dimension] = moving[..]
            && slopes[dimension] == Some(1)
        {
            return Some(Route::Along(dimension));
        }
        (strides.last() == Some(&1) && moving.iter().all(|dimension| strides[*dimension] != DYNAMIC)).then_some(())?;
        let mut total = 0i64;
        for (index, slope, stride) in izip!(map.results, &slopes, &strides) {
            match slope {
                Some(slope) => total = total.checked_add(slope.checked_mul(*stride)?)?,
                None => matches!(index.kind(), AffineKind::Dim(_) | AffineKind::Symbol(_)).then_some(())?,
            }
        }
        let strides = slopes.iter().zip(strides).map(|(slope, stride)| slope.is_none().then_some(stride)).collect();
        Some(Route::Scattered { slope: total, strides })
    }

    /// Whether the lanes are neighbours in memory, or are all the same.
    pub fn is_cheap(&self, memref: Type) -> bool {
        match self {
            Route::Shared => true,
            Route::Along(dimension) => memref.strides().is_some_and(|(strides, _)| strides[*dimension] == 1),
            Route::Scattered { .. } => false,
        }
    }
}

/// Whether processors have vectors of these.
fn is_lane(ty: Type) -> bool {
    [Type::INDEX, Type::I1, Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64].contains(&ty)
        || matches!(ty.float_kind(), Some(FloatKind::F16 | FloatKind::BF16))
}

/// The slope of each value of a block. One from outside is the same in all lanes.
#[derive(Default)]
pub(crate) struct Slopes(FxHashMap<Value, Slope>);

impl Slopes {
    /// The slopes that follow from those of the `inputs`, if each of the ops can be widened.
    pub fn of(ir: &Ir, inputs: impl IntoIterator<Item = (Value, Slope)>, ops: &[Op]) -> Option<Slopes> {
        let mut slopes = Slopes(inputs.into_iter().collect());
        slopes.0.iter().all(|(input, slope)| slope.is_some() || is_lane(input.ty(ir))).then_some(())?;
        for op in ops {
            let slope = slopes.of_results(ir, *op)?;
            slopes.0.extend(op.results(ir).into_iter().map(|result| (result, slope)));
        }
        Some(slopes)
    }

    pub fn get(&self, value: Value) -> Slope {
        self.0.get(&value).copied().unwrap_or(Some(0))
    }

    fn all(&self, values: &[Value]) -> List<Slope> {
        values.iter().map(|value| self.get(*value)).collect()
    }

    /// A load or a store, and its route.
    pub fn access(&self, ir: &Ir, op: Op) -> Option<(ElementAccess, Route)> {
        let plain = op.cast::<LoadOp>(ir).map(|load| {
            let operands = load.indices(ir);
            let subscripts = BoundMap { map: AffineMap::identity(operands.len() as u32), operands };
            ElementAccess { op, memref: load.memref(ir), subscripts, is_write: false }
        });
        let access = plain.or_else(|| ElementAccess::of(ir, op))?;
        (!access.memref.is_defined_inside(ir, op.parent(ir)?)).then_some(())?;
        let route = Route::of(access.memref.ty(ir), access.subscripts.map, &self.all(&access.subscripts.operands))?;
        Some((access, route))
    }

    fn of_results(&self, ir: &Ir, op: Op) -> Option<Slope> {
        if let Some((access, route)) = self.access(ir, op) {
            let is_allowed = !access.is_write || matches!(route, Route::Along(_));
            return is_allowed.then(|| (route == Route::Shared).then_some(0));
        }
        (op.region_count(ir) == 0 && op.has_no_effect(ir)).then_some(())?;
        let operands = self.all(&op.operands(ir));
        if operands.iter().all(|slope| *slope == Some(0)) {
            return Some(Some(0));
        }
        if let Some(map) = op.cast::<AffineApplyOp>(ir).map(|apply| apply.map(ir)) {
            let (dims, symbols) = operands.split_at(map.dims as usize);
            return slope_of(map.results[0], dims, symbols).map(Some);
        }
        let linear = match operands[..] {
            [Some(left), Some(right)] if op.is::<AddIOp>(ir) => left.checked_add(right),
            [Some(left), Some(right)] if op.is::<SubIOp>(ir) => left.checked_sub(right),
            [Some(left), _] if op.is::<MulIOp>(ir) => {
                op.operand(ir, 1).constant_int(ir).and_then(|it| it.checked_mul(left))
            }
            _ => None,
        };
        let has_lanes = op.operand_types(ir).into_iter().chain(op.result_types(ir)).all(is_lane);
        (op.has(ir, Traits::ELEMENTWISE) && has_lanes).then_some(linear)
    }

    /// Whether the ops may also run on lanes that are masked off, which hold any value.
    pub fn allow_masks(&self, ir: &Ir, ops: &[Op]) -> bool {
        let is_scalar = |op: Op| op.results(ir).iter().all(|result| self.get(*result).is_some());
        ops.iter().all(|op| op.is_pure(ir) || is_scalar(*op) || self.access(ir, *op).is_some())
    }
}
