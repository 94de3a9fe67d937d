//! Judges the comparisons by which a program tells where in a block its hole is.
//!
//! `row < bound` parts the rows before `bound` from the rest, and `row <= bound` does so one row
//! later. A right program parts them only at the block's edges and at its middle. Nothing else in
//! a run vouches for a test, because a wrong one gives the right outcome for most holes.

use super::flow::{Operator, SiteKind};
use super::origin::{CERTAIN, LIKELY, Origin, POSSIBLE, PROVEN};
use super::parameters::Parameters;
use super::search::WrongValue;
use super::{Write, position};
use crate::board::Call;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Soundness {
    /// It parts the block at an edge or at the middle.
    Right,
    /// It parts it elsewhere, and so puts the hole on the wrong side.
    Wrong,
    /// It parts it only at its edges, which is wrong unless another comparison finds the middle.
    Doubtful,
}

#[derive(Clone, Copy)]
pub(super) struct HoleComparison {
    /// It is 0 if the hole's row is compared, and 1 for its column.
    axis: usize,
    pub soundness: Soundness,
    /// Whether the hole is compared with one of the two rows or columns at the block's middle.
    pub has_central_bound: bool,
}

impl Parameters<'_> {
    /// Returns the first comparison of a call that puts the hole on the wrong side of the middle.
    pub fn find_wrong_comparison(&self, node: Option<usize>) -> Option<(usize, HoleComparison)> {
        let events = 0..self.recording.trace.flow.events.len();
        let judged: Vec<(usize, HoleComparison)> = events
            .filter(|&event| self.node_at(event) == node)
            .filter_map(|event| Some((event, self.judge_comparison(event)?)))
            .collect();
        let finds_middle = |axis: usize| {
            judged
                .iter()
                .any(|(_, other)| other.axis == axis && other.soundness == Soundness::Right)
        };
        let wrong = judged.iter().find(|(_, comparison)| match comparison.soundness {
            Soundness::Right => false,
            Soundness::Wrong => true,
            Soundness::Doubtful => !finds_middle(comparison.axis),
        });
        wrong.copied()
    }

    /// Finds where a call that looks on the board for its block's taken cell sees no difference
    /// between that and an empty one. Returns the test, and the write to the taken cell.
    pub fn find_overlooked_hole(&self, node: usize) -> Option<(usize, &Write)> {
        let recording = self.recording;
        let flow = &recording.trace.flow;
        let hole = position(self.blocks[node]?.hole);
        let write = recording
            .writes
            .iter()
            .find(|write| write.position == hole && write.event.is_some())?;
        let store_read_by = |test: usize| {
            let read = std::iter::once(&test).chain(&flow.events[test].operands);
            read.flat_map(|&operand| flow.copies(operand))
                .find(|&copy| flow.kind(copy) == SiteKind::Store)
        };
        let tests: Vec<usize> = (0..flow.events.len())
            .filter(|&event| flow.kind(event) == SiteKind::Comparison || flow.site(event).is_test)
            .filter(|&event| self.node_at(event) == Some(node))
            .collect();
        let &on_hole = tests.iter().find(|&&test| store_read_by(test) == write.event)?;
        let is_alike = |&other: &usize| {
            flow.events[other].site == flow.events[on_hole].site
                && flow.is_true(other) == flow.is_true(on_hole)
                && store_read_by(other).is_none()
        };
        if tests.iter().any(is_alike) { Some((on_hole, write)) } else { None }
    }

    pub fn compares_rightly(&self, event: usize) -> bool {
        self.judge_comparison(event)
            .is_some_and(|comparison| comparison.soundness == Soundness::Right)
    }

    /// Returns `None` for an event that is no comparison of a known block's hole with a number.
    pub fn judge_comparison(&self, event: usize) -> Option<HoleComparison> {
        let flow = &self.recording.trace.flow;
        if flow.kind(event) != SiteKind::Comparison {
            return None;
        }
        let node = self.node_at(event);
        let block = match node {
            Some(node) => self.blocks[node]?,
            None => self.block_without_recursion(event)?,
        };
        let operands = &flow.events[event].operands;
        let (place, axis) = operands.iter().enumerate().find_map(|(place, &operand)| {
            let axis = flow.copies(operand).find_map(|copy| match node {
                Some(node) => self.hole_axis(node, copy),
                None => self.input.hole.iter().position(|&read| read == Some(copy)),
            })?;
            Some((place, axis))
        })?;

        let operators = &flow.site(event).operators;
        let mut cuts = Vec::new();
        if place > 0 {
            let operator = mirrored(*operators.get(place - 1)?);
            cuts.push(cut(operator, flow.number(operands[place - 1])?)?);
        }
        if let Some(&bound) = operands.get(place + 1) {
            cuts.push(cut(*operators.get(place)?, flow.number(bound)?)?);
        }
        // The hole's own index tells how the program counts: from the board, the block, or 1.
        let hole = flow.number(operands[place])?;
        let offset = position(block.hole)[axis] - position(block.corner)[axis];
        let is_as_due = match (node, self.hole) {
            (Some(_), Some(slots)) => hole == self.due_hole(block, slots)[axis],
            _ => true,
        };
        if !is_as_due || block.side < 2 {
            return None;
        }
        let corner = hole - offset;
        let side = block.side as i64;
        let cuts: Vec<i64> = cuts.into_iter().map(|cut| cut - corner).collect();
        let mut bounds = operands.iter().filter(|&&bound| bound != operands[place]);
        let has_central_bound = bounds.any(|&bound| {
            flow.number(bound)
                .is_some_and(|bound| (side / 2 - 1..=side / 2).contains(&(bound - corner)))
        });
        Some(HoleComparison {
            axis,
            soundness: judge_cuts(&cuts, offset, side)?,
            has_central_bound,
        })
    }

    /// Returns the whole board for an event before the first tile, in a run that does not recur.
    fn block_without_recursion(&self, event: usize) -> Option<Call> {
        let recording = self.recording;
        // The first write may be the hole's mark.
        let second_write = recording.writes.get(1).and_then(|write| write.event);
        let is_first_tile = recording.problem.side() == 2 || second_write > Some(event);
        if self.tree.nodes.is_empty() && is_first_tile {
            Some(recording.problem.root())
        } else {
            None
        }
    }
}

