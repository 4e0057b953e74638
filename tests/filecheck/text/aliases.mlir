// RUN: terrace-opt %s | FileCheck %s
// RUN: terrace-opt %s --mlir-print-debuginfo | terrace-opt | FileCheck %s

// The attributes of an argument make no alias, but use one that is made anywhere else.
// CHECK: #map = affine_map<(d0) -> (d0 + 2)>
// CHECK-NOT: #map1
// CHECK: @first(%arg0: i8 {x.alone = affine_map<(d0) -> (d0 + 1)>, x.shared = [#map]})
func.func @first(%x: i8 {x.alone = affine_map<(i) -> (i + 1)>, x.shared = [affine_map<(i) -> (i + 2)>]}) {
  return
}

// CHECK: @second() attributes {x.shared = #map}
func.func private @second() attributes {x.shared = affine_map<(i) -> (i + 2)>}
