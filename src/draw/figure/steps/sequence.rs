//! From a style and an animation to a timeline.

use super::captions;
use super::replay::TileOrder;
use super::timeline::{Divider, Timeline, root};
use crate::board::Tiling;
use crate::draw::figure::style::{Animation, Sequence, Style, levels_cut};
use crate::draw::scene::FrameRange;

impl Timeline {
    pub fn still(tiling: &Tiling, style: &Style) -> Self {
        let mut timeline = Self::new(tiling, FrameRange::ALWAYS);
        timeline.step(String::new());
        timeline.show_all_tiles();
        timeline.hide_deep_tiles(tiling, style);
        let divider =
            |level| Divider { block: tiling.grid.region(), level, life: FrameRange::ALWAYS };
        timeline.dividers = (1..=levels_cut(tiling, style.dividers)).map(divider).collect();
        timeline.apart = vec![FrameRange::ALWAYS; levels_cut(tiling, style.explode)];
        // As deep as the picture shows the recursion.
        let depth = match style.dividers {
            _ if !style.pretend_holes => 0,
            0 => style.levels.unwrap_or(1).max(1),
            dividers => dividers,
        };
        if tiling.problem().is_some() {
            timeline.mark_pretend_holes_to(tiling, root(tiling), depth.max(style.explode));
        }
        timeline
    }

    pub fn animated(
        tiling: &Tiling,
        order: Option<TileOrder>,
        style: &Style,
        animation: &Animation,
    ) -> Self {
        let mut timeline = Self::new(tiling, FrameRange::since(1));
        captions::opening(tiling).into_iter().for_each(|caption| _ = timeline.step(caption));
        match animation.sequence {
            Sequence::Proof { depth } => timeline.prove(tiling, root(tiling), depth, None),
            Sequence::Levels => timeline.by_level(tiling),
            Sequence::Tiles { per_frame } => timeline.replay(tiling, order, per_frame.max(1)),
            Sequence::Calls => timeline.by_call(tiling),
            Sequence::Holes => unreachable!("it has a still of another board in each frame"),
        }
        timeline.hide_deep_tiles(tiling, style);
        timeline.part(levels_cut(tiling, style.explode));
        let depth = if style.pretend_holes { usize::MAX } else { style.explode };
        if depth > 0 && tiling.problem().is_some() {
            timeline.mark_pretend_holes_in_time(tiling, root(tiling), depth);
        }
        if animation.no_dividers {
            timeline.dividers.clear();
        }
        timeline
    }

    /// Each level's blocks part when the first of them is split, or else with the level above, and
    /// rejoin in the last frame.
    fn part(&mut self, levels: usize) {
        let mut life = FrameRange { from: 2, to: self.captions.len() - 1 };
        for level in 1..=levels {
            let splits = self.dividers.iter().filter(|divider| divider.level == level);
            life.from = splits.map(|divider| divider.life.from).min().unwrap_or(life.from);
            self.apart.push(life);
        }
    }
}
