fn main() {
    terrace_build::Spec::new("td/Gain.td").skip_foreign_code().hooks("src/lib.rs").generate();
}
