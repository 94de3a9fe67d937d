//! A recorded run, write by write.

use std::ops::Range;
use std::time::Duration;

use super::laid_out::Figure;
use super::snapshots::Snapshot;
use super::steps::Spot;
use super::style::{Animation, Style};
use crate::board::{Dialect, Grid, Label, Tiling};
use crate::diagnose::recording::{Finding, Recording, Replay};
use crate::draw::render;
use crate::error::Result;

/// Of a larger board, only the part around the finding is drawn, so that its labels can be read.
const SIDE: usize = 32;
const DELAY: Duration = Duration::from_millis(700);

impl Figure<'_> {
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
        let steps = 0..replay.steps.len();
        render::player_svg(&Self::of_replay(replay, steps, style, &Animation::default())?.scene)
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
            let spot = replay.finding.filter(|_| step == replay.stop).map(spot).unwrap_or_default();
            let caption = replay.steps[step].caption.clone();
            Snapshot { tiling: Tiling::new(grid, None), caption, spot }
        };

        let mut style = style.clone();
        (style.labels, style.axes) = (true, true);
        style.crop = style.crop.or(replay.focus(SIDE));
        let mut animation = animation.clone();
        animation.captions = true;
        animation.delay = animation.delay.or(Some(DELAY));
        let reference = problem.solve(Dialect::default());
        Self::of_snapshots(steps.map(snapshot).collect(), &reference, &style, &animation)
    }
}

fn spot(finding: &Finding) -> Spot {
    Spot {
        block: finding.missed.map(|call| call.region()),
        ringed: finding.missed.iter().flat_map(|call| call.tile()).collect(),
        hatched: finding.wrong_cells.clone(),
    }
}
