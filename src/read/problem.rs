//! The assignment's input: n, then the hole's row and column.

use super::split::Split::Separators;
use crate::board::{Cell, Problem};
use crate::error::Result;

/// The problem, if the text is three whole numbers and nothing else but comments.
pub(super) fn parse(text: &str, asked: Option<Problem>) -> Option<Result<Problem>> {
    let lines = || text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let numbers = lines().flat_map(|line| Separators.tokens(line)).take(4);
    let numbers: Vec<u32> = numbers.map(|token| token.parse().ok()).collect::<Option<_>>()?;
    let [n, row, col] = numbers.try_into().ok()?;
    let problem = Problem::new(n, Cell::new(row as usize, col as usize));

    // Three numbers may also answer 2×2: `  1` above `1 1` is a tile beside a blank hole.
    let has_blank = |line| Separators.count(line) == 1 && (line.len() > 2 || line.contains(','));
    let is_tile = n <= 1 && n == row && n == col && lines().any(has_blank);
    // And `1 1 4` is an elbow and its code. So if 2×2 was asked, only an echo of that is a problem.
    let is_echo = problem.as_ref().ok() == asked.as_ref() && lines().next()?.trim_end() == "1";
    let is_answer = asked.is_some_and(|asked| asked.n() == 1) && !is_echo;
    (!is_tile && !is_answer).then_some(problem)
}
