//! A spec's diagnostics, in the form that those of IR have.

use rustc_hash::FxHashMap;
use terrace_ods::diagnostic::{Diagnostic, MOST_SHOWN};
use terrace_ods::source::{Sources, Span};

use crate::{Error, Loc, Result, Source};

/// All the errors as one, or else the warnings.
pub(super) fn outcome(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Result<Vec<Error>> {
    let has_errors = diagnostics.iter().any(Diagnostic::is_error);
    diagnostics.retain(|diagnostic| diagnostic.is_error() == has_errors);
    if has_errors {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }
    diagnostics.dedup();
    let mut files = FxHashMap::default();
    let mut loc = |span: Span| {
        let place = sources.place(span);
        let source =
            files.entry(place.file_index).or_insert_with(|| Source::new(&place.file.name, place.file.text).ok());
        source.map_or(Loc::UNKNOWN, |source| source.loc(place.range.start))
    };
    let mut convert = |diagnostic: &Diagnostic| {
        let error = Error::new(loc(diagnostic.span), &diagnostic.message);
        let error = diagnostic.notes.iter().fold(error, |error, (span, note)| error.note(loc(*span), note));
        diagnostic.help.iter().fold(error, |error, help| error.note(Loc::UNKNOWN, help))
    };
    if !has_errors {
        return Ok(diagnostics.iter().map(|diagnostic| convert(diagnostic).at_level("warning")).collect());
    }
    let unshown = diagnostics
        .len()
        .checked_sub(MOST_SHOWN + 1)
        .map(|more| Error::new(Loc::UNKNOWN, format!("and {} more", more + 1)));
    let errors = diagnostics.iter().take(MOST_SHOWN).map(convert).chain(unshown);
    errors.reduce(Error::and).map_or(Ok(Vec::new()), Err)
}
