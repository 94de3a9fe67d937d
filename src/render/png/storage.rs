//! How a PNG stores its pixels: as indices in a palette if they have few colours, which makes the
//! file a third of the size.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;

use super::Patch;
use crate::parallel;
use crate::render::raster::{self, Canvas};
use crate::render::surface::{Pixel, opaque, without_opacity};
use crate::scene::{Item, Life, Rect, Scene};

const MAX_INDEXED: usize = 256;

pub(super) enum Storage {
    Indexed { palette: Vec<Pixel>, indices: HashMap<Pixel, u8, FixedState> },
    Rgb,
    Rgba,
}

impl Storage {
    /// The smallest that holds every pixel of `patches` exactly.
    pub fn of(scene: &Scene, patches: &[Patch]) -> Self {
        match palette(scene, patches) {
            Some(palette) => {
                let indices = palette.iter().copied().zip(0..=u8::MAX).collect();
                Self::Indexed { palette, indices }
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

    /// The bytes of an area's pixels.
    pub fn bytes(&self, area: Rect) -> u64 {
        area.pixels() as u64 * self.bits() as u64 / 8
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
        let mut tables =
            vec![(b"PLTE", palette.iter().copied().flat_map(without_opacity).collect())];
        let opacities: Vec<u8> = palette.iter().map(|pixel| pixel[3]).collect();
        if opacities.iter().any(|&opacity| opacity < 255) {
            tables.push((b"tRNS", opacities));
        }
        tables
    }

    /// The bytes of a line: its filter type, and so many pixels.
    pub fn line_size(&self, pixels: usize) -> usize {
        1 + (pixels * self.bits()).div_ceil(8)
    }

    /// Adds a line for each row. A row that repeats the one above becomes zeros. The others stay
    /// as they are, since flat colours compress better than differences.
    pub fn scan<'a>(&self, rows: impl Iterator<Item = &'a [Pixel]>, lines: &mut Vec<u8>) {
        const UP: u8 = 2;
        let mut above = None;
        for row in rows {
            let start = lines.len();
            lines.resize(start + self.line_size(row.len()), 0);
            if above.replace(row) == Some(row) {
                lines[start] = UP;
            } else {
                self.pack(row, &mut lines[start + 1..]);
            }
        }
    }

    fn pack(&self, row: &[Pixel], line: &mut [u8]) {
        match self {
            Self::Indexed { indices, .. } => {
                let mut last = (row[0], indices[&row[0]]);
                let mut packed = row.iter().map(|&pixel| {
                    if pixel != last.0 {
                        last = (pixel, indices[&pixel]);
                    }
                    last.1
                });
                let mut next = || packed.next().unwrap_or(0);
                if self.bits() == 4 {
                    line.fill_with(|| next() << 4 | next());
                } else {
                    line.fill_with(next);
                }
            }
            Self::Rgb => {
                line.as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(row)
                    .for_each(|(to, &from)| *to = without_opacity(from));
            }
            Self::Rgba => line.copy_from_slice(row.as_flattened()),
        }
    }
}

/// Colours that include all those in `patches`, unless they are too many.
fn palette(scene: &Scene, patches: &[Patch]) -> Option<Vec<Pixel>> {
    let mut bands = Vec::new();
    for &(frame, area) in patches {
        bands.extend(raster::bands(area).map(|band| (frame, band)));
    }
    let all = Mutex::new(Colours::default());
    parallel::share(bands.into_iter(), |bands| {
        let found = colours(scene, bands);
        all.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
    });
    let all = all.into_inner().unwrap_or_else(PoisonError::into_inner);
    let mut palette = (all.len() <= MAX_INDEXED).then(|| Vec::from_iter(all))?;
    palette.sort_by_key(|&pixel| u32::from_be_bytes(pixel) as usize);
    Some(palette)
}

type Colours = HashSet<Pixel, FixedState>;

/// The colours of some bands. It stops once they are too many.
fn colours(scene: &Scene, bands: &mut dyn Iterator<Item = Patch>) -> Colours {
    let mut canvas = Canvas::new(scene);
    let mut found = Colours::from_iter([canvas.ground]);
    while found.len() <= MAX_INDEXED
        && let Some((frame, band)) = bands.next()
    {
        let mut has_curves = false;
        scene.walk(band, Life::only(frame), |item, _| match item {
            Item::Rect(_, colour) => _ = found.insert(opaque(colour)),
            Item::Polygon { fill, outline, .. } => found.extend([fill, outline].map(opaque)),
            Item::Stamp { .. } => has_curves = true,
        });
        // Only drawing tells the colours of smoothed edges.
        if has_curves && found.len() <= MAX_INDEXED {
            let runs = canvas.draw(frame, band).flat_map(|row| row.chunk_by(Pixel::eq));
            runs.for_each(|run| _ = found.insert(run[0]));
        }
    }
    found
}
