//! The algorithm itself, with a place for each choice and each slip.

use super::block::{Block, Moment};
use super::branch::Branch;
use super::edit::Edit;
use super::locals::Locals;
use super::machine::Machine;
use super::program::{Choice, ModelProgram, Plan};
use super::sheet::{Agreement, Contradicted};
use super::slip::Part;
use crate::board::Quadrant;

impl Machine<'_> {
    /// Runs a program, which takes the first way wherever it has not chosen. It goes straight to
    /// the tile numbered `from`, where most slips fail, and starts again only if this one doesn't.
    pub fn run(&mut self, program: ModelProgram, from: i32) -> Agreement {
        (self.program, self.calls) = (program, 0);
        self.looks.set(0);
        if from > 0 {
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
        let size = self.printed.side as i32;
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
        let is_base = locals.size <= 2;
        (locals.size, locals.half) = if is_base { (2, 1) } else { (locals.size, locals.size / 2) };
        // Which cells a base case with code of its own leaves out.
        let apart = match is_base.then(|| self.edit(Part::Base, Branch::ONLY)) {
            None => None,
            Some(None) => self.locate_in_base(&locals),
            Some(Some(Edit::Omitted)) => return None,
            Some(Some(Edit::NoOffset)) => {
                let taken = [0, 1].map(|axis| locals.corner[axis] + locals.hole[axis]);
                Some(Quadrant::ALL.map(|quadrant| locals.centre(quadrant) == taken))
            }
            Some(Some(_)) => Some([false; 4]),
        };
        let mut middle = locals.centre(Quadrant::BottomRight);
        if apart.is_none() {
            // A shared half is changed here for the callers too.
            _ = self.edit(Part::Half, Branch::ONLY);
            self.half = locals.half;
            middle = self.point(Part::Middle, Branch::ONLY, &locals, middle);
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
        let size = match self.edit(Part::Size, branch) {
            Some(Edit::Plus(more)) => locals.half + more,
            Some(_) => locals.half / 2,
            None => locals.half,
        };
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
