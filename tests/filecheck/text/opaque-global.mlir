// RUN: terrace-opt %s --allow-unregistered-dialect --verify-diagnostics

// An attribute of the right type need not hold elements.
// expected-error @below {{attribute 'initial_value' failed to satisfy constraint}}
"memref.global"() <{sym_name = "opaque", type = memref<2xi8>, initial_value = #other.data : tensor<2xi8>}> : () -> ()
