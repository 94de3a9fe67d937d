//! The recursion tree and the stack, beside a board.
//!
//! A node is a call, and holds its tile's label once that is placed. A tree with too many leaves to
//! read is folded: each row then has only the four calls that a call on the stack makes.

mod nodes;
mod rows;
mod stack;

pub(super) use rows::Tree;
