//! The colours of everything but the tiles: the background, text, lines, the hole and marks.

use super::Palette;
use super::rgb::{BLACK, Rgb, WHITE, blend, distance, rgb, text_on, to_grey};

/// A figure's background, with ink, a hole and marks that suit it.
///
/// ```
/// use plot_tiles::{Style, Theme};
///
/// let mut style = Style::default();
/// style.theme = Theme::on([0x00, 0x2b, 0x36]);
/// style.theme = Theme::DARK.transparent();
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    /// The background, or what a transparent one is taken to lie on.
    pub(crate) paper: Rgb,
    pub(crate) is_transparent: bool,
    /// The colour of text and of the board's border.
    pub(crate) ink: Rgb,
    /// The colour of axes, and of text that matters less.
    pub(crate) faint_ink: Rgb,
    /// The line around a tile.
    pub(crate) outline: Rgb,
    /// The line around a tile whose cells are so small that `outline` would darken it.
    pub(crate) fine_outline: Rgb,
    /// The line around a tile that has faded into the background.
    pub(crate) pale_outline: Rgb,
    /// The lines between uncovered cells.
    pub(crate) grid: Rgb,
    /// The fill of uncovered cells that are too small for a grid.
    pub(crate) tint: Rgb,
    /// The fill of a tile that the palette gives no colour.
    pub(crate) blank: Rgb,
    pub(crate) hole: Rgb,
    /// The lines that split a block into quadrants.
    pub(crate) divider: Rgb,
    /// The mark on the block or the call that a step is about.
    pub(crate) focus: Rgb,
    /// The marks on what is wrong with a board.
    pub(crate) fault: Rgb,
}

impl Theme {
    /// Dark ink on white, with a black hole.
    pub const LIGHT: Self = Self {
        paper: WHITE,
        is_transparent: false,
        ink: rgb(0x23272f),
        faint_ink: rgb(0x5c6370),
        outline: rgb(0x23272f),
        fine_outline: rgb(0x5c6370),
        pale_outline: rgb(0x9aa0aa),
        grid: rgb(0xc9cdd4),
        tint: rgb(0xeceef1),
        blank: WHITE,
        hole: BLACK,
        divider: rgb(0xee1111),
        focus: rgb(0x1240d0),
        fault: rgb(0xb3004f),
    };

    /// Light ink on charcoal, with a white hole.
    pub const DARK: Self = Self {
        paper: rgb(0x16181d),
        is_transparent: false,
        ink: rgb(0xeef0f4),
        faint_ink: rgb(0xb4bac6),
        outline: rgb(0x16181d),
        fine_outline: rgb(0x454b57),
        pale_outline: rgb(0x7d8491),
        grid: rgb(0x59606d),
        tint: rgb(0x2b2f38),
        blank: rgb(0x2b2f38),
        hole: WHITE,
        divider: rgb(0xff2222),
        focus: rgb(0x4da3ff),
        fault: rgb(0xff4d94),
    };

    /// Returns a theme for a background of this red, green and blue. It is based on the light or
    /// the dark theme, whichever is easier to read there.
    pub fn on(background: [u8; 3]) -> Self {
        let strongest_ink = text_on(background);
        let base = if strongest_ink == BLACK { Self::LIGHT } else { Self::DARK };
        if background == base.paper {
            return base;
        }
        // The base theme's fixed greys could vanish on this background, so they are mixed from it.
        let ink_at = |percent| blend(background, strongest_ink, percent);
        Self {
            paper: background,
            ink: ink_at(92),
            faint_ink: ink_at(80),
            pale_outline: ink_at(45),
            grid: ink_at(28),
            tint: ink_at(9),
            divider: visible_on(background, base.divider),
            focus: visible_on(background, base.focus),
            fault: visible_on(background, base.fault),
            ..base
        }
    }

    /// Returns the same colours without a background.
    pub fn transparent(self) -> Self {
        Self { is_transparent: true, ..self }
    }

    /// Returns the theme to use beside a palette's tiles. For `grey` it has no colour, apart from a
    /// background that the caller chose. Every other palette leaves it as it is.
    pub(crate) fn for_palette(self, palette: Palette) -> Self {
        if palette != Palette::Grey {
            return self;
        }
        // Dividers can't stand out by being red. They become the strongest lines instead, so the
        // outlines on a light background get weaker.
        let outline = if self.is_dark() { to_grey(self.outline) } else { rgb(0x555555) };
        Self {
            paper: if self.paper == Self::DARK.paper { to_grey(self.paper) } else { self.paper },
            ink: to_grey(self.ink),
            faint_ink: to_grey(self.faint_ink),
            outline,
            fine_outline: if self.is_dark() { outline } else { rgb(0x666666) },
            pale_outline: to_grey(self.pale_outline),
            grid: to_grey(self.grid),
            tint: to_grey(self.tint),
            blank: to_grey(self.blank),
            divider: self.hole,
            focus: blend(self.hole, rgb(0x808080), 45),
            fault: self.hole,
            ..self
        }
    }

    /// Returns whether the theme is based on [`Self::DARK`].
    pub(crate) fn is_dark(&self) -> bool {
        self.hole == WHITE
    }

    /// Returns the colour for a fault's marks on a tile of this fill. That is crimson on a light
    /// fill if the theme has colour, and otherwise black or white.
    pub(crate) fn fault_on(&self, fill: Rgb) -> Rgb {
        let has_colour = self.fault != self.hole;
        let ink = text_on(fill);
        if has_colour && ink == BLACK { Self::LIGHT.fault } else { ink }
    }

    /// Returns a fill that has mostly faded into the background.
    pub(crate) fn pale(&self, fill: Rgb) -> Rgb {
        let percent_left = if self.is_dark() { 25 } else { 20 };
        blend(self.paper, fill, percent_left)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}

/// Returns `colour`, or black or white if it would be lost on the background, as red dividers would
/// be on red.
fn visible_on(background: Rgb, colour: Rgb) -> Rgb {
    const MIN_DISTANCE: f32 = 25.0;
    if distance(colour, background) < MIN_DISTANCE { text_on(background) } else { colour }
}
