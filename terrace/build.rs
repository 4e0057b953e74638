//! Lends the bundled dialects' specs to the crates that depend on this one.

fn main() {
    terrace_build::Build::new().reexport("::terrace_dialects", "crate::dialects").generate();
}
