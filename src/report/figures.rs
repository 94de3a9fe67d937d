//! Turns a diagnosis into marks for `draw`: what to frame, ring and hatch on a board, what to say
//! beside it, and where a replay stops.

use std::ops::Range;
use std::time::Duration;

use crate::board::{Cell, Dialect, Tiling};
use crate::diagnose::{Diagnosis, Replay, WrongStep, numbers};
use crate::draw::figure::{
    Animation, ComparedBoard, Comparison, Figure, LastStep, Marks, Sequence, Snapshot, Style,
    TileOrder, check_style, fault_sentence, tiles_by_label,
};
use crate::error::{Diagnostic, Error, Result, capitalised};

/// How long each step of a recording is shown.
pub(super) const STEP_DELAY: Duration = Duration::from_millis(700);

impl Diagnosis {
    /// The largest side of a board whose labels can be read in a figure. Of a larger one, only a part
    /// is drawn with labels.
    pub const LABELLED_SIDE: usize = 32;

    /// Returns the corners of a crop of at most `side` × `side` cells, or `None` if the whole board is
    /// that small. It is around the call that goes wrong, or else the first fault or the hole.
    pub fn focus(&self, side: usize) -> Option<[Cell; 2]> {
        let tiling = &self.tiling;
        let call = self.first_wrong().and_then(|step| step.call);
        let call_centre = call.map(|call| {
            Cell::new(call.corner.row + call.side / 2, call.corner.col + call.side / 2)
        });
        let fault = tiling.faults().iter().find_map(|fault| fault.cells.first().copied());
        let centre = call_centre.or(fault).or(tiling.hole()).unwrap_or(Cell::new(0, 0));
        centre.window(side.max(1), [tiling.rows(), tiling.cols()])
    }

    /// Returns the style with what the messages speak of: indices and, where they fit, labels.
    pub fn legible_style(&self, mut style: Style) -> Style {
        style.axes = true;
        style.labels |= style.crop.is_some() || self.focus(Self::LABELLED_SIDE).is_none();
        style
    }
}

impl<'a> Figure<'a> {
    /// Draws what was found: one sentence, and one place on the board beside the `expected` one. That
    /// place is the first call that goes wrong, or else the first fault. Other faults are quiet.
    pub fn diagnosis(
        diagnosis: &'a Diagnosis,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let style = &diagnosis.legible_style(style.clone());
        let tiling = &diagnosis.tiling;
        let mut comparison = compare(diagnosis, expected, style);
        comparison.introduction = diagnosis.picture_sentence();

        let mut notes = Vec::new();
        if !style.no_marks
            && let Some(key) = diagnosis.key()
        {
            notes.push(key);
        } else if let Some(fault) = tiling.faults().first() {
            let symptom = format!("{}.", fault.message).replace('`', "");
            let is_hatched = !style.no_marks && !fault.cells.is_empty();
            if is_hatched {
                comparison.output.marks =
                    Some(Marks { hatched: fault.cells.clone(), ..Marks::default() });
            }
            if comparison.introduction.is_none() {
                comparison.introduction = Some(capitalised(&symptom));
            } else if is_hatched {
                notes.push(format!("Hatched: {symptom}"));
            } else {
                notes.push(capitalised(&symptom));
            }
        }
        if tiling.fault_count() > 1 && comparison.output.marks.is_some() {
            notes.push("Other faults have thin outlines.".into());
        }
        if !notes.is_empty() {
            comparison.note = Some(notes.join(" "));
        }
        Self::comparison(comparison, style)
    }

    /// Like [`Self::animated`] for the diagnosis's board, but [`Sequence::Tiles`] stops at the first
    /// wrong step and gives its cause.
    ///
    /// Where the output shows its steps, as a list does, those are played. An animation with a tree or
    /// with several tiles in a frame needs the final board's tiles, and plays them by their labels.
    pub fn replay(diagnosis: &'a Diagnosis, style: &Style, animation: &Animation) -> Result<Self> {
        let tiling = &diagnosis.tiling;
        if style.no_marks
            || tiling.faults().is_empty()
            || !matches!(animation.sequence, Sequence::Tiles { .. })
        {
            return Self::animated(tiling, style, animation);
        }
        let is_step_by_step =
            animation.sequence == Sequence::Tiles { per_frame: 1 } && !animation.tree;
        if is_step_by_step && diagnosis.recorded_finding().is_some() {
            check_style(tiling, style, Some(animation))?;
            return Self::recorded_steps(diagnosis, style, animation);
        }
        Self::animated_in_order(tiling, Some(tiles_up_to_wrong_step(diagnosis)), style, animation)
    }

