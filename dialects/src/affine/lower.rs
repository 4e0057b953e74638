//! `lower-affine`.

use terrace::*;

use super::*;
use crate::arith::{
    AddIOp, AndIOp, CmpIOp, CmpIPredicate, ConstantOp, DivSIOp, MaxSIOp, MinSIOp, MulIOp, RemSIOp, SelectOp, SubIOp,
};
use crate::{memref, scf, vector};

/// The divisor of an affine expression is positive. But its op is pure, and may have left a loop that never runs, so
/// any other divisor must not trap.
fn divide(ir: &mut Ir, operator: AffineOperator, left: Value, mut right: Value) -> Value {
    if right.constant_int(ir) <= Some(0) {
        let one = ConstantOp::index(ir, 1);
        right = MaxSIOp::emit(ir, right, one);
    }
    let (zero, remainder) = (ConstantOp::index(ir, 0), RemSIOp::emit(ir, left, right));
    let predicate = if operator == AffineOperator::CeilDiv { CmpIPredicate::Sgt } else { CmpIPredicate::Slt };
    let is_off = CmpIOp::emit(ir, predicate, remainder, zero);
    if operator == AffineOperator::Mod {
        let raised = AddIOp::emit(ir, remainder, right);
        return SelectOp::emit(ir, is_off, raised, remainder);
    }
    let (one, quotient) = (ConstantOp::index(ir, 1), DivSIOp::emit(ir, left, right));
    let rounded = if operator == AffineOperator::CeilDiv {
        AddIOp::emit(ir, quotient, one)
    } else {
        SubIOp::emit(ir, quotient, one)
    };
    SelectOp::emit(ir, is_off, rounded, quotient)
}

impl BoundMap {
    fn expand_expr(&self, ir: &mut Ir, expr: AffineExpr) -> Value {
        match expr.kind() {
            AffineKind::Dim(position) => self.operands[position as usize],
            AffineKind::Symbol(position) => self.operands[(self.map.dims + position) as usize],
            AffineKind::Constant(value) => ConstantOp::index(ir, value),
            AffineKind::Binary(operator, left, right) => {
                let [left, right] = with_stack(|| [left, right].map(|side| self.expand_expr(ir, side)));
                match operator {
                    AffineOperator::Add => AddIOp::emit(ir, left, right),
                    AffineOperator::Mul => MulIOp::emit(ir, left, right),
                    _ => divide(ir, operator, left, right),
                }
            }
        }
    }

    /// Computes each result with `arith` ops at the cursor.
    pub fn expand(&self, ir: &mut Ir) -> List<Value> {
        self.map.results.iter().map(|result| self.expand_expr(ir, *result)).collect()
    }

    pub(super) fn expand_reduced(&self, ir: &mut Ir, pick: fn(&mut Ir, Value, Value) -> Value) -> Option<Value> {
        self.expand(ir).into_iter().reduce(|best, next| pick(ir, best, next))
    }
}

fn lower_map(ir: &mut Ir, op: Op, map: AffineMap, pick: fn(&mut Ir, Value, Value) -> Value) -> Option<()> {
    let value = BoundMap { map, operands: op.operands(ir) }.expand_reduced(ir, pick)?;
    ir.replace(op, &[value]);
    Some(())
}

fn lower_load(op: AffineLoadOp, ir: &mut Ir) -> Option<()> {
    let indices = BoundMap { map: op.map(ir), operands: op.indices(ir) }.expand(ir);
    let value = memref::LoadOp::emit(ir, op.memref(ir), &indices);
    ir.replace(op, &[value]);
    Some(())
}

fn lower_store(op: AffineStoreOp, ir: &mut Ir) -> Option<()> {
    let indices = BoundMap { map: op.map(ir), operands: op.indices(ir) }.expand(ir);
    memref::StoreOp::create(ir, op.value(ir), op.memref(ir), &indices);
    ir.erase(op);
    Some(())
}

