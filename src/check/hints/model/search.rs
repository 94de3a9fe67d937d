//! Looking for the programs that print a board.

use std::cmp::Reverse;

use super::catalogue;
use super::machine::{Machine, Placed};
use super::printed::Printed;
use super::program::Program;
use super::slip::Part;
use crate::board::Call;

/// A fit that is rarer than the best by more than this is not worth a student's time.
pub const MARGIN: u8 = 1;
const RAREST: u8 = 4;
/// The calls that may be run to add one slip, besides those that a large board needs.
const CALLS: usize = 100_000;
/// How many of the most successful programs get a slip added.
const PROMISING: usize = 10;

/// How far to look. Each goes on where the one before finds nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    NoSlip,
    CommonSlip,
    AnySlip,
    TwoSlips,
}

/// A run that the board contradicted.
#[derive(Clone, Copy)]
struct Attempt {
    program: Program,
    /// For each part, the branches that it ran. Only a slip in those can make it right.
    used: [u16; Part::COUNT],
    confirmed: usize,
    latest: Option<(Call, i32)>,
}

pub struct Search<'a> {
    machine: Machine<'a>,
    calls_left: usize,
    fits: Vec<Program>,
    /// Runs are kept as attempts if they have at least so many cells confirmed.
    bar: usize,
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
            bar: 0,
            attempts: Vec::new(),
            first_contradiction: None,
        }
    }

    /// The programs that print the board with the fewest slips, the likeliest first.
    pub fn run(&mut self, effort: Effort) -> Vec<Program> {
        self.allow_calls();
        self.explore(Program::default());
        let (slips, rarest) = match effort {
            Effort::NoSlip => (0, 0),
            Effort::CommonSlip => (1, 1),
            Effort::AnySlip => (1, RAREST),
            Effort::TwoSlips => (2, RAREST),
        };
        let mut attempts = self.promising();
        self.first_contradiction = attempts.first().and_then(|attempt| attempt.latest);
        for _ in 0..slips {
            if self.fits.is_empty() {
                self.add_slip(&attempts, rarest);
                attempts = self.promising();
            }
        }
        self.fits.sort_by_key(Program::rarity);
        std::mem::take(&mut self.fits)
    }

    /// Whether a program prints the board, with some way for the choices that it has left open.
    pub fn fits(&mut self, program: Program) -> bool {
        self.allow_calls();
        self.bar = usize::MAX;
        self.explore(program);
        self.fits.drain(..).next().is_some()
    }

    /// What each call of a program writes, in order.
    pub fn trace(&mut self, program: Program) -> Vec<Placed> {
        self.machine.log = Some(Vec::new());
        _ = self.machine.run(program);
        self.machine.log.take().unwrap_or_default()
    }

    fn allow_calls(&mut self) {
        let tiles = self.machine.board.len() / 3;
        self.calls_left = CALLS + (200 * tiles).min(3_000_000).max(3 * tiles);
    }

    /// Takes the attempts that got furthest, and the one that is most like the reference.
    fn promising(&mut self) -> Vec<Attempt> {
        let mut attempts = std::mem::take(&mut self.attempts);
        attempts
            .sort_by_cached_key(|attempt| (Reverse(attempt.confirmed), attempt.program.rarity()));
        let plainest = attempts.iter().position(|attempt| attempt.program.rarity() == 0);
        if let Some(place) = plainest.filter(|&place| place > 1) {
            attempts[1..=place].rotate_right(1);
        }
        attempts.truncate(PROMISING);
        attempts
    }

    /// Adds a slip to each attempt, the likeliest first, until those that are left are not worth
    /// naming beside one that fits.
    fn add_slip(&mut self, attempts: &[Attempt], rarest: u8) {
        let Some(best) = attempts.first() else { return };
        self.allow_calls();
        self.bar = best.confirmed + 1;
        // One that stopped sooner may still be right: a missing call looks like another order.
        let handicap = |attempt: &Attempt| {
            let rarity = attempt.program.rarity();
            if attempt.confirmed == best.confirmed {
                rarity - best.program.rarity()
            } else {
                1 + 2 * rarity
            }
        };
        let (mut round, mut last) = (0, rarest + MARGIN);
        while round <= last {
            for attempt in attempts {
                let rarity =
                    round.checked_sub(handicap(attempt)).filter(|&rarity| rarity <= rarest);
                for slip in rarity.into_iter().flat_map(catalogue::slips) {
                    if slip.branches & attempt.used[slip.part as usize] != 0 {
                        self.explore(attempt.program.with(slip));
                    }
                }
            }
            last = if self.fits.is_empty() { last } else { last.min(round + MARGIN) };
            round += 1;
        }
    }

    /// Runs a program with every way for the choices that it comes to.
    fn explore(&mut self, program: Program) {
        let mut next = Some(program);
        self.machine.alternatives.clear();
        while let Some(program) = next.filter(|_| self.calls_left > 0) {
            let fits = self.machine.run(program).is_ok();
            let Machine { program, used, confirmed, latest, calls, ref looks, .. } = self.machine;
            self.calls_left = self.calls_left.saturating_sub(calls + looks.take() / 32);
            if fits {
                self.fits.push(program);
            } else if confirmed >= self.bar {
                let latest = latest.map(|(frame, number)| (frame.call(), number));
                self.attempts.push(Attempt { program, used, confirmed, latest });
            }
            next = self.machine.alternatives.pop();
        }
    }
}
