//! The buffers that the analysis foresees, their parts, and the reads that each still has coming.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::bufferization::Part;
use crate::memref::Slice;

/// A buffer or a view of one. Two tensors with one place are in the very same elements, or share none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Place(usize);

struct PlaceData {
    buffer: usize,
    parent: Option<Place>,
    slice: Option<Slice>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Read {
    /// The number of the op that reads.
    pub time: u32,
    pub place: Place,
    /// A part that is not read.
    pub except: Option<Place>,
}

pub(super) struct Buffer {
    pub whole: Place,
    /// The only scope that may write to it, if any may. Code in another could run many times for each time that the
    /// buffer is made.
    pub scope: Option<u32>,
    pub is_written: bool,
    pub has_escaped: bool,
    /// It came through a branch, and may be any other buffer.
    pub is_unknown: bool,
    reads: BinaryHeap<Reverse<Read>>,
}

#[derive(Default)]
pub(super) struct Memory {
    places: Vec<PlaceData>,
    parts: FxHashMap<(Place, Part), Place>,
    buffers: Vec<Buffer>,
}

impl Memory {
    fn add(&mut self, buffer: usize, parent: Option<Place>, slice: Option<Slice>) -> Place {
        self.places.push(PlaceData { buffer, parent, slice });
        Place(self.places.len() - 1)
    }

    pub fn new_buffer(&mut self, scope: Option<u32>) -> Place {
        let (whole, reads) = (self.add(self.buffers.len(), None, None), BinaryHeap::new());
        self.buffers.push(Buffer { whole, scope, is_written: false, has_escaped: false, is_unknown: false, reads });
        whole
    }

    /// Less than every place that is made from now on.
    pub fn mark(&self) -> Place {
        Place(self.places.len())
    }

    pub fn part(&mut self, of: Place, part: &Part) -> Place {
        let key = (of, part.clone());
        self.parts.get(&key).copied().unwrap_or_else(|| {
            let place = self.add(self.places[of.0].buffer, Some(of), Some(part.slice.clone()));
            *self.parts.entry(key).or_insert(place)
        })
    }

    pub fn view(&mut self, of: Place) -> Place {
        self.add(self.places[of.0].buffer, Some(of), None)
    }

    pub fn buffer(&mut self, place: Place) -> &mut Buffer {
        &mut self.buffers[self.places[place.0].buffer]
    }

    /// The buffer may be read at any time from now on, so nothing may write to it.
    pub fn escape(&mut self, place: Place) {
        let buffer = self.buffer(place);
        (buffer.scope, buffer.has_escaped) = (None, true);
    }

    fn is_within(&self, inner: Place, outer: Place) -> bool {
        std::iter::successors(Some(inner), |place| self.places[place.0].parent).any(|place| place == outer)
    }

    pub fn may_overlap(&self, mut a: Place, mut b: Place) -> bool {
        if self.places[a.0].buffer != self.places[b.0].buffer {
            return false;
        }
        // A place is made after its parent, so the later one climbs.
        while a != b {
            let (later, earlier) = (&self.places[a.max(b).0], &self.places[a.min(b).0]);
            if later.parent == earlier.parent {
                return !later.slice.as_ref().zip(earlier.slice.as_ref()).is_some_and(|(a, b)| a.is_apart_from(b));
            }
            (a, b) = (a.min(b), later.parent.unwrap_or(a.min(b)));
        }
        true
    }

    pub fn expect(&mut self, read: Read) {
        self.buffer(read.place).reads.push(Reverse(read));
    }

    /// Whether an op after `now`, and not among those `skipped`, reads what is in a place. Time only goes forward.
    pub fn is_read_later(&mut self, place: Place, now: u32, skipped: &[Range<u32>]) -> bool {
        let reads = &mut self.buffer(place).reads;
        while reads.peek().is_some_and(|Reverse(read)| read.time <= now) {
            reads.pop();
        }
        self.buffers[self.places[place.0].buffer].reads.iter().any(|Reverse(read)| {
            self.may_overlap(read.place, place)
                && !read.except.is_some_and(|except| self.is_within(place, except))
                && !skipped.iter().any(|times| times.contains(&read.time))
        })
    }
}
