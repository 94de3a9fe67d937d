//! The search for the programs that print a board: which are run, in what order and for how long.
//!
//! The opening comment of the [parent module](super) has the idea and an example. All budgets here
//! are counted in calls of the model's recursive function.

use std::cmp::Reverse;

use super::boards::{PlacedTile, PrintedBoard};
use super::catalogue::{MAX_RARITY, slips_with_rarity};
use super::interpreter::{Coverage, Interpreter};
use super::program::ModelProgram;
use crate::board::Call;

/// A fit that is rarer than the best by more than this is not worth a student's time.
pub const RARITY_MARGIN: u8 = 1;

/// The budget of a search on a board of any size.
const BASE_BUDGET: usize = 60_000;
/// A run makes a call for each tile. On top of the base, a search gets enough for so many runs...
const WHOLE_RUNS: usize = 100;
/// ...but no more calls than this, so that a large board is answered soon...
const MAX_BUDGET_FOR_WHOLE_RUNS: usize = 2_000_000;
/// ...unless that would not even pay for so many runs.
const MIN_WHOLE_RUNS: usize = 3;

/// How many of the correct programs are given slips.
const MAX_ATTEMPTS: usize = 4;
/// Up to so many cells agree with the board by chance, and say nothing of the order of the calls.
const CELLS_CONFIRMED_BY_CHANCE: usize = 8;

/// The budget of the short turn, which every slip gets.
const SHORT_TURN: usize = 12;
/// The budget of the middle turn, and how many of the most successful slips get one.
const MIDDLE_TURN: usize = 200;
const MIDDLE_TURN_COUNT: usize = 60;
/// How many slips get a long turn, whose budget is [`Search::long_turn`].
const LONG_TURN_COUNT: usize = 16;

/// Which slips to try if no correct program prints the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    NoSlip,
    /// Only slips of the counter are tried.
    Miscount,
    AnySlip,
}

/// What a search ends with.
#[derive(Debug, Clone)]
pub struct SearchResult {
    /// The programs that print the board, the likeliest first.
    pub fits: Vec<ModelProgram>,
    /// Where the board parts from the correct program that it follows furthest.
    pub divergence: Option<Divergence>,
}

/// The first tile of a correct program that the board does not show whole.
#[derive(Debug, Clone, Copy)]
pub struct Divergence {
    /// The call that places the tile.
    pub call: Call,
    /// The tile's number.
    pub number: i32,
    /// The number of the tile at which the run was contradicted. The tiles from `number` up to this
    /// one may have been placed rightly, and then written over.
    pub latest: i32,
}

/// A correct program that the board contradicted, and how far it got.
#[derive(Clone, Copy)]
struct SearchAttempt {
    program: ModelProgram,
    /// The code in which a slip might make it print the board.
    suspect_code: Coverage,
    /// How many of the cells that it wrote are as printed.
    confirmed_cells: usize,
    divergence: Option<Divergence>,
}

/// A program whose open choices are to be explored.
#[derive(Clone, Copy)]
struct Hypothesis {
    program: ModelProgram,
    /// The number of the tile that its runs skip ahead to, or 0.
    first_suspect: i32,
}

impl Hypothesis {
    fn from_first_tile(program: ModelProgram) -> Self {
        Self { program, first_suspect: 0 }
    }
}

/// How the exploration of a hypothesis ended.
enum Exploration {
    /// It fits, or every way for its choices was contradicted.
    Finished,
    /// Its turn was over first. Its best run had confirmed so many cells.
    CutShort { confirmed_cells: usize },
}

/// A search for the programs that print one board.
pub struct Search<'a> {
    interpreter: Interpreter<'a>,
    /// How many more calls it may run.
    budget: usize,
    fits: Vec<ModelProgram>,
    attempts: Vec<SearchAttempt>,
}

