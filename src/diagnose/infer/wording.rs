//! A slip in words that fit any language and any variable names: a short clause on the mistake,
//! and then what to change.
//!
//! Several slips of one kind mostly fit a board equally well. The words leave out the details on
//! which those differ, so "the call for the top-left quadrant" may become "a call".

use super::model::{Axis, Branch, CodePart, Edit, Slip};
use crate::board::Quadrant;
use crate::diagnose::finding::Finding;

/// Ends a sentence by saying what its variable names mean. It is a macro to give a constant.
macro_rules! explaining_names {
    ($sentence:literal) => {
        concat!(
            $sentence,
            ", where `top` and `left` are the block's first row and column, and `half` is half its side"
        )
    };
}

// These state what a correct program does.
pub const CORNERS: &str = explaining_names!(
    "Quadrants start at row `top` or `top + half` and column `left` or `left + half`"
);
const HALVES: &str = explaining_names!(
    "The bottom half has `row >= top + half` and the right half `col >= left + half`"
);
const CENTRE: &str = explaining_names!(
    "The centre cells have the rows `top + half - 1` and `top + half`, and the columns \
     `left + half - 1` and `left + half`"
);
const HOLES: &str = "The quadrant with the hole should get that hole unchanged, and each other one \
    the cell that the centre tile covers in it";
const COUNTER: &str = "Move it once for each tile, as soon as the tile has its number";

/// Joins three items as "a, b and c".
pub fn list_three([first, second, third]: [String; 3]) -> String {
    format!("{first}, {second} and {third}")
}

/// Words a slip, with only those details that also hold for the `look_alikes`: the slips of its
/// kind that fit the board about as well.
pub fn describe_slip(slip: &Slip, look_alikes: &[&Slip]) -> Finding {
    let details = AgreedDetails::new(slip, look_alikes);
    let words = details.words();
    let description = Finding::inferred(slip.kind(), words.mistake).with_advice(words.advice);
    match details.case {
        Some(case) => description.with_advice(format!("Look at the case of {case}")),
        None => description,
    }
}

/// The two things that are said of a slip.
struct SlipWords {
    /// A clause that follows "this is what happens when".
    mistake: String,
    /// A sentence on what to change.
    advice: String,
}

fn words(mistake: impl Into<String>, advice: impl Into<String>) -> SlipWords {
    SlipWords { mistake: mistake.into(), advice: advice.into() }
}

/// The details of a slip that all its look-alikes share.
struct AgreedDetails<'a> {
    slip: &'a Slip,
    /// The quadrants whose code has it, in words, if that is only some of them.
    quadrants: Option<String>,
    /// Whether it is in the code for all quadrants.
    is_everywhere: bool,
    /// Where the hole must be for it to act, in words.
    case: Option<String>,
    edit: Option<Edit>,
}

impl<'a> AgreedDetails<'a> {
    fn new(slip: &'a Slip, look_alikes: &[&Slip]) -> Self {
        let mut details =
            Self { slip, quadrants: None, is_everywhere: false, case: None, edit: None };
        let shared_branches =
            look_alikes.iter().fold(slip.branches, |shared, other| shared & other.branches);
        if shared_branches == 0 {
            // They are in different pieces of code, so nothing but their kind is known.
            return details;
        }
        details.quadrants = describe_quadrants(slip);
        details.is_everywhere = details.quadrants.is_none();

        if look_alikes.iter().all(|other| other.edit == slip.edit && other.axis == slip.axis) {
            details.edit = Some(slip.edit);
        }
        // A look-alike that acts in every case does not speak against this one's case.
        let case = describe_case(slip);
        let mut other_cases = look_alikes.iter().filter_map(|other| describe_case(other));
        if other_cases.all(|other_case| Some(other_case) == case) {
            details.case = case;
        }
        details
    }

