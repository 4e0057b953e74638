// RUN: fix-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{has 128 steps, which do not fit in 8 bits}}
%0 = fix.constant 128 : !fix.number<8, 4>

// -----

// expected-error @below {{the fraction must leave a bit for the sign}}
func.func private @f(!fix.number<8, 8>)
