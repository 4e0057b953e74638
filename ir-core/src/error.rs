//! Mistakes in a user's input.

use std::fmt::{self, Write};

use crate::{Ir, Loc};

/// A result whose error has a place in the source.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A mistake and its place. It displays as `file:line:column: error: cause`, with the source line and a caret.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    level: &'static str,
    loc: Loc,
    message: String,
    notes: Vec<(Loc, String)>,
    /// Other mistakes that were found at the same time.
    others: Vec<Error>,
}

const LONGEST_MESSAGE: usize = 4000;
/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 160;
const MOST_CALLERS: usize = 10;

impl Error {
    /// An error at a place. [`Op::error`](crate::Op::error) makes one that names an op.
    #[cold]
    pub fn new(loc: Loc, message: impl Into<String>) -> Self {
        let mut message = message.into();
        if message.len() > LONGEST_MESSAGE {
            message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
            message.push('…');
        }
        Error(Box::new(Details { level: "error", loc, message, notes: Vec::new(), others: Vec::new() }))
    }

    /// Adds a note at another place.
    #[must_use]
    pub fn note(mut self, loc: Loc, message: impl Into<String>) -> Self {
        self.0.notes.push((loc, message.into()));
        self
    }

    pub(crate) fn at_level(mut self, level: &'static str) -> Self {
        self.0.level = level;
        self
    }

    #[cfg(feature = "dynamic")]
    pub(crate) fn and(mut self, other: Error) -> Self {
        self.0.others.push(other);
        self
    }

    /// `"error"`, or else `"warning"` or `"remark"` for what [`Ir::take_diagnostics`] gives.
    pub fn level(&self) -> &'static str {
        self.0.level
    }

    /// Where it is.
    pub fn loc(&self) -> Loc {
        self.0.loc
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The notes, in order.
    pub fn notes(&self) -> impl Iterator<Item = (Loc, &str)> {
        self.0.notes.iter().map(|(loc, message)| (*loc, message.as_str()))
    }
}

impl Ir {
    /// Reports something that does not stop the work. From parallel passes, these come in source order.
    pub fn warn(&mut self, diagnostic: Error) {
        self.diagnose("warning", diagnostic);
    }

    /// The same, for what is no sign of a mistake.
    pub fn remark(&mut self, diagnostic: Error) {
        self.diagnose("remark", diagnostic);
    }

    fn diagnose(&mut self, level: &'static str, diagnostic: Error) {
        self.defer(move |ir| ir.diagnostics.push(diagnostic.at_level(level)));
    }

    /// The warnings and remarks so far. An `opt` tool prints them.
    pub fn take_diagnostics(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.diagnostics)
    }
}

fn write_entry(f: &mut fmt::Formatter, loc: Loc, level: &str, message: &str) -> fmt::Result {
    let Some(at) = loc.position() else { return writeln!(f, "{level}: {message}") };
    writeln!(f, "{}:{}:{}: {level}: {message}", at.file, at.line, at.column)?;
    let Some(line) = loc.source().and_then(|source| source.line(at.line)) else { return Ok(()) };
    let caret = line.floor_char_boundary(at.column.saturating_sub(1) as usize);
    let start = line.floor_char_boundary(caret.saturating_sub(CONTEXT));
    for character in line[start..line.floor_char_boundary(caret + CONTEXT)].chars() {
        f.write_char(if character.is_control() && character != '\t' { '?' } else { character })?;
    }
    let padding: String =
        line[start..caret].chars().map(|character| if character == '\t' { '\t' } else { ' ' }).collect();
    writeln!(f, "\n{padding}^")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_entry(f, self.loc(), self.level(), self.message())?;
        for caller in self.loc().callers().into_iter().take(MOST_CALLERS) {
            write_entry(f, caller, "note", "called from")?;
        }
        self.notes().try_for_each(|(loc, message)| write_entry(f, loc, "note", message))?;
        self.0.others.iter().try_for_each(|other| other.fmt(f))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns an error on `op` unless the condition holds: `ensure!(ir, op, rank == 2, "needs a matrix, not {ty}")`.
#[macro_export]
macro_rules! ensure {
    ($ir:expr, $op:expr, $condition:expr, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            return Err($op.error($ir, format_args!($($message)+)));
        }
    }};
}

/// `; did you mean 'x'?`, if a candidate is near enough to be a typo.
pub(crate) fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let close = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= 2);
    let nearest = close.map(|candidate| (strsim::osa_distance(name, candidate), candidate)).min();
    nearest
        .filter(|(distance, _)| *distance <= 2)
        .map_or(String::new(), |(_, near)| format!("; did you mean '{near}'?"))
}

/// Writes to standard error, which may be closed.
pub(crate) fn report(message: impl std::fmt::Display) {
    _ = std::io::Write::write_all(&mut std::io::stderr(), message.to_string().as_bytes());
}
