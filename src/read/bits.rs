//! The unit of all scores: how much likelier a text is if a reading is a board than if it is other
//! text, in bits. Each weight is a rough estimate, tried by the printings in the tests.

/// A program is meant to print a board, so "no board at all" starts this far behind.
pub(super) const NO_BOARD: f32 = -16.0;
/// Readings closer than this are about as likely.
pub(super) const TIE_BITS: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub bits: f32,
    /// Whether it looks like a correct answer.
    pub passes: bool,
    /// Whether it has more than a hole and a filler.
    pub has_tiles: bool,
    /// Whether at least half of its cells are in Ls with labels of their own.
    pub is_mostly_ls: bool,
    /// Whether one cell has a hole's usual mark.
    pub has_hole: bool,
    /// Whether it looks like a table of results or a trace, whatever its size.
    pub is_table: bool,
}

/// The sum of the weights that apply.
pub(super) fn sum<const N: usize>(terms: [(bool, f32); N]) -> f32 {
    terms.into_iter().filter(|&(applies, _)| applies).map(|(_, bits)| bits).sum()
}
