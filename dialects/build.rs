//! Each dialect's `spec` folder is served under MLIR's include path for it. Its root file includes the others.

use terrace_build::{Build, Spec};

include!("dialects.rs");

fn main() {
    let enabled = |name: &str| std::env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let spec = |(name, prefix, root): &(&str, &'static str, &str)| {
        let spec = Spec::new(format!("src/{name}/spec/{root}.td"));
        let spec = spec.module(&format!("crate::{}", name.replace("async", "r#async")));
        spec_folders(name, prefix).into_iter().fold(spec, |spec, (prefix, folder)| spec.mount(prefix, folder))
    };
    DIALECTS.iter().filter(|(name, ..)| enabled(name)).map(spec).fold(Build::new(), Build::spec).generate();
}
