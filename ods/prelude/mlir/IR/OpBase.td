// Ops, and the traits that relate their types.

#ifndef OPBASE_TD
#define OPBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

// Regions and successors.

def region;
def successor;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;
def AnyRegion : Region<TruePred, "any region">;

defvar BlocksOfSelf = (_field $_self, "blocks");
class SizedRegion<int numBlocks>
    : Region<Holds<(_equal BlocksOfSelf, numBlocks)>, "region with " # numBlocks # " blocks"> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks>
    : Region<Holds<(_less_or_equal numBlocks, BlocksOfSelf)>, "region with at least " # numBlocks # " blocks">;
class MaxSizedRegion<int numBlocks>
    : Region<Holds<(_less_or_equal BlocksOfSelf, numBlocks)>, "region with at most " # numBlocks # " blocks">;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;
def AnySuccessor : Successor<TruePred, "any successor">;

// Ops.

// A further constructor. Its Rust body sees `ir` and the parameters, and gives the op. It is called `name`, or else
// `create_from_` and its parameters' names.
class OpBuilder<dag p, code b = "", string methodName = ""> {
  dag dagParams = p;
  code body = b;
  string name = methodName;
}

class DeprecatedOpBuilder<string reason, dag p, code b = ""> : OpBuilder<p, b>, CppDeprecated<reason>;

class OpVariableDecorator;
class OpVariable<Constraint varConstraint, string desc = "", list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}
class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

class OpDocGroup {
  string summary = "";
  string description = "";
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;
  // The Rust struct. Without one, it is the record's name after its first underscore.
  string rustName = "";

  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  list<Trait> traits = props;

  string assemblyFormat = ?;
  // The dialect whose prefix the ops inside may leave out.
  string defaultDialect = "";

  list<OpBuilder> builders = ?;
  // Leaves out `create` and `emit`, so that a builder may have those names.
  bit skipDefaultBuilders = 0;

  // Each asks for an `impl`: of `Syntax`, `Verify`, `VerifyRegions`, `Fold`, `Evaluate` and `Canonicalize`.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasEvaluator = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  // Rust items for the op's `impl` block.
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;

  // A macro that writes the op's `impl`s. It is called as `rustMacro!(TheStruct; rustMacroInput)`.
  string rustMacro = "";
  code rustMacroInput = ?;

  // These change nothing.
  string cppNamespace = dialect.cppNamespace;
  bit useCustomPropertiesEncoding = 0;
}

class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

// Traits over all operands and results.

// The generator infers types from these two.
def SameTypeOperands : PredOpTrait<"all operands have the same type", Holds<(_all_same (_operands))>>;
def SameOperandsAndResultType
    : PredOpTrait<"all operands and results have the same type", Holds<(_all_same (_operands), (_results))>> {
  // What MLIR asks for. It serves in a foreign op whose format leaves out no type.
  Pred lenient = Holds<(_and (_compatible_shapes (_operands), (_results)),
                             (_all_same (_operands (_element_type $_self)), (_results (_element_type $_self))))>;
}

def SameOperandsShape : PredOpTrait<"all operands have the same shape", Holds<(_compatible_shapes (_operands))>>;
def SameOperandsAndResultShape
    : PredOpTrait<"all operands and results have the same shape", Holds<(_compatible_shapes (_operands), (_results))>>;
def SameOperandsElementType
    : PredOpTrait<"all operands have the same element type", Holds<(_all_same (_operands (_element_type $_self)))>>;
def SameOperandsAndResultElementType
    : PredOpTrait<"all operands and results have the same element type",
                  Holds<(_all_same (_operands (_element_type $_self)), (_results (_element_type $_self)))>>;
def ResultsBroadcastableShape
    : PredOpTrait<"the operands broadcast to the results' shape", Holds<(_broadcasts $_op)>>;
def SameOperandsAndResultRank
    : PredOpTrait<"all ranked operands and results have the same rank",
                  Holds<(_all_same (_operands RankOfSelf), (_results RankOfSelf))>>;
def ResultsAreFloatLike
    : PredOpTrait<"all results are floating-point-like", Holds<(_all (_list (_results)), (_all $_self, FloatLike))>>;

// Traits over named operands, results and attributes.

class AllMatchBy<list<string> names, dag measure, string what>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # what,
                  Holds<(_all_same !foreach(name, names, (_map (_type_of (_named name)), measure)))>> {
  list<string> values = names;
}
class AllElementCountsMatch<list<string> names> : AllMatchBy<names, (_element_count $_self), "element count">;
class AllElementTypesMatch<list<string> names> : AllMatchBy<names, (_element_type $_self), "element type">;
class AllRanksMatch<list<string> names> : AllMatchBy<names, RankOfSelf, "rank">;

