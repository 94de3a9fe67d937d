//! Looking for the programs that print a board.

use std::collections::HashSet;

use super::branch::Branches;
use super::catalogue;
use super::machine::{Machine, Placed};
use super::printed::Printed;
use super::program::Program;
use super::slip::{Part, Slip};
use crate::board::Call;

/// A fit that is rarer than the best by more than this is not worth a student's time.
pub const RARITY_MARGIN: u8 = 1;
/// No rarer slip is tried.
const RAREST: u8 = 4;
/// The calls that may be run to add one slip, besides those that a large board needs.
const CALLS: usize = 200_000;
/// How many of the most successful programs get a first slip added, and how many a second.
const PROMISING: [usize; 2] = [11, 8];

/// So few cells are confirmed by chance, and say nothing of a program's order.
const CHANCE: usize = 8;

/// How far to look. Each goes on where the one before finds nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    NoSlip,
    Miscount,
    CommonSlip,
    AnySlip,
    TwoSlips,
}

/// A run that the board contradicted.
#[derive(Clone, Copy)]
struct Attempt {
    program: Program,
    /// For each part, the branches that it ran. Only a slip in those can make it right.
    used: [Branches; Part::COUNT],
    /// How many cells it got right before that.
    confirmed: usize,
    /// The call that it had come to, and the number of its tile.
    latest: Option<(Call, i32)>,
}

pub struct Search<'a> {
    machine: Machine<'a>,
    calls_left: usize,
    fits: Vec<Program>,
    /// Runs are kept as attempts if they have at least so many cells confirmed.
    least_confirmed: usize,
    attempts: Vec<Attempt>,
    /// The call at which the most successful program without a slip was contradicted, and the
    /// number of its tile.
    pub first_contradiction: Option<(Call, i32)>,
}

impl<'a> Search<'a> {
    pub fn new(printed: &'a Printed) -> Self {
        let machine = Machine::new(printed);
        Self {
            machine,
            calls_left: 0,
            fits: Vec::new(),
            least_confirmed: 0,
            attempts: Vec::new(),
            first_contradiction: None,
        }
    }

    /// The programs that print the board with the fewest slips, the likeliest first.
    pub fn run(&mut self, effort: Effort) -> Vec<Program> {
        self.allow_calls();
        self.explore(Program::default(), usize::MAX);
        let (slips, rarest) = match effort {
            Effort::NoSlip => (0, 0),
            Effort::Miscount | Effort::CommonSlip => (1, 1),
            Effort::AnySlip => (1, RAREST),
            Effort::TwoSlips => (2, RAREST),
        };
        let mut attempts = self.promising();
        self.first_contradiction = attempts.first().and_then(|attempt| attempt.latest);
        if attempts.first().is_some_and(|best| best.confirmed <= CHANCE) {
            attempts = by_beginning(&attempts);
        }
        if effort == Effort::Miscount {
            attempts.iter_mut().for_each(|attempt| attempt.used.fill(0));
        }
        for &count in &PROMISING[..slips] {
            if self.fits.is_empty() {
                attempts.truncate(count);
                self.add_slip(&attempts, rarest);
                attempts = self.promising();
            }
        }
        // A pair's first slip was chosen before the second was known. So the second is kept, and a
        // first is looked for again.
        if let Some(second) = self.fits.first().and_then(|fit| fit.slips().nth(1)) {
            let program = self.fits[0].order_only().with(second);
            self.allow_calls();
            self.least_confirmed = 0;
            self.explore(program, self.long_turn());
            let attempts = self.promising();
            self.add_slip(&attempts[..attempts.len().min(1)], 1);
        }
        self.fits.sort_by_key(Program::rank);
        std::mem::take(&mut self.fits)
    }

    /// The likeliest program with just these slips that prints the board.
    pub fn fit(&mut self, slips: Program) -> Option<Program> {
        self.allow_calls();
        self.least_confirmed = usize::MAX;
        self.explore(slips, usize::MAX);
        self.fits.drain(..).min_by_key(Program::rarity)
    }

    /// What each call of a program writes, in order.
    pub fn trace(&mut self, program: Program) -> Vec<Placed> {
        self.machine.log = Some(Vec::new());
        _ = self.machine.run(program);
        self.machine.log.take().unwrap_or_default()
    }

    /// The calls that a promising program gets.
    fn long_turn(&self) -> usize {
        1000 + 8 * self.machine.board.len()
    }

    fn allow_calls(&mut self) {
        let tiles = self.machine.board.len() / 3;
        self.calls_left = CALLS + (300 * tiles).min(3_000_000).max(3 * tiles);
    }

