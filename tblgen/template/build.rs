fn main() {
    terrace_build::Spec::new("td/Calc.td").generate();
}
