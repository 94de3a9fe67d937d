//! Reasons across several runs of one program.
//!
//! Different slips can print the same board, but seldom the same board for every hole. So only the
//! causes that fit all runs are kept. Which holes fail may be a clue by itself, too.

use std::cmp::{Reverse, max_by_key};
use std::collections::HashSet;

use super::model::{ModelProgram, PrintedBoard, Search};
use super::slips;
use crate::board::{Problem, Quadrant};
use crate::diagnose::diagnosis::Diagnosis;
use crate::diagnose::finding::{Finding, FindingKind, rank_alternatives};

/// The largest side of a board that other runs' causes are tried on.
pub(crate) const MAX_COMPARED_SIDE: usize = 32;
/// The most model programs that are tried on all runs.
pub(crate) const MAX_SUSPECTS: usize = 256;

/// One run of a program. Whether it passes is for the caller to say.
#[derive(Clone, Copy)]
pub(crate) struct RunResult<'a> {
    pub asked: Problem,
    pub diagnosis: &'a Diagnosis,
    pub passes: bool,
}

impl RunResult<'_> {
    /// Returns the run's board, if it has the right size and is small enough to compare.
    fn board(&self) -> Option<PrintedBoard> {
        let grid = &self.diagnosis.tiling.grid;
        if grid.fits(&self.asked) && self.asked.side() <= MAX_COMPARED_SIDE {
            Some(PrintedBoard::new(grid, self.asked.hole()))
        } else {
            None
        }
    }

    /// Returns the kinds of cause that its board suggests by itself.
    fn own_causes(&self) -> Vec<FindingKind> {
        cause_kinds(&self.diagnosis.hints)
    }
}

fn cause_kinds(hints: &[Finding]) -> Vec<FindingKind> {
    hints.iter().map(|hint| hint.kind).filter(|kind| kind.is_cause()).collect()
}

/// The causes that fit all of a program's runs.
pub(crate) struct CommonCauses<'a> {
    runs: &'a [RunResult<'a>],
    /// The indices of the runs that failed, smallest board first.
    failed: Vec<usize>,
    /// The model programs that print every board, the likeliest first.
    programs: Vec<ModelProgram>,
}

impl<'a> CommonCauses<'a> {
    /// Reasons from these runs and no others, so a caller can leave hidden cases out.
    pub fn find(runs: &'a [RunResult<'a>]) -> Self {
        let mut failed: Vec<usize> = (0..runs.len()).filter(|&index| !runs[index].passes).collect();
        failed.sort_by_key(|&index| runs[index].asked.side());
        let programs = programs_fitting_all(runs, &failed);
        Self { runs, failed, programs }
    }

    /// Returns the causes as they show in a failed run, to replace its own hints. Returns `None` if no
    /// cause fits all runs, or if this board was too large to keep.
    pub fn hints_for(&self, index: usize) -> Option<Vec<Finding>> {
        let run = &self.runs[index];
        if run.passes || self.programs.is_empty() {
            return None;
        }
        let board = run.board()?;
        let mut search = Search::new(&board);
        let fits: Vec<ModelProgram> =
            self.programs.iter().filter_map(|&program| search.fit(program)).collect();
        let causes = slips::name_causes(&board, &fits);
        if causes.is_empty() {
            return None;
        }
        // A wrong write that the output shows is still told first.
        let seen = run.diagnosis.hints.iter().filter(|hint| hint.kind == FindingKind::WrongWrite);
        Some(seen.cloned().chain(causes).collect())
    }

    /// Returns the index of the failed run to explain the program from, and the hints to tell of it.
    pub fn best_example(&self) -> Option<(usize, Vec<Finding>)> {
        let explain = |&index: &usize| Some((index, self.hints_for(index)?));
        let Some((smallest, hints)) = self.failed.iter().find_map(explain) else {
            return self.example_by_majority();
        };
        // A student can check the cause best on a board that points to it alone.
        let causes = cause_kinds(&hints);
        let mut clearest =
            self.failed.iter().filter(|&&index| self.runs[index].own_causes() == causes);
        clearest.find_map(explain).or(Some((smallest, hints)))
    }

    /// Keeps the causes that most failed runs name, for a program that no one slip explains.
    fn example_by_majority(&self) -> Option<(usize, Vec<Finding>)> {
        let failed = self.failed.iter().map(|&index| &self.runs[index]);
        let with_board = failed.filter(|run| run.diagnosis.size.is_some());
        // Boards below 8×8 fit many causes by chance, so they vote only if there are no larger ones.
        let least_n = with_board.clone().map(|run| run.asked.n()).max().unwrap_or(0).min(3);
        let votes: Vec<Vec<FindingKind>> =
            with_board.filter(|run| run.asked.n() >= least_n).map(RunResult::own_causes).collect();
        let is_agreed = |kind: FindingKind| {
            2 * votes.iter().filter(|vote| vote.contains(&kind)).count() > votes.len()
        };

        // The best example names most of the agreed causes, and fewest others.
        let index = self.failed.iter().copied().min_by_key(|&index| {
            let causes = self.runs[index].own_causes();
            let agreed = causes.iter().filter(|&&kind| is_agreed(kind)).count();
            (Reverse(agreed), causes.len() - agreed)
        })?;
        let mut hints = self.runs[index].diagnosis.hints.clone();
        hints.retain(|hint| !hint.kind.is_cause() || is_agreed(hint.kind));
        rank_alternatives(&mut hints);
        Some((index, hints))
    }
}

