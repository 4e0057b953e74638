// RUN: terrace-opt %s --allow-unregistered-dialect --buffer-deallocation-pipeline | FileCheck %s --check-prefix=FREE
// RUN: terrace-opt %s --allow-unregistered-dialect --buffer-loop-hoisting | FileCheck %s --check-prefix=HOIST
// RUN: terrace-opt %s --allow-unregistered-dialect --affine-loop-fusion | FileCheck %s --check-prefix=FUSE
// RUN: terrace-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s --check-prefix=SIMPLE

// The region of a task or of a closure may run after its op has ended.

// FREE-LABEL: @awaited_through_another
// FREE-NOT: memref.dealloc
// FREE: async.await
// FREE-NEXT: memref.dealloc
func.func @awaited_through_another(%x: f32) {
  %cell = memref.alloc() : memref<f32>
  %first = async.execute {
    memref.store %x, %cell[] : memref<f32>
    async.yield
  }
  %second = async.execute [%first] {
    async.yield
  }
  async.await %second : !async.token
  return
}

// The group is waited for where the shared buffer is, but not within a round.
// FREE-LABEL: @grouped
// FREE: %[[SHARED:.*]] = memref.alloc() : memref<f32>
// FREE-NOT: memref.dealloc
// FREE: async.await_all
// FREE-NEXT: memref.dealloc %[[SHARED]] :
// HOIST-LABEL: @grouped
// HOIST: affine.for
// HOIST-NEXT: memref.alloc() : memref<index>
func.func @grouped(%count: index) {
  %shared = memref.alloc() : memref<f32>
  %group = async.create_group %count : !async.group
  affine.for %i = 0 to %count {
    %own = memref.alloc() : memref<index>
    %done = async.execute {
      memref.store %i, %own[] : memref<index>
      %x = memref.load %shared[] : memref<f32>
      async.yield
    }
    async.add_to_group %done, %group : !async.token
  }
  async.await_all %group
  return
}

// FREE-LABEL: @perhaps_awaited
// FREE-NOT: memref.dealloc
func.func @perhaps_awaited(%x: f32, %waits: i1, %group: !async.group) {
  %cell = memref.alloc() : memref<f32>
  %done = async.execute {
    memref.store %x, %cell[] : memref<f32>
    async.yield
  }
  scf.if %waits {
    async.await %done : !async.token
  }
  async.await_all %group
  async.add_to_group %done, %group : !async.token
  return
}

func.func private @leaves_running(%x: f32, %cell: memref<f32>) {
  %done = async.execute {
    memref.store %x, %cell[] : memref<f32>
    async.yield
  }
  return
}

func.func private @passes_on(%x: f32, %cell: memref<f32>) {
  call @leaves_running(%x, %cell) : (f32, memref<f32>) -> ()
  return
}

func.func private @finishes(%x: f32, %cell: memref<f32>) {
  %done = async.execute {
    memref.store %x, %cell[] : memref<f32>
    async.yield
  }
  async.await %done : !async.token
  return
}

func.func private @starts_elsewhere(memref<f32>) -> !async.token

// FREE-LABEL: @calls
// FREE-NOT: memref.dealloc
// FREE: call @finishes(%arg0, %[[CELL:.*]]) :
// FREE-NEXT: memref.dealloc %[[CELL]] :
// FREE-NEXT: return
func.func @calls(%x: f32) {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  %c = memref.alloc() : memref<f32>
  call @passes_on(%x, %a) : (f32, memref<f32>) -> ()
  %done = call @starts_elsewhere(%b) : (memref<f32>) -> !async.token
  call @finishes(%x, %c) : (f32, memref<f32>) -> ()
  return
}

// FREE-LABEL: @closure
// FREE-NOT: memref.dealloc
// FREE: "user.apply"
// FREE-NEXT: memref.dealloc
func.func @closure() {
  %cell = memref.alloc() : memref<f32>
  %read = "user.lambda"() ({
    %x = memref.load %cell[] : memref<f32>
    "user.give"(%x) : (f32) -> ()
  }) : () -> !user.closure
  "user.apply"(%read) : (!user.closure) -> ()
  return
}

// With a buffer of one element, a round would overwrite what an earlier one's task has yet to read.
// FUSE-LABEL: @consumed_by_tasks
// FUSE: memref.alloc() : memref<8xf32>
// FUSE-COUNT-2: affine.for
func.func @consumed_by_tasks(%in: memref<8xf32> {llvm.noalias}, %out: memref<8xf32> {llvm.noalias}) {
  %between = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xf32>
    affine.store %x, %between[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %done = async.execute {
      %x = affine.load %between[%i] : memref<8xf32>
      affine.store %x, %out[%i] : memref<8xf32>
      async.yield
    }
  }
  return
}

// SIMPLE-LABEL: @unused_tasks
// SIMPLE-NEXT: async.execute {
// SIMPLE-NEXT: memref.store
// SIMPLE-NOT: async.execute
func.func @unused_tasks(%x: f32, %cell: memref<f32>) {
  %done, %read = async.execute -> !async.value<f32> {
    %y = memref.load %cell[] : memref<f32>
    async.yield %y : f32
  }
  %written = async.execute {
    memref.store %x, %cell[] : memref<f32>
    async.yield
  }
  return
}
