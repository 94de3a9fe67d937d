//! The pictures of what was found: what to mark on a board, what to say, and where a replay stops.

use std::ops::Range;
use std::time::Duration;

use crate::board::{Cell, Dialect, Grid, Label, Tiling};
use crate::diagnose::cause::{Hint, Report, WrongStep};
use crate::diagnose::recording::{Finding, Recording, Replay};
use crate::draw::figure::{
    Animation, ComparedBoard, Comparison, Figure, LastStep, Marks, Sequence, Snapshot, Style,
    TileOrder, check_style, fault_sentence, tiles_by_label,
};
use crate::error::{Result, capitalised};

/// Of a larger board, only the part around the finding is drawn, so that its labels can be read.
const SIDE: usize = 32;
const DELAY: Duration = Duration::from_millis(700);

impl<'a> Figure<'a> {
    /// What a report found: one sentence, and one place on the board beside the `expected` one.
    /// That is the first call that went wrong, or else the first fault. Other faults are quiet.
    pub fn of_report(
        report: &'a Report,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let (tiling, style) = (&report.tiling, &report.legible(style.clone()));
        let mut comparison = spotlit(report, expected, style);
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
                let marks = Marks { hatched: fault.cells.clone(), ..Marks::default() };
                comparison.output.marks = Some(marks);
            }
            let line =
                if is_hatched { format!("Hatched: {symptom}") } else { capitalised(symptom) };
            key = finding.is_some().then_some(line);
        }
        comparison.introduction = finding.or(symptom.as_deref().map(capitalised));
        let others = (tiling.fault_count() > 1 && comparison.output.marks.is_some())
            .then(|| "Other faults have thin outlines.".to_owned());
        let notes = Vec::from_iter(key.into_iter().chain(others));
        comparison.note = (!notes.is_empty()).then(|| notes.join(" "));
        Self::comparison(comparison, style)
    }

    /// The report's own board with its first wrong step marked, and no text, for a page that has
    /// its own.
    pub fn of_wrong_step(report: &'a Report, style: &Style) -> Result<Self> {
        Self::comparison(spotlit(report, None, style), style)
    }

    /// Like [`Self::animated`] for the report's board, but [`Sequence::Tiles`] stops at the first
    /// wrong step that the report found, and gives its cause. Where the output shows its writes,
    /// as a list does, that is [`Self::of_recording`], unless the animation asks for a tree or for
    /// several tiles in a frame.
    pub fn replay(report: &'a Report, style: &Style, animation: &Animation) -> Result<Self> {
        let tiling = &report.tiling;
        if style.no_marks || !matches!(animation.sequence, Sequence::Tiles { .. }) {
            return Self::animated(tiling, style, animation);
        }
        let is_replay = animation.sequence == Sequence::Tiles { per_frame: 1 } && !animation.tree;
        match report.recording.as_ref().zip(report.first_wrong.as_ref()) {
            Some((recording, finding)) if is_replay => {
                check_style(tiling, style, Some(animation))?;
                Self::of_recording(recording, Some(finding), style, animation)
            }
            _ if tiling.faults().is_empty() => Self::animated(tiling, style, animation),
            _ => {
                let order = up_to_wrong_tile(tiling, report.hints.first());
                Self::animated_in_order(tiling, Some(order), style, animation)
            }
        }
    }

    /// The board of a recorded run at the moment of its finding, or else at its end.
    pub fn of_finding(
        recording: &Recording,
        finding: Option<&Finding>,
        style: &Style,
    ) -> Result<Self> {
        let replay = Replay::new(recording, finding);
        Self::of_replay(&replay, replay.stop..replay.stop + 1, style, &Animation::default())
    }

    /// The writes of a recorded run, up to its finding. Of a long run, the last 300 are shown.
    pub fn of_recording(
        recording: &Recording,
        finding: Option<&Finding>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let replay = Replay::new(recording, finding);
        Self::of_replay(&replay, 0..replay.stop + 1, style, animation)
    }

    /// One SVG with all steps of a replay, for a player.
    pub(crate) fn svg_of_replay(replay: &Replay, style: &Style) -> Result<String> {
        Self::of_replay(replay, 0..replay.steps.len(), style, &Animation::default())?.player_svg()
    }

    fn of_replay(
        replay: &Replay,
        steps: Range<usize>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let Recording { problem, writes, .. } = replay.recording;
        let mut blank = Grid::empty(problem.side(), problem.side());
        blank[problem.hole()] = Label::HOLE;
        // A label must mean the same on every board.
        writes.iter().for_each(|write| _ = blank.names.intern(&write.label));
        let snapshot = |step: usize| {
            let mut grid = blank.clone();
            for (cell, label) in replay.labels(step) {
                grid[cell] = grid.names.intern(label);
            }
            let finding = replay.finding.filter(|_| step == replay.stop);
            let marks = finding.map(finding_marks).unwrap_or_default();
            let caption = replay.steps[step].caption.clone();
            Snapshot { tiling: Tiling::new(grid, None), caption, marks }
        };

        let mut style = style.clone();
        (style.labels, style.axes) = (true, true);
        style.crop = style.crop.or(replay.focus(SIDE));
        let mut animation = animation.clone();
        animation.captions = true;
        animation.delay = animation.delay.or(Some(DELAY));
        let reference = problem.solve(Dialect::default());
        Self::from_snapshots(steps.map(snapshot).collect(), &reference, &style, &animation)
    }
}