/// Returns the likely programs that print every run's board, those of the runs that passed too.
/// Returns none if they are of too many kinds to name.
fn programs_fitting_all(runs: &[RunResult], failed: &[usize]) -> Vec<ModelProgram> {
    // Larger boards have fewer chance fits, so their suspects come first.
    let largest_first = failed.iter().rev().map(|&index| &runs[index]);
    let mut slips_seen = HashSet::new();
    let mut programs: Vec<ModelProgram> = largest_first
        .clone()
        .flat_map(|run| run.diagnosis.suspects.iter().copied())
        .filter(|program| slips_seen.insert(program.slip()))
        .take(MAX_SUSPECTS)
        .collect();

    let passed = runs.iter().filter(|run| run.passes);
    for board in largest_first.chain(passed).filter_map(RunResult::board) {
        let mut search = Search::new(&board);
        // A board may force a rare habit on a program, which then counts as that rare for all boards.
        let refit = |program| Some(max_by_key(program, search.fit(program)?, ModelProgram::rarity));
        programs = programs.into_iter().filter_map(refit).collect();
        if programs.is_empty() {
            break;
        }
    }
    programs.sort_by_key(ModelProgram::rank);
    if slips::nameable_slips(&programs).is_empty() {
        return Vec::new();
    }
    slips::likely_programs(&programs).collect()
}

/// So many runs must fail, and as many pass, for a rule about the hole to be more than chance.
const MIN_WITNESSES: usize = 3;

/// A place where the hole may be.
struct HoleRule {
    /// Tests the hole's row and column, given the board's side.
    holds: fn(usize, usize, usize) -> bool,
    inside: &'static str,
    outside: &'static str,
}

const HOLE_RULES: [HoleRule; 12] = [
    HoleRule {
        holds: |row, _, side| row < side / 2,
        inside: "in the top half",
        outside: "in the bottom half",
    },
    HoleRule {
        holds: |_, col, side| col < side / 2,
        inside: "in the left half",
        outside: "in the right half",
    },
    HoleRule {
        holds: |row, col, _| row == col,
        inside: "on the main diagonal",
        outside: "off the main diagonal",
    },
    HoleRule {
        holds: |row, _, _| row % 2 == 0,
        inside: "in an even row",
        outside: "in an odd row",
    },
    HoleRule {
        holds: |_, col, _| col % 2 == 0,
        inside: "in an even column",
        outside: "in an odd column",
    },
    HoleRule {
        holds: |row, _, _| row == 0,
        inside: "in the first row",
        outside: "not in the first row",
    },
    HoleRule {
        holds: |_, col, _| col == 0,
        inside: "in the first column",
        outside: "not in the first column",
    },
    HoleRule {
        holds: |row, col, _| row.min(col) == 0,
        inside: "in the first row or column",
        outside: "in neither the first row nor the first column",
    },
    HoleRule {
        holds: |row, col, side| row.max(col) == side - 1,
        inside: "in the last row or column",
        outside: "in neither the last row nor the last column",
    },
    HoleRule {
        holds: |row, _, side| row == side / 2,
        inside: "in the first row of the bottom half",
        outside: "not in the first row of the bottom half",
    },
    HoleRule {
        holds: |_, col, side| col == side / 2,
        inside: "in the first column of the right half",
        outside: "not in the first column of the right half",
    },
    HoleRule {
        holds: |row, col, side| (row < side / 2) == (col < side / 2),
        inside: "in the top-left or bottom-right quadrant",
        outside: "in the top-right or bottom-left quadrant",
    },
];

