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
    "same_types", "constant"] in
  def "_" # name : TermOperator;

class Pred { dag term = ?; }

// A predicate that is data, which the checker can reason about.
class Holds<dag condition> : Pred { let term = condition; }

// A Rust expression of type `bool`.
class CPred<code pred> : Holds<(_rust pred)> { code predExpr = pred; }

class CombinedPred<dag combined, list<Pred> c> : Holds<combined> { list<Pred> children = c; }
class And<list<Pred> children> : CombinedPred<(_and children), children>;
class Or<list<Pred> children> : CombinedPred<(_or children), children>;
class Neg<Pred child> : CombinedPred<(_not child), [child]>;

// `child`, asked about the value of the Rust expression `repl`.
class SubstLeaves<string pat, string repl, Pred child> : CombinedPred<(_with (_rust repl), child), [child]> {
  assert !eq(pat, "$_self"), "`SubstLeaves` can only replace `$_self`";
}

class Concat<string pre, CPred child, string suf> : CPred<pre # "(" # child.predExpr # ")" # suf>;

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
