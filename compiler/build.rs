fn main() {
    let toy = terrace_build::Spec::new("src/toy/spec/Toy.td").module("crate::toy::dialect");
    toy.derives("src/toy/dialect/derived.rs").generate();
}
