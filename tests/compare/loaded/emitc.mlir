// SPEC: EmitC/IR/EmitC.td

emitc.file "header" {
  emitc.include <"stdint.h">
}
emitc.global static @counter : i32 = 3
emitc.declare_func @all
emitc.class final @Point {
  emitc.field @x : i32
  emitc.func @get() -> i32 {
    %x = emitc.get_field @x : i32
    emitc.return %x : i32
  }
}

emitc.func @all(%a: i32, %c: i1, %row: !emitc.array<4xi32>, %n: !emitc.size_t) {
  %add = emitc.add %a, %a : (i32, i32) -> i32
  %bitwise_and = emitc.bitwise_and %a, %a : (i32, i32) -> i32
  %bitwise_left_shift = emitc.bitwise_left_shift %a, %a : (i32, i32) -> i32
  %bitwise_or = emitc.bitwise_or %a, %a : (i32, i32) -> i32
  %bitwise_right_shift = emitc.bitwise_right_shift %a, %a : (i32, i32) -> i32
  %bitwise_xor = emitc.bitwise_xor %a, %a : (i32, i32) -> i32
  %div = emitc.div %a, %a : (i32, i32) -> i32
  %mul = emitc.mul %a, %a : (i32, i32) -> i32
  %rem = emitc.rem %a, %a : (i32, i32) -> i32
  %sub = emitc.sub %a, %a : (i32, i32) -> i32
  %bitwise_not = emitc.bitwise_not %a : (i32) -> i32
  %unary_minus = emitc.unary_minus %a : (i32) -> i32
  %unary_plus = emitc.unary_plus %a : (i32) -> i32
  %and = emitc.logical_and %c, %c : i1, i1
  %or = emitc.logical_or %c, %c : i1, i1
  %not = emitc.logical_not %c : i1
  %two = "emitc.constant"() <{value = 2 : i32}> : () -> i32
  %cell = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i32>
  %pair = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.opaque<"struct pair">>
  %link = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.ptr<!emitc.opaque<"struct pair">>>
  %first = "emitc.member"(%pair) <{member = "first"}> : (!emitc.lvalue<!emitc.opaque<"struct pair">>) -> !emitc.lvalue<i32>
  %second = "emitc.member_of_ptr"(%link) <{member = "second"}>
    : (!emitc.lvalue<!emitc.ptr<!emitc.opaque<"struct pair">>>) -> !emitc.lvalue<i32>
  %address = emitc.address_of %cell : !emitc.lvalue<i32>
  %again = emitc.apply "&"(%cell) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
  %target = emitc.dereference %address : !emitc.ptr<i32>
  emitc.assign %a : i32 to %cell : !emitc.lvalue<i32>
  %held = emitc.load %cell : !emitc.lvalue<i32>
  emitc.call @all(%a, %c, %row, %n) : (i32, i1, !emitc.array<4xi32>, !emitc.size_t) -> ()
  %root = emitc.call_opaque "isqrt"(%a) : (i32) -> i32
  %real = emitc.cast %a : i32 to f32
  %less = emitc.cmp lt, %a, %two : (i32, i32) -> i1
  %chosen = emitc.conditional %c, %a, %two : i32
  %global = emitc.get_global @counter : !emitc.lvalue<i32>
  %most = emitc.literal "INT32_MAX" : i32
  %element = emitc.subscript %row[%a] : (!emitc.array<4xi32>, i32) -> !emitc.lvalue<i32>
  emitc.verbatim "assert({});" args %c : i1
  %square = emitc.expression %a : (i32) -> i32 {
    %product = emitc.mul %a, %a : (i32, i32) -> i32
    emitc.yield %product : i32
  }
  emitc.if %c {
    emitc.for %i = %n to %n step %n : !emitc.size_t {
    }
  }
  emitc.switch %a : i32
  case 1 {
    emitc.yield
  }
  default {
    emitc.yield
  }
  emitc.do {
    emitc.verbatim "step();"
  } while {
    %goes_on = emitc.expression %c : (i1) -> i1 {
      %stops = emitc.logical_not %c : i1
      emitc.yield %stops : i1
    }
    emitc.yield %goes_on : i1
  }
  emitc.return
}
