// RUN: terrace-opt %s --split-input-file --verify-diagnostics

func.func @f(%a: i32) -> i32 {
  // expected-error @+1 {{unknown op 'arith.adi'; did you mean 'arith.addi'?}}
  %0 = arith.adi %a, %a : i32
}

// -----
func.func @f(%a: i32) -> i64 {
  %0 = arith.addi %a, %a : i64 // expected-error {{expects type 'i64', but it has type 'i32'}}
  return %0 : i64
}

// -----
func.func @f(%c: i1) -> i1 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = arith.xori %c, %c : i1 // expected-note {{defined here}}
  cf.br ^b
^b:
  // expected-error @below {{does not dominate}}
  return %0 : i1
}

// -----
func.func @f() {
  cf.br ^missing // expected-error {{undefined block}}
}

// -----
func.func private @f()
// expected-error-re @+1 {{redefinition of {{.*}} 'f'}}
func.func private @f()

// -----
func.func @f(%a: i8) -> i8 {
  %0 = arith.extsi %a : i8 to i8 // expected-error {{the result is wider than the operand}}
  return %0 : i8
}

// -----
func.func @f(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %n = arith.addi %i, %i : index
    affine.load %m[%n] : memref<4xf32> // expected-error {{as a dimension}}
  }
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{reaches outside}}
  memref.subview %m[2] [3] [1] : memref<4xf32> to memref<3xf32, strided<[1], offset: 2>>
  return
}

// -----
// expected-error @+1 {{out of range for 'i8'}}
%0 = arith.constant 256 : i8

// -----
// expected-error @+1 {{not all of one shape}}
%0 = arith.constant dense<[[1], [2, 3]]> : tensor<2x1xi8>

// -----
// expected-error @+1 {{pairs of hexadecimal digits}}
%0 = arith.constant dense<"0102"> : tensor<2xi8>

// -----
// expected-error @+1 {{pairs of hexadecimal digits}}
%0 = arith.constant dense<"0x010"> : tensor<2xi8>

// -----
// expected-error @+1 {{pairs of hexadecimal digits}}
%0 = arith.constant dense<"0x01g2"> : tensor<2xi8>

// -----
// expected-error @+1 {{pairs of hexadecimal digits}}
%0 = arith.constant dense<"0x0x0102"> : tensor<2xi8>

// -----

// expected-error @below {{a vector has more elements than 63 bits can count}}
func.func private @f(vector<4294967296x[4294967296]xi8>)

// -----
// expected-error @below {{needs a name that is UTF-8}}
"func.func"() <{sym_name = "a\92", function_type = () -> (), sym_visibility = "private"}> ({}) : () -> ()

// -----
// expected-error @below {{an argument's name has no result number}}
func.func @f(%x#0: i8) { return }

// -----
// expected-error @below {{attribute 'initial_value' failed to satisfy constraint}}
memref.global @text : memref<2xi8> = "ab"

// -----
// expected-error @below {{needs elements of its own shape and type}}
"memref.global"() <{sym_name = "long", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----
func.func @f(%x: i8) {
  %0 = arith.extsi %x : i8
  return // expected-error {{expected 'to'}}
}
