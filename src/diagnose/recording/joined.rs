//! Follows programs that have no one board, because each call returns its own and its caller joins
//! four of them. The board that the first call returns stands in for the writes.

use std::collections::HashMap;

use super::flow::SiteKind;
use super::parameters::{Parameters, best_fit};
use super::trace::{CallTree, ReturnedCell};
use super::{Recording, Write, WriteTarget, spell_label};
use crate::board::{Cell, Dialect, Quadrant, number};

impl Recording {
    /// Takes the board that the recursion returns for the writes. Returns false if it returns none
    /// of the problem's size.
    pub(super) fn take_returned_board(&mut self, dialect: Dialect) -> bool {
        let tree = CallTree::new(&self.trace);
        let invocations = &self.trace.invocations;
        let has_board = |&index: &usize| invocations[index].board.len() == self.problem.side();
        // The function that joins the boards is the first to return the whole one.
        let Some(maker) = (0..invocations.len())
            .filter(|&index| tree.node_around(Some(index)) == Some(0))
            .find(has_board)
        else {
            return false;
        };
        let returner =
            tree.node_around(Some(maker)).map_or(maker, |node| tree.nodes[node].invocation);
        let Some(line) = invocations[returner].last_line else {
            return false;
        };
        let smaller_sides = 1..self.problem.side();
        if !invocations.iter().any(|invocation| smaller_sides.contains(&invocation.board.len())) {
            return false;
        }
        // NumPy keeps no trace of where a cell came from, so an assignment of its number stands in.
        let flow = &self.trace.flow;
        let stores =
            (0..flow.events.len()).rev().filter(|&event| flow.kind(event) == SiteKind::Store);
        let store_by_number: HashMap<i64, usize> =
            stores.filter_map(|store| Some((flow.number(store)?, store))).collect();
        let mut writes = Vec::new();
        for (row, cells) in (0..).zip(&invocations[maker].board) {
            for (col, cell) in (0..).zip(cells) {
                writes.push(Write {
                    position: [row, col],
                    label: spell_label(&cell.label, dialect),
                    line,
                    invocation: Some(returner),
                    has_landed: true,
                    event: cell
                        .event
                        .or_else(|| store_by_number.get(&number(&cell.label)?).copied()),
                    index_events: [None; 2],
                });
            }
        }
        self.take_finished_board(writes, WriteTarget::ReturnedBoard);
        true
    }
}

impl Parameters<'_> {
    /// Returns the quadrant of a node's board at which each of its calls' boards is found.
    pub fn quadrants_by_board(&self, parent: usize) -> Vec<Option<Quadrant>> {
        let whole = self.board_returned(parent);
        let half = self.side(parent) as usize / 2;
        let parts: Vec<_> = self.tree.nodes[parent]
            .children
            .iter()
            .map(|&child| self.board_returned(child))
            .collect();
        if whole.len() != 2 * half
            || parts.len() != 4
            || parts.iter().any(|part| part.len() != half)
        {
            return Vec::new();
        }
        let count_equal = |part: &[Vec<ReturnedCell>], quadrant: Quadrant| {
            let corner = quadrant.towards(Cell::new(0, 0), half);
            let rows = part.iter().zip(&whole[corner.row..]);
            let cells = rows.flat_map(|(own, outer)| own.iter().zip(&outer[corner.col..]));
            cells.filter(|(own, outer)| own.label == outer.label).count()
        };
        // Each number below 4^4 spells one quadrant for each call. The first has reading order.
        let orders =
            (0..256).map(|code: usize| [6, 4, 2, 0].map(|shift| Quadrant::ALL[code >> shift & 3]));
        let orders =
            orders.filter(|order| Quadrant::ALL.iter().all(|quadrant| order.contains(quadrant)));
        let best = best_fit(orders, |order| {
            Some(parts.iter().zip(order).map(|(part, quadrant)| count_equal(part, quadrant)).sum())
        });
        best.into_iter().flatten().map(Some).collect()
    }

    /// Whether a node's four calls get the holes of its quadrants, from top-left to bottom-right.
    /// Those of single cells are all alike, and so tell nothing.
    pub fn gives_holes_in_reading_order(&self, node: usize) -> bool {
        let (Some(block), Some(slots)) = (self.blocks[node], self.hole) else {
            return false;
        };
        let given =
            self.tree.nodes[node].children.iter().map(|&child| self.given(child, slots.pair));
        let due = Quadrant::ALL.map(|quadrant| Some(self.due_hole(block.child(quadrant), slots)));
        block.side > 2 && given.eq(due)
    }

    /// Returns the board of a node's size that it or one of its helpers was the first to return.
    fn board_returned(&self, node: usize) -> &[Vec<ReturnedCell>] {
        let invocations = &self.recording.trace.invocations;
        (self.tree.nodes[node].invocation..invocations.len())
            .take_while(|&index| self.tree.node_around(Some(index)) >= Some(node))
            .filter(|&index| self.tree.node_around(Some(index)) == Some(node))
            .map(|index| invocations[index].board.as_slice())
            .find(|board| board.len() as i64 == self.side(node))
            .unwrap_or_default()
    }
}
