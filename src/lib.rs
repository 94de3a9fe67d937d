//! Draw, animate and debug L-tromino tilings: those of a 2^n × 2^n board that lacks one cell.
//!
//! A [`Tiling`] comes from solving a [`Problem`], or from [`read`]ing what a program printed. A
//! [`Figure`] lays it out and writes it in any [`Format`], and [`Output::check`] says what is wrong
//! with it. [`report`] tells of many outputs at once.
//! Nothing here opens a file or starts a process.
//!
//! ```
//! use plot_tiles::{Cell, Dialect, Figure, Format, Problem, Style};
//!
//! let tiling = Problem::new(3, Cell::new(1, 2))?.solve(Dialect::Assignment);
//! let mut svg = Vec::new();
//! Figure::new(&tiling, &Style::default())?.write(Format::Svg, &mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), plot_tiles::Error>(())
//! ```
//!
//! Turn off the default `cli` feature to build without the command's dependencies.

#![deny(missing_docs)]

// Each module uses only those above it.

mod limits;

mod error;

mod board;

mod read;

mod check;

mod recording;

mod cause;

mod headline;

mod scene;

mod colour;

mod font;

mod motion;

mod render;

mod figure;

mod results;

pub mod report;

pub use board::{Cell, Dialect, Fault, FaultKind, Problem, Tiling};
pub use cause::{Basis, Diagnosis, Evidence, Explainer, Hint, HintKind, RecursiveCall, Report};
pub use check::{Judgement, Step, Verdict};
pub use colour::{Palette, Theme};
pub use error::{Diagnostic, Error, Limit, Remedy, Result, Setting, Unreadable};
pub use figure::{
    Animation, BoardPlace, Dimensions, Distance, Figure, Length, Place, Scale, Sequence, Style,
    Terminal,
};
pub use font::Font;
pub use motion::Beat;
pub use read::{Crash, Excerpt, Input, Output, ReadOptions, decode, read};
pub use recording::{Finding, FindingKind, Recording};
pub use render::{Estimate, Format, Packing};
pub use results::{Mistake, Outcome, Trouble};
