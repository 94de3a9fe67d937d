//! Which ways to split its lines a text shows a sign of.

use super::prose::is_word;
use crate::read::split::{Split, is_run_of, is_separator};
use crate::read::text::Glance;

pub(super) fn splits(glance: &Glance) -> Vec<Split> {
    let lines = Vec::from_iter(glance.iter().map(|(_, line)| line.trim()));
    let mut splits = vec![Split::Separators];
    if repeats(&lines, Split::Separators, is_word) || end_in_the_same_word(&lines) {
        splits.push(Split::Words);
    }
    if repeats(&lines, Split::Spaces, |token| token.chars().all(is_separator)) {
        splits.push(Split::Spaces);
    }
    // A row of characters may have a blank hole, but no more spaces.
    if lines.iter().any(|line| line.len() > 1 && line.split_whitespace().nth(2).is_none()) {
        splits.push(Split::Characters);
    }
    splits.extend(
        "|│,".chars().filter(|&separator| blank_fields(&lines, separator) > 1).map(Split::Fields),
    );
    let parts_cells =
        |&separator: &char| lines.iter().filter(|line| is_parted(line, separator)).count() > 1;
    splits.extend("/-+*#=~!".chars().filter(parts_cells).map(Split::Also));
    splits
}

/// Whether such a label comes twice running, as that of a tile does in one of its rows.
fn repeats(lines: &[&str], split: Split, is_label: fn(&str) -> bool) -> bool {
    const LOOKED_AT: usize = 24;
    lines.iter().any(|line| {
        let tokens = Vec::from_iter(split.tokens(line).take(LOOKED_AT));
        tokens.windows(2).any(|pair| pair[0] == pair[1] && is_label(pair[0]))
    })
}

/// Whether two lines running do, as a tile's words do with a cell on each line.
fn end_in_the_same_word(lines: &[&str]) -> bool {
    let last_word = |line| Split::Separators.tokens(line).last().filter(|last| is_word(last));
    let words = Vec::from_iter(lines.iter().copied().map(last_word));
    words.windows(2).any(|pair| pair[0].is_some() && pair[0] == pair[1])
}

fn blank_fields(lines: &[&str], separator: char) -> usize {
    let blanks = |line| Split::Fields(separator).tokens(line).filter(|&field| field == " ").count();
    lines.iter().copied().filter(|line| line.contains(separator)).map(blanks).sum()
}

/// Whether a separator stands alone between two cells, as in `1 / 1`, or several times.
fn is_parted(line: &str, separator: char) -> bool {
    line.contains(separator) && {
        let are_separators =
            Split::Separators.tokens(line).map(|token| is_run_of(token, separator));
        let are_separators = Vec::from_iter(are_separators);
        are_separators == [false, true, false]
            || are_separators.iter().filter(|&&is| is).count() > 1
    }
}
