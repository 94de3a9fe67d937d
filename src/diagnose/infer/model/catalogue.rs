//! Every slip that the search knows, and how unusual each is.
//!
//! The tables list edits for each part of the algorithm. Each edit makes one slip for every set of
//! branches that a single piece of code may stand for, and for every axis. A slip's rarity is the
//! sum of its edit's and its scope's, where 0 is an everyday one.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::slip::Edit::{self, *};
use super::slip::{Axis, Branch, BranchSet, CodePart, Locals, Slip};
use crate::board::Quadrant;
use Branching::{ByBranch, ByCall, ByHole, ByQuadrant, Once};

/// The greatest rarity in the catalogue. A search's budget would seldom reach rarer slips.
pub(super) const MAX_RARITY: u8 = 2;

/// Edits, each with its rarity.
type Edits = &'static [(Edit, u8)];

/// A row of the tables: edits to one part, in programs that divide its code up in one way.
struct SlipFamily {
    part: CodePart,
    branching: Branching,
    /// What is added to the rarity of each edit.
    extra_rarity: u8,
    edits: &'static [Edits],
}

const fn family(part: CodePart, branching: Branching, edits: &'static [Edits]) -> SlipFamily {
    SlipFamily { part, branching, extra_rarity: 0, edits }
}

const fn rare_family(part: CodePart, branching: Branching, edits: &'static [Edits]) -> SlipFamily {
    SlipFamily { part, branching, extra_rarity: 1, edits }
}

/// What often goes wrong in any row or column that is computed.
const COMMON_ARITHMETIC: Edits =
    &[(Plus(1), 0), (Plus(-1), 0), (NoOffset, 0), (OtherVariable, 0), (OtherHalf, 0)];
/// What goes wrong there less often.
const RARE_ARITHMETIC: Edits = &[(Halves(1), 1), (Halves(-1), 1), (OtherAxis, 1)];

/// Slips that may be in the row, in the column or in both.
#[rustfmt::skip]
const FAMILIES_ON_AXES: &[SlipFamily] = &[
    family(CodePart::Origin, ByCall, &[COMMON_ARITHMETIC, RARE_ARITHMETIC, &[(CentreCell, 0)]]),
    // Most wrong holes print the same board as one of these.
    family(CodePart::Hole, ByCall, &[&[
        (RealHole, 0), (CentreCell, 0), (OtherHalf, 0), (NoOffset, 0), (OtherAxis, 1),
        (OtherVariable, 1), (OwnCorner, 1), (ParentCorner, 0), (Plus(1), 1), (Plus(-1), 1),
    ]]),
    family(CodePart::Hole, Once, &[&[(Unreduced, 0), (Transposed, 0)]]),
    family(CodePart::Hole, ByBranch, &[&[(OtherHalf, 0)]]),
    family(CodePart::Test, Once, &[&[(OtherTest, 0), (AfterStart, 1)]]),
    family(CodePart::Test, ByQuadrant, &[&[(OtherTest, 1)]]),
    family(CodePart::Cell, ByCall, &[COMMON_ARITHMETIC, RARE_ARITHMETIC]),
    family(CodePart::Cell, ByBranch, &[&[(OtherHalf, 0)]]),
    family(CodePart::Cell, Once, &[&[(OtherStep, 1)]]),
    family(CodePart::Centre, ByQuadrant, &[COMMON_ARITHMETIC, RARE_ARITHMETIC]),
    rare_family(CodePart::BaseCell, ByQuadrant, &[COMMON_ARITHMETIC]),
    family(CodePart::Middle, Once, &[COMMON_ARITHMETIC, RARE_ARITHMETIC, &[(HalfOffset, 0)]]),
    family(CodePart::Test, ByQuadrant, &[&[
        (Plus(1), 0), (Plus(-1), 0), (OtherCoordinate, 1), (Inverted, 1),
    ]]),
    family(CodePart::Test, Once, &[COMMON_ARITHMETIC, RARE_ARITHMETIC, &[(OtherCoordinate, 0)]]),
    rare_family(CodePart::Test, ByQuadrant, &[COMMON_ARITHMETIC, RARE_ARITHMETIC]),
];

