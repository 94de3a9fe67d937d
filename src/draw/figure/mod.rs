//! All layout: from tilings and a style to a [`Scene`](crate::draw::scene::Scene).
//!
//! A `view` is what is shown of a tiling, and its `steps` say when. A `composition` puts views on
//! a `page`, which gives each a place for its `drawing`.

// Each module uses only those above it.

mod style;

mod highlight;
mod lettering;
mod refusals;
mod stamps;
mod steps;

mod page;
mod view;

mod drawing;

mod defaults;
mod laid_out;
mod tree;

mod composition;

mod snapshots;

mod boards;
mod comparison;
mod symbol_map;
mod terminal;
mod writing;

pub use laid_out::Figure;
pub use page::{BoardPlace, Place};
pub use style::{Animation, Dimensions, Distance, Length, Scale, Sequence, Style};
pub use terminal::Terminal;

pub(crate) use comparison::{ComparedBoard, Comparison};
pub(crate) use refusals::check as check_style;
pub(crate) use snapshots::Snapshot;
pub(crate) use steps::{LastStep, Marks, TileOrder, fault_sentence, tiles_by_label};
pub(crate) use symbol_map::{MapSymbol, SymbolMap};
