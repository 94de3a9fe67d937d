//! How a PNG stores its pixels: as places in a palette if they have few colours, which makes the
//! file a third of the size.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;

use foldhash::fast::FixedState;

use super::{View, in_lanes};
use crate::render::raster::{self, Canvas};
use crate::render::surface::{Pixel, opaque, rgb};
use crate::scene::{Item, Life, Scene};

const MOST_INDEXED: usize = 256;

pub(super) enum Layout {
    Indexed { palette: Vec<Pixel>, places: HashMap<Pixel, u8, FixedState> },
    Rgb,
    Rgba,
}

impl Layout {
    /// The smallest that holds every pixel of `views` exactly.
    pub fn of(scene: &Scene, views: &[View]) -> Self {
        match palette(scene, views) {
            Some(palette) => {
                let places = palette.iter().copied().zip(0..=u8::MAX).collect();
                Self::Indexed { palette: Vec::from_iter(palette), places }
            }
            None if scene.is_transparent => Self::Rgba,
            None => Self::Rgb,
        }
    }

    /// The bits of a pixel.
    pub fn bits(&self) -> usize {
        match self {
            Self::Indexed { palette, .. } if palette.len() <= 16 => 4,
            Self::Indexed { .. } => 8,
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }

    /// The header's bit depth and colour type.
    pub fn format(&self) -> [u8; 2] {
        match self {
            Self::Indexed { .. } => [self.bits() as u8, 3],
            Self::Rgb => [8, 2],
            Self::Rgba => [8, 6],
        }
    }

    /// The chunks with the palette's colours and opacities, where they are needed.
    pub fn tables(&self) -> Vec<(&'static [u8; 4], Vec<u8>)> {
        let Self::Indexed { palette, .. } = self else { return Vec::new() };
        let mut tables = vec![(b"PLTE", palette.iter().copied().flat_map(rgb).collect())];
        let opacities: Vec<u8> = palette.iter().map(|pixel| pixel[3]).collect();
        if opacities.iter().any(|&opacity| opacity < 255) {
            tables.push((b"tRNS", opacities));
        }
        tables
    }

    /// Passes on each row after its filter type. A row that repeats the one above becomes zeros.
    /// The others stay as they are, since flat colours compress better than differences.
    pub fn scan<'a>(
        &self,
        rows: impl Iterator<Item = &'a [Pixel]>,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        const NONE: u8 = 0;
        const UP: u8 = 2;
        let (mut line, mut above) = (Vec::new(), None);
        for row in rows {
            line.clear();
            line.resize(1 + (row.len() * self.bits()).div_ceil(8), 0);
            line[0] = if above.replace(row) == Some(row) { UP } else { NONE };
            if line[0] == NONE {
                self.pack(row, &mut line[1..]);
            }
            write(&line)?;
        }
        Ok(())
    }

    fn pack(&self, row: &[Pixel], line: &mut [u8]) {
        match self {
            Self::Indexed { places, .. } => {
                let mut last = (row[0], places[&row[0]]);
                let mut indices = row.iter().map(|&pixel| {
                    if pixel != last.0 {
                        last = (pixel, places[&pixel]);
                    }
                    last.1
                });
                let mut next = || indices.next().unwrap_or(0);
                if self.bits() == 4 {
                    line.fill_with(|| next() << 4 | next());
                } else {
                    line.fill_with(next);
                }
            }
            Self::Rgb => {
                line.as_chunks_mut().0.iter_mut().zip(row).for_each(|(to, &from)| *to = rgb(from));
            }
            Self::Rgba => line.copy_from_slice(row.as_flattened()),
        }
    }
}

/// Colours that include all those in `views`, unless they are too many.
fn palette(scene: &Scene, views: &[View]) -> Option<BTreeSet<Pixel>> {
    let bands = |&(frame, area): &View| raster::bands(area).map(move |band| (frame, band));
    let lanes = in_lanes(&Vec::from_iter(views.iter().flat_map(bands)), |bands| {
        let mut canvas = Canvas::new(scene);
        let mut found = HashSet::<_, FixedState>::from_iter([canvas.ground()]);
        for &(frame, band) in bands {
            let mut has_curves = false;
            scene.walk(band, Life::only(frame), |item, _| match item {
                Item::Rect(_, colour) => _ = found.insert(opaque(colour)),
                Item::Polygon { fill, outline, .. } => found.extend([fill, outline].map(opaque)),
                Item::Stamp { .. } => has_curves = true,
            });
            // Only drawing tells the colours of smoothed edges.
            if has_curves && found.len() <= MOST_INDEXED {
                let runs = canvas.draw(frame, band).flat_map(|row| row.chunk_by(Pixel::eq));
                runs.for_each(|run| _ = found.insert(run[0]));
            }
            if found.len() > MOST_INDEXED {
                return None;
            }
        }
        Some(found)
    });
    let lanes: Vec<_> = lanes.into_iter().collect::<Option<_>>()?;
    Some(BTreeSet::from_iter(lanes.into_iter().flatten())).filter(|all| all.len() <= MOST_INDEXED)
}
