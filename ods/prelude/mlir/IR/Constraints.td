// Terms, predicates and constraints. The spec language reference describes each operator.

#ifndef CONSTRAINTS_TD
#define CONSTRAINTS_TD

include "mlir/IR/Utils.td"

// A term is a dag with one of these as its operator. Its arguments are terms, integers, strings, predicates,
// constraints, `$_self`, `$_op` or an op's `$name`. A list among them is spliced in.
class TermOperator;
foreach name = [
    "and", "or", "not", "if", "with", "all", "any", "map", "list", "equal", "all_same", "less", "less_or_equal", "add",
    "multiply", "bit_and", "is_present", "is", "implements", "field", "type_of", "element_type", "shape",
    "element_count", "bit_width", "length", "at", "compatible_shapes", "with_element_type", "use_count",
    "true", "false", "type", "attr", "rust", "named", "one_of", "operands", "results", "operand", "result",
    "same_types", "constant", "broadcasts", "is_sorted", "constant_of", "only_cpp"] in
  def "_" # name : TermOperator;

class Pred { dag term = ?; }

// What only MLIR's generator can do. It is refused, unless foreign code is skipped.
class OnlyCpp<string what> : Pred { let term = (_only_cpp what); }

// A predicate that is data, which the checker can reason about.
class Holds<dag condition> : Pred { let term = condition; }

// A Rust expression of type `bool`.
class CPred<code pred> : Holds<(_rust pred)> { code predExpr = pred; }

class CombinedPred<dag combined, list<Pred> c> : Holds<combined> { list<Pred> children = c; }
class And<list<Pred> children> : CombinedPred<(_and children), children>;
class Or<list<Pred> children> : CombinedPred<(_or children), children>;
class Neg<Pred child> : CombinedPred<(_not child), [child]>;

// `child`, asked about the value of the Rust expression `repl`.
class SubstLeaves<string pat, string repl, Pred child>
    : CombinedPred<!if(!eq(pat, "$_self"), (_with (_rust repl), child),
                       (_only_cpp "`SubstLeaves` of anything but `$_self`")), [child]>;

class Concat<string pre, Pred child, string suf>
    : CombinedPred<!if(!isa<CPred>(child), (_rust !strconcat(pre, "(", !cast<CPred>(child).predExpr, ")", suf)),
                       (_only_cpp "`Concat` around anything but a `CPred`")), [child]>;

defvar False = Holds<(_false)>;
def TruePred : Holds<(_true)>;

class Constraint<Pred pred, string desc = ""> {
  Pred predicate = pred;
  string summary = desc;
}

class AttrTypeConstraint<Pred pred, string summary = "", string cppFunctionNameParam = "">
    : Constraint<pred, summary> {
  string cppFunctionName = cppFunctionNameParam;
}

class TypeConstraint<Pred predicate, string summary = "", string cppTypeParam = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam> {
  string cppType = cppTypeParam;
}

class AttrConstraint<Pred predicate, string summary = "", string cppFunctionNameParam = "">
    : AttrTypeConstraint<predicate, summary, cppFunctionNameParam>;

class PropConstraint<Pred predicate, string summary = "", string interfaceTypeParam = "">
    : Constraint<predicate, summary> {
  string interfaceType = interfaceTypeParam;
}

class RegionConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;
class SuccessorConstraint<Pred predicate, string summary = ""> : Constraint<predicate, summary>;

// Whether `$_self` is the builtin type or attribute of that kind.
class IsBuiltin<string kind> : Holds<(_is $_self, !strconcat("builtin.", kind))>;

#endif
