//! The parts of the dialect that are declared in Rust.

use terrace::{Op, Type, Value, VerifyData};

/// Tensors and other structs, in a row.
#[derive(Type)]
#[terrace(name = "toy.struct", format = "`<` $members `>`", verify)]
struct Struct {
    members: Vec<Type>,
}

impl VerifyData for StructType {
    fn verify(self) -> Result<(), String> {
        let members = self.members();
        match members.iter().find(|member| !member.is_tensor() && !member.is::<StructType>()) {
            Some(member) => Err(format!("a struct holds tensors and structs, not '{member}'")),
            None if members.is_empty() => Err("a struct needs a member".to_owned()),
            None => Ok(()),
        }
    }
}

/// Prints a tensor's elements, with a line for each row.
#[derive(Op)]
#[terrace(name = "toy.print", format = "$input attr-dict `:` type($input)")]
struct Print {
    #[terrace(is(AnyTypeOf<[F64Tensor, F64MemRef]>))]
    input: Value,
}
