//! The students' algorithm with its choices as parameters, and the search for those that print a
//! given board.
//!
//! A [`Program`] is the recursion, some choices that correct programs make either way, and at most
//! one [`Slip`]. A run stops at the first tile that the board contradicts. It tells which choices
//! and code it had come to by then, and only those are varied.
//!
//! `recursion`, `locate` and `block` are the algorithm. They run on a `machine`, which makes the
//! choices and applies the slip, and write on a `sheet`, which holds each cell against the board.

mod block;
mod branch;
mod catalogue;
mod edit;
mod locals;
mod locate;
mod machine;
mod printed;
mod program;
mod recursion;
mod search;
mod sheet;
mod slip;

pub(super) use branch::Branch;
pub(super) use edit::Edit;
pub(super) use locals::Axis;
pub(super) use printed::Printed;
pub(super) use program::Program;
pub(super) use search::{Doubt, Effort, Found, RARITY_MARGIN, Search};
pub(super) use slip::{Part, Slip};
