//! The state of a run: its board, its counter, and what it has used of its program.

use std::cell::Cell;

use super::branch::{Branch, Branches};
use super::edit::Edit;
use super::locals::{Axis, Locals, Position};
use super::printed::PrintedBoard;
use super::program::{Choice, ModelProgram};
use super::sheet::Sheet;
use super::slip::{Part, Slip};

pub struct Machine<'a> {
    pub printed: &'a PrintedBoard,
    pub program: ModelProgram,
    pub sheet: Sheet<'a>,
    pub counter: i32,
    /// Blocks whose tiles all come before this number are taken to be right, and are skipped.
    pub resumes_at: i32,
    /// What the latest call set its half to.
    pub half: i32,
    /// Whether the slip has moved anything yet. Until then, most choices make no difference.
    pub is_derailed: bool,
    /// Whether the slip makes a cell's place or number depend on when it is written.
    pub is_timed: bool,
    /// The programs that would have gone otherwise at a choice.
    pub alternatives: Vec<ModelProgram>,
    /// For each part, the branches that have run and may be to blame.
    pub used: [Branches; Part::COUNT],
    pub calls: usize,
    /// How many cells have been searched.
    pub looks: Cell<usize>,
    /// The latest call to place a tile, and that tile's number.
    pub latest: Option<(Locals, i32)>,
}

impl<'a> Machine<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        Self {
            printed,
            program: ModelProgram::default(),
            sheet: Sheet::new(printed),
            counter: 0,
            resumes_at: 0,
            half: 0,
            is_derailed: false,
            is_timed: false,
            alternatives: Vec::new(),
            used: [0; Part::COUNT],
            calls: 0,
            looks: Cell::new(0),
            latest: None,
        }
    }

    /// Gets ready for a run of `self.program`.
    pub fn reset(&mut self) {
        let slip = self.program.slip();
        self.sheet.clear(slip.is_some_and(|slip| slip.part.is_numbering()));
        (self.used, self.latest) = ([0; Part::COUNT], None);
        self.is_derailed = self.program.has(Part::Scan);
        self.is_timed =
            slip.is_some_and(|slip| matches!(slip.edit, Edit::Current(_) | Edit::Shared));
        self.counter = self.first_number();
    }

    /// What the last run cost. Searching 16 cells takes about as long as a call.
    pub fn steps(&self) -> usize {
        self.calls + self.looks.get() / 16
    }

    pub fn first_number(&mut self) -> i32 {
        let starts = &self.printed.starts;
        starts[self.choose(Choice::FirstNumber, starts.len())]
    }

    /// What the program's way of doing something gives. Of so many ways, it keeps all that give
    /// the same as its first, so that a run stands for every program that it can.
    pub fn choose_by<T: PartialEq>(
        &mut self,
        choice: Choice,
        ways: usize,
        result: impl Fn(&Self, usize) -> T,
    ) -> T {
        let before = self.program.ruled_out(choice);
        let first = self.program.way(choice).min(ways - 1);
        let chosen = result(self, first);
        let others = (first + 1..ways).filter(|way| before >> way & 1 == 0);
        let differing: u8 =
            others.filter(|&way| result(self, way) != chosen).map(|way| 1 << way).sum();
        if differing != 0 {
            let mut other = self.program;
            other.rule_out(choice, !differing);
            self.alternatives.push(other);
            self.program.rule_out(choice, before | differing);
        }
        chosen
    }

    pub fn choose(&mut self, choice: Choice, ways: usize) -> usize {
        self.choose_by(choice, ways, |_, way| way)
    }

    /// The slip in this code, if it has one.
    #[inline]
    pub fn slip(&mut self, part: Part, branch: Branch) -> Option<&'static Slip> {
        self.used[part as usize] |= branch.bit();
        self.program.slip().filter(|slip| slip.part == part && slip.is_in(branch))
    }

    #[inline]
    pub fn edit(&mut self, part: Part, branch: Branch) -> Option<Edit> {
        let edit = self.slip(part, branch).map(|slip| slip.edit);
        self.is_derailed |= edit.is_some() && !part.is_numbering();
        edit
    }

    /// A point that the code computes, which is `right` unless it has a slip.
    #[inline]
    pub fn point(
        &mut self,
        part: Part,
        branch: Branch,
        locals: &Locals,
        right: Position,
    ) -> Position {
        let Some(slip) = self.slip(part, branch) else { return right };
        let point = Axis::BOTH.map(|axis| right[axis as usize] + slip.error(branch, axis, locals));
        self.is_derailed |= point != right && part != Part::Test;
        point
    }

    /// The place on the sheet that indexing with a point reaches.
    pub fn reach(&mut self, point: Position) -> Option<usize> {
        self.printed.index(point).or_else(|| {
            let ([row, col], side) = (point, self.printed.side as i32);
            let from_end = |index: i32| if index < 0 { index + side } else { index };
            // It is lost, or counts from the end as in Python, or runs on as in a flat array.
            let wrapped = [
                point,
                [from_end(row), from_end(col)],
                [row + col.div_euclid(side), col.rem_euclid(side)],
            ];
            self.program.leaves_board = true;
            self.choose_by(Choice::Wraps, wrapped.len(), |machine, way| {
                machine.printed.index(wrapped[way])
            })
        })
    }
}
