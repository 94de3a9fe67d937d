//! From the programs that print a broken board to what can be said about its cause.

use std::collections::{HashMap, HashSet};

use super::model::{Effort, Match, Printed, Program, RARITY_MARGIN, Search, Slip};
use super::{Hint, HintKind, WrongStep, first_wrong, holes, wording};
use crate::board::{Call, FaultKind, Problem, Tiling};

/// The largest side on which slips are looked for.
const LARGEST: usize = 1024;
/// The most causes that are named as fitting about equally well.
const NAMED: usize = 3;

/// The causes that print the board, or else the first call that went wrong.
pub(super) fn hints(tiling: &Tiling, asked: Option<Problem>) -> Vec<Hint> {
    let has_right_shapes = tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    let mut first_wrong = None;
    for hole in holes::candidates(tiling, asked) {
        let mut printed = Printed::new(&tiling.grid, hole);
        // The fewer numbers there are, the more programs print them by chance.
        let effort = match printed.side {
            side if side > LARGEST => Effort::NoSlip,
            // Colour codes are right as they are, so only a slip of the counter may explain them.
            _ if has_right_shapes && tiling.hole() == Some(hole) => Effort::Miscount,
            side if side <= 4 || has_right_shapes => Effort::CommonSlip,
            _ if printed.variety < 10 => Effort::AnySlip,
            _ => Effort::TwoSlips,
        };
        let mut search = Search::new(&printed);
        let (mut fits, contradicted) = (search.run(effort), search.first_contradiction);
        if first_wrong.is_none() && !has_right_shapes {
            first_wrong = first_wrong::hint(tiling, &printed, contradicted);
        }
        if fits.is_empty()
            && effort >= Effort::AnySlip
            && has_strange_labels(tiling, &printed, contradicted)
        {
            printed.by = Match::Pattern;
            fits = Search::new(&printed).run(Effort::CommonSlip);
        }
        fits.retain(|fit| is_borne_out(fit, &printed));
        let rated: Vec<_> = fits.iter().map(|&fit| (fit, fit.rarity())).collect();
        let mut hints = explain(&printed, &rated);
        if !hints.is_empty() {
            hints[0].fits = fits;
            return hints;
        }
        first_wrong.iter_mut().for_each(|hint| hint.fits.append(&mut fits));
    }
    Vec::from_iter(first_wrong)
}

/// Whether the labels may be letters, or come from a counter that no program here has: correct
/// programs are `contradicted` at once or at a tile that is in its place, or labels are too many.
fn has_strange_labels(
    tiling: &Tiling,
    printed: &Printed,
    contradicted: Option<(Call, i32)>,
) -> bool {
    contradicted.is_none_or(|(call, _)| tiling.has_tile_of(call) || call.side == printed.side)
        || 2 * printed.variety > printed.side.pow(2)
}

/// On 2×2, or on a board with hardly a tile, nearly any slip fits. Only those are kept that would
/// print just such a board, as a stuck counter prints one number.
fn is_borne_out(fit: &Program, printed: &Printed) -> bool {
    use HintKind::{BaseCaseMissing, CallMissing, CounterPerCell, CounterReset, CounterStuck};
    match (printed.side, printed.variety, printed.by) {
        (2, ..) => kinds(fit) == [CounterPerCell],
        (_, variety, Match::Pattern) => variety > 4,
        (_, ..3, _) => match kinds(fit)[..] {
            // A board that was never tiled is all 0 too.
            [CounterStuck | CounterReset] => printed.filler.is_none(),
            [BaseCaseMissing | CallMissing] => printed.variety == 2,
            _ => false,
        },
        _ => true,
    }
}

fn kinds(program: &Program) -> Vec<HintKind> {
    let mut kinds: Vec<_> = program.slips().map(Slip::kind).collect();
    kinds.sort_by_key(|&kind| kind as usize);
    kinds.dedup();
    kinds
}

/// The causes that these programs agree on, or the few among which the board cannot decide. Each
/// comes with its rarity, the likeliest first.
pub(super) fn explain(printed: &Printed, fits: &[(Program, u8)]) -> Vec<Hint> {
    let Some(&(best, least)) = fits.first() else { return Vec::new() };
    let near = |rarity: u8| fits.iter().take_while(move |(_, own)| *own <= rarity + RARITY_MARGIN);
    let hint = |(program, rarity): (Program, u8), slip: &'static Slip| {
        let is_alike =
            |other: &&Slip| other.kind() == slip.kind() && program.slips().all(|own| own != *other);
        let alike: Vec<_> =
            near(rarity).flat_map(|(fit, _)| fit.slips()).filter(is_alike).collect();
        slip.kind().because(wording::sentence(slip, &alike)).at(wrong_step(printed, program, slip))
    };
    if best.slips().count() > 1 {
        // Of a pair, only a kind that all fitting pairs have is sure.
        let is_shared =
            |slip: &&Slip| fits.iter().all(|(fit, _)| kinds(fit).contains(&slip.kind()));
        let mut hints: Vec<_> =
            best.slips().filter(is_shared).map(|slip| hint((best, least), slip)).collect();
        hints.dedup_by(|second, first| second.message == first.message);
        return hints;
    }
    let mut seen = HashSet::new();
    let rivals: Vec<_> = near(least).filter(|(fit, _)| seen.insert(kinds(fit))).collect();
    // With more that are as likely, naming some would be a guess.
    let tied = rivals.iter().filter(|(_, rarity)| *rarity == least).count();
    let named = rivals.into_iter().take(if tied > NAMED { 0 } else { NAMED });
    Hint::alternatives(named.flat_map(|&fit| fit.0.slips().map(move |slip| hint(fit, slip))))
}

/// The first call whose tile the slip changes.
fn wrong_step(printed: &Printed, program: Program, slip: &'static Slip) -> Option<WrongStep> {
    let mut search = Search::new(printed);
    let mut written = HashMap::<u64, Vec<_>>::new();
    for placed in search.trace(program.mended().with(slip)) {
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
        number: (printed.by == Match::Numbers).then_some(right[first].cells[0].1.into()),
        landed: landed.into_iter().map(|(cell, _)| cell).collect(),
        earlier: slip.part.is_numbering().then(earlier),
    })
}
