//! The one layout of all figures. From the top: a title, an introduction, rows of panels, a
//! caption and a note. A panel is a board, with perhaps a heading, rulers, a tree and a caption of
//! its own.

mod content;
mod fit;
mod layout;
mod metrics;
mod paragraph;
mod place;
mod placement;
mod rulers;
mod scene;

pub use place::{BoardPlace, Place};

pub(super) use content::{PageContent, Panel};
pub(super) use layout::PageLayout;
pub(super) use metrics::PixelScale;
pub(super) use placement::BoardLayout;
pub(super) use rulers::Rulers;
