//! Searches for the model programs that print a broken board, and decides which of their slips may
//! be named as its cause.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use super::model::{Effort, ModelProgram, PrintedBoard, RARITY_MARGIN, Search, SearchResult, Slip};
use super::{Causes, holes, symptoms, wording};
use crate::board::{Cell, FaultKind, Problem, Tiling};
use crate::diagnose::finding::{Finding, FindingKind, rank_alternatives};
use crate::diagnose::judge::{self, Attempt, Certainty, WrongStep};

/// On a larger board, no slips are looked for.
const MAX_SEARCHED_SIDE: usize = 1024;
/// The most kinds of cause that are named. If more fit, even the likeliest is mostly false.
const MAX_NAMED: usize = 2;
/// The most programs that are run again to see where they first go wrong.
const MAX_TRACED: usize = 12;
/// Boards up to this side are small. A class has many equal ones, and they are quick to run again.
const SMALL_SIDE: usize = 64;

/// The results of the searches so far. Each depends on its key alone, so it makes no difference
/// which thread comes first.
#[derive(Debug, Default)]
pub(crate) struct SearchCache(Mutex<HashMap<(PrintedBoard, Effort, usize), SearchResult>>);

impl SearchCache {
    /// Searches a board with its share of the budget, as one of so many `searches`.
    fn search(&self, printed: &PrintedBoard, effort: Effort, searches: usize) -> SearchResult {
        let search = || Search::new(printed).share_budget(searches).run(effort);
        if printed.side > SMALL_SIDE {
            return search();
        }
        let results = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (printed.clone(), effort, searches);
        if let Some(result) = results().get(&key) {
            return result.clone();
        }
        // The lock is not held here, so that other threads can go on meanwhile.
        let result = search();
        results().insert(key, result.clone());
        result
    }
}

/// Returns the causes that print the board, or else where it first goes wrong.
pub(super) fn search(tiling: &Tiling, asked: Option<Problem>, cache: &SearchCache) -> Causes {
    let has_right_shapes = tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    let holes = holes::likely_holes(tiling, asked);
    // The first hole with which a slip fits is taken, or else the likeliest hole.
    let mut best = None;
    for &hole in &holes {
        let printed = PrintedBoard::new(&tiling.grid, hole);
        if let Some(finding) = symptoms::find_plain_cause(&printed) {
            return Causes { findings: vec![finding], suspects: Vec::new() };
        }
        let effort = choose_effort(tiling, &printed, has_right_shapes);
        let mut result = cache.search(&printed, effort, holes.len());
        result.fits.retain(|fit| fit.slip().is_some_and(|slip| is_borne_out(slip, &printed)));
        if !result.fits.is_empty() {
            best = Some((printed, result));
            break;
        }
        best.get_or_insert((printed, result));
    }
    let Some((printed, SearchResult { fits, divergence })) = best else {
        return Causes::default();
    };

    let mut findings = name_causes(&printed, &fits);
    if findings.is_empty() && !has_right_shapes {
        let step = earliest_wrong_step(&printed, &fits)
            .or_else(|| symptoms::find_wrong_step(tiling, &printed, divergence));
        let mut pattern = symptoms::find_filled_squares(&printed);
        if pattern.is_none() && fits.is_empty() {
            pattern = symptoms::find_stray_call(tiling, &printed);
        }
        findings.extend(pattern.map(|finding| finding.with_step(step.clone())));
        findings.extend(step.and_then(|step| symptoms::describe_step(tiling, step)));
    }
    Causes { findings, suspects: fits }
}

/// Decides which slips are worth trying on a board.
fn choose_effort(tiling: &Tiling, printed: &PrintedBoard, has_right_shapes: bool) -> Effort {
    // On 2×2 nearly any slip fits, so none would be named.
    if printed.side == 2
        || printed.side > MAX_SEARCHED_SIDE
        || symptoms::is_too_little_wrong(tiling, printed)
    {
        return Effort::NoSlip;
    }
    // Right shapes with few labels may be colour codes, which only a slip of the counter can explain.
    // With many labels, cells that were left at 0 may merely look like tiles.
    let may_have_bare_cells = printed.filler.is_some() && printed.distinct_labels > printed.side;
    if has_right_shapes && !may_have_bare_cells { Effort::Miscount } else { Effort::AnySlip }
}

/// Whether a slip that fits the board may be believed.
///
/// A board with one or two labels has hardly a tile, and nearly any slip fits it. Only those are kept
/// that print just such a board, as a stuck counter prints one number.
fn is_borne_out(slip: &Slip, printed: &PrintedBoard) -> bool {
    if printed.distinct_labels > 2 {
        return true;
    }
    match slip.kind() {
        // A board that was never tiled is all 0 too, so the one label must be no filler.
        FindingKind::CounterStuck | FindingKind::CounterReset => printed.filler.is_none(),
        FindingKind::BaseCaseMissing | FindingKind::CallMissing => printed.distinct_labels == 2,
        _ => false,
    }
}

