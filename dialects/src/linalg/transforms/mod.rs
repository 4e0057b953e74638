//! The passes.

mod block_pack;
mod decompose;
mod fuse;
mod generalize;
mod loops;
mod tile;
mod vectorize;