    fn words(&self) -> SlipWords {
        match self.slip.part {
            CodePart::FirstHole => self.first_hole_words(),
            CodePart::Half => words(
                "a recursive call changes the size that its caller uses",
                "Keep half the side in a local variable, not in a field or a global",
            ),
            CodePart::Call | CodePart::Origin | CodePart::Size | CodePart::Hole => {
                self.recursive_call_words()
            }
            CodePart::Scan => words(
                "tile 0 is taken for empty cells",
                "Fill the board with a value that no tile has",
            ),
            CodePart::Test => self.quadrant_test_words(),
            CodePart::Base => self.base_case_words(),
            CodePart::Middle | CodePart::Centre | CodePart::Cell | CodePart::BaseCell => {
                self.tile_cell_words()
            }
            CodePart::Increment
            | CodePart::BaseIncrement
            | CodePart::ReadCounter
            | CodePart::PassCounter => self.counter_words(),
        }
    }

    fn first_hole_words(&self) -> SlipWords {
        let mistake = if self.slip.edit == Edit::OtherAxis {
            "the first call's hole has row and column swapped"
        } else {
            "the first call's hole is off by one"
        };
        words(mistake, "Pass on the input's row and column as they are")
    }

    fn recursive_call_words(&self) -> SlipWords {
        const ALL_FOUR: &str = "All four quadrants need one, wherever the hole is";
        let call = self.specify("call");
        match self.slip.part {
            CodePart::Call if self.slip.branches == Branch::EVERY => {
                words("no recursive call is made", ALL_FOUR)
            }
            CodePart::Call => words(format!("{call} is left out"), ALL_FOUR),
            CodePart::Size => {
                words(format!("{call} gets the wrong size"), "Pass half the block's side")
            }
            CodePart::Origin => {
                words(format!("{call} gets the wrong corner"), self.correction(CORNERS))
            }
            _ if self.edit == Some(Edit::RealHole) && self.slip.axis.is_none() => {
                words(format!("{call} gets the real hole"), HOLES)
            }
            _ => words(format!("{call} gets the wrong hole"), self.correction(HOLES)),
        }
    }

    fn quadrant_test_words(&self) -> SlipWords {
        let mistake = match &self.quadrants {
            Some(quadrants) => format!("the test for a hole in {quadrants} is wrong"),
            None => "the test for the hole's quadrant is wrong".to_string(),
        };
        let tip = match self.edit {
            Some(Edit::Plus(1)) => "Look for `>` in place of `>=`, or `<=` in place of `<`",
            Some(Edit::Plus(-1) | Edit::AfterStart) => "Look for a bound that is off by one",
            Some(Edit::OtherCoordinate | Edit::OtherTest) => "Look for a row in place of a column",
            Some(Edit::Inverted) => "Look for a comparison the wrong way round",
            Some(Edit::Either) => "Look for \"or\" in place of \"and\"",
            _ => return words(mistake, self.correction(HALVES)),
        };
        words(mistake, format!("{tip}. {HALVES}"))
    }

    fn base_case_words(&self) -> SlipWords {
        if self.slip.edit == Edit::Omitted {
            words(
                "the recursion stops too early",
                "Go on down to 2×2 blocks, and place a tile in each",
            )
        } else {
            words(
                "the base case covers the cell that is already taken",
                "Leave out the block's hole, and compare it with rows and columns of the board, not \
                 of the 2×2 block",
            )
        }
    }

    fn tile_cell_words(&self) -> SlipWords {
        let cell = self.specify("tile cell");
        if self.edit == Some(Edit::AllFour) {
            words("a tile covers all four centre cells", "Leave out the quadrant that has the hole")
        } else if self.edit == Some(Edit::Omitted) {
            words(format!("{cell} is never written"), CENTRE)
        } else if self.slip.edit == Edit::NoOffset && self.is_everywhere {
            let tile = if self.slip.part == CodePart::BaseCell {
                "the base case's tile"
            } else {
                "a tile"
            };
            words(
                format!("{tile} is placed without its block's offset"),
                "Add the block's first row and column to each cell",
            )
        } else if self.slip.part == CodePart::Middle {
            words("a block's middle is miscomputed", self.correction(CENTRE))
        } else {
            words(format!("{cell} is misplaced"), self.correction(CENTRE))
        }
    }

