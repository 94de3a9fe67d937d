//! How a PNG stores its pixels: as indices in a palette if they have few colours, which makes the
//! file a third of the size.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use foldhash::fast::FixedState;
use png::{BitDepth, ColorType};

use crate::draw::render::lanes::Lanes;
use crate::draw::render::raster::{Canvas, Patch};
use crate::draw::render::surface::{Pixel, opaque, without_opacity};
use crate::draw::scene::{FrameRange, Item, Rect, Scene};

const MAX_INDEXED: usize = 256;

pub(super) enum Storage {
    Indexed { palette: Vec<Pixel>, indices: HashMap<Pixel, u8, FixedState>, depth: BitDepth },
    Rgb,
    Rgba,
}

impl Storage {
    /// The smallest that holds every pixel of `patches` exactly, in whole bytes.
    pub fn of(scene: &Scene, patches: &[Patch]) -> Self {
        match palette(scene, patches) {
            Some(palette) => {
                let indices = palette.iter().copied().zip(0..=u8::MAX).collect();
                Self::Indexed { palette, indices, depth: BitDepth::Eight }
            }
            None if scene.is_transparent => Self::Rgba,
            None => Self::Rgb,
        }
    }

    /// With two pixels to a byte, if the colours are few enough.
    pub fn packed(mut self) -> Self {
        if let Self::Indexed { palette, depth, .. } = &mut self
            && palette.len() <= 16
        {
            *depth = BitDepth::Four;
        }
        self
    }

    /// The bits of a pixel.
    fn bits(&self) -> usize {
        match self {
            Self::Indexed { depth, .. } => *depth as usize,
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }

    /// The bytes of an area's pixels.
    pub fn bytes(&self, area: Rect) -> u64 {
        area.pixels() as u64 * self.bits() as u64 / 8
    }

    /// Sets the colour type, and the palette's colours and opacities where they are needed.
    pub fn describe(&self, encoder: &mut png::Encoder<impl Write>) {
        match self {
            Self::Rgb => encoder.set_color(ColorType::Rgb),
            Self::Rgba => encoder.set_color(ColorType::Rgba),
            Self::Indexed { palette, depth, .. } => {
                encoder.set_color(ColorType::Indexed);
                encoder.set_depth(*depth);
                let colours = palette.iter().copied().flat_map(without_opacity);
                encoder.set_palette(Vec::from_iter(colours));
                let opacities: Vec<u8> = palette.iter().map(|pixel| pixel[3]).collect();
                if opacities.iter().any(|&opacity| opacity < 255) {
                    encoder.set_trns(opacities);
                }
            }
        }
    }

    /// The bytes of a line: its filter type, and so many pixels.
    fn line_size(&self, pixels: usize) -> usize {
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
    let bands = Vec::from_iter(patches.iter().flat_map(|patch| patch.bands()));
    let mut lanes = Lanes::for_jobs(bands.len(), || (Canvas::new(scene), Colours::default()));
    lanes.map(&bands, |(canvas, found), &band| add_colours(scene, band, canvas, found));
    let all: Colours = lanes.into_workers().into_iter().flat_map(|(_, found)| found).collect();
    let mut palette = (all.len() <= MAX_INDEXED).then(|| Vec::from_iter(all))?;
    palette.sort_unstable();
    Some(palette)
}

type Colours = HashSet<Pixel, FixedState>;

/// Adds those of a band, unless there are too many already.
fn add_colours(scene: &Scene, band: Patch, canvas: &mut Canvas, found: &mut Colours) {
    if found.len() > MAX_INDEXED {
        return;
    }
    found.insert(canvas.ground);
    let mut has_mixtures = false;
    scene.walk(band.area, FrameRange::only(band.frame), |item, _| match item {
        _ if found.len() > MAX_INDEXED => {}
        Item::Rect(_, colour) => _ = found.insert(opaque(colour)),
        Item::Polygon { fill, outline, .. } => found.extend([fill, outline].map(opaque)),
        Item::Symbol { .. } | Item::Faded(..) => has_mixtures = true,
    });
    // Only drawing tells the colours of smoothed edges, and of what shows through.
    if has_mixtures && found.len() <= MAX_INDEXED {
        let runs = canvas.draw(band).flat_map(|row| row.chunk_by(Pixel::eq));
        runs.for_each(|run| _ = found.insert(run[0]));
    }
}
