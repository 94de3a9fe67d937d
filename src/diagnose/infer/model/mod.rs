//! A model of the programs that students write, and the search for one that prints a given board.
//!
//! All that we see of a program is the board that it printed. To name its mistake, we make
//! mistakes in a program of our own until that prints the very same board.
//!
//! # The model
//!
//! A [`ModelProgram`] is the usual divide and conquer, varied in two ways.
//!
//! - Its *choices* are what correct programs do in several ways: the order of the four calls,
//!   when a tile gets its number, whether the hole is passed down or searched for, and so on.
//! - Its [`Slip`], if it has one, is a mistake. That is an [`Edit`] (such as `+ 1`) to a [`CodePart`]
//!   of the algorithm (such as the corner that a call is given), in some [`Branch`]es of the code
//!   (such as the call for the bottom-left quadrant). A program has at most one slip.
//!
//! Unusual choices and unusual slips add to a program's *rarity*. A program that prints the board
//! is a *fit*, and the least rare fit is the likeliest cause.
//!
//! # The search
//!
//! 1. Run the correct programs. If one of them fits, there is no mistake to find.
//! 2. Take the few that agreed with the board for longest, and give them each slip in turn, the
//!    common slips first.
//! 3. Once a slip fits, try those that are one step rarer too, as they may fit as well. Then stop.
//!
//! There are thousands of slips, and far more combinations of choices. Four things keep the search
//! quick.
//!
//! - A run stops at the first cell that the board contradicts, which is mostly one of the first.
//! - A choice is made only when a run comes to it, and only if its ways give different results
//!   there. The run takes the first way and leaves the others for later runs.
//! - A slip is tried only in code that was running when the correct program was contradicted.
//! - A run with a slip first skips ahead to the tile at which the correct program went wrong.
//!
//! The search also has a budget. It is counted in calls and not in time, so that results repeat.
//!
//! # An example
//!
//! A student was asked for the 4×4 board with its hole at 0,0, and printed the board on the right.
//!
//! ```text
//!    correct         printed
//!  -1  1  2  2     -1  1  2  2
//!   1  1  0  2      1  1  0  2
//!   3  0  0  4      .  0  0  3
//!   3  3  4  4      .  .  3  3
//! ```
//!
//! The reference program writes tiles 0, 1 and 2 just as they were printed. It then calls itself
//! for the bottom-left quadrant and writes a 3 at 2,0, where the board has nothing, so the run
//! ends. Another correct program, which calls bottom-right before bottom-left, gets as far as tile
//! 4. No correct program fits.
//!
//! So slips are added. "The bottom-left call gets a row that is 1 too large" writes a 3 at 3,0,
//! and is dropped at once. "The bottom-left call is left out" goes on to write tile 3 at the bottom
//! right, and ends with exactly the printed board: it fits. So do a few variants of it, such as
//! leaving out that call only when the hole is at the top left. The caller says what the likely
//! fits have in common. The tests in `search` run this example.
//!
//! # The files
//!
//! | File | What it has |
//! |---|---|
//! | `program` | The choices, and how rare a program is |
//! | `slip` | What a slip is, and what it does to a row or a column |
//! | `catalogue` | The list of all slips, with their rarities |
//! | `boards` | The printed board, and the one that a run writes and compares with it |
//! | `interpreter` | The state of a run, and how it makes a choice or applies its slip |
//! | `algorithm` | The recursion, with a place for each choice and each slip |
//! | `search` | Which programs are run, in what order and for how long |
//!
//! A new slip needs a row in `catalogue`. If its edit is new too, it needs an effect in
//! `Slip::displacement` or in `algorithm`, and words in [`super::wording`].

mod algorithm;
mod boards;
mod catalogue;
mod interpreter;
mod program;
mod search;
mod slip;

pub(crate) use boards::PrintedBoard;
pub(crate) use program::ModelProgram;
pub(crate) use search::{Divergence, Effort, RARITY_MARGIN, Search, SearchResult};
pub(crate) use slip::{Axis, Branch, CodePart, Edit, Slip};
