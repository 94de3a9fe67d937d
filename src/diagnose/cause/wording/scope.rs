//! Words for which branches have a slip.

use crate::board::Quadrant;
use crate::diagnose::cause::model::{Branch, Part, Slip};

/// "the top-left quadrant" or "the bottom half". `None` for all four.
fn name(quadrants: &[Quadrant]) -> Option<String> {
    match *quadrants {
        [one] => Some(format!("the {} quadrant", one.name())),
        [first, second] => {
            let shared = first.name().split('-').find(|word| second.name().contains(word))?;
            Some(format!("the {shared} half"))
        }
        _ => None,
    }
}

/// The quadrants whose code has the slip, unless all have.
pub(super) fn place(slip: &Slip) -> Option<String> {
    if slip.branches == Branch::set(Branch::has_hole) {
        return Some("the quadrant with the hole".into());
    }
    let quadrants = slip.quadrants();
    name(&quadrants)
        .map(|name| if quadrants.len() > 1 { format!("each quadrant of {name}") } else { name })
}

/// Where the hole must be for the slip to act, unless that is anywhere or goes without saying.
pub(super) fn case(slip: &Slip) -> Option<String> {
    let holes = slip.cases();
    let is_written = matches!(slip.part, Part::Cell | Part::BaseCell);
    match holes.len() {
        3 if !is_written => Some("a block whose hole is in another quadrant".into()),
        _ => name(&holes).map(|place| format!("a block whose hole is in {place}")),
    }
}
