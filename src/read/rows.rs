//! Cutting a text into the stretches that may each be a row of a board.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::clean::BREAK;
use super::tokens::{Split, is_separator, is_word, offset, spanning};
use crate::board::number;
use crate::error::Limit;
use crate::limits;

/// Usually a line. A list in brackets or the text before a `<br>` is a row too.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    pub split: Split,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The number of tokens.
    pub count: usize,
    /// Whether it could be cells, as opposed to a sentence.
    pub cellular: bool,
    /// How much parts it from the row before: the blank and ruled lines up to 3, or [`TEXT_GAP`].
    pub gap: u8,
}

pub(super) type Board<'a> = Vec<Row<'a>>;

/// The widest [`Row::gap`]: other text lies in between.
pub(super) const TEXT_GAP: u8 = 4;

/// Fewer rows are not worth another thread.
pub(super) const PER_THREAD: usize = 64;

/// How many tokens of a row are looked at to judge it.
pub(super) const SAMPLE: usize = 64;

impl<'a> Row<'a> {
    pub fn new(text: &'a str, split: Split, line: usize, gap: u8) -> Self {
        let mut row =
            Self { text, split, line, count: split.tokens(text).count(), cellular: false, gap };
        row.cellular = row.count > 1 && !row.is_prose() && !row.has_coordinates();
        row
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.split.tokens(self.text)
    }

    /// The row of only these tokens.
    pub fn slice(&self, range: Range<usize>) -> Self {
        self.with_text(self.split.span(self.text, range).unwrap_or(&self.text[..0]))
    }

    /// The row of only this slice of its text.
    pub fn with_text(&self, text: &'a str) -> Self {
        let line = self.line + self.text[..offset(self.text, text)].matches('\n').count();
        Self::new(text, self.split, line, self.gap)
    }

    /// Whether two tokens side by side are equal, as the cells of a tile are.
    pub fn has_repeat(&self) -> bool {
        self.tokens().zip(self.tokens().skip(1)).take(SAMPLE).any(|(left, right)| left == right)
    }

    /// Whether all tokens are numbers, but perhaps for a hole.
    pub fn is_numeric(&self) -> bool {
        let others = self.tokens().take(SAMPLE).filter(|token| number(token).is_none()).count();
        others <= usize::from(self.count > 2)
    }

    /// Whether a tile could reach from this row into `other`. A row that lacks one cell may lack
    /// it at either end.
    pub fn touches(&self, other: &Self) -> bool {
        let is_short = self.count > 2 && self.count + 1 == other.count;
        (0..=usize::from(is_short)).any(|shift| {
            self.tokens().zip(other.tokens().skip(shift)).take(SAMPLE).any(|(a, b)| a == b)
        })
    }

    fn is_prose(&self) -> bool {
        let sample = self.tokens().take(SAMPLE);
        if self.split == Split::Characters {
            return sample.filter(|token| token.starts_with(char::is_whitespace)).count() > 1;
        }
        // A word before a colon names a value, as in `Tiles: 1`.
        let name = self.text.split_once([':', '=']).map(|(name, _)| name.trim());
        if self.count == 2 && name.is_some_and(is_word) {
            return true;
        }
        // Words that label tiles come in pairs, and one word may mark the hole or uncovered cells.
        let is_particle = |token: &str| ["in", "at", "is", "of", "to", "ms", "="].contains(&token);
        let words: Vec<&str> =
            sample.filter(|token| is_word(token) || is_particle(token)).collect();
        let limit = (self.count.min(SAMPLE) / 3).max(1);
        let mut alike = words.windows(2).map(|pair| pair[0] == pair[1]);
        let are_labels =
            alike.clone().all(|same| same) || self.has_repeat() && alike.any(|same| same);
        words.len() > limit && !are_labels
    }

    /// Whether it lists cells as `(row, column)`.
    pub fn has_coordinates(&self) -> bool {
        let is_pair = |rest: &&str| {
            let pair = rest.split_once(')').and_then(|(inside, _)| inside.split_once(','));
            pair.is_some_and(|(row, col)| {
                [row, col].iter().all(|index| index.trim().parse::<u32>().is_ok())
            })
        };
        self.text.split('(').skip(1).take(SAMPLE).filter(is_pair).count() > 1
    }
}

