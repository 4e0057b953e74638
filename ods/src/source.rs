//! Spec files, how includes are found, and where each span came from.
//!
//! The preprocessor joins all files into one text. A [`Span`] indexes that text, and [`Sources`] maps it back.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::foreign::Foreign;

/// The files of the prelude, as (include path, text).
pub const PRELUDE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prelude.rs"));

/// A range of the preprocessed text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}

/// Where a file's text came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Prelude,
    /// A spec that a compiled dialect carries.
    Embedded,
    /// A file on disk, by its canonical path.
    Disk(PathBuf),
    /// Text given directly, such as standard input or the translation of a derive.
    Text,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: &'static str,
    pub origin: Origin,
}

impl SourceFile {
    pub fn read(path: &Path) -> io::Result<Self> {
        let text = decode(&fs::read(path)?);
        let origin = Origin::Disk(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        Ok(SourceFile { name: path.display().to_string(), text, origin })
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        SourceFile { name: name.to_owned(), text: decode(bytes), origin: Origin::Text }
    }

    /// Whether the file is part of Terrace or of a compiled dialect, and so not the place of a user's mistake.
    pub fn is_library(&self) -> bool {
        matches!(self.origin, Origin::Prelude | Origin::Embedded)
    }
}

fn decode(bytes: &[u8]) -> &'static str {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into_owned() }.leak()
}

/// Where `include` looks: the prelude, embedded specs, then the folders in order.
#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    pub no_prelude: bool,
    pub embedded: Vec<(&'static str, &'static str)>,
    /// Each folder serves the include paths that start with its prefix.
    pub folders: Vec<(String, PathBuf)>,
    pub foreign: Foreign,
}

impl SearchPath {
    pub fn add_folder(&mut self, folder: impl Into<PathBuf>) {
        self.folders.push((String::new(), folder.into()));
    }

    pub(crate) fn find_built_in(&self, name: &str) -> Option<SourceFile> {
        if self.no_prelude {
            return None;
        }
        let find = |files: &[(&str, &'static str)], origin| {
            let (_, text) = files.iter().find(|(path, _)| *path == name)?;
            Some(SourceFile { name: name.to_owned(), text, origin })
        };
        find(PRELUDE, Origin::Prelude).or_else(|| find(&self.embedded, Origin::Embedded))
    }

    pub(crate) fn find_on_disk(&self, name: &str, includer: &SourceFile) -> Option<PathBuf> {
        let served = self.folders.iter().filter_map(|(prefix, folder)| {
            Some(folder.join(if prefix.is_empty() { name } else { name.strip_prefix(prefix)?.strip_prefix('/')? }))
        });
        let beside = Path::new(&includer.name).parent().filter(|_| !self.no_prelude).map(|folder| folder.join(name));
        std::iter::once(PathBuf::from(name)).chain(served).chain(beside).find(|path| path.is_file())
    }

    pub(crate) fn built_in_names(&self) -> impl Iterator<Item = &str> {
        PRELUDE.iter().chain(&self.embedded).map(|(name, _)| *name)
    }
}

/// A run of preprocessed text that was copied from one file.
#[derive(Clone, Copy, Debug)]
struct Segment {
    start: u32,
    file: u32,
    offset: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    segments: Vec<Segment>,
    length: u32,
}

/// A span, as a range of one file.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    pub file: &'a SourceFile,
    pub file_index: usize,
    pub range: std::ops::Range<usize>,
}

impl Place<'_> {
    /// The line and column, both from 1.
    pub fn position(&self) -> (usize, usize) {
        let before = &self.file.text[..self.range.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (line, column) = self.position();
        write!(f, "{}:{line}:{column}", self.file.name)
    }
}

impl Sources {
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    pub(crate) fn add(&mut self, file: SourceFile) -> usize {
        self.files.push(file);
        self.files.len() - 1
    }

    pub(crate) fn length(&self) -> usize {
        self.length as usize
    }

    /// Records that the next `length` bytes of preprocessed text stand at `offset` in `file`.
    pub(crate) fn extend(&mut self, file: usize, offset: usize, length: usize) -> Span {
        let start = self.length;
        self.segments.push(Segment { start, file: file as u32, offset: offset as u32 });
        self.length += length as u32;
        Span { start, end: self.length }
    }

    pub fn place(&self, span: Span) -> Place<'_> {
        let segment = |at: u32| self.segments[self.segments.partition_point(|segment| segment.start <= at) - 1];
        let (first, last) = (segment(span.start), segment(span.end.saturating_sub(1).max(span.start)));
        let file = &self.files[first.file as usize];
        let offset =
            |segment: Segment, at: u32| file.text.floor_char_boundary((at - segment.start + segment.offset) as usize);
        let start = offset(first, span.start);
        let end = if first.file == last.file { offset(last, span.end.max(span.start)).max(start) } else { start };
        Place { file, file_index: first.file as usize, range: start..end }
    }

    pub fn text(&self, span: Span) -> &'static str {
        let place = self.place(span);
        &place.file.text[place.range]
    }

    pub(crate) fn is_prelude(&self, span: Span) -> bool {
        self.place(span).file.origin == Origin::Prelude
    }

    pub fn is_library(&self, span: Span) -> bool {
        self.place(span).file.is_library()
    }
}
