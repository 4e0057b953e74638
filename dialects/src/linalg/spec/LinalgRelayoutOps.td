#ifndef LINALG_RELAYOUT_OPS_TD
#define LINALG_RELAYOUT_OPS_TD

include "mlir/Dialect/Linalg/IR/LinalgOps.td"
include "mlir/IR/OpAsmInterface.td"

class Linalg_RelayoutOp<string mnemonic, string what, dag more, string moreFormat, list<Trait> traits = []>
    : Linalg_Op<mnemonic, what, traits # [AllTypesMatch<["dest", "result"]>, AllElementTypesMatch<["source", "dest"]>,
                                          DeclareOpInterfaceMethods<OpAsmOpInterface>, DestinationStyleOpInterface, NoMemoryEffect]> {
  let description = [{
    Each dimension in `inner_dims_pos` is cut into tiles. The packed tensor has first a dimension for each of the plain
    one, which counts tiles, in the order of `outer_dims_perm`. Then come the dimensions of a tile.
  }];
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), more,
                       (ins DefaultValuedOptionalAttr<DenseI64ArrayAttr, "array<i64>">:$outer_dims_perm,
                            DenseI64ArrayAttr:$inner_dims_pos, Variadic<Index>:$inner_tiles,
                            DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat("$source ", moreFormat, [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<IndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }]);
  let hasCanonicalizer = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", "A tensor laid out tile by tile, with partial tiles padded",
    (ins Optional<AnyType>:$padding_value), "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
    [AttrSizedOperandSegments]>;
def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack", "The plain tensor that a packed one holds", (ins), "">;

#endif
