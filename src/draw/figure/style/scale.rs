//! How large a picture is, on screen or in print.

/// How large a picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Large enough to print.
    #[default]
    Auto,
    /// So many pixels to a cell.
    Cell(u32),
    /// So many pixels wide, and at most as high.
    Size(u32),
    /// A cell of this side in print.
    PrintCell(Length),
    /// This wide in print, and as high as that makes it.
    PrintWidth(Length),
    /// Exactly so many pixels wide and high, with the figure in the middle.
    Canvas(u32, u32),
    /// Exactly this wide and high in print, with the figure in the middle.
    PrintCanvas(Length, Length),
}

/// A distance on screen or in print. Both a number of pixels and a [`Length`] turn `into` one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// So many pixels.
    Pixels(u32),
    /// A length in print. In a picture without a resolution, a pixel is a point.
    InPrint(Length),
}

impl From<u32> for Distance {
    fn from(pixels: u32) -> Self {
        Self::Pixels(pixels)
    }
}

impl From<Length> for Distance {
    fn from(length: Length) -> Self {
        Self::InPrint(length)
    }
}

/// A length in print.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length(u32);

impl Length {
    /// Millimetres and points are both whole numbers of these steps.
    const STEPS_PER_INCH: f64 = 914_400.0;

    /// So many inches, of 25.4 mm or 72 pt each. A length is never less than a point.
    pub fn from_inches(inches: f64) -> Self {
        Self((inches.max(1.0 / 72.0) * Self::STEPS_PER_INCH).round() as u32)
    }

    pub(in crate::draw::figure) fn inches(self) -> f64 {
        f64::from(self.0) / Self::STEPS_PER_INCH
    }
}