fn finding_marks(finding: &Finding) -> Marks {
    Marks {
        framed: finding.missed.map(|call| call.region()),
        ringed: finding.missed.iter().flat_map(|call| call.tile()).collect(),
        hatched: finding.wrong_cells.clone(),
    }
}

/// The step's call, where its tile belongs, and where it went if that left a fault.
fn step_marks(step: &WrongStep, tiling: &Tiling) -> Marks {
    Marks {
        framed: Some(step.call.region()),
        ringed: if step.is_in_place() { Vec::new() } else { step.call.tile().into() },
        hatched: if tiling.faults().is_empty() { Vec::new() } else { step.culprits() },
    }
}

/// The boards of a report, with its first wrong step marked if that is known.
fn spotlit<'a>(report: &'a Report, expected: Option<&'a Tiling>, style: &Style) -> Comparison<'a> {
    let mut comparison = Comparison::new(&report.tiling, expected, style);
    let step = report.hints.first().and_then(|hint| hint.step.as_ref());
    if let Some(step) = step.filter(|_| !style.no_marks) {
        let mut marks = step_marks(step, &report.tiling);
        // A program that took another cell for the hole makes other calls than the expected.
        let expected = comparison.expected.as_mut();
        if let Some(board) = expected.filter(|board| board.tiling.has_tile_of(step.call)) {
            // Each board then has one kind of mark: where the tile went, and where it belongs.
            spotlight(board, step, step_marks(step, board.tiling));
            marks.ringed.clear();
        }
        spotlight(&mut comparison.output, step, marks);
    }
    comparison
}

/// Leaves only the wrong step's tile in full colour: as it was written, or as it should be.
fn spotlight(board: &mut ComparedBoard, step: &WrongStep, marks: Marks) {
    let tiling = board.tiling;
    board.highlighted = Some(if tiling.faults().is_empty() {
        Vec::from_iter(tiling.owner(step.call.tile()[0]))
    } else {
        step.own_tiles(tiling)
    });
    board.marks = Some(marks);
}

/// The tiles of a faulty board in the order of their numbers, up to the first that is wrong.
fn up_to_wrong_tile(tiling: &Tiling, hint: Option<&Hint>) -> TileOrder {
    let mut order = tiles_by_label(tiling);
    // Cells that are merely left empty, as in an exam's question, are no reason to stop early.
    let is_misshapen = !tiling.faults.at_fault.is_empty();
    let hint = hint.filter(|hint| hint.kind.is_cause() || is_misshapen);
    let step = hint.and_then(|hint| hint.step.as_ref());
    let wrong = match step.and_then(|step| Some((step, step.earlier_tiles(tiling, &order)?))) {
        Some((step, earlier)) => {
            order = earlier;
            step.own_tiles(tiling)
        }
        None => {
            let is_faulty = |&tile: &usize| tiling.is_at_fault(tiling.tiles[tile].first());
            let mut rest = order.split_off(order.iter().position(is_faulty).unwrap_or(order.len()));
            let label = rest.first().map(|&tile| tiling.label(tile));
            rest.retain(|&tile| Some(tiling.label(tile)) == label);
            rest
        }
    };
    let why = hint.map(Hint::sentence).or_else(|| first_fault(tiling, &wrong));
    let key = hint.and_then(|hint| hint.key(tiling));
    let caption = format!(
        "{} {}",
        key.as_deref().unwrap_or("It goes wrong at or before this step."),
        why.unwrap_or_default()
    );
    let last_step = LastStep {
        tiles: wrong,
        caption,
        call: step.map(|step| step.call),
        marks: step.map(|step| step_marks(step, tiling)),
    };
    TileOrder { tiles: order, last_step: Some(last_step) }
}

/// The fault of these tiles, or else the board's first.
fn first_fault(tiling: &Tiling, tiles: &[usize]) -> Option<String> {
    let is_there = |cell| tiling.owner(cell).is_some_and(|tile| tiles.contains(&tile));
    let own = tiling.faults().iter().position(|fault| fault.cells.iter().copied().any(is_there));
    let index = own.unwrap_or(0);
    Some(fault_sentence(index, tiling.faults().get(index)?))
}

impl Report {
    /// The largest side of a board whose figure gets labels without a crop.
    pub const LABELLED_SIDE: usize = 32;

    /// The style with what the messages speak of: indices and, where they fit, labels.
    pub fn legible(&self, mut style: Style) -> Style {
        style.axes = true;
        style.labels |= style.crop.is_some() || self.focus(Self::LABELLED_SIDE).is_none();
        style
    }

    /// A crop of at most `side` × `side` cells around the call that goes wrong, or else the first
    /// fault or the hole. `None` if the whole board is that small.
    pub fn focus(&self, side: usize) -> Option<[Cell; 2]> {
        let tiling = &self.tiling;
        let fault = tiling.faults().iter().find_map(|fault| fault.cells.first().copied());
        let call = self.hints.first().and_then(|hint| hint.call);
        let call = call.map(|call| Cell::new(call.top + call.size / 2, call.left + call.size / 2));
        let centre = call.or(fault).or(tiling.hole()).unwrap_or(Cell::new(0, 0));
        centre.window(side.max(1), [tiling.rows(), tiling.cols()])
    }
}
