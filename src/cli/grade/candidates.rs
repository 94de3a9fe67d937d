//! The files of a submission that could be its Python program, and the results of their runs.
//!
//! There is one rule: every such file is graded, and the best score stands. A file's name never
//! rules it out. It only decides which of two files with equal scores the reports tell of.

use std::path::Path;

use regex_lite::Regex;

use super::roster::SubmittedFile;
use crate::run::{Obstacle, Outcome, Program, Sweep};
use crate::target::extension;
use anyhow::Result;
use plot_tiles::report::{Case, Entry, round_points};
use plot_tiles::{Cell, Problem, Verdict};
use std::collections::BTreeMap;

/// The usual names of a main file.
const MAIN_NAMES: [&str; 4] = ["main", "__main__", "tiling", "solution"];

/// A file's name, in which `*` stands for any text and `?` for any one letter.
#[derive(Clone)]
pub struct NamePattern {
    pub text: String,
    regex: Regex,
}

impl NamePattern {
    pub fn parse(text: &str) -> Result<Self, regex_lite::Error> {
        let path = text.replace('\\', "/").to_lowercase();
        let escaped = regex_lite::escape(path.trim_start_matches("./"));
        let expression = escaped.replace(r"\*", "[^/]*").replace(r"\?", "[^/]");
        Ok(Self { text: text.into(), regex: Regex::new(&format!("(^|/){expression}$"))? })
    }

    /// Whether a path ends in a name that fits, in any letter case.
    pub fn matches(&self, path: &Path) -> bool {
        self.regex.is_match(&path.to_string_lossy().replace('\\', "/").to_lowercase())
    }
}

/// Returns the names of the files that could be the program, the likeliest first. These are the
/// files that fit the `pattern`, or else all Python files.
pub fn find<'a>(files: &'a [SubmittedFile], pattern: Option<&NamePattern>) -> Vec<&'a Path> {
    let could_be_program = |name: &Path| match pattern {
        Some(pattern) => pattern.matches(name),
        None => matches!(extension(name).as_deref(), Some("py" | "pyw")),
    };
    let mut names: Vec<&Path> = files
        .iter()
        // A link and the file that it leads to are one program.
        .filter(|file| !file.link_target.as_deref().is_some_and(could_be_program))
        .map(|file| file.name.as_path())
        .filter(|name| could_be_program(name))
        .collect();
    names.sort_by_key(|name| {
        let has_main_name = MAIN_NAMES.contains(&module_name(name).as_str());
        (is_test_or_plotter(name), name.iter().count(), !has_main_name)
    });
    names
}

/// Whether a file is named as a test or as the handout's plotter is.
pub fn is_test_or_plotter(path: &Path) -> bool {
    let module = module_name(path);
    module.starts_with("test_")
        || module.ends_with("_test")
        || ["test", "tests", "conftest", "plot_tiles"].contains(&module.as_str())
}

fn module_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The n and the hole of each trial. With two sizes, a board that is always printed fits only one.
const TRIALS: [(u32, Cell); 2] = [(3, Cell::new(1, 2)), (2, Cell::new(3, 0))];

/// A file or a command that is graded.
pub struct GradedProgram<'a> {
    /// What the reports call it.
    pub name: String,
    pub program: Program<'a>,
    /// The runs on the [`TRIALS`], which earn nothing. They are made only if there are several files.
    pub trials: Vec<Outcome>,
    /// The runs on the cases, by the index of the case.
    pub outcomes: BTreeMap<usize, Outcome>,
}

/// How much a file behaves like the program, from least to most. It decides between equal scores.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It ends well without answering, as a demo does.
    PrintsSomethingElse,
    /// It crashes or has to be stopped, as a broken program does.
    Crashes,
    /// It prints boards of the sizes that it is asked for, right or wrong.
    AnswersTrials,
}

/// Runs a file on small problems, to learn whether it is a tiling program at all.
pub fn try_out(sweep: &Sweep) -> Result<Vec<Outcome>> {
    let mut trials = Vec::new();
    for (n, hole) in TRIALS {
        trials.push(sweep.run_case(&Case { problem: Problem::new(n, hole)?, rubric: None })?);
        if trials[0].is_silent {
            break;
        }
    }
    Ok(trials)
}

impl<'a> GradedProgram<'a> {
    pub fn new(name: String, program: Program<'a>) -> Self {
        Self { name, program, trials: Vec::new(), outcomes: BTreeMap::new() }
    }

    /// Whether its trials show a module of functions, which prints nothing.
    pub fn is_module(&self) -> bool {
        self.trials.first().is_some_and(|trial| trial.is_silent)
    }

    pub fn passes_trials(&self) -> bool {
        self.trials.iter().all(|trial| trial.entry.passes)
    }

    pub fn likeness(&self) -> Likeness {
        let fits_size = |trial: &Outcome| {
            let side = trial.entry.problem().map(|problem| problem.side());
            trial.entry.diagnosis.size.map(|(rows, _)| rows) == side
        };
        if self.trials.iter().all(fits_size) {
            Likeness::AnswersTrials
        } else if self.entries().any(|entry| entry.diagnosis.verdict >= Verdict::Crashed) {
            Likeness::Crashes
        } else {
            Likeness::PrintsSomethingElse
        }
    }

    /// Whether any of its runs printed a board, right or wrong.
    pub fn has_printed_board(&self) -> bool {
        let mut runs = self.trials.iter().chain(self.outcomes.values());
        runs.any(|run| run.entry.diagnosis.size.is_some())
    }

    /// Returns an obstacle that a run met, and whether that run is visible. Visible runs come first.
    pub fn obstacle(&self) -> Option<(&Obstacle, bool)> {
        // The trials count only for a file that was left out after them.
        let runs: Vec<&Outcome> = if self.outcomes.is_empty() {
            self.trials.iter().collect()
        } else {
            self.outcomes.values().collect()
        };
        let found = runs
            .into_iter()
            .filter_map(|run| Some((run.obstacle.as_ref()?, run.entry.is_visible())));
        found.min_by_key(|&(_, is_visible)| !is_visible)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.outcomes.values().map(|outcome| &outcome.entry)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.outcomes.values_mut().map(|outcome| &mut outcome.entry)
    }

    pub fn score(&self) -> f64 {
        round_points(self.entries().map(Entry::points_earned).sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        NamePattern::parse(pattern).unwrap().matches(Path::new(path))
    }

    #[test]
    fn a_pattern_fits_whole_names_at_the_end_of_a_path() {
        assert!(matches("*final*.py", "hw/Tiling_FINAL (1).py"));
        assert!(matches("new/a (?).py", "hw/new/a (1).py"));
        assert!(!matches("tiling.py", "old_tiling.py"));
        assert!(!matches("tiling.py", "tiling_py"));
        assert!(!matches("*final*.py", "final/draft.py"));
    }
}
