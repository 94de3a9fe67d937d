//! Causes in words that fit any language and any variable names.

use super::model::{Axis, Branch, Edit, Part, Slip};
use crate::board::Quadrant;
use crate::diagnose::finding::Finding;

/// Ends a sentence that has these names in it.
macro_rules! with_names {
    ($sentence:literal) => {
        concat!(
            $sentence,
            ", where `top` and `left` are the block's first row and column, and `half` is half its side"
        )
    };
}

pub const CORNERS: &str =
    with_names!("Quadrants start at row `top` or `top + half` and column `left` or `left + half`");
pub const HALVES: &str =
    with_names!("The bottom half has `row >= top + half` and the right half `col >= left + half`");
pub const CENTRE: &str = with_names!(
    "The centre cells have the rows `top + half - 1` and `top + half`, and the columns \
     `left + half - 1` and `left + half`"
);

/// "a, b and c".
pub fn list_three([first, second, third]: [String; 3]) -> String {
    format!("{first}, {second} and {third}")
}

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
fn place(slip: &Slip) -> Option<String> {
    if slip.branches == Branch::set(Branch::has_hole) {
        return Some("the quadrant with the hole".into());
    }
    let quadrants = slip.quadrants();
    name(&quadrants)
        .map(|name| if quadrants.len() > 1 { format!("each quadrant of {name}") } else { name })
}

/// Where the hole must be for the slip to act, unless that is anywhere or goes without saying.
fn case(slip: &Slip) -> Option<String> {
    let holes = slip.cases();
    let is_written = matches!(slip.part, Part::Cell | Part::BaseCell);
    match holes.len() {
        3 if !is_written => Some("a block whose hole is in another quadrant".into()),
        _ => name(&holes).map(|place| format!("a block whose hole is in {place}")),
    }
}

/// What is known of a slip: no more than holds for all of its kind that fit the board as well.
struct Known<'a> {
    slip: &'a Slip,
    /// The quadrants whose code has it.
    place: Option<String>,
    is_everywhere: bool,
    edit: Option<Edit>,
}

/// The mistake and the advice.
type Words = (String, String);

fn words(mistake: impl Into<String>, advice: impl Into<String>) -> Words {
    (mistake.into(), advice.into())
}

pub fn describe_slip(slip: &Slip, alike: &[&Slip]) -> Finding {
    let share_a_branch = alike.iter().fold(slip.branches, |all, other| all & other.branches) != 0;
    let share_the_edit = alike.iter().all(|it| (it.edit, it.axis) == (slip.edit, slip.axis));
    let share_the_case = alike.iter().all(|it| case(it).is_none() || case(it) == case(slip));
    let known = Known {
        slip,
        place: place(slip).filter(|_| share_a_branch),
        is_everywhere: share_a_branch && place(slip).is_none(),
        edit: (share_a_branch && share_the_edit).then_some(slip.edit),
    };
    let (mistake, advice) = match slip.part {
        Part::FirstHole => known.first_hole(),
        Part::Half => words(
            "a recursive call changes the size that its caller uses",
            "Keep half the side in a local variable, not in a field or a global",
        ),
        Part::Call | Part::Origin | Part::Size | Part::Hole => known.recursive_call(),
        Part::Scan => {
            words("tile 0 is taken for empty cells", "Fill the board with a value that no tile has")
        }
        Part::Test => known.test(),
        Part::Base => known.base_case(),
        Part::Middle | Part::Centre | Part::Cell | Part::BaseCell => known.tile_cell(),
        Part::Increment | Part::BaseIncrement | Part::ReadCounter | Part::PassCounter => {
            known.counter()
        }
    };
    let hint = Finding::inferred(slip.kind(), mistake).with_advice(advice);
    match case(slip).filter(|_| share_a_branch && share_the_case) {
        Some(case) => hint.with_advice(format!("Look at the case of {case}")),
        None => hint,
    }
}

