//! The students' algorithm, with a place for each choice and each slip.
//!
//! With the reference's choices and no slip, it comes down to this:
//!
//! ```text
//! tile(corner, size, hole):                                  call
//!     find the quadrant that holds the hole                  enter, locate_hole
//!     give the other three centre cells the next number      place_tile
//!     if size > 2, for each quadrant:
//!         tile(its corner, size / 2, its taken cell)         call_quadrant
//! ```

use super::boards::{Agreement, Contradiction, NumberedCall, WrittenTile};
use super::interpreter::Interpreter;
use super::program::{Choice, ModelProgram, Plan, TestChain, bring_forward};
use super::slip::{Axis, Branch, CodePart, Coordinates, Edit, Locals, Slip, centre_cell};
use crate::board::Quadrant;

// A run that passes one of these three limits is taken to recurse without end. A correct run is at
// most 12 calls deep, and makes one call for every three cells.
const MAX_DEPTH: u32 = 15;
const MAX_CALLS_PER_CELL: usize = 4;
const MAX_SCANS_PER_CELL: usize = 256;

/// For each quadrant, whether the program takes it to hold the hole, and so gives it no cell of the
/// tile. After a slip, that may be true of several quadrants or of none.
type HoleFlags = [bool; 4];

/// When a program writes a cell of its centre tile. These are the ways of [`Choice::WriteTime`].
#[derive(Clone, Copy, PartialEq)]
enum WriteTime {
    /// As soon as the tile has its number.
    WithNumber,
    /// Just before the recursive call for the cell's quadrant.
    BeforeItsCall,
    AfterAllCalls,
}

impl WriteTime {
    const ALL: [Self; 3] = [Self::WithNumber, Self::BeforeItsCall, Self::AfterAllCalls];
}

/// How a program finds the hole's quadrant. These are the ways of [`Choice::HoleLookup`].
#[derive(Clone, Copy)]
enum HoleLookup {
    /// The hole is passed down, and compared with the middle.
    Compared,
    /// The hole is passed down, and tested for lying inside each quadrant.
    Contained,
    /// The block is scanned for its first taken cell.
    FirstTaken,
    /// The block is scanned for its last taken cell.
    LastTaken,
    /// Each quadrant is scanned for any taken cell.
    AnyTaken,
}

impl HoleLookup {
    const ALL: [Self; 5] =
        [Self::Compared, Self::Contained, Self::FirstTaken, Self::LastTaken, Self::AnyTaken];
}

/// How a program handles a 2×2 block. These are the ways of [`Choice::BaseCase`].
#[derive(Clone, Copy)]
enum BaseCase {
    /// It places a centre tile with the same code as for any other size.
    General,
    /// It has code of its own, which covers each cell that is not the hole that it was given.
    SkipsHole,
    /// It has code of its own, which covers each cell that is still empty.
    SkipsTaken,
}

impl BaseCase {
    const ALL: [Self; 3] = [Self::General, Self::SkipsHole, Self::SkipsTaken];
}

/// A call that has found its hole and has not yet returned.
struct ActiveCall {
    locals: Locals,
    /// The row and column at which it splits its block.
    middle: Coordinates,
    hole_flags: HoleFlags,
    /// Whether it is a base case with code of its own, which slips in the general code miss.
    has_own_code: bool,
    tile: WrittenTile,
    /// The edit to how the counter moves for its tile, if there is one.
    increment_edit: Option<Edit>,
}

impl ActiveCall {
    fn new(locals: Locals, middle: Coordinates, hole_flags: HoleFlags) -> Self {
        Self {
            locals,
            middle,
            hole_flags,
            has_own_code: false,
            tile: WrittenTile::default(),
            increment_edit: None,
        }
    }

    /// Starts a base case with code of its own, which leaves out the flagged cells.
    fn with_own_code(locals: Locals, hole_flags: HoleFlags) -> Self {
        Self { has_own_code: true, ..Self::new(locals, locals.middle(), hole_flags) }
    }

    /// Returns the branch of the code that handles a quadrant in this call.
    fn branch(&self, quadrant: Quadrant) -> Branch {
        if self.hole_flags[quadrant as usize] {
            return Branch::with_hole(quadrant);
        }
        // If no quadrant holds the hole, any other than this one will do.
        let hole = first_flagged(self.hole_flags, Quadrant::ALL).unwrap_or(quadrant.opposite());
        Branch { hole, quadrant }
    }

