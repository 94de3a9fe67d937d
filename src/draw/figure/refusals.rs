//! Refuses a figure that asks for what its board does not have, such as the quadrants of a 5×7
//! board. Each refusal names a way out.

use super::animation::{Animation, Sequence};
use super::style::{Style, levels_cut};
use crate::board::Tiling;
use crate::draw::colour::Palette;
use crate::error::{Diagnostic, Error, Result, Setting};

/// Exploding this many levels makes 1024 pieces.
const DEEPEST_EXPLOSION: usize = 5;

/// The way out of most refusals.
const LEAVE_OUT: &str = "draw this one without";

/// Checks that a board has all that the style and the animation ask to see.
pub(crate) fn check_style(
    tiling: &Tiling,
    style: &Style,
    animation: Option<&Animation>,
) -> Result<()> {
    let refusal = animation
        .and_then(|animation| refuse_animation(tiling, animation))
        .or_else(|| refuse_zoom(tiling, style, animation?))
        .or_else(|| refuse_recursion_marks(tiling, style))
        .or_else(|| refuse_combination(tiling, style, animation));
    match refusal {
        Some(refusal) => Err(Error::Unsupported(refusal)),
        None => Ok(()),
    }
}

/// Refuses the steps or the tree of a recursion that the board can't have.
///
/// Sequences are refused only for boards that may have any shape. A board that should be
/// 2^n × 2^n and isn't has a fault, and its steps are still drawn to show that.
fn refuse_animation(tiling: &Tiling, animation: &Animation) -> Option<Diagnostic> {
    if tiling.grid.any_shape {
        let lacking = match animation.sequence {
            Sequence::Proof { .. } if !has_calls(tiling) => {
                Some("with one hole has the steps of the proof")
            }
            Sequence::Calls if !has_calls(tiling) => Some("with one hole has recursive calls"),
            Sequence::Levels if !has_quadrants(tiling) => Some("has recursion levels"),
            _ => None,
        };
        if let Some(lacking) = lacking {
            let action = "use another sequence, such as `tiles`";
            return Some(only_a_proper_board(lacking).or_set(Setting::Sequence, action));
        }
    }
    if animation.tree && !has_calls(tiling) {
        return Some(only_a_proper_board("with one hole has a recursion tree").or(LEAVE_OUT));
    }
    None
}

/// Refuses a zoom whose captions would not be true, or whose style is about the whole board.
fn refuse_zoom(tiling: &Tiling, style: &Style, animation: &Animation) -> Option<Diagnostic> {
    if animation.sequence != Sequence::Zoom {
        return None;
    }
    let follows_recursion = tiling.faults().is_empty()
        && tiling
            .problem()
            .is_some_and(|problem| problem.root().all(&mut |call| tiling.has_tile_of(call)));
    let cause = if !follows_recursion {
        "a zoom follows the recursion, and this board does not have the recursion's tiles"
    } else if style.explode > 0 {
        "a zoom shows one block at a time, so it can't also explode the board"
    } else if style.crop.is_some() {
        "a zoom chooses what is in view, so it can't also have a crop"
    } else if style.dimensions.is_some() {
        "dimensions mark the whole board's side, which a zoom does not always show"
    } else {
        return None;
    };
    Some(Diagnostic::new(cause).or_set(Setting::Zoom, "leave out the zoom"))
}

/// Refuses the parts of a style that show the recursion, on a board that has none.
fn refuse_recursion_marks(tiling: &Tiling, style: &Style) -> Option<Diagnostic> {
    if style.pretend_holes && !has_calls(tiling) {
        return Some(only_a_proper_board("with one hole has pretend holes").or(LEAVE_OUT));
    }
    if has_quadrants(tiling) {
        return None;
    }
    // A board of the wrong size keeps its dividers and levels, as they show where it is off.
    if tiling.grid.any_shape {
        if style.dividers > 0 {
            return Some(only_a_proper_board("has dividers").or(LEAVE_OUT));
        }
        if style.levels.is_some_and(|levels| levels > 0) || style.palette == Palette::Level {
            return Some(only_a_proper_board("has recursion levels").or(LEAVE_OUT));
        }
    }
    if style.dimensions.is_some() {
        return Some(only_a_proper_board("has dimensions to mark").or(LEAVE_OUT));
    }
    if style.explode > 0 {
        let cause = only_a_proper_board("has quadrants to explode");
        return Some(cause.or_set(Setting::Explode, LEAVE_OUT));
    }
    None
}

/// Refuses choices that don't go with each other, or with this board, whatever its shape.
fn refuse_combination(
    tiling: &Tiling,
    style: &Style,
    animation: Option<&Animation>,
) -> Option<Diagnostic> {
    if levels_cut(tiling, style.explode) > DEEPEST_EXPLOSION {
        let cause = Diagnostic::new("the board would explode into too many pieces");
        let action = format!("give a depth of {DEEPEST_EXPLOSION} or less");
        return Some(cause.or_set(Setting::Explode, action));
    }
    if style.dimensions.is_some() {
        let board = tiling.grid.region();
        // A crop that is off the board gets an error of its own when the board is laid out.
        let window = style.window(board.clone()).ok()?;
        if window != board {
            let cause = "dimensions mark the whole board's side, which a crop does not show";
            return Some(Diagnostic::new(cause).or_set(Setting::Crop, "leave out the crop"));
        }
    }
    if style.hole_label.is_some() && tiling.holes().is_empty() {
        return Some(Diagnostic::new("the board has no hole for the hole label").or(LEAVE_OUT));
    }
    if animation.is_some_and(|animation| animation.tree && animation.sequence == Sequence::Holes) {
        let cause = "`holes` shows finished tilings, which have no recursion tree beside them";
        let action = "use another sequence, such as `calls`";
        return Some(Diagnostic::new(cause).or_set(Setting::Sequence, action));
    }
    None
}

/// Returns whether the board is 2^n × 2^n, so that it can be halved down to single cells.
fn has_quadrants(tiling: &Tiling) -> bool {
    tiling.grid.proper_side().is_some()
}

/// Returns whether the recursion can run on the board, which needs a full square with one hole.
fn has_calls(tiling: &Tiling) -> bool {
    tiling.problem().is_some() && !tiling.has_outside()
}

/// Completes the sentence "only a 2^n × 2^n board …".
fn only_a_proper_board(ending: &str) -> Diagnostic {
    Diagnostic::new(format!("only a 2^n × 2^n board {ending}"))
}
