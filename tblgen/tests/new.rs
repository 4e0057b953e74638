//! `terrace-tblgen new`, and the tutorial that starts from it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const TERRACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// Whether it succeeded, and all that it wrote.
fn run(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn new(folder: &Path, flags: &[&str]) -> (bool, String) {
    run(Command::new(env!("CARGO_BIN_EXE_terrace-tblgen")).arg("new").arg(folder).args(flags))
}

/// The tutorial's code blocks, each after the word that follows its language.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str)> {
    let block = |text: &'static str| {
        let (head, code) = text.split_once('\n')?;
        Some((head.split_once(' ')?.1, code))
    };
    TUTORIAL.split("```").skip(1).step_by(2).filter_map(block)
}

#[test]
fn a_new_crate_passes_its_tests_and_follows_the_tutorial() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = scratch.join("calc");
    _ = fs::remove_dir_all(&folder);
    assert!(new(&folder, &["--terrace", TERRACE]).0);
    // With the same versions and profile, what the workspace has built is used again.
    fs::copy(Path::new(TERRACE).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let cargo = |arguments: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.env("CARGO_TARGET_DIR", scratch.parent().unwrap()).env("CARGO_PROFILE_DEV_DEBUG", "line-tables-only");
        run(command.current_dir(&folder).args(["--offline", "--quiet"]).args(arguments.split(' ')))
    };
    let passes = |arguments: &str| {
        let (passed, output) = cargo(arguments);
        assert!(passed && !output.contains("warning"), "{output}");
        output
    };
    let append = |path: &str, code: &str| {
        fs::write(folder.join(path), fs::read_to_string(folder.join(path)).unwrap_or_default() + code).unwrap();
    };
    let block = |name: &str| blocks().find(|(label, _)| *label == name).unwrap().1;
    assert!(passes("test").contains("3 passed"));

    blocks().filter(|(label, _)| label.contains('/')).for_each(|(path, code)| append(path, code));
    assert!(!passes("test --test dialect").contains("not tried"));
    assert_eq!(passes("run -- tests/double.mlir --canonicalize --calc-to-arith").trim(), block("lowered").trim());

    append("td/Calc.td", block("wrong"));
    let (passed, output) = cargo("test --test dialect");
    assert!(!passed && output.contains("FAILED Halve (Calc.td:") && output.contains(block("failure")), "{output}");
}

#[test]
fn the_folder_names_the_dialect() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("My-Calc");
    assert!(new(&folder, &["--terrace", "https://example.com/terrace.git"]).0);
    let read = |path: &str| fs::read_to_string(folder.join(path)).unwrap();
    assert!(read("td/MyCalc.td").contains("def MyCalc_Dialect : Dialect {\n  let name = \"my_calc\";"));
    assert!(read("src/bin/my_calc-opt.rs").contains("use my_calc as _;"));
    assert!(read("Cargo.toml").contains("terrace-build = { git = \"https://example.com/terrace.git\" }"));
}

#[test]
fn a_bad_name_or_checkout_or_a_full_folder_is_refused() {
    let parent = TempDir::new().unwrap();
    fs::create_dir_all(parent.path().join("full/file")).unwrap();
    for (name, flags, why) in [
        ("2d", &[][..], "start with a letter"),
        ("type", &[], "uses that name"),
        ("arith", &[], "uses that name"),
        ("lost", &["--terrace", "nowhere"], "not a checkout"),
        ("full", &[], "not empty"),
    ] {
        let (passed, output) = new(&parent.path().join(name), flags);
        assert!(!passed && output.contains(why), "{output}");
        assert!(!parent.path().join(name).join("Cargo.toml").exists());
    }
}