/// Says which runs fail if there is a rule, as in "fails exactly when the hole is in the bottom half".
pub(crate) fn failure_pattern(runs: &[RunResult]) -> Option<String> {
    let first_side = runs.iter().filter(|run| !run.passes).map(|run| run.asked.side()).min()?;
    let (smaller, from_first): (Vec<RunResult>, Vec<RunResult>) =
        runs.iter().partition(|run| run.asked.side() < first_side);
    let size = format!("{first_side}×{first_side}");

    if from_first.iter().all(|run| !run.passes) {
        return if !smaller.is_empty() {
            Some(format!("fails exactly when the board is {size} or larger"))
        } else if runs.len() >= MIN_WITNESSES {
            Some("fails on every run".into())
        } else {
            None
        };
    }
    if let Some(place) = failing_place(&from_first) {
        let sizes = if smaller.is_empty() { String::new() } else { format!(", from {size} up") };
        return Some(format!("fails exactly when the hole is {place}{sizes}"));
    }

    // A slip in one branch is reached from any hole once the board is large enough. So the smallest
    // size that fails may have a rule of its own.
    let (first, larger): (Vec<RunResult>, Vec<RunResult>) =
        from_first.iter().partition(|run| run.asked.side() == first_side);
    let place = failing_place(&first)?;
    let on_larger = if larger.iter().all(|run| run.passes) {
        "never on larger boards"
    } else if larger.iter().all(|run| !run.passes) {
        "always on larger boards"
    } else {
        "for other holes too on larger boards"
    };
    Some(format!("on {size} fails exactly when the hole is {place}, and {on_larger}"))
}

/// Says where the hole is in all the runs that fail, and in none that pass.
fn failing_place(runs: &[RunResult]) -> Option<String> {
    let failures = runs.iter().filter(|run| !run.passes).count();
    if failures < MIN_WITNESSES || runs.len() - failures < MIN_WITNESSES {
        return None;
    }
    let fails_just_if =
        |test: &dyn Fn(Problem) -> bool| runs.iter().all(|run| test(run.asked) != run.passes);

    for quadrant in Quadrant::ALL {
        let is_inside = |problem: Problem| problem.root().hole_quadrant() == quadrant;
        if fails_just_if(&is_inside) {
            return Some(format!("in the {} quadrant", quadrant.name()));
        }
        if fails_just_if(&|problem| !is_inside(problem)) {
            return Some(format!("outside the {} quadrant", quadrant.name()));
        }
    }
    for rule in HOLE_RULES {
        let is_inside =
            |problem: Problem| (rule.holds)(problem.hole().row, problem.hole().col, problem.side());
        if fails_just_if(&is_inside) {
            return Some(rule.inside.into());
        }
        if fails_just_if(&|problem| !is_inside(problem)) {
            return Some(rule.outside.into());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;

    /// Returns the pattern of a program that is run on every hole of 8×8.
    fn pattern(fails: impl Fn(usize, usize) -> bool) -> Option<String> {
        let diagnosis = Diagnosis::unreadable("");
        let run = |index: usize| RunResult {
            asked: Problem::new(3, Cell::new(index / 8, index % 8)).unwrap(),
            diagnosis: &diagnosis,
            passes: !fails(index / 8, index % 8),
        };
        failure_pattern(&(0..64).map(run).collect::<Vec<_>>())
    }

    #[test]
    fn a_pattern_is_stated_only_if_every_run_follows_it() {
        let exactly = |place| Some(format!("fails exactly when the hole is {place}"));
        assert_eq!(pattern(|row, _| row >= 4), exactly("in the bottom half"));
        assert_eq!(pattern(|row, col| row < 4 && col >= 4), exactly("in the top-right quadrant"));
        assert_eq!(pattern(|row, col| row != col), exactly("off the main diagonal"));
        assert_eq!(pattern(|row, col| row >= 4 || (row, col) == (1, 1)), None);
        assert_eq!(pattern(|_, _| false), None);
    }
}
