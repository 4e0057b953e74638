include "ops.td"

def DoubleNegation : Pat<(Neg (Neg $x)), (replaceWithValue $x)>;

let ruleSet = "match" in {
  def : Pat<(Add (either $x, (Number 0))), (replaceWithValue $x)>;
  def : Pat<(Add $x, $x), (Mul $x, (Number 2))>;
  def : Pat<(Sum (variadic $x, (Neg $y))), (Sum (variadic $y, $x, $y))>;
  def : Pat<(Round $x, Up, absent), (Round (Neg $x), Down)>;
  def : Pat<(Round $x, Up, I32Attr:$digits), (Mul $x, (Number $digits))>;
  def : Pat<(Copy F32:$x), (Cast $x)>;
  def : Pat<(Cast:$result $x), (replaceWithValue $x), [(I32:$x), (_equal (_type_of $result), (_type_of $x))]>;
  def : Pat<(Neg (Split:$halves__1 $_)), (replaceWithValue $halves__0)>;
}

def IsNegated : Constraint<CPred<"$0.defined_by::<Neg>(ir).is_some()">>;
def NumberOf : NativeCodeCall<"$_self.attr(ir, \"value\")">;
def Halves : NativeCodeCall<"vec![Neg::emit(ir, $0), $0]", 2>;
def Mark : NativeCodeCallVoid<"$0.defining_op(ir).unwrap().set_attr(ir, \"mark\", Some($1))">;

let ruleSet = "native" in {
  def : Pat<(Neg (NumberOf I32Attr:$n)), (Add (Number (Twice:$twice $n)), (Number $twice))>;
  def : Pat<(Split $x), (Halves $x), [(IsNegated $x)]>;
  def : Pat<(Mul $x, (Number $n)), (Add:$sum $x, $x), [], [(Mark $sum, $n)]>;
}

let ruleSet = "build" in {
  def : Pattern<(Split $x), [(Drop $x), (Neg:$high $x), (Add $high, $x)]>;
  def : Pat<(Real (Copy:$copy $x)), (Cast (Cast $x, (returnType I64), (location $copy, "widened")))>;
  def : Pat<(Scope:$scope (region $body)), (Guard (region $body), (attributesOf $scope))>;
  def : Pat<(Fork (Number 0), (successor $zero, $_)), (Jump (successor $zero))>;
}

// Overlapping rules on one root, each of which gives its own number. `src/tree.rs` has the same shapes.
def Pick : Lab_Op<"pick", (ins I32:$left, I32:$right), (outs I32:$output)>;
defvar shapes = [(Pick $_), (Pick (Neg $_)), (Pick (Number 0)), (Pick (Number 1)), (Pick (Neg (Number 0))),
                 (Pick (Neg (Neg $_)))];
foreach left = 0...5 in foreach right = 0...5 in if !and(!add(left, !mul(right, 2)), 3) then
  def : Pat<!con(shapes[left], shapes[right]), (Number !add(!mul(left, 10), right, 100))>, RuleSet<"tree">;

def : Pat<(Floats $x), (Ints $x)>, Lowering<"quantize">;
