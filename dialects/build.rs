//! Each dialect's `spec` folder is served under MLIR's include path for it. Its root file includes the others.

use terrace_build::{Build, Spec};

include!("dialects.rs");

fn main() {
    let enabled = |name: &str| std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let spec = |(name, prefix, root): &(&str, &str, &str)| {
        let folder = format!("src/{name}/spec");
        Spec::new(format!("{folder}/{root}.td")).module(&format!("crate::{name}")).mount(prefix, folder)
    };
    DIALECTS.iter().filter(|(name, ..)| enabled(name)).map(spec).fold(Build::new(), Build::spec).generate();
}
