//! The passes.

mod deallocation;
mod hoist;
mod one_shot;
mod results;
