//! One way to write the algorithm.

use super::edit::Edit;
use super::slip::{Part, Slip};
use crate::board::Quadrant;

/// Something that correct programs do in several ways. The first way is the reference's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// One of [`Plan::ALL`].
    Plan,
    /// Where the counter starts.
    FirstNumber,
    /// When a cell of the centre tile is written.
    Moment,
    /// Whether 2×2 has code of its own, and how that tells the taken cell.
    Base,
    /// How the hole's quadrant is found.
    Locate,
    /// What happens if the tests find it in several quadrants, or in none.
    Tie,
    /// Whether a block smaller than 2×2 is taken for the base case.
    SmallBase,
    /// Whether an index off the board wraps around, as in Python or in a flat array.
    Wraps,
    /// Whether the hole is passed as its place in the block, by taking it modulo half the size.
    Modulo,
    /// The quadrant of one of the first three calls, among those left. Programs that start with
    /// the hole's quadrant may go on differently from each.
    Next { after_hole: Option<Quadrant>, turn: usize },
}

impl Choice {
    /// How many there are before those of [`Self::Next`].
    const PLAIN: usize = 9;

    /// Three turns, for a fixed order and for each of the hole's four quadrants.
    const NEXT: usize = 3 * 5;
    /// The way of [`Self::Tie`] that does nothing if no test passes.
    pub(super) const WITHOUT_ELSE: usize = 4;

    /// Those that decide a program's first steps come first, so that they can be kept apart.
    fn index(self) -> usize {
        match self {
            Self::Plan => 0,
            Self::FirstNumber => 1,
            Self::Moment => 2,
            Self::Base => 3,
            Self::Locate => 4,
            Self::Tie => 5,
            Self::SmallBase => 6,
            Self::Wraps => 7,
            Self::Modulo => 8,
            Self::Next { after_hole, turn } => {
                Self::PLAIN + 3 * after_hole.map_or(0, |hole| hole as usize + 1) + turn
            }
        }
    }
}

/// The order of a call's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    /// Whether the hole's quadrant is the first.
    pub hole_first: bool,
    /// How many recursive calls come before the tile gets its number.
    pub calls_before_tile: usize,
}

impl Plan {
    pub(super) const ALL: [Self; 5] = [
        Self { hole_first: false, calls_before_tile: 0 },
        Self { hole_first: true, calls_before_tile: 0 },
        // As in the proof by induction.
        Self { hole_first: true, calls_before_tile: 1 },
        Self { hole_first: false, calls_before_tile: 4 },
        Self { hole_first: true, calls_before_tile: 4 },
    ];
}

/// The choices that have been made so far, and the slip.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ModelProgram {
    /// For each choice, a bit for each way that is ruled out.
    ruled_out: [u8; Choice::PLAIN + Choice::NEXT],
    slip: Option<&'static Slip>,
    /// Whether it must have marked the hole after tiling, since a tile was written there.
    pub(super) marks_hole_last: bool,
    /// Whether it has written off the board, for which most languages stop it.
    pub(super) leaves_board: bool,
}

impl ModelProgram {
    /// The first way that is left.
    pub(super) fn way(&self, choice: Choice) -> usize {
        self.ruled_out(choice).trailing_ones() as usize
    }

    pub(super) fn ruled_out(&self, choice: Choice) -> u8 {
        self.ruled_out[choice.index()]
    }

    pub(super) fn rule_out(&mut self, choice: Choice, ways: u8) {
        self.ruled_out[choice.index()] = ways;
    }

    pub fn slip(&self) -> Option<&'static Slip> {
        self.slip
    }

    pub(super) fn has(&self, part: Part) -> bool {
        self.slip.is_some_and(|slip| slip.part == part)
    }

    pub(super) fn with(self, slip: &'static Slip) -> Self {
        Self { slip: Some(slip), ..self }
    }

    /// The same slip, with all choices open again.
    pub(super) fn slip_only(self) -> Self {
        Self { slip: self.slip, ..Self::default() }
    }

    /// A program with the same plan and first number, and all else open.
    pub(super) fn beginning_only(self) -> Self {
        let mut ruled_out = self.ruled_out;
        ruled_out[Choice::Moment.index()..].fill(0);
        Self { ruled_out, ..Self::default() }
    }

    /// The same choices without the slip.
    pub fn without_slip(self) -> Self {
        Self { slip: None, ..self }
    }

    pub fn plan(&self) -> Plan {
        Plan::ALL[self.way(Choice::Plan)]
    }

    /// The order of the calls, where it does not depend on the hole.
    pub fn order(&self) -> [Quadrant; 4] {
        let mut order = Quadrant::ALL;
        for turn in 0..3 {
            let way = self.way(Choice::Next { after_hole: None, turn });
            order[turn..=turn + way].rotate_right(1);
        }
        order
    }

    /// Sorts the likeliest first. Of two as rare, that is an everyday slip in an unusual program,
    /// then one that needs fewer ways other than the reference's, and then the real hole for every quadrant, which has many look-alikes.
    pub fn rank(&self) -> (u8, u8, usize, bool) {
        let is_classic =
            |slip: &Slip| (slip.part, slip.edit, slip.axis) == (Part::Hole, Edit::RealHole, None);
        let other_ways = self.ruled_out.iter().filter(|&ways| ways & 1 == 1).count();
        let of_slip = self.slip.map_or(0, |slip| slip.rarity);
        (self.rarity(), of_slip, other_ways, !self.slip.is_some_and(is_classic))
    }

    /// How unlikely it is that somebody wrote this, from 0.
    pub fn rarity(&self) -> u8 {
        let is_reordered = self.ruled_out[Choice::PLAIN..].iter().any(|ways| ways & 1 == 1);
        let habits = [
            is_reordered,
            self.marks_hole_last,
            self.way(Choice::Plan) > 0,
            self.way(Choice::Modulo) > 0,
            // A chain of tests mostly ends in an `else`.
            self.way(Choice::Tie) == Choice::WITHOUT_ELSE,
            self.leaves_board,
        ];
        let style = habits.into_iter().filter(|&habit| habit).count() as u8;
        style + self.slip.map_or(0, |slip| slip.rarity)
    }
}
