//! What the watcher sends. The program could have forged it, so all of it is checked.

use serde::Deserialize;

use super::trace::{End, Invocation, Site, SourceFile, Trace};
use super::writes::Recording;

/// The most characters of a name, a label or an argument, and the most arguments or numbers.
const NAME: usize = 400;
const ARGUMENTS: usize = 64;
/// Python's floats hold whole numbers up to here, and sums of a few stay far from overflow.
const NUMBER: u64 = 1 << 53;

#[derive(Deserialize)]
pub(super) struct Sent {
    files: Vec<SourceFile>,
    calls: Vec<Invocation>,
    pub grids: Vec<SentGrid>,
    pub writes: Vec<SentWrite>,
    prints: Vec<(String, Site)>,
    end: End,
}

/// Any list, array or dict that the program wrote a number or a string to.
#[derive(Deserialize)]
pub(super) struct SentGrid {
    /// Its rows, or all cells if it is flat. A dict has no length.
    pub length: Option<usize>,
    /// How many cells differed from the rest before the first write.
    pub filled: usize,
    pub has_one_row: bool,
    /// Whether it ended with values that no recorded write put there.
    pub has_unseen_writes: bool,
}

#[derive(Deserialize)]
pub(super) struct SentWrite {
    pub grid: usize,
    /// A flat grid has no rows.
    pub row: Option<i64>,
    pub col: i64,
    pub label: String,
    pub site: Site,
    /// Whether the grid has such a cell.
    pub has_landed: bool,
}

impl Sent {
    /// `None` unless every index leads somewhere and everything is within its limit.
    pub fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok().filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        let is_short = |text: &String| text.chars().count() <= NAME;
        let is_small = |number: &i64| number.unsigned_abs() <= NUMBER;
        let is_line = |line: usize| (1..=u32::MAX as usize).contains(&line);
        let is_among = |site: Site, calls: usize| site.call < calls && is_line(site.line);
        let is_site = |site: Site| is_among(site, self.calls.len());
        let is_call = |(index, call): (usize, &Invocation)| {
            call.file < self.files.len()
                && call.caller.is_none_or(|caller| is_among(caller, index))
                && call.last_line.is_none_or(is_line)
                && is_short(&call.function)
                && call.arguments.len() <= ARGUMENTS
                && call.arguments.iter().all(|argument| {
                    is_short(&argument.name)
                        && is_short(&argument.text)
                        && argument.numbers.len() <= ARGUMENTS
                        && argument.numbers.iter().all(is_small)
                })
        };
        let is_write = |write: &SentWrite| {
            write.grid < self.grids.len()
                && is_site(write.site)
                && is_short(&write.label)
                && write.row.iter().chain([&write.col]).all(is_small)
        };
        // The entry of a syntax error may come on top.
        let counts = [self.calls.len(), self.grids.len(), self.writes.len(), self.prints.len()];
        counts.into_iter().all(|count| count <= Recording::LIMIT + 1)
            && self.files.iter().all(|file| is_short(&file.name))
            && self.calls.iter().enumerate().all(is_call)
            && self.writes.iter().all(is_write)
            && self.prints.iter().all(|&(_, site)| is_site(site))
            && self.end.site.is_none_or(is_site)
            && is_short(&self.end.error)
    }

    /// Takes out all but the grids and their writes.
    pub fn take_trace(&mut self) -> Trace {
        use std::mem::take;
        Trace {
            files: take(&mut self.files),
            calls: take(&mut self.calls),
            prints: take(&mut self.prints),
            end: take(&mut self.end),
        }
    }
}
