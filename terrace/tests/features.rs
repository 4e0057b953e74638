//! Each bundled dialect has a feature here.

#[test]
fn every_dialect_has_a_feature() {
    let (_, features) = include_str!("../../dialects/Cargo.toml").split_once("[features]").unwrap();
    let lines = features.lines().take_while(|line| !line.starts_with('['));
    for (name, _) in lines.filter_map(|line| line.split_once(" = ")) {
        let line = format!("{name} = [\"terrace-dialects/{name}\"]");
        assert!(include_str!("../Cargo.toml").contains(&line), "add `{line}` to terrace/Cargo.toml");
    }
}
