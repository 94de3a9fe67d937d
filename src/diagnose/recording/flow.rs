//! Where each value of a watched program came from.
//!
//! The watcher numbers the expressions of the source, which are the [`Site`]s. Each time that one is
//! evaluated it records an [`Event`], which points back at the events that its value was made from.
//! Everywhere in `recording`, a `usize` called `event` is an index into [`Flow::events`].

use std::collections::BTreeSet;
use std::ops::Range;

use serde::Deserialize;

use super::trace::{Location, Trace};
use crate::board::Problem;

/// No value is followed through more events than this, so that no recording makes a search slow.
const MAX_HISTORY: usize = 500;

/// The values of a run. Of a long run, only the first are recorded.
#[derive(Debug, Clone, Default)]
pub(crate) struct Flow {
    pub sites: Vec<Site>,
    /// They are in the order in which they happened, so each points only at earlier ones.
    pub events: Vec<Event>,
}

/// An expression, a parameter, or the target of an assignment.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Site {
    /// An index into the trace's files.
    pub file: usize,
    pub line: usize,
    /// The byte of the line at which it starts.
    pub start: usize,
    /// The byte at which it ends, unless it goes on to the next line.
    pub end: Option<usize>,
    pub kind: SiteKind,
    /// Whether it is the condition of an `if` or a `while`.
    pub is_test: bool,
    /// The operators of a comparison or a sum. There are two in `top <= row < bottom`.
    pub operators: Vec<Operator>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SiteKind {
    Constant,
    /// A variable is read. Its operands are the tests that passed over an assignment to it.
    Name,
    /// An item or an attribute is read. Its operands are the container and any index.
    Item,
    /// A variable is assigned to.
    Variable,
    /// An item or an attribute is assigned to. Its operands are the container and each index.
    Store,
    /// The target of an assignment such as `count += 1`.
    Update,
    /// A loop takes its next item. Its operand is the container.
    Loop,
    Parameter,
    Call,
    /// Its operands are the tests and loops that passed over another `return`.
    Return,
    /// `a if test else b`.
    Choice,
    Arithmetic,
    Comparison,
    /// A tuple, list, set or dict is written out, or made by a comprehension.
    Collection,
    /// A container gains or loses items, or they are reordered, as by `append`, `sort` or `del`. Its
    /// source is the container as it was. Its operands are the arguments, but for an item to add.
    Change,
    /// A loop is out of items. Its value is their number, and its operand is the container.
    End,
    Yield,
    /// A statement computes a value that nothing uses, and does nothing else, as `++count` does.
    Unused,
    /// A statement is passed over by the `return`, `break` or `continue` just before it.
    Unreachable,
    /// A list is compared with a tuple, which it never equals. The operand is the one with the list.
    Mismatch,
    #[serde(other)]
    Other,
}

/// The operators that matter here, by the names that Python's `ast` has for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Operator {
    Lt,
    LtE,
    Gt,
    GtE,
    Mult,
    Div,
    FloorDiv,
    Pow,
    LShift,
    RShift,
    #[serde(other)]
    Other,
}

/// The value that a site had at one time.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Event {
    pub site: usize,
    pub invocation: usize,
    /// Lists, objects and long strings have none.
    pub value: Option<Value>,
    /// The event whose value this one only hands on, as a variable or a parameter does.
    pub source: Option<usize>,
    pub operands: Vec<usize>,
    /// The test or the loop's item that decided that it runs.
    pub guard: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Number(i64),
    /// Anything but a whole number, as Python would show it.
    Text(String),
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

impl Flow {
    pub fn site(&self, event: usize) -> &Site {
        &self.sites[self.events[event].site]
    }

    pub fn kind(&self, event: usize) -> SiteKind {
        self.site(event).kind
    }

