include "mlir/Dialect/SCF/IR/SCFOps.td"
include "mlir/Pass/PassBase.td"

def ConvertScfToCf : Pass<"convert-scf-to-cf"> {
  let summary = "Turn structured loops and conditions into blocks and branches";
  let dependentDialects = ["arith", "cf"];
  let options = [Option<"rollback", "allow-pattern-rollback", "bool", "true", "Changes nothing, since no pattern needs it">];
}
