//! Carrying out a plan. A tensor's uses get its buffer at once, so each op finds buffers among its operands.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use terrace::*;

use super::{Context, Kind, Layout, Plan, blocks_in_order, exits, tensors};
use crate::bufferization::buffers::{any_layout, before_casts, cast, common_type};
use crate::bufferization::transforms::results::returned_arguments;
use crate::bufferization::{Buffers, RegionUse, ToBufferOp, ToTensorOp};
use crate::func::{CallOp, FuncOp, ReturnOp};
use crate::memref::CopyOp;

pub(super) struct Rewriter<'a> {
    pub context: &'a Context<'a>,
    pub plan: &'a Plan,
    pub buffers: &'a mut Buffers,
    /// The functions whose calls rely on the signatures that they have now.
    pub called: &'a mut FxHashSet<FuncOp>,
}

impl Rewriter<'_> {
    fn tensor_operands(&self, op: Op) -> List<usize> {
        self.plan.tensors.get(&op).into_iter().flatten().map(|(index, _)| *index).collect()
    }

    fn convert_operand(&self, ir: &mut Ir, op: Op, index: usize, ty: Type) -> Result<()> {
        ir.stand_at(op);
        let converted = self.buffers.convert(ir, op.operand(ir, index), ty)?;
        op.set_operand(ir, index, converted);
        Ok(())
    }

    pub fn function(&mut self, ir: &mut Ir, function: FuncOp) -> Result<()> {
        let (body, ty) = (function.body(ir), function.function_type(ir));
        if !self.context.options.function_boundaries {
            return self.opaque_regions(ir, *function);
        }
        body.arguments(ir).into_iter().zip(ty.inputs()).for_each(|(argument, ty)| argument.set_type(ir, *ty));
        self.region(ir, body)?;
        let (ends, mut results) =
            (exits(ir, body).filter(|end| end.is::<ReturnOp>(ir)).collect_vec(), ty.results().to_vec());
        let infers = self.context.boundary_layout == Layout::Inferred && !self.called.contains(&function);
        for index in ends.first().map(|end| self.tensor_operands(*end)).unwrap_or_default() {
            if infers {
                results[index] = common_type(&ends.iter().map(|end| end.operand(ir, index).ty(ir)).collect_vec());
            }
            ends.iter().try_for_each(|end| self.convert_operand(ir, *end, index, results[index]))?;
        }
        function.set_function_type(ir, Type::function(ty.inputs(), &results));
        Ok(())
    }

    /// The ops that leave the region are left to its op.
    fn region(&mut self, ir: &mut Ir, region: Region) -> Result<()> {
        let blocks = blocks_in_order(ir, region);
        for argument in blocks.iter().skip(1).flat_map(|block| tensors(ir, block.arguments(ir))).collect_vec() {
            argument.set_type(ir, any_layout(argument.ty(ir)));
        }
        for op in blocks.iter().flat_map(|block| block.ops(ir)).collect_vec() {
            with_stack(|| self.op(ir, op))?;
        }
        Ok(())
    }

    /// Tensors that come in and go out stay tensors.
    pub fn opaque_regions(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        for region in op.regions(ir) {
            let Some(entry) = region.entry(ir) else { continue };
            ir.set_cursor(Cursor::start(ir, entry));
            ir.set_loc(op.loc(ir));
            self.enter_buffers(ir, entry.arguments(ir));
            self.region(ir, region)?;
            exits(ir, region).collect_vec().into_iter().for_each(|end| self.leave_buffers(ir, end));
        }
        Ok(())
    }

    fn enter_buffers(&self, ir: &mut Ir, values: List<Value>) {
        for tensor in tensors(ir, values).into_iter().filter(|tensor| tensor.is_used(ir)).collect_vec() {
            let ty = self.context.unknown_layout.buffer_for(tensor.ty(ir));
            let op = ToBufferOp::builder().tensor(tensor).result_type(ty).read_only(true).build(ir);
            ir.replace_uses_if(tensor, op.buffer(ir), |_, site| site.op != *op);
        }
    }

    fn leave_buffers(&self, ir: &mut Ir, op: Op) {
        ir.stand_at(op);
        for (index, ty) in self.plan.tensors.get(&op).into_iter().flatten() {
            let buffer = op.operand(ir, *index);
            let original = buffer.defined_by::<ToBufferOp>(ir).map(|op| op.tensor(ir)).filter(|it| it.ty(ir) == *ty);
            let tensor = original.unwrap_or_else(|| ToTensorOp::emit(ir, *ty, buffer));
            op.set_operand(ir, *index, tensor);
        }
    }

    fn make_copies(&self, ir: &mut Ir, op: Op) -> Result<()> {
        for index in self.tensor_operands(op) {
            let Some(with_elements) = self.plan.copies.get(&(op, index)) else { continue };
            let make = if *with_elements { Buffers::copy } else { Buffers::allocate_like };
            let new = make(self.buffers, ir, op.operand(ir, index))?;
            op.set_operand(ir, index, new);
        }
        Ok(())
    }

    fn op(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        let has_tensors = self.plan.tensors.contains_key(&op) || !tensors(ir, op.results(ir)).is_empty();
        if !has_tensors && op.region_count(ir) == 0 || op.is::<FuncOp>(ir) {
            return Ok(());
        }
        ir.stand_at(op);
        self.make_copies(ir, op)?;
        match self.context.kind(ir, op) {
            Kind::Bufferizable(model) => {
                match model.region_use(ir) {
                    RegionUse::Opaque => self.opaque_regions(ir, op)?,
                    RegionUse::Choice => self.choice(ir, op)?,
                    RegionUse::Loop => self.carry(ir, op)?,
                    RegionUse::Shared => self.share(ir, op)?,
                }
                ir.stand_at(op);
                if has_tensors { model.bufferize(ir, self.buffers) } else { Ok(()) }
            }
            Kind::Call(callee) => self.call(ir, op, callee),
            Kind::Branch(branch) => {
                branch.successor_operands(ir).into_iter().zip(op.successors(ir)).try_for_each(|(range, successor)| {
                    let mut passed = range.zip(successor.argument_types(ir));
                    passed.try_for_each(|(index, ty)| self.convert_operand(ir, op, index, ty))
                })
            }
            Kind::Unknown if op.has(ir, Traits::TERMINATOR) && op.successor_count(ir) == 0 => {
                let is_sharing = op.parent(ir).is_some_and(|parent| super::region_use(ir, parent) == RegionUse::Shared);
                if is_sharing { Ok(()) } else { self.opaque_regions(ir, op) }
            }
            Kind::Unknown => self.unknown(ir, op, has_tensors),
        }
    }

    fn unknown(&mut self, ir: &mut Ir, op: Op, has_tensors: bool) -> Result<()> {
        let is_allowed = !has_tensors || self.context.options.allow_unknown_ops || op.is::<CallOp>(ir);
        let is_mappable = op.has(ir, Traits::ELEMENTWISE | Traits::SCALARIZABLE);
        let advice = if is_mappable { "; run 'convert-elementwise-to-linalg' first" } else { "" };
        ensure!(ir, op, is_allowed, "has tensors, but is not bufferizable{advice}");
        self.opaque_regions(ir, op)?;
        self.leave_buffers(ir, op);
        ir.set_cursor(Cursor::after(ir, op));
        self.enter_buffers(ir, op.results(ir));
        Ok(())
    }

    fn call(&mut self, ir: &mut Ir, op: Op, callee: FuncOp) -> Result<()> {
        let ty = callee.function_type(ir);
        self.called.insert(callee);
        self.tensor_operands(op)
            .into_iter()
            .try_for_each(|index| self.convert_operand(ir, op, index, ty.inputs()[index]))?;
        let arguments = returned_arguments(ir, callee);
        for result in tensors(ir, op.results(ir)) {
            let (position, shape) = (result.position(ir), result.ty(ir).shape());
            result.set_type(ir, ty.results()[position]);
            if let Some(passed) = arguments[position].map(|argument| op.operand(ir, argument)) {
                let same = [before_casts(ir, passed), passed].into_iter().find(|same| same.ty(ir).shape() == shape);
                same.into_iter().for_each(|same| ir.replace_uses(result, same));
            }
        }
        Ok(())
    }

    fn choice(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        op.regions(ir).into_iter().try_for_each(|region| self.region(ir, region))?;
        let ends = op.regions(ir).into_iter().flat_map(|region| exits(ir, region)).collect_vec();
        for (number, result) in tensors(ir, op.results(ir)).into_iter().enumerate() {
            let sites =
                ends.iter().filter_map(|end| Some((*end, *self.tensor_operands(*end).get(number)?))).collect_vec();
            let buffers = sites.iter().map(|(end, index)| end.operand(ir, *index)).collect_vec();
            let ty = if buffers.is_empty() { any_layout(result.ty(ir)) } else { common_type(&types_of(ir, &buffers)) };
            sites.into_iter().try_for_each(|(end, index)| self.convert_operand(ir, end, index, ty))?;
            result.set_type(ir, ty);
            if let Some(only) =
                buffers.into_iter().all_equal_value().ok().filter(|only| !only.is_defined_inside(ir, op))
            {
                ir.replace_uses(result, only);
            }
        }
        Ok(())
    }

    /// A resident tensor is in its first buffer throughout, so nothing needs what the loop still carries for it.
    fn carry(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        let is_resident = |number: usize| self.plan.resident.contains(&(op, number));
        let mut initial = List::new();
        for (number, index) in self.tensor_operands(op).into_iter().enumerate() {
            let (buffer, ty) = (op.operand(ir, index), op.operand(ir, index).ty(ir));
            initial.push(if is_resident(number) || ty.layout().is_none() {
                buffer
            } else {
                cast(ir, buffer, any_layout(ty))
            });
            op.set_operand(ir, index, initial[number]);
        }
        let (regions, mut types) = (op.regions(ir), types_of(ir, &initial));
        let receive = |ir: &mut Ir, values: &[Value], types: &[Type]| {
            for (number, (value, ty)) in values.iter().zip(types).enumerate() {
                value.set_type(ir, *ty);
                if is_resident(number) {
                    ir.replace_uses(*value, initial[number]);
                }
            }
        };
        for (position, region) in regions.iter().enumerate() {
            let arguments = tensors(ir, region.arguments(ir));
            receive(ir, &arguments, &types);
            self.region(ir, *region)?;
            let Some(end) = exits(ir, *region).next() else { continue };
            let operands = self.tensor_operands(end);
            for (number, index) in operands.iter().copied().enumerate() {
                ir.stand_at(end);
                if is_resident(number) {
                    if before_casts(ir, end.operand(ir, index)) != before_casts(ir, initial[number]) {
                        CopyOp::create(ir, end.operand(ir, index), initial[number]);
                    }
                    end.set_operand(ir, index, arguments[number]);
                } else if position + 1 == regions.len() {
                    self.convert_operand(ir, end, index, initial[number].ty(ir))?;
                }
            }
            types = operands.iter().map(|index| end.operand(ir, *index).ty(ir)).collect();
            if position == 0 {
                receive(ir, &tensors(ir, op.results(ir)), &types);
            }
        }
        Ok(())
    }

    /// The insertions go before the terminator. The op itself then drops what it shared.
    fn share(&mut self, ir: &mut Ir, op: Op) -> Result<()> {
        let (region, shared) = (op.region(ir, 0), self.tensor_operands(op));
        for values in [region.arguments(ir), op.results(ir)] {
            tensors(ir, values)
                .into_iter()
                .zip(&shared)
                .for_each(|(tensor, index)| ir.replace_uses(tensor, op.operand(ir, *index)));
        }
        self.region(ir, region)?;
        let Some(end) = exits(ir, region).next() else { return Ok(()) };
        let insertions = end.regions(ir).into_iter().flat_map(|region| region.ops(ir)).collect_vec();
        ir.stand_at(end);
        insertions.iter().try_for_each(|insertion| self.make_copies(ir, *insertion))?;
        for insertion in insertions {
            let Kind::Bufferizable(model) = self.context.kind(ir, insertion) else {
                return Err(insertion.error(ir, "is not bufferizable"));
            };
            ir.move_op(insertion, Cursor::Before(end));
            ir.stand_at(insertion);
            model.bufferize(ir, self.buffers)?;
        }
        Ok(())
    }
}
