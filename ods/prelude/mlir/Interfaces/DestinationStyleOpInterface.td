// Ops that are given the places for their results.

#ifndef DESTINATION_STYLE_OP_INTERFACE_TD
#define DESTINATION_STYLE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface"> {
  let description = [{
    An op with *init* operands. It writes to each that is a memref. For each that is a tensor it has a result, which
    has that tensor's type and sizes.
  }];
  let methods = [
    InterfaceMethod<"Which operands are inits. By default the one named `dest`, `outs`, `init(s)` or `output(s)`, or else the last.",
                    "::core::ops::Range<usize>", "initOperands", (ins), "", [{
      let op = $_op.op();
      let groups = op.def(ir).schema.operands;
      let named = groups.iter().position(|it| matches!(it.name, "dest" | "outs" | "init" | "inits" | "output" | "outputs"));
      named.or(groups.len().checked_sub(1)).map_or(0..0, |group| op.operand_range(ir, group))
    }]>
  ];
  let verify = [{
    let op = $_op.op();
    let mut inits: ::terrace::List<_> = $_op.init_operands(ir).map(|index| op.operand(ir, index).ty(ir)).collect();
    ::terrace::ensure!(ir, op, inits.iter().all(|ty| ty.is_tensor() || ty.is_memref()), "needs tensors or memrefs to write to");
    inits.retain(|ty| ty.is_tensor());
    let fits = op.result_types(ir).iter().filter(|ty| ty.is_tensor()).eq(&inits);
    ::terrace::ensure!(ir, op, fits, "needs a result for each tensor that it writes to, with the types {inits:?}");
    Ok(())
  }];
  let extraClassDeclaration = [{
    pub fn inits(self, ir: &::terrace::Ir) -> ::terrace::List<::terrace::Value> {
      self.init_operands(ir).map(|index| self.operand(ir, index)).collect()
    }

    /// Each init that is a tensor, by its place among the operands, with its result.
    pub fn ties(self, ir: &::terrace::Ir) -> impl Iterator<Item = (usize, ::terrace::Value)> {
      let inits = self.init_operands(ir).filter(move |index| self.operand(ir, *index).ty(ir).is_tensor());
      inits.zip(self.results(ir).into_iter().filter(|result| result.ty(ir).is_tensor()))
    }
  }];
}

#endif
