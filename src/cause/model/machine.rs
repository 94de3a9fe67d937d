//! The state of a run: its board, its counter, and what it has used of its program.

use super::branch::{Branch, Branches};
use super::compare::{Agreement, Written};
use super::edit::Edit;
use super::expression::{Axis, Locals, Position};
use super::printed::{Match, Printed};
use super::program::{Choice, Program};
use super::slip::{Part, Slip};
use crate::board::Cell;

/// What one call wrote.
#[derive(Debug, Clone)]
pub struct Placed {
    pub locals: Locals,
    /// The cells that are on the board, with their numbers.
    pub cells: Vec<(Cell, i32)>,
}

pub struct Machine<'a> {
    pub printed: &'a Printed,
    pub program: Program,
    /// The numbers that the run has written, and where, so that the next starts quickly.
    pub board: Vec<Option<i32>>,
    pub written: Vec<usize>,
    pub counter: i32,
    /// The numbers and cells of the tiles whose calls have not returned.
    pub open: Vec<(i32, Written)>,
    /// What the latest call set its half to.
    pub half: i32,
    /// Whether a slip has moved anything yet. Until then, most choices make no difference.
    pub is_derailed: bool,
    /// Whether one number may be on several tiles, or one tile have several.
    pub miscounts: bool,
    /// Whether a slip makes a cell's place or number depend on when it is written.
    pub is_timed: bool,
    /// The programs that would have gone otherwise at a choice.
    pub alternatives: Vec<Program>,
    /// For each part, the branches that have run and may be to blame, and those that have a slip.
    pub used: [Branches; Part::COUNT],
    slipped: [Branches; Part::COUNT],
    pub calls: usize,
    /// How many cells have been searched.
    pub looks: std::cell::Cell<usize>,
    /// How many cells were written with the very number that they were printed with.
    pub confirmed: usize,
    /// The latest call to place a tile, and that tile's number.
    pub latest: Option<(Locals, i32)>,
    /// If there is a log, the run is not compared with the board.
    pub log: Option<Vec<Placed>>,
}

impl<'a> Machine<'a> {
    pub fn new(printed: &'a Printed) -> Self {
        Self {
            printed,
            program: Program::default(),
            board: vec![None; printed.values().len()],
            written: Vec::new(),
            counter: 0,
            open: Vec::new(),
            half: 0,
            is_derailed: false,
            miscounts: false,
            alternatives: Vec::new(),
            used: [0; Part::COUNT],
            slipped: [0; Part::COUNT],
            calls: 0,
            looks: 0.into(),
            is_timed: false,
            confirmed: 0,
            latest: None,
            log: None,
        }
    }

    /// Runs a program, which takes the first way wherever it has not chosen.
    pub fn run(&mut self, program: Program) -> Agreement {
        self.written.drain(..).for_each(|index| self.board[index] = None);
        self.open.clear();
        self.looks.set(0);

        (self.program, self.calls, self.confirmed, self.latest) = (program, 0, 0, None);
        (self.used, self.slipped) = Default::default();
        program.slips().for_each(|slip| self.slipped[slip.part as usize] |= slip.branches);
        self.is_derailed = program.has(Part::Scan);
        self.miscounts = program.slips().any(|slip| slip.part.is_numbering());
        self.is_timed = program
            .slips()
            .any(|slip| matches!(slip.edit, Edit::Current(_) | Edit::PerCell(_) | Edit::Shared));
        self.start()?;
        // No tile was contradicted, so if the board is, any code may be to blame.
        self.used = [Branch::EVERY; Part::COUNT];
        self.require(|machine| machine.printed.is_result_of(&machine.board))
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

    /// A choice that only the numbers tell. Shapes alone would leave too many ways open.
    pub fn choose_by_numbers(&mut self, choice: Choice, ways: usize) -> usize {
        if self.printed.by == Match::Numbers { self.choose(choice, ways) } else { 0 }
    }

    /// The slip in this code, if it has one.
    #[inline]
    pub fn slip(&mut self, part: Part, branch: Branch) -> Option<&'static Slip> {
        self.used[part as usize] |= branch.bit();
        if self.slipped[part as usize] & branch.bit() == 0 {
            return None;
        }
        self.program.slips().find(|slip| slip.part == part && slip.is_in(branch))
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
        let point = Axis::BOTH.map(|axis| {
            let error = slip.expression(branch, axis).value(locals)
                - part.expression(branch, axis).value(locals);
            right[axis as usize] + error
        });
        self.is_derailed |= point != right && part != Part::Test;
        point
    }

    /// The place in `board` that indexing with a point reaches.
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
