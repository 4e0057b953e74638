// Constraints on types.

#ifndef COMMONTYPECONSTRAINTS_TD
#define COMMONTYPECONSTRAINTS_TD

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = ""> : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // The one type that is allowed, if there is only one, in MLIR's syntax.
  string builderCall = "";
}

class BuildableType<code builder> { string builderCall = builder; }
class SameBuildabilityAs<Type type, code builder> { string builderCall = !if(!empty(type.builderCall), "", builder); }

// Only the type that `text` spells.
class ExactType<string text, string descr = text> : Type<Holds<(_equal $_self, (_type text))>, descr> {
  let builderCall = text;
}

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  Type baseType = t;
  let builderCall = t.builderCall;
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

class Variadic<Type type> : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  // This changes nothing.
  int minSize = 0;
}
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}
class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> { Type baseType = type; }

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "">
    : Type<Holds<(_or allowedTypeList)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " or "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "">
    : Type<Holds<(_and allowedTypeList)>,
           !if(!empty(summary), !interleave(!foreach(t, allowedTypeList, t.summary), " and "), summary), cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<Holds<(_and type, predicates)>, !if(!empty(summary), type.summary, summary), cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

class TypeInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Type<Holds<(_implements $_self, name)>, name # " instance">;
class NamedTypeInterface<string name> : TypeInterface<name>, NameOnly;
// One that these builtin types have too.
class BuiltinTypeInterface<string name, Type builtin> : NamedTypeInterface<name> {
  let predicate = Holds<(_or builtin, (_implements $_self, name))>;
}
class HasPromiseOrImplementsTypeInterface<TypeInterface interface> : Holds<(_and interface)>;
class PromisedTypeInterface<TypeInterface interface> : TypeAlias<interface>;
class DeclareTypeInterfaceMethods<TypeInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<interface, overridenMethods>;

// Scalars.

def AnyType : Type<TruePred, "any type">;
def NoneType : ExactType<"none", "none type">;
def Index : ExactType<"index">;
def FunctionType : Type<IsBuiltin<"function">, "function type">;

def GraphType : Type<OnlyCpp<"the graph type">, "graph type">;

class HasWidthPred<list<int> widths> : Holds<(_one_of (_bit_width $_self), widths)>;
class OfWidths<Type type, list<int> widths>
    : ConfinedType<type, [HasWidthPred<widths>], !interleave(widths, "/") # "-bit " # type.summary>;
class IntegerOfSignedness<string signedness>
    : Type<Holds<(_and IsBuiltin<"integer">, (_equal (_field $_self, "signedness"), signedness))>,
           signedness # " integer">;

def AnyInteger : Type<IsBuiltin<"integer">, "integer">;
def AnySignlessInteger : IntegerOfSignedness<"signless">;
def AnySignedInteger : IntegerOfSignedness<"signed">;
def AnyUnsignedInteger : IntegerOfSignedness<"unsigned">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;
def AnyFloat : Type<IsBuiltin<"float">, "floating-point">;

class AnyIntOfWidths<list<int> widths> : OfWidths<AnyInteger, widths>;
class SignlessIntOfWidths<list<int> widths> : OfWidths<AnySignlessInteger, widths>;
class SignedIntOfWidths<list<int> widths> : OfWidths<AnySignedInteger, widths>;
class UnsignedIntOfWidths<list<int> widths> : OfWidths<AnyUnsignedInteger, widths>;

class AnyI<int width> : AnyIntOfWidths<[width]> { int bitwidth = width; }
class I<int width> : ExactType<"i" # width, width # "-bit signless integer"> { int bitwidth = width; }
class SI<int width> : ExactType<"si" # width, width # "-bit signed integer"> { int bitwidth = width; }
class UI<int width> : ExactType<"ui" # width, width # "-bit unsigned integer"> { int bitwidth = width; }
class F<int width> : ExactType<"f" # width, width # "-bit float"> { int bitwidth = width; }
class FloatOfWidths<list<int> widths>
    : AnyTypeOf<!foreach(w, widths, F<w>), !interleave(widths, "/") # "-bit float">;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def I # width : I<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
}
def I128 : I<128>;

foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;
def BF16 : ExactType<"bf16", "bfloat16 type">;
def TF32 : ExactType<"tf32", "tf32 type">;
defvar SmallFloatFormats = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3FN", "8E4M3FNUZ", "8E4M3B11FNUZ",
                            "8E5M2", "8E5M2FNUZ", "8E8M0FNU"];
foreach format = SmallFloatFormats in
  def F # format : ExactType<"f" # format, "f" # format # " type">;

def AnyComplex : Type<IsBuiltin<"complex">, "complex-type">;
class Complex<Type elType>
    : Type<Holds<(_and AnyComplex, (_with (_field $_self, "element"), elType))>,
           "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "complex<" # elType.builderCall # ">"> {
  Type elementType = elType;
}

class OpaqueType<string dialect, string name, string summary> : ExactType<"!" # dialect # "." # name, summary>;

// Shapes.

