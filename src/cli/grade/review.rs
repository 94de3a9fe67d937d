//! Deciding whether a score is certain, and wording the request for a review if it is not.
//!
//! Where the tool and not the student may be why a score is low, a person decides.

use std::path::Path;

use plot_tiles::report::{Entry, Review};

use super::candidates::GradedProgram;
use super::candidates::{NamePattern, is_test_or_plotter};
use super::roster::{Submission, is_archive};
use crate::run::{Obstacle, ObstacleKind};
use crate::target::extension;

/// A program is flagged as hard-coded if it passes at most one in this many hidden cases.
const HIDDEN_CASES_PER_PASS: usize = 4;
/// One failed hidden case is too little to suspect anyone.
const MIN_HIDDEN_CASES: usize = 2;
/// The most files that a message names.
const MAX_FILES_NAMED: usize = 5;

/// Why a score is not certain.
pub struct Reason {
    /// What was found.
    finding: String,
    /// How the grader can settle it.
    for_grader: String,
    /// What the student can do. Without it, the student is not told of the finding.
    for_student: Option<&'static str>,
    /// Whether the score stands meanwhile.
    pub has_score: bool,
}

impl Reason {
    /// Creates a reason that leaves the student with no score.
    fn unscored(finding: String, for_grader: &str, for_student: &'static str) -> Self {
        Self {
            finding,
            for_grader: for_grader.into(),
            for_student: Some(for_student),
            has_score: false,
        }
    }

    /// Creates a reason that only the grader is told, since it rests on hidden cases too.
    fn scored(finding: String, for_grader: &str) -> Self {
        Self { finding, for_grader: for_grader.into(), for_student: None, has_score: true }
    }

    pub fn review(&self) -> Review {
        let reason = format!("{}. {}", self.finding, self.for_grader);
        Review { reason, has_score: self.has_score }
    }

    /// Returns what the student is told, if anything.
    pub fn notice(&self) -> Option<String> {
        Some(format!("Not everything could be graded: {}. {}.", self.finding, self.for_student?))
    }

    /// Creates the reason for a `subject`, such as "the build", that met an obstacle.
    pub fn from_obstacle(subject: &str, obstacle: &Obstacle) -> Self {
        let finding = format!("{subject} was stopped by {}", obstacle.error);
        match obstacle.kind {
            ObstacleKind::Denied => Self::unscored(
                format!("{subject} was denied a file or the network: {}", obstacle.error),
                "Read it, and if it is harmless, regrade it with `--unconfined`",
                "Write files only in the program's own folder, and use neither the network nor \
                 `multiprocessing`",
            ),
            ObstacleKind::FailedImport => Self::unscored(
                finding,
                "If that is a package which the course allows, install it or give another \
                 `--python`, and regrade",
                "Hand in all your modules, and use only the packages that the course allows",
            ),
            ObstacleKind::CalledSolve => Self::unscored(
                finding,
                "Read it, to see whether its own board comes from that call",
                "Take that call out",
            ),
            ObstacleKind::NotStarted => Self::unscored(
                format!("the program could not be started: {}", obstacle.error),
                "If it has another name, regrade it with a command that fits",
                "Name your files as the assignment says",
            ),
            ObstacleKind::Paused => Self::unscored(
                format!(
                    "{subject} prints a board that would pass, and then waits for more input: {}",
                    obstacle.error
                ),
                "If the course allows that, take the line out and regrade",
                "Read nothing after the hole",
            ),
            ObstacleKind::DiskFull => Self::unscored(
                finding,
                "Make room in the temporary folder, and regrade",
                "Tell the course's staff",
            ),
        }
    }

    /// Creates the reason for a submission in which no file could be the program. `wanted` is what
    /// was looked for, as in "Python program".
    pub fn no_program(submission: &Submission, wanted: &str) -> Self {
        let names: Vec<String> = submission.names().map(quote).collect();
        let mut list = names[..names.len().min(MAX_FILES_NAMED)].join(", ");
        if names.len() > MAX_FILES_NAMED {
            list += &format!(" and {} more", names.len() - MAX_FILES_NAMED);
        }
        Self::unscored(
            format!("there is no {wanted} among {list}"),
            "If one of them is the program, rename it and regrade",
            "Name your files as the assignment says",
        )
    }

    pub fn too_many_files(tried: usize, total: usize) -> Self {
        let finding = format!("only {tried} of its {total} Python files were tried");
        Self::scored(finding, "Name the program with `--program`")
    }

    pub fn changing_results() -> Self {
        Self::scored(
            "a failure came out differently when it was repeated, so all cases were run again with \
             no other program running"
                .into(),
            "That score stands, but the program may not do the same each time",
        )
    }
}

