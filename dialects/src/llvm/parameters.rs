//! The `llvm.*` attributes of a function's arguments and result.

use terrace::{Attr, AttrSite, Ir, Name, Op, Result, Type, VerifyAttrs, ensure};

use super::types::is_int;
use super::{FuncOp, LLVMDialect, PointerType, is_llvm_type};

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

fn verify_one(ir: &Ir, function: Op, (name, value): (Name, Attr), ty: Type, is_result: bool) -> Result<()> {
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

impl VerifyAttrs for LLVMDialect {
    fn verify_attr(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()> {
        match site {
            AttrSite::Argument(ty) => verify_one(ir, op, (name, value), ty, false),
            AttrSite::Result(ty) => verify_one(ir, op, (name, value), ty, true),
            _ => {
                ensure!(
                    ir,
                    op,
                    &*name != "llvm.data_layout" || value.as_str().is_some(),
                    "has '{name}', which takes a string"
                );
                Ok(())
            }
        }
    }
}

/// Whether a call copies what an argument points to.
pub(super) fn copies_memory(ir: &Ir, function: FuncOp) -> bool {
    let copies =
        |attrs: &Attr| ["llvm.byval", "llvm.inalloca", "llvm.preallocated"].iter().any(|it| attrs.entry(it).is_some());
    function.arg_attrs(ir).is_some_and(|list| list.iter().any(copies))
}
