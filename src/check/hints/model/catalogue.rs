//! Every slip that the search knows, and how unusual each is.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::expression::{Axis, Expression};
use super::slip::{Branch, Edit, Edit::*, Part, Slip};
use crate::board::Quadrant;
use crate::sort::sort_by_rank;

/// Things with their rarity.
type Rated<T> = Vec<(T, u8)>;

pub fn slips(rarity: u8) -> &'static [Slip] {
    static ALL: LazyLock<Vec<Slip>> = LazyLock::new(all);
    let before = |rarity| ALL.partition_point(|slip| slip.rarity < rarity);
    &ALL[before(rarity)..before(rarity + 1)]
}

#[rustfmt::skip]
fn all() -> Vec<Slip> {
    let (anywhere, by_call, by_case) = (&[(u16::MAX, 0)][..], &by_call()[..], &by_case()[..]);
    let by_test = &by_quadrant()[..];
    let arithmetic = [
        (Plus(1), 0), (Plus(-1), 0), (NoOffset, 0), (OtherVariable, 0), (OtherHalf, 0),
        (Halves(1), 1), (Halves(-1), 1), (OtherAxis, 1), (Plus(2), 2), (Halves(-2), 2),
        (HalfOffset, 2), (OneForHalf, 2),
    ];
    let with = |more: &[(Edit, u8)]| [&arithmetic, more].concat();
    let mut slips = Vec::new();

    let mut on_axes = |part, scopes: &[(u16, u8)], edits: &[(Edit, u8)], rarity: u8| {
        for axis in [Some(Axis::Row), Some(Axis::Col), None] {
            slips.extend(product(part, axis, scopes, edits).map(|slip| {
                // Two edits at once are rare, unless they are one thought. Swapping halves takes four.
                let is_one = matches!(slip.edit, NoOffset | RealHole | CentreCell | OwnCorner | Unreduced | Transposed | OtherTest);
                let twice = axis.is_none() && !is_one && slip.edit != OtherAxis;
                let is_mirrored = slip.edit == OtherHalf && slip.branches.count_ones() > 8 && part != Part::Hole;
                Slip { rarity: slip.rarity + rarity + u8::from(twice) + 2 * u8::from(is_mirrored), ..slip }
            }));
        }
    };
    on_axes(Part::Origin, by_call, &with(&[(RealHole, 2), (CentreCell, 0)]), 0);
    // Most wrong holes print the same as one of these.
    on_axes(Part::Hole, by_call, &[(RealHole, 0), (CentreCell, 0), (OtherHalf, 0), (NoOffset, 0), (OtherAxis, 1), (OtherVariable, 1), (OwnCorner, 1), (ParentCorner, 0), (Plus(1), 1), (Plus(-1), 1)], 0);
    on_axes(Part::Hole, by_call, &arithmetic, 2);
    on_axes(Part::Hole, anywhere, &[(Unreduced, 0), (Transposed, 0)], 0);
    on_axes(Part::Hole, &one_branch(), &[(OtherHalf, 0)], 0);
    on_axes(Part::Test, anywhere, &[(OtherTest, 0), (AfterStart, 1)], 0);
    on_axes(Part::Test, by_test, &[(OtherTest, 1)], 0);
    on_axes(Part::Cell, by_call, &with(&[(RealHole, 2), (OwnCorner, 2)]), 0);
    on_axes(Part::Cell, &one_branch(), &[(OtherHalf, 0)], 0);
    on_axes(Part::Centre, by_test, &arithmetic, 0);
    on_axes(Part::BaseCell, by_test, &arithmetic[..5], 1);
    on_axes(Part::Middle, anywhere, &arithmetic, 0);
    on_axes(Part::Test, by_test, &[(Plus(1), 0), (Plus(-1), 0), (OtherCoordinate, 1), (Inverted, 1), (Omitted, 2)], 0);
    on_axes(Part::Test, anywhere, &with(&[(OtherCoordinate, 0)]), 0);
    on_axes(Part::Test, by_test, &arithmetic, 1);
    on_axes(Part::Scan, anywhere, &[(NoOffset, 0), (OtherVariable, 1), (Plus(1), 1), (Plus(-1), 1), (Halved, 1)], 0);

    let mut add = |part, scopes: &[(u16, u8)], edits: &[(Edit, u8)]| {
        slips.extend(product(part, None, scopes, edits));
    };
    add(Part::FirstHole, anywhere, &[(OtherAxis, 0), (Plus(-1), 0), (Plus(1), 1)]);
    add(Part::FirstSize, anywhere, &[(Halved, 1), (Plus(-1), 1)]);
    add(Part::Half, anywhere, &[(Shared, 0), (Halved, 1), (Plus(-1), 1), (Plus(1), 2)]);
    add(Part::Scan, anywhere, &[(BlindToZero, 0), (BlindToHole, 0)]);
    add(Part::Test, by_test, &[(Either, 1)]);
    add(Part::Cell, by_call, &[(Omitted, 1)]);
    add(Part::Cell, anywhere, &[(AllFour, 1)]);
    add(Part::Call, by_call, &[(Omitted, 0)]);
    add(Part::Call, by_test, &[(WithCell, 0)]);
    add(Part::Size, by_call, &[(Halved, 1), (Plus(-1), 1), (Plus(1), 2), (Unhalved, 1), (Two, 1)]);
    add(Part::Base, anywhere, &[(Omitted, 0), (AllFour, 0), (AtFour, 1), (WholeBoard, 1)]);
    add(Part::Base, anywhere, &[(DiagonalOnly, 1), (RealHole, 1), (NoOffset, 1), (OtherAxis, 1)]);
    add(Part::BaseCell, by_test, &[(Omitted, 1)]);
    add(Part::Count, by_case, &[(Omitted, 0), (LastAgain, 0)]);
    add(Part::Count, anywhere, &[(PerCell(0), 0), (PerCell(1), 1), (AfterCalls, 1), (Restarted, 1)]);
    add(Part::BaseCount, anywhere, &[(Omitted, 0), (LastAgain, 0), (PerCell(0), 0), (PerCell(1), 1)]);
    add(Part::Number, by_test, &[(Current(-1), 0), (Current(0), 1)]);
    add(Part::Number, anywhere, &[(Current(0), 0)]);
    add(Part::Counter, by_test, &[(ByValue, 0)]);
    add(Part::Counter, anywhere, &[(ByValuePlus(0), 1), (ByValuePlus(1), 1), (Restarted, 1)]);

    // Should the search be cut short, the parts with few slips have had their turn.
 let large_parts = [Part::Cell, Part::Origin, Part::Hole];
    sort_by_rank(&mut slips, |slip| (1..).zip(large_parts).find(|&(_, part)| part == slip.part).map_or(0_u8, |(turn, _)| turn));
    sort_by_rank(&mut slips, |slip| slip.rarity);
    let mut seen = HashSet::new();
    slips.retain(|slip| effect(slip).is_none_or(|effect| !effect.is_empty() && seen.insert((slip.part, effect))));
    slips
}

