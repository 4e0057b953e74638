class Word<bits<4> opcode> {
  bits<3> register;
  bits<8> encoding;
  let encoding{7-4} = opcode;
  let encoding{0...2} = register;
  let encoding{3} = 1;
}
def Open : Word<0b1001>;
def Closed : Word<6> { let register = 3; int number = encoding; }
def Mirror { bits<4> both = {?, ?, 1, 0}; let both{3-2} = both{1-0}; }
def Literals {
  bits<5> spliced = {0b10, 1, {0, 1}};
  bits<4> negative = -2;
  bits<2> picked = 0x36{5, 0};
  bit single = spliced{0};
  int wide = 0xFFFFFFFFFFFFFFFF;
  field bits<2> open = ?;
}
