fn main() {
    terrace_build::Spec::new("td/Fix.td").mount("fix", "td").generate();
}