    /// Returns the first quadrant that is taken to hold the hole, or the last one if none is.
    fn hole_quadrant(&self) -> Quadrant {
        first_flagged(self.hole_flags, Quadrant::ALL).unwrap_or(Quadrant::BottomRight)
    }
}

// The recursion.
impl Interpreter<'_> {
    /// Runs a program, and succeeds if it prints the board.
    ///
    /// Most slips fail at the tile where the correct program did. If that tile's number is given
    /// as `first_suspect`, a quick pass skips ahead to it, and only a program that survives this
    /// is run in full. With 0 there is no quick pass.
    pub fn run(&mut self, program: ModelProgram, first_suspect: i32) -> Agreement {
        self.program = program;
        self.call_count = 0;
        self.scanned_cells.set(0);
        if first_suspect > 0 {
            self.make_first_call(first_suspect)?;
        }
        self.make_first_call(0)?;
        self.program.marks_hole_last |= self.board.covers_hole;
        // No single tile was contradicted. If the whole board is, any code may be to blame.
        self.suspect_code = [Branch::EVERY; CodePart::COUNT];
        self.board.require_as_printed()
    }

    /// Tiles an empty board, but for the blocks whose tiles all come before `skip_before`.
    fn make_first_call(&mut self, skip_before: i32) -> Agreement {
        self.reset();
        // A skipped block would not leave the shared variables as this slip needs them.
        self.skip_before = if self.write_time_matters { 0 } else { skip_before };
        let size = self.printed.side as i32;
        let hole = [self.printed.hole.row as i32, self.printed.hole.col as i32];
        let mut locals =
            Locals { corner: [0, 0], size, half: size / 2, hole, path: Locals::FIRST_CALL };
        locals.hole = self.displace(CodePart::FirstHole, Branch::ONLY, &locals, hole);
        self.call(locals)
    }

    /// Runs one call of the recursive function, with all the calls below it.
    fn call(&mut self, locals: Locals) -> Agreement {
        self.call_count += 1;
        if self.seems_endless(&locals) {
            // Such a program prints no board at all.
            return Err(Contradiction);
        }
        let Some(mut call) = self.enter(locals) else {
            return Ok(());
        };
        if call.locals.size == 2 {
            self.place_tile(&mut call)?;
            self.write_due_cells(&mut call, WriteTime::BeforeItsCall)?;
        } else {
            self.divide(&mut call)?;
        }
        self.leave(&mut call)
    }

    fn seems_endless(&self, locals: &Locals) -> bool {
        let cell_count = self.printed.cell_count();
        locals.depth() > MAX_DEPTH
            || self.call_count > MAX_CALLS_PER_CELL * cell_count
            || self.scanned_cells.get() > MAX_SCANS_PER_CELL * cell_count
    }

    /// Works out a call's variables and finds its hole. Returns `None` if it returns at once.
    fn enter(&mut self, mut locals: Locals) -> Option<ActiveCall> {
        // Only a slip makes a block smaller than 2×2. Way 0 ignores it, and way 1 tests for the
        // base case with `size <= 2`.
        if locals.size < 2 && self.choose(Choice::SmallBlock, 2) == 0 {
            return None;
        }
        locals.size = locals.size.max(2);
        locals.half = locals.size / 2;

        if locals.size == 2 {
            let own_code_flags = match self.edit_in(CodePart::Base, Branch::ONLY) {
                None => self.locate_hole_in_base_case(&locals),
                Some(Edit::Omitted) => return None,
                Some(Edit::NoOffset) => {
                    // The hole, which counts from the board's corner, is compared with 0 and 1.
                    let skipped =
                        Axis::BOTH.map(|axis| axis.pick(locals.corner) + axis.pick(locals.hole));
                    Some(Quadrant::ALL.map(|quadrant| locals.centre(quadrant) == skipped))
                }
                // The only other edit to the base case is `AllFour`.
                Some(_) => Some([false; 4]),
            };
            if let Some(hole_flags) = own_code_flags {
                return Some(ActiveCall::with_own_code(locals, hole_flags));
            }
        }

        // This is where the program sets `half`. If that is shared, it changes for the callers
        // too, which apply the edit when this call has returned.
        self.edit_in(CodePart::Half, Branch::ONLY);
        self.shared_half = locals.half;

        let middle = self.displace(CodePart::Middle, Branch::ONLY, &locals, locals.middle());
        let hole_flags = self.locate_hole(&locals, middle)?;
        Some(ActiveCall::new(locals, middle, hole_flags))
    }

    /// Places the centre tile and makes the four recursive calls, in the program's order.
    fn divide(&mut self, call: &mut ActiveCall) -> Agreement {
        let plan = Plan::ALL[self.choose(Choice::Plan, Plan::ALL.len())];
        let after_hole = if plan.hole_first { Some(call.hole_quadrant()) } else { None };
        // The quadrants from `turn` on are those that are left, in reading order.
        let mut order = Quadrant::ALL;
        for turn in 0..4 {
            if turn == plan.calls_before_tile {
                self.place_tile(call)?;
            }
            let quadrants_left = 4 - turn;
            let next = match after_hole {
                Some(hole) if turn == 0 => hole as usize,
                _ if quadrants_left == 1 => 0,
                _ => self.choose(Choice::NextQuadrant { after_hole, turn }, quadrants_left),
            };
            bring_forward(&mut order[turn..], next);
            if turn >= plan.calls_before_tile {
                self.write_cell_if_due(call, order[turn], WriteTime::BeforeItsCall)?;
            }
            self.call_quadrant(call, order[turn], turn)?;
        }
        if plan.calls_before_tile == 4 {
            self.place_tile(call)?;
        }
        Ok(())
    }

    /// Makes the recursive call for one quadrant, which comes after `turn` others.
    fn call_quadrant(
        &mut self,
        call: &mut ActiveCall,
        quadrant: Quadrant,
        turn: usize,
    ) -> Agreement {
        let half = call.locals.half;
        let tile_count = (half.saturating_mul(half) - 1) / 3;
        if tile_count > 0 && self.counter.saturating_add(tile_count) <= self.skip_before {
            self.counter += tile_count;
            return Ok(());
        }

        let branch = call.branch(quadrant);
        let suspect_code_before = self.suspect_code;
        if self.edit_in(CodePart::Call, branch) == Some(Edit::Omitted) {
            return Ok(());
        }
        let arguments = self.arguments(call, branch);

        let counter_before = self.counter;
        let counter_edit = self.edit_in(CodePart::PassCounter, branch);
        match counter_edit {
            Some(Edit::ByValuePlus(amount)) => {
                self.counter = call.tile.number + amount + turn as i32
            }
            Some(Edit::Restarted) if call.locals.path == Locals::FIRST_CALL => {
                self.counter = self.first_number();
            }
            _ => {}
        }

        self.call(arguments)?;

        // Code that got through without a contradiction is not to blame for a later one.
        self.suspect_code = suspect_code_before;
        if counter_edit == Some(Edit::ByValue) {
            self.counter = counter_before;
        }
        if self.edit_in(CodePart::Half, Branch::ONLY) == Some(Edit::Shared) {
            call.locals.half = self.shared_half;
            call.middle = call.locals.middle();
        }
        Ok(())
    }

    /// Computes the corner, the size and the hole that the recursive call in a branch is given.
    fn arguments(&mut self, call: &ActiveCall, branch: Branch) -> Locals {
        let locals = &call.locals;
        let correct_corner = locals.quadrant_corner(branch.quadrant, call.middle);
        let corner = self.displace(CodePart::Origin, branch, locals, correct_corner);

        let size = match self.edit_in(CodePart::Size, branch) {
            Some(Edit::Plus(amount)) => locals.half + amount,
            Some(Edit::Halved) => locals.half / 2,
            _ => locals.half,
        };

        let taken_cell = if branch.has_hole() { locals.hole } else { self.centre(call, branch) };
        let mut hole = self.displace(CodePart::Hole, branch, locals, taken_cell);
        // Some programs pass `hole % half`, counted from the quadrant's corner. That is the same
        // cell, unless the corner is wrong or the hole is not in this quadrant after all.
        let modulo_matters = self.program.has_slip_in(CodePart::Origin)
            || (branch.has_hole() && self.program.has_slip_in(CodePart::Test));
        if modulo_matters {
            let reduced_hole = Axis::BOTH.map(|axis| {
                let offset = axis.pick(hole) - axis.pick(locals.corner);
                axis.pick(corner) + offset.rem_euclid(size.max(1))
            });
            let holes = [hole, reduced_hole];
            hole = self.choose_by(Choice::Modulo, holes.len(), |_, way| holes[way]);
        }
        Locals { corner, size, half: size / 2, hole, path: locals.child_path(branch.quadrant) }
    }

    /// Does what is left of a call after its recursive calls.
    fn leave(&mut self, call: &mut ActiveCall) -> Agreement {
        self.write_due_cells(call, WriteTime::AfterAllCalls)?;
        self.board.require_on_top(&call.tile)?;
        self.board.open_tiles.pop();
        if call.increment_edit == Some(Edit::AfterCalls) {
            self.counter += 1;
        }
        Ok(())
    }
}

