//! Where an op came from.

use std::num::NonZeroU32;

use itertools::Itertools;

use crate::intern::Interner;
use crate::{Attr, Name, Source};

static LOCATIONS: Interner<LocKind> = Interner::new();

/// A location: an offset into a [`Source`], or an interned [`LocKind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Loc(pub(crate) u32);

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The file's name.
    pub file: Name,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
}

/// What a location is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocKind {
    /// No place.
    Unknown,
    /// A place in a file.
    File(Position),
    /// From a position to a line and column.
    Range(Position, u32, u32),
    /// A name, and the location that has it.
    Named(Name, Loc),
    /// An op that was inlined.
    CallSite {
        /// Where the op was.
        callee: Loc,
        /// Where the call was.
        caller: Loc,
    },
    /// Several places, and perhaps an attribute about them.
    Fused(Box<[Loc]>, Option<Attr>),
}

impl Loc {
    /// No place.
    pub const UNKNOWN: Loc = Loc(0);
    pub(crate) const INTERNED: u32 = 1 << 31;
    /// Fusing keeps the first this many places, so that a long chain of rewrites costs linear time.
    const MOST_FUSED: usize = 16;

    /// Interns the location.
    pub fn new(kind: LocKind) -> Loc {
        if kind == LocKind::Unknown { Loc::UNKNOWN } else { Loc(LOCATIONS.intern(kind).get() | Loc::INTERNED) }
    }

    /// A place in a file, by line and column from 1.
    pub fn file(file: &str, line: u32, column: u32) -> Loc {
        Loc::new(LocKind::File(Position { file: file.into(), line, column }))
    }

    /// The location of an op that was inlined at a call.
    pub fn call_site(callee: Loc, caller: Loc) -> Loc {
        Loc::new(LocKind::CallSite { callee, caller })
    }

    /// One location for several, without repeats or unknown ones.
    pub fn fused(locations: impl IntoIterator<Item = Loc>) -> Loc {
        let mut parts = crate::List::<Loc>::new();
        for loc in locations {
            let inner = match loc.interned() {
                Some(LocKind::Fused(inner, None)) => inner,
                _ => std::slice::from_ref(&loc),
            };
            for part in inner {
                if *part != Loc::UNKNOWN && !parts.contains(part) && parts.len() < Loc::MOST_FUSED {
                    parts.push(*part);
                }
            }
        }
        match parts[..] {
            [] => Loc::UNKNOWN,
            [only] => only,
            _ => Loc::new(LocKind::Fused(parts[..].into(), None)),
        }
    }

    fn interned(self) -> Option<&'static LocKind> {
        NonZeroU32::new(self.0.checked_sub(Loc::INTERNED)?).map(|id| LOCATIONS.get(id))
    }

    /// What it is made of.
    pub fn kind(self) -> LocKind {
        match self.interned() {
            Some(kind) => kind.clone(),
            None if self == Loc::UNKNOWN => LocKind::Unknown,
            None => {
                let (source, offset) = Source::containing(self.0);
                let (line, column) = source.position(offset);
                LocKind::File(Position { file: source.name(), line, column })
            }
        }
    }

    /// The first place in a file that the location names. For an inlined op, that is in the callee.
    pub fn position(self) -> Option<Position> {
        let mut pending = vec![self];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(loc) = pending.pop() {
            match loc.kind() {
                LocKind::File(position) | LocKind::Range(position, ..) => return Some(position),
                _ if !seen.insert(loc) => {}
                LocKind::Named(_, inner) => pending.push(inner),
                LocKind::CallSite { callee, caller } => pending.extend([caller, callee]),
                LocKind::Fused(parts, _) => pending.extend(parts.iter().rev()),
                LocKind::Unknown => {}
            }
        }
        None
    }

    /// The calls through which an op was inlined, innermost first.
    pub fn callers(self) -> Vec<Loc> {
        let (mut frames, mut pending) = (Vec::new(), vec![self]);
        while let Some(loc) = pending.pop() {
            match loc.interned() {
                Some(LocKind::CallSite { callee, caller }) => pending.extend([*caller, *callee]),
                Some(LocKind::Fused(parts, _)) if frames.is_empty() && !parts.is_empty() => pending.push(parts[0]),
                _ => frames.push(loc),
            }
        }
        frames.into_iter().skip(1).collect_vec()
    }

    /// The text that the location points into, if it was read in this process.
    pub(crate) fn source(self) -> Option<&'static Source> {
        match self.interned() {
            None if self != Loc::UNKNOWN => Some(Source::containing(self.0).0),
            _ => Source::named(self.position()?.file),
        }
    }
}
