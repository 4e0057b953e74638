// Result types that Rust code works out.

#ifndef INFERTYPEOPINTERFACE_TD
#define INFERTYPEOPINTERFACE_TD

include "mlir/IR/OpBase.td"

// Asks for an `impl InferTypes`, unless the op's traits already give every result type.
def InferTypeOpInterface : CoreOpInterface<"InferTypeOpInterface">;
def InferShapedTypeOpInterface : NamedOpInterface<"InferShapedTypeOpInterface">;
def ReifyRankedShapedTypeOpInterface : NamedOpInterface<"ReifyRankedShapedTypeOpInterface">;

// In C++ these choose which functions are written by hand. Here all ask for the one hook.
class InferTypeOpAdaptorBase<code additionalDecls = ""> : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>]>;
class InferTensorTypeBase<list<string> overridenMethods = []>
    : TraitList<[InferTypeOpAdaptorBase<>, InferShapedTypeOpAdaptorBase<overridenMethods>]>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []> : InferTensorTypeBase<overridenMethods>;

foreach variant = ["", "WithIsCompatible"] in
  def InferTypeOpAdaptor # variant : InferTypeOpAdaptorBase;
foreach variant = ["", "WithReify"] in {
  def InferShapedTypeOpAdaptor # variant : InferShapedTypeOpAdaptorBase;
  def InferTensorType # variant : InferTensorTypeBase;
  def InferTensorTypeAdaptor # variant : InferTensorTypeAdaptorBase;
}

#endif
