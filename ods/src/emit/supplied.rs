//! Finds the Rust that a crate has written in place of a spec's C++.

use std::path::Path;

use syn::{Item, Type};

/// The functions and impls at the top level of a file, in the form of [`crate::foreign::Port::supplied`].
pub fn supplied_by(path: &Path) -> Result<Vec<String>, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let file = syn::parse_file(&text).map_err(|error| {
        let at = error.span().start();
        format!("{}:{}:{}: {error}", path.display(), at.line, at.column + 1)
    })?;
    let name = |item: &Item| match item {
        Item::Fn(function) => Some(format!("fn {}", function.sig.ident)),
        Item::Impl(block) => {
            let Type::Path(owner) = &*block.self_ty else { return None };
            let hook =
                block.trait_.iter().filter_map(|(hook, _)| Some(format!("{} for ", hook.segments.last()?.ident)));
            Some(format!("impl {}{}", hook.collect::<String>(), owner.path.segments.last()?.ident))
        }
        _ => None,
    };
    Ok(file.items.iter().filter_map(name).collect())
}
