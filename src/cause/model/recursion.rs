//! The algorithm itself, with a place for each choice and each slip.

use super::block::{Block, Moment};
use super::branch::Branch;
use super::edit::Edit;
use super::expression::{Locals, Position};
use super::machine::Machine;
use super::program::{Choice, Plan, Program};
use super::sheet::{Agreement, Contradicted};
use super::slip::Part;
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
    /// Runs a program, which takes the first way wherever it has not chosen. It goes straight to
    /// the tile numbered `from`, where most slips fail, and starts again only if this one doesn't.
    pub fn run(&mut self, program: Program, from: i32) -> Agreement {
        (self.program, self.calls) = (program, 0);
        self.looks.set(0);
        if from > 0 && !self.printed.has_gaps() {
            self.start(from)?;
        }
        self.start(0)?;
        self.program.marks_hole_last |= self.sheet.covers_hole;
        // No tile was contradicted, so if the board is, any code may be to blame.
        self.used = [Branch::EVERY; Part::COUNT];
        self.sheet.require_as_printed()
    }

    fn start(&mut self, from: i32) -> Agreement {
        self.reset();
        self.resumes_at = if self.is_timed { 0 } else { from };
        let hole = [self.printed.hole.row as i32, self.printed.hole.col as i32];
        let size = resized(self.printed.side as i32, self.edit(Part::FirstSize, Branch::ONLY));
        let locals = Locals { corner: [0, 0], size, half: size / 2, hole, path: 1 };
        let hole = self.point(Part::FirstHole, Branch::ONLY, &locals, hole);
        self.call(Locals { hole, ..locals })
    }

    fn call(&mut self, locals: Locals) -> Agreement {
        self.calls += 1;
        // A program that recurses without end prints nothing.
        let cells = self.printed.values().len();
        if locals.path >> 32 > 0 || self.calls > 4 * cells || self.looks.get() > 256 * cells {
            return Err(Contradicted);
        }
        let Some(mut block) = self.enter(locals) else { return Ok(()) };
        if block.locals.size == 2 {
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
                _ => self.choose(Choice::Next { after_hole, turn }, 4 - turn),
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
    fn enter(&mut self, mut locals: Locals) -> Option<Block> {
        if locals.size < 2 && self.choose(Choice::SmallBase, 2) == 0 {
            return None;
        }
        let base = if locals.size <= 4 { self.edit(Part::Base, Branch::ONLY) } else { None };
        let is_base = locals.size <= 2 || base == Some(Edit::AtFour);
        let base = base.filter(|_| is_base);
        if base == Some(Edit::Omitted)
            || base == Some(Edit::AtFour) && self.choose(Choice::SmallBase, 2) == 0
        {
            return None;
        }
        (locals.size, locals.half) = if is_base { (2, 1) } else { (locals.size, locals.size / 2) };
        let ([top, left], [row, col]) = (locals.corner, locals.hole);
        let leave_out =
            |test: &dyn Fn(Position) -> bool| Some(Quadrant::ALL.map(|to| test(locals.centre(to))));
        let apart = match base {
            _ if !is_base => None,
            Some(Edit::AllFour) => Some([false; 4]),
            Some(Edit::DiagonalOnly) => leave_out(&|cell| cell[0] == row || cell[1] == col),
            Some(Edit::RealHole) => {
                leave_out(&|cell| self.printed.index(cell) == Some(self.printed.hole_index()))
            }
            Some(Edit::NoOffset) => leave_out(&|cell| cell == [top + row, left + col]),
            Some(Edit::OtherAxis) => leave_out(&|cell| cell == [col, row]),
            _ => self.locate_in_base(&locals),
        };
        let mut middle = locals.centre(Quadrant::BottomRight);
        if apart.is_none() {
            locals.half = resized(locals.half, self.edit(Part::Half, Branch::ONLY));
            self.half = locals.half;
            middle = self.point(
                Part::Middle,
                Branch::ONLY,
                &locals,
                locals.centre(Quadrant::BottomRight),
            );
        }
        let holds = apart.or_else(|| self.locate(&locals, middle))?;
        Some(Block {
            locals,
            middle,
            holds,
            has_own_code: apart.is_some(),
            number: 0,
            miscount: None,
            cells: [None; 4],
        })
    }

    fn finish_base(&mut self, block: &mut Block) -> Agreement {
        self.place(block)?;
        for quadrant in Quadrant::ALL {
            self.cover(block, quadrant, Moment::BeforeItsCall)?;
        }
        if !block.has_own_code && self.printed.has_gaps() {
            self.counter += 4 * self.choose(Choice::CountsCells, 2) as i32;
        }
        self.leave(block)
    }

    fn recurse(&mut self, block: &mut Block, quadrant: Quadrant, turn: i32) -> Agreement {
        let (branch, locals) = (block.branch(quadrant), block.locals);
        let tiles = (locals.half.saturating_mul(locals.half) - 1) / 3;
        if tiles > 0 && self.counter.saturating_add(tiles) <= self.resumes_at {
            self.counter += tiles;
            return Ok(());
        }
        let used = self.used;
        if self.edit(Part::Call, branch).is_some() {
            return Ok(());
        }
        let corner = self.point(
            Part::Origin,
            branch,
            &locals,
            locals.quadrant_corner(quadrant, block.middle),
        );
        let size = resized(locals.half, self.edit(Part::Size, branch));
        let hole = if branch.has_hole() { locals.hole } else { self.centre(block, branch) };
        let mut hole = self.point(Part::Hole, branch, &locals, hole);
        if self.program.has(Part::Origin) || branch.has_hole() && self.program.has(Part::Test) {
            let within = [0, 1].map(|axis| {
                corner[axis] + (hole[axis] - locals.corner[axis]).rem_euclid(size.max(1))
            });
            hole = self.choose_by(Choice::Modulo, 2, |_, way| [hole, within][way]);
        }
        let (counter, before) = (self.edit(Part::PassCounter, branch), self.counter);
        match counter {
            Some(Edit::ByValuePlus(more)) => self.counter = block.number + more + turn,
            Some(Edit::Restarted) if locals.path == 1 => self.counter = self.first_number(),
            _ => {}
        }
        self.call(Locals {
            corner,
            size,
            half: size / 2,
            hole,
            path: locals.path << 2 | quadrant as u64,
        })?;
        // Code that got through without a contradiction is not to blame for the next.
        self.used = used;
        if counter == Some(Edit::ByValue) {
            self.counter = before;
        }
        if self.edit(Part::Half, Branch::ONLY) == Some(Edit::Shared) {
            block.locals.half = self.half;
            block.middle = block.locals.centre(Quadrant::BottomRight);
        }
        Ok(())
    }
}
