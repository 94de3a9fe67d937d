//! Finding the pixels to a unit at which a page has the size that was asked for.

use super::Content;
use super::layout::{Page, within_limit};
use super::metrics::Zoom;
use crate::error::{Error, Result};
use crate::figure::style::{Length, Scale, Style};

/// In print, a dot is 0.6 pt, so that the smallest sentence, of 12 dots, is over 7 pt.
const DOTS_PER_INCH: f64 = 120.0;

impl Page {
    /// Lays out at the style's scale, or else with `auto_unit` pixels to a unit.
    pub fn new(content: &Content, style: &Style, auto_unit: u32) -> Result<Self> {
        let on_screen = |unit: u32| Self::at(content, style, Zoom { unit: unit.max(1), dot: 1.0 });
        let mut page = match style.scale {
            Scale::Auto => on_screen(auto_unit)?,
            Scale::Cell(unit) => on_screen(unit)?,
            Scale::Size(size) => {
                let size = within_limit(size.into())?;
                let mut page = Self::largest(content, style, 1.0, size, Self::extent)?;
                page.pad(size - page.width, size - page.extent());
                page
            }
            Scale::PrintCell(cell) => {
                let (unit, dpi) = pixels(cell, resolutions(style, cell)[0]);
                let page = Self::at(content, style, Zoom { unit, dot: dot(dpi) })?;
                Self { dpi: Some(dpi as f32), ..page }
            }
            Scale::PrintWidth(width) => Self::of_print_width(content, style, width)?,
        };
        page.dpi = style.dpi.map(|dpi| dpi.max(1) as f32).or(page.dpi);
        Ok(page)
    }

    /// Cells are whole pixels, so at some resolutions they leave much of the width unused: 1024
    /// cells take 72% of 12 cm at 300 dpi. The first at which they don't is taken.
    fn of_print_width(content: &Content, style: &Style, length: Length) -> Result<Self> {
        let attempt = |&dpi: &f64| -> Result<(Self, bool)> {
            let (width, dpi) = pixels(length, dpi);
            let width = within_limit(width.into())?;
            let mut page = Self::largest(content, style, dot(dpi), width, |page| page.width)?;
            let spare = width - page.width;
            page.pad(spare, 0);
            Ok((Self { dpi: Some(dpi as f32), ..page }, spare <= width / 25))
        };
        let resolutions = resolutions(style, length);
        let snug = resolutions.iter().flat_map(attempt).find(|(_, is_snug)| *is_snug);
        Ok(snug.map_or_else(|| attempt(&resolutions[0]), Ok)?.0)
    }

    /// The page with the largest unit whose `measure` is at most `size`.
    fn largest(
        content: &Content,
        style: &Style,
        dot: f32,
        size: i32,
        measure: fn(&Self) -> i32,
    ) -> Result<Self> {
        let at = |unit| Self::at(content, style, Zoom { unit, dot });
        let needed = measure(&at(1)?);
        if needed > size {
            return Err(Error::SizeTooSmall { size: size as u32, needed: needed as u64 });
        }
        let units: Vec<u32> = (1..=size as u32).collect();
        let fitting =
            units.partition_point(|&unit| at(unit).is_ok_and(|page| measure(&page) <= size));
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

fn dot(dpi: f64) -> f32 {
    (dpi / DOTS_PER_INCH).max(0.75) as f32
}
