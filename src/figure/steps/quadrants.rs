//! Refusing what follows the recursion, for a board that is not meant to have quadrants.

use crate::board::Tiling;
use crate::colour::Palette;
use crate::error::{Diagnostic, Error, Result, Setting};
use crate::figure::style::{Animation, Sequence, Style};

/// A board that should be 2^n × 2^n and isn't has a fault. Its steps are still drawn, to show that.
pub(in crate::figure) fn check_quadrants(
    tiling: &Tiling,
    style: &Style,
    animation: Option<&Animation>,
) -> Result<()> {
    const OTHER: &str = "use another sequence, such as `tiles`";
    const OMIT: &str = "draw this one without";
    let sequence = animation.map(|animation| animation.sequence);
    let lacks_blocks = tiling.grid.any_shape && tiling.grid.proper_side().is_none();
    let lacks_calls = tiling.problem().is_none() || tiling.has_outside();
    let lacks_steps = tiling.grid.any_shape && lacks_calls;
    let (what, needs_hole, advice) = match sequence {
        Some(Sequence::Proof { .. }) if lacks_steps => ("the steps of the proof", true, OTHER),
        Some(Sequence::Calls) if lacks_steps => ("recursive calls", true, OTHER),
        Some(Sequence::Levels) if lacks_blocks => ("recursion levels", false, OTHER),
        _ if lacks_calls && animation.is_some_and(|animation| animation.tree) => {
            ("a recursion tree", true, OMIT)
        }
        _ if lacks_calls && style.pretend_holes => ("pretend holes", true, OMIT),
        _ if lacks_blocks && style.dividers > 0 => ("dividers", false, OMIT),
        _ if lacks_blocks
            && (style.levels.is_some_and(|levels| levels > 0)
                || style.palette == Palette::Level) =>
        {
            ("recursion levels", false, OMIT)
        }
        _ => return Ok(()),
    };
    let hole = if needs_hole { " with one hole" } else { "" };
    let cause = Diagnostic::new(format!("only a 2^n × 2^n board{hole} has {what}"));
    Err(Error::Unsupported(match advice {
        OTHER => cause.or_set(Setting::Sequence, advice),
        _ => cause.or(advice),
    }))
}
