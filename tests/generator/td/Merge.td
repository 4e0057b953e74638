include "MergeDialect.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"

def Merge_MaxOp : Op<Merge_Dialect, "max", [ParallelCombiningOpInterface]> {
  let summary = "Raises each element of some shared tensors to a value";
  let arguments = (ins Variadic<AnyRankedTensor>:$dest, F32:$value);
  let assemblyFormat = "`[` $dest `]` `with` $value attr-dict (`:` type($dest)^)?";
}
