//! The back ends, which write a scene to a file format and know nothing about tiles.

mod deflate;
mod delay;
mod estimate;
mod format;
mod gif;
mod html;
mod lanes;
mod pdf;
mod png;
mod raster;
mod surface;
mod svg;
mod writing;

pub use estimate::{Estimate, FileLayout};
pub use format::Format;

pub(crate) use estimate::estimate;
pub(crate) use html::player_script;
pub(crate) use raster::image;
pub(crate) use svg::player_svg;
pub(crate) use writing::{check_frame, write};
