//! Judges a program by the board that it returns or prints, where it has no writes to follow.

use std::collections::HashMap;

use super::findings::FailedRun;
use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, POSSIBLE, PROVEN, SYMPTOM};
use super::search::WrongValue;
use super::{Recording, Write, WriteTarget, list_cells, name_block, position};
use crate::board::{Call, Cell, FaultKind, Quadrant, number};
use crate::diagnose::finding::{Duty, Finding, FindingKind};

impl Recording {
    /// Takes the `cells` of a finished board for the writes, in the order of their labels. Cells with
    /// one label are in the order in which the reference covers them.
    pub(super) fn take_finished_board(&mut self, mut cells: Vec<Write>, target: WriteTarget) {
        let mut turns = HashMap::new();
        self.problem.root().visit(&mut |call| {
            let turn = turns.len();
            turns.extend(call.tile().map(|cell| (position(cell), turn)));
        });
        cells.sort_by_key(|cell| (number(&cell.label), turns.get(&cell.position).copied()));
        self.writes = cells;
        self.target = target;
    }

    /// Describes the first tile that the finished board does not have, if there is one.
    pub(super) fn describe_finished_board(&self) -> Option<Finding> {
        let side = self.problem.side();
        let mut labels = vec!["nothing"; side * side];
        for (index, write) in self.writes.iter().enumerate() {
            let cell = self.cell(index)?;
            labels[cell.row * side + cell.col] = &write.label;
        }
        let label = |cell: Cell| labels[cell.row * side + cell.col];
        let root = self.problem.root();
        let is_split = |call: Call| {
            let [first, second, third] = call.tile().map(label);
            first != second || first != third
        };
        let verb = self.verb();
        let (kind, missed, message) = if let Some(missed) = root.find(is_split) {
            let [first, second, third] = missed.tile().map(label);
            let cells = list_cells(missed.tile());
            let block = name_block(missed);
            let message = format!(
                "{verb} {first}, {second} and {third} on {cells}, where the tile of {block} belongs"
            );
            (FindingKind::Fault(FaultKind::NotAnL), missed, message)
        } else {
            let hole = self.problem.hole();
            let smallest = self.calls_around(hole).last()?;
            let on_hole = self.write_on(hole)?;
            if on_hole.label != label(smallest.tile()[0]) {
                return None;
            }
            let message =
                format!("{verb} {} on the hole and on the cells beside it", on_hole.label);
            (FindingKind::OnHole, smallest, message)
        };
        Some(self.finding_at_end(kind, message, self.stack_at(0), Some(missed)))
    }

    /// Returns the write that stands for a cell of the finished board.
    fn write_on(&self, cell: Cell) -> Option<&Write> {
        self.writes.iter().find(|write| write.position == position(cell))
    }
}

impl FailedRun<'_> {
    /// Explains a finished board by the first wrong call, or else by where its odd cells come from.
    pub fn explain_finished_board(&self, finding: Finding) -> Vec<Finding> {
        let FailedRun { recording, parameters, .. } = *self;
        let mut origin = Origin::new(parameters);
        let missed = finding.step.as_ref().and_then(|step| step.call);
        let missed = missed.unwrap_or(recording.problem.root());
        let first_node = if parameters.tree.nodes.is_empty() { None } else { Some(0) };
        let node = parameters.node_for(missed).or(first_node);
        if let Some(node) = node
            && let Some(result) = parameters.invocation(node).result
        {
            let quadrants = parameters.quadrants_by_board(node);
            let doubts_joining = recording.target == WriteTarget::ReturnedBoard
                && quadrants != Quadrant::ALL.map(Some);
            origin.follow_items(result, if doubts_joining { PROVEN } else { POSSIBLE });
            let is_reordered = doubts_joining && !quadrants.is_empty();
            // Going by where their boards end up, such calls would seem to get the wrong holes.
            if is_reordered && parameters.gives_holes_in_reading_order(node) {
                let breach = "joins the boards of its calls in the wrong order";
                let duty = Duty::new(finding.kind, breach);
                return vec![origin.conclude(finding.with_duty(duty), SYMPTOM)];
            }
        }
        if let Some(wrong_call) = parameters.first_wrong_call(0..parameters.tree.nodes.len()) {
            return self.blame_call(finding, &wrong_call, origin);
        }

        let tile: Vec<&Write> =
            missed.tile().into_iter().filter_map(|cell| recording.write_on(cell)).collect();
        let is_odd =
            |cell: &&Write| tile.iter().filter(|other| other.label == cell.label).count() == 1;
        let mut odd: Vec<&Write> = tile.iter().copied().filter(is_odd).collect();
        if odd.is_empty() {
            odd.extend(recording.write_on(missed.hole));
        }
        for event in odd.into_iter().filter_map(|cell| cell.event) {
            origin.follow(event, &WrongValue::any(LIKELY), LIKELY);
        }
        if let Some(node) = node {
            origin.follow_tests(Some(parameters.tree.nodes[node].invocation), LIKELY / 2.0);
            origin.follow_stores(node, CERTAIN);
        }
        origin.check_comparisons(node);
        vec![origin.conclude(finding, SYMPTOM)]
    }
}

impl Origin<'_> {
    /// Follows the indices of each assignment to a cell that a call makes in its smaller boards.
    fn follow_stores(&mut self, node: usize, weight: f32) {
        let flow = self.flow;
        for event in 0..flow.events.len() {
            if flow.kind(event) == SiteKind::Store && self.parameters.node_at(event) == Some(node) {
                for &index in flow.selectors(event) {
                    self.follow(index, &WrongValue::any(LIKELY), weight);
                }
            }
        }
    }
}