defvar RankOfSelf = (_length (_shape $_self));
defvar ScalableOfSelf = (_field $_self, "scalable");

def IsVectorOfAnyRankTypePred : IsBuiltin<"vector">;
def IsRankedTensorTypePred : IsBuiltin<"tensor">;
def IsUnrankedTensorTypePred : IsBuiltin<"unranked_tensor">;
def IsMemRefTypePred : IsBuiltin<"memref">;
def IsUnrankedMemRefTypePred : IsBuiltin<"unranked_memref">;
def IsTupleTypePred : IsBuiltin<"tuple">;
def IsTensorTypePred : Or<[IsRankedTensorTypePred, IsUnrankedTensorTypePred]>;
def IsBaseMemRefTypePred : Or<[IsMemRefTypePred, IsUnrankedMemRefTypePred]>;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasValueSemanticsPred : Or<[IsVectorOfAnyRankTypePred, IsTensorTypePred]>;
def IsShapedTypePred : Or<[HasValueSemanticsPred, IsBaseMemRefTypePred]>;
def HasRankPred : Or<[IsVectorOfAnyRankTypePred, IsRankedTensorTypePred, IsMemRefTypePred]>;
def HasStaticShapePred : Holds<(_and HasRankPred, (_is_present (_element_count $_self)))>;
def HasStridesPred : Holds<(_field $_self, "strided")>;

class HasAnyRankOfPred<list<int> ranks> : Holds<(_and HasRankPred, (_one_of RankOfSelf, ranks))>;
class HasRankGreaterOrEqualPred<int rank> : Holds<(_and HasRankPred, (_less_or_equal rank, RankOfSelf))>;

// The place of a dimension, counted from 1, or back from -1.
class NormalizeIndex<int value> { int ret = !if(!lt(value, 0), !sub(0, value), !add(value, 1)); }

// A negative `n` counts from the last dimension.
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : Holds<(_one_of (_at (_shape $_self), !if(!lt(n, 0), (_add RankOfSelf, n), (_add 0, n))), allowedSizes)>;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr, string cppType = "">
    : Type<Holds<(_and containerPred, (_with (_rust elementTypeCall), etype))>,
           descr # " of " # etype.summary # " values", cppType>;

class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<Holds<(_and containerPred, (_all (_rust elementTypesCall), etype))>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
}

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr, string cppType = "">
    : Type<Holds<(_and containerPred, (_with (_element_type $_self), (_or allowedTypes)))>,
           descr # " of " # !interleave(!foreach(t, allowedTypes, t.summary), " or ") # " values", cppType>;

