module {
  %0 = kit.constant 3 : i32
  %1 = kit.constant {note} 4 : i8
  %2 = kit.add %0, %0 : i32
  %3 = kit.add %0, %2 hints<hot, small> : i32
  %4 = kit.compare "to even", %2, %3 : i32
  %5 = kit.widen %1 : i8
  %6 = kit.scale %0 50 percent : <16, 8>
  kit.launch
  kit.launch @kernel {note}
  %7 = kit.launch "title" count %0 inputs(%4, %6 : i1, !kit.fixed<16, 8>) async grid [1, 2] span <from = 1, label = "a"> <{priority = 1 : i64}> -> !kit.token
  kit.groups (%0, %2), (), (%3)
  kit.scope {
  } attributes {note}
  kit.scope {
    kit.yield %5 : i64
  } cleanup {
  }
  kit.print <bold|wide>(%1, %1) : i8, i8
}
