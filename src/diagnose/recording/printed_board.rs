//! Traces the cells of the board that a program printed back to the values that they show.
//!
//! Some programs assign to no board. They merge dicts, or work out each cell as they print it. Then
//! the printed cells stand in for the writes.

use std::collections::{BTreeMap, HashMap};

use super::flow::{Flow, SiteKind};
use super::trace::{CallTree, Print};
use super::{Recording, Write, WriteTarget, position, spell_label};
use crate::board::{Cell, Dialect, Tiling, is_same_label};

impl Recording {
    /// Takes the `printed` board for the writes. Returns false if its cells can't be traced.
    pub(super) fn take_printed_board(&mut self, printed: &Tiling, dialect: Dialect) -> bool {
        let flow = &self.trace.flow;
        let (Some(shown), Some(print)) = (self.find_printed_cells(printed), self.busiest_print())
        else {
            return false;
        };
        let mut cells_by_event: HashMap<usize, usize> = HashMap::new();
        for event in shown.values().flat_map(|&event| flow.label_history(event)) {
            *cells_by_event.entry(event).or_default() += 1;
        }

        let mut writes = Vec::new();
        for (&cell, &event) in &shown {
            // The cells of a tile share their number until each is put in its place.
            let own = flow.label_history(event).take_while(|own| cells_by_event[own] == 1).last();
            writes.push(Write {
                position: position(cell),
                label: spell_label(&printed.grid.names.spell(printed.grid[cell]), dialect),
                line: print.location.line,
                invocation: Some(print.location.invocation),
                has_landed: true,
                event: own.or(Some(event)),
                index_events: [None; 2],
            });
        }
        self.take_finished_board(self.without_blanks(writes), WriteTarget::PrintedBoard);
        true
    }

    /// Returns for each cell of the `printed` board the event that showed its label.
    ///
    /// They are those of the last expression whose values spell the board in reading order, such as
    /// `f"{label:02}"`. The hole may have none, since many programs print it by another line.
    pub(super) fn find_printed_cells(&self, printed: &Tiling) -> Option<BTreeMap<Cell, usize>> {
        let flow = &self.trace.flow;
        let mut events_by_site: HashMap<usize, Vec<usize>> = HashMap::new();
        for event in (0..flow.events.len()).filter(|&event| flow.label(event).is_some()) {
            events_by_site.entry(flow.events[event].site).or_default().push(event);
        }
        let shows = |&(cell, event): &(Cell, usize)| {
            let label = flow.label(event).unwrap_or_default();
            is_same_label(&label, &printed.grid.names.spell(printed.grid[cell]))
        };

        let all: Vec<Cell> = self.problem.root().region().cells().collect();
        let mut covered = all.clone();
        covered.retain(|&cell| cell != self.problem.hole());
        [all, covered].into_iter().find_map(|cells| {
            let readings = events_by_site.values().filter_map(|events| {
                let last = &events[events.len().checked_sub(cells.len())?..];
                let pairs = cells.iter().copied().zip(last.iter().copied());
                if pairs.clone().all(|pair| shows(&pair)) { Some(last) } else { None }
            });
            let events = readings.max_by_key(|events| events.last())?;
            Some(cells.iter().copied().zip(events.iter().copied()).collect())
        })
    }

    /// Returns the last run of the line that prints most digits, which is taken to print the board.
    pub(super) fn busiest_print(&self) -> Option<&Print> {
        let count_digits = |print: &Print| print.text.bytes().filter(u8::is_ascii_digit).count();
        let prints = &self.trace.prints;
        let mut digits_by_line: HashMap<usize, usize> = HashMap::new();
        for print in prints {
            *digits_by_line.entry(print.location.line).or_default() += count_digits(print);
        }
        prints.iter().max_by_key(|print| digits_by_line[&print.location.line])
    }

    /// Leaves out the cells that show only what the board began with, as the 0 of `[[0] * n …]`.
    ///
    /// A stuck counter gives many cells one label too, but from the place that the centre tile's has.
    fn without_blanks(&self, mut writes: Vec<Write>) -> Vec<Write> {
        let flow = &self.trace.flow;
        let tree = CallTree::new(&self.trace);
        let maker = |write: &Write| flow.label_history(write.event?).last();
        let centre = position(self.problem.root().tile()[0]);
        let on_centre = writes.iter().find(|write| write.position == centre);
        let centre_site = on_centre.and_then(maker).map(|maker| flow.events[maker].site);
        let mut counts: HashMap<String, usize> = HashMap::new();
        for write in &writes {
            *counts.entry(write.label.clone()).or_default() += 1;
        }
        writes.retain(|write| {
            counts[&write.label] <= 3
                || maker(write).is_some_and(|maker| {
                    Some(flow.events[maker].site) == centre_site
                        || matches!(flow.kind(maker), SiteKind::Arithmetic | SiteKind::Update)
                        || tree.node_around(Some(flow.events[maker].invocation)).is_some()
                })
        });
        writes
    }
}

impl Flow {
    /// Returns an event's value as a cell would show it, if it is a number or a string.
    fn label(&self, event: usize) -> Option<String> {
        match self.number(event) {
            Some(number) => Some(number.to_string()),
            None => Some(self.string(event)?.trim().into()),
        }
    }

    /// Returns an event and those that its label came through, as from `'07'` back to where 7 was made.
    fn label_history(&self, event: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(event), |&later| {
            if self.events[later].source.is_some() || self.number(later).is_some() {
                return self.events[later].source;
            }
            let label = self.label(later)?;
            let has_label = |earlier: usize| {
                earlier != later
                    && self.kind(earlier) != SiteKind::Constant
                    && self.label(earlier).is_some_and(|own| is_same_label(&own, &label))
            };
            self.history(later, has_label).into_iter().find(|&earlier| has_label(earlier))
        })
    }
}
