//! The colours of everything but tiles.

use super::kind::Palette;
use super::rgb::{BLACK, Rgb, WHITE, blend, greyed, rgb, text_on};
use super::vision::distance;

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
    /// Text and the board's border.
    pub(crate) ink: Rgb,
    /// Axes, and text that matters less.
    pub(crate) faint_ink: Rgb,
    /// Around a tile.
    pub(crate) outline: Rgb,
    /// Around a tile whose cells are so small that `outline` would darken it.
    pub(crate) fine_outline: Rgb,
    /// Around a pale tile.
    pub(crate) pale_outline: Rgb,
    /// Between uncovered cells.
    pub(crate) grid: Rgb,
    /// Uncovered cells that are too small for a grid.
    pub(crate) tint: Rgb,
    /// A tile without a colour.
    pub(crate) blank: Rgb,
    pub(crate) hole: Rgb,
    pub(crate) divider: Rgb,
    /// The block or the call that a step is about.
    pub(crate) focus: Rgb,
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

    /// The light or the dark theme, whichever is easier to read on this red, green and blue.
    pub fn on(background: [u8; 3]) -> Self {
        let base = if text_on(background) == BLACK { Self::LIGHT } else { Self::DARK };
        if background == base.paper {
            return base;
        }
        // The nearer the background is to mid-grey, the less contrast there is to give away.
        let ink = text_on(background);
        let inked = |percent| blend(background, ink, percent);
        // Red dividers would be lost on a red background.
        let or_ink = |colour| if distance(colour, background) < 25.0 { ink } else { colour };
        Self {
            paper: background,
            ink: inked(92),
            faint_ink: inked(80),
            pale_outline: inked(45),
            divider: or_ink(base.divider),
            focus: or_ink(base.focus),
            fault: or_ink(base.fault),
            grid: inked(28),
            tint: inked(9),
            ..base
        }
    }

    /// The same colours on no background.
    pub fn transparent(self) -> Self {
        Self { is_transparent: true, ..self }
    }

    /// What to draw with beside a palette's tiles. With `grey` it has no colour but a background
    /// that the caller chose. Dividers are then the strongest lines, and outlines make way.
    pub(crate) fn for_palette(self, palette: Palette) -> Self {
        if palette != Palette::Grey {
            return self;
        }
        let outline = if self.is_dark() { greyed(self.outline) } else { rgb(0x555555) };
        Self {
            paper: if self.paper == Self::DARK.paper { greyed(self.paper) } else { self.paper },
            ink: greyed(self.ink),
            faint_ink: greyed(self.faint_ink),
            outline,
            fine_outline: if self.is_dark() { outline } else { rgb(0x666666) },
            pale_outline: greyed(self.pale_outline),
            grid: greyed(self.grid),
            tint: greyed(self.tint),
            blank: greyed(self.blank),
            divider: self.hole,
            focus: blend(self.hole, rgb(0x808080), 45),
            fault: self.hole,
            ..self
        }
    }

    pub(crate) fn is_dark(&self) -> bool {
        self.hole == WHITE
    }

    /// The colour of a fault's marks on a tile.
    pub(crate) fn fault_on(&self, fill: Rgb) -> Rgb {
        let is_coloured = self.fault != self.hole;
        if is_coloured && text_on(fill) == BLACK { Self::LIGHT.fault } else { text_on(fill) }
    }

    /// A fill that has faded into the background.
    pub(crate) fn pale(&self, fill: Rgb) -> Rgb {
        blend(self.paper, fill, if self.is_dark() { 25 } else { 20 })
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}
