// Result types that Rust code works out.

#ifndef INFERTYPEOPINTERFACE_TD
#define INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// Asks for an `impl InferTypes`, unless the op's traits already give every result type.
def InferTypeOpInterface : CoreOpInterface<"InferTypeOpInterface">;
def InferTypeOpAdaptor : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

#endif
