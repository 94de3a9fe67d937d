//! The one place that chooses: which reading is the answer.

use super::bits::{NO_BOARD, TIE_BITS};
use super::candidate::Candidate;
use super::options::ReadOptions;
use super::source::Source;
use super::text::{Glance, lines_of};
use super::{propose, refuse, score, signs};
use crate::error::{Diagnostic, Error, Result, Setting, Unreadable};

/// Scores all that is proposed, and takes the board that was wanted, unless that is in doubt.
/// Those before it come second.
pub(super) fn answer<'a>(
    source: &'a Source,
    glance: &Glance,
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Candidate<'a>, Vec<Candidate<'a>>)> {
    let (text, mut candidates) = (source.text(), Vec::new());
    propose::readings(text, glance, options, |reading| {
        candidates.extend(Candidate::new(text, reading, options));
    })?;
    let Chosen { mut boards, rival } = boards(text, candidates, options);

    let is_sure = |board: &Candidate| board.is_convincing() || board.score.passes;
    if !boards.last().is_some_and(is_sure)
        && let Some(cause) = refuse::no_board(source, glance)
    {
        return Err(cause.into());
    }
    let (found, wanted) = (boards.len(), options.board.unwrap_or(boards.len()));
    if found == 0 {
        return Err(signs::number_list(glance).unwrap_or(Unreadable::NoGrid).into());
    } else if !(1..=found).contains(&wanted) {
        return Err(Error::NoSuchBoard { asked: wanted, found });
    }
    let board = boards.swap_remove(wanted - 1);
    if let Some(cause) = refuse::false_board(source, glance, &board, options.asked) {
        return Err(cause.into());
    } else if let Some(rival) = rival {
        let [passing, failing] = if board.score.passes { [board, rival] } else { [rival, board] }
            .map(|one| lines_of(text, &one.bytes));
        return Err(Unreadable::Ambiguous { passing, failing }.into());
    }
    notes.extend((found > 1).then(|| {
        Diagnostic::new(format!("read board {wanted} of {found}"))
            .or_set(Setting::Board, "to read another, give its number")
    }));
    boards.truncate(wanted - 1);
    Ok((board, boards))
}

/// The likeliest way to cut a text into boards and other text.
struct Chosen<'a> {
    /// In the order printed. The last is the answer.
    boards: Vec<Candidate<'a>>,
    /// Another answer that is about as likely, where only one of the two passes.
    rival: Option<Candidate<'a>>,
}

fn boards<'a>(text: &str, mut all: Vec<Candidate<'a>>, options: &ReadOptions) -> Chosen<'a> {
    if has_grid_beside_lists(text, &all, options) {
        // They are only its trace.
        all.retain(|one| !one.is_list());
    }
    // A tile's indices are often equal, so a list of Ls has many small "boards" in it.
    let is_sure_list = |one: &&Candidate| {
        one.is_list() && one.score.bits > TIE_BITS && !options.allows_any_shape()
    };
    let lists = Vec::from_iter(all.iter().filter(is_sure_list).map(|one| one.bytes.clone()));
    all.retain(|one| {
        one.is_list()
            || !lists
                .iter()
                .any(|list| list.contains(&one.bytes.start) && list.contains(&(one.bytes.end - 1)))
    });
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
        likeliest(&|one| one.total > total - TIE_BITS && one.score.passes != score.passes)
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
    all.sort_by_key(|one| one.bytes.end);
    // Each ends a better sequence than any that ends sooner.
    let mut records: Vec<usize> = Vec::new();
    for index in 0..all.len() {
        let one = &all[index];
        let earlier = records.partition_point(|&other| all[other].bytes.end <= one.bytes.start);
        let before = records[..earlier].last().copied();
        let reading_before = before.map(|before| &all[before].reading);
        let bits = score::with_prior(text, &one.reading, &one.score, reading_before, options);
        let total = bits + before.map_or(0.0, |before| all[before].total);
        (all[index].bits_with_prior, all[index].total, all[index].before) = (bits, total, before);
        if total > records.last().map_or(0.0, |&last| all[last].total) {
            records.push(index);
        }
    }
}