impl<'a> Search<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        let tile_count = printed.cell_count() / 3;
        let budget_for_whole_runs = (WHOLE_RUNS * tile_count)
            .min(MAX_BUDGET_FOR_WHOLE_RUNS)
            .max(MIN_WHOLE_RUNS * tile_count);
        Self {
            interpreter: Interpreter::new(printed),
            budget: BASE_BUDGET + budget_for_whole_runs,
            fits: Vec::new(),
            attempts: Vec::new(),
        }
    }

    /// Cuts the budget to an equal share, for one of `search_count` searches of the same output.
    pub fn share_budget(self, search_count: usize) -> Self {
        Self { budget: self.budget / search_count, ..self }
    }

    /// Looks for correct programs that print the board, and if there are none, for ones with a
    /// slip.
    pub fn run(mut self, effort: Effort) -> SearchResult {
        self.explore(Hypothesis::from_first_tile(ModelProgram::default()), usize::MAX);

        let mut attempts = std::mem::take(&mut self.attempts);
        sort_by_promise(&mut attempts);
        let divergence = attempts.first().and_then(|best| best.divergence);
        if attempts.first().is_some_and(|best| !best.is_beyond_chance()) {
            attempts = merge_by_beginning(&attempts);
        }
        attempts.truncate(MAX_ATTEMPTS);

        if self.fits.is_empty() && effort != Effort::NoSlip {
            self.try_slips(&attempts, effort);
        }
        self.fits.sort_by_key(ModelProgram::rank);
        SearchResult { fits: self.fits, divergence }
    }

    /// Returns a program that prints the board: this one, or else another with the same slip.
    ///
    /// This tests whether a cause that was found on one board of a student explains another too.
    pub fn fit(&mut self, program: ModelProgram) -> Option<ModelProgram> {
        if self.interpreter.run(program, 0).is_ok() {
            return Some(self.interpreter.program);
        }
        self.budget = 2 * self.long_turn();
        self.explore(Hypothesis::from_first_tile(program.keeping_only_slip()), usize::MAX);
        self.fits.pop()
    }

    /// Returns what each call of a program writes, in order, whether or not it prints the board.
    pub fn trace(&mut self, program: ModelProgram) -> Vec<PlacedTile> {
        self.interpreter.board.trace = Some(Vec::new());
        // A traced run fails only by recursing without end, and its writes until then still count.
        let _ = self.interpreter.run(program, 0);
        self.interpreter.board.trace.take().unwrap_or_default()
    }

    /// Returns the budget of a long turn. It pays for about 24 whole runs, and for more on a small
    /// board, where they cost next to nothing.
    fn long_turn(&self) -> usize {
        1000 + 8 * self.interpreter.printed.cell_count()
    }

    /// Tries slips in rounds of growing rarity. After a round with a fit, one more finds its
    /// rivals.
    fn try_slips(&mut self, attempts: &[SearchAttempt], effort: Effort) {
        if attempts.is_empty() {
            return;
        }
        for round in 0..=MAX_RARITY {
            let mut hypotheses = counter_hypotheses(round);
            if effort == Effort::AnySlip {
                hypotheses.extend(placement_hypotheses(attempts, round));
            }
            let is_last_round = !self.fits.is_empty();
            self.explore_in_turns(hypotheses);
            if is_last_round {
                break;
            }
        }
    }

    /// Explores many hypotheses, and spends the most on those that get furthest.
    ///
    /// Where tiles hide each other, a wrong program is contradicted late and has many choices to
    /// try, so one alone could use up the budget. That is why all get a short turn first.
    fn explore_in_turns(&mut self, hypotheses: Vec<Hypothesis>) {
        let mut unfinished = self.give_each_a_turn(hypotheses, SHORT_TURN);
        unfinished.truncate(MIDDLE_TURN_COUNT);
        let mut unfinished = self.give_each_a_turn(unfinished, MIDDLE_TURN);
        unfinished.truncate(LONG_TURN_COUNT);
        self.give_each_a_turn(unfinished, self.long_turn());
    }

    /// Explores each hypothesis afresh with the budget of a `turn`. Returns those that were cut
    /// short, the most successful first.
    fn give_each_a_turn(&mut self, hypotheses: Vec<Hypothesis>, turn: usize) -> Vec<Hypothesis> {
        let mut unfinished = Vec::new();
        for hypothesis in hypotheses {
            if let Exploration::CutShort { confirmed_cells } = self.explore(hypothesis, turn) {
                unfinished.push((hypothesis, confirmed_cells));
            }
        }
        // Of two that got as far, the slip that is in more branches has had more chances to fail.
        unfinished.sort_by_key(|(hypothesis, confirmed_cells)| {
            let branch_count = hypothesis.program.slip().map(|slip| slip.branches.count_ones());
            Reverse((*confirmed_cells, branch_count))
        });
        unfinished.into_iter().map(|(hypothesis, _)| hypothesis).collect()
    }

    /// Runs a program with every way for the choices that it comes to, depth first. Starts no new
    /// run once it has spent the budget of its `turn`.
    ///
    /// Programs that print the board are added to `fits`, and correct ones that don't to
    /// `attempts`.
    fn explore(&mut self, hypothesis: Hypothesis, turn: usize) -> Exploration {
        let budget_after_turn = self.budget.saturating_sub(turn);
        let has_slip = hypothesis.program.slip().is_some();
        let mut confirmed_cells = 0;

        // Each run pushes the ways that it did not take onto this stack.
        self.interpreter.alternatives.clear();
        self.interpreter.alternatives.push(hypothesis.program);
        while let Some(program) = self.interpreter.alternatives.pop() {
            if self.budget <= budget_after_turn {
                return Exploration::CutShort { confirmed_cells };
            }
            let prints_board = self.interpreter.run(program, hypothesis.first_suspect).is_ok();
            self.budget = self.budget.saturating_sub(self.interpreter.cost());
            confirmed_cells = confirmed_cells.max(self.interpreter.board.confirmed_cells);
            if prints_board {
                self.fits.push(self.interpreter.program);
                if has_slip {
                    // One way in which a slip fits is enough, and the usual ways came first.
                    break;
                }
            } else if !has_slip {
                self.attempts.push(SearchAttempt::from_last_run(&self.interpreter));
            }
        }
        Exploration::Finished
    }
}