    /// Takes the attempts, those that got furthest first. Those that are like the reference
    /// follow the first, and slips of one part and breadth that get equally far count once.
    fn promising(&mut self) -> Vec<Attempt> {
        let mut attempts = std::mem::take(&mut self.attempts);
        attempts.sort_by_key(|attempt| attempt.program.rarity());
        attempts.sort_by_key(|attempt| usize::MAX - attempt.confirmed);
        let mut seen = HashSet::new();
        attempts.retain(|attempt| {
            let likeness =
                |slip: &Slip| (attempt.confirmed, slip.part, slip.branches.count_ones() < 4);
            attempt.program.slips().all(|slip| seen.insert(likeness(slip)))
        });
        let leader = attempts.len().min(1);
        attempts[leader..].sort_by_key(|attempt| !attempt.program.is_plain());
        attempts
    }

    /// Adds a slip to each attempt, the likeliest first, until those that are left are not worth
    /// naming beside one that fits.
    fn add_slip(&mut self, attempts: &[Attempt], rarest: u8) {
        let Some(best) = attempts.first() else { return };
        self.allow_calls();
        // A second slip is worth looking for only after a first that explains two more tiles.
        self.least_confirmed = best.confirmed + 6;
        // One that stopped sooner may still be right: a missing call looks like another order.
        let handicap = |place: usize, Attempt { program, confirmed, .. }: &Attempt| {
            let lags = u8::from(*confirmed < best.confirmed);
            match program.slips().next() {
                Some(_) => lags,
                None if best.confirmed <= CHANCE => program.rarity().min(1),
                None if place == 0 => 0,
                None => 1 + lags * program.rarity(),
            }
        };
        // Round k tries the slips whose rarity makes k with their attempt's handicap.
        let (mut round, mut last) = (0, rarest + RARITY_MARGIN);
        while round <= last {
            let mut programs = Vec::new();
            for (place, attempt) in attempts.iter().enumerate() {
                let rarity =
                    round.checked_sub(handicap(place, attempt)).filter(|&rarity| rarity <= rarest);
                for slip in rarity.into_iter().flat_map(catalogue::slips) {
                    if slip.part.is_numbering() {
                        // Numbers that are used again mislead an attempt from its first tile on.
                        programs
                            .extend((place == 0).then(|| attempt.program.slips_only().with(slip)));
                    } else if slip.branches & attempt.used[slip.part as usize] != 0 {
                        programs.push(attempt.program.with(slip));
                    }
                }
            }
            self.explore_all(programs);
            last = if self.fits.is_empty() { last } else { last.min(round + RARITY_MARGIN) };
            round += 1;
        }
    }

    /// Where tiles hide each other, a wrong program is contradicted late and in many ways. So all
    /// get a short turn before any gets a long one.
    fn explore_all(&mut self, programs: Vec<Program>) {
        let cells = self.machine.board.len();
        let short_turn = |program| Some((self.explore(program, 20 + cells / 2)?, program));
        let mut unfinished: Vec<_> = programs.into_iter().filter_map(short_turn).collect();
        unfinished.sort_by_key(|(confirmed, _)| usize::MAX - confirmed);
        let reserve = self.calls_left * 2 / 3;
        for (_, program) in unfinished {
            self.explore(program, self.calls_left.saturating_sub(reserve).min(self.long_turn()));
        }
    }

    /// Runs a program with every way for the choices that it comes to, starting no run once it has
    /// made so many `calls`. If that cuts it short, returns the most cells that a run confirmed.
    fn explore(&mut self, program: Program, calls: usize) -> Option<usize> {
        let floor = self.calls_left.saturating_sub(calls);
        // With a slip, one way in which it fits is enough, unless a likelier one may follow.
        let enough = program.slips().next().map(|_| program.rarity());
        let (mut next, mut most) = (Some(program), 0);
        self.machine.alternatives.clear();
        while let Some(program) = next.filter(|_| self.calls_left > floor) {
            let fits = self.machine.run(program).is_ok();
            let Machine { program, used, confirmed, latest, calls, ref looks, .. } = self.machine;
            self.calls_left = self.calls_left.saturating_sub(calls + looks.take() / 32);
            most = most.max(confirmed);
            if fits {
                self.fits.push(program);
            } else if confirmed >= self.least_confirmed {
                let latest = latest.map(|(locals, number)| (locals.call(), number));
                self.attempts.push(Attempt { program, used, confirmed, latest });
            }
            let is_settled = fits && Some(program.rarity()) == enough;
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
            None => groups.push(Attempt { program, ..*attempt }),
        }
    }
    groups
}
