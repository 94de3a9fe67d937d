//! A slip in words that fit any language and any variable names.

mod detail;
mod scope;

use super::HintKind;
use super::model::{Edit, Part, Slip};
use scope::{call, case, place};

/// What happens and what to look for. It says no more than holds for the slips that are `alike`:
/// of the same kind, and fitting the board as well.
pub(super) fn sentence(slip: &Slip, alike: &[&Slip]) -> String {
    let share_a_branch = alike.iter().fold(slip.branches, |all, other| all & other.branches) != 0;
    let share_the_edit = alike.iter().all(|it| (it.edit, it.axis) == (slip.edit, slip.axis));
    let share_the_case = alike.iter().all(|it| case(it).is_none() || case(it) == case(slip));
    let text = match in_general(slip, share_a_branch) {
        Some(text) if !share_a_branch || !share_the_edit => text,
        _ => detail::sentence(slip),
    };
    match case(slip).filter(|_| share_a_branch && share_the_case) {
        Some(case) => format!("when {case}, {text}"),
        None => text,
    }
}

/// For a slip whose expression the board does not tell.
fn in_general(slip: &Slip, is_quadrant_known: bool) -> Option<String> {
    let call = if is_quadrant_known { call(slip) } else { "a recursive call".into() };
    Some(match slip.kind() {
        HintKind::ChildHole => {
            let is_real = slip.edit == Edit::RealHole && slip.axis.is_none();
            format!(
                "{call} gets the wrong hole{}. The quadrant with the hole should get that hole \
                 unchanged, and each other one the cell that the centre tile covers in it",
                if is_real { ", most likely the real one" } else { "" }
            )
        }
        HintKind::ChildOrigin => format!(
            "{call} gets the wrong corner. The bottom half starts at top + half, the right half \
             at left + half, and the others where their parent does"
        ),
        HintKind::QuadrantTest if slip.part == Part::Test => String::from(
            "a test for the hole's quadrant is wrong. The bottom half has row >= top + half, and \
             the right half column >= left + half: look for > in place of >=, a missing top or \
             left, or rows for columns",
        ),
        HintKind::CentreCell => {
            let place = place(slip).filter(|_| is_quadrant_known);
            format!(
                "a tile's cell{} is misplaced or left out. The centre cells have the rows top + \
                 half - 1 and top + half, and the columns left + half - 1 and left + half",
                place.map(|place| format!(" for {place}")).unwrap_or_default()
            )
        }
        _ => return None,
    })
}
