//! One way to write the algorithm: the choices that correct programs differ in, and maybe a slip.

use super::slip::{CodePart, Edit, Slip};
use crate::board::Quadrant;

/// Something that correct programs do in several ways.
///
/// The ways of each choice are numbered from 0, and way 0 is the reference's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    /// The order of a call's work: one of [`Plan::ALL`].
    Plan,
    /// The number that the counter starts at.
    FirstNumber,
    /// When a cell of the centre tile is written.
    WriteTime,
    /// Whether the 2×2 base case has code of its own, and how that code tells the taken cell.
    BaseCase,
    /// How the hole's quadrant is found.
    HoleLookup,
    /// How the tests for the four quadrants are joined: one of [`TestChain::ALL`].
    TestChain,
    /// Whether a block smaller than 2×2 returns at once, or is taken for the base case.
    SmallBlock,
    /// Whether an index off the board is lost, or wraps around as in Python or in a flat array.
    Wrapping,
    /// Whether the hole is passed as it is, or as its place in the quadrant, modulo half the size.
    Modulo,
    /// Which quadrant a recursive call is for, among those that are left, in reading order.
    NextQuadrant {
        /// The hole's quadrant, if the program starts with that. It may then go on in another
        /// order from each of the four.
        after_hole: Option<Quadrant>,
        /// How many calls came before this one: 0, 1 or 2. The last call has no choice.
        turn: usize,
    },
}

impl Choice {
    /// The number of choices other than [`Self::NextQuadrant`].
    const SIMPLE_COUNT: usize = 9;
    /// The number of calls whose quadrant is open.
    const TURNS: usize = 3;
    /// There is one order of calls that ignores the hole, and one after each of its quadrants.
    const COUNT: usize = Self::SIMPLE_COUNT + 5 * Self::TURNS;

    /// Returns this choice's place in a table of [`Self::COUNT`] entries.
    fn index(self) -> usize {
        match self {
            Self::Plan => 0,
            Self::FirstNumber => 1,
            Self::WriteTime => 2,
            Self::BaseCase => 3,
            Self::HoleLookup => 4,
            Self::TestChain => 5,
            Self::SmallBlock => 6,
            Self::Wrapping => 7,
            Self::Modulo => 8,
            Self::NextQuadrant { after_hole, turn } => {
                let order = after_hole.map_or(0, |hole| hole as usize + 1);
                Self::SIMPLE_COUNT + order * Self::TURNS + turn
            }
        }
    }
}

/// The order of a call's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    /// Whether the first recursive call is for the hole's quadrant.
    pub hole_first: bool,
    /// How many recursive calls come before the centre tile gets its number.
    pub calls_before_tile: usize,
}

impl Plan {
    pub(super) const ALL: [Self; 5] = [
        Self { hole_first: false, calls_before_tile: 0 },
        Self { hole_first: true, calls_before_tile: 0 },
        // This is the order of the proof by induction.
        Self { hole_first: true, calls_before_tile: 1 },
        Self { hole_first: false, calls_before_tile: 4 },
        Self { hole_first: true, calls_before_tile: 4 },
    ];
}

/// How a program joins its four tests of "is the hole in this quadrant?".
///
/// It shows only when a slip makes several of the tests pass, or none.
#[derive(Clone, Copy)]
pub(super) enum TestChain {
    /// There are four separate `if`s.
    Separate,
    /// An `else if` chain is in reading order, and its final `else` is the bottom right.
    ReadingOrder,
    /// A variable starts as the top left, and each test that passes sets it.
    LastWins,
    /// An `else if` chain goes clockwise, and its final `else` is the bottom left.
    Clockwise,
    /// An `else if` chain has no final `else`, so the call does nothing if no test passes.
    WithoutElse,
}

impl TestChain {
    pub const ALL: [Self; 5] =
        [Self::Separate, Self::ReadingOrder, Self::LastWins, Self::Clockwise, Self::WithoutElse];
}

/// A set of a choice's ways, in which bit `k` stands for way `k`.
pub(super) type WaySet = u8;

/// A program of the model: what is settled of its choices, and its slip.
///
/// A choice is stored as the ways that are ruled out, and the program takes the first that is left.
/// So one value stands for all programs that no run has told apart yet. The default has every
/// choice open and no slip, and runs as the reference does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ModelProgram {
    /// The ways that are ruled out, by [`Choice::index`].
    ruled_out: [WaySet; Choice::COUNT],
    slip: Option<&'static Slip>,
    /// Whether it must mark the hole after tiling, since it wrote a tile where the mark is printed.
    pub(super) marks_hole_last: bool,
    /// Whether it has written off the board, for which most languages would have stopped it.
    pub(super) leaves_board: bool,
}

