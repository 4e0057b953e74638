use terrace::{Op, Type, Value};

#[derive(Op)]
#[terrace(name = "t.constraint")]
struct MisspeltConstraint {
    #[terrace(is(AnyInterger))]
    input: Value,
}

#[derive(Op)]
#[terrace(name = "t.format", format = "$inptu attr-dict")]
struct UnknownNameInFormat {
    input: Value,
}

#[derive(Op)]
#[terrace(name = "t.variadics")]
struct TwoVariadics {
    first: Vec<Value>,
    second: Vec<Value>,
}

#[derive(Op)]
#[terrace(name = "t.same")]
struct First;

#[derive(Op)]
#[terrace(name = "t.same")]
struct Second;

#[derive(Type)]
#[terrace(name = "t.letters")]
struct UnknownParameter {
    letter: char,
}

fn main() {}
