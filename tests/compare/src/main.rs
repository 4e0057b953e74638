//! `make compare`: lists each difference from MLIR 22, and fails if `docs/differences.md` does not name its subject.

mod loaded;
mod prelude;
mod records;
mod texts;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use terrace_dialects as _;
use terrace_ir_core::define::OpDef;
use terrace_ir_core::testing::all_ops;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An op or a file, and how the two sides differ on it.
struct Difference {
    subject: String,
    detail: String,
}

/// The folder of MLIR's installed headers and specs.
fn mlir_includes() -> Result<PathBuf> {
    Ok(String::from_utf8(Command::new("llvm-config-22").arg("--includedir").output()?.stdout)?.trim().into())
}

/// The bundled ops of the dialects that `mlir-opt` has too, and those of the others.
fn shared_and_own_ops() -> Result<(Vec<&'static OpDef>, Vec<&'static OpDef>)> {
    let listed = String::from_utf8(Command::new("mlir-opt-22").arg("--show-dialects").output()?.stdout)?;
    Ok(all_ops().into_iter().partition(|def| listed.split([' ', ',', '\n']).any(|name| name == def.dialect_name())))
}

fn main() -> Result<ExitCode> {
    let documented = std::fs::read_to_string("docs/differences.md")?;
    let is_intended = |difference: &Difference| {
        let family =
            difference.subject.rmatch_indices(['.', '_']).map(|(at, _)| format!("`{}*`", &difference.subject[..=at]));
        family.chain([format!("`{}`", difference.subject)]).any(|name| documented.contains(&name))
    };
    let (wanted, mut unintended) = (std::env::args().nth(1).unwrap_or_default(), 0);
    let (shared, own) = shared_and_own_ops()?;
    for (title, compare) in [
        ("records", &(|| records::compare(&shared)) as &dyn Fn() -> _),
        ("test files", &|| texts::compare_files(&own)),
        ("instances", &|| texts::compare_instances(&shared)),
        ("prelude names", &prelude::compare),
        ("loaded dialects", &loaded::compare),
    ] {
        if !title.contains(&wanted) {
            continue;
        }
        let (count, differences): (usize, Vec<Difference>) = compare()?;
        println!("{title}: {count} compared, {} differ", differences.len());
        for difference in &differences {
            unintended += usize::from(!is_intended(difference));
            println!(
                "  {} {}: {}",
                if is_intended(difference) { "documented" } else { "NEW" },
                difference.subject,
                difference.detail
            );
        }
    }
    Ok(ExitCode::from(u8::from(unintended > 0)))
}
