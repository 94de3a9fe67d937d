//! Refusing what a board does not have, such as quadrants where it is not meant to have any.

use super::style::{Animation, Sequence, Style, levels_cut};
use crate::board::Tiling;
use crate::draw::colour::Palette;
use crate::error::{Diagnostic, Error, Result, Setting};

/// That makes 1024 pieces.
const DEEPEST_EXPLOSION: usize = 5;

pub(crate) fn check(tiling: &Tiling, style: &Style, animation: Option<&Animation>) -> Result<()> {
    let refusal =
        of_shape(tiling, style, animation).or_else(|| of_choices(tiling, style, animation));
    refusal.map_or(Ok(()), |refusal| Err(Error::Unsupported(refusal)))
}

/// A board that should be 2^n × 2^n and isn't has a fault. Its steps are still drawn, to show that.
fn of_shape(tiling: &Tiling, style: &Style, animation: Option<&Animation>) -> Option<Diagnostic> {
    let lacks_side = tiling.grid.proper_side().is_none();
    let lacks_blocks = tiling.grid.any_shape && lacks_side;
    let lacks_calls = tiling.problem().is_none() || tiling.has_outside();
    let lacks_steps = tiling.grid.any_shape && lacks_calls;
    let has_levels =
        style.levels.is_some_and(|levels| levels > 0) || style.palette == Palette::Level;

    let cause = |what: &str| Diagnostic::new(format!("only a 2^n × 2^n board {what}"));
    let other =
        |what| cause(what).or_set(Setting::Sequence, "use another sequence, such as `tiles`");
    let omit = |what| cause(what).or("draw this one without");
    Some(match animation.map(|animation| animation.sequence) {
        Some(Sequence::Proof { .. }) if lacks_steps => {
            other("with one hole has the steps of the proof")
        }
        Some(Sequence::Calls) if lacks_steps => other("with one hole has recursive calls"),
        Some(Sequence::Levels) if lacks_blocks => other("has recursion levels"),
        _ if lacks_calls && animation.is_some_and(|animation| animation.tree) => {
            omit("with one hole has a recursion tree")
        }
        _ if lacks_calls && style.pretend_holes => omit("with one hole has pretend holes"),
        _ if lacks_blocks && style.dividers > 0 => omit("has dividers"),
        _ if lacks_blocks && has_levels => omit("has recursion levels"),
        _ if lacks_side && style.dimensions.is_some() => omit("has dimensions to mark"),
        _ if lacks_side && style.explode > 0 => {
            cause("has quadrants to explode").or_set(Setting::Explode, "draw this one without")
        }
        _ => return None,
    })
}

fn of_choices(tiling: &Tiling, style: &Style, animation: Option<&Animation>) -> Option<Diagnostic> {
    let board = tiling.grid.region();
    Some(if levels_cut(tiling, style.explode) > DEEPEST_EXPLOSION {
        Diagnostic::new("the board would explode into too many pieces")
            .or_set(Setting::Explode, format!("give a depth of {DEEPEST_EXPLOSION} or less"))
    } else if style.dimensions.is_some() && style.window(board.clone()).ok()? != board {
        Diagnostic::new("dimensions mark the whole board's side, which a crop does not show")
            .or_set(Setting::Crop, "leave out the crop")
    } else if style.hole_label.is_some() && tiling.holes().is_empty() {
        Diagnostic::new("the board has no hole for the hole label").or("draw this one without")
    } else if animation.is_some_and(|it| it.tree && it.sequence == Sequence::Holes) {
        Diagnostic::new("`holes` shows finished tilings, which have no recursion tree beside them")
            .or_set(Setting::Sequence, "use another sequence, such as `calls`")
    } else {
        return None;
    })
}
