//! Looking for the programs that print a board.

use super::branch::Branches;
use super::catalogue;
use super::machine::Machine;
use super::printed::PrintedBoard;
use super::program::ModelProgram;
use super::sheet::PlacedTile;
use super::slip::Part;
use crate::board::Call;

/// A fit that is rarer than the best by more than this is not worth a student's time.
pub const RARITY_MARGIN: u8 = 1;
/// The calls that one search may run, besides those that a large board needs. It is counted in
/// steps and not in time, so that results repeat.
const BUDGET: usize = 60_000;
/// How many of the most successful correct programs get a slip.
const PROMISING: usize = 4;
/// The steps that each slip gets at first. The most successful get more, and then more again.
const SHORT_TURN: usize = 12;
const MIDDLE_TURN: usize = 200;
const MIDDLE_TURNS: usize = 60;
const LONG_TURNS: usize = 16;
/// So few cells are confirmed by chance, and say nothing of a program's order.
const CHANCE: usize = 8;

/// Which slips to try if no correct program prints the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effort {
    NoSlip,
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
    pub call: Call,
    pub number: i32,
    /// The first tile that can't be right. Those between may only have been written over.
    pub latest: i32,
}

/// A correct program that the board contradicted.
#[derive(Clone, Copy)]
struct Attempt {
    program: ModelProgram,
    /// For each part, the branches that it ran. Only a slip in those can make it print the board.
    used: [Branches; Part::COUNT],
    /// How many cells it got right before that.
    confirmed: usize,
    divergence: Option<Divergence>,
}

/// A program to try, and the tile from which the board is in doubt.
type Trial = (ModelProgram, i32);

pub struct Search<'a> {
    machine: Machine<'a>,
    steps_left: usize,
    fits: Vec<ModelProgram>,
    attempts: Vec<Attempt>,
}

