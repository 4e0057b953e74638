//! The command, as a user runs it.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const DIALECT: &str = r#"
include "mlir/IR/PatternBase.td"
def Tiny : Dialect { let name = "tiny"; }
def FlipOp : Op<Tiny, "flip"> {
  let arguments = (ins I1:$input);
  let results = (outs I1:$output);
}
"#;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_terrace-tblgen"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

#[test]
fn json_follows_includes_and_macros_with_one_dash_or_two() {
    let main = "include \"k.td\"\n#ifdef BIG\ndef A : K<9>;\n#endif\n";
    let folder = folder(&[("a.td", main), ("lib/k.td", "class K<int n> { int size = n; }")]);
    let json = concat!(
        r#"{"!instanceof":{"K":["A"]},"!tablegen_json_version":1,"A":{"!anonymous":false,"!fields":[],"#,
        r#""!locs":["a.td:3"],"!name":"A","!superclasses":["K"],"size":9}}"#,
        "\n"
    );
    for arguments in ["--dump-json -I lib -D BIG a.td", "a.td -dump-json -no-prelude -Ilib -DBIG"] {
        assert_eq!(run(&folder, arguments), (0, json.to_owned(), String::new()));
    }
}

#[test]
fn check_is_silent_or_gives_the_place() {
    let right = "include \"tiny.td\"\ndef : Pat<(FlipOp (FlipOp $x)), (replaceWithValue $x)>;";
    let wrong = "include \"tiny.td\"\ndef : Pat<(FlipOp $x), (FlipOp $y)>;";
    let folder = folder(&[("tiny.td", DIALECT), ("right.td", right), ("wrong.td", wrong)]);
    assert_eq!(run(&folder, "--check right.td"), (0, String::new(), String::new()));
    let (status, _, errors) = run(&folder, "--check wrong.td");
    assert!(status == 1 && errors.contains("wrong.td:2:32"), "{errors}");
    let (status, rust, _) = run(&folder, "--gen-rust right.td");
    assert!(status == 0 && rust.contains("pub struct FlipOp") && rust.contains("static RULES"), "{rust}");
}

#[test]
fn a_mistake_leaves_the_output_file_alone() {
    let folder = folder(&[("right.td", "def A;"), ("wrong.td", "def A : B;")]);
    for (input, status) in [("right.td", 0), ("wrong.td", 1), ("missing.td", 1)] {
        assert_eq!(run(&folder, &format!("{input} -o out.txt")).0, status);
        assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), "def A {\n}\n");
    }
}

#[test]
fn an_include_cycle_is_refused() {
    let folder = folder(&[("a.td", "include \"b.td\""), ("b.td", "include \"a.td\"")]);
    let (status, _, errors) = run(&folder, "--null-backend a.td");
    assert!(status == 1 && errors.contains("b.td:1:9") && errors.contains("never ends"), "{errors}");
}
