//! Every slip that the search knows, and how unusual each is.
//!
//! A slip's rarity is the sum of its edit's and its scope's. 0 is an everyday one.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::branch::Spelling::{self, *};
use super::branch::{Branch, Branches};
use super::edit::Edit::{self, *};
use super::expression::{Axis, Expression};
use super::slip::{Part, Slip};

/// Rarer slips are left out: a budget would seldom reach them.
pub const RAREST: u8 = 2;

/// Edits with their rarities.
type Edits = &'static [(Edit, u8)];

/// What can go wrong in any row or column that is computed. The first five are the commonest.
#[rustfmt::skip]
const ARITHMETIC: Edits = &[
    (Plus(1), 0), (Plus(-1), 0), (NoOffset, 0), (OtherVariable, 0), (OtherHalf, 0),
    (Halves(1), 1), (Halves(-1), 1), (OtherAxis, 1),
];

/// Slips in the row, the column or both. The number is added to the edits' rarities.
#[rustfmt::skip]
const ON_AXES: &[(Part, Spelling, u8, &[Edits])] = &[
    (Part::Origin, ByCall, 0, &[ARITHMETIC, &[(CentreCell, 0)]]),
    // Most wrong holes print the same as one of these.
    (Part::Hole, ByCall, 0, &[&[
        (RealHole, 0), (CentreCell, 0), (OtherHalf, 0), (NoOffset, 0), (OtherAxis, 1),
        (OtherVariable, 1), (OwnCorner, 1), (ParentCorner, 0), (Plus(1), 1), (Plus(-1), 1),
    ]]),
    (Part::Hole, Once, 0, &[&[(Unreduced, 0), (Transposed, 0)]]),
    (Part::Hole, ByBranch, 0, &[&[(OtherHalf, 0)]]),
    (Part::Test, Once, 0, &[&[(OtherTest, 0), (AfterStart, 1)]]),
    (Part::Test, ByQuadrant, 0, &[&[(OtherTest, 1)]]),
    (Part::Cell, ByCall, 0, &[ARITHMETIC]),
    (Part::Cell, ByBranch, 0, &[&[(OtherHalf, 0)]]),
    (Part::Cell, Once, 0, &[&[(OtherStep, 1)]]),
    (Part::Centre, ByQuadrant, 0, &[ARITHMETIC]),
    (Part::BaseCell, ByQuadrant, 1, &[ARITHMETIC.split_at(5).0]),
    (Part::Middle, Once, 0, &[ARITHMETIC, &[(HalfOffset, 0)]]),
    (Part::Test, ByQuadrant, 0, &[&[
        (Plus(1), 0), (Plus(-1), 0), (OtherCoordinate, 1), (Inverted, 1),
    ]]),
    (Part::Test, Once, 0, &[ARITHMETIC, &[(OtherCoordinate, 0)]]),
    (Part::Test, ByQuadrant, 1, &[ARITHMETIC]),
    (Part::Scan, Once, 0, &[&[
        (NoOffset, 0), (OtherVariable, 1), (Plus(1), 1), (Plus(-1), 1), (Halved, 1),
    ]]),
];

/// Slips that have no axis.
#[rustfmt::skip]
const OTHERS: &[(Part, Spelling, Edits)] = &[
    (Part::FirstHole, Once, &[(OtherAxis, 0), (Plus(-1), 0), (Plus(1), 1)]),
    (Part::FirstSize, Once, &[(Halved, 1), (Plus(-1), 1)]),
    (Part::Half, Once, &[(Shared, 0), (Halved, 1), (Plus(-1), 1)]),
    (Part::Scan, Once, &[(BlindToZero, 0), (BlindToHole, 0)]),
    (Part::Test, ByQuadrant, &[(Either, 1)]),
    (Part::Cell, ByCall, &[(Omitted, 1)]),
    (Part::Cell, Once, &[(AllFour, 1)]),
    (Part::Call, ByCall, &[(Omitted, 0)]),
    (Part::Call, ByQuadrant, &[(WithCell, 0)]),
    (Part::Size, ByCall, &[(Halved, 1), (Plus(-1), 1), (Unhalved, 1), (Two, 1)]),
    (Part::Base, Once, &[(Omitted, 0), (AllFour, 0), (AtFour, 1)]),
    (Part::Base, Once, &[(DiagonalOnly, 1), (RealHole, 1), (NoOffset, 1), (OtherAxis, 1)]),
    (Part::BaseCell, ByQuadrant, &[(Omitted, 1)]),
    (Part::Increment, ByCase, &[(Omitted, 0), (LastAgain, 0)]),
    (Part::Increment, Once, &[(AfterCalls, 1), (Restarted, 1)]),
    (Part::BaseIncrement, Once, &[(Omitted, 0), (LastAgain, 0)]),
    (Part::ReadCounter, ByQuadrant, &[(Current(-1), 0), (Current(0), 1)]),
    (Part::ReadCounter, Once, &[(Current(0), 0)]),
    (Part::PassCounter, ByQuadrant, &[(ByValue, 0)]),
    (Part::PassCounter, Once, &[(ByValuePlus(0), 1), (ByValuePlus(1), 1), (Restarted, 1)]),
];

