// RUN: terrace-run %s --entry-point-result=void --threads 1 | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void --threads 2 -O2 | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void --threads 7 | FileCheck %s --match-full-lines
// RUN: terrace-opt %s --async-parallel-for --sccp | terrace-run --entry-point-result=void --threads 2 | FileCheck %s --match-full-lines
// RUN: timeout 60 terrace-run %s -e meet --entry-point-result=i64 --threads 2 | FileCheck %s --check-prefix=MEET
// RUN: terrace-opt %s --async-parallel-for --async-to-async-runtime | FileCheck %s --check-prefix=CALLS

// The first dimension is too short to split, and the step does not divide the second.
// CALLS-LABEL: func.func private @loops(
// CALLS: call @loops_task_{{.*}} {async.parts = array<i64: {{.*}}>}
// CALLS: scf.parallel {{.*}} init
func.func private @loops(%length: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %cells = memref.alloc(%length) : memref<2x?xindex>
  scf.forall (%i, %j) in (2, %length) {
    memref.store %i, %cells[%i, %j] : memref<2x?xindex>
  }
  scf.parallel (%i, %j) = (%c0, %c1) to (%c2, %length) step (%c1, %c3) {
    %old = memref.load %cells[%i, %j] : memref<2x?xindex>
    %new = arith.addi %old, %j : index
    memref.store %new, %cells[%i, %j] : memref<2x?xindex>
  }
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %length) step (%c1, %c1) init (%c0) -> index {
    %cell = memref.load %cells[%i, %j] : memref<2x?xindex>
    scf.reduce(%cell : index) {
    ^combine(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  vector.print %sum : index
  memref.dealloc %cells : memref<2x?xindex>
  return
}

async.func private @twice(%value: !async.value<i64>) -> !async.value<i64> {
  %0 = async.await %value : !async.value<i64>
  %1 = arith.addi %0, %0 : i64
  return %1 : i64
}

// Each task waits for the one before, and for one that it starts itself.
func.func private @chain(%length: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i64
  %token, %first = async.execute -> !async.value<i64> { async.yield %one : i64 }
  %last = scf.for %i = %c0 to %length step %c1 iter_args(%before = %first) -> !async.value<i64> {
    %done, %next = async.execute [%token] (%before as %so_far: !async.value<i64>) -> !async.value<i64> {
      %inner, %sum = async.execute -> !async.value<i64> {
        %0 = arith.addi %so_far, %one : i64
        async.yield %0 : i64
      }
      %1 = async.await %sum : !async.value<i64>
      async.yield %1 : i64
    }
    scf.yield %next : !async.value<i64>
  }
  %doubled = async.call @twice(%last) : (!async.value<i64>) -> !async.value<i64>
  %result = async.await %doubled : !async.value<i64>
  vector.print %result : i64
  return
}

// CALLS-LABEL: func.func private @group(
// CALLS: call @group_task_{{.*}} {async.task = 1 : i64}
// CALLS: async.runtime.drop_ref %{{.*}} : !async.token
// CALLS: async.runtime.drop_ref %{{.*}} : !async.group
func.func private @group(%size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = memref.alloca() : memref<i64>
  %zero = arith.constant 0 : i64
  memref.store %zero, %total[] : memref<i64>
  %group = async.create_group %size : !async.group
  scf.for %i = %c0 to %size step %c1 {
    %token = async.execute {
      %number = arith.index_cast %i : index to i64
      memref.atomic_rmw addi %number, %total[] : (i64, memref<i64>) -> i64
      async.yield
    }
    async.add_to_group %token, %group : !async.token
  }
  async.await_all %group
  %result = memref.load %total[] : memref<i64>
  vector.print %result : i64
  return
}

func.func @main() {
  %few = arith.constant 5 : index
  %many = arith.constant 300000 : index
  %some = arith.constant 2000 : index
  // CHECK: 15
  // CHECK-NEXT: 30000200000
  // CHECK-NEXT: 4002
  // CHECK-NEXT: 1999000
  call @loops(%few) : (index) -> ()
  call @loops(%many) : (index) -> ()
  call @chain(%some) : (index) -> ()
  call @group(%some) : (index) -> ()
  // Nothing waits for this, but it ends before the program does.
  // CHECK-NEXT: last
  %token = async.execute {
    vector.print str "last\n"
    async.yield
  }
  return
}

// The two rounds spin until both have begun, so this ends only on two threads.
// MEET: 2
func.func @meet() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 100000 : index
  %begun = memref.alloca() : memref<i64>
  memref.store %zero, %begun[] : memref<i64>
  scf.forall (%i) in (2) {
    memref.atomic_rmw addi %one, %begun[] : (i64, memref<i64>) -> i64
    scf.for %j = %c0 to %many step %c1 {
      scf.while : () -> () {
        %count = memref.atomic_rmw addi %zero, %begun[] : (i64, memref<i64>) -> i64
        %is_alone = arith.cmpi slt, %count, %two : i64
        scf.condition(%is_alone)
      } do {
        scf.yield
      }
    }
  }
  %result = memref.load %begun[] : memref<i64>
  return %result : i64
}
