// SPEC: SMT/IR/SMT.td

func.func @all(%p: !smt.bool, %i: !smt.int, %b: !smt.bv<8>, %m: !smt.array<[!smt.int -> !smt.bool]>) {
  %and = smt.and %p, %p
  %or = smt.or %p, %p
  %xor = smt.xor %p, %p
  %implies = smt.implies %p, %p
  %int_add = smt.int.add %i, %i
  %int_mul = smt.int.mul %i, %i
  %int_div = smt.int.div %i, %i
  %int_mod = smt.int.mod %i, %i
  %int_sub = smt.int.sub %i, %i
  %bv_ashr = smt.bv.ashr %b, %b : !smt.bv<8>
  %bv_add = smt.bv.add %b, %b : !smt.bv<8>
  %bv_and = smt.bv.and %b, %b : !smt.bv<8>
  %bv_lshr = smt.bv.lshr %b, %b : !smt.bv<8>
  %bv_mul = smt.bv.mul %b, %b : !smt.bv<8>
  %bv_or = smt.bv.or %b, %b : !smt.bv<8>
  %bv_sdiv = smt.bv.sdiv %b, %b : !smt.bv<8>
  %bv_smod = smt.bv.smod %b, %b : !smt.bv<8>
  %bv_srem = smt.bv.srem %b, %b : !smt.bv<8>
  %bv_shl = smt.bv.shl %b, %b : !smt.bv<8>
  %bv_udiv = smt.bv.udiv %b, %b : !smt.bv<8>
  %bv_urem = smt.bv.urem %b, %b : !smt.bv<8>
  %bv_xor = smt.bv.xor %b, %b : !smt.bv<8>
  %f = smt.declare_fun "f" : !smt.func<(!smt.int, !smt.bool) !smt.sort<"thing">>
  %called = smt.apply_func %f(%i, %p) : !smt.func<(!smt.int, !smt.bool) !smt.sort<"thing">>
  %filled = smt.array.broadcast %p : !smt.array<[!smt.int -> !smt.bool]>
  %read = smt.array.select %m[%i] : !smt.array<[!smt.int -> !smt.bool]>
  %written = smt.array.store %m[%i], %p : !smt.array<[!smt.int -> !smt.bool]>
  %abs = smt.int.abs %i
  %not = smt.not %p
  %number = smt.bv2int %b signed : !smt.bv<8>
  %bits = smt.int2bv %i : !smt.bv<4>
  %less = smt.bv.cmp ult %b, %b : !smt.bv<8>
  %more = smt.int.cmp ge %i, %i
  %nine = smt.bv.constant #smt.bv<9> : !smt.bv<8>
  %true = smt.constant true
  %three = smt.int.constant 3
  %neg = smt.bv.neg %b : !smt.bv<8>
  %flipped = smt.bv.not %b : !smt.bv<8>
  %joined = smt.bv.concat %b, %bits : !smt.bv<8>, !smt.bv<4>
  %part = smt.bv.extract %b from 2 : (!smt.bv<8>) -> !smt.bv<3>
  %twice = smt.bv.repeat 2 times %b : !smt.bv<8>
  %same = smt.eq %i, %three : !smt.int
  %apart = smt.distinct %b, %nine : !smt.bv<8>
  %chosen = smt.ite %p, %i, %three : !smt.int
  %some = smt.exists ["x"] weight 2 {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  %every = smt.forall {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  } patterns {
  ^bb0(%x: !smt.bool):
    smt.yield %x : !smt.bool
  }
  return
}

func.func @solve() {
  smt.solver () : () -> () {
    smt.set_logic "QF_BV"
    smt.push 1
    %no = smt.constant false
    smt.assert %no
    smt.check sat {} unknown {} unsat {}
    smt.pop 1
    smt.reset
  }
  return
}
