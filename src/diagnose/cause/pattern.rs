//! The rule, if there is one, for which runs of a program fail.

use crate::board::{Problem, Quadrant};

/// So many runs must fail, and as many pass, for a rule about the hole to be more than chance.
const WITNESSES: usize = 3;

/// A test of the hole's row and column and of the board's side.
type Rule = fn(usize, usize, usize) -> bool;

/// Each rule, in words for when it holds and for when it does not.
const RULES: [(Rule, &str, &str); 12] = [
    (|row, _, side| row < side / 2, "in the top half", "in the bottom half"),
    (|_, col, side| col < side / 2, "in the left half", "in the right half"),
    (|row, col, _| row == col, "on the main diagonal", "off the main diagonal"),
    (|row, _, _| row % 2 == 0, "in an even row", "in an odd row"),
    (|_, col, _| col % 2 == 0, "in an even column", "in an odd column"),
    (|row, _, _| row == 0, "in the first row", "not in the first row"),
    (|_, col, _| col == 0, "in the first column", "not in the first column"),
    (
        |row, col, _| row.min(col) == 0,
        "in the first row or column",
        "in neither the first row nor the first column",
    ),
    (
        |row, col, side| row.max(col) == side - 1,
        "in the last row or column",
        "in neither the last row nor the last column",
    ),
    (
        |row, _, side| row == side / 2,
        "in the first row of the bottom half",
        "not in the first row of the bottom half",
    ),
    (
        |_, col, side| col == side / 2,
        "in the first column of the right half",
        "not in the first column of the right half",
    ),
    (
        |row, col, side| (row < side / 2) == (col < side / 2),
        "in the top-left or bottom-right quadrant",
        "in the top-right or bottom-left quadrant",
    ),
];

/// `runs` are the problems, each with whether it failed.
pub(super) fn sentence(runs: &[(Problem, bool)]) -> Option<String> {
    let failed = || runs.iter().filter(|(_, failed)| *failed).map(|(problem, _)| problem.side());
    let from = failed().min()?;
    let of_sides = |sides: &dyn Fn(usize) -> bool| -> Vec<_> {
        runs.iter().copied().filter(|(problem, _)| sides(problem.side())).collect()
    };
    let large = of_sides(&|side| side >= from);
    let has_smaller = large.len() < runs.len();
    if large.iter().all(|(_, failed)| *failed) {
        return match has_smaller {
            true => Some(format!("fails exactly when the board is {from}×{from} or larger")),
            false => (runs.len() >= WITNESSES).then(|| "fails on every run".into()),
        };
    }
    if let Some(place) = place(&large) {
        let sizes = if has_smaller { format!(", from {from}×{from} up") } else { String::new() };
        return Some(format!("fails exactly when the hole is {place}{sizes}"));
    }
    // A slip in one branch is reached from any hole once the board is large enough.
    let (smallest, larger) = (of_sides(&|side| side == from), of_sides(&|side| side > from));
    let rest = match larger.iter().filter(|(_, failed)| *failed).count() {
        0 => "never on larger boards",
        count if count == larger.len() => "always on larger boards",
        _ => "for other holes too on larger boards",
    };
    Some(format!(
        "on {from}×{from} fails exactly when the hole is {}, and {rest}",
        place(&smallest)?
    ))
}

/// Where the hole is in just the runs that failed.
fn place(runs: &[(Problem, bool)]) -> Option<String> {
    let failures = runs.iter().filter(|(_, failed)| *failed).count();
    if failures.min(runs.len() - failures) < WITNESSES {
        return None;
    }
    let words = |holds: &dyn Fn(&Problem) -> bool, yes: String, no: String| {
        let agreeing = runs.iter().filter(|(problem, failed)| holds(problem) == *failed).count();
        (agreeing == runs.len()).then_some(yes).or((agreeing == 0).then_some(no))
    };
    let by_quadrant = Quadrant::ALL.into_iter().find_map(|quadrant| {
        let name = format!("the {} quadrant", quadrant.name());
        words(
            &|problem| problem.root().hole_quadrant() == quadrant,
            format!("in {name}"),
            format!("outside {name}"),
        )
    });
    by_quadrant.or_else(|| {
        RULES.into_iter().find_map(|(rule, yes, no)| {
            words(
                &|problem| rule(problem.hole().row, problem.hole().col, problem.side()),
                yes.into(),
                no.into(),
            )
        })
    })
}