impl SearchAttempt {
    fn from_last_run(interpreter: &Interpreter) -> Self {
        let divergence = interpreter.latest_tile.map(|latest| {
            let first = interpreter.board.first_mismatch.unwrap_or(latest);
            Divergence { call: first.locals.to_call(), number: first.number, latest: latest.number }
        });
        Self {
            program: interpreter.program,
            suspect_code: interpreter.suspect_code,
            confirmed_cells: interpreter.board.confirmed_cells,
            divergence,
        }
    }

    fn is_beyond_chance(&self) -> bool {
        self.confirmed_cells > CELLS_CONFIRMED_BY_CHANCE
    }
}

/// Puts first the attempt that got furthest, then those with no unusual habit, and then the rest.
fn sort_by_promise(attempts: &mut [SearchAttempt]) {
    attempts.sort_by_key(|attempt| (Reverse(attempt.confirmed_cells), attempt.program.rarity()));
    if let [_furthest, others @ ..] = attempts {
        others.sort_by_key(|attempt| attempt.program.rarity() > 0);
    }
}

/// Merges the attempts that have the same plan and first number, and opens their other choices
/// again. This is for a board that goes wrong so early that it tells nothing about those.
fn merge_by_beginning(attempts: &[SearchAttempt]) -> Vec<SearchAttempt> {
    let mut merged: Vec<SearchAttempt> = Vec::new();
    for attempt in attempts {
        let program = attempt.program.keeping_only_beginning();
        if let Some(group) = merged.iter_mut().find(|group| group.program == program) {
            for (branches, more) in group.suspect_code.iter_mut().zip(attempt.suspect_code) {
                *branches |= more;
            }
        } else {
            merged.push(SearchAttempt { program, divergence: None, ..*attempt });
        }
    }
    merged
}