// Numbering and writing a tile.
impl Interpreter<'_> {
    /// Gives the call's tile its number, and writes the cells that the program writes at once.
    fn place_tile(&mut self, call: &mut ActiveCall) -> Agreement {
        self.number_tile(call);
        self.write_due_cells(call, WriteTime::WithNumber)?;
        self.board.open_tiles.push(call.tile);
        if self.write_time_matters {
            // Some of its cells may be still to come.
            return Ok(());
        }
        self.board.require_no_other_cells(&call.tile)
    }

    /// Takes the tile's number from the counter, and moves the counter on.
    fn number_tile(&mut self, call: &mut ActiveCall) {
        let branch = Branch::with_hole(call.hole_quadrant());
        let mut edit = None;
        if call.locals.size == 2 {
            edit = self.edit_in(CodePart::BaseIncrement, branch);
        }
        if !call.has_own_code {
            edit = edit.or(self.edit_in(CodePart::Increment, branch));
        }

        if edit == Some(Edit::Restarted) {
            self.counter = self.first_number();
        }
        let number = if edit == Some(Edit::LastAgain) { self.counter - 1 } else { self.counter };
        if matches!(edit, None | Some(Edit::Restarted)) {
            self.counter += 1;
        }
        call.tile.number = number;
        call.increment_edit = edit;
        self.latest_tile = Some(NumberedCall { locals: call.locals, number });
    }

    /// Writes those cells of the tile that the program writes at this time.
    #[inline]
    fn write_due_cells(&mut self, call: &mut ActiveCall, now: WriteTime) -> Agreement {
        for quadrant in Quadrant::ALL {
            self.write_cell_if_due(call, quadrant, now)?;
        }
        Ok(())
    }

    /// Writes a quadrant's cell of the tile, if the program writes it at this time.
    #[inline]
    fn write_cell_if_due(
        &mut self,
        call: &mut ActiveCall,
        quadrant: Quadrant,
        now: WriteTime,
    ) -> Agreement {
        // Mostly the time shows only in which of two tiles stays on top. So the choice is put off:
        // the cell is written at once, and only if a stray tile then covers it do we ask whether
        // this program would have written it later.
        let is_covered = call.tile.cells[quadrant as usize]
            .is_some_and(|index| self.board.number_at(index) != Some(call.tile.number));
        let is_due = if self.write_time_matters || is_covered {
            self.choose_by(Choice::WriteTime, WriteTime::ALL.len(), |_, way| {
                WriteTime::ALL[way] == now
            })
        } else {
            now == WriteTime::WithNumber
        };
        if is_due { self.write_cell(call, quadrant) } else { Ok(()) }
    }

    /// Writes a quadrant's cell of the tile, unless the program leaves that quadrant out.
    fn write_cell(&mut self, call: &mut ActiveCall, quadrant: Quadrant) -> Agreement {
        let branch = call.branch(quadrant);
        let locals = call.locals;
        let mut point = locals.centre(quadrant);
        let mut number = call.tile.number;
        let mut slip = None;
        if !call.has_own_code {
            point = self.centre(call, branch);
            point = self.displace(CodePart::Cell, branch, &locals, point);
            slip = self.slip_in(CodePart::Cell, branch);
            if let Some(Edit::Current(amount)) = self.edit_in(CodePart::ReadCounter, branch) {
                number = self.counter + amount;
            }
        }
        if locals.size == 2 {
            point = self.displace(CodePart::BaseCell, branch, &locals, point);
            slip = slip.or(self.slip_in(CodePart::BaseCell, branch));
        }

        let is_written = match slip.map(|slip| slip.edit) {
            Some(edit @ (Edit::Omitted | Edit::AllFour)) => {
                self.slip_has_acted = true;
                edit == Edit::AllFour
            }
            _ => !branch.has_hole(),
        };
        if !is_written {
            return Ok(());
        }
        let landing = self.resolve_index(point);
        call.tile.cells[quadrant as usize] = landing;
        match landing {
            Some(index) => self.board.write(&locals, index, number),
            None => Ok(()),
        }
    }

    /// Returns the centre cell of a branch's quadrant, as the program computes it.
    fn centre(&mut self, call: &ActiveCall, branch: Branch) -> Coordinates {
        let correct = centre_cell(call.middle, branch.quadrant);
        self.displace(CodePart::Centre, branch, &call.locals, correct)
    }
}

