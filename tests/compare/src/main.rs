//! `make compare`: lists each difference from MLIR 22, and fails if `docs/differences.md` does not name its subject.

mod records;
mod texts;

use std::process::ExitCode;

use terrace_dialects as _;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// An op or a file, and how the two sides differ on it.
struct Difference {
    subject: String,
    detail: String,
}

fn main() -> Result<ExitCode> {
    let documented = std::fs::read_to_string("docs/differences.md")?;
    let is_intended = |difference: &Difference| {
        let family =
            difference.subject.rmatch_indices(['.', '_']).map(|(at, _)| format!("`{}*`", &difference.subject[..=at]));
        family.chain([format!("`{}`", difference.subject)]).any(|name| documented.contains(&name))
    };
    let mut unintended = 0;
    for (title, compare) in [
        ("records", records::compare as fn() -> _),
        ("test files", texts::compare_files),
        ("instances", texts::compare_instances),
    ] {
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
