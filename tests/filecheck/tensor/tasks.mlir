// RUN: terrace-run %s --entry-point-result=void --threads 2 | FileCheck %s --match-full-lines
// RUN: terrace-run %s --entry-point-result=void --threads 3 -O3 | FileCheck %s --match-full-lines

// No task begins before `%go` is ready, so each reads its tensor after all that the function does meanwhile.

func.func private @printI64(i64)
func.func private @printNewline()

func.func private @show(%number: i64) {
  call @printI64(%number) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @updated_meanwhile(%first: i64, %at: index, %size: index) {
  %nine = arith.constant 9 : i64
  %c0 = arith.constant 0 : index
  %go = async.runtime.create : !async.token
  %all = tensor.splat %first[%size] : tensor<?xi64>
  %old = tensor.insert %nine into %all[%c0] : tensor<?xi64>
  %done, %seen = async.execute [%go] -> !async.value<i64> {
    %element = tensor.extract %old[%at] : tensor<?xi64>
    async.yield %element : i64
  }
  %new = tensor.insert %nine into %old[%at] : tensor<?xi64>
  %last = tensor.extract %new[%c0] : tensor<?xi64>
  call @show(%last) : (i64) -> ()
  async.runtime.set_available %go : !async.token
  %element = async.await %seen : !async.value<i64>
  call @show(%element) : (i64) -> ()
  return
}

// Each round has a tensor of its own, and one that it gets from the round before.
func.func private @rounds(%count: index, %at: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zeros = arith.constant dense<0> : tensor<4xi64>
  %out = memref.alloc(%count) : memref<?xi64>
  %go = async.runtime.create : !async.token
  %group = async.create_group %count : !async.group
  scf.for %i = %c0 to %count step %c1 iter_args(%carried = %zeros) -> tensor<4xi64> {
    %number = arith.index_cast %i : index to i64
    %next = tensor.insert %number into %carried[%at] : tensor<4xi64>
    %own = tensor.insert %number into %zeros[%at] : tensor<4xi64>
    %done = async.execute [%go] {
      %a = tensor.extract %next[%c3] : tensor<4xi64>
      %b = tensor.extract %own[%c3] : tensor<4xi64>
      %sum = arith.addi %a, %b : i64
      memref.store %sum, %out[%i] : memref<?xi64>
      async.yield
    }
    async.add_to_group %done, %group : !async.token
    scf.yield %next : tensor<4xi64>
  }
  async.runtime.set_available %go : !async.token
  async.await_all %group
  scf.for %i = %c0 to %count step %c1 {
    %sum = memref.load %out[%i] : memref<?xi64>
    func.call @show(%sum) : (i64) -> ()
  }
  memref.dealloc %out : memref<?xi64>
  return
}

func.func private @start(%go: !async.token, %all: tensor<?xi64>, %at: index) -> !async.value<i64> {
  %done, %seen = async.execute [%go] -> !async.value<i64> {
    %element = tensor.extract %all[%at] : tensor<?xi64>
    async.yield %element : i64
  }
  return %seen : !async.value<i64>
}

func.func private @started_by_callee(%first: i64, %second: i64, %at: index, %size: index) {
  %go = async.runtime.create : !async.token
  %a = tensor.splat %first[%size] : tensor<?xi64>
  %early = call @start(%go, %a, %at) : (!async.token, tensor<?xi64>, index) -> !async.value<i64>
  %b = tensor.insert %second into %a[%at] : tensor<?xi64>
  %late = call @start(%go, %b, %at) : (!async.token, tensor<?xi64>, index) -> !async.value<i64>
  async.runtime.set_available %go : !async.token
  %x = async.await %early : !async.value<i64>
  %y = async.await %late : !async.value<i64>
  call @show(%x) : (i64) -> ()
  call @show(%y) : (i64) -> ()
  return
}

func.func @main() {
  %five = arith.constant 5 : i64
  %seven = arith.constant 7 : i64
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  // CHECK: 9
  // CHECK-NEXT: 5
  call @updated_meanwhile(%five, %c1, %c4) : (i64, index, index) -> ()
  // CHECK-NEXT: 0
  // CHECK-NEXT: 2
  // CHECK-NEXT: 4
  call @rounds(%c3, %c3) : (index, index) -> ()
  // CHECK-NEXT: 5
  // CHECK-NEXT: 7
  call @started_by_callee(%five, %seven, %c1, %c4) : (i64, i64, index, index) -> ()
  return
}
