#ifndef FIX_TD
#define FIX_TD

include "fix/FixOps.td"
include "fix/FixRules.td"
include "fix/FixToArith.td"

#endif
