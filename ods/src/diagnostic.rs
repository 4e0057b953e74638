//! Mistakes in specs, and how they are shown.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use crate::source::{Sources, Span};

/// More than this many diagnostics are counted, not shown.
pub const MOST_SHOWN: usize = 30;
const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub level: Level,
    pub span: Span,
    pub message: String,
    pub notes: Vec<(Span, String)>,
    pub help: Option<String>,
    /// Whether it comes from a check that MLIR does not make.
    pub is_own: bool,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let mut message = message.into();
        if message.len() > LONGEST_MESSAGE {
            message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
            message.push('…');
        }
        Diagnostic { level: Level::Error, span, message, notes: Vec::new(), help: None, is_own: false }
    }

    /// Marks a check that MLIR does not make. In a spec that was written for MLIR it is only a warning.
    pub fn own(self) -> Self {
        Diagnostic { is_own: true, ..self }
    }

    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push((span, message.into()));
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to `name`, if one is near enough to be a typo.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, candidates) {
            Some(near) => self.help(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    /// Moves the diagnostic to `user` if it points into the prelude, which the user cannot fix.
    pub fn blame(mut self, sources: &Sources, user: Span) -> Self {
        if sources.is_library(self.span) {
            self.span = user;
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    pub fn render(&self, sources: &Sources) -> String {
        let snippet = |span: Span, kind: AnnotationKind| {
            let place = sources.place(span);
            Snippet::source(place.file.text).path(place.file.name.clone()).annotation(kind.span(place.range))
        };
        let level = match self.level {
            Level::Error => annotate_snippets::Level::ERROR,
            Level::Warning => annotate_snippets::Level::WARNING,
            Level::Note => annotate_snippets::Level::NOTE,
        };
        let mut first = level.primary_title(&self.message).element(snippet(self.span, AnnotationKind::Primary));
        if let Some(help) = &self.help {
            first = first.element(annotate_snippets::Level::HELP.message(help));
        }
        let notes = self.notes.iter().map(|(span, message)| {
            annotate_snippets::Level::NOTE.secondary_title(message).element(snippet(*span, AnnotationKind::Context))
        });
        Renderer::plain().render(&std::iter::once(first).chain(notes).collect::<Vec<Group>>())
    }
}

pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (name.len() / 3).clamp(1, 8);
    let name = name.to_lowercase();
    let close =
        candidates.into_iter().filter(|candidate| name.len() < 200 && candidate.len().abs_diff(name.len()) <= limit);
    let scored = close.map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate));
    scored.filter(|(distance, _)| *distance <= limit).min().map(|(_, candidate)| candidate)
}

/// Renders diagnostics in source order, each once.
pub fn render_all(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let mut sorted: Vec<_> = diagnostics.iter().collect();
    sorted.sort_by_key(|diagnostic| diagnostic.span.start);
    sorted.dedup();
    let mut text: String =
        sorted.iter().take(MOST_SHOWN).map(|diagnostic| diagnostic.render(sources) + "\n\n").collect();
    if sorted.len() > MOST_SHOWN {
        let _ = writeln!(text, "and {} more", sorted.len() - MOST_SHOWN);
    }
    text
}
