//! The memrefs of one block, in groups that may be views of one buffer.

use rustc_hash::FxHashMap;
use terrace::Value;

/// What a block does with the memrefs of a group.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    /// How many of the block's ops must have run before they are done with.
    pub until: usize,
    /// They are not to be freed: the program does that, or the terminator or a task still needs them.
    pub is_kept: bool,
}

#[derive(Default)]
pub(super) struct Groups {
    members: FxHashMap<Value, usize>,
    /// For each group, the one that it was merged into, or itself.
    parents: Vec<usize>,
    uses: Vec<Uses>,
}

impl Groups {
    /// Nothing if the memref cannot be a view of a buffer that the block owns.
    pub fn of(&mut self, memref: Value) -> Option<usize> {
        let mut group = *self.members.get(&memref)?;
        while self.parents[group] != group {
            self.parents[group] = self.parents[self.parents[group]];
            group = self.parents[group];
        }
        Some(group)
    }

    pub fn uses(&mut self, group: usize) -> &mut Uses {
        &mut self.uses[group]
    }

    /// Makes one group of new memrefs and of the groups that they may be views of.
    pub fn add(&mut self, memrefs: &[Value], merged: &[usize], until: usize) {
        let (group, mut uses) = (self.parents.len(), Uses { until, is_kept: false });
        for other in merged {
            uses = Uses {
                until: uses.until.max(self.uses[*other].until),
                is_kept: uses.is_kept || self.uses[*other].is_kept,
            };
            self.parents[*other] = group;
        }
        self.parents.push(group);
        self.uses.push(uses);
        self.members.extend(memrefs.iter().map(|memref| (*memref, group)));
    }
}
