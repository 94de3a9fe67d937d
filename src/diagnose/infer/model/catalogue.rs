//! Every slip that the search knows, and how unusual each is.
//!
//! A slip's rarity is the sum of its edit's and its scope's. 0 is an everyday one.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::branch::Branch;
use super::branch::Spelling::{self, *};
use super::edit::Edit::{self, *};
use super::locals::{Axis, Locals};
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
];

/// Slips that have no axis.
#[rustfmt::skip]
const OTHERS: &[(Part, Spelling, Edits)] = &[
    (Part::FirstHole, Once, &[(OtherAxis, 0), (Plus(-1), 0), (Plus(1), 1)]),
    (Part::Half, Once, &[(Shared, 0)]),
    (Part::Scan, Once, &[(BlindToZero, 0)]),
    (Part::Test, ByQuadrant, &[(Either, 1)]),
    (Part::Cell, ByCall, &[(Omitted, 1)]),
    (Part::Cell, Once, &[(AllFour, 1)]),
    (Part::Call, ByCall, &[(Omitted, 0)]),
    (Part::Size, ByCall, &[(Halved, 1), (Plus(-1), 1)]),
    (Part::Base, Once, &[(Omitted, 0), (AllFour, 0), (NoOffset, 1)]),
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
        effect(slip).is_none_or(|effect| effect != [0; 32] && seen.insert((slip.part, effect)))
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
    const ONE_THOUGHT: [Edit; 8] =
        [NoOffset, RealHole, CentreCell, OwnCorner, Unreduced, Transposed, OtherTest, OtherAxis];
    let is_one_thought = ONE_THOUGHT.contains(&slip.edit);
    let swaps_all_halves =
        slip.edit == OtherHalf && slip.branches.count_ones() > 8 && slip.part != Part::Hole;
    u8::from(slip.axis.is_none() && !is_one_thought) + 2 * u8::from(swaps_all_halves)
}

/// What a slip does to a block in which no two expressions are equal by chance. `None` for an edit
/// that is no arithmetic.
fn effect(slip: &Slip) -> Option<[i32; 32]> {
    const ANY: Locals =
        Locals { corner: [1000, 30_000], size: 200, half: 100, hole: [1017, 30_071], path: 1 };
    let writes = matches!(slip.part, Part::Cell | Part::BaseCell);
    let computes =
        matches!(slip.part, Part::Origin | Part::Hole | Part::Centre | Part::Middle | Part::Test);
    let is_logic = matches!(
        slip.edit,
        OtherCoordinate | OtherTest | AfterStart | Inverted | Either | Omitted | AllFour
    );
    let mut errors = [0; 32];
    for (branch, errors) in Branch::all().zip(errors.chunks_mut(2)) {
        // The quadrant with the hole gets no cell, so there is none to misplace.
        if slip.is_in(branch) && !(writes && branch.has_hole()) {
            errors.copy_from_slice(&Axis::BOTH.map(|axis| slip.error(branch, axis, &ANY)));
        }
    }
    ((writes || computes) && !is_logic).then_some(errors)
}
