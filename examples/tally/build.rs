fn main() {
    terrace_build::Spec::new("td/Tally.td").mount("tally", "td").generate();
}
