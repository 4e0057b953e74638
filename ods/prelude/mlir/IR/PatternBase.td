// Rewrite rules. The rule reference describes each class and directive.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// The operator of a dag that is not an op.
class RuleDirective;

def addBenefit : RuleDirective;
// In a source pattern.
def either : RuleDirective;
// In a result pattern.
def replaceWithValue : RuleDirective;
def returnType : RuleDirective;
def location : RuleDirective;
def attributesOf : RuleDirective;
// In both. So are `region` and `successor`, which bind those of the root and give them to a new op.
def variadic : RuleDirective;
def absent : RuleDirective;

class Pattern<dag source, list<dag> results, list<dag> preds = [], list<dag> supplemental_results = [],
              dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  // The last values that these give replace the root's results.
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  // Built after the results, and replace nothing.
  list<dag> supplementalPatterns = supplemental_results;
  dag benefitDelta = benefitAdded;
  // The set that a pass asks for by name. Without one, the rule is part of canonicalization.
  string ruleSet = "";
  // Whether it runs under a type converter, so that its results see other types than its source pattern does.
  bit convertsTypes = 0;
}

class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// As a second parent, puts a rule in a set.
class RuleSet<string name> { string ruleSet = name; }
// The same, for the set of a conversion.
class Lowering<string name> : RuleSet<name> { bit convertsTypes = 1; }

// A Rust expression. In a result it sees its arguments as `$0`, `$1`, …, and gives `returns` values. In a source
// pattern it sees the operand's defining op as `$_self`, and gives an `Option` of one value for each argument.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
  // In a source pattern, whether its arguments are attributes even without a constraint that says so.
  bit bindsAttributes = 0;
}

class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// Matches any constant op, and binds its attribute.
def ConstantLikeMatcher : NativeCodeCall<""> {
  dag term = (_constant_of $_self);
  let bindsAttributes = 1;
}

def HasNoUseOf : Constraint<Holds<(_all $_self, (_equal (_use_count $_self), 0))>, "has no use">;
def HasOneUseOf : Constraint<Holds<(_all $_self, (_equal (_use_count $_self), 1))>, "has one use">;

#endif