impl Known<'_> {
    /// "the call for the top-left quadrant", "each call" or "a call".
    fn the(&self, thing: &str) -> String {
        match &self.place {
            Some(place) => format!("the {thing} for {place}"),
            None => format!("{} {thing}", if self.is_everywhere { "each" } else { "a" }),
        }
    }

    /// What is wrong with the row or column, if that is known, and then the `rule`.
    fn correction(&self, rule: &str) -> String {
        let fault = match self.edit {
            Some(Edit::Plus(1)) => "is 1 too large",
            Some(Edit::Plus(_)) => "is 1 too small",
            Some(Edit::Halves(_)) => "is off by half the block's side",
            Some(Edit::NoOffset | Edit::HalfOffset) => "lacks the block's offset",
            Some(Edit::OtherVariable | Edit::OtherAxis | Edit::OtherStep | Edit::Transposed) => {
                "mixes up rows and columns"
            }
            Some(Edit::OtherHalf) => "is that of the quadrant across the middle",
            Some(Edit::Unreduced) => "is counted from the caller's corner",
            Some(Edit::RealHole) => "is that of the block's hole",
            Some(Edit::CentreCell) => "is that of a centre cell",
            Some(Edit::OwnCorner | Edit::ParentCorner) => "is that of a block's corner",
            _ => return rule.into(),
        };
        format!("The {} {fault}. {rule}", self.slip.axis.map_or("position", Axis::name))
    }

    fn first_hole(&self) -> Words {
        let fault = if self.slip.edit == Edit::OtherAxis {
            "has row and column swapped"
        } else {
            "is off by one"
        };
        words(
            format!("the first call's hole {fault}"),
            "Pass on the input's row and column as they are",
        )
    }

    fn recursive_call(&self) -> Words {
        const HOLES: &str = "The quadrant with the hole should get that hole unchanged, and each \
            other one the cell that the centre tile covers in it";
        let call = self.the("call");
        let gets = |what: &str, advice: &str| words(format!("{call} gets {what}"), advice);
        match (self.slip.part, self.edit, self.slip.axis) {
            (Part::Call, ..) => {
                let is_none_made = self.slip.branches == Branch::EVERY;
                words(
                    if is_none_made {
                        "no recursive call is made".into()
                    } else {
                        format!("{call} is left out")
                    },
                    "All four quadrants need one, wherever the hole is",
                )
            }
            (Part::Size, ..) => gets("the wrong size", "Pass half the block's side"),
            (Part::Origin, ..) => gets("the wrong corner", &self.correction(CORNERS)),
            (_, Some(Edit::RealHole), None) => gets("the real hole", HOLES),
            _ => gets("the wrong hole", &self.correction(HOLES)),
        }
    }

    fn test(&self) -> Words {
        let subject = self
            .place
            .as_ref()
            .map_or("the hole's quadrant".into(), |it| format!("a hole in {it}"));
        let mistake = format!("the test for {subject} is wrong");
        let detail = match self.edit {
            Some(Edit::Plus(1)) => "Look for `>` in place of `>=`, or `<=` in place of `<`",
            Some(Edit::Plus(-1) | Edit::AfterStart) => "Look for a bound that is off by one",
            Some(Edit::OtherCoordinate | Edit::OtherTest) => "Look for a row in place of a column",
            Some(Edit::Inverted) => "Look for a comparison the wrong way round",
            Some(Edit::Either) => "Look for \"or\" in place of \"and\"",
            _ => return words(mistake, self.correction(HALVES)),
        };
        words(mistake, format!("{detail}. {HALVES}"))
    }

    fn base_case(&self) -> Words {
        match self.slip.edit {
            Edit::Omitted => words(
                "the recursion stops too early",
                "Go on down to 2×2 blocks, and place a tile in each",
            ),
            _ => words(
                "the base case covers the cell that is already taken",
                "Leave out the block's hole, and compare it with rows and columns of the board, not \
                 of the 2×2 block",
            ),
        }
    }

    fn tile_cell(&self) -> Words {
        let tile = if self.slip.part == Part::BaseCell { "the base case's" } else { "a" };
        match self.edit {
            Some(Edit::AllFour) => words(
                "a tile covers all four centre cells",
                "Leave out the quadrant that has the hole",
            ),
            Some(Edit::Omitted) => {
                words(format!("{} is never written", self.the("tile cell")), CENTRE)
            }
            _ if self.slip.edit == Edit::NoOffset && self.is_everywhere => words(
                format!("{tile} tile is placed without its block's offset"),
                "Add the block's first row and column to each cell",
            ),
            _ if self.slip.part == Part::Middle => {
                words("a block's middle is miscomputed", self.correction(CENTRE))
            }
            _ => words(format!("{} is misplaced", self.the("tile cell")), self.correction(CENTRE)),
        }
    }

    fn counter(&self) -> Words {
        const ONCE: &str = "Move it once for each tile, as soon as the tile has its number";
        match (self.slip.part, self.slip.edit) {
            (_, Edit::AfterCalls) => {
                words("the counter moves only after the recursive calls", ONCE)
            }
            (_, Edit::Restarted) => words(
                "the counter is set back during the recursion",
                "Set it once, before the first call",
            ),
            (Part::BaseIncrement, _) => words("the base case does not move the counter", ONCE),
            (Part::Increment, _) => words("a tile does not move the counter", ONCE),
            (Part::ReadCounter, _) => words(
                "a tile reads the counter after it has moved on",
                "Save the tile's number in a local variable first",
            ),
            _ => words(
                format!("{} has its own copy of the counter", self.the("call")),
                "All calls must share one counter, or return it",
            ),
        }
    }
}