fn lower_vector_load(op: AffineVectorLoadOp, ir: &mut Ir) -> Option<()> {
    let indices = BoundMap { map: op.map(ir), operands: op.indices(ir) }.expand(ir);
    let value = vector::LoadOp::emit(ir, op.result(ir).ty(ir), op.memref(ir), &indices);
    ir.replace(op, &[value]);
    Some(())
}

fn lower_vector_store(op: AffineVectorStoreOp, ir: &mut Ir) -> Option<()> {
    let indices = BoundMap { map: op.map(ir), operands: op.indices(ir) }.expand(ir);
    vector::StoreOp::create(ir, op.value(ir), op.memref(ir), &indices);
    ir.erase(op);
    Some(())
}

/// Makes an op of another kind with these operands, and with the results and regions of `op`.
fn replace_around_regions(ir: &mut Ir, op: Op, mut state: OpState, operands: &[Value]) -> Option<()> {
    (state.operands, state.result_types) = (operands.into(), op.result_types(ir));
    state.regions = (0..op.region_count(ir)).map(|index| ir.take_region(op, index)).collect();
    let new = ir.insert(state);
    ir.replace(op, &new.results(ir));
    Some(())
}

fn lower_for(op: AffineForOp, ir: &mut Ir) -> Option<()> {
    let lower = op.lower_bound(ir).expand_reduced(ir, MaxSIOp::emit)?;
    let upper = op.upper_bound(ir).expand_reduced(ir, MinSIOp::emit)?;
    let operands = [&[lower, upper, ConstantOp::index(ir, op.step(ir))], &op.inits(ir)[..]].concat();
    replace_around_regions(ir, *op, OpState::new(scf::ForOp::def()), &operands)
}

fn lower_if(op: AffineIfOp, ir: &mut Ir) -> Option<()> {
    let (set, zero) = (op.condition(ir), ConstantOp::index(ir, 0));
    let values = BoundMap { map: set.map(), operands: op.point(ir) }.expand(ir);
    let predicates =
        set.constraints().map(|(_, is_equality)| if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge });
    let tests: List<Value> =
        values.into_iter().zip(predicates).map(|(value, predicate)| CmpIOp::emit(ir, predicate, value, zero)).collect();
    let condition = tests.into_iter().reduce(|all, next| AndIOp::emit(ir, all, next))?;
    replace_around_regions(ir, *op, OpState::new(scf::IfOp::def()), &[condition])
}

fn lower_yield(op: AffineYieldOp, ir: &mut Ir) -> Option<()> {
    scf::YieldOp::create(ir, &op.operands(ir));
    ir.erase(op);
    Some(())
}

fn lower_prefetch(op: AffinePrefetchOp, ir: &mut Ir) -> Option<()> {
    let indices = BoundMap { map: op.map(ir), operands: op.indices(ir) }.expand(ir);
    memref::PrefetchOp::create(
        ir,
        op.memref(ir),
        &indices,
        op.is_write(ir),
        op.locality_hint(ir),
        op.is_data_cache(ir),
    );
    ir.erase(op);
    Some(())
}

fn lower_dma(ir: &mut Ir, op: Op, maps: &[&str]) -> Option<()> {
    let (places, counts) = super::dma::parts(ir, op, maps)?;
    let places: Vec<Vec<Value>> = places.iter().map(|(memref, at)| [&[*memref], &at.expand(ir)[..]].concat()).collect();
    match &places[..] {
        [source, target, tag] => {
            _ = memref::DmaStartOp::create(ir, &[source, target, &counts[..1], tag, &counts[1..]].concat())
        }
        _ => _ = memref::DmaWaitOp::create(ir, places[0][0], &places[0][1..], counts[0]),
    }
    ir.erase(op);
    Some(())
}

fn lower_linearize(op: AffineLinearizeIndexOp, ir: &mut Ir) -> Option<()> {
    let digits = op.multi_index(ir);
    let index = digits[1..].iter().zip(op.basis(ir)[1..].iter().flatten()).fold(digits[0], |high, (digit, size)| {
        let size = size.to_value(ir);
        let shifted = MulIOp::emit(ir, high, size);
        AddIOp::emit(ir, shifted, *digit)
    });
    ir.replace(op, &[index]);
    Some(())
}