/// Returns a hypothesis for each slip of the counter that has this rarity.
///
/// These start with all choices open. Numbers that are used twice mislead a correct program from
/// its first tile on, so the attempts are no guide.
fn counter_hypotheses(rarity: u8) -> Vec<Hypothesis> {
    slips_with_rarity(rarity)
        .iter()
        .filter(|slip| slip.part.is_numbering())
        .map(|slip| Hypothesis::from_first_tile(ModelProgram::default().with_slip(slip)))
        .collect()
}

/// Returns the hypotheses of a round in which tiles are misplaced: each attempt, with each slip in
/// its suspect code whose rarity is the round less the attempt's handicap.
fn placement_hypotheses(attempts: &[SearchAttempt], round: u8) -> Vec<Hypothesis> {
    let mut hypotheses = Vec::new();
    for (index, attempt) in attempts.iter().enumerate() {
        let Some(rarity) = round.checked_sub(handicap(attempts, index)) else {
            continue;
        };
        let first_suspect = attempt.divergence.map_or(0, |divergence| divergence.number);
        for slip in slips_with_rarity(rarity) {
            let is_suspect = slip.branches & attempt.suspect_code[slip.part as usize] != 0;
            if is_suspect && !slip.part.is_numbering() {
                let program = attempt.program.with_slip(slip);
                hypotheses.push(Hypothesis { program, first_suspect });
            }
        }
    }
    hypotheses
}

/// Returns how many rounds the attempt at `index` waits for its first slips. The first attempt is
/// the one that got furthest.
///
/// That one is not always the student's: a missing call looks like another order of calls, until
/// the very end. So the others follow after one round, or two if they are both unusual and behind.
fn handicap(attempts: &[SearchAttempt], index: usize) -> u8 {
    let furthest = &attempts[0];
    let attempt = &attempts[index];
    let is_usual = attempt.program.rarity() == 0;
    let is_favourite = if furthest.is_beyond_chance() { index == 0 } else { is_usual };
    let keeps_up =
        attempt.confirmed_cells > 0 && attempt.confirmed_cells >= furthest.confirmed_cells;
    if is_favourite {
        0
    } else if is_usual || keeps_up {
        1
    } else {
        2
    }
}

#[cfg(test)]
mod tests {
    use super::super::slip::{CodePart, Edit};
    use super::*;
    use crate::board::Quadrant::{BottomLeft, BottomRight, TopLeft, TopRight};
    use crate::board::{Cell, Grid};

    /// Searches a 4×4 board whose hole is at 0,0.
    fn search(rows: [&str; 4]) -> SearchResult {
        let mut grid = Grid::empty(4, 4);
        let tokens = rows.iter().flat_map(|row| row.split_whitespace());
        grid.labels = tokens.map(|token| grid.names.intern(token)).collect();
        Search::new(&PrintedBoard::new(&grid, Cell::new(0, 0))).run(Effort::AnySlip)
    }

    #[test]
    fn a_correct_board_tells_the_order_of_its_calls() {
        let result = search(["-1 1 2 2", "1 1 0 2", "4 0 0 3", "4 4 3 3"]);
        assert!(result.fits.iter().all(|fit| fit.slip().is_none()));
        assert_eq!(result.fits[0].order(), [TopLeft, TopRight, BottomRight, BottomLeft]);
    }

    #[test]
    fn an_empty_quadrant_is_a_call_that_is_left_out() {
        let result = search(["-1 1 2 2", "1 1 0 2", ". 0 0 3", ". . 3 3"]);
        let slip = result.fits[0].slip().unwrap();
        assert_eq!(slip.part, CodePart::Call);
        assert_eq!(slip.edit, Edit::Omitted);
        assert_eq!(slip.quadrants(), [BottomLeft]);
        assert_eq!(result.divergence.unwrap().number, 4);
    }

    #[test]
    fn one_number_in_all_quadrants_is_a_slip_of_the_counter() {
        let result = search(["-1 1 1 1", "1 1 0 1", "1 0 0 1", "1 1 1 1"]);
        assert!(result.fits[0].slip().unwrap().part.is_numbering());
    }
}
