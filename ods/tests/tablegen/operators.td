class Kind;
def op : Kind;
def other;
def Numbers {
  list<int> arithmetic = [!add(1, 2, 3), !sub(1, 4), !mul(2, 3, 4), !div(-7, 2), !logtwo(17), !not(5)];
  list<int> logic = [!and(12, 10), !or(12, 10), !xor(12, 10), !shl(1, 4), !sra(-16, 2), !srl(-1, 60)];
  list<bit> order = [!eq(1, true), !ne("a", "b"), !lt("ab", "b"), !le(2, 2), !gt(1, 2), !ge(0b11, 3), !eq(op, other)];
  string sign = !cond(!lt(3, 0): "minus", !eq(3, 0): "zero", true: "plus");
}
def Strings {
  list<string> cut = [!substr("terrace", 2), !substr("terrace", 1, 3), !subst("r", "RR", "terrace")];
  list<string> shaped = [!toupper("aB"), !tolower("aB"), !interleave([1, 2], "+"), !cast<string>(op), "n" # 1 # op];
  string trailing = 12 #;
  list<int> found = [!find("terrace", "e"), !find("terrace", "e", 2), !find("terrace", "z"), !size("abc"), !empty("")];
  bit matches = !match("terrace", "^t.*c[a-e]$");
  string shown = !repr([(op 1, "a":$s)]);
}
def Lists {
  list<int> ranges = !range(2) # !range(5, 7) # !range(9, 4, -2) # !range(["a"]);
  list<int> odd = !filter(n, !range(6), !and(n, 1));
  int total = !foldl(0, [1, 2, 3], sum, n, !add(sum, n));
  list<int> flat = !listflatten([[1], []<int>, [2, 3]]);
  list<string> fewer = !listremove(["a", "b", "a", "c"], ["a"]);
  list<int> ends = !listconcat([!head([4, 5])], !tail([6, 7]), !listsplat(8, 2));
  list<int> sliced = [10, 11, 12, 13][3...2, [0], 1];
  list<int> one = [10, 11][1,];
}
def Dags {
  dag base = (op:$top 1:$a, $b, (op 2));
  dag joined = !con(base, (op "z":$c));
  dag zipped = !dag(op, [1, 2], ["x", ?]);
  dag mapped = !foreach(part, (op op, (op other)), !subst(op, other, part));
  dag edited = !setdagname(!setdagarg(base, "b", 5), 0, "first");
  dag swapped = !setdagop(base, other);
  dag renamed = !setdagopname(base, "new");
  Kind head = !getdagop<Kind>(base);
  list<string> names = [!getdagname(base, 1), !getdagopname(base)];
  int first = !getdagarg<int>(base, "a");
  string mismatch = !getdagarg<string>(base, 0);
}
def Records {
  list<bit> facts = [!isa<Kind>(op), !isa<Kind>(other), !exists<Kind>("op"), !exists<Kind>("none")];
  list<bit> set = [!initialized(1), !initialized(?)];
  Kind found = !cast<Kind>("o" # "p");
}
