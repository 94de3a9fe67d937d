//! Draw, animate and debug L-tromino tilings: those of a 2^n × 2^n board that lacks one cell.
//!
//! A [`Tiling`] comes from solving a [`Problem`], or from [`read`]ing what a program printed. A
//! [`Figure`] lays it out and writes it in any [`Format`].
//!
//! [`Output::check`] gives a [`Diagnosis`] of what is wrong with a program's output, and [`report`]
//! tells of many outputs at once. Nothing here opens a file or starts a process.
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

mod board;
mod diagnose;
mod draw;
mod error;
mod limits;
mod read;
pub mod report;

pub use board::{Cell, Dialect, Fault, FaultKind, Problem, Tiling};
pub use diagnose::{
    Basis, Checker, Diagnosis, Feedback, Finding, FindingKind, RECORDING_LIMIT, RecursiveCall,
    Step, Verdict,
};
pub use draw::colour::{Palette, Theme};
pub use draw::figure::{
    Animation, BoardPlace, Dimensions, Distance, Figure, Length, Place, Scale, Sequence, Style,
    Terminal,
};
pub use draw::font::Font;
pub use draw::motion::FrameTiming;
pub use draw::render::{Estimate, FileLayout, Format};
pub use error::{Diagnostic, Error, Limit, Remedy, Result, Setting, Unreadable};
pub use read::{Crash, Excerpt, Input, Output, ReadOptions, decode, read};

/// The crate whose `RgbImage` [`Figure::image`] returns, so that callers need not match its version.
pub use image;
