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

pub(super) use content::{Content, Panel};
pub(super) use layout::{Page, PanelAreas};
pub(super) use metrics::Zoom;
pub(super) use placement::Placement;
pub(super) use rulers::Rulers;
