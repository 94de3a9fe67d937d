//! From a program's output, and a recording of its run if there is one, to one [`Diagnosis`].
//!
//! Nothing here draws. Start reading at `diagnosis`, which is the result, and then at `check`, which
//! fills it in.
//!
//! | File | Job |
//! |---|---|
//! | `diagnosis` | The record of all that is known about one output. |
//! | `check` | Makes that record from an output. |
//! | `summary` | Decides what is said first, for every report and picture. |
//! | `verdict` | Says in one word what an output is, and where its text differs. |
//! | `finding` | Has every kind of finding, with its name and its heading. |
//! | `judge` | Finds the first wrong step, wherever the steps came from. |
//! | `departure` | Says what to change in a correct tiling that is not the reference's text. |
//! | `printed_steps` | Finds the order of the writes in an output that shows it. |
//! | `unfinished` | Judges printed writes that no board follows, as after a crash. |
//! | `recording` | Holds a run's writes, and explains a watched run. |
//! | `replay` | Picks the steps to show, and gives the board after each. |
//! | `infer` | Searches for a mistake that would print a wrong board. |

mod check;
mod departure;
mod diagnosis;
mod finding;
mod infer;
mod judge;
mod printed_steps;
mod recording;
mod replay;
mod summary;
mod unfinished;
mod verdict;

pub use check::Checker;
pub use diagnosis::{Diagnosis, Feedback};
pub use finding::{Basis, Finding, FindingKind, RecursiveCall};
pub use recording::RECORDING_LIMIT;
pub use replay::Step;
pub use summary::problem_name;
pub use verdict::Verdict;

pub(crate) use infer::{CommonCauses, RunResult, failure_pattern, numbers};
pub(crate) use judge::WrongStep;
pub(crate) use recording::{QuotedLine, StackFrame};
pub(crate) use replay::Replay;
pub(crate) use summary::{Paragraph, REJECTED, Tone};
