//! Each mistake in a derive fails the build at its own line.

#[test]
fn mistakes_in_derives() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
