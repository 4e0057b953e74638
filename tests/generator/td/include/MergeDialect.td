// Found only through `Spec::include_dir`.

include "mlir/IR/DialectBase.td"

def Merge_Dialect : Dialect { let name = "merge"; }
