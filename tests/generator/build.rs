use terrace_build::{Build, Spec};

fn main() {
    Build::new()
        .spec(Spec::new("td/Kit.td").module("crate::kit").derives("src/mixed.rs"))
        .spec(Spec::new("td/Merge.td").module("crate::merge").include_dir("td/include"))
        .spec(Spec::new("td/Signal.td").module("crate::signal"))
        .spec(Spec::new("td/Twin.td").module("crate::twin::from_spec"))
        .spec(Spec::new("td/Wrong.td").module("crate::wrong"))
        .generate();
}
