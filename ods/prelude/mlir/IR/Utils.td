// Small things that every other file needs.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

// A builder's or method's parameter. Rust has no default arguments, so `value` is not used.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}

// The translation of a Rust item that has a derive.
class DeclaredInRust;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }
class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

class snakeCaseToCamelCase<string str> {
  string ret = !foldl("", !range(!size(str)), done, i,
    !if(!eq(!substr(str, i, 1), "_"), done,
        done # !if(!eq(!substr("_" # str, i, 1), "_"), !toupper(!substr(str, i, 1)), !substr(str, i, 1))));
}

#endif
