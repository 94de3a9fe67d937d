//! From the programs that print a broken board to what can be said about its cause.

use std::collections::{HashMap, HashSet};

use super::hint::Hint;
use super::kind::HintKind;
use super::memo::Memo;
use super::model::{Edit, Effort, Printed, Program, RARITY_MARGIN, Search, Slip};
use super::wrong_step::{Certainty, WrongStep};
use super::{holes, symptom, wording};
use crate::board::{FaultKind, Label, Problem, Tiling};

/// The largest side on which slips are looked for.
const LARGEST: usize = 1024;
/// The most causes that are named. If more fit equally well, none is.
const NAMED: usize = 2;
/// The most programs that are run again to see where they first go wrong.
const TRACED: usize = 12;

/// The causes that print the board, or else where it first goes wrong. With them come the programs
/// that print it, for other runs to choose among.
pub(super) fn hints(
    tiling: &Tiling,
    asked: Option<Problem>,
    memo: &Memo,
) -> (Vec<Hint>, Vec<Program>) {
    let has_right_shapes = tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    let (holes, mut unexplained) = (holes::candidates(tiling, asked), None);
    for &hole in &holes {
        let printed = Printed::new(&tiling.grid, hole);
        if let Some(hint) = symptom::plain_cause(&printed) {
            return (vec![hint], Vec::new());
        }
        // The fewer numbers there are, the more programs print them by chance.
        let effort = match printed.side {
            side if side == 2 || side > LARGEST => Effort::NoSlip,
            _ if symptom::is_stray_cell(tiling, &printed) => Effort::NoSlip,
            // Colour codes are right as they are, so only a slip of the counter may explain them.
            // Cells that are left 0 among many numbers may look like tiles, but are no such code.
            _ if has_right_shapes
                && (printed.filler.is_none() || printed.variety <= printed.side) =>
            {
                Effort::Miscount
            }
            side if side <= 4 || has_right_shapes => Effort::CommonSlip,
            _ => Effort::AnySlip,
        };
        let mut found = memo.search(&printed, effort, holes.len());
        let is_marked =
            tiling.grid[hole] == Label::HOLE && Some(0) != tiling.grid.names.number(Label::HOLE);
        found
            .fits
            .retain(|fit| fit.slip().is_some_and(|slip| is_borne_out(slip, &printed, is_marked)));
        if !found.fits.is_empty() {
            let mut hints = causes(&printed, &found.fits);
            if hints.is_empty() && !has_right_shapes {
                hints.extend(
                    earliest_step(&printed, &found.fits).map(|it| symptom::hint(tiling, it)),
                );
            }
            return (hints, found.fits);
        }
        unexplained = unexplained.or(Some((printed, found.doubt)));
    }
    let hints = unexplained.filter(|_| !has_right_shapes).map(|(printed, doubt)| {
        let step = symptom::first_wrong(tiling, &printed, doubt);
        let cause = step.as_ref().and_then(|step| symptom::stray_call(tiling, &printed, step));
        cause.into_iter().chain(step.map(|step| symptom::hint(tiling, step))).collect()
    });
    (hints.unwrap_or_default(), Vec::new())
}

/// On a board with hardly a tile, nearly any slip fits. Only those are kept that would
/// print just such a board, as a stuck counter prints one number.
fn is_borne_out(slip: &Slip, printed: &Printed, is_hole_marked: bool) -> bool {
    use HintKind::{BaseCaseMissing, CallMissing, CounterReset, CounterStuck};
    match (printed.variety, slip.kind()) {
        _ if slip.edit == Edit::BlindToHole && is_hole_marked => false,
        // A board that was never tiled is all 0 too.
        (..3, CounterStuck | CounterReset) => printed.filler.is_none(),
        (2, BaseCaseMissing | CallMissing) => true,
        (variety, _) => variety > 2,
    }
}

/// Those that are about as likely as the first.
fn likely(fits: &[Program]) -> impl Iterator<Item = Program> {
    fits.iter().copied().take_while(|fit| fit.rarity() <= fits[0].rarity() + RARITY_MARGIN)
}

/// The cause that these programs agree on, or the two between which the board cannot decide. The
/// likeliest program comes first.
pub(super) fn causes(printed: &Printed, fits: &[Program]) -> Vec<Hint> {
    let mut kinds = HashSet::new();
    let slips = || likely(fits).filter_map(|fit| Some((fit.slip()?, fit.rarity())));
    let rivals: Vec<_> = slips().filter(|(slip, _)| kinds.insert(slip.kind())).collect();
    let tied = rivals.iter().filter(|(_, rarity)| *rarity == rivals[0].1).count();
    if tied > NAMED {
        return Vec::new();
    }
    let step = earliest_step(printed, fits);
    Hint::alternatives(rivals.into_iter().take(NAMED).map(|(slip, _)| {
        let alike = slips().map(|(other, _)| other).filter(|other| other.kind() == slip.kind());
        wording::hint(slip, &Vec::from_iter(alike)).at(step.clone())
    }))
}

/// The earliest tile at which one of the likely programs goes wrong.
fn earliest_step(printed: &Printed, fits: &[Program]) -> Option<WrongStep> {
    let mut search = Search::new(printed);
    let traced = likely(fits).take(if printed.side > 64 { 1 } else { TRACED });
    let steps: Vec<_> = traced.filter_map(|fit| wrong_step(&mut search, fit)).collect();
    let latest = steps.iter().filter_map(|step| step.number).max()?;
    let step = steps.into_iter().min_by_key(|step| step.number)?;
    Some(WrongStep { certainty: Certainty::between(step.number?, latest), ..step })
}

/// The first call whose tile the program's slip changes.
fn wrong_step(search: &mut Search, program: Program) -> Option<WrongStep> {
    let mut written = HashMap::<u64, Vec<_>>::new();
    for placed in search.trace(program) {
        written.entry(placed.locals.path).or_default().extend(placed.cells);
    }
    let right = search.trace(program.mended());
    let mut landed = Vec::new();
    let first = right.iter().position(|right| {
        landed = written.remove(&right.locals.path).unwrap_or_default();
        landed.sort_unstable();
        landed.dedup();
        landed != right.cells
    })?;
    let earlier = || right[..first].iter().map(|placed| placed.cells[0].0).collect();
    Some(WrongStep {
        call: right[first].locals.call(),
        number: Some(right[first].cells[0].1.into()),
        landed: landed.into_iter().map(|(cell, _)| cell).collect(),
        earlier: program.slip()?.part.is_numbering().then(earlier),
        certainty: Certainty::Certain,
    })
}