fn lower_delinearize(op: AffineDelinearizeIndexOp, ir: &mut Ir) -> Option<()> {
    let (mut rest, mut digits) = (op.linear_index(ir), List::new());
    for size in op.basis(ir)[1..].iter().flatten().rev() {
        let size = size.to_value(ir);
        digits.insert(0, divide(ir, AffineOperator::Mod, rest, size));
        rest = divide(ir, AffineOperator::FloorDiv, rest, size);
    }
    digits.insert(0, rest);
    ir.replace(op, &digits);
    Some(())
}

fn lower_parallel(op: AffineParallelOp, ir: &mut Ir) -> Option<()> {
    let (kinds, types, [lower, upper]) = (op.kinds(ir), op.result_types(ir), op.bounds(ir));
    let reductions: Vec<_> = kinds.iter().zip(&types).map(|(kind, ty)| kind.reduction(*ty)).collect::<Option<_>>()?;
    let lower: List<Value> =
        lower.iter().map(|bound| bound.expand_reduced(ir, MaxSIOp::emit)).collect::<Option<_>>()?;
    let upper: List<Value> =
        upper.iter().map(|bound| bound.expand_reduced(ir, MinSIOp::emit)).collect::<Option<_>>()?;
    let steps: List<Value> =
        op.steps(ir).iter().filter_map(|step| step.as_i64()).map(|step| ConstantOp::index(ir, step)).collect();
    let initial: List<Value> = reductions.iter().map(|(identity, _)| ConstantOp::emit(ir, *identity)).collect();
    let (body, builder) =
        (ir.take_region(*op, 0), scf::ParallelOp::builder().lower_bound(&lower).upper_bound(&upper).step(&steps));
    let new = builder.init_vals(&initial).result_types(&types).regions(&[body]).build(ir);
    ir.replace(op, &new.results(ir));
    let end = body.entry(ir)?.last(ir)?;
    ir.stand_at(end);
    let mut regions = Vec::new();
    for ((_, combine), ty) in reductions.into_iter().zip(types) {
        regions.push(ir.new_region(scf::ReduceOp::def()));
        let block = ir.add_block(*regions.last()?, &[ty, ty]);
        ir.at(Cursor::End(block), |ir| {
            let combined = combine(ir, block.argument(ir, 0), block.argument(ir, 1));
            scf::ReduceReturnOp::create(ir, combined);
        });
    }
    scf::ReduceOp::builder().operands(&end.operands(ir)).regions(&regions).build(ir);
    ir.erase(end);
    Some(())
}

impl Pass for LowerAffine {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut patterns = PatternSet::new();
        patterns.add(|op: AffineApplyOp, ir: &mut Ir| lower_map(ir, *op, op.map(ir), MinSIOp::emit));
        patterns.add(|op: AffineMinOp, ir: &mut Ir| lower_map(ir, *op, op.map(ir), MinSIOp::emit));
        patterns.add(|op: AffineMaxOp, ir: &mut Ir| lower_map(ir, *op, op.map(ir), MaxSIOp::emit));
        patterns.add(lower_load).add(lower_store).add(lower_for).add(lower_if).add(lower_yield);
        patterns.add(lower_vector_load).add(lower_vector_store);
        patterns.add(lower_prefetch).add(lower_linearize).add(lower_delinearize).add(lower_parallel);
        patterns.add(|op: AffineDmaStartOp, ir: &mut Ir| lower_dma(ir, *op, AffineDmaStartOp::MAPS));
        patterns.add(|op: AffineDmaWaitOp, ir: &mut Ir| lower_dma(ir, *op, AffineDmaWaitOp::MAPS));
        ir.convert_partially(
            op,
            &ConversionTarget::new().illegal_dialect::<AffineDialect>(),
            &patterns,
            &TypeConverter::new(),
        )
    }
}