// Finding the hole.
impl Interpreter<'_> {
    /// Returns the quadrants that the program takes to hold the hole, if it splits the block at
    /// `middle`. Returns `None` if it has no code for this case, so that the call does nothing.
    fn locate_hole(&mut self, locals: &Locals, middle: Coordinates) -> Option<HoleFlags> {
        let is_blind_to_zero = self.slip_in(CodePart::Scan, Branch::ONLY).is_some();
        let tests = Quadrant::ALL.map(|quadrant| {
            let branch = Branch::with_hole(quadrant);
            QuadrantTest {
                quadrant,
                corner: locals.corner,
                middle: self.displace(CodePart::Test, branch, locals, middle),
                slip: self.slip_in(CodePart::Test, branch),
            }
        });
        let run_tests = |hole| tests.each_ref().map(|test| test.passes(hole));

        let way_count = if self.slip_has_acted { HoleLookup::ALL.len() } else { 1 };
        let passed = self.choose_by(Choice::HoleLookup, way_count, |interpreter, way| {
            let scan = |corner, size| interpreter.taken_cells(corner, size, is_blind_to_zero);
            // A scan that finds nothing leaves its variables at 0.
            const NOT_FOUND: Coordinates = [0, 0];
            match HoleLookup::ALL[way] {
                HoleLookup::Contained if !is_hole_in_block(locals) => [false; 4],
                HoleLookup::Compared | HoleLookup::Contained => run_tests(locals.hole),
                HoleLookup::FirstTaken => {
                    run_tests(scan(locals.corner, locals.size).next().unwrap_or(NOT_FOUND))
                }
                HoleLookup::LastTaken => {
                    run_tests(scan(locals.corner, locals.size).next_back().unwrap_or(NOT_FOUND))
                }
                HoleLookup::AnyTaken => Quadrant::ALL.map(|quadrant| {
                    scan(locals.quadrant_corner(quadrant, middle), locals.half).next().is_some()
                }),
            }
        });

        let correct = Quadrant::new(locals.hole[0] >= middle[0], locals.hole[1] >= middle[1]);
        if passed == flag_only(correct) {
            return Some(passed);
        }
        self.slip_has_acted = true;
        // Several tests may have passed, or none. What comes of that depends on how they are
        // joined.
        self.choose_by(Choice::TestChain, TestChain::ALL.len(), |_, way| {
            join_tests(TestChain::ALL[way], passed)
        })
    }

    /// Returns the cells that a base case with code of its own leaves out, or `None` if the program
    /// treats a 2×2 block as it does any other.
    fn locate_hole_in_base_case(&mut self, locals: &Locals) -> Option<HoleFlags> {
        let is_blind_to_zero = self.slip_in(CodePart::Scan, Branch::ONLY).is_some();
        let cells = Quadrant::ALL.map(|quadrant| locals.centre(quadrant));

        // The ways differ only if the block is not as it should be, or if the general code has a
        // slip that a base case of its own would escape.
        let is_block_spoiled =
            self.slip_has_acted && !self.is_only_taken_cell(locals.hole, cells, is_blind_to_zero);
        let has_general_slip = self.program.slip().is_some_and(is_in_general_tile_code);
        let way_count = if is_block_spoiled || has_general_slip { BaseCase::ALL.len() } else { 1 };

        self.choose_by(Choice::BaseCase, way_count, |interpreter, way| match BaseCase::ALL[way] {
            BaseCase::General => None,
            BaseCase::SkipsHole => Some(cells.map(|cell| cell == locals.hole)),
            BaseCase::SkipsTaken => {
                Some(cells.map(|cell| interpreter.is_taken(cell, is_blind_to_zero)))
            }
        })
    }

    /// Returns whether `hole` is one of four cells, and is the only one that a scan finds taken.
    fn is_only_taken_cell(
        &self,
        hole: Coordinates,
        cells: [Coordinates; 4],
        is_blind_to_zero: bool,
    ) -> bool {
        cells.contains(&hole)
            && cells.iter().all(|&cell| (cell == hole) == self.is_taken(cell, is_blind_to_zero))
    }

    /// Returns the cells of a square that a scan finds taken, in reading order.
    fn taken_cells(
        &self,
        [top, left]: Coordinates,
        size: i32,
        is_blind_to_zero: bool,
    ) -> impl DoubleEndedIterator<Item = Coordinates> {
        (top..top + size)
            .flat_map(move |row| (left..left + size).map(move |col| [row, col]))
            .filter(move |&cell| self.is_taken(cell, is_blind_to_zero))
    }

    /// Returns whether a scan finds the hole or a tile in a cell. One that `is_blind_to_zero` takes
    /// the cells of tile 0 for empty.
    fn is_taken(&self, cell: Coordinates, is_blind_to_zero: bool) -> bool {
        self.scanned_cells.set(self.scanned_cells.get() + 1);
        let Some(index) = self.printed.index(cell) else {
            return false;
        };
        match self.board.number_at(index) {
            Some(0) => !is_blind_to_zero,
            Some(_) => true,
            None if index == self.printed.hole_index() => true,
            None => {
                // The tiles of skipped blocks were never written, so the printed board stands in.
                let skipped_numbers = 1..self.skip_before.min(self.counter);
                skipped_numbers.contains(&self.printed.value(index))
            }
        }
    }
}

