//! The `llvm.*` attributes of a function's arguments and result.

use terrace::{Attr, Ir, Name, Result, Type, ensure};

use super::types::is_int;
use super::{FuncOp, PointerType, is_llvm_type};

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Unit,
    Integer,
    Type,
    Range,
}

#[derive(Clone, Copy, PartialEq)]
enum On {
    Anything,
    Pointer,
    Integer,
}

/// What each holds, what it may be on, whether that may be a result, and the names.
const KINDS: &[(Holds, On, bool, &[&str])] = &[
    (Holds::Unit, On::Pointer, true, &["noalias", "nonnull"]),
    (
        Holds::Unit,
        On::Pointer,
        false,
        &["readonly", "readnone", "writeonly", "nest", "nocapture", "nofree", "allocptr"],
    ),
    (Holds::Unit, On::Integer, true, &["signext", "zeroext"]),
    (Holds::Unit, On::Integer, false, &["allocalign"]),
    (Holds::Unit, On::Anything, true, &["noundef", "inreg"]),
    (Holds::Unit, On::Anything, false, &["returned"]),
    (Holds::Integer, On::Pointer, true, &["align", "dereferenceable", "dereferenceable_or_null"]),
    (Holds::Integer, On::Anything, false, &["alignstack"]),
    (Holds::Type, On::Pointer, false, &["sret", "byval", "byref", "inalloca", "preallocated", "elementtype"]),
    (Holds::Range, On::Anything, true, &["range"]),
];

fn verify_one(ir: &Ir, function: FuncOp, (name, value): (Name, Attr), ty: Type, is_result: bool) -> Result<()> {
    let kind = name.strip_prefix("llvm.").and_then(|name| KINDS.iter().find(|(.., names)| names.contains(&name)));
    let Some(&(holds, on, suits_result, _)) = kind else { return Ok(()) };
    ensure!(ir, function, suits_result || !is_result, "cannot have '{name}' on its result");
    let (is_right, what) = match holds {
        Holds::Unit => (value == Attr::unit(), "no value"),
        Holds::Integer => (value.as_int().is_some(), "an integer"),
        Holds::Type => (value.as_type().is_some(), "a type"),
        Holds::Range => (value.name() == "llvm.constant_range", "a constant range"),
    };
    ensure!(ir, function, is_right, "has '{name}', which takes {what}");
    let suits_type = match on {
        On::Anything => true,
        On::Pointer => ty.is::<PointerType>(),
        On::Integer => is_int(ty),
    };
    ensure!(ir, function, suits_type || !is_llvm_type(ty), "cannot have '{name}' on a value of type '{ty}'");
    Ok(())
}

pub(super) fn verify(ir: &Ir, function: FuncOp) -> Result<()> {
    let ty = function.signature(ir);
    let lists = [
        (function.arg_attrs(ir), ty.parameters(), false),
        (function.res_attrs(ir), Vec::from_iter(ty.returned()), true),
    ];
    for (list, types, is_result) in lists {
        for (attrs, ty) in list.unwrap_or(&[]).iter().zip(types) {
            let entries = attrs.as_dictionary().unwrap_or(&[]);
            entries.iter().try_for_each(|entry| verify_one(ir, function, *entry, ty, is_result))?;
        }
    }
    Ok(())
}

/// Whether a call copies what an argument points to.
pub(super) fn copies_memory(ir: &Ir, function: FuncOp) -> bool {
    let copies =
        |attrs: &Attr| ["llvm.byval", "llvm.inalloca", "llvm.preallocated"].iter().any(|it| attrs.entry(it).is_some());
    function.arg_attrs(ir).is_some_and(|list| list.iter().any(copies))
}