/// Slips that are never on just one axis.
const FAMILIES_WITHOUT_AXIS: &[SlipFamily] = &[
    family(CodePart::FirstHole, Once, &[&[(OtherAxis, 0), (Plus(-1), 0), (Plus(1), 1)]]),
    family(CodePart::Half, Once, &[&[(Shared, 0)]]),
    family(CodePart::Scan, Once, &[&[(BlindToZero, 0)]]),
    family(CodePart::Test, ByQuadrant, &[&[(Either, 1)]]),
    family(CodePart::Cell, ByCall, &[&[(Omitted, 1)]]),
    family(CodePart::Cell, Once, &[&[(AllFour, 1)]]),
    family(CodePart::Call, ByCall, &[&[(Omitted, 0)]]),
    family(CodePart::Size, ByCall, &[&[(Halved, 1), (Plus(-1), 1)]]),
    family(CodePart::Base, Once, &[&[(Omitted, 0), (AllFour, 0), (NoOffset, 1)]]),
    family(CodePart::BaseCell, ByQuadrant, &[&[(Omitted, 1)]]),
    family(CodePart::Increment, ByHole, &[&[(Omitted, 0), (LastAgain, 0)]]),
    family(CodePart::Increment, Once, &[&[(AfterCalls, 1), (Restarted, 1)]]),
    family(CodePart::BaseIncrement, Once, &[&[(Omitted, 0), (LastAgain, 0)]]),
    family(CodePart::ReadCounter, ByQuadrant, &[&[(Current(-1), 0), (Current(0), 1)]]),
    family(CodePart::ReadCounter, Once, &[&[(Current(0), 0)]]),
    family(CodePart::PassCounter, ByQuadrant, &[&[(ByValue, 0)]]),
    family(
        CodePart::PassCounter,
        Once,
        &[&[(ByValuePlus(0), 1), (ByValuePlus(1), 1), (Restarted, 1)]],
    ),
];

/// Returns the slips of one rarity, in the order in which to try them.
pub(super) fn slips_with_rarity(rarity: u8) -> &'static [Slip] {
    static ALL_SLIPS: LazyLock<Vec<Slip>> = LazyLock::new(list_all_slips);
    let start = ALL_SLIPS.partition_point(|slip| slip.rarity < rarity);
    let end = ALL_SLIPS.partition_point(|slip| slip.rarity <= rarity);
    &ALL_SLIPS[start..end]
}

/// Expands the tables into slips, sorted by rarity.
fn list_all_slips() -> Vec<Slip> {
    let mut slips = Vec::new();
    for family in FAMILIES_ON_AXES {
        for axis in [Some(Axis::Row), Some(Axis::Col), None] {
            for mut slip in family.slips(axis) {
                slip.rarity += rarity_from_repetition(&slip);
                slips.push(slip);
            }
        }
    }
    for family in FAMILIES_WITHOUT_AXIS {
        slips.extend(family.slips(None));
    }
    slips.retain(|slip| slip.rarity <= MAX_RARITY);
    slips.sort_by_key(|slip| (slip.rarity, place_in_queue(slip.part)));

    // Some edits change nothing, and some have the same effect as another. Of those, only the
    // likeliest is kept, which the sort has put first.
    let mut seen = HashSet::new();
    slips.retain(|slip| match fingerprint(slip) {
        Some(fingerprint) => fingerprint != NO_EFFECT && seen.insert((slip.part, fingerprint)),
        None => true,
    });
    slips
}

/// Returns a key that puts the parts with the most slips last. If the budget runs out among them,
/// all other parts have then had their turn.
fn place_in_queue(part: CodePart) -> u8 {
    match part {
        CodePart::Hole => 3,
        CodePart::Origin => 2,
        CodePart::Cell => 1,
        _ => 0,
    }
}

impl SlipFamily {
    /// Returns a slip for each of the family's scopes and each of its edits.
    fn slips(&self, axis: Option<Axis>) -> Vec<Slip> {
        let edits = self.edits.concat();
        let mut slips = Vec::new();
        for scope in self.branching.scopes() {
            for &(edit, edit_rarity) in &edits {
                let rarity = scope.rarity + edit_rarity + self.extra_rarity;
                slips.push(Slip { part: self.part, edit, axis, branches: scope.branches, rarity });
            }
        }
        slips
    }
}

/// Returns how much rarer a slip is for having to be made in several expressions.
///
/// A `+ 1` on both axes takes two typos, and swapping the halves of all quadrants takes four.
/// Forgetting the offset on both axes is no rarer than on one, as it is a single misunderstanding.
fn rarity_from_repetition(slip: &Slip) -> u8 {
    const MISUNDERSTANDINGS: [Edit; 8] =
        [NoOffset, RealHole, CentreCell, OwnCorner, Unreduced, Transposed, OtherTest, OtherAxis];
    let mut rarity = 0;
    if slip.axis.is_none() && !MISUNDERSTANDINGS.contains(&slip.edit) {
        rarity += 1;
    }
    let is_in_most_branches = slip.branches.count_ones() as usize > Branch::COUNT / 2;
    if slip.edit == OtherHalf && is_in_most_branches && slip.part != CodePart::Hole {
        rarity += 2;
    }
    rarity
}

/// For each branch, how far a slip moves the row and the column of its part.
type Fingerprint = [[i32; 2]; Branch::COUNT];

const NO_EFFECT: Fingerprint = [[0; 2]; Branch::COUNT];

