//! An animation with a board of its own in each frame.

use std::borrow::Cow;
use std::collections::HashMap;

use super::laid_out::Figure;
use super::steps::{Marks, Timeline};
use super::style::{Animation, Style};
use super::view::{MarkedFaults, View};
use crate::board::Tiling;
use crate::draw::colour::Rgb;
use crate::error::{Limit, Result};
use crate::limits;

/// One frame of [`Figure::from_snapshots`].
pub(crate) struct Snapshot {
    pub tiling: Tiling,
    pub caption: String,
    pub marks: Marks,
}

impl Figure<'_> {
    /// The boards are all of one size and share their labels, and their faults are not marked. A
    /// label keeps one colour, which is that of its tile in `model` if it ends up there.
    pub(crate) fn from_snapshots(
        snapshots: Vec<Snapshot>,
        model: &Tiling,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let (mut by_label, mut fills) = (HashMap::new(), Vec::new());
        for Snapshot { tiling, .. } in snapshots.iter().rev() {
            let own = style.colouring().fills(tiling, Some(model)).into_iter().enumerate();
            let kept =
                own.map(|(tile, fill)| *by_label.entry(tiling.label(tile).0).or_insert(fill));
            fills.push(kept.collect());
        }
        fills.reverse();
        Self::from_filled_snapshots(snapshots, fills, style, animation)
    }

    /// With the fills of each board's tiles.
    pub(super) fn from_filled_snapshots(
        snapshots: Vec<Snapshot>,
        fills: Vec<Vec<Rgb>>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        if snapshots.len() > limits::FRAMES {
            return Err(Limit::Frames(snapshots.len()).into());
        }
        let view = |(Snapshot { tiling, caption, marks }, fills)| {
            let mut timeline = Timeline::still(&tiling, style);
            timeline.captions = vec![caption];
            timeline.stop_at(0, Some(marks));
            let view = View::new(Cow::Owned(tiling), timeline, fills, style)?;
            Ok(View { marked_faults: MarkedFaults::Nothing, ..view })
        };
        let views = snapshots.into_iter().zip(fills).map(view).collect::<Result<_>>()?;
        Self::from_sequence(views, style, animation)
    }
}
