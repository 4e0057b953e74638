fn main() {
    terrace_build::Spec::new("Rules.td").generate();
}
