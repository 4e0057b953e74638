// SPEC: Complex/IR/ComplexOps.td Complex/IR/ComplexAttributes.td

func.func @all(%a: complex<f32>, %b: complex<f32>, %x: f32, %n: i32) {
  %abs = complex.abs %a : complex<f32>
  %angle = complex.angle %a : complex<f32>
  %conj = complex.conj %a : complex<f32>
  %cos = complex.cos %a : complex<f32>
  %exp = complex.exp %a : complex<f32>
  %expm1 = complex.expm1 %a : complex<f32>
  %im = complex.im %a : complex<f32>
  %log1p = complex.log1p %a : complex<f32>
  %log = complex.log %a : complex<f32>
  %neg = complex.neg %a : complex<f32>
  %re = complex.re %a : complex<f32>
  %rsqrt = complex.rsqrt %a : complex<f32>
  %sign = complex.sign %a : complex<f32>
  %sin = complex.sin %a : complex<f32>
  %sqrt = complex.sqrt %a : complex<f32>
  %tan = complex.tan %a : complex<f32>
  %tanh = complex.tanh %a : complex<f32>
  %add = complex.add %a, %b fastmath<nnan,ninf> : complex<f32>
  %atan2 = complex.atan2 %a, %b fastmath<nnan,ninf> : complex<f32>
  %div = complex.div %a, %b fastmath<nnan,ninf> : complex<f32>
  %mul = complex.mul %a, %b fastmath<nnan,ninf> : complex<f32>
  %pow = complex.pow %a, %b fastmath<nnan,ninf> : complex<f32>
  %sub = complex.sub %a, %b fastmath<nnan,ninf> : complex<f32>
  %bits = complex.bitcast %a : complex<f32> to i64
  %one = complex.constant [1.0 : f32, 0.5 : f32] : complex<f32>
  %made = complex.create %x, %x : complex<f32>
  %same = complex.eq %a, %b : complex<f32>
  %other = complex.neq %a, %b {number = #complex.number<:f32 1.0, 2.0>} : complex<f32>
  %power = complex.powi %a, %n : complex<f32>, i32
  return
}
