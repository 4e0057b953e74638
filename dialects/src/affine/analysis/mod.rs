//! Which accesses may touch the same element. Every answer errs toward "they may".

pub(super) mod alias;
pub(super) mod dependence;
mod omega;
