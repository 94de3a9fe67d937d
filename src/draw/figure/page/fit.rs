//! Finding the scale at which a page has the size that was asked for.
//!
//! Cells are whole pixels, so that their edges are sharp. A page therefore can't be stretched to a
//! size: it gets the largest cells that fit, and the rest becomes margin.

use super::PageContent;
use super::layout::PageLayout;
use super::metrics::{PixelScale, within_limit};
use crate::draw::figure::style::{Length, Scale, Style};
use crate::error::{Diagnostic, Error, Result, Setting};

/// In print a dot is 0.6 pt, so that the smallest sentence, of 12 dots, is over 7 pt.
const DOTS_PER_INCH: f64 = 120.0;
/// The fewest pixels to a dot. At a lower resolution, text would have too few pixels to be read.
const MIN_PIXELS_PER_DOT: f64 = 0.75;

/// The resolution in print, unless the style gives one.
const DEFAULT_DPI: f64 = 300.0;
/// A poster gets a lower resolution, at which it is this many pixels long. It is seen from afar,
/// and would otherwise pass the limit of pixels.
const POSTER_PIXELS: f64 = 8000.0;
/// The search for a resolution that fills a printed width goes up by this factor at a time.
const DPI_STEP: f64 = 1.03;
/// That search ends after so many tries, at about ten times the first resolution.
const DPI_TRIES: usize = 80;

impl PageLayout {
    /// Lays out a page at the style's scale. If the style leaves that open, a unit gets
    /// `default_unit` pixels.
    pub fn new(content: &PageContent, style: &Style, default_unit: u32) -> Result<Self> {
        match style.scale {
            Scale::Auto => Self::at_scale(content, style, screen_scale(default_unit, style)),
            Scale::Cell(unit) => Self::at_scale(content, style, screen_scale(unit, style)),
            Scale::Size(size) => fit_square(content, style, size),
            Scale::Canvas(width, height) => {
                fit_canvas(content, style, screen_scale(1, style), width, height)
            }
            Scale::PrintCell(side) => {
                let cell = PrintedLength::new(side, preferred_dpi(style, side));
                Self::at_scale(content, style, print_scale(cell.pixels, cell.dpi, style))
            }
            Scale::PrintWidth(width) => fit_print_width(content, style, width),
            Scale::PrintCanvas(width, height) => fit_print_canvas(content, style, width, height),
        }
    }
}

/// Lays out a page that is `size` pixels wide and at most as high.
fn fit_square(content: &PageContent, style: &Style, size: u32) -> Result<PageLayout> {
    let size = within_limit(size.into())?;
    let mut page = largest_within(content, style, screen_scale(1, style), size, size)?;
    // Both sides get the padding that the longer one needs, so a square page stays square.
    page.pad(size - page.width, size - page.longer_side());
    Ok(page)
}

/// Lays out a page of exactly `width` × `height` pixels, with the content in its middle.
fn fit_canvas(
    content: &PageContent,
    style: &Style,
    scale: PixelScale,
    width: u32,
    height: u32,
) -> Result<PageLayout> {
    let width = within_limit(width.into())?;
    let height = within_limit(height.into())?;
    let mut page = match largest_within(content, style, scale, width, height) {
        // That error names one size that would do, but a canvas has two.
        Err(Error::SizeTooSmall { .. }) => {
            let cause = format!("the figure does not fit a canvas of {width}×{height} px");
            let diagnostic = Diagnostic::new(cause)
                .or_set(Setting::Size, "use a larger picture size")
                .or_set(Setting::Crop, "draw a crop");
            return Err(Error::Unsupported(diagnostic));
        }
        result => result?,
    };
    if let Some(slide) = lay_out_as_slide(content, style, scale, width, height)
        && slide.scale.unit >= page.scale.unit
    {
        page = slide;
    }
    page.pad(width - page.width, height - page.height);
    Ok(page)
}

/// Returns a page of at most `width` × `height` pixels that has its captions beside the board, or
/// `None` if it has no captions, several panels or no room.
///
/// On a 16:9 canvas, the board is then larger than it would be above the captions.
fn lay_out_as_slide(
    content: &PageContent,
    style: &Style,
    scale: PixelScale,
    width: i32,
    height: i32,
) -> Option<PageLayout> {
    if content.captions.is_empty() || content.panels.len() != 1 {
        return None;
    }
    // On 16:9, this is about what a square board of the full height leaves.
    let column = width * 7 / 16;
    let uncaptioned =
        PageContent { captions: Vec::new(), has_large_title: true, ..content.clone() };
    let page = largest_within(&uncaptioned, style, scale, width - column, height).ok()?;
    // On a very wide canvas, the text must not dwarf the board.
    page.with_captions_beside(content, column.min(height))
}

