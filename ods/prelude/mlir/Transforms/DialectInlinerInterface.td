// What the inliner asks of a dialect.

#ifndef DIALECT_INLINER_INTERFACE_TD
#define DIALECT_INLINER_INTERFACE_TD

include "mlir/IR/OpBase.td"

def DialectInlinerInterface : DialectInterface<"DialectInlinerInterface"> {
  let description = "A call is inlined only if its dialect, and that of every op in the callee, has this and agrees.";
  let methods = [
    InterfaceMethod<"Whether a call of this dialect may be replaced by the callee's body.", "bool", "mayInlineCall",
                    (ins "&::terrace::Ir":$ir, "::terrace::Op":$call, "::terrace::Op":$callee), "", "true">,
    InterfaceMethod<"Whether an op of this dialect may be copied to where `call` is.", "bool", "mayInlineOp",
                    (ins "&::terrace::Ir":$ir, "::terrace::Op":$op, "::terrace::Op":$call), "", "true">,
    InterfaceMethod<"Whether `materialize_call_conversion` works between these types.", "bool", "hasCallConversion",
                    (ins "::terrace::Type":$from, "::terrace::Type":$to), "", "false">,
    InterfaceMethod<"Casts an argument or result whose type differs between a call and its callee.",
                    "::terrace::Value", "materializeCallConversion",
                    (ins "&mut ::terrace::Ir":$ir, "::terrace::Value":$value, "::terrace::Type":$to), "", "value">,
    InterfaceMethod<"The branch that stands for this dialect's returns when a callee has several blocks. It has one "
                    "variadic operand and one successor.",
                    "Option<&'static ::terrace::define::OpDef>", "returnBranch", (ins), "", "None">
  ];
}

#endif
