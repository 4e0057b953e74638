fn main() {
    terrace_build::Spec::new("td/Filter.td").generate();
}
