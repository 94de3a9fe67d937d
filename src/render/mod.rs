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
mod quantise;
mod raster;
mod surface;
mod svg;
mod writing;

pub use estimate::{Estimate, Packing};
pub use format::Format;

pub(crate) use estimate::estimate;
pub(crate) use raster::image;
pub(crate) use svg::player_svg;
pub(crate) use writing::{admit, write_paced};

/// One delay for all frames.
pub(crate) struct Pace {
    pub delay: std::time::Duration,
}

pub(crate) fn write(
    scene: &crate::scene::Scene,
    frames: std::ops::Range<usize>,
    Pace { delay }: Pace,
    format: Format,
    writer: &mut dyn std::io::Write,
) -> crate::error::Result<Vec<crate::error::Diagnostic>> {
    let beats = crate::motion::steady(scene.frames(), delay);
    write_paced(scene, frames, &crate::scene::Pace { beats, player_delay: delay }, format, writer)
}
