//! The state of one run of a model program, and how the run makes a choice or applies its slip.
//!
//! `algorithm` has the recursion itself. Wherever correct programs differ, it asks
//! [`Interpreter::choose_by`]. Wherever a slip may be, it asks [`Interpreter::edit_in`] or
//! [`Interpreter::displace`].

use std::cell::Cell;

use super::boards::{NumberedCall, PrintedBoard, WrittenBoard};
use super::program::{Choice, ModelProgram, WaySet};
use super::slip::{Axis, Branch, BranchSet, CodePart, Coordinates, Edit, Locals, Slip};

/// Scanning so many cells takes about as long as one call.
const SCANNED_CELLS_PER_CALL: usize = 16;

/// For each [`CodePart`], a set of its branches.
pub(super) type Coverage = [BranchSet; CodePart::COUNT];

/// Runs model programs against one printed board. It is reused, so that a run allocates nothing.
pub(super) struct Interpreter<'a> {
    pub printed: &'a PrintedBoard,
    pub board: WrittenBoard<'a>,
    /// The program that runs. Its choices are narrowed as the run comes to them.
    pub program: ModelProgram,

    // These are the global variables of the program.
    /// The number of the next tile.
    pub counter: i32,
    /// What the latest call set `half` to, for the slip in which that variable is shared.
    pub shared_half: i32,

    // These let a run leave out work that makes no difference.
    /// Blocks whose tiles all come before this number are taken to be right, and are skipped.
    pub skip_before: i32,
    /// Whether the slip has moved anything yet. Until then, all ways to find the hole agree.
    pub slip_has_acted: bool,
    /// Whether the slip makes a cell's place or number depend on when the cell is written.
    pub write_time_matters: bool,

    // These are what the search learns from a run.
    /// The programs that would have gone another way at a choice, and are still to be run.
    pub alternatives: Vec<ModelProgram>,
    /// The code that has run, but for calls that returned without a contradiction. If the run is
    /// contradicted, only a slip in this code can change that.
    pub suspect_code: Coverage,
    /// The latest call to give its tile a number.
    pub latest_tile: Option<NumberedCall>,
    pub call_count: usize,
    /// How many cells were looked at to find a taken one.
    pub scanned_cells: Cell<usize>,
}

impl<'a> Interpreter<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        Self {
            printed,
            board: WrittenBoard::new(printed),
            program: ModelProgram::default(),
            counter: 0,
            shared_half: 0,
            skip_before: 0,
            slip_has_acted: false,
            write_time_matters: false,
            alternatives: Vec::new(),
            suspect_code: [0; CodePart::COUNT],
            latest_tile: None,
            call_count: 0,
            scanned_cells: Cell::new(0),
        }
    }

    /// Empties the board and sets the counter, ready for the first call of `self.program`.
    pub fn reset(&mut self) {
        let slip = self.program.slip();
        self.board.clear(slip.is_some_and(|slip| slip.part.is_numbering()));
        self.suspect_code = [0; CodePart::COUNT];
        self.latest_tile = None;
        // This slip is in one of the ways to find the hole, so those differ from the start.
        self.slip_has_acted = self.program.has_slip_in(CodePart::Scan);
        self.write_time_matters =
            slip.is_some_and(|slip| matches!(slip.edit, Edit::Current(_) | Edit::Shared));
        self.counter = self.first_number();
    }

    /// Returns what the last run took from the search's budget, in calls.
    pub fn cost(&self) -> usize {
        self.call_count + self.scanned_cells.get() / SCANNED_CELLS_PER_CALL
    }

    /// Returns the number that the program starts its counter at.
    pub fn first_number(&mut self) -> i32 {
        let first_numbers = self.printed.first_numbers();
        first_numbers[self.choose(Choice::FirstNumber, first_numbers.len())]
    }

    /// Makes a choice among `way_count` ways, and returns the `result` of the way that is taken.
    ///
    /// The program takes its first open way. Open ways with the same result stay open, so that one
    /// run stands for as many programs as it can. Those with another result are split off as one
    /// new program in `alternatives`. If ways 0, 1 and 2 give A, B and A, then this run goes on
    /// with A and with ways 0 and 2 open, and a later run will have only way 1.
    pub fn choose_by<T: PartialEq>(
        &mut self,
        choice: Choice,
        way_count: usize,
        result: impl Fn(&Self, usize) -> T,
    ) -> T {
        let ruled_out = self.program.ruled_out(choice);
        // A caller offers just one way where it knows that all give the same result.
        let taken_way = self.program.way(choice).min(way_count - 1);
        let chosen = result(self, taken_way);

        let mut differing: WaySet = 0;
        for way in taken_way + 1..way_count {
            let is_open = ruled_out & (1 << way) == 0;
            if is_open && result(self, way) != chosen {
                differing |= 1 << way;
            }
        }
        if differing != 0 {
            let mut alternative = self.program;
            alternative.set_ruled_out(choice, !differing);
            self.alternatives.push(alternative);
            self.program.set_ruled_out(choice, ruled_out | differing);
        }
        chosen
    }

    /// Makes a choice whose ways all differ, and returns the way that is taken.
    pub fn choose(&mut self, choice: Choice, way_count: usize) -> usize {
        self.choose_by(choice, way_count, |_, way| way)
    }

    /// Notes that this code runs, and returns the program's slip if that is in this code.
    #[inline]
    pub fn slip_in(&mut self, part: CodePart, branch: Branch) -> Option<&'static Slip> {
        self.suspect_code[part as usize] |= branch.bit();
        self.program.slip().filter(|slip| slip.part == part && slip.is_in(branch))
    }

    /// Notes that this code runs, and returns its edit if it has one. The caller must apply it.
    #[inline]
    pub fn edit_in(&mut self, part: CodePart, branch: Branch) -> Option<Edit> {
        let slip = self.slip_in(part, branch)?;
        if !part.is_numbering() {
            self.slip_has_acted = true;
        }
        Some(slip.edit)
    }

    /// Notes that this code runs, and returns the point that it computes. That is the `correct`
    /// one, unless the code has a slip that moves it.
    #[inline]
    pub fn displace(
        &mut self,
        part: CodePart,
        branch: Branch,
        locals: &Locals,
        correct: Coordinates,
    ) -> Coordinates {
        let Some(slip) = self.slip_in(part, branch) else {
            return correct;
        };
        let point =
            Axis::BOTH.map(|axis| axis.pick(correct) + slip.displacement(branch, axis, locals));
        // A test with a wrong bound has done no harm until it gives a wrong answer.
        if point != correct && part != CodePart::Test {
            self.slip_has_acted = true;
        }
        point
    }

    /// Returns the index of the cell that a write to `point` lands on, or `None` if it is lost.
    pub fn resolve_index(&mut self, point: Coordinates) -> Option<usize> {
        if let Some(index) = self.printed.index(point) {
            return Some(index);
        }
        self.program.leaves_board = true;

        // What a write off the board does depends on the student's language.
        let [row, col] = point;
        let side = self.printed.side as i32;
        let as_in_python = point.map(|index| if index < 0 { index + side } else { index });
        let as_in_flat_array = [row + col.div_euclid(side), col.rem_euclid(side)];
        let landings = [point, as_in_python, as_in_flat_array];
        self.choose_by(Choice::Wrapping, landings.len(), |interpreter, way| {
            interpreter.printed.index(landings[way])
        })
    }
}
