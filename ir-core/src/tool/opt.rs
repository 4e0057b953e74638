//! An `opt` tool: read, verify, run passes, print.

use std::ops::Range;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::flags::Flags;
use super::{expected, report, write_output, write_with};
use crate::define::registry;
use crate::rewrite::Explanation;
use crate::text::Piece;
use crate::{Error, Ir, Loc, PassManager, Result, Source};

/// The `main` of a tool like `mlir-opt`, for every dialect and pass that is linked in.
pub fn opt_main() -> ExitCode {
    let flags = match Flags::read() {
        Ok(flags) => flags,
        Err(status) => return status,
    };
    match run(&flags) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => super::exit_code(Err(error)),
    }
}

/// The parts of the text between the lines that start with the marker.
fn parts(text: &str, marker: Option<&str>) -> Vec<Range<usize>> {
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
    let is_whole = |(at, marker): &(usize, &str)| text[at + marker.len()..line_end(*at)].trim().is_empty();
    let markers = marker
        .filter(|marker| !marker.is_empty())
        .into_iter()
        .flat_map(|marker| text.match_indices(marker))
        .filter(is_whole);
    let edges = markers.flat_map(|(at, _)| [at, line_end(at)]);
    std::iter::once(0).chain(edges).chain([text.len()]).tuples().map(|(start, end)| start..end).collect()
}

/// The time spent outside passes.
#[derive(Default)]
struct Times {
    parsing: Duration,
    verifying: Duration,
    printing: Duration,
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    (work(), *total += start.elapsed()).0
}

fn process(
    flags: &Flags,
    passes: &PassManager,
    source: &'static Source,
    part: Range<usize>,
    ir: &mut Ir,
    times: &mut Times,
) -> Result<Vec<Piece>> {
    ir.set_threading(!flags.mlir_disable_threading);
    ir.explanation = flags.explain_rewrites.clone().map(|watched| Box::new(Explanation::new(watched)));
    let module = timed(&mut times.parsing, || ir.parse_unverified(source, part, flags.parsing()))?;
    timed(&mut times.verifying, || ir.verify(module))?;
    let (options, edits) = (flags.running(), ir.edits);
    let outcome = passes.run_with(module, ir, &options);
    ir.explanation.take().into_iter().for_each(|explanation| report(explanation.report()));
    outcome?;
    if !options.verify_each && ir.edits != edits {
        timed(&mut times.verifying, || ir.verify(module))?;
    }
    let mut pieces = timed(&mut times.printing, || module.text_pieces(ir, options.printing));
    pieces.push(Piece::Text("\n".to_owned()));
    Ok(pieces)
}

fn report_passes(flags: &Flags, passes: &PassManager, times: &Times) {
    let line = |depth: usize, name: &str, time: Duration| {
        report(format!("{:10.4} s  {}{name}\n", time.as_secs_f64(), "  ".repeat(depth)))
    };
    if flags.mlir_timing {
        line(0, "parse", times.parsing);
        line(0, "verify", times.verifying);
        passes.passes().into_iter().for_each(|(depth, pass, time)| line(depth, pass.schema().argument, time));
        line(0, "print", times.printing);
    }
    for (_, pass, _) in passes.passes().into_iter().filter(|_| flags.mlir_pass_statistics) {
        report(format!("{}\n", pass.schema().argument));
        for ((name, description), count) in pass.schema().statistics.iter().zip(pass.statistics()) {
            report(format!("  (S) {} {name} - {description}\n", count.get()));
        }
    }
}

/// Says whether every part of the input went as it should.
fn run(flags: &Flags) -> Result<bool> {
    #[cfg(feature = "dynamic")]
    flags.loading.run()?;
    if let Some(name) = registry::read().clashes.first() {
        return Err(Error::new(Loc::UNKNOWN, format!("two definitions of '{name}' are linked into this program")));
    } else if flags.show_dialects {
        let names = registry::read().dialects.keys().sorted().join(",");
        return write_output(&flags.output, &[format!("Available Dialects: {names}\n")]).map(|()| true);
    } else if flags.show_ops {
        let names = registry::read().ops.keys().sorted().map(|name| format!("{name}\n")).collect_vec();
        return write_output(&flags.output, &names).map(|()| true);
    }
    let (passes, source) = (flags.pipeline()?, Source::read(&flags.input)?);
    let (mut output, mut succeeded, mut times) = (Vec::new(), true, Times::default());
    for (number, part) in parts(source.text(), flags.split_input_file.as_deref()).into_iter().enumerate() {
        output.extend((number > 0).then(|| Piece::Text("// -----\n".to_owned())));
        // The process ends soon, and freeing a large module takes time.
        let ir = &mut *std::mem::ManuallyDrop::new(Ir::new());
        let outcome = process(flags, &passes, source, part.clone(), ir, &mut times);
        let mut errors = ir.take_diagnostics();
        errors.extend(outcome.map(|pieces| output.extend(pieces)).err());
        if flags.verify_diagnostics {
            errors = expected::compare(source, part, &errors);
        }
        succeeded &= errors.iter().all(|error| error.level() != "error");
        errors.iter().for_each(report);
    }
    report_passes(flags, &passes, &times);
    if succeeded || flags.output == std::path::Path::new("-") {
        write_with(&flags.output, |out| output.iter().try_for_each(|piece| piece.write_to(out)))?;
    }
    Ok(succeeded)
}