    /// Animates the steps of a recorded run up to the one that goes wrong. Of a long run, the last 300
    /// are shown.
    ///
    /// # Errors
    /// If the diagnosis has no recording, or the style can't be drawn.
    pub fn recorded_steps(
        diagnosis: &Diagnosis,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let replay = require_replay(diagnosis)?;
        let animation = Animation { captions: true, ..animation.clone() };
        Self::replay_frames(&replay, 0..replay.stop + 1, style, animation)
    }

    /// Draws the board of a recorded run at the moment when it goes wrong, or else at its end.
    ///
    /// # Errors
    /// If the diagnosis has no recording, or the style can't be drawn.
    pub fn recorded_moment(diagnosis: &Diagnosis, style: &Style) -> Result<Self> {
        let replay = require_replay(diagnosis)?;
        let animation = Animation { captions: true, ..Animation::default() };
        Self::replay_frames(&replay, replay.stop..replay.stop + 1, style, animation)
    }

    /// Draws some frames of a replay, with labels and indices.
    pub(super) fn replay_frames(
        replay: &Replay,
        frames: Range<usize>,
        style: &Style,
        mut animation: Animation,
    ) -> Result<Self> {
        let mut snapshots = Vec::new();
        for frame in frames {
            let marks = match replay.wrong_step() {
                Some(step) if frame == replay.stop => recorded_marks(step),
                _ => Marks::default(),
            };
            snapshots.push(Snapshot {
                tiling: replay.board(frame),
                caption: replay.caption(frame).replace('`', ""),
                marks,
            });
        }
        let crop = style.crop.or(replay.focus(Diagnosis::LABELLED_SIDE));
        let style = Style { labels: true, axes: true, crop, ..style.clone() };
        animation.delay.get_or_insert(STEP_DELAY);
        let reference = replay.recording.problem.solve(Dialect::default());
        Self::from_snapshots(snapshots, &reference, &style, &animation)
    }
}

pub(super) fn require_replay(diagnosis: &Diagnosis) -> Result<Replay<'_>> {
    Replay::new(diagnosis).ok_or_else(|| {
        let cause = Diagnostic::new("the order of this run's writes is not known");
        Error::Unsupported(cause.or("draw its final board"))
    })
}

/// Returns the marks of a step on the board as it was at that moment.
pub(super) fn recorded_marks(step: &WrongStep) -> Marks {
    Marks {
        framed: step.call.map(|call| call.region()),
        ringed: step.call.iter().flat_map(|call| call.tile()).collect(),
        hatched: step.landed.clone(),
    }
}

/// Returns the marks of a step on a final board. A tile that is in its place needs no rings, and a
/// board without faults no hatching.
fn final_marks(step: &WrongStep, tiling: &Tiling) -> Marks {
    let mut marks = recorded_marks(step);
    if step.is_in_place() {
        marks.ringed.clear();
    }
    marks.hatched = if tiling.faults().is_empty() { Vec::new() } else { step.cells_at_fault() };
    marks
}

/// Returns the output beside the expected board, with the first wrong call marked if that is known.
pub(super) fn compare<'a>(
    diagnosis: &'a Diagnosis,
    expected: Option<&'a Tiling>,
    style: &Style,
) -> Comparison<'a> {
    let mut comparison = Comparison::new(&diagnosis.tiling, expected, style);
    if !style.no_marks
        && let Some(step) = diagnosis.first_wrong()
        && let Some(call) = step.call
    {
        let mut marks = final_marks(step, &diagnosis.tiling);
        // A program that took another cell for the hole makes calls that the expected board has not.
        if let Some(board) = &mut comparison.expected
            && board.tiling.has_tile_of(call)
        {
            // Each board then has one kind of mark: where the tile went, or where it belongs.
            spotlight(board, step, final_marks(step, board.tiling));
            marks.ringed.clear();
        }
        spotlight(&mut comparison.output, step, marks);
    }
    comparison
}

