//! The places in a program that can each have a slip of their own.

use super::locals::Axis;
use crate::board::Quadrant;

/// The code for one quadrant, in the case that the hole is in another or the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    pub hole: Quadrant,
    pub quadrant: Quadrant,
}

/// A set of the sixteen branches, with a [`Branch::bit`] for each.
pub type Branches = u16;

/// Code that a slip may be in, and how unusual it is for a slip to be in just that.
pub type Scope = (Branches, u8);

impl Branch {
    /// Stands for all branches, in the parts that have none.
    pub const ONLY: Self = Self::own(Quadrant::TopLeft);
    pub const EVERY: Branches = Branches::MAX;

    /// The code for the quadrant that has the hole.
    pub const fn own(quadrant: Quadrant) -> Self {
        Self { hole: quadrant, quadrant }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..16).map(|bit| Self { hole: Quadrant::ALL[bit / 4], quadrant: Quadrant::ALL[bit % 4] })
    }

    pub fn has_hole(self) -> bool {
        self.hole == self.quadrant
    }

    pub fn bit(self) -> Branches {
        1 << (4 * self.hole as u16 + self.quadrant as u16)
    }

    /// Those that pass a test.
    pub fn set(test: impl Fn(Self) -> bool) -> Branches {
        Self::all().filter(|&branch| test(branch)).map(Self::bit).sum()
    }
}

/// The ways in which programs spell out their branches.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// One piece of code for all.
    Once,
    /// Code for all quadrants, for one, or for the two in one half.
    ByQuadrant,
    /// Code for all places of the hole, or for one.
    ByCase,
    /// A loop, four calls, four if/else blocks, or four calls for each of the hole's four places.
    ByCall,
    /// Code for one quadrant in one case, which is easily pasted and not adapted.
    ByBranch,
}

/// A block's four halves, each as an axis and 0 or 1.
const HALVES: [(Axis, i32); 4] = [(Axis::Row, 0), (Axis::Row, 1), (Axis::Col, 0), (Axis::Col, 1)];

impl Spelling {
    pub fn scopes(self) -> Vec<Scope> {
        let mut scopes = vec![(Branch::EVERY, 0)];
        match self {
            Self::Once => {}
            Self::ByQuadrant => {
                scopes.extend(Quadrant::ALL.map(|one| (Branch::set(|it| it.quadrant == one), 0)));
                let half =
                    |(axis, half): (Axis, i32)| Branch::set(|it| axis.half_of(it.quadrant) == half);
                scopes.extend(HALVES.map(|one| (half(one), 1)));
            }
            Self::ByCase => {
                scopes.extend(Quadrant::ALL.map(|one| (Branch::set(|it| it.hole == one), 1)));
            }
            Self::ByCall => return by_call(),
            Self::ByBranch => return Branch::all().map(|branch| (branch.bit(), 0)).collect(),
        }
        scopes
    }
}

/// Some quadrants in some cases, of which at most one is an unusual choice.
fn by_call() -> Vec<Scope> {
    let (mut cases, own) = (Spelling::ByCase.scopes(), Branch::set(Branch::has_hole));
    cases.extend([(own, 0), (!own, 0)]);
    let mut scopes = Vec::new();
    for (quadrants, of_quadrants) in Spelling::ByQuadrant.scopes() {
        let usual = cases.iter().filter(|(_, of_case)| of_quadrants == 0 || *of_case == 0);
        scopes.extend(usual.map(|(case, of_case)| (quadrants & case, of_quadrants + of_case)));
    }
    scopes.sort_by_key(|&(_, rarity)| rarity);
    scopes.sort_by_key(|&(branches, _)| branches);
    scopes.dedup_by_key(|(branches, _)| *branches);
    // Of two that fit, the narrower is the one that the board bears out.
    scopes.sort_by_key(|(branches, _)| branches.count_ones() as usize);
    scopes
}
