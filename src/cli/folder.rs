//! What lies in a class's folder without being a submission.

use std::path::Path;

use same_file::{Handle, is_same_file};

use crate::{console, results};

/// What Windows and macOS leave in folders and archives.
const LITTER: [&str; 3] = ["desktop.ini", "Thumbs.db", "__MACOSX"];

pub fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| LITTER.iter().any(|it| name.eq_ignore_ascii_case(it)))
}

/// Whether it is a report, the file that says what was asked, or where this run's own output goes. That is said, in case
/// a student handed in such a file.
pub fn is_ours(path: &Path, problem_file: Option<&Path>) -> bool {
    let is_problem =
        |problem: &Path| problem.is_file() && is_same_file(path, problem).unwrap_or(false);
    let is_stdout =
        || Handle::from_path(path).is_ok_and(|file| Handle::stdout().ok() == Some(file));
    let is_ours = path.is_file()
        && (results::is_report(path) || problem_file.is_some_and(is_problem) || is_stdout());
    if is_ours {
        console::note(&format!(
            "left out {}: it is a report, what was asked, or this output",
            path.display()
        ));
    }
    is_ours
}
