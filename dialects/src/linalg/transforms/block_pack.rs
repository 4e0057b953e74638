//! `linalg-block-pack-matmul`.

use itertools::Itertools;
use terrace::*;

use crate::arith::ConstantOp;
use crate::linalg::pack::Packing;
use crate::linalg::structured::{all_structured, loops_of, pick};
use crate::linalg::*;
use crate::memref::Mixed;
use crate::tensor::{self, EmptyOp, compute};

impl Packing {
    /// Makes a `linalg.pack` or `linalg.unpack` at the cursor.
    fn emit(&self, ir: &mut Ir, mut state: OpState, source: Value, dest: Value) -> Value {
        let numbers =
            |list: Vec<usize>| Attr::dense_array(Type::I64, &list.into_iter().map(|it| it as i64).collect_vec());
        let (statics, values) = Mixed::unzip(&self.tiles.iter().map(|(_, size)| *size).collect_vec());
        for (group, values) in [(0, &[source][..]), (1, &[dest]), (state.def.schema.operands.len() - 1, &values)] {
            state.set_operands(group, values);
        }
        state.set_attr("outer_dims_perm", numbers(self.order.to_vec()));
        state.set_attr("inner_dims_pos", numbers(self.tiles.iter().map(|(dimension, _)| *dimension).collect()));
        state.set_attr("static_inner_tiles", Attr::dense_array(Type::I64, &statics));
        ir.insert(state).result(ir, 0)
    }

    /// Partial tiles are padded with zeros.
    fn pack(&self, ir: &mut Ir, plain: Value) -> Value {
        let (element, mut state) = (plain.ty(ir).element(), OpState::new(PackOp::def()));
        let count = |dimension: &usize| {
            let (size, tile) =
                (tensor::size(ir, plain, *dimension), self.tile_of(*dimension).unwrap_or(Mixed::Static(1)));
            compute(ir, [size, tile], |[size, tile]| [size.ceil_div(tile)])
        };
        let sizes = self.order.iter().map(count).chain(self.tiles.iter().map(|(_, size)| *size)).collect_vec();
        let dest = EmptyOp::of_sizes(ir, &sizes, element);
        if !self.is_exact(ir, plain) {
            let zero = if element.is_integer() {
                ConstantOp::int(ir, 0, element)
            } else {
                ConstantOp::float(ir, 0.0, element)
            };
            state.set_operands(2, &[zero]);
        }
        self.emit(ir, state, plain, dest)
    }

    fn is_exact(&self, ir: &Ir, plain: Value) -> bool {
        self.fills(plain.ty(ir).shape().unwrap_or(&[])).all(|fills| fills == Some(true))
    }
}

impl LinalgBlockPackMatmul {
    /// The loops are those of a batch, if any, then M, N and K over blocks, and then the same within one.
    fn pack(&self, ir: &mut Ir, op: AnyLinalgOp) -> Option<()> {
        let (operands, count) = (op.operands(ir), op.iterators(ir).len());
        let [m, n, k] = [count - 3, count - 2, count - 1];
        let swapped = |[a, b]: [usize; 2], swaps: bool| if swaps { [b, a] } else { [a, b] };
        let layouts = [
            [self.lhs_transpose_outer_blocks, self.lhs_transpose_inner_blocks].map(|swaps| swapped([m, k], swaps)),
            [self.rhs_transpose_outer_blocks, self.rhs_transpose_inner_blocks].map(|swaps| swapped([k, n], swaps)),
            [[m, n]; 2],
        ];
        let (mut packings, mut maps) = (Vec::new(), Vec::new());
        for (map, [outer, inner]) in op.maps(ir).into_iter().zip(layouts) {
            let loops = loops_of(map)?;
            let dimension = |counter: usize| loops.iter().position(|it| *it == counter);
            let outer = loops.iter().copied().filter(|counter| *counter < m).chain(outer).collect_vec();
            let tile =
                |counter: &usize| Some((dimension(*counter)?, Mixed::Static(self.block_factors[counter - m].into())));
            let order = outer.iter().map(|counter| dimension(*counter)).collect::<Option<_>>()?;
            packings.push(Packing { order, tiles: inner.iter().map(tile).collect::<Option<_>>()? });
            maps.push(pick(count + 3, outer.into_iter().chain(inner.map(|counter| counter + 3))));
        }
        let has_zero = |it: &Value| it.ty(ir).element().is_integer() || it.ty(ir).element().float_kind().is_some();
        let fits = |(packing, operand): (&Packing, &Value)| {
            packing.is_exact(ir, *operand) || self.allow_padding && has_zero(operand)
        };
        packings.iter().zip(&operands).all(fits).then_some(())?;
        ir.stand_at(op.into());
        let packed = packings.iter().zip(&operands).map(|(packing, operand)| packing.pack(ir, *operand)).collect_vec();
        let iterators = op.iterators(ir);
        let mut state =
            GenericOp::state(ir, [&packed[..2], &packed[2..]], &maps, &[&iterators, &iterators[m..]].concat());
        state.regions.push(ir.take_region(op.into(), 0));
        let product = ir.insert(state).result(ir, 0);
        let result = packings[2].emit(ir, OpState::new(UnPackOp::def()), product, operands[2]);
        ir.replace(op, &[result]);
        Some(())
    }
}

impl Pass for LinalgBlockPackMatmul {
    fn run(&self, root: Op, ir: &mut Ir) -> Result<()> {
        if self.block_factors.len() != 3 || self.block_factors.contains(&0) {
            return Err(Error::new(root.loc(ir), "'block-factors' needs three sizes above zero, for M, N and K"));
        }
        for op in all_structured(ir, root) {
            if (op.is::<MatmulOp>(ir) || op.is::<BatchMatmulOp>(ir)) && !op.is_on_buffers(ir) {
                self.pack(ir, op);
            }
        }
        Ok(())
    }
}