/// A program's test of whether the hole is in one quadrant.
struct QuadrantTest {
    quadrant: Quadrant,
    /// The block's corner.
    corner: Coordinates,
    /// The row and column that the test compares the hole with.
    middle: Coordinates,
    slip: Option<&'static Slip>,
}

impl QuadrantTest {
    fn passes(&self, hole: Coordinates) -> bool {
        let row_passes = self.passes_on(Axis::Row, hole);
        let col_passes = self.passes_on(Axis::Col, hole);
        if self.slip.is_some_and(|slip| slip.edit == Edit::Either) {
            row_passes || col_passes
        } else {
            row_passes && col_passes
        }
    }

    /// Returns the result of the comparison that should be about `axis`.
    fn passes_on(&self, axis: Axis, hole: Coordinates) -> bool {
        let wants_second_half = axis.is_in_second_half(self.quadrant);
        let compare = |hole_axis: Axis, middle_axis: Axis| {
            (hole_axis.pick(hole) >= middle_axis.pick(self.middle)) == wants_second_half
        };
        match self.slip.filter(|slip| slip.is_on(axis)).map(|slip| slip.edit) {
            Some(Edit::OtherCoordinate) => compare(axis.other(), axis),
            Some(Edit::OtherTest) => compare(axis.other(), axis.other()),
            Some(Edit::Inverted) => !compare(axis, axis),
            Some(Edit::AfterStart) => {
                let start = if wants_second_half { self.middle } else { self.corner };
                compare(axis, axis) && axis.pick(hole) != axis.pick(start)
            }
            _ => compare(axis, axis),
        }
    }
}

