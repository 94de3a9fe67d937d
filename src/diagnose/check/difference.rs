//! Comparing the text itself with the reference's, as an autograder does.

use crate::board::{Dialect, Grid};

/// The first difference other than line ends and trailing white space. `grid` holds the
/// reference's numbers.
pub(super) fn first_difference(text: &str, grid: &Grid, dialect: Dialect) -> Option<String> {
    let mut lines = text.trim_end().lines().map(str::trim_end);
    for row in 0..=grid.rows {
        let expected = (row < grid.rows).then(|| dialect.line(grid, row));
        let (expected, found) = (expected.as_deref().map(str::trim_end), lines.next());
        if expected == found {
            continue;
        }
        let pairs = expected.unwrap_or_default().chars().zip(found.unwrap_or_default().chars());
        let same = pairs.take_while(|(expected, found)| expected == found).count();
        let quote = |line: Option<&str>| match line
            .map(|line| line.chars().skip(same).take(16).collect::<String>())
        {
            None => "the end of the output".into(),
            Some(rest) if rest.is_empty() => "the end of the line".into(),
            Some(rest) => format!("{rest:?}"),
        };
        return Some(format!(
            "line {}, column {} has {} where the reference has {}",
            row + 1,
            same + 1,
            quote(found),
            quote(expected)
        ));
    }
    None
}
