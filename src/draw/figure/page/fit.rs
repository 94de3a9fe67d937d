//! Finding the pixels to a unit at which a page has the size that was asked for.

use super::content::PageContent;
use super::layout::PageLayout;
use super::metrics::{PixelScale, within_limit};
use crate::draw::figure::style::{Length, Scale, Style};
use crate::error::{Diagnostic, Error, Result, Setting};

/// In print, a dot is 0.6 pt, so that the smallest sentence, of 12 dots, is over 7 pt.
const DOTS_PER_INCH: f64 = 120.0;

impl PixelScale {
    fn on_screen(unit: u32, style: &Style) -> Self {
        Self {
            unit: unit.max(1),
            dot: 1.0,
            dpi: style.dpi.map(|dpi| dpi.max(1) as f32),
            width: None,
        }
    }

    /// The style's own resolution is recorded as it is, even if `dpi` was rounded from it.
    fn in_print(unit: u32, dpi: f64, style: &Style) -> Self {
        let dot = (dpi / DOTS_PER_INCH).max(0.75) as f32;
        Self { unit, dot, dpi: Self::on_screen(unit, style).dpi.or(Some(dpi as f32)), width: None }
    }
}

impl PageLayout {
    /// Lays out at the style's scale, or else with `auto_unit` pixels to a unit.
    pub fn new(content: &PageContent, style: &Style, auto_unit: u32) -> Result<Self> {
        match style.scale {
            Scale::Auto => Self::at(content, style, PixelScale::on_screen(auto_unit, style)),
            Scale::Cell(unit) => Self::at(content, style, PixelScale::on_screen(unit, style)),
            Scale::Size(size) => {
                let (size, zoom) = (within_limit(size.into())?, PixelScale::on_screen(1, style));
                let mut page = Self::largest(content, style, zoom, [size, size])?;
                page.pad(size - page.width, size - page.extent());
                Ok(page)
            }
            Scale::Canvas(width, height) => {
                Self::on_canvas(content, style, PixelScale::on_screen(1, style), [width, height])
            }
            Scale::PrintCanvas(width, height) => {
                let longer = if width.inches() > height.inches() { width } else { height };
                let (_, dpi) = pixels(longer, resolutions(style, longer)[0]);
                let size = [width, height].map(|length| pixels(length, dpi).0);
                Self::on_canvas(content, style, PixelScale::in_print(1, dpi, style), size)
            }
            Scale::PrintCell(cell) => {
                let (unit, dpi) = pixels(cell, resolutions(style, cell)[0]);
                Self::at(content, style, PixelScale::in_print(unit, dpi, style))
            }
            Scale::PrintWidth(width) => Self::of_print_width(content, style, width),
        }
    }

    /// Cells are whole pixels, so at some resolutions they leave much of the width unused: 1024
    /// cells take 72% of 12 cm at 300 dpi. The first at which they don't is taken.
    fn of_print_width(content: &PageContent, style: &Style, length: Length) -> Result<Self> {
        let attempt = |&dpi: &f64| -> Result<(Self, bool)> {
            let (width, dpi) = pixels(length, dpi);
            let (width, zoom) = (within_limit(width.into())?, PixelScale::in_print(1, dpi, style));
            let mut page = Self::largest(content, style, zoom, [width, i32::MAX])?;
            let spare = width - page.width;
            page.pad(spare, 0);
            Ok((page, spare <= width / 25))
        };
        let resolutions = resolutions(style, length);
        let snug = resolutions.iter().flat_map(attempt).find(|(_, is_snug)| *is_snug);
        Ok(snug.map_or_else(|| attempt(&resolutions[0]), Ok)?.0)
    }

    fn on_canvas(
        content: &PageContent,
        style: &Style,
        zoom: PixelScale,
        size: [u32; 2],
    ) -> Result<Self> {
        let [width, height] = [within_limit(size[0].into())?, within_limit(size[1].into())?];
        let mut page = match Self::largest(content, style, zoom, [width, height]) {
            Err(Error::SizeTooSmall { .. }) => {
                let cause = format!("the figure does not fit a canvas of {width}×{height} px");
                Err(Error::Unsupported(
                    Diagnostic::new(cause)
                        .or_set(Setting::Size, "use a larger picture size")
                        .or_set(Setting::Crop, "draw a crop"),
                ))
            }
            page => page,
        }?;
        page.pad(width - page.width, height - page.height);
        Ok(page)
    }

    /// The page with the largest unit that is at most so wide and so high.
    fn largest(
        content: &PageContent,
        style: &Style,
        zoom: PixelScale,
        [width, height]: [i32; 2],
    ) -> Result<Self> {
        let at = |unit| Self::at(content, style, PixelScale { unit, width: Some(width), ..zoom });
        let fits = |page: &Self| page.width <= width && page.height <= height;
        let smallest = at(1)?;
        if !fits(&smallest) {
            let needed = if smallest.height > height { smallest.extent() } else { smallest.width };
            return Err(Error::SizeTooSmall { size: width as u32, needed: needed as u64 });
        }
        let units: Vec<u32> = (1..=width as u32).collect();
        let fitting = units.partition_point(|&unit| at(unit).is_ok_and(|page| fits(&page)));
        at(fitting.max(1) as u32)
    }
}

/// The resolutions to try for a length, the preferred one first.
fn resolutions(style: &Style, length: Length) -> Vec<f64> {
    // A poster needs less, and would pass the limit of pixels.
    let first = (8000.0 / length.inches()).min(300.0);
    match style.dpi {
        Some(dpi) => vec![dpi.max(1).into()],
        None => std::iter::successors(Some(first), |dpi| Some(dpi * 1.03)).take(80).collect(),
    }
}

/// A length in whole pixels at about `dpi`, and the resolution at which that is exact.
fn pixels(length: Length, dpi: f64) -> (u32, f64) {
    let pixels = (length.inches() * dpi).round().max(1.0);
    (pixels as u32, pixels / length.inches())
}
