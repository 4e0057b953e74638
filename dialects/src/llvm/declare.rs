//! Adds the symbols that lowered code needs. Only a pass on the module itself may do that.

use std::hash::BuildHasher;

use terrace::{Attr, Cursor, Ir, Name, Op, Type, Value};

use super::{AddressOfOp, FuncOp, FunctionType, GlobalOp, Linkage, UnnamedAddr, array_of, pointer};

/// Builds at the start of the module around `from`.
fn at_top<T>(ir: &mut Ir, from: Op, build: impl FnOnce(&mut Ir) -> T) -> T {
    let body = from.symbol_table(ir).and_then(|module| module.region(ir, 0).entry(ir)).expect("the op is in a module");
    ir.at(Cursor::start(ir, body), build)
}

/// Declares a function in the module around `from`, unless that has a symbol of the name.
pub fn lookup_or_declare_function(ir: &mut Ir, from: Op, name: &str, ty: FunctionType) -> Name {
    if ir.lookup_symbol(from, name).is_none() {
        at_top(ir, from, |ir| FuncOp::declare(ir, name, ty));
    }
    name.into()
}

/// A pointer to constant bytes, made at the cursor. Their global is `name`, with a suffix if that means something else.
pub fn global_string(ir: &mut Ir, from: Op, name: &str, bytes: &[u8]) -> Value {
    let (value, mut name) = (Attr::string(bytes), name.to_owned());
    let is_same = |ir: &Ir, symbol: Op| {
        symbol
            .cast::<GlobalOp>(ir)
            .is_some_and(|it| it.constant(ir) && it.addr_space(ir) == 0 && it.value(ir) == Some(value))
    };
    while ir.lookup_symbol(from, name.as_str()).is_some_and(|symbol| !is_same(ir, symbol)) {
        name = format!("{name}_{:x}", rustc_hash::FxBuildHasher.hash_one(bytes) as u32);
    }
    if ir.lookup_symbol(from, name.as_str()).is_none() {
        let global =
            GlobalOp::builder().sym_name(&name).global_type(array_of(Type::I8, bytes.len() as u64)).value(value);
        at_top(ir, from, |ir| {
            global.linkage(Linkage::Internal).constant(true).unnamed_addr(UnnamedAddr::Default).build(ir)
        });
    }
    AddressOfOp::emit(ir, pointer(), name.as_str().into())
}