    pub fn number(&self, event: usize) -> Option<i64> {
        match self.events[event].value {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// Returns the value of an event that has one, unless that is a whole number.
    pub fn text(&self, event: usize) -> Option<&str> {
        match &self.events[event].value {
            Some(Value::Text(text)) => Some(text),
            _ => None,
        }
    }

    /// Returns the value of an event without its quotes, if it is a short string.
    pub fn string(&self, event: usize) -> Option<&str> {
        self.text(event)?.strip_prefix('\'')?.strip_suffix('\'')
    }

    /// Whether Python takes an event's value for true, as far as that was recorded.
    pub fn is_true(&self, event: usize) -> bool {
        self.number(event) != Some(0) && !matches!(self.text(event), Some("False" | "None" | "''"))
    }

    pub fn location(&self, event: usize) -> Location {
        Location { invocation: self.events[event].invocation, line: self.site(event).line }
    }

    /// Returns an event, then its source, and so on to the event that made the value.
    pub fn copies(&self, event: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(event), |&copy| self.events[copy].source).take(MAX_HISTORY)
    }

    /// Returns the test or the loop's item that let an event happen, then that one's, and so on.
    pub fn guards(&self, event: usize) -> impl Iterator<Item = usize> {
        let first = self.events[event].guard;
        std::iter::successors(first, |&guard| self.events[guard].guard).take(MAX_HISTORY)
    }

    /// Returns the event by which a loop's item came into its container. For a pair from `enumerate`
    /// or `zip`, it is that of the pair's last part.
    pub fn arrival(&self, item: usize) -> Option<usize> {
        let Event { source, operands, .. } = &self.events[item];
        if self.kind(item) != SiteKind::Loop {
            return None;
        }
        source.or(operands.get(1..)?.last().copied())
    }

    /// Returns the event that made the value which this one hands on.
    pub fn maker(&self, event: usize) -> usize {
        self.copies(event).last().unwrap_or(event)
    }

    /// Whether an event takes one item out of its own site's value, as `*cell` does twice.
    pub fn is_part(&self, event: usize) -> bool {
        let event = &self.events[event];
        let kind = self.sites[event.site].kind;
        kind != SiteKind::Update
            && event.operands.first().is_some_and(|&whole| self.events[whole].site == event.site)
    }

    /// Returns the container that an event takes its value out of.
    pub fn container(&self, event: usize) -> Option<usize> {
        let takes_item =
            matches!(self.kind(event), SiteKind::Item | SiteKind::Loop | SiteKind::Variable);
        if takes_item || self.is_part(event) {
            self.events[event].operands.first().copied()
        } else {
            None
        }
    }

    /// Returns the events that an event's value is copied or computed from.
    pub fn ingredients(&self, event: usize) -> &[usize] {
        let Event { source, operands, .. } = &self.events[event];
        if source.is_some()
            || matches!(self.kind(event), SiteKind::Name | SiteKind::Store | SiteKind::Return)
        {
            source.as_slice()
        } else {
            operands
        }
    }

    /// Returns the events that only chose which value an event hands on: its indices, or the tests
    /// that passed over an assignment to it.
    pub fn selectors(&self, event: usize) -> &[usize] {
        let Event { source, operands, .. } = &self.events[event];
        match self.kind(event) {
            SiteKind::Name | SiteKind::Return | SiteKind::Change => operands,
            SiteKind::Item if source.is_none() => &[],
            SiteKind::Item | SiteKind::Store => operands.get(1..).unwrap_or_default(),
            _ => &[],
        }
    }

    /// Returns the events that lead to a value, the latest first. Those for which `is_end` holds are
    /// included, but not what leads to them.
    pub fn history(&self, event: usize, is_end: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut waiting = BTreeSet::from([event]);
        let mut history = Vec::new();
        while history.len() < MAX_HISTORY
            && let Some(next) = waiting.pop_last()
        {
            history.push(next);
            if !is_end(next) {
                waiting.extend(self.ingredients(next));
            }
        }
        history
    }
}

/// The events at which a program turns its input into numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct InputEvents {
    pub n: Option<usize>,
    /// The hole's row and its column.
    pub hole: [Option<usize>; 2],
}

impl Trace {
    /// Returns the line of source that a site is on, and the site's bytes within it.
    pub fn site_in_line(&self, site: &Site) -> (&str, Option<Range<usize>>) {
        let line = self.files[site.file].line(site.line);
        let span = site.start..site.end.unwrap_or(line.len());
        (line, line.get(span.clone()).and(Some(span)))
    }

    /// Returns the source of an event's expression, as far as it is on its first line.
    pub fn code(&self, event: usize) -> &str {
        let (line, span) = self.site_in_line(self.flow.site(event));
        &line[span.unwrap_or_default()]
    }

    /// Finds the first numbers that are made from what the program reads and that are those of the
    /// `problem`. Where two of these are equal, the one that is sent first is taken to be read first.
    pub(super) fn input_events(&self, problem: Problem) -> InputEvents {
        const READERS: [&str; 5] = ["input(", "stdin", "argv", "open(", ".read"];
        /// A program that has not read its input after so many events never will.
        const MAX_EVENTS: usize = 20_000;
        let flow = &self.flow;
        let due = [problem.n() as usize, problem.hole().row, problem.hole().col];
        let mut found = [None; 3];
        let mut holds_input: Vec<bool> = Vec::new();
        for index in 0..flow.events.len().min(MAX_EVENTS) {
            let event = &flow.events[index];
            let reads = matches!(flow.kind(index), SiteKind::Call | SiteKind::Item)
                && event.source.is_none()
                && READERS.iter().any(|reader| self.code(index).contains(reader));
            let is_input = reads || flow.ingredients(index).iter().any(|&from| holds_input[from]);
            let number = flow.number(index);
            holds_input.push(is_input && number.is_none());
            if is_input && let Some(number) = number {
                let place = (0..3).find(|&at| found[at].is_none() && due[at] as i64 == number);
                if let Some(place) = place {
                    found[place] = Some(index);
                }
                if !found.contains(&None) {
                    break;
                }
            }
        }
        let [n, row, col] = found;
        InputEvents { n, hole: [row, col] }
    }
}
