//! From the programs that print a broken board to what can be said about its cause.

use std::collections::{HashMap, HashSet};

use super::hint::Hint;
use super::kind::HintKind;
use super::memo::Memo;
use super::wrong_step::{Certainty, WrongStep};
use super::{holes, symptom};
use crate::board::{FaultKind, Problem, Tiling};
use crate::diagnose::infer::model::{
    Effort, ModelProgram, PrintedBoard, RARITY_MARGIN, Search, SearchResult, Slip,
};
use crate::diagnose::infer::wording;

/// The largest side on which slips are looked for.
const LARGEST: usize = 1024;
/// The most causes that are named. If more fit, the likeliest is mostly false, and none is named.
const NAMED: usize = 2;
/// The most programs that are run again to see where they first go wrong.
const TRACED: usize = 12;

/// The causes that print the board, or else where it first goes wrong. With them come the programs
/// that print it, for other runs to choose among.
pub(super) fn hints(
    tiling: &Tiling,
    asked: Option<Problem>,
    memo: &Memo,
) -> (Vec<Hint>, Vec<ModelProgram>) {
    let has_right_shapes = tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    let (holes, mut closest) = (holes::candidates(tiling, asked), None);
    for &hole in &holes {
        let printed = PrintedBoard::new(&tiling.grid, hole);
        if let Some(hint) = symptom::plain_cause(&printed) {
            return (vec![hint], Vec::new());
        }
        let effort = match printed.side {
            side if side == 2 || side > LARGEST => Effort::NoSlip,
            _ if symptom::is_stray_cell(tiling, &printed) => Effort::NoSlip,
            // Colour codes are right as they are, so only a slip of the counter may explain them.
            // Cells that are left 0 among many numbers may look like tiles, but are no such code.
            _ if has_right_shapes
                && (printed.filler.is_none() || printed.distinct_labels <= printed.side) =>
            {
                Effort::Miscount
            }
            _ => Effort::AnySlip,
        };
        let mut found = memo.search(&printed, effort, holes.len());
        found.fits.retain(|fit| fit.slip().is_some_and(|slip| is_borne_out(slip, &printed)));
        let is_explained = !found.fits.is_empty();
        if is_explained || closest.is_none() {
            closest = Some((printed, found));
        }
        if is_explained {
            break;
        }
    }
    let Some((printed, SearchResult { fits, divergence })) = closest else {
        return Default::default();
    };
    let mut hints = causes(&printed, &fits);
    if hints.is_empty() && !has_right_shapes {
        let step = earliest_step(&printed, &fits)
            .or_else(|| symptom::first_wrong(tiling, &printed, divergence));
        let stray_call = || symptom::stray_call(tiling, &printed).filter(|_| fits.is_empty());
        hints.extend(symptom::squares(&printed).or_else(stray_call).map(|it| it.at(step.clone())));
        hints.extend(step.map(|step| symptom::hint(tiling, step)));
    }
    (hints, fits)
}

/// On a board with hardly a tile, nearly any slip fits. Only those are kept that would
/// print just such a board, as a stuck counter prints one number.
fn is_borne_out(slip: &Slip, printed: &PrintedBoard) -> bool {
    use HintKind::{BaseCaseMissing, CallMissing, CounterReset, CounterStuck};
    match (printed.distinct_labels, slip.kind()) {
        // A board that was never tiled is all 0 too.
        (..3, CounterStuck | CounterReset) => printed.filler.is_none(),
        (2, BaseCaseMissing | CallMissing) => true,
        (distinct_labels, _) => distinct_labels > 2,
    }
}

/// Those that are about as likely as the first.
pub(super) fn likely(fits: &[ModelProgram]) -> impl Iterator<Item = ModelProgram> {
    fits.iter().copied().take_while(|fit| fit.rarity() <= fits[0].rarity() + RARITY_MARGIN)
}

/// The likeliest slip of each kind that fits, unless they are too many to name.
pub(super) fn rivals(fits: &[ModelProgram]) -> Vec<&'static Slip> {
    let mut kinds = HashSet::new();
    let slips = likely(fits).filter_map(|fit| fit.slip());
    let rivals: Vec<_> = slips.filter(|slip| kinds.insert(slip.kind())).collect();
    if rivals.len() > NAMED { Vec::new() } else { rivals }
}

/// The cause that these programs agree on, or the two between which the board cannot decide. The
/// likeliest program comes first.
pub(super) fn causes(printed: &PrintedBoard, fits: &[ModelProgram]) -> Vec<Hint> {
    let (rivals, slips) = (rivals(fits), || likely(fits).filter_map(|fit| fit.slip()));
    if rivals.is_empty() {
        return Vec::new();
    }
    let step = earliest_step(printed, fits);
    Hint::alternatives(rivals.into_iter().map(|slip| {
        let alike = slips().filter(|other| other.kind() == slip.kind());
        wording::describe_slip(slip, &Vec::from_iter(alike)).at(step.clone())
    }))
}

/// The earliest tile at which one of the likely programs goes wrong. One that the board shows whole
/// is the last choice, since nothing that it wrote besides need be left.
fn earliest_step(printed: &PrintedBoard, fits: &[ModelProgram]) -> Option<WrongStep> {
    let mut search = Search::new(printed);
    let traced = likely(fits).take(if printed.side > 64 { 1 } else { TRACED });
    let steps: Vec<_> = traced.filter_map(|fit| wrong_step(&mut search, fit)).collect();
    let latest = steps.iter().filter_map(|step| step.number).max()?;
    let is_agreed = steps.iter().all(|step| step.number == Some(latest));
    let certainty = if is_agreed { Certainty::Certain } else { Certainty::AtOrBefore(latest) };
    let is_whole = |step: &WrongStep| {
        step.call.tile().into_iter().all(|cell| step.number == Some(printed.at(cell).into()))
    };
    let step = steps.into_iter().min_by_key(|step| (is_whole(step), step.number))?;
    Some(WrongStep { certainty, ..step })
}

/// The first call whose tile the program's slip changes.
fn wrong_step(search: &mut Search, program: ModelProgram) -> Option<WrongStep> {
    let mut written = HashMap::<u64, Vec<_>>::new();
    for placed in search.trace(program) {
        written.entry(placed.path).or_default().extend(placed.cells);
    }
    let right = search.trace(program.without_slip());
    let mut landed = Vec::new();
    let first = right.iter().position(|right| {
        landed = written.remove(&right.path).unwrap_or_default();
        landed.sort_unstable();
        landed.dedup();
        landed != right.cells
    })?;
    let earlier = || right[..first].iter().map(|placed| placed.cells[0].0).collect();
    Some(WrongStep {
        call: right[first].call,
        number: Some(right[first].cells[0].1.into()),
        landed: landed.into_iter().map(|(cell, _)| cell).collect(),
        earlier: program.slip()?.part.is_numbering().then(earlier),
        certainty: Certainty::Certain,
    })
}
