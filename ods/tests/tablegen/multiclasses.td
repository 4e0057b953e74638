class Tool<string kind> { string use = kind; int size = 0; string own = NAME; }
class Sharp { bit sharp = true; }
multiclass Pair<string kind, int scale = 1> {
  def _small : Tool<kind> { let size = scale; }
  def Big#NAME : Tool<kind # NAME> { Tool little = !cast<Tool>(NAME # "_small"); }
  defvar spare = NAME # "Spare";
  if !gt(scale, 1) then def spare : Tool<"spare">;
  else { def _none; }
}
multiclass Kit<string kind> : Pair<kind, 2> {
  defm _inner : Pair<"inner", 3>, Sharp;
  foreach n = {1, 3-4} in let size = n in def _#n : Tool<kind>;
}
defm Saw : Pair<"cut">;
let size = 9 in defm Box : Kit<"hold">;
foreach a = ["x", "y"] in foreach b = 1...0 in {
  defvar both = a # b;
  def Grid#both { string at = both; }
}
