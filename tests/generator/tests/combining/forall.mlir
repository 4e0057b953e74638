// RUN: audit-opt %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK-LABEL: @drops_an_unread_tensor
// CHECK: shared_outs(%[[KEPT:[^ ]*]] = %arg0) ->
// CHECK-NEXT: in_parallel
// CHECK-NEXT: merge.max[%[[KEPT]]]
// CHECK-NEXT: }
func.func @drops_an_unread_tensor(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r:2 = scf.forall (%i) in (2) shared_outs(%s = %a, %t = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      merge.max [%s] with %x : tensor<4xf32>
      merge.max [%t] with %x : tensor<4xf32>
    }
  }
  return %r#0 : tensor<4xf32>
}

// -----
// CHECK-LABEL: @keeps_an_update_of_two
// CHECK: merge.max[%{{.*}}, %{{.*}}]
func.func @keeps_an_update_of_two(%a: tensor<4xf32>, %b: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %r:2 = scf.forall (%i) in (2) shared_outs(%s = %a, %t = %b) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel { merge.max [%s, %t] with %x : tensor<4xf32>, tensor<4xf32> }
  }
  return %r#0 : tensor<4xf32>
}

// -----
// CHECK-LABEL: @keeps_one_point_and_a_cast
// CHECK: tensor.cast
// CHECK: scf.forall
// CHECK: merge.max{{.*}} : tensor<?xf32>
func.func @keeps_one_point_and_a_cast(%a: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (1) shared_outs(%s = %c) -> (tensor<?xf32>) {
    scf.forall.in_parallel { merge.max [%s] with %x : tensor<?xf32> }
  }
  return %r : tensor<?xf32>
}

// -----
func.func @not_shared(%a: tensor<4xf32>, %x: f32) {
  %r = scf.forall (%i) in (2) shared_outs(%s = %a) -> (tensor<4xf32>) {
    // expected-error @below {{can only insert into a tensor that its loop shares}}
    scf.forall.in_parallel { merge.max [%s, %a] with %x : tensor<4xf32>, tensor<4xf32> }
  }
  return
}

// -----
func.func @no_tensor(%a: tensor<4xf32>, %x: f32) {
  %r = scf.forall (%i) in (2) shared_outs(%s = %a) -> (tensor<4xf32>) {
    // expected-error @below {{needs a shared tensor to update}}
    scf.forall.in_parallel { merge.max [] with %x }
  }
  return
}