class OfRanks<Type type, list<int> ranks>
    : ConfinedType<type, [HasAnyRankOfPred<ranks>], !interleave(!foreach(r, ranks, r # "D"), "/") # " " # type.summary>;
class OfStaticShape<Type type> : ConfinedType<type, [HasStaticShapePred], "statically shaped " # type.summary>;
class OfNonZeroRank<Type type> : ConfinedType<type, [HasRankGreaterOrEqualPred<1>], "non-0-ranked " # type.summary>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped">;
class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           "shaped type whose dimension " # n # " is " # !interleave(allowedSizes, "/")>;

// Vectors.

def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;
def IsVectorTypeWithAnyDimScalablePred : Holds<(_and IsVectorOfAnyRankTypePred, (_any ScalableOfSelf, $_self))>;
def IsVectorTypeWithAllDimsScalablePred : Holds<(_and IsVectorOfNonZeroRankTypePred, (_all ScalableOfSelf, $_self))>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : Holds<(_and IsVectorOfNonZeroRankTypePred, (_at ScalableOfSelf, (_add RankOfSelf, -1)),
                  (_and !foreach(i, !range(7), (_or (_less RankOfSelf, !add(i, 2)), (_not (_at ScalableOfSelf, i))))))>;
def IsFixedVectorOfAnyRankTypePred : And<[IsVectorOfAnyRankTypePred, Neg<IsVectorTypeWithAnyDimScalablePred>]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, HasRankGreaterOrEqualPred<1>]>;

// The number of elements, without the run-time factor of a scalable vector.
class HasLengthPred<list<int> lengths> : Holds<(_one_of (_element_count $_self), lengths)>;

class IsVectorOfRankPred<list<int> allowedRanks> : And<[IsVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, HasAnyRankOfPred<allowedRanks>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred, HasLengthPred<allowedLengths>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsFixedVectorOfAnyRankTypePred, HasLengthPred<allowedLengths>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, HasLengthPred<allowedLengths>]>;
class IsVectorOfMinLengthPred<int minLength>
    : Holds<(_and IsVectorOfNonZeroRankTypePred, (_less_or_equal minLength, (_element_count $_self)))>;
class IsVectorOfMaxLengthPred<int maxLength>
    : Holds<(_and IsVectorOfNonZeroRankTypePred, (_less_or_equal (_element_count $_self), maxLength))>;
class IsVectorOfShape<list<int> shape>
    : Holds<(_and IsVectorOfAnyRankTypePred, (_equal (_shape $_self), (_list shape)))>;

class VectorOfAnyRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

class WithRanks<Type type, list<int> ranks>
    : ConfinedType<type, [HasAnyRankOfPred<ranks>], type.summary # " of ranks " # !interleave(ranks, "/")>;
class WithLengths<Type type, list<int> lengths>
    : ConfinedType<type, [HasLengthPred<lengths>], type.summary # " of length " # !interleave(lengths, "/")>;

class VectorOfRank<list<int> allowedRanks> : WithRanks<AnyVectorOfAnyRank, allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks> : WithRanks<AnyFixedVectorOfAnyRank, allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks> : WithRanks<AnyScalableVectorOfAnyRank, allowedRanks>;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : WithRanks<VectorOfAnyRankOf<allowedTypes>, allowedRanks>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : WithRanks<FixedVectorOfAnyRank<allowedTypes>, allowedRanks>;

class VectorOfLength<list<int> allowedLengths> : WithLengths<AnyVectorOfNonZeroRank, allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths> : WithLengths<AnyFixedVectorOfAnyRank, allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths> : WithLengths<AnyScalableVectorOfAnyRank, allowedLengths>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : WithLengths<VectorOfNonZeroRankOf<allowedTypes>, allowedLengths>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : WithLengths<FixedVectorOfAnyRank<allowedTypes>, allowedLengths>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : WithLengths<ScalableVectorOfAnyRank<allowedTypes>, allowedLengths>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths, list<Type> allowedTypes>
    : WithLengths<WithRanks<ScalableVectorOfAnyRank<allowedTypes>, allowedRanks>, allowedLengths>;

class VectorOfMinLength<int minLength>
    : Type<IsVectorOfMinLengthPred<minLength>, "vector of at least " # minLength # " elements">;
class VectorOfMaxLength<int maxLength>
    : Type<IsVectorOfMaxLengthPred<maxLength>, "vector of at most " # maxLength # " elements">;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : AllOfType<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>, VectorOfMaxLength<maxLength>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : AllOfType<[VectorWithTrailingDimScalableOf<allowedTypes>, ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;
class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : ShapedContainerType<[elType], And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>,
                          !interleave(shape, "x") # " vector">,
      SameBuildabilityAs<elType, "vector<" # !interleave(shape, "x") # "x" # elType.builderCall # ">">;

// Tensors.

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, Holds<(_and IsTensorTypePred, preds)>, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, Holds<(_and IsRankedTensorTypePred, preds)>, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, Holds<(_and IsUnrankedTensorTypePred, preds)>, summary>;
class Non0RankedTensorOf<list<Type> allowedTypes> : OfNonZeroRank<TensorOf<allowedTypes>>;
class StaticShapeTensorOf<list<Type> allowedTypes> : OfStaticShape<TensorOf<allowedTypes>>;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks> : OfRanks<TensorOf<allowedTypes>, ranks>;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def IndexTensor : TensorOf<[Index]>;

// Memrefs.

class MemRefOf<list<Type> allowedTypes> : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, Holds<(_and IsBaseMemRefTypePred, preds)>, summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes> : OfNonZeroRank<MemRefOf<allowedTypes>>;
class StaticShapeMemRefOf<list<Type> allowedTypes> : OfStaticShape<MemRefOf<allowedTypes>>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks> : OfRanks<MemRefOf<allowedTypes>, ranks>;
class StridedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, And<[IsMemRefTypePred, HasStridesPred]>, "strided memref">;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : OfRanks<StridedMemRefOf<allowedTypes>, ranks>;
class AnyStridedMemRefOfRank<int rank> : StridedMemRefRankOf<[AnyType], [rank]>;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "tensor or memref">;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;

foreach element = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def element # Tensor : TensorOf<[!cast<Type>(element)]>;
  def element # MemRef : MemRefOf<[!cast<Type>(element)]>;
}

// Tuples.

class TupleOf<list<Type> allowedTypes>
    : Type<Holds<(_and IsTupleTypePred, (_all (_field $_self, "elements"), (_or allowedTypes)))>,
           "tuple with any combination of " # AnyTypeOf<allowedTypes>.summary # " values">;
def AnyTuple : TupleOf<[AnyType]>;

// Terms do not recurse, so tuples may nest eight deep.
class NestedTupleOf<list<Type> allowedTypes>
    : Type<Holds<(_and IsTupleTypePred,
                       !foldl((_or allowedTypes), !range(8), inner, level,
                              (_if IsTupleTypePred, (_all (_field $_self, "elements"), inner), (_or allowedTypes))))>,
           "nested tuple with any combination of " # AnyTypeOf<allowedTypes>.summary # " values">;

// A scalar, or a vector or tensor of it.

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Holds<(_or allowedType, ValueSemanticsContainerOf<[allowedType]>)>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike : AnyTypeOf<[SignlessIntegerLike, FloatLike]>;
def SignlessIntegerOrIndexOrFloatLike : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike]>;

#endif
