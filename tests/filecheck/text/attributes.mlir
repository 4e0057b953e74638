// RUN: terrace-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: terrace-opt %s --allow-unregistered-dialect --mlir-print-op-generic | terrace-opt --allow-unregistered-dialect | FileCheck %s

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 * 2 - d1 + s0, d0 mod 4, 0)>
// CHECK: #set = affine_set<(d0) : (d0 - 1 >= 0, -d0 + 5 >= 0)>
#twice = affine_map<(i, j)[n] -> (i + i - j + n, i - (i floordiv 4) * 4, (i * 8) mod 2)>
!row = vector<[4]x2xf16>

// CHECK: {a = #map, b = #set}
"x.maps"() {a = #twice, b = affine_set<(i) : (i >= 1, i <= 5)>} : () -> ()

// CHECK: [-1 : i8, 255 : ui8, true, -170141183460469231731687303715884105729 : i200]
"x.integers"() {a = [0xFF : i8, 255 : ui8, 1 : i1, -170141183460469231731687303715884105729 : i200]} : () -> ()

// CHECK: [1.000000e-01, 3.14159274 : f32, -0.000000e+00 : f16, 0x7FC00001 : f32, 4.480000e+02 : f8E4M3FN, 1.500000e+00 : f80]
"x.floats"() {a = [0.1, 3.14159274 : f32, -0.0 : f16, 0x7FC00001 : f32, 448.0 : f8E4M3FN, 1.5 : f80]} : () -> ()

// CHECK: [3.140630e+00 : f16, 1.7976931348623157E+308, 4.940660e-324]
"x.ties_and_ends"() {a = [3.140625 : f16, 1.7976931348623157E+308, 4.94e-324]} : () -> ()

// CHECK: [0.899999976 : f32, 7.6999998 : f32, 0.69999999999999996, -6.976120e-04 : f16]
"x.digits_of_llvm"() {a = [0.9 : f32, 7.7 : f32, 0.7, -6.97613e-04 : f16]} : () -> ()

// CHECK: a = dense<7> : tensor<2x2xi32>, b = dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi4>
// CHECK-SAME: c = dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f32>>, d = dense<[1, 2]> : tensor<2xi16>
"x.dense"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi32>, b = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>,
             c = dense<(1.0, 2.0)> : tensor<3xcomplex<f32>>, d = dense<"0x01000200"> : tensor<2xi16>} : () -> ()

// CHECK: a = sparse<{{\[\[}}0, 1], [1, 1]], [5, 6]> : tensor<2x2xi8>, b = array<i1: true, false>, c = dense_resource<blob>
"x.other"() {a = sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi8>, b = array<i1: true, false>,
             c = dense_resource<blob> : tensor<1xi32>} : () -> ()

// CHECK: {"a b" = "tab\09quote\22", s = @outer::@"in ner", u, z = #x.opaque<"a>", [1]> : i32}
"x.names"() {z = #x.opaque<"a>", [1]> : i32, "a b" = "tab\tquote\"", u, s = @outer::@"in ner"} : () -> ()

// CHECK: (vector<[4]x2xf16>, memref<0x?xf32, strided<[?, 1], offset: 3>, 1>, tensor<*x!x.t<1>>, () -> (() -> i1))
%0:4 = "x.types"() : () -> (!row, memref<0x?xf32, strided<[?, 1], offset: 3>, 1>, tensor<*x!x.t<1>>, () -> (() -> i1))

// CHECK: blob: "0x0400000001000000"
{-# dialect_resources: { builtin: { blob: "0x0400000001000000" } } #-}
