//! Working on isolated ops side by side.

use std::num::NonZeroU32;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::body::{Body, ROOT};
use super::{Deferred, Ir, Op};
use crate::schema::Traits;

type Bodies = Vec<(NonZeroU32, Box<Body>)>;

impl Ir {
    /// Runs `job` on each isolated op, on all threads, and gives the results in order.
    ///
    /// A job may change only what is inside its op. It may read anything that is not inside another job's op.
    #[track_caller]
    pub fn for_each_isolated<T: Send>(&mut self, ops: &[Op], job: impl Fn(Op, &mut Ir) -> T + Sync) -> Vec<T> {
        self.for_each_isolated_noting(ops, job).0
    }

    /// Also says whether any job deferred an edit.
    #[track_caller]
    pub(crate) fn for_each_isolated_noting<T: Send>(
        &mut self,
        ops: &[Op],
        job: impl Fn(Op, &mut Ir) -> T + Sync,
    ) -> (Vec<T>, bool) {
        assert!(
            ops.iter().all(|op| op.has(self, Traits::ISOLATED_FROM_ABOVE)),
            "only isolated ops can run side by side"
        );
        let outer_edits = self.deferred.replace(Vec::new());
        let results = if self.threads && self.outer.is_none() && self.is_worth_threads(ops) {
            self.run_on_threads(ops, job)
        } else {
            ops.iter().map(|op| self.at(self.cursor, |ir| job(*op, ir))).collect()
        };
        let edits = std::mem::replace(&mut self.deferred, outer_edits).unwrap_or_default();
        let edited = !edits.is_empty();
        edits.into_iter().for_each(|edit| self.defer(edit));
        (results, edited)
    }

    /// Handing out bodies looks at all of them, which many small rounds of work on a large module cannot afford.
    fn is_worth_threads(&self, ops: &[Op]) -> bool {
        const BODIES_PER_OP: usize = 8;
        let work = || ops.iter().flat_map(|op| op.regions(self)).map(|it| self.body(it.body).ops.len()).sum::<usize>();
        ops.len() > 1 && rayon::current_num_threads() > 1 && work() * BODIES_PER_OP >= self.bodies.len()
    }

    pub(crate) fn has_deferred(&self) -> bool {
        self.deferred.as_ref().is_some_and(|edits| !edits.is_empty())
    }

    /// Makes a change outside the op that a job or pass runs on: to its header, or a new symbol beside it. Changes
    /// wait until all jobs are done, and are then made in the order of their ops.
    pub fn defer(&mut self, edit: impl FnOnce(&mut Ir) + Send + Sync + 'static) {
        match &mut self.deferred {
            Some(deferred) => deferred.push(Box::new(edit)),
            None => self.at(self.cursor, edit),
        }
    }

    /// Takes out the bodies that are inside each op.
    fn take_bodies(&mut self, ops: &[Op]) -> Vec<Bodies> {
        let jobs: FxHashMap<Op, usize> = ops.iter().copied().zip(0..).collect();
        let job_of =
            |body: &Body| body.regions[ROOT as usize].parent?.ancestors(self).find_map(|op| jobs.get(&op).copied());
        let owners: Vec<_> = self.bodies.iter().map(|body| job_of(body.as_deref()?)).collect();
        let mut taken: Vec<Bodies> = ops.iter().map(|_| Vec::new()).collect();
        for (slot, owner) in owners.into_iter().enumerate() {
            if let Some(job) = owner {
                taken[job].extend(NonZeroU32::new(slot as u32).zip(self.bodies[slot].take()));
            }
        }
        taken
    }

    fn run_on_threads<T: Send>(&mut self, ops: &[Op], job: impl Fn(Op, &mut Ir) -> T + Sync) -> Vec<T> {
        let taken = self.take_bodies(ops);
        let shared = Arc::new(std::mem::replace(self, Ir::without_bodies(self.next_slot.clone())));
        let worker = || Ir { outer: Some(shared.clone()), ..Ir::without_bodies(shared.next_slot.clone()) };
        let run = |ir: &mut Ir, (op, bodies): (&Op, Bodies)| -> (T, Bodies, Vec<Deferred>, u64) {
            ir.new_slots = bodies.iter().map(|(slot, _)| *slot).collect();
            bodies.into_iter().for_each(|(slot, body)| ir.put_body(slot, body));
            (ir.deferred, ir.edits, ir.cursor, ir.loc) = (Some(Vec::new()), 0, shared.cursor, shared.loc);
            let result = job(*op, ir);
            let slots = std::mem::take(&mut ir.new_slots).into_iter();
            let bodies = slots.filter_map(|slot| Some((slot, ir.bodies[slot.get() as usize].take()?))).collect();
            (result, bodies, ir.deferred.take().unwrap_or_default(), ir.edits)
        };
        let done: Vec<_> = ops.par_iter().zip(taken).map_init(worker, run).collect();
        *self = Arc::into_inner(shared).expect("the workers have ended");
        let finish = |(result, bodies, deferred, edits): (T, Bodies, Vec<Deferred>, u64)| {
            bodies.into_iter().for_each(|(slot, body)| self.put_body(slot, body));
            self.deferred.get_or_insert_default().extend(deferred);
            self.edits += edits;
            result
        };
        done.into_iter().map(finish).collect()
    }
}
