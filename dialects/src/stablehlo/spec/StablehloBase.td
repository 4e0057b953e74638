#ifndef STABLEHLO_BASE_TD
#define STABLEHLO_BASE_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Transforms/DialectInlinerInterface.td"

def Stablehlo_Dialect : Dialect {
  let name = "stablehlo";
  let summary = "The ops in which JAX and its like export a model";
  let hasConstantMaterializer = 1;
  let interfaces = [DialectInlinerInterface];
}

// A signless integer is signed.
def HLO_Signed : SignlessIntOfWidths<[8, 16, 32, 64]>;
def HLO_Unsigned : UnsignedIntOfWidths<[8, 16, 32, 64]>;
def HLO_Float : AnyTypeOf<[F32, F64, F16, BF16]>;

// With these limits, no index that a lowering computes can overflow.
defvar HLO_TooMany = !shl(1, 48);
def HLO_HasPlainShape : Holds<(_and (_less (_length (_shape $_self)), 65), (_less (_element_count $_self), HLO_TooMany),
                                    (_all (_shape $_self), (_less $_self, HLO_TooMany)))>;

class HLO_TensorOf<list<Type> elements, string what>
    : Type<And<[StaticShapeTensorOf<elements>.predicate, HLO_HasPlainShape]>, "statically shaped tensor of " # what>;

def HLO_Tensor : HLO_TensorOf<[HLO_Float, HLO_Signed, HLO_Unsigned, I1], "booleans, integers or real floats">;
def HLO_NumberTensor : HLO_TensorOf<[HLO_Float, HLO_Signed, HLO_Unsigned], "integers or real floats">;
def HLO_SignedTensor : HLO_TensorOf<[HLO_Float, HLO_Signed], "signed integers or real floats">;
def HLO_FloatTensor : HLO_TensorOf<[HLO_Float], "real floats">;
def HLO_BitsTensor : HLO_TensorOf<[HLO_Signed, HLO_Unsigned, I1], "booleans or integers">;
def HLO_IntTensor : HLO_TensorOf<[HLO_Signed, HLO_Unsigned], "integers">;
def HLO_PredTensor : HLO_TensorOf<[I1], "booleans">;

class HLO_Single<Type tensor> : Type<And<[tensor.predicate, HasAnyRankOfPred<[0]>]>, tensor.summary # ", of rank 0">;

class HLO_WithSignature<string format> { string text = format # " attr-dict `:` functional-type(operands, results)"; }

// Each element of the result comes from the operands' elements at its place.
class HLO_ElementwiseOp<Dialect dialect, string mnemonic, string what, list<Trait> traits>
    : Op<dialect, mnemonic, traits # [Pure, Elementwise]> {
  let summary = what;
}

#endif