/// Those of one rarity, in the order in which to try them.
pub fn slips(rarity: u8) -> &'static [Slip] {
    static ALL: LazyLock<Vec<Slip>> = LazyLock::new(all);
    let before = |rarity| ALL.partition_point(|slip| slip.rarity < rarity);
    &ALL[before(rarity)..before(rarity + 1)]
}

fn all() -> Vec<Slip> {
    let mut slips = Vec::new();
    for &(part, spelling, more, edits) in ON_AXES {
        for axis in [Some(Axis::Row), Some(Axis::Col), None] {
            for slip in product(part, axis, spelling, &edits.concat()) {
                slips.push(Slip { rarity: slip.rarity + more + repetition(&slip), ..slip });
            }
        }
    }
    for &(part, spelling, edits) in OTHERS {
        slips.extend(product(part, None, spelling, edits));
    }

    slips.retain(|slip| slip.rarity <= RAREST);
    // Should the search be cut short, the parts with few slips have had their turn.
    slips.sort_by_key(|slip| match slip.part {
        Part::Hole => 3_u8,
        Part::Origin => 2,
        Part::Cell => 1,
        _ => 0,
    });
    slips.sort_by_key(|slip| slip.rarity);
    // Of two spellings of one slip, the likelier stays.
    let mut seen = HashSet::new();
    slips.retain(|slip| {
        effect(slip).is_none_or(|effect| !effect.is_empty() && seen.insert((slip.part, effect)))
    });
    slips
}

fn product(part: Part, axis: Option<Axis>, spelling: Spelling, edits: &[(Edit, u8)]) -> Vec<Slip> {
    let mut slips = Vec::new();
    for (branches, of_scope) in spelling.scopes() {
        for &(edit, of_edit) in edits {
            slips.push(Slip { part, edit, axis, branches, rarity: of_scope + of_edit });
        }
    }
    slips
}

/// How much rarer a slip is for being made in several expressions. `+ 1` on both axes takes two
/// edits, and swapping all halves four, while forgetting the offset is one thought.
fn repetition(slip: &Slip) -> u8 {
    let is_one_thought = matches!(
        slip.edit,
        NoOffset
            | RealHole
            | CentreCell
            | OwnCorner
            | Unreduced
            | Transposed
            | OtherTest
            | OtherAxis
    );
    let swaps_all_halves =
        slip.edit == OtherHalf && slip.branches.count_ones() > 8 && slip.part != Part::Hole;
    u8::from(slip.axis.is_none() && !is_one_thought) + 2 * u8::from(swaps_all_halves)
}

/// The expressions that a slip changes, and into what. `None` for an edit to something else.
fn effect(slip: &Slip) -> Option<Vec<(Branches, Axis, Expression)>> {
    let is_no_arithmetic = matches!(
        slip.edit,
        OtherCoordinate | OtherTest | AfterStart | Inverted | Either | Omitted | AllFour
    );
    let writes = matches!(slip.part, Part::Cell | Part::BaseCell);
    let computes =
        matches!(slip.part, Part::Origin | Part::Hole | Part::Centre | Part::Middle | Part::Test);
    if is_no_arithmetic || !writes && !computes {
        return None;
    }
    let mut changes = Vec::new();
    // The quadrant with the hole gets no cell, so there is none to misplace.
    for branch in Branch::all().filter(|&it| slip.is_in(it) && !(writes && it.has_hole())) {
        for axis in Axis::BOTH.into_iter().filter(|&axis| slip.changes(branch, axis)) {
            changes.push((branch.bit(), axis, slip.expression(branch, axis)));
        }
    }
    Some(changes)
}
