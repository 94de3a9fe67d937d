//! The one place that chooses: which reading is the answer, and which labels are its marks.

use std::ops::Range;

use super::ReadOptions;
use super::reading::Reading;
use super::score::marks::Census;
use super::score::{self, MARGIN, NO_BOARD, Score};
use super::text::offset;
use crate::board::Label;
use crate::sort::sort_by_rank;

/// A reading with its score and its place in the text.
pub(super) struct Candidate<'a> {
    pub reading: Reading<'a>,
    pub score: Score,
    pub bytes: Range<usize>,
    /// Its own bits with its prior, and those with the boards before it.
    bits: f32,
    total: f32,
    /// The board before it.
    before: Option<usize>,
}

impl<'a> Candidate<'a> {
    /// `None` if no prior could make it a board.
    pub fn new(text: &str, reading: Reading<'a>, options: &ReadOptions) -> Option<Self> {
        let bytes = match &reading {
            Reading::Block(block) => {
                let last = block.rows.last()?.text;
                offset(text, block.rows[0].text)..offset(text, last) + last.len()
            }
            Reading::List(list) => list.entries[0].bytes.start..list.entries.last()?.bytes.end,
        };
        let score = score::of(&reading, options);
        let has_hope = score.bits > 2.0 * NO_BOARD || options.lines.is_some();
        has_hope.then_some(Self { reading, score, bytes, bits: 0.0, total: 0.0, before: None })
    }

    /// Whether it is a board on its own merits, and not only for want of a better one.
    pub fn is_convincing(&self) -> bool {
        self.bits > 0.0
    }

    fn is_list(&self) -> bool {
        self.reading.block().is_none()
    }
}

/// The likeliest way to cut a text into boards and other text.
pub(super) struct Choice<'a> {
    /// In the order printed. The last is the answer.
    pub boards: Vec<Candidate<'a>>,
    /// Another answer that is about as likely, where only one of the two passes.
    pub rival: Option<Candidate<'a>>,
}

pub(super) fn boards<'a>(
    text: &str,
    mut all: Vec<Candidate<'a>>,
    options: &ReadOptions,
) -> Choice<'a> {
    // Beside a grid of tiles, a list is only its trace.
    let lists: Vec<_> = all
        .iter()
        .filter(|one| one.is_list() && one.score.bits > 0.0)
        .map(|list| list.bytes.clone())
        .collect();
    let is_grid = |one: &Candidate| {
        let is_apart =
            |list: &Range<usize>| list.end <= one.bytes.start || one.bytes.end <= list.start;
        let bits = score::with_prior(text, &one.reading, one.score.bits, None, options);
        !one.is_list() && one.score.has_tiles && bits > 0.0 && lists.iter().all(is_apart)
    };
    if all.iter().any(is_grid) {
        all.retain(|one| !one.is_list());
    }

    // Each candidate follows the best sequence of boards that ends before it.
    sort_by_rank(&mut all, |one| one.bytes.end);
    let mut best: Vec<usize> = Vec::new();
    for index in 0..all.len() {
        let earlier = best.partition_point(|&other| all[other].bytes.end <= all[index].bytes.start);
        let before = best[..earlier].last().copied();
        let (one, earlier) = (&all[index], before.map(|before| &all[before].reading));
        let bits = score::with_prior(text, &one.reading, one.score.bits, earlier, options);
        let total = bits + before.map_or(0.0, |before| all[before].total);
        (all[index].bits, all[index].total, all[index].before) = (bits, total, before);
        if total > best.last().map_or(0.0, |&last| all[last].total) {
            best.push(index);
        }
    }

    let is_told = options.lines.is_some();
    let likeliest = |is_wanted: &dyn Fn(&Candidate) -> bool| {
        (0..all.len())
            .filter(|&index| is_wanted(&all[index]))
            .max_by(|&a, &b| all[a].total.total_cmp(&all[b].total))
    };
    // One row or column is a board only by its likeness to another.
    let has_area = |one: &Candidate| {
        one.reading.block().is_none_or(|block| block.rows.len().min(block.width) > 1)
    };
    let last =
        likeliest(&|one| one.is_convincing() || has_area(one) && (one.total > NO_BOARD || is_told));
    let rival = last.filter(|_| !is_told && options.board.is_none()).and_then(|last| {
        let Candidate { total, score, .. } = all[last];
        likeliest(&|one| one.total > total - MARGIN && one.score.passes != score.passes)
    });
    let sequence: Vec<usize> = std::iter::successors(last, |&index| all[index].before).collect();
    let mut all: Vec<_> = all.into_iter().map(Some).collect();
    let rival = rival.and_then(|index| all[index].take());
    Choice {
        boards: sequence.into_iter().rev().filter_map(|index| all[index].take()).collect(),
        rival,
    }
}

/// The labels of the hole and of uncovered cells: those told, or else the likeliest.
pub(super) fn marks(census: &Census, options: &ReadOptions) -> [Option<Label>; 2] {
    let [hole, empty] = [&options.hole_mark, &options.empty_mark]
        .map(|mark| mark.as_deref().map(|mark| census.find(mark)));
    let suspects = census.suspects();
    let likeliest = |taken: Option<Label>, bits: &dyn Fn(Label) -> f32| {
        let free = suspects.iter().rev().filter(|&&label| Some(label) != taken);
        let scored = free.map(|&label| (label, bits(label))).filter(|&(_, bits)| bits > 0.0);
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(label, _)| label)
    };
    let hole = hole.unwrap_or_else(|| likeliest(empty.flatten(), &|label| census.as_hole(label)));
    [hole, empty.unwrap_or_else(|| likeliest(hole, &|label| census.as_empty(label, hole)))]
}
