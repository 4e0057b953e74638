// How values are named in printed IR.

#ifndef OPASMINTERFACE_TD
#define OPASMINTERFACE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

// `DeclareOpInterfaceMethods` of this asks for an `impl ResultNames`. See also an op's `defaultDialect`.
def OpAsmOpInterface : CoreOpInterface<"OpAsmOpInterface">;

def OpAsmTypeInterface : NamedTypeInterface<"OpAsmTypeInterface">;
def OpAsmAttrInterface : NamedAttrInterface<"OpAsmAttrInterface">;
class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;

#endif