    fn counter_words(&self) -> SlipWords {
        match (self.slip.part, self.slip.edit) {
            (_, Edit::AfterCalls) => {
                words("the counter moves only after the recursive calls", COUNTER)
            }
            (_, Edit::Restarted) => words(
                "the counter is set back during the recursion",
                "Set it once, before the first call",
            ),
            (CodePart::BaseIncrement, _) => {
                words("the base case does not move the counter", COUNTER)
            }
            (CodePart::Increment, _) => words("a tile does not move the counter", COUNTER),
            (CodePart::ReadCounter, _) => words(
                "a tile reads the counter after it has moved on",
                "Save the tile's number in a local variable first",
            ),
            _ => words(
                format!("{} has its own copy of the counter", self.specify("call")),
                "All calls must share one counter, or return it",
            ),
        }
    }

    /// Says which of the four calls or cells is meant, as far as that is known. For the noun
    /// "call", it returns "the call for the top-left quadrant", "each call" or "a call".
    fn specify(&self, noun: &str) -> String {
        match &self.quadrants {
            Some(quadrants) => format!("the {noun} for {quadrants}"),
            None if self.is_everywhere => format!("each {noun}"),
            None => format!("a {noun}"),
        }
    }

    /// Says what is wrong with the row or the column, if that is known, and then states the `rule`.
    fn correction(&self, rule: &str) -> String {
        let predicate = match self.edit {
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
            _ => return rule.to_string(),
        };
        let subject = self.slip.axis.map_or("position", Axis::name);
        format!("The {subject} {predicate}. {rule}")
    }
}

/// Names the quadrants whose code has the slip. Returns `None` if it is in the code for all.
fn describe_quadrants(slip: &Slip) -> Option<String> {
    if slip.branches == Branch::set_where(Branch::has_hole) {
        return Some("the quadrant with the hole".to_string());
    }
    let quadrants = slip.quadrants();
    let area = name_area(&quadrants)?;
    if quadrants.len() > 1 { Some(format!("each quadrant of {area}")) } else { Some(area) }
}

/// Says where the hole must be for the slip to act. Returns `None` if it may be anywhere.
fn describe_case(slip: &Slip) -> Option<String> {
    let hole_quadrants = slip.hole_quadrants();
    // For a tile's cell this goes without saying, as the hole's quadrant never gets one.
    if hole_quadrants.len() == 3 && !slip.part.writes_cell() {
        return Some("a block whose hole is in another quadrant".to_string());
    }
    let area = name_area(&hole_quadrants)?;
    Some(format!("a block whose hole is in {area}"))
}

/// Names one quadrant or two that make a half, such as "the bottom half". Other sets have no name.
fn name_area(quadrants: &[Quadrant]) -> Option<String> {
    use Quadrant::{BottomLeft, BottomRight, TopLeft, TopRight};
    let half = match quadrants {
        [quadrant] => return Some(format!("the {} quadrant", quadrant.name())),
        [TopLeft, TopRight] => "top",
        [BottomLeft, BottomRight] => "bottom",
        [TopLeft, BottomLeft] => "left",
        [TopRight, BottomRight] => "right",
        _ => return None,
    };
    Some(format!("the {half} half"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrong_row_of_corner(quadrant: Quadrant, edit: Edit) -> Slip {
        let branches = Branch::set_where(|branch| branch.quadrant == quadrant);
        Slip { part: CodePart::Origin, edit, axis: Some(Axis::Row), branches, rarity: 0 }
    }

    #[test]
    fn details_on_which_look_alikes_differ_are_left_out() {
        let slip = wrong_row_of_corner(Quadrant::TopRight, Edit::Plus(1));
        let alone = AgreedDetails::new(&slip, &[]).words();
        assert_eq!(alone.mistake, "the call for the top-right quadrant gets the wrong corner");
        assert!(alone.advice.starts_with("The row is 1 too large. "));

        let other_edit = wrong_row_of_corner(Quadrant::TopRight, Edit::OtherHalf);
        let vaguer = AgreedDetails::new(&slip, &[&other_edit]).words();
        assert_eq!(vaguer.mistake, alone.mistake);
        assert_eq!(vaguer.advice, CORNERS);

        let other_call = wrong_row_of_corner(Quadrant::BottomLeft, Edit::Plus(1));
        let vaguest = AgreedDetails::new(&slip, &[&other_call]).words();
        assert_eq!(vaguest.mistake, "a call gets the wrong corner");
    }
}
