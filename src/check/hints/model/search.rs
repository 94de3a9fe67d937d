//! Looking for the programs that print a board.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::catalogue;
use super::machine::{Machine, Placed, Use};
use super::printed::Printed;
use super::program::Program;
use super::slip::Part;
use crate::board::Call;

/// The calls that one search may run, besides those that a large board needs.
const CALLS: usize = 250_000;
/// How many of the programs with one slip are tried with a second.
const PROMISING: usize = 6;

/// How far to look. Each goes on where the one before finds nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    NoSlip,
    CommonSlip,
    AnySlip,
    TwoSlips,
}

/// A run that the board contradicted.
struct Attempt {
    program: Program,
    uses: Vec<Use>,
    /// How many of the `uses` it shares with an earlier attempt, which varies them.
    shared: usize,
    confirmed: usize,
    latest: Option<(Call, i32)>,
}

pub struct Search<'a> {
    machine: Machine<'a>,
    calls_left: usize,
    fits: Vec<Program>,
    /// The attempts without a slip, the most successful first.
    sound: Vec<Attempt>,
    /// The programs with one slip that got further than any without, and how far.
    promising: Vec<(Program, usize)>,
}

impl<'a> Search<'a> {
    pub fn new(printed: &'a Printed) -> Self {
        let tiles = printed.side * printed.side / 3;
        let calls_left = CALLS + (40 * tiles).min(4_000_000).max(3 * tiles);
        Self {
            machine: Machine::new(printed),
            calls_left,
            fits: Vec::new(),
            sound: Vec::new(),
            promising: Vec::new(),
        }
    }

    /// The programs that print the board with the fewest slips, the likeliest first.
    pub fn run(&mut self, effort: Effort) -> Vec<Program> {
        let mut sound = self.attempts(Program::default());
        sound.sort_by_key(|attempt| Reverse(attempt.confirmed));
        for (needed, rarities) in [(Effort::CommonSlip, 0..=1), (Effort::AnySlip, 2..=3)] {
            if self.fits.is_empty() && effort >= needed {
                let best = sound.first().map_or(0, |attempt| attempt.confirmed);
                sound.iter().for_each(|attempt| self.add_slips(attempt, &rarities, best));
            }
        }
        self.sound = sound;
        if self.fits.is_empty() && effort >= Effort::TwoSlips {
            self.calls_left = self.calls_left.max(CALLS / 2);
            self.add_second_slips();
        }
        self.fits.sort_by_key(Program::rarity);
        std::mem::take(&mut self.fits)
    }

    /// Whether a program prints the board, with some way for the choices that it has left open.
    pub fn fits(&mut self, program: Program) -> bool {
        self.explore(program, usize::MAX);
        self.fits.drain(..).next().is_some()
    }

    /// The call at which the most successful program without a slip was contradicted, and the
    /// number of its tile.
    pub fn first_contradiction(&self) -> Option<(Call, i32)> {
        self.sound.first()?.latest
    }

    /// What each call of a program writes, in order.
    pub fn trace(&mut self, program: Program) -> Vec<Placed> {
        self.machine.log = Some(Vec::new());
        _ = self.machine.run(program, false);
        self.machine.log.take().unwrap_or_default()
    }

    fn add_second_slips(&mut self) {
        let mut promising = std::mem::take(&mut self.promising);
        promising.sort_by_key(|(program, confirmed)| (Reverse(*confirmed), program.rarity()));
        let mut tried = Vec::new();
        for (program, _) in promising {
            let slip = program.slips().next();
            if tried.len() < PROMISING && !tried.contains(&slip) {
                tried.push(slip);
                for attempt in self.attempts(program) {
                    self.add_slips(&attempt, &(0..=1), usize::MAX);
                }
            }
        }
    }

    /// Runs a program with every way for the choices that it comes to, noting the code it uses.
    fn attempts(&mut self, program: Program) -> Vec<Attempt> {
        let (mut pending, mut attempts) = (vec![(program, None)], Vec::new());
        while let Some((program, shared)) = pending.pop().filter(|_| self.calls_left > 0) {
            let fits = self.try_one(program, true);
            let Machine { program, uses, confirmed, latest, .. } = &self.machine;
            let mut uses = uses.clone();
            // An inherited choice is no longer among the uses, so only code is counted.
            let code_before = |end: usize| {
                uses[..end].iter().filter(|used| matches!(used, Use::Code(..))).count()
            };
            pending.extend(
                alternatives(*program, &uses).map(|(at, other)| (other, Some(code_before(at)))),
            );
            let latest = latest.map(|(frame, number)| (frame.call(), number));
            if !fits {
                uses.shrink_to_fit();
                attempts.push(Attempt {
                    program: *program,
                    uses,
                    shared: shared.unwrap_or(0),
                    confirmed: *confirmed,
                    latest,
                });
            }
        }
        attempts
    }

    /// Tries each slip in the code that an attempt ran, starting nearest to where it stopped.
    fn add_slips(&mut self, attempt: &Attempt, rarities: &RangeInclusive<u8>, to_beat: usize) {
        let (mut program, mut used) = (attempt.program, [0_u16; Part::COUNT]);
        let mut code = 0;
        for &one in &attempt.uses {
            if let Use::Code(part, branch) = one {
                used[part as usize] |= branch.bit();
                code += 1;
            }
        }
        for &one in attempt.uses.iter().rev() {
            match one {
                Use::Choice(choice, _) => program.set(choice, None),
                Use::Code(..) if code == attempt.shared => return,
                Use::Code(part, branch) => {
                    code -= 1;
                    used[part as usize] &= !branch.bit();
                    for slip in catalogue::slips(part) {
                        // A slip in several branches is tried at the first of them.
                        let starts_here =
                            slip.is_in(branch) && slip.branches & used[part as usize] == 0;
                        if starts_here && rarities.contains(&slip.rarity) {
                            self.explore(program.with(slip), to_beat);
                        }
                    }
                }
            }
        }
    }

    /// Runs a program with every way for the choices that it comes to.
    fn explore(&mut self, program: Program, to_beat: usize) {
        let mut pending = vec![program];
        while let Some(program) = pending.pop().filter(|_| self.calls_left > 0) {
            self.try_one(program, false);
            let Machine { program, uses, confirmed, .. } = &self.machine;
            pending.extend(alternatives(*program, uses).map(|(_, other)| other));
            self.promising.extend((*confirmed > to_beat).then_some((*program, *confirmed)));
        }
    }

    fn try_one(&mut self, program: Program, notes_code: bool) -> bool {
        let fits = self.machine.run(program, notes_code).is_ok();
        let work = self.machine.calls + self.machine.looks.take() / 32;
        self.calls_left = self.calls_left.saturating_sub(work);
        self.fits.extend(fits.then_some(self.machine.program));
        fits
    }
}

/// The programs that first differ from a run's at one of its choices, with that choice's place.
fn alternatives(mut program: Program, uses: &[Use]) -> impl Iterator<Item = (usize, Program)> {
    let choices = uses.iter().enumerate().rev().filter_map(|(at, used)| match *used {
        Use::Choice(choice, ways) => Some((at, choice, ways)),
        Use::Code(..) => None,
    });
    choices.flat_map(move |(at, choice, ways)| {
        program.set(choice, None);
        let mut other = program;
        (1..ways).map(move |way| {
            other.set(choice, Some(way));
            (at, other)
        })
    })
}
