// Calls, and what they call.

#ifndef CALL_INTERFACES_TD
#define CALL_INTERFACES_TD

include "mlir/IR/OpBase.td"

def CallOpInterface : OpInterface<"CallOpInterface"> {
  let description = "An op that passes control to a callable op, and gets its results back.";
  let methods = [
    InterfaceMethod<"The symbol that is called, unless the call is indirect. By default, the attribute `callee`.",
                    "Option<::terrace::SymbolRef>", "calledSymbol", (ins), "",
                    [{ $_op.op().attr(ir, "callee")?.as_symbol() }]>,
    InterfaceMethod<"The values that the callee gets. By default, all operands.",
                    "::terrace::List<::terrace::Value>", "callArguments", (ins), "", [{ $_op.op().operands(ir) }]>
  ];
}

def CallableOpInterface : OpInterface<"CallableOpInterface"> {
  let description = "An op that can be called. The defaults read its first region and its `function_type`.";
  let methods = [
    InterfaceMethod<"What a call runs, unless it is defined elsewhere.", "Option<::terrace::Region>", "callableRegion",
                    (ins), "", [{ $_op.op().regions(ir).first().copied().filter(|region| !region.is_empty(ir)) }]>,
    InterfaceMethod<"The types of the arguments.", "::terrace::List<::terrace::Type>", "inputTypes", (ins), "", [{
      $_op.op().attr(ir, "function_type").and_then(|ty| ty.as_type()).map_or(&[][..], |ty| ty.inputs()).into()
    }]>,
    InterfaceMethod<"The types of the results.", "::terrace::List<::terrace::Type>", "outputTypes", (ins), "", [{
      $_op.op().attr(ir, "function_type").and_then(|ty| ty.as_type()).map_or(&[][..], |ty| ty.results()).into()
    }]>
  ];
}

def ArgAndResultAttrsOpInterface : NamedOpInterface<"ArgAndResultAttrsOpInterface">;

#endif
