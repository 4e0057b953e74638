// Functions.

#ifndef FUNCTION_INTERFACES_TD
#define FUNCTION_INTERFACES_TD

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]> {
  let description = [{
    A callable symbol with one region, whose entry block has an argument for each input. It may have `arg_attrs` and
    `res_attrs`, with a dictionary for each input and each result.
  }];
}

#endif