/// Returns the quadrants that a program settles on when its four tests have `passed` or not, or
/// `None` if none of its code runs.
fn join_tests(chain: TestChain, passed: HoleFlags) -> Option<HoleFlags> {
    use Quadrant::{BottomLeft, BottomRight, TopLeft, TopRight};
    let quadrant = match chain {
        TestChain::Separate => return Some(passed),
        TestChain::ReadingOrder => first_flagged(passed, Quadrant::ALL).unwrap_or(BottomRight),
        TestChain::LastWins => {
            first_flagged(passed, [BottomRight, BottomLeft, TopRight]).unwrap_or(TopLeft)
        }
        TestChain::Clockwise => {
            first_flagged(passed, [TopLeft, TopRight, BottomRight]).unwrap_or(BottomLeft)
        }
        TestChain::WithoutElse => first_flagged(passed, Quadrant::ALL)?,
    };
    Some(flag_only(quadrant))
}

fn first_flagged<const N: usize>(flags: HoleFlags, order: [Quadrant; N]) -> Option<Quadrant> {
    order.into_iter().find(|&quadrant| flags[quadrant as usize])
}

fn flag_only(quadrant: Quadrant) -> HoleFlags {
    let mut flags = [false; 4];
    flags[quadrant as usize] = true;
    flags
}

fn is_hole_in_block(locals: &Locals) -> bool {
    Axis::BOTH.into_iter().all(|axis| {
        let offset = axis.pick(locals.hole) - axis.pick(locals.corner);
        (0..locals.size).contains(&offset)
    })
}

/// Returns whether a slip is in the code that places a centre tile, which a 2×2 block runs only if
/// it has no code of its own.
fn is_in_general_tile_code(slip: &Slip) -> bool {
    use CodePart::{Cell, Centre, Half, Increment, Middle, ReadCounter, Scan, Test};
    matches!(slip.part, Half | Middle | Scan | Test | Centre | Cell | Increment | ReadCounter)
}
