// Traits, and those of ops that the core or the generator acts on.

#ifndef TRAITS_TD
#define TRAITS_TD

include "mlir/IR/Constraints.td"

class Trait { list<Trait> dependentTraits = []; }
class TraitList<list<Trait> props> : Trait { list<Trait> traits = props; }
class StructuralOpTrait;

// A trait written in C++. These are refused, unless foreign code is skipped.
class NativeTrait<string name, string entityType, code extraClassDeclaration = "", code extraClassDefinition = "">
    : Trait {
  string trait = name;
  string cppNamespace = entityType;
  code extraConcreteClassDeclaration = extraClassDeclaration;
  code extraConcreteClassDefinition = extraClassDefinition;
}
class ParamNativeTrait<string prop, string params, string entityType>
    : NativeTrait<prop # "<" # params # ">", entityType>;
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "", code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  let dependentTraits = traits;
}
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : NativeOpTrait<prop # "<" # params # ">", traits>;

class GenInternalTrait<string prop, string entityType> : NativeTrait<prop, entityType>;
class GenInternalOpTrait<string prop, list<Trait> traits = []> : NativeOpTrait<prop, traits>;

class PredTrait<string descr, Pred pred> : Trait {
  string summary = descr;
  Pred predicate = pred;
}
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  let dependentTraits = traits;
}

// Sets the core's flag of that name.
class FlagTrait<string name> { string flag = name; }
class CoreOpTrait<string name> : Trait, FlagTrait<name>;

def AffineScope : CoreOpTrait<"AFFINE_SCOPE">;
def AttrSizedOperandSegments : CoreOpTrait<"OPERAND_SEGMENTS">;
def AttrSizedResultSegments : CoreOpTrait<"RESULT_SEGMENTS">;
def AutomaticAllocationScope : CoreOpTrait<"ALLOCATION_SCOPE">;
def Commutative : CoreOpTrait<"COMMUTATIVE">;
def ConstantLike : CoreOpTrait<"CONSTANT_LIKE">;
def Elementwise : CoreOpTrait<"ELEMENTWISE">;
def Scalarizable : CoreOpTrait<"SCALARIZABLE">;
def Idempotent : CoreOpTrait<"IDEMPOTENT">;
def Involution : CoreOpTrait<"INVOLUTION">;
def IsolatedFromAbove : CoreOpTrait<"ISOLATED_FROM_ABOVE">;
def NoRegionArguments : CoreOpTrait<"NO_REGION_ARGUMENTS">;
def NoTerminator : CoreOpTrait<"NO_TERMINATOR">;
def ReturnLike : CoreOpTrait<"RETURN_LIKE">;
def SingleBlock : CoreOpTrait<"SINGLE_BLOCK">;
def Terminator : CoreOpTrait<"TERMINATOR">;

// The generator looks for these.
def FirstAttrDerivedResultType : Trait;
def SameVariadicOperandSize : Trait;
def SameVariadicResultSize : Trait;

// Nothing acts on these.
def MemRefsNormalizable : Trait;
def Tensorizable : Trait;
def Vectorizable : Trait;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

// An op is named in full ("func.func") or by its class ("FuncOp", "func::FuncOp").
class ParentOneOf<list<string> ops> : Trait { list<string> parentOps = ops; }
class HasParent<string op> : ParentOneOf<[op]>;
class SingleBlockImplicitTerminatorImpl<string op> : CoreOpTrait<"SINGLE_BLOCK"> { string terminatorOp = op; }
class SingleBlockImplicitTerminator<string op> : SingleBlockImplicitTerminatorImpl<op>;

#endif
