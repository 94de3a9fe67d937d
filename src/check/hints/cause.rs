//! From the programs that print a broken board to what can be said about its cause.

use std::collections::HashMap;

use super::model::{Effort, Match, Printed, Program, Search, Slip};
use super::{Hint, HintKind, WrongStep, first_wrong, holes, wording};
use crate::board::{FaultKind, Problem, Tiling};

/// The largest side on which slips are looked for.
const LARGEST: usize = 1024;
/// A fit that is rarer than the best by more than this is not worth a student's time.
const MARGIN: u8 = 1;

pub(super) fn hints(tiling: &Tiling, asked: Option<Problem>) -> Vec<Hint> {
    // Colour codes are right as they are, so only a common slip of the counter may explain them.
    let has_right_shapes = tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    let mut first_wrong = None;
    for hole in holes::candidates(tiling, asked) {
        let mut printed = Printed::new(&tiling.grid, hole);
        // The fewer numbers there are, the more programs print them by chance.
        let effort = match printed.side {
            side if side > LARGEST => Effort::NoSlip,
            side if side <= 4 || has_right_shapes => Effort::CommonSlip,
            _ if printed.variety() < 10 => Effort::AnySlip,
            _ => Effort::TwoSlips,
        };
        let mut search = Search::new(&printed);
        let mut fits = search.run(effort);
        if first_wrong.is_none() && !has_right_shapes {
            first_wrong = first_wrong::hint(tiling, &printed, search.first_contradiction());
        }
        if fits.is_empty() && effort >= Effort::AnySlip && !has_right_shapes {
            printed.by = Match::Shapes;
            fits = Search::new(&printed).run(Effort::CommonSlip);
        }
        // On 2×2, nearly anything fits.
        fits.retain(|fit| printed.side > 2 || kinds(fit) == [HintKind::CounterPerCell]);
        let mut hints = explain(&printed, &fits);
        if !hints.is_empty() {
            hints[0].fits = fits;
            return hints;
        }
        first_wrong.iter_mut().for_each(|hint| hint.fits.append(&mut fits));
    }
    Vec::from_iter(first_wrong)
}

pub(super) fn kinds(program: &Program) -> Vec<HintKind> {
    let mut kinds: Vec<_> = program.slips().map(Slip::kind).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

/// The causes that these programs, likeliest first, agree on. Two that fit equally are both named.
pub(super) fn explain(printed: &Printed, fits: &[Program]) -> Vec<Hint> {
    let Some(best) = fits.first() else { return Vec::new() };
    let likely = &fits[..fits.partition_point(|fit| fit.rarity() <= best.rarity() + MARGIN)];
    let hint = |program: &Program, slip: &'static Slip| {
        let alike =
            likely.iter().flat_map(Program::slips).filter(|other| other.kind() == slip.kind());
        let alike: Vec<_> =
            alike.filter(|other| program.slips().all(|own| own != *other)).collect();
        slip.kind().because(wording::sentence(slip, &alike)).at(wrong_step(printed, *program, slip))
    };
    if best.slips().count() > 1 {
        let is_shared = |slip: &&Slip| fits.iter().all(|fit| kinds(fit).contains(&slip.kind()));
        let mut hints: Vec<_> =
            best.slips().filter(is_shared).map(|slip| hint(best, slip)).collect();
        hints.dedup_by(|second, first| second.message == first.message);
        return hints;
    }
    let mut rivals: Vec<&Program> = Vec::new();
    for fit in likely {
        if rivals.iter().all(|rival| kinds(rival) != kinds(fit)) {
            rivals.push(fit);
        }
    }
    // With three that are as likely, naming two would be a guess.
    if rivals.get(2).is_some_and(|third| third.rarity() == best.rarity()) {
        return Vec::new();
    }
    let named =
        rivals.into_iter().take(2).flat_map(|fit| fit.slips().map(move |slip| hint(fit, slip)));
    let mut hints: Vec<_> = named.collect();
    hints.iter_mut().skip(1).for_each(|hint| hint.message.insert_str(0, "or "));
    hints
}

/// The first call whose tile the slip changes.
fn wrong_step(printed: &Printed, program: Program, slip: &'static Slip) -> Option<WrongStep> {
    let mut search = Search::new(printed);
    let mut written = HashMap::<u64, Vec<_>>::new();
    for placed in search.trace(program.mended().with(slip)) {
        written.entry(placed.frame.path).or_default().extend(placed.cells);
    }
    search.trace(program.mended()).into_iter().find_map(|right| {
        let mut cells = written.remove(&right.frame.path).unwrap_or_default();
        cells.sort();
        cells.dedup();
        let number = (printed.by == Match::Numbers).then_some(right.cells[0].1.into());
        let landed = cells.iter().map(|(cell, _)| *cell).collect();
        (cells != right.cells).then(|| WrongStep { call: right.frame.call(), number, landed })
    })
}
