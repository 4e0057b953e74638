// RUN: terrace-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{needs a body to have 'internal' linkage}}
llvm.func internal @f()

// -----

// expected-error @+1 {{'index' is not an LLVM type}}
llvm.func @f(index)

// -----

// expected-error @+1 {{cannot have 'llvm.zeroext' on a value of type 'f32'}}
llvm.func @f(f32 {llvm.zeroext})

// -----

// expected-error @+1 {{the struct "s" was given other members before}}
llvm.func @f(!llvm.struct<"s", (i8)>, !llvm.struct<"s", (i16)>)

// -----

// Another file may give the name other members.
llvm.func @f(!llvm.struct<"s", (f64)>)

// -----

// expected-error @+1 {{needs an array of 2 i8 for its string}}
llvm.mlir.global @text("ab") : !llvm.array<3 x i8>

// -----

llvm.mlir.global @first() : i32 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{has an effect, so it cannot be in an initializer}}
  %1 = llvm.load %0 : !llvm.ptr -> i32
  llvm.return %1 : i32
}

// -----

llvm.func @log(i32, ...)
llvm.func @f(%n: i32) {
  // expected-error @+1 {{needs 'vararg(!llvm.func<void (i32, ...)>)'}}
  llvm.call @log(%n, %n) : (i32, i32) -> ()
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %n: i32) {
  // expected-error @+1 {{by an index that is not constant}}
  %0 = llvm.getelementptr %p[0, %n] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot have the ordering 'release'}}
  %0 = llvm.load %p atomic release {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f() -> i32 {
  // expected-error @+1 {{cannot make 'vector<3xi32>' from elements of type 'vector<2xi32>'}}
  %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
  llvm.unreachable
}

// -----

llvm.func @f(%n: i64) -> i32 {
  // expected-error @+1 {{gives [i64], but @f returns [i32]}}
  llvm.return %n : i64
}

// -----
// expected-error @below {{'func.func' op has 'llvm.byval', which takes a type}}
func.func private @f(!llvm.ptr {llvm.byval})
