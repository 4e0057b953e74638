//! Process-wide interning. Ids depend on thread scheduling, so nothing may be ordered by them.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const RECENT: usize = 1 << 12;

pub(crate) struct Interner<T> {
    items: boxcar::Vec<T>,
    /// Each id with its hash, so that growing does not read large items again.
    shards: [Mutex<HashTable<(NonZeroU32, u64)>>; SHARDS],
    /// By hash, the last id that was asked for. Most requests end here, and so take no lock.
    recent: [AtomicU32; RECENT],
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) const fn new() -> Self {
        Interner {
            items: boxcar::Vec::new(),
            shards: [const { Mutex::new(HashTable::new()) }; SHARDS],
            recent: [const { AtomicU32::new(0) }; RECENT],
        }
    }

    #[inline]
    pub(crate) fn get(&self, id: NonZeroU32) -> &T {
        &self.items[id.get() as usize - 1]
    }

    pub(crate) fn intern(&self, item: T) -> NonZeroU32 {
        self.find_or_insert(item, |item| item, |item| item)
    }

    /// Makes the owned item only if the key is new.
    pub(crate) fn intern_borrowed<K: Hash + Eq + ?Sized>(&self, key: &K, own: impl FnOnce(&K) -> T) -> NonZeroU32
    where
        T: Borrow<K>,
    {
        self.find_or_insert(key, |key| *key, own)
    }

    fn find_or_insert<S, K: Hash + Eq + ?Sized>(
        &self,
        seed: S,
        key: fn(&S) -> &K,
        own: impl FnOnce(S) -> T,
    ) -> NonZeroU32
    where
        T: Borrow<K>,
    {
        let hash = FxBuildHasher.hash_one(key(&seed));
        let (recent, is_key) =
            (&self.recent[hash as usize % RECENT], |id: &NonZeroU32| self.get(*id).borrow() == key(&seed));
        if let Some(id) = NonZeroU32::new(recent.load(Ordering::Acquire)).filter(is_key) {
            return id;
        }
        let mut shard = self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner);
        let id = match shard.find(hash, |(id, _)| is_key(id)) {
            Some((id, _)) => *id,
            None => {
                let id = u32::try_from(self.items.push(own(seed)) + 1).ok().and_then(NonZeroU32::new);
                let id = id.expect("ids fit 32 bits");
                shard.insert_unique(hash, (id, hash), |(_, hash)| *hash);
                id
            }
        };
        recent.store(id.get(), Ordering::Release);
        id
    }
}

static NAMES: Interner<Box<str>> = Interner::new();

/// An interned string: the name of an attribute, a symbol or a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(NonZeroU32);

impl Name {
    /// Interns the text.
    pub fn new(text: &str) -> Self {
        Name(NAMES.intern_borrowed(text, |text| text.into()))
    }

    /// The text.
    #[inline]
    pub fn as_str(self) -> &'static str {
        NAMES.get(self.0)
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Name::new(text)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
