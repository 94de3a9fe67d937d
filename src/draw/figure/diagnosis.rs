//! Showing what is wrong with a board, beside the expected one.

use super::composition::Composition;
use super::laid_out::Figure;
use super::refusals;
use super::steps::{Spot, fault_sentence};
use super::style::Style;
use super::view::{Marking, View};
use crate::board::{FaultKind, Tiling};
use crate::diagnose::cause::{Hint, Report, WrongStep};
use crate::error::{Result, capitalised};

impl<'a> Figure<'a> {
    /// What a report found: one sentence, and one place on the board beside the `expected` one.
    /// That is the first call that went wrong, or else the first fault. Other faults are quiet.
    pub fn of_report(
        report: &'a Report,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let (tiling, style) = (&report.tiling, &report.legible(style.clone()));
        let mut composition = spotlit(report, expected, style)?;
        let is_a_tiling = report.is_right_but_rejected() || report.other_problem().is_some();
        let fault = tiling.faults().first();
        let symptom = fault.map(|fault| format!("{}.", fault.message).replace('`', ""));
        let finding = match is_a_tiling {
            true => Some(report.headline().replace('`', "")),
            false => report.hints.first().filter(|_| fault.is_some()).map(Hint::sentence),
        };

        let mut key = report.key().filter(|_| !style.no_marks);
        if let (None, Some(fault), Some(symptom)) = (&key, fault, &symptom) {
            let is_hatched = !style.no_marks && !fault.cells.is_empty();
            if is_hatched {
                let spot = Spot { hatched: fault.cells.clone(), ..Spot::default() };
                composition.views[0].timeline.stop_at(0, Some(spot));
            }
            let line =
                if is_hatched { format!("Hatched: {symptom}") } else { capitalised(symptom) };
            key = finding.is_some().then_some(line);
        }
        composition.introduction = finding.or(symptom.as_deref().map(capitalised));
        let has_spot = composition.views[0].timeline.stop.is_some();
        let others = (tiling.fault_count() > 1 && has_spot)
            .then(|| "Other faults have thin outlines.".to_owned());
        let notes = Vec::from_iter(key.into_iter().chain(others));
        composition.note = (!notes.is_empty()).then(|| notes.join(" "));
        composition.into_figure(style)
    }

    /// The report's own board with its first wrong step marked, and no text, for a page that has
    /// its own.
    pub fn of_wrong_step(report: &'a Report, style: &Style) -> Result<Self> {
        spotlit(report, None, style)?.into_figure(style)
    }

    /// A board with its faults numbered and its sound tiles pale, beside the `expected` one.
    pub fn diagnosis(
        tiling: &'a Tiling,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let mut composition = side_by_side(tiling, expected, style)?;
        composition.captions.extend(fault_lines(tiling).filter(|_| expected.is_some()));
        composition.into_figure(style)
    }
}

fn side_by_side<'a>(
    tiling: &'a Tiling,
    expected: Option<&'a Tiling>,
    style: &Style,
) -> Result<Composition<'a>> {
    let view = |board: &'a Tiling, model, style: &Style| -> Result<View<'a>> {
        refusals::check(board, style, None)?;
        Ok(View {
            pale: sound_tiles(board, tiling),
            marking: Marking::All.unless_off(board, style),
            ..View::still(board, model, style)?
        })
    };
    let mut views = vec![view(tiling, expected, style)?];
    if let Some(expected) = expected {
        // A board of the wrong size may not have the cells of the crop.
        let crop = style.crop.filter(|_| style.window(expected.grid.region()).is_ok());
        let style = Style { crop, ..style.clone() };
        let [own, other] = [&views[0].window, &style.window(expected.grid.region())?]
            .map(|window| window.longer_side());
        // At one cell size, 8×8 would be a speck beside 256×256.
        if other <= 4 * own.max(8) && own <= 4 * other.max(8) {
            views.push(view(expected, None, &style)?);
        }
    }
    let headings = if views.len() > 1 { vec!["Output".into(), "Expected".into()] } else { vec![] };
    Ok(Composition { headings, ..Composition::of(views) })
}

/// The boards of a report, with its first wrong step marked if that is known.
fn spotlit<'a>(
    report: &'a Report,
    expected: Option<&'a Tiling>,
    style: &Style,
) -> Result<Composition<'a>> {
    let mut composition = side_by_side(&report.tiling, expected, style)?;
    let step = report.hints.first().and_then(|hint| hint.step.as_ref());
    if let Some(step) = step.filter(|_| !style.no_marks) {
        let mut spot = Spot::of(step, &report.tiling);
        // A program that took another cell for the hole makes other calls than the expected.
        let expected = composition.views.get_mut(1);
        if let Some(view) = expected.filter(|view| view.tiling.has_tile_of(step.call)) {
            // Each board then has one kind of mark: where the tile went, and where it belongs.
            spotlight(view, step, Spot::of(step, &view.tiling));
            spot.ringed.clear();
        }
        spotlight(&mut composition.views[0], step, spot);
    }
    Ok(composition)
}

/// Leaves only the wrong step's tile in full colour: as it was written, or as it should be.
fn spotlight(view: &mut View, step: &WrongStep, spot: Spot) {
    let tiling = &*view.tiling;
    let lit = if tiling.faults().is_empty() {
        Vec::from_iter(tiling.owner(step.call.tile()[0]))
    } else {
        step.own_tiles(tiling)
    };
    view.pale = vec![true; tiling.tiles.len()];
    lit.into_iter().for_each(|tile| view.pale[tile] = false);
    view.timeline.stop_at(0, Some(spot));
}

/// For each tile, whether `output` has it without a fault. Empty if no place in it is at fault.
fn sound_tiles(tiling: &Tiling, output: &Tiling) -> Vec<bool> {
    if output.faults.at_fault.is_empty() && !output.has_fault(FaultKind::Uncovered) {
        return Vec::new();
    }
    let is_sound = |tile| {
        tiling.twin_in(tile, output).is_some() && !output.is_at_fault(tiling.tiles[tile].first())
    };
    (0..tiling.tiles.len()).map(is_sound).collect()
}

/// A line for each of the first faults, so that the picture can be sent on its own.
fn fault_lines(tiling: &Tiling) -> Option<String> {
    const LISTED: usize = 4;
    let faults = tiling.faults().iter().enumerate().take(LISTED);
    let mut lines: Vec<String> =
        faults.map(|(index, fault)| fault_sentence(index, fault)).collect();
    let more = tiling.fault_count() - lines.len();
    lines.extend((more > 0).then(|| format!("And {more} more.")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}