/// Returns the programs that are about as likely as the first.
pub(super) fn likely_programs(fits: &[ModelProgram]) -> impl Iterator<Item = ModelProgram> {
    fits.iter().copied().take_while(|fit| fit.rarity() <= fits[0].rarity() + RARITY_MARGIN)
}

/// Returns the likeliest slip of each kind that fits, or none if the kinds are too many to name.
pub(super) fn nameable_slips(fits: &[ModelProgram]) -> Vec<&'static Slip> {
    let mut kinds = HashSet::new();
    let slips: Vec<&Slip> = likely_programs(fits)
        .filter_map(|fit| fit.slip())
        .filter(|slip| kinds.insert(slip.kind()))
        .collect();
    if slips.len() > MAX_NAMED { Vec::new() } else { slips }
}

/// Returns the cause that these programs agree on, or the two between which the board can't decide.
/// The programs must come in the order of their likelihood.
pub(super) fn name_causes(printed: &PrintedBoard, fits: &[ModelProgram]) -> Vec<Finding> {
    let named = nameable_slips(fits);
    if named.is_empty() {
        return Vec::new();
    }
    let step = earliest_wrong_step(printed, fits);
    let mut findings = Vec::new();
    for slip in named {
        let alike: Vec<&Slip> = likely_programs(fits)
            .filter_map(|fit| fit.slip())
            .filter(|other| other.kind() == slip.kind())
            .collect();
        findings.push(wording::describe_slip(slip, &alike).with_step(step.clone()));
    }
    rank_alternatives(&mut findings);
    findings
}

/// Returns the earliest step at which one of the likely programs goes wrong. It is called certain only
/// if they all go wrong at the same tile.
fn earliest_wrong_step(printed: &PrintedBoard, fits: &[ModelProgram]) -> Option<WrongStep> {
    let mut search = Search::new(printed);
    let traced = if printed.side > SMALL_SIDE { 1 } else { MAX_TRACED };
    let steps: Vec<WrongStep> = likely_programs(fits)
        .take(traced)
        .filter_map(|program| find_wrong_step(&mut search, program))
        .collect();
    let latest = steps.iter().filter_map(|step| step.number).max()?;
    let certainty = if steps.iter().all(|step| step.number == Some(latest)) {
        Certainty::Certain
    } else {
        Certainty::AtOrBefore(latest)
    };

    // A tile that the board shows whole is the last choice. Whatever else its step wrote has been
    // covered since, so a picture of it would show nothing wrong.
    let looks_right = |step: &WrongStep| {
        let mut cells = step.call.into_iter().flat_map(|call| call.tile());
        cells.all(|cell| step.number == Some(printed.at(cell).into()))
    };
    let step = steps.into_iter().min_by_key(|step| (looks_right(step), step.number))?;
    Some(WrongStep { certainty, ..step })
}

/// Runs a model program, and has the judge find the first step that its slip spoils.
///
/// The same program without the slip tells what each call was meant to place. The calls of the two
/// runs are matched by their path from the first call.
fn find_wrong_step(search: &mut Search, program: ModelProgram) -> Option<WrongStep> {
    let mut writes_by_path: HashMap<u64, Vec<(Cell, i32)>> = HashMap::new();
    for placed in search.trace(program) {
        writes_by_path.entry(placed.path).or_default().extend(placed.cells);
    }
    for writes in writes_by_path.values_mut() {
        writes.sort_unstable();
        writes.dedup();
    }
    let writes_for = |path: u64| writes_by_path.get(&path).into_iter().flatten().copied();

    let intended = search.trace(program.without_slip());
    let attempts = intended.iter().enumerate().map(|(time, tile)| {
        let due_number = tile.cells[0].1;
        Attempt {
            has_right_label: writes_for(tile.path).all(|(_, number)| number == due_number),
            ..Attempt::at_once(time, tile.call, writes_for(tile.path).map(|(cell, _)| cell))
        }
    });
    let time = judge::first_wrong_time(attempts)?;

    let tile = &intended[time];
    let mut step = WrongStep {
        call: Some(tile.call),
        number: Some(tile.cells[0].1.into()),
        landed: writes_for(tile.path).map(|(cell, _)| cell).collect(),
        ..WrongStep::default()
    };
    if program.slip()?.part.is_numbering() {
        // The numbers are wrong, so they can't tell which tiles came before.
        step.earlier = Some(intended[..time].iter().map(|tile| tile.cells[0].0).collect());
    }
    Some(step)
}
