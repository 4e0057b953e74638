fn main() {
    terrace_build::Spec::new("Rules.td").include_dir("..").generate();
}
