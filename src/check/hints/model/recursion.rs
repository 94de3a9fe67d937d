//! The algorithm itself, with a place for each choice and each slip.

use super::block::{Block, Moment};
use super::expression::{Frame, Point};
use super::machine::{Contradicted, Machine, Outcome};
use super::program::{Choice, Plan};
use super::slip::{Branch, Edit, Part};
use crate::board::Quadrant;

fn resized(size: i32, edit: Option<Edit>) -> i32 {
    match edit {
        Some(Edit::Plus(more)) => size + more,
        Some(Edit::Halved) => size / 2,
        Some(Edit::Unhalved) => size * 2,
        Some(Edit::Two) => 2,
        _ => size,
    }
}

impl Machine<'_> {
    pub fn start(&mut self) -> Outcome {
        self.counter = self.first_number();
        let hole = [self.printed.hole.row as i32, self.printed.hole.col as i32];
        let size = resized(self.printed.side as i32, self.edit(Part::FirstSize, Branch::ONLY));
        let frame = Frame { corner: [0, 0], size, half: size / 2, hole, path: 1 };
        let hole = self.point(Part::FirstHole, Branch::ONLY, &frame, hole);
        self.call(Frame { hole, ..frame })
    }

    pub fn first_number(&mut self) -> i32 {
        let starts = &self.printed.starts;
        starts[self.choose_by_numbers(Choice::FirstNumber, starts.len())]
    }

    fn call(&mut self, frame: Frame) -> Outcome {
        self.calls += 1;
        // A program that recurses without end prints nothing.
        let cells = self.board.len();
        if frame.path >> 32 > 0 || self.calls > 2 * cells || self.looks.get() > 256 * cells {
            return Err(Contradicted);
        }
        let Some(mut block) = self.enter(frame) else { return Ok(()) };
        if block.frame.size == 2 {
            return self.finish_base(&mut block);
        }
        let plan = Plan::ALL[self.choose(Choice::Plan, Plan::ALL.len())];
        let after_hole = plan.hole_first.then(|| block.hole_quadrant());
        let mut order = Quadrant::ALL;
        for turn in 0..4 {
            if turn == plan.calls_before_tile {
                self.place(&mut block)?;
            }
            let next = match after_hole {
                Some(hole) if turn == 0 => hole as usize,
                _ if turn == 3 => 0,
                _ => self.choose_by_numbers(Choice::Next { after_hole, turn }, 4 - turn),
            };
            order[turn..=turn + next].rotate_right(1);
            if turn >= plan.calls_before_tile {
                self.cover(&mut block, order[turn], Moment::BeforeItsCall)?;
            }
            self.recurse(&mut block, order[turn], turn as i32)?;
        }
        if plan.calls_before_tile == 4 {
            self.place(&mut block)?;
        }
        self.leave(&mut block)
    }

    /// Works out a call's variables. `None` if it returns at once.
    fn enter(&mut self, mut frame: Frame) -> Option<Block> {
        if frame.size < 2 && self.choose(Choice::SmallBase, 2) == 0 {
            return None;
        }
        let base = if frame.size <= 4 { self.edit(Part::Base, Branch::ONLY) } else { None };
        let is_base = frame.size <= 2 || base == Some(Edit::AtFour);
        let base = base.filter(|_| is_base);
        if base == Some(Edit::Omitted)
            || base == Some(Edit::AtFour) && self.choose(Choice::SmallBase, 2) == 0
        {
            return None;
        }
        (frame.size, frame.half) = if is_base { (2, 1) } else { (frame.size, frame.size / 2) };
        let ([top, left], [row, col]) = (frame.corner, frame.hole);
        let leave_out =
            |test: &dyn Fn(Point) -> bool| Some(Quadrant::ALL.map(|to| test(frame.centre(to))));
        let apart = match base {
            _ if !is_base => None,
            Some(Edit::AllFour | Edit::WholeBoard) => Some([false; 4]),
            Some(Edit::DiagonalOnly) => leave_out(&|cell| cell[0] == row || cell[1] == col),
            Some(Edit::RealHole) => {
                leave_out(&|cell| self.printed.index(cell) == Some(self.printed.hole_index()))
            }
            Some(Edit::NoOffset) => leave_out(&|cell| cell == [top + row, left + col]),
            Some(Edit::OtherAxis) => leave_out(&|cell| cell == [col, row]),
            _ => self.locate_in_base(&frame),
        };
        let mut middle = frame.centre(Quadrant::BottomRight);
        if apart.is_none() {
            frame.half = resized(frame.half, self.edit(Part::Half, Branch::ONLY));
            self.half = frame.half;
            middle =
                self.point(Part::Middle, Branch::ONLY, &frame, frame.centre(Quadrant::BottomRight));
        }
        let holds = apart.or_else(|| self.locate(&frame, middle))?;
        Some(Block {
            frame,
            middle,
            holds,
            is_apart: apart.is_some(),
            number: 0,
            count: None,
            cells: [None; 4],
        })
    }

    fn finish_base(&mut self, block: &mut Block) -> Outcome {
        if self.edit(Part::Base, Branch::ONLY) == Some(Edit::WholeBoard) {
            // Only the first base case finds anything to fill, and that counts as work.
            let cells =
                if self.written.len() + 1 < self.board.len() { self.board.len() } else { 0 };
            self.looks.set(self.looks.get() + 8 * cells);
            for index in (0..cells).filter(|&index| index != self.printed.hole_index()) {
                if self.board[index].is_none() {
                    self.write(&block.frame, index, self.counter)?;
                }
            }
            self.counter += 1;
            return Ok(());
        }
        self.place(block)?;
        for quadrant in Quadrant::ALL {
            self.cover(block, quadrant, Moment::BeforeItsCall)?;
        }
        if !block.is_apart && self.printed.has_gaps() {
            self.counter += 4 * self.choose_by_numbers(Choice::CountsCells, 2) as i32;
        }
        self.leave(block)
    }

    fn recurse(&mut self, block: &mut Block, quadrant: Quadrant, turn: i32) -> Outcome {
        let (branch, frame) = (block.branch(quadrant), block.frame);
        let used = self.used;
        if self.edit(Part::Call, branch).is_some() {
            return Ok(());
        }
        let corner =
            self.point(Part::Origin, branch, &frame, frame.quadrant_corner(quadrant, block.middle));
        let size = resized(frame.half, self.edit(Part::Size, branch));
        let hole = if branch.has_hole() { frame.hole } else { self.centre(block, branch) };
        let mut hole = self.point(Part::Hole, branch, &frame, hole);
        if branch.has_hole() && self.program.has(Part::Test) {
            let wrapped = [0, 1].map(|axis| {
                corner[axis] + (hole[axis] - frame.corner[axis]).rem_euclid(size.max(1))
            });
            hole = self.choose_by(Choice::Modulo, 2, |_, way| [hole, wrapped][way]);
        }
        let (counter, before) = (self.edit(Part::Counter, branch), self.counter);
        match counter {
            Some(Edit::ByValuePlus(more)) => self.counter = block.number + more + turn,
            Some(Edit::Restarted) if frame.path == 1 => self.counter = self.first_number(),
            _ => {}
        }
        self.call(Frame {
            corner,
            size,
            half: size / 2,
            hole,
            path: frame.path << 2 | quadrant as u64,
        })?;
        // Code that got through without a contradiction is not to blame for the next.
        self.used = used;
        if counter == Some(Edit::ByValue) {
            self.counter = before;
        }
        if self.edit(Part::Half, Branch::ONLY) == Some(Edit::Shared) {
            block.frame.half = self.half;
            block.middle = block.frame.centre(Quadrant::BottomRight);
        }
        Ok(())
    }
}
