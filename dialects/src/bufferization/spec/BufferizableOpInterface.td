#ifndef BUFFERIZABLE_OP_INTERFACE_TD
#define BUFFERIZABLE_OP_INTERFACE_TD

include "mlir/IR/OpBase.td"

def BufferizableOpInterface : OpInterface<"BufferizableOpInterface"> {
  let description = [{
    An op on tensors that `one-shot-bufferize` can turn into ops on buffers. The defaults are right for an op in
    destination style that also takes memrefs.
  }];
  let methods = [
    InterfaceMethod<"What the op does with the buffer of a tensor operand. By default it updates an init, and reads any other.",
                    "OperandUse", "operandUse", (ins "usize":$operand), "", [{ interface::default_use(ir, $_op.op(), operand) }]>,
    InterfaceMethod<"Which buffer a tensor result is in. By default that of its init, or else a new one.",
                    "ResultBuffer", "resultBuffer", (ins "::terrace::Value":$result), "",
                    [{ interface::default_buffer(ir, $_op.op(), result) }]>,
    InterfaceMethod<"Whether each element of one operand is read only just before the same element of another is written.",
                    "bool", "isElementwise", (ins "usize":$read, "usize":$written), "", "false">,
    InterfaceMethod<"How tensors go through the op's regions.", "RegionUse", "regionUse", (ins), "", "RegionUse::Opaque">,
    MutatingInterfaceMethod<"Replaces the op by ops on buffers, at the cursor. Its operands and its regions have buffers "
                            "already, and it may write to them as it said. By default it is made again without its tensor results.",
                            "::terrace::Result<()>", "bufferize", (ins "&mut Buffers":$buffers), "",
                            [{ interface::drop_tensor_results(ir, $_op.op()) }]>
  ];
}

#endif
