//! The students' algorithm with its choices as parameters, and the search for those that print a
//! given board.
//!
//! A [`ModelProgram`] is the recursion, some choices that correct programs make either way, and at most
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

pub(crate) use branch::Branch;
pub(crate) use edit::Edit;
pub(crate) use locals::Axis;
pub(crate) use printed::PrintedBoard;
pub(crate) use program::ModelProgram;
pub(crate) use search::{Divergence, Effort, RARITY_MARGIN, Search, SearchResult};
pub(crate) use slip::{Part, Slip};
