//! The palettes that a caller can choose from.

/// How tiles are filled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Palette {
    /// A colour for each tile, far from its neighbours' for colour-blind readers too.
    #[default]
    Distinct,
    /// A colour for each recursion level, from dark to light.
    Level,
    /// A colour for each of the four ways an L can turn.
    Orientation,
    /// Greys that differ between neighbours.
    Grey,
    /// No colour, only outlines.
    Outline,
}

impl Palette {
    /// Every palette, the default first.
    pub const ALL: [Self; 5] =
        [Self::Distinct, Self::Level, Self::Orientation, Self::Grey, Self::Outline];

    /// The name in the command and the docs, such as `grey`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Distinct => "distinct",
            Self::Level => "level",
            Self::Orientation => "orientation",
            Self::Grey => "grey",
            Self::Outline => "outline",
        }
    }
}