/// Returns what a slip does to a sample block, or `None` if its edit is no arithmetic. Two slips in
/// one part that have the same fingerprint are the same mistake, written in two ways.
fn fingerprint(slip: &Slip) -> Option<Fingerprint> {
    // The values are so far apart that no two different expressions are equal by chance.
    const SAMPLE: Locals = Locals {
        corner: [1000, 30_000],
        size: 200,
        half: 100,
        hole: [1017, 30_071],
        path: Locals::FIRST_CALL,
    };
    let computes_point = slip.part.writes_cell()
        || matches!(
            slip.part,
            CodePart::Origin
                | CodePart::Hole
                | CodePart::Centre
                | CodePart::Middle
                | CodePart::Test
        );
    let changes_logic = matches!(
        slip.edit,
        OtherCoordinate | OtherTest | AfterStart | Inverted | Either | Omitted | AllFour
    );
    if !computes_point || changes_logic {
        return None;
    }
    let mut fingerprint = NO_EFFECT;
    for (index, branch) in Branch::all().enumerate() {
        // The quadrant with the hole gets no cell of the tile, so there is none to misplace.
        let never_runs = slip.part.writes_cell() && branch.has_hole();
        if slip.is_in(branch) && !never_runs {
            fingerprint[index] = Axis::BOTH.map(|axis| slip.displacement(branch, axis, &SAMPLE));
        }
    }
    Some(fingerprint)
}

/// How finely programs divide the code of a part. That decides which branches can share a slip.
#[derive(Clone, Copy)]
enum Branching {
    /// One piece of code serves all branches.
    Once,
    /// There is code for all quadrants, for each one, or for the two in each half.
    ByQuadrant,
    /// There is code for all places of the hole, or for each one.
    ByHole,
    /// There is a loop, four calls, four `if`/`else` blocks, or four calls for each place of the
    /// hole.
    ByCall,
    /// There is code for each of the sixteen branches, which is easily pasted and not adapted.
    ByBranch,
}

/// The branches that one piece of code stands for.
#[derive(Clone, Copy)]
struct SlipScope {
    branches: BranchSet,
    /// How unusual it is for a slip to be in just these branches.
    rarity: u8,
}

impl SlipScope {
    const EVERYWHERE: Self = Self { branches: Branch::EVERY, rarity: 0 };

    fn usual(test: impl Fn(Branch) -> bool) -> Self {
        Self { branches: Branch::set_where(test), rarity: 0 }
    }

    fn unusual(test: impl Fn(Branch) -> bool) -> Self {
        Self { branches: Branch::set_where(test), rarity: 1 }
    }
}

impl Branching {
    fn scopes(self) -> Vec<SlipScope> {
        match self {
            Once => vec![SlipScope::EVERYWHERE],
            ByQuadrant => scopes_by_quadrant(),
            ByHole => scopes_by_hole(),
            ByCall => scopes_by_call(),
            ByBranch => Branch::all()
                .map(|branch| SlipScope { branches: branch.bit(), rarity: 0 })
                .collect(),
        }
    }
}

fn scopes_by_quadrant() -> Vec<SlipScope> {
    let mut scopes = vec![SlipScope::EVERYWHERE];
    for quadrant in Quadrant::ALL {
        scopes.push(SlipScope::usual(|branch| branch.quadrant == quadrant));
    }
    for axis in Axis::BOTH {
        scopes.push(SlipScope::unusual(|branch| !axis.is_in_second_half(branch.quadrant)));
        scopes.push(SlipScope::unusual(|branch| axis.is_in_second_half(branch.quadrant)));
    }
    scopes
}

fn scopes_by_hole() -> Vec<SlipScope> {
    let mut scopes = vec![SlipScope::EVERYWHERE];
    for hole in Quadrant::ALL {
        scopes.push(SlipScope::unusual(|branch| branch.hole == hole));
    }
    scopes
}

/// Returns the scopes that are some quadrants in some cases, such as "the top-left quadrant, when
/// it does not have the hole". The quadrants or the case may be unusual, but not both.
fn scopes_by_call() -> Vec<SlipScope> {
    let mut cases = scopes_by_hole();
    cases.push(SlipScope::usual(Branch::has_hole));
    cases.push(SlipScope::usual(|branch| !branch.has_hole()));

    let mut scopes = Vec::new();
    for quadrants in scopes_by_quadrant() {
        for case in &cases {
            if quadrants.rarity == 0 || case.rarity == 0 {
                scopes.push(SlipScope {
                    branches: quadrants.branches & case.branches,
                    rarity: quadrants.rarity + case.rarity,
                });
            }
        }
    }
    // Where two combinations give the same branches, the less rare one stays.
    scopes.sort_by_key(|scope| (scope.branches, scope.rarity));
    scopes.dedup_by_key(|scope| scope.branches);
    // Narrow scopes come first: of two that fit, the narrower is all that the board bears out.
    scopes.sort_by_key(|scope| scope.branches.count_ones());
    scopes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_the_real_hole_to_every_call_is_an_everyday_slip() {
        // In the hole's own quadrant the real hole is right, so the slip is in the other three.
        let other_quadrants = Branch::set_where(|branch| !branch.has_hole());
        let matching = slips_with_rarity(0).iter().filter(|slip| {
            slip.part == CodePart::Hole
                && slip.edit == RealHole
                && slip.axis.is_none()
                && slip.branches & other_quadrants == other_quadrants
        });
        assert_eq!(matching.count(), 1);
    }
}
