//! The texts that locations point into. All share one space of offsets, so an ordinary location is one number.

use std::sync::{OnceLock, PoisonError, RwLock};

use crate::{Error, Loc, Name, Result};

static SOURCES: RwLock<Vec<&'static Source>> = RwLock::new(Vec::new());

/// A file's text. It stays in memory for as long as the process runs.
#[derive(Debug)]
pub struct Source {
    name: Name,
    text: &'static str,
    base: u32,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Keeps a text, which errors will show, until the process ends. All of them together may have 2 GiB.
    pub fn new(name: &str, text: impl Into<String>) -> Result<&'static Source> {
        let text: &'static str = text.into().leak();
        let mut sources = SOURCES.write().unwrap_or_else(PoisonError::into_inner);
        let base = sources.last().map_or(1, |last| last.base + last.text.len() as u32 + 1);
        if base as usize + text.len() >= Loc::INTERNED as usize {
            return Err(Error::new(Loc::file(name, 1, 1), "the input is past the limit of 2 GiB"));
        }
        let source = Box::leak(Box::new(Source { name: name.into(), text, base, line_starts: OnceLock::new() }));
        sources.push(source);
        Ok(source)
    }

    /// Decodes `bytes` as UTF-8, or as their byte-order mark says.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<&'static Source> {
        Source::new(name, encoding_rs::UTF_8.decode(bytes).0)
    }

    /// Reads a file, or standard input for `-`.
    pub fn read(path: &std::path::Path) -> Result<&'static Source> {
        use std::io::Read;
        let mut bytes = Vec::new();
        let (name, outcome) = match path.to_str() {
            Some("-") => ("<stdin>".into(), std::io::stdin().read_to_end(&mut bytes)),
            _ => (path.to_string_lossy(), std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))),
        };
        outcome.map_err(|cause| Error::new(Loc::UNKNOWN, format!("cannot read '{name}': {cause}")))?;
        match String::from_utf8(bytes) {
            // A copy of a large file would double the memory that it takes.
            Ok(text) if !text.starts_with('\u{feff}') => Source::new(&name, text),
            Ok(text) => Source::from_bytes(&name, text.as_bytes()),
            Err(other) => Source::from_bytes(&name, other.as_bytes()),
        }
    }

    /// The name that errors show.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The whole text.
    pub fn text(&self) -> &'static str {
        self.text
    }

    /// The location of a byte of the text.
    #[inline]
    pub fn loc(&self, offset: usize) -> Loc {
        Loc(self.base + offset.min(self.text.len()) as u32)
    }

    pub(crate) fn containing(offset: u32) -> (&'static Source, usize) {
        let sources = SOURCES.read().unwrap_or_else(PoisonError::into_inner);
        let source = sources[sources.partition_point(|source| source.base <= offset) - 1];
        (source, (offset - source.base) as usize)
    }

    pub(crate) fn named(name: Name) -> Option<&'static Source> {
        SOURCES.read().unwrap_or_else(PoisonError::into_inner).iter().rev().copied().find(|source| source.name == name)
    }

    fn line_starts(&self) -> &[u32] {
        let after_newlines = || memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_newlines()).collect())
    }

    /// The line and column, both from 1.
    pub(crate) fn position(&self, offset: usize) -> (u32, u32) {
        let line = self.line_starts().partition_point(|start| *start as usize <= offset);
        (line as u32, offset as u32 - self.line_starts()[line - 1] + 1)
    }

    pub(crate) fn line(&self, number: u32) -> Option<&'static str> {
        let start = *self.line_starts().get(number.checked_sub(1)? as usize)?;
        Some(self.text[start as usize..].lines().next().unwrap_or(""))
    }
}