/// Leaves only the wrong step's tile in full colour: as it was written, or as it should be.
fn spotlight(board: &mut ComparedBoard, step: &WrongStep, marks: Marks) {
    let tiling = board.tiling;
    board.highlighted = Some(match step.call {
        Some(call) if tiling.faults().is_empty() => {
            tiling.owner(call.tile()[0]).into_iter().collect()
        }
        _ => remains_of_step(step, tiling),
    });
    board.marks = Some(marks);
}

/// Returns the pieces of a step's tile that are left on the final board. Where no number tells which
/// those are, it returns the tiles that are in its place.
fn remains_of_step(step: &WrongStep, tiling: &Tiling) -> Vec<usize> {
    step.cells_at_fault()
        .into_iter()
        .filter(|&cell| step.is_in_place() || numbers::shows(&tiling.grid, cell, step.number))
        .filter_map(|cell| tiling.owner(cell))
        .collect()
}

/// Returns the tiles of the final board that were placed before a step, if that is known.
fn tiles_before_step(step: &WrongStep, tiling: &Tiling) -> Option<Vec<usize>> {
    if let Some(cells) = &step.earlier {
        let mut is_listed = vec![false; tiling.tiles.len()];
        let mut tiles: Vec<usize> = cells.iter().filter_map(|&cell| tiling.owner(cell)).collect();
        tiles.retain(|&tile| !std::mem::replace(&mut is_listed[tile], true));
        return Some(tiles);
    }
    let own = step.number?;
    let mut tiles = tiles_by_label(tiling);
    tiles.retain(|&tile| {
        numbers::number(&tiling.grid, tiling.label(tile)).is_some_and(|number| number < own)
    });
    Some(tiles)
}

/// Returns the tiles of a faulty final board in the order of their labels, up to its wrong step.
fn tiles_up_to_wrong_step(diagnosis: &Diagnosis) -> TileOrder {
    let tiling = &diagnosis.tiling;
    // Cells that are merely left empty, as in an exam's question, are no reason to stop early.
    let has_bad_tiles = !tiling.faults.at_fault.is_empty();
    let hint = diagnosis.hints.first().filter(|hint| hint.kind.is_cause() || has_bad_tiles);
    let step = hint.and_then(|hint| hint.step.as_ref()).filter(|step| step.call.is_some());

    let (tiles, last_tiles) = if let Some(step) = step
        && let Some(earlier) = tiles_before_step(step, tiling)
    {
        (earlier, remains_of_step(step, tiling))
    } else {
        split_at_first_fault(tiling)
    };
    let key = step.and(diagnosis.key()).unwrap_or("It goes wrong at or before this step.".into());
    let reason = match hint {
        Some(hint) => hint.sentence(),
        None => describe_fault_of(&last_tiles, tiling),
    };
    let last_step = LastStep {
        tiles: last_tiles,
        caption: format!("{key} {reason}"),
        call: step.and_then(|step| step.call),
        marks: step.map(|step| final_marks(step, tiling)),
    };
    TileOrder { tiles, last_step: Some(last_step) }
}

/// Returns the tiles in the order of their labels up to the first that has a fault, and then the pieces
/// of that one.
fn split_at_first_fault(tiling: &Tiling) -> (Vec<usize>, Vec<usize>) {
    let mut tiles = tiles_by_label(tiling);
    let first_faulty =
        tiles.iter().position(|&tile| tiling.is_at_fault(tiling.tiles[tile].first()));
    let Some(first_faulty) = first_faulty else {
        return (tiles, Vec::new());
    };
    let label = tiling.label(tiles[first_faulty]);
    let mut pieces = tiles.split_off(first_faulty);
    pieces.retain(|&tile| tiling.label(tile) == label);
    (tiles, pieces)
}

/// Words the fault that these tiles have, or else the board's first. The board must have one.
fn describe_fault_of(tiles: &[usize], tiling: &Tiling) -> String {
    let is_on_tiles = |&cell: &Cell| tiling.owner(cell).is_some_and(|tile| tiles.contains(&tile));
    let faults = tiling.faults();
    let index = faults.iter().position(|fault| fault.cells.iter().any(is_on_tiles)).unwrap_or(0);
    fault_sentence(index, &faults[index])
}
