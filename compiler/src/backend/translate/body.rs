//! A function's blocks, and the branches between them. A block's argument becomes a phi.

use inkwell::basic_block::BasicBlock;
use inkwell::values::{BasicValue, FunctionValue, PhiValue};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use terrace::{AnyBranchOpInterface, Block, Op, Result, Traits};
use terrace_dialects::llvm::{FuncOp, InvokeOp, SwitchOp};

use super::{Outcome, Translator, refuse};

/// Each reachable block, and the phis of its arguments.
type Blocks<'c> = FxHashMap<Block, (BasicBlock<'c>, Vec<PhiValue<'c>>)>;

impl<'c> Translator<'_, 'c> {
    pub(super) fn define_function(&mut self, op: FuncOp, function: FunctionValue<'c>) -> Result<()> {
        let (ir, body) = (self.ir, op.body(self.ir));
        if body.is_empty(ir) {
            return Ok(());
        }
        if let Some(name) = op.personality(ir) {
            let personality =
                self.addresses.contains_key(&*name.root).then(|| self.module.get_function(&name.root)).flatten();
            function.set_personality_function(
                personality.ok_or_else(|| op.error(ir, "has a personality that is no function"))?,
            );
        }
        self.debug.iter_mut().for_each(|debug| debug.enter(function, op.sym_name(ir), op.loc(ir)));
        self.builder.unset_current_debug_location();
        self.values = body.arguments(ir).into_iter().zip(function.get_param_iter()).collect();
        // In this order, a value is defined before it is used.
        let order = body.reverse_post_order(ir);
        let (reachable, mut blocks) = (order.iter().collect::<FxHashSet<_>>(), Blocks::default());
        for block in body.blocks(ir).filter(|block| reachable.contains(block)) {
            blocks.insert(block, self.for_op(*op, |this| this.begin_block(function, block))?);
        }
        for block in &order {
            self.builder.position_at_end(blocks[block].0);
            for op in block.ops(ir) {
                if let Some(debug) = &mut self.debug {
                    self.builder.set_current_debug_location(debug.location(op.loc(ir)));
                }
                let is_last = op.has(ir, Traits::TERMINATOR);
                self.for_op(op, |this| if is_last { this.terminator(op, &blocks) } else { this.instruction(op) })?;
            }
        }
        Ok(())
    }

    fn begin_block(
        &mut self,
        function: FunctionValue<'c>,
        block: Block,
    ) -> Outcome<(BasicBlock<'c>, Vec<PhiValue<'c>>)> {
        let (ir, translated, mut phis) = (self.ir, self.context.append_basic_block(function, ""), Vec::new());
        self.builder.position_at_end(translated);
        for argument in block.arguments(ir).into_iter().filter(|_| !block.is_entry(ir)) {
            let ty = self.ty(argument.ty(ir))?;
            let phi = self.builder.build_phi(ty, "")?;
            self.values.insert(argument, phi.as_basic_value());
            phis.push(phi);
        }
        Ok((translated, phis))
    }

    /// Feeds the successors' phis, and gives the block to go to for each. A phi has one value for each predecessor, so
    /// edges that share a successor with arguments each get a block of their own.
    fn edges(&mut self, op: Op, blocks: &Blocks<'c>) -> Outcome<Vec<BasicBlock<'c>>> {
        let (ir, here, mut targets) = (self.ir, blocks[&op.block(self.ir)].0, Vec::new());
        let Some(branch) = op.interface::<AnyBranchOpInterface>(ir) else { return Ok(targets) };
        let (successors, operands) = (op.successors(ir), op.operands(ir));
        let counts = successors.iter().counts();
        for (successor, passed) in successors.iter().zip(branch.successor_operands(ir)) {
            let (target, phis) = &blocks[successor];
            let mut source = here;
            if counts[successor] > 1 && !phis.is_empty() {
                source = self.context.insert_basic_block_after(here, "");
                self.builder.position_at_end(source);
                self.builder.build_unconditional_branch(*target)?;
                self.builder.position_at_end(here);
            }
            for (phi, operand) in phis.iter().zip(&operands[passed]) {
                phi.add_incoming(&[(&self.value(*operand)?, source)]);
            }
            targets.push(if source == here { *target } else { source });
        }
        Ok(targets)
    }

    fn terminator(&mut self, op: Op, blocks: &Blocks<'c>) -> Outcome<()> {
        let (ir, targets) = (self.ir, self.edges(op, blocks)?);
        if let Some(invoke) = op.cast::<InvokeOp>(ir) {
            return self.invoke(invoke, targets[0], targets[1]);
        }
        let first = op.iter_operands(ir).next().map(|operand| self.value(operand)).transpose()?;
        match (op.name(ir), first, op.cast::<SwitchOp>(ir)) {
            ("llvm.br", ..) => self.builder.build_unconditional_branch(targets[0]),
            ("llvm.cond_br", Some(condition), _) => {
                self.builder.build_conditional_branch(condition.into_int_value(), targets[0], targets[1])
            }
            (_, Some(value), Some(switch)) => {
                let case =
                    |(case, target)| Ok((self.constant(case, switch.value(ir).ty(ir))?.into_int_value(), target));
                let cases =
                    switch.cases(ir).zip(targets[1..].iter().copied()).map(case).collect::<Outcome<Vec<_>>>()?;
                self.builder.build_switch(value.into_int_value(), targets[0], &cases)
            }
            ("llvm.return", ..) => self.builder.build_return(first.as_ref().map(|value| value as &dyn BasicValue)),
            ("llvm.resume", Some(exception), _) => self.builder.build_resume(exception),
            ("llvm.unreachable", ..) => self.builder.build_unreachable(),
            _ => return refuse("is not supported by the back end"),
        }?;
        Ok(())
    }
}
