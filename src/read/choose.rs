//! The one place that chooses: which reading is the answer.

use std::ops::Range;

use super::ReadOptions;
use super::reading::Reading;
use super::score::{self, MARGIN, NO_BOARD, Score};
use super::text::offset;
use crate::sort::sort_by_rank;

/// A reading with its score and its place in the text.
pub(super) struct Candidate<'a> {
    pub reading: Reading<'a>,
    pub score: Score,
    pub bytes: Range<usize>,
    /// Its bits with its prior.
    bits: f32,
    /// Those with the bits of the boards before it.
    total: f32,
    /// The board before it.
    before: Option<usize>,
}

impl<'a> Candidate<'a> {
    /// `None` if no prior could make it a board.
    pub fn new(text: &str, reading: Reading<'a>, options: &ReadOptions) -> Option<Self> {
        let bytes = match &reading {
            Reading::Matrix(matrix) => {
                let last = matrix.rows.last()?.text;
                offset(text, matrix.rows[0].text)..offset(text, last) + last.len()
            }
            Reading::List(list) => list.tiles[0].bytes.start..list.tiles.last()?.bytes.end,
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
        self.reading.matrix().is_none()
    }
}

/// The likeliest way to cut a text into boards and other text.
pub(super) struct Chosen<'a> {
    /// In the order printed. The last is the answer.
    pub boards: Vec<Candidate<'a>>,
    /// Another answer that is about as likely, where only one of the two passes.
    pub rival: Option<Candidate<'a>>,
}

pub(super) fn boards<'a>(
    text: &str,
    mut all: Vec<Candidate<'a>>,
    options: &ReadOptions,
) -> Chosen<'a> {
    if has_grid_beside_lists(text, &all, options) {
        // They are only its trace.
        all.retain(|one| !one.is_list());
    }
    chain(text, &mut all, options);

    let is_told = options.lines.is_some();
    let likeliest = |is_wanted: &dyn Fn(&Candidate) -> bool| {
        (0..all.len())
            .filter(|&index| is_wanted(&all[index]))
            .max_by(|&a, &b| all[a].total.total_cmp(&all[b].total))
    };
    // One row or column is a board only by its likeness to another.
    let has_area = |one: &Candidate| {
        one.reading.matrix().is_none_or(|matrix| matrix.rows.len().min(matrix.width) > 1)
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
    Chosen {
        boards: sequence.into_iter().rev().filter_map(|index| all[index].take()).collect(),
        rival,
    }
}

/// Whether there is a convincing grid of tiles that is not just another reading of a list.
fn has_grid_beside_lists(text: &str, all: &[Candidate], options: &ReadOptions) -> bool {
    let lists = Vec::from_iter(all.iter().filter(|one| one.is_list() && one.score.bits > 0.0));
    all.iter().filter(|one| !one.is_list() && one.score.has_tiles).any(|one| {
        let is_apart = |list: &&Candidate| {
            list.bytes.end <= one.bytes.start || one.bytes.end <= list.bytes.start
        };
        score::with_prior(text, &one.reading, &one.score, None, options) > 0.0
            && lists.iter().all(is_apart)
    })
}

/// Lets each candidate follow the best sequence of boards that ends before it starts.
fn chain(text: &str, all: &mut [Candidate], options: &ReadOptions) {
    sort_by_rank(all, |one| one.bytes.end);
    // Each ends a better sequence than any that ends sooner.
    let mut records: Vec<usize> = Vec::new();
    for index in 0..all.len() {
        let one = &all[index];
        let earlier = records.partition_point(|&other| all[other].bytes.end <= one.bytes.start);
        let before = records[..earlier].last().copied();
        let reading_before = before.map(|before| &all[before].reading);
        let bits = score::with_prior(text, &one.reading, &one.score, reading_before, options);
        let total = bits + before.map_or(0.0, |before| all[before].total);
        (all[index].bits, all[index].total, all[index].before) = (bits, total, before);
        if total > records.last().map_or(0.0, |&last| all[last].total) {
            records.push(index);
        }
    }
}