fn product<'a>(
    part: Part,
    axis: Option<Axis>,
    scopes: &'a [(u16, u8)],
    edits: &'a [(Edit, u8)],
) -> impl Iterator<Item = Slip> + 'a {
    scopes.iter().flat_map(move |&(branches, of_scope)| {
        let slip =
            move |&(edit, of_edit)| Slip { part, edit, axis, branches, rarity: of_scope + of_edit };
        edits.iter().map(slip)
    })
}

/// The expressions that a slip changes, by which two spellings of it are told to be one. `None`
/// for an edit to something else.
fn effect(slip: &Slip) -> Option<Vec<(u16, Axis, Expression)>> {
    let is_other = matches!(
        slip.edit,
        OtherCoordinate | OtherTest | AfterStart | Inverted | Either | Omitted | AllFour
    );
    let writes = matches!(slip.part, Part::Cell | Part::BaseCell);
    let places =
        matches!(slip.part, Part::Origin | Part::Hole | Part::Centre | Part::Middle | Part::Test);
    if is_other || !writes && !places {
        return None;
    }
    let branches =
        Branch::all().filter(|&branch| slip.is_in(branch) && !(writes && branch.has_hole()));
    let changes = branches.flat_map(|branch| Axis::BOTH.map(|axis| (branch, axis))).filter_map(
        |(branch, axis)| {
            let wrong = slip.expression(branch, axis);
            (wrong != slip.part.expression(branch, axis)).then_some((branch.bit(), axis, wrong))
        },
    );
    Some(changes.collect())
}

/// The board's four halves, each as an axis and 0 or 1.
const HALVES: [(Axis, i32); 4] = [(Axis::Row, 0), (Axis::Row, 1), (Axis::Col, 0), (Axis::Col, 1)];

/// The code for all quadrants, for one, or for the two in one half.
fn by_quadrant() -> Rated<u16> {
    let ones = Quadrant::ALL.map(|quadrant| (Branch::set(|branch| branch.quadrant == quadrant), 0));
    let twos =
        HALVES.map(|(axis, half)| (Branch::set(|branch| axis.half_of(branch.quadrant) == half), 1));
    [&[(u16::MAX, 0)][..], &ones, &twos].concat()
}

/// The code for one quadrant in one case, which is easily pasted and not adapted.
fn one_branch() -> Rated<u16> {
    Branch::all().map(|branch| (branch.bit(), 0)).collect()
}

/// The code for all places of the hole, or for one.
fn by_case() -> Rated<u16> {
    let cases = Quadrant::ALL.map(|hole| (Branch::set(|branch| branch.hole == hole), 1));
    [&[(u16::MAX, 0)][..], &cases].concat()
}

/// The ways in which programs spell out their calls: a loop, four calls, four if/else blocks, or
/// four calls for each of the hole's four places.
fn by_call() -> Rated<u16> {
    let own = Branch::set(Branch::has_hole);
    let mut cases = by_case();
    cases.extend([(own, 0), (!own, 0)]);
    cases.extend(
        HALVES.map(|(axis, half)| (Branch::set(|branch| axis.half_of(branch.hole) == half), 2)),
    );
    let mut scopes: Rated<u16> = Vec::new();
    for (quadrants, of_quadrants) in by_quadrant() {
        let usual = cases.iter().filter(|(_, of_case)| of_quadrants == 0 || *of_case == 0);
        scopes.extend(usual.map(|(case, of_case)| (quadrants & case, of_quadrants + of_case)));
    }
    sort_by_rank(&mut scopes, |&(_, rarity)| rarity);
    sort_by_rank(&mut scopes, |&(branches, _)| branches);
    scopes.dedup_by_key(|(branches, _)| *branches);
    // Of two that fit, the narrower is the one that the board bears out.
    sort_by_rank(&mut scopes, |(branches, _)| branches.count_ones() as usize);
    scopes
}