impl<'a> Search<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        let tiles = printed.values().len() / 3;
        let steps_left = BUDGET + (100 * tiles).min(2_000_000).max(3 * tiles);
        Self { machine: Machine::new(printed), steps_left, fits: Vec::new(), attempts: Vec::new() }
    }

    /// Leaves it its share of a budget for so many searches.
    pub fn share_budget(self, searches: usize) -> Self {
        Self { steps_left: self.steps_left / searches, ..self }
    }

    pub fn run(mut self, effort: Effort) -> SearchResult {
        self.explore((ModelProgram::default(), 0), usize::MAX);
        let mut attempts = std::mem::take(&mut self.attempts);
        // Those that are like the reference follow the one that got furthest.
        attempts.sort_by_key(|attempt| (usize::MAX - attempt.confirmed, attempt.program.rarity()));
        let leader = attempts.len().min(1);
        attempts[leader..].sort_by_key(|attempt| attempt.program.rarity() > 0);
        let divergence = attempts.first().and_then(|best| best.divergence);
        if attempts.first().is_some_and(|best| best.confirmed <= CHANCE) {
            attempts = by_beginning(&attempts);
        }
        attempts.truncate(PROMISING);
        if self.fits.is_empty() && effort != Effort::NoSlip {
            self.add_slip(&attempts, effort);
        }
        self.fits.sort_by_key(ModelProgram::rank);
        SearchResult { fits: self.fits, divergence }
    }

    /// A program that prints the board: this one, or else another with its slip.
    pub fn fit(&mut self, program: ModelProgram) -> Option<ModelProgram> {
        if self.machine.run(program, 0).is_ok() {
            return Some(self.machine.program);
        }
        self.steps_left = 2 * self.long_turn();
        self.explore((program.slip_only(), 0), usize::MAX);
        self.fits.pop()
    }

    /// What each call of a program writes, in order.
    pub fn trace(&mut self, program: ModelProgram) -> Vec<PlacedTile> {
        self.machine.sheet.log = Some(Vec::new());
        _ = self.machine.run(program, 0);
        self.machine.sheet.log.take().unwrap_or_default()
    }

    /// The steps that a promising program gets.
    fn long_turn(&self) -> usize {
        1000 + 8 * self.machine.printed.values().len()
    }

    /// Adds a slip to each attempt, the likeliest first. After one fits, a last round finds rivals.
    fn add_slip(&mut self, attempts: &[Attempt], effort: Effort) {
        let Some(best) = attempts.first() else { return };
        // One that got as far may be the right one: a missing call looks like another order.
        let handicap = |place: usize, Attempt { program, confirmed, .. }: &Attempt| {
            let is_first = if best.confirmed > CHANCE { place == 0 } else { program.rarity() == 0 };
            let lags = program.rarity() > 0 && *confirmed < best.confirmed.max(1);
            if is_first { 0 } else { 1 + u8::from(lags) }
        };
        // Round k tries the slips whose rarity makes k with their attempt's handicap.
        for round in 0..=catalogue::RAREST {
            // Numbers that are used again mislead an attempt from its first tile on.
            let miscounts = catalogue::slips(round).iter().filter(|slip| slip.part.is_numbering());
            let mut trials: Vec<_> =
                miscounts.map(|slip| (ModelProgram::default().with(slip), 0)).collect();
            for (place, attempt) in
                attempts.iter().enumerate().filter(|_| effort != Effort::Miscount)
            {
                let from = attempt.divergence.map_or(0, |divergence| divergence.number);
                let rarity = round.checked_sub(handicap(place, attempt));
                for slip in rarity.into_iter().flat_map(catalogue::slips) {
                    let has_run = slip.branches & attempt.used[slip.part as usize] != 0;
                    if has_run && !slip.part.is_numbering() {
                        trials.push((attempt.program.with(slip), from));
                    }
                }
            }
            let had_fits = !self.fits.is_empty();
            self.explore_all(trials);
            if had_fits {
                break;
            }
        }
    }

    /// Where tiles hide each other, a wrong program is contradicted late and in many ways. So all
    /// get a short turn before any gets a long one.
    fn explore_all(&mut self, mut trials: Vec<Trial>) {
        for (steps, kept) in
            [(SHORT_TURN, MIDDLE_TURNS), (MIDDLE_TURN, LONG_TURNS), (self.long_turn(), 0)]
        {
            let turn = |trial| Some((self.explore(trial, steps)?, trial));
            let mut unfinished: Vec<_> = trials.into_iter().filter_map(turn).collect();
            unfinished.sort_by_key(|&(confirmed, (program, _))| {
                (usize::MAX - confirmed, program.slip().map(|slip| slip.branches.count_zeros()))
            });
            trials = unfinished.into_iter().take(kept).map(|(_, trial)| trial).collect();
        }
    }

    /// Runs a program with every way for the choices that it comes to, starting no run once it has
    /// made so many `steps`. If that cuts it short, returns the most cells that a run confirmed.
    fn explore(&mut self, (program, from): Trial, steps: usize) -> Option<usize> {
        let floor = self.steps_left.saturating_sub(steps);
        let (mut next, mut most) = (Some(program), 0);
        self.machine.alternatives.clear();
        while let Some(program) = next.filter(|_| self.steps_left > floor) {
            let fits = self.machine.run(program, from).is_ok();
            self.steps_left = self.steps_left.saturating_sub(self.machine.steps());
            let Machine { program, used, latest, ref sheet, .. } = self.machine;
            most = most.max(sheet.confirmed);
            if fits {
                self.fits.push(program);
            } else if program.slip().is_none() {
                let divergence =
                    sheet.doubted.or(latest).zip(latest).map(|((locals, number), last)| {
                        Divergence { call: locals.call(), number, latest: last.1 }
                    });
                self.attempts.push(Attempt {
                    program,
                    used,
                    confirmed: sheet.confirmed,
                    divergence,
                });
            }
            // With a slip, one way in which it fits is enough. The usual ways come first.
            let is_settled = fits && program.slip().is_some();
            next = self.machine.alternatives.pop().filter(|_| !is_settled);
        }
        next.map(|_| most)
    }
}

/// One attempt for each plan and first number, with the order of its calls left open.
fn by_beginning(attempts: &[Attempt]) -> Vec<Attempt> {
    let mut groups: Vec<Attempt> = Vec::new();
    for attempt in attempts {
        let program = attempt.program.beginning_only();
        match groups.iter_mut().find(|group| group.program == program) {
            Some(group) => {
                group.used.iter_mut().zip(attempt.used).for_each(|(used, more)| *used |= more)
            }
            None => groups.push(Attempt { program, divergence: None, ..*attempt }),
        }
    }
    groups
}
