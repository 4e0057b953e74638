// The options by which a pass chooses among its patterns.

#ifndef PASS_UTIL_TD
#define PASS_UTIL_TD

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "String", "The names of patterns to leave out">,
    ListOption<"enabledPatterns", "enable-patterns", "String", "If there are any, the names of the only patterns to use">
  ];
}

#endif
