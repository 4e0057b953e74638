#ifndef TOY_RULES_TD
#define TOY_RULES_TD

include "Ops.td"
include "mlir/IR/PatternBase.td"

def ReshapeOfReshape : Pat<(ReshapeOp (ReshapeOp $input)), (ReshapeOp $input)>;

def HaveOneType : Constraint<CPred<"$0.ty(ir) == $1.ty(ir)">, "have one type">;
def RedundantReshape : Pat<(ReshapeOp:$output $input), (replaceWithValue $input), [(HaveOneType $output, $input)], [],
                           (addBenefit 2)>;

def Fits : Constraint<CPred<"patterns::reshaped($0, $1.ty(ir)).is_some()">, "the constant fits the shape">;
def Reshaped : NativeCodeCall<"patterns::reshaped($0, $1.ty(ir)).unwrap_or($0)">;
def ReshapeOfConstant : Pat<(ReshapeOp:$output (ConstantOp $value)), (ConstantOp (Reshaped $value, $output)),
                            [(Fits $value, $output)]>;

#endif
