class Shape<int sides, string label = "polygon" # sides, int twice = !mul(sides, 2)> {
  int corners = sides;
  int angles = !mul(!sub(corners, 2), 180);
  string title = NAME # ": " # label;
  int doubled = twice;
}
def Triangle : Shape<3>;
def Named : Shape<twice = 1, sides = 5>;
// `angles` sees the last value of `corners`.
def Changed : Shape<3, "odd"> { let corners = 6; }
let corners = 4 in {
  def Square : Shape<0>;
  def Tile : Shape<Square.corners> { Shape like = Square; }
}

class Later;
class Link { Later next = ?; }
class Later : Link { int weight = 1; }
def Ring : Later { let next = Ring; }

class Factorial<int n> { int value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.value)); }
class Echo<int heard> { int echo = heard; }
def Mixed : Shape<Factorial<4>.value>, Echo<corners> {
  defvar half = !div(corners, 2);
  int halved = half;
  bit same = !eq(Echo<1>, Echo<1>);
  let corners = 10;
}

deftype Numbers = list<int>;
defvar primes = [2, 3, 5, 7];
defset list<Shape> all = {
  foreach n = primes[1...2] in def Gon#n : Shape<n>;
}
def Summary {
  Numbers corners = !foreach(shape, all, shape.corners);
  list<Shape> gons = !instances<Shape>("^Gon");
  code text = [{two
lines}];
  string joined = "a\t" "b";
}
