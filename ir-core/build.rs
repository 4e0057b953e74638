fn main() {
    terrace_build::Spec::new("Core.td").prelude().generate();
}
