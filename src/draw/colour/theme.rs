//! The colours of everything but the tiles: the background, text, lines, the hole and marks.
//!
//! Every line has a contrast of at least 3:1 with the background. The grid looks light because it is
//! thin: on white it is darker than middle grey, so that a photocopier keeps it.

use super::Palette;
use super::rgb::{
    BLACK, MIN_CONTRAST, Rgb, WHITE, blend, contrast, rgb, standing_out, text_on, to_grey,
};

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
    /// The line around the hole, and around a tile without a fill.
    pub(crate) blank_outline: Rgb,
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
        faint_ink: rgb(0x474d58),
        outline: rgb(0x23272f),
        fine_outline: rgb(0x5c6370),
        blank_outline: rgb(0x23272f),
        pale_outline: rgb(0x69707c),
        grid: rgb(0x787e89),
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
        blank_outline: rgb(0xeef0f4),
        pale_outline: rgb(0x9aa1ae),
        grid: rgb(0x6b7280),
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
            pale_outline: standing_out(ink_at(60), background),
            grid: standing_out(ink_at(50), background),
            tint: ink_at(9),
            divider: standing_out(base.divider, background),
            focus: standing_out(base.focus, background),
            fault: standing_out(base.fault, background),
            ..base
        }
    }

    /// Returns the same colours without a background.
    pub fn transparent(self) -> Self {
        Self { is_transparent: true, ..self }
    }

    /// Returns the theme to use beside a palette's tiles. For `grey` and `outline` it has no colour,
    /// apart from a background that the caller chose. Every other palette leaves it as it is.
    pub(crate) fn for_palette(self, palette: Palette) -> Self {
        if !matches!(palette, Palette::Grey | Palette::Outline) {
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
            blank_outline: to_grey(self.blank_outline),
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

    /// Returns the theme with an outline that shows between tiles of any of these fills. If its
    /// own doesn't, that is the darkest grey that does, or else the grey that comes closest.
    pub(crate) fn for_fills(self, fills: &[Rgb]) -> Self {
        // Any contrast that is enough counts the same.
        let least_contrast =
            |line: Rgb| fills.iter().map(|&fill| contrast(line, fill)).fold(MIN_CONTRAST, f32::min);
        if least_contrast(self.outline).min(least_contrast(self.fine_outline)) >= MIN_CONTRAST {
            return self;
        }
        let mut best = self.outline;
        for grey in (0..=u8::MAX).map(|level| [level; 3]) {
            if least_contrast(grey) > least_contrast(best) {
                best = grey;
            }
        }
        Self { outline: best, fine_outline: best, ..self }
    }

    /// Returns the theme with this line around every tile that is not pale.
    pub(crate) fn with_outline(self, outline: Rgb) -> Self {
        Self { outline, fine_outline: outline, blank_outline: outline, ..self }
    }

    /// Returns whether the theme is based on [`Self::DARK`].
    pub(crate) fn is_dark(&self) -> bool {
        self.hole == WHITE
    }

    /// Returns a fill that has mostly faded. It stays a little greyer than the background, so
    /// that even the lightest tile can be told from uncovered cells.
    pub(crate) fn pale(&self, fill: Rgb) -> Rgb {
        let percent_left = if self.is_dark() { 25 } else { 20 };
        blend(blend(self.paper, self.tint, 50), fill, percent_left)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::LIGHT
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_stands_out_from_any_background() {
        let levels = [0x00, 0x33, 0x66, 0x80, 0x99, 0xcc, 0xff];
        let mut themes = vec![Theme::DARK];
        for red in levels {
            for green in levels {
                themes.extend(levels.map(|blue| Theme::on([red, green, blue])));
            }
        }
        for theme in themes {
            let lines = [theme.grid, theme.pale_outline, theme.divider, theme.focus, theme.fault];
            for line in lines {
                assert!(contrast(line, theme.paper) >= 3.0, "{line:?} on {:?}", theme.paper);
            }
        }
    }

    #[test]
    fn the_outline_changes_only_for_fills_that_would_hide_it() {
        let navy = rgb(0x00274c);
        let maize = rgb(0xffcb05);
        assert_eq!(Theme::LIGHT.for_fills(&[maize]), Theme::LIGHT);
        let outline = Theme::LIGHT.for_fills(&[navy, maize]).outline;
        assert!(contrast(outline, navy) >= 3.0 && contrast(outline, maize) >= 3.0);
    }
}