impl Origin<'_> {
    /// Accuses a test of a call that is seen to mistake where the block's hole is. A program without
    /// a recursion has its first tile checked so.
    pub fn check_comparisons(&mut self, node: Option<usize>) {
        let parameters = self.parameters;
        if let Some((event, comparison)) = parameters.find_wrong_comparison(node) {
            // With a bound that is far from the middle, the operator is not what is wrong.
            let blames_bound =
                !comparison.has_central_bound && self.has_doubtful_input(event, false);
            self.accuse(event, if blames_bound { LIKELY } else { PROVEN });
            self.follow(
                event,
                &WrongValue::any(POSSIBLE),
                if blames_bound { PROVEN } else { LIKELY },
            );
        }
        if let Some((test, write)) = node.and_then(|node| parameters.find_overlooked_hole(node)) {
            let message = format!(
                "takes {} for an empty cell, though it has {}",
                write.short_place(),
                write.label
            );
            self.accuse_with(test, PROVEN, message);
            self.explain_board(LIKELY);
            let instead = "the test can't tell that from an empty cell".to_owned();
            self.explain_label(write, instead, LIKELY);
            // In `board[r][c] != EMPTY`, the edit may be where `EMPTY` is set.
            for &operand in &self.flow.events[test].operands {
                if self.flow.kind(operand) == SiteKind::Name {
                    self.accuse(self.flow.maker(operand), CERTAIN);
                }
            }
        }
    }
}

/// Returns the first index on the far side of `index OPERATOR bound`.
fn cut(operator: Operator, bound: i64) -> Option<i64> {
    match operator {
        Operator::Lt | Operator::GtE => Some(bound),
        Operator::LtE | Operator::Gt => Some(bound + 1),
        _ => None,
    }
}

/// Returns the operator that says the same with its operands swapped.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Lt => Operator::Gt,
        Operator::LtE => Operator::GtE,
        Operator::Gt => Operator::Lt,
        Operator::GtE => Operator::LtE,
        other => other,
    }
}

/// Judges where a comparison parts a block of this `side`. All indices count from its corner.
fn judge_cuts(cuts: &[i64], hole: i64, side: i64) -> Option<Soundness> {
    let half = side / 2;
    let is_right = match *cuts {
        // On 2×2 every cut is at an edge or the middle, but a lone cut at an edge is seldom meant.
        [cut] => cut == half || side > 2 && (cut == 0 || cut == side),
        [0, high] if high == side => return Some(Soundness::Doubtful),
        [low, high] => [(0, half), (half, side)].contains(&(low, high)),
        _ => return None,
    };
    if is_right {
        return Some(Soundness::Right);
    }
    let misleads = match *cuts {
        [cut] if (hole < cut) != (hole < half) && (cut == 0 || cut == side) => {
            return Some(Soundness::Doubtful);
        }
        [cut] => (hole < cut) != (hole < half),
        // The range is meant to be the half that it is nearer to.
        [low, high] => (low..high).contains(&hole) != ((low + high > side) == (hole >= half)),
        _ => false,
    };
    if misleads { Some(Soundness::Wrong) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_beside_the_middle_is_wrong_only_for_a_hole_that_it_misplaces() {
        let after_middle = cut(Operator::Gt, 4).unwrap();
        assert_eq!(judge_cuts(&[after_middle], 4, 8), Some(Soundness::Wrong));
        assert_eq!(judge_cuts(&[after_middle], 5, 8), None);
        assert_eq!(judge_cuts(&[cut(Operator::GtE, 4).unwrap()], 4, 8), Some(Soundness::Right));
    }

    #[test]
    fn a_range_must_be_one_half_of_the_block() {
        assert_eq!(judge_cuts(&[4, 8], 1, 8), Some(Soundness::Right));
        assert_eq!(judge_cuts(&[0, 3], 3, 8), Some(Soundness::Wrong));
        assert_eq!(judge_cuts(&[0, 5], 4, 8), Some(Soundness::Wrong));
        assert_eq!(judge_cuts(&[0, 5], 2, 8), None);
    }
}