/// A key that sorts programs from the likeliest. Each field breaks the ties of those before it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    rarity: u8,
    /// A common slip in an unusual program is likelier than an unusual slip in a common one.
    slip_rarity: u8,
    /// The number of choices in which the program differs from the reference.
    changed_choices: usize,
    /// Passing the real hole to every call is a classic, so it comes before its many look-alikes.
    is_not_classic: bool,
}

impl ModelProgram {
    /// Returns the way that the program takes: the first that is not ruled out.
    pub(super) fn way(&self, choice: Choice) -> usize {
        self.ruled_out(choice).trailing_ones() as usize
    }

    pub(super) fn ruled_out(&self, choice: Choice) -> WaySet {
        self.ruled_out[choice.index()]
    }

    pub(super) fn set_ruled_out(&mut self, choice: Choice, ways: WaySet) {
        self.ruled_out[choice.index()] = ways;
    }

    pub fn slip(&self) -> Option<&'static Slip> {
        self.slip
    }

    pub(super) fn has_slip_in(&self, part: CodePart) -> bool {
        self.slip.is_some_and(|slip| slip.part == part)
    }

    pub(super) fn with_slip(self, slip: &'static Slip) -> Self {
        Self { slip: Some(slip), ..self }
    }

    /// Returns the correct program that makes the same choices.
    pub fn without_slip(self) -> Self {
        Self { slip: None, ..self }
    }

    /// Returns the program with the same slip, and all its choices open again.
    pub(super) fn keeping_only_slip(self) -> Self {
        Self { slip: self.slip, ..Self::default() }
    }

    /// Returns the correct program with the same plan and first number, and all else open again.
    pub(super) fn keeping_only_beginning(self) -> Self {
        let mut program = Self::default();
        for choice in [Choice::Plan, Choice::FirstNumber] {
            program.set_ruled_out(choice, self.ruled_out(choice));
        }
        program
    }

    pub fn plan(&self) -> Plan {
        Plan::ALL[self.way(Choice::Plan)]
    }

    /// Returns the order of the four calls, for a program that does not start with the hole's.
    pub fn order(&self) -> [Quadrant; 4] {
        let mut order = Quadrant::ALL;
        for turn in 0..Choice::TURNS {
            let way = self.way(Choice::NextQuadrant { after_hole: None, turn });
            bring_forward(&mut order[turn..], way);
        }
        order
    }

    /// Returns how unlikely it is that somebody wrote this program, from 0 for an everyday one.
    ///
    /// It is the rarity of the slip, plus 1 for each unusual habit.
    pub fn rarity(&self) -> u8 {
        let order_choices = &self.ruled_out[Choice::SIMPLE_COUNT..];
        let unusual_habits = [
            order_choices.iter().any(|&ways| has_reference_way(ways)),
            self.marks_hole_last,
            self.way(Choice::Plan) > 0,
            self.way(Choice::Modulo) > 0,
            self.way(Choice::TestChain) == TestChain::WithoutElse as usize,
            self.leaves_board,
        ];
        let habit_count = unusual_habits.into_iter().filter(|&has_habit| has_habit).count();
        habit_count as u8 + self.slip_rarity()
    }

    /// Returns a key that sorts the likeliest program first.
    pub fn rank(&self) -> Rank {
        let is_classic = self.slip.is_some_and(|slip| {
            slip.part == CodePart::Hole && slip.edit == Edit::RealHole && slip.axis.is_none()
        });
        Rank {
            rarity: self.rarity(),
            slip_rarity: self.slip_rarity(),
            changed_choices: self.ruled_out.iter().filter(|&&ways| has_reference_way(ways)).count(),
            is_not_classic: !is_classic,
        }
    }

    fn slip_rarity(&self) -> u8 {
        self.slip.map_or(0, |slip| slip.rarity)
    }
}

fn has_reference_way(ways: WaySet) -> bool {
    ways & 1 == 1
}

/// Moves the quadrant at `index` to the front, and keeps the others in their order.
pub(super) fn bring_forward(quadrants: &mut [Quadrant], index: usize) {
    quadrants[..=index].rotate_right(1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use Quadrant::{BottomLeft, BottomRight, TopLeft, TopRight};

    #[test]
    fn another_order_of_calls_is_one_unusual_habit() {
        let mut clockwise = ModelProgram::default();
        clockwise.set_ruled_out(Choice::NextQuadrant { after_hole: None, turn: 2 }, 0b1);
        assert_eq!(clockwise.order(), [TopLeft, TopRight, BottomRight, BottomLeft]);
        assert_eq!(clockwise.rarity(), 1);
        assert!(ModelProgram::default().rank() < clockwise.rank());
        assert_eq!(clockwise.keeping_only_beginning(), ModelProgram::default());
    }
}