class AllShapesMatch<list<string> names>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same shape",
                  Holds<(_equal !foreach(name, names, (_shape (_type_of (_named name)))))>>;

class AllTypesMatch<list<string> names>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same type", Holds<(_same_types names)>> {
  list<string> values = names;
}

// The values are Rust expressions.
class AllMatchPred<list<string> values> : Holds<(_equal !foreach(value, values, (_rust value)))>;
class AnyPred<list<string> values> : Holds<(_or !foreach(value, values, (_rust value)))>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class AllTypeIDsMatch<list<string> names>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have the same kind of type",
                  Holds<(_all_same !foreach(name, names, (_field (_type_of (_named name)), "definition")))>>;

// `operator` is a Rust expression, in which `$_self` is each of the names in turn.
class AllMatchSameOperatorPred<list<string> names, string operator>
    : Holds<(_equal !foreach(name, names, (_with (_named name), (_rust operator))))>;
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}
class AnyMatchOperatorPred<list<string> names, string operator>
    : Holds<(_or !foreach(name, names, (_with (_named name), (_rust operator))))>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary, AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

// Rust expressions, in `result`, about the type of an operand or result.
class Rank<string name> : StrFunc<"$" # name # ".ty(ir).rank()">;
class Shape<string name> : StrFunc<"$" # name # ".ty(ir).shape()">;
class ElementCount<string name> : StrFunc<"$" # name # ".ty(ir).element_count()">;
class ElementType<string name> : StrFunc<"$" # name # ".ty(ir).element()">;

// The type of `rhsArg` is the term `transform` of the type of `lhsArg`, which is `$_self`. It holds if an optional
// `rhsArg` is absent, and formats and builders infer `rhsArg` from it.
class TypesMatchBy<string summary, string lhsArg, string rhsArg, dag transform>
    : PredOpTrait<summary, Holds<(_or (_not (_is_present (_type_of (_named lhsArg)))),
                                      (_not (_is_present (_type_of (_named rhsArg)))),
                                      (_equal (_type_of (_named rhsArg)),
                                              (_with (_type_of (_named lhsArg)), transform)))>> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  dag derivation = (_with (_type_of (_named lhsArg)), transform);
}

// For `TypesMatchBy`.
defvar ElementTypeOfSelf = (_element_type $_self);
defvar I1OfSameShape = (_with_element_type $_self, (_type "i1"));

// The same, with a Rust expression.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "">
    : TypesMatchBy<summary, lhsArg, rhsArg, !if(!or(!empty(comparator), !eq(comparator, "std::equal_to<>()")),
                                                (_rust transform), (_only_cpp "a comparator of types"))> {
  string transformer = transform;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform, string comparator = "">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, comparator>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform>;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"the number and types of " # elementsArg # " match the elements of " # shapedArg,
                  Holds<(_and (_equal (_length (_type_of (_named elementsArg))),
                                      (_element_count (_type_of (_named shapedArg)))),
                              (_all_same (_type_of (_named elementsArg)),
                                         (_element_type (_type_of (_named shapedArg)))))>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

class TypeIsPred<string name, Type type> : Holds<(_with (_type_of (_named name)), type)>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type> : TypeIsPred<name, ShapedContainerType<[type], IsShapedTypePred, "">>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' has elements that are " # type.summary, ElementTypeIsPred<name, type>>;

class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"{" # !interleave(inputArgs, ", ") # "} have the expected types",
                  And<!foreach(i, !range(inputArgs), TypeIsPred<inputArgs[i], allowedTypes[i]>)>>;

class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations, string description = "">
    : PredOpTrait<!if(!empty(description), "{" # !interleave(inputArgs, ", ") # "} have one of the allowed combinations of types",
                      description),
                  Or<!foreach(types, allowedCombinations, InputMatchesTypes<inputArgs, types>.predicate)>>;

// Predicates over operands and results by position.

class TCopVTEtIs<int idx, Type type>
    : Holds<(_with (_operand idx), ShapedContainerType<[type], IsShapedTypePred, "">)>;
class TCopVTEtAreSameAt<list<int> indices> : Holds<(_equal !foreach(i, indices, (_element_type (_operand i))))>;
class TCopVTEtIsSameAs<int i, int j> : TCopVTEtAreSameAt<[i, j]>;
class TCOpResIsShapedTypePred<int i, int j>
    : Holds<(_and (_with (_result i), IsShapedTypePred), (_with (_operand j), IsShapedTypePred))>;
class TCresIsSameAsOpBase<int i, int j> : Holds<(_equal (_result i), (_operand j))>;
class TCresVTEtIsSameAsOpBase<int i, int j> : Holds<(_equal (_element_type (_result i)), (_element_type (_operand j)))>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<resId, opId>, Holds<(_broadcasts (_operand opId), (_result resId))>]>;

#endif