/// Lays out a page that is `width` × `height` in print. The longer side sets the resolution.
fn fit_print_canvas(
    content: &PageContent,
    style: &Style,
    width: Length,
    height: Length,
) -> Result<PageLayout> {
    let longer_side = if width.inches() > height.inches() { width } else { height };
    let dpi = PrintedLength::new(longer_side, preferred_dpi(style, longer_side)).dpi;
    let width = PrintedLength::new(width, dpi).pixels;
    let height = PrintedLength::new(height, dpi).pixels;
    fit_canvas(content, style, print_scale(1, dpi, style), width, height)
}

/// Lays out a page that has this width in print, and is as high as that makes it.
///
/// At some resolutions, cells of whole pixels leave much of the width unused: 1024 cells take only
/// 72% of 12 cm at 300 dpi. Unless the style fixes the resolution, it rises until they fit.
fn fit_print_width(content: &PageContent, style: &Style, width: Length) -> Result<PageLayout> {
    let first_dpi = preferred_dpi(style, width);
    if style.dpi.is_none() {
        let mut dpi = first_dpi;
        for _ in 0..DPI_TRIES {
            // A good fit leaves at most 4% of the width unused.
            if let Ok((page, padding)) = pad_to_print_width(content, style, width, dpi)
                && padding <= page.width / 25
            {
                return Ok(page);
            }
            dpi *= DPI_STEP;
        }
    }
    let (page, _) = pad_to_print_width(content, style, width, first_dpi)?;
    Ok(page)
}

/// Returns the page that has this width at about `dpi`, and how many pixels of it are padding.
fn pad_to_print_width(
    content: &PageContent,
    style: &Style,
    width: Length,
    dpi: f64,
) -> Result<(PageLayout, i32)> {
    let printed = PrintedLength::new(width, dpi);
    let width = within_limit(printed.pixels.into())?;
    let scale = print_scale(1, printed.dpi, style);
    let mut page = largest_within(content, style, scale, width, i32::MAX)?;
    let padding = width - page.width;
    page.pad(padding, 0);
    Ok((page, padding))
}

/// Returns the page with the largest unit that is at most `width` × `height` pixels. The unit of
/// `scale` is ignored.
fn largest_within(
    content: &PageContent,
    style: &Style,
    scale: PixelScale,
    width: i32,
    height: i32,
) -> Result<PageLayout> {
    let lay_out = |unit: u32| {
        PageLayout::at_scale(content, style, PixelScale { unit, page_width: Some(width), ..scale })
    };
    let fits = |page: &PageLayout| page.width <= width && page.height <= height;

    let smallest = lay_out(1)?;
    if !fits(&smallest) {
        let needed = if smallest.height > height { smallest.longer_side() } else { smallest.width };
        return Err(Error::SizeTooSmall { size: width as u32, needed: needed as u64 });
    }

    // Text wraps and margins grow, so no formula gives the unit, and it takes a binary search.
    // Units count from 1, so the number of those that fit is also the largest of them.
    let units: Vec<u32> = (1..=width as u32).collect();
    let largest_unit = units.partition_point(|&unit| lay_out(unit).is_ok_and(|page| fits(&page)));
    lay_out(largest_unit.max(1) as u32)
}

/// Returns the scale of a picture whose size is given in pixels.
fn screen_scale(unit: u32, style: &Style) -> PixelScale {
    let dpi = style.dpi.map(|dpi| dpi.max(1) as f32);
    PixelScale { unit: unit.max(1), dot: 1.0, dpi, page_width: None }
}

/// Returns the scale of a picture that is printed at `dpi`.
fn print_scale(unit: u32, dpi: f64, style: &Style) -> PixelScale {
    let dot = (dpi / DOTS_PER_INCH).max(MIN_PIXELS_PER_DOT) as f32;
    // Someone who asks for 300 dpi expects the file to say 300, and not the 299.9 at which their
    // length is a whole number of pixels.
    let recorded_dpi = match style.dpi {
        Some(asked) => asked.max(1) as f32,
        None => dpi as f32,
    };
    PixelScale { unit, dot, dpi: Some(recorded_dpi), page_width: None }
}

/// Returns the resolution at which to print something of this length.
fn preferred_dpi(style: &Style, length: Length) -> f64 {
    match style.dpi {
        Some(dpi) => dpi.max(1).into(),
        None => (POSTER_PIXELS / length.inches()).min(DEFAULT_DPI),
    }
}

/// A length in whole pixels, and the resolution at which those are exactly that long.
struct PrintedLength {
    pixels: u32,
    dpi: f64,
}

impl PrintedLength {
    fn new(length: Length, rough_dpi: f64) -> Self {
        let pixels = (length.inches() * rough_dpi).round().max(1.0);
        Self { pixels: pixels as u32, dpi: pixels / length.inches() }
    }
}