/// Returns the reason for a file that may hold the program but can't be run: an archive that has
/// not been unpacked, a notebook, or a file with a name such as `tiling.py.txt`.
pub fn find_unopened_file(submission: &Submission) -> Option<Reason> {
    submission.names().find_map(|name| {
        let quoted = quote(name);
        if is_archive(name) && !submission.has_unpacked(name) {
            Some(Reason::unscored(
                format!("{quoted} is an archive"),
                "Unpack it into a folder of the same name beside it, and regrade",
                "Hand in the files themselves",
            ))
        } else if extension(name).as_deref() == Some("ipynb") {
            Some(Reason::unscored(
                format!("{quoted} is a notebook"),
                "Save its code as a .py file, and regrade with `--program`",
                "Hand in its code as a .py file",
            ))
        } else if extension(name).as_deref() != Some("py")
            && extension(&name.with_extension("")).as_deref() == Some("py")
        {
            Some(Reason::unscored(
                format!("{quoted} may be a misnamed Python program"),
                "If it is, regrade it with `--program`",
                "End its name with .py",
            ))
        } else {
            None
        }
    })
}

/// Returns the reason for a submission that has none of the files which the `words` of a command
/// name, such as one in Java where the build is `g++ *.cpp`.
pub fn find_missing_source(submission: &Submission, words: &[String]) -> Option<Reason> {
    let patterns: Vec<NamePattern> = words
        .iter()
        .map(|word| word.trim_matches(['"', '\'', ';']))
        .filter(|word| is_source_name(word))
        .filter_map(|word| NamePattern::parse(word).ok())
        .collect();
    if submission.names().any(|name| patterns.iter().any(|pattern| pattern.matches(name))) {
        return None;
    }
    Some(Reason::no_program(submission, &format!("`{}`", patterns.last()?.text)))
}

/// Whether a word of a command looks like a file of the student's, as `*.cpp` and `run.sh` do.
fn is_source_name(word: &str) -> bool {
    let path = Path::new(word);
    let has_extension =
        extension(path).is_some_and(|own| own.starts_with(|c: char| c.is_ascii_alphabetic()));
    has_extension && !path.has_root() && !word.starts_with(['-', '$'])
}

/// Returns the reason for the first obstacle that the `best` attempt or one of the `others` met.
///
/// Tests and plotters often need packages of their own, so one counts only if it is the best.
pub fn find_obstacle(best: &GradedProgram, others: &[GradedProgram]) -> Option<Reason> {
    let describe = |attempt: &GradedProgram| {
        let (obstacle, is_visible) = attempt.obstacle()?;
        let mut reason = Reason::from_obstacle(&format!("`{}`", attempt.name), obstacle);
        if !is_visible {
            // The error could quote a hidden input.
            reason.for_student = None;
        }
        Some(reason)
    };
    if let Some(reason) = describe(best) {
        return Some(reason);
    }
    let mut others = others.iter().filter(|other| !is_test_or_plotter(Path::new(&other.name)));
    let reason = others.find_map(describe)?;
    Some(Reason { has_score: best.has_printed_board(), ..reason })
}

/// Returns the reason if another file printed boards too, and scored otherwise than the `best`.
pub fn find_rival(best: &GradedProgram, others: &[GradedProgram]) -> Option<Reason> {
    let rival =
        others.iter().find(|other| other.has_printed_board() && other.score() != best.score())?;
    let finding = format!(
        "`{}` scores {}, which stands, but `{}` scores {}",
        best.name,
        best.score(),
        rival.name,
        rival.score()
    );
    Some(Reason::scored(finding, "To settle which is the program, regrade with `--program`"))
}

/// Returns the reason if a program passes every visible case and next to no hidden one.
pub fn find_hard_coding(attempt: &GradedProgram) -> Option<Reason> {
    let (visible, hidden): (Vec<&Entry>, Vec<&Entry>) =
        attempt.entries().partition(|entry| entry.is_visible());
    let passes_visible = !visible.is_empty() && visible.iter().all(|entry| entry.passes);
    let hidden_passes = hidden.iter().filter(|entry| entry.passes).count();
    let fails_hidden =
        hidden.len() >= MIN_HIDDEN_CASES && hidden_passes * HIDDEN_CASES_PER_PASS <= hidden.len();
    if !(passes_visible && fails_hidden) {
        return None;
    }
    let finding = format!(
        "possibly hard-coded: `{}` passes every visible case, but {hidden_passes} of {} hidden ones",
        attempt.name,
        hidden.len()
    );
    Some(Reason::scored(finding, "Read it"))
}

fn quote(name: &Path) -> String {
    format!("`{}`", name.display())
}