/// The number of cells that each row should have.
pub(super) fn width(rows: &[Row]) -> usize {
    let mut tally = BTreeMap::new();
    rows.iter().for_each(|row| *tally.entry(row.count).or_insert(0) += 1);
    if tally.contains_key(&rows.len()) && rows.len().is_power_of_two() {
        return rows.len();
    }
    tally.into_iter().max_by_key(|&(_, rows)| rows).map_or(0, |(count, _)| count)
}

pub(super) fn is_proper(rows: &[Row]) -> bool {
    rows.len().is_power_of_two() && width(rows) == rows.len()
}

pub(super) fn rows(text: &str, split: Split) -> Result<Vec<Row<'_>>, Limit> {
    let (mut rows, mut gap) = (Vec::new(), 0);
    for (line, stretch) in unwrapped_lines(text) {
        if line > limits::INPUT_LINES {
            return Err(Limit::InputLines);
        }
        let before = rows.len();
        let (mut line, mut counted) = (line, 0);
        let parts = stretch.split(BREAK).flat_map(|part| match split {
            Split::Separators | Split::Also(_) => lists(part),
            Split::Fields(_) => vec![part.trim()],
            Split::Spaces => vec![part],
            Split::Characters => vec![part.trim_matches([' ', '\t', '\r', '|', '│', '║'])],
        });
        for part in parts.filter(|part| has_cells(part, split)) {
            line += stretch[counted..offset(stretch, part)].matches('\n').count();
            counted = offset(stretch, part);
            if rows.len() == limits::INPUT_LINES {
                return Err(Limit::InputLines);
            }
            rows.push((part, line, std::mem::take(&mut gap)));
        }
        if rows.len() == before {
            gap = (gap + 1).min(TEXT_GAP - 1);
        }
    }
    let rows = rows.into_par_iter().with_min_len(PER_THREAD);
    Ok(rows.map(|(part, line, gap)| Row::new(part, split, line, gap)).collect())
}

/// The lines with their numbers. A list that wraps, as NumPy's do, counts as one line.
fn unwrapped_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut last = line;
        if let Some(open) = line.contains('[').then(|| line.rfind('[')).flatten()
            && !line[open..].contains(']')
        {
            let list = &text[offset(text, line) + open + 1..];
            let end = list.find(|c: char| !c.is_ascii_digit() && !" \t\r\n.,-+e".contains(c));
            if let Some(end) = end.filter(|&end| list[end..].starts_with(']')) {
                last = lines
                    .by_ref()
                    .take(list[..end].matches('\n').count())
                    .last()
                    .map_or(line, |(_, last)| last);
            }
        }
        Some((number, spanning(text, line, last)))
    })
}

/// The innermost lists in brackets, if they are most of the line, and otherwise the whole line.
fn lists(line: &str) -> Vec<&str> {
    if !line.contains(']') && !line.contains('}') {
        return vec![line];
    }
    let count = |text| Split::Separators.tokens(text).count();
    let inside =
        line.split(['[', '{']).skip(1).filter_map(|rest| Some(rest.split_once([']', '}'])?.0));
    let lists: Vec<&str> =
        inside.filter(|list| count(list) > 1).take(limits::INPUT_LINES + 1).collect();
    let listed: usize = lists.iter().map(|list| count(list)).sum();
    if 2 * listed > count(line) { lists } else { vec![line] }
}

fn has_cells(line: &str, split: Split) -> bool {
    // A row of blank fields looks like part of a frame, but for the dashes.
    let has_fields = matches!(split, Split::Fields(mark) if line.contains(mark));
    (has_fields && !line.contains(['-', '─', '=']) || !is_rule(line))
        && split.tokens(line).next().is_some()
}

/// Whether a line is blank, or only part of a frame such as `+---+---+`.
fn is_rule(line: &str) -> bool {
    let only_frame =
        line.chars().all(|character| is_separator(character) || "-+=_~".contains(character));
    // Spaced out, as in `- - - -`, such characters are more likely uncovered cells.
    let is_long = |token: &str| token.len() > 2;
    only_frame
        && (line.chars().all(is_separator)
            || !line.trim().contains([' ', '\t', ','])
            || Split::Separators.tokens(line).any(is_long))
}
