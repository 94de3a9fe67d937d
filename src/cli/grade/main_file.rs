//! Picking a student's Python program from among their modules, tests, demos and old attempts.

use std::path::Path;

use plot_tiles::{Cell, FindingKind, Input, Problem};

use super::roster::{SubmittedFile, is_test_or_plotter};
use crate::args::ReadingArgs;
use crate::run::Program;
use crate::target::extension;

/// The usual names of a main file, the likeliest first.
const MAIN_NAMES: [&str; 4] = ["main", "__main__", "tiling", "solution"];
/// If a submission has more Python files than this, none is tried out: it would take too long.
const MAX_FILES_TRIED: usize = 12;
/// The most files that a message names.
const MAX_FILES_NAMED: usize = 5;

/// What a file does when it is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    /// It prints boards of the sizes asked for, right or wrong.
    PrintsBoards,
    /// It crashes or hangs.
    Fails,
    /// It ends well and prints nothing, as a module of functions does.
    PrintsNothing,
    /// It prints something else, or it was not tried.
    Other,
}

/// A file that may be the program.
struct PythonFile<'a> {
    file: &'a SubmittedFile,
    behaviour: Behaviour,
}

impl PythonFile<'_> {
    /// Returns 1 for a file at the top of the submission, 2 for one in a subfolder, and so on.
    fn depth(&self) -> usize {
        self.file.name.iter().count()
    }

    fn module_name(&self) -> String {
        self.file.name.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Returns the place of its name in [`MAIN_NAMES`].
    fn name_rank(&self) -> Option<usize> {
        let module = self.module_name();
        MAIN_NAMES.iter().position(|name| module.eq_ignore_ascii_case(name))
    }

    /// Returns whether one of its `import` lines names another file's module.
    fn imports(&self, module: &str) -> bool {
        self.module_name() != module && self.file.imports(module)
    }
}

/// Returns the name of the main file, or the kind of failure and a message. If there are several
/// Python files, `try_out` is called to learn what each does.
pub fn find<'a>(
    files: &'a [SubmittedFile],
    try_out: impl Fn(&'a Path) -> Behaviour,
) -> Result<&'a Path, (FindingKind, String)> {
    let mut python_files: Vec<PythonFile> = files
        .iter()
        .filter(|file| may_be_program(&file.name))
        // A link and the file that it leads to are one program, and not two to choose from.
        .filter(|file| !file.link_target.as_deref().is_some_and(may_be_program))
        .map(|file| PythonFile { file, behaviour: Behaviour::Other })
        .collect();
    let are_tried = (2..=MAX_FILES_TRIED).contains(&python_files.len());
    if are_tried {
        for python_file in &mut python_files {
            python_file.behaviour = try_out(&python_file.file.name);
        }
    }

    // Each rule narrows down what the rules before it have left.
    let mut left: Vec<&PythonFile> = python_files.iter().collect();
    // A broken `main.py` at the top is not passed over for `old/attempt.py`. It is passed over if
    // it is only a demo or a module.
    let top_depth = python_files.iter().map(PythonFile::depth).min();
    prefer(&mut left, |file| {
        let is_attempt = matches!(file.behaviour, Behaviour::PrintsBoards | Behaviour::Fails);
        is_attempt && Some(file.depth()) == top_depth && file.name_rank().is_some()
    });
    prefer(&mut left, |file| file.behaviour == Behaviour::PrintsBoards);
    prefer(&mut left, |file| file.behaviour != Behaviour::PrintsNothing);
    // Of two files that print boards, `hw.py` goes before `old/main.py`.
    if left.iter().all(|file| file.behaviour == Behaviour::PrintsBoards) {
        keep_lowest(&mut left, PythonFile::depth);
    }
    keep_lowest(&mut left, |file| file.name_rank().unwrap_or(MAIN_NAMES.len()));
    if are_tried {
        prefer(&mut left, |file| {
            let module = file.module_name();
            !python_files.iter().any(|other| other.imports(&module))
        });
    }

    match left[..] {
        [only] => Ok(&only.file.name),
        [] => {
            let message = format!("there is no Python program among {}", list_names(files));
            Err((FindingKind::NoProgram, message))
        }
        _ => {
            let names = list_names(left.iter().map(|python_file| python_file.file));
            let message = format!("can't tell which of {names} is the program. Name it main.py");
            Err((FindingKind::SeveralPrograms, message))
        }
    }
}

fn may_be_program(name: &Path) -> bool {
    extension(name).as_deref() == Some("py") && !is_test_or_plotter(name)
}

/// Keeps only the files that pass a test, unless none does.
fn prefer(files: &mut Vec<&PythonFile>, is_preferred: impl Fn(&PythonFile) -> bool) {
    if files.iter().any(|file| is_preferred(file)) {
        files.retain(|file| is_preferred(file));
    }
}

/// Keeps only the files that share the lowest rank.
fn keep_lowest<'a>(files: &mut Vec<&PythonFile<'a>>, rank: impl Fn(&PythonFile<'a>) -> usize) {
    let lowest = files.iter().map(|file| rank(file)).min();
    files.retain(|file| Some(rank(file)) == lowest);
}

/// Runs a file on small problems, to learn whether it is a tiling program at all.
pub fn try_out(program: &Program, reading: &ReadingArgs) -> Behaviour {
    match try_on_size(program, reading, 2) {
        // A second size tells an answer from a board that is always printed.
        Behaviour::PrintsBoards => try_on_size(program, reading, 3),
        behaviour => behaviour,
    }
}

fn try_on_size(program: &Program, reading: &ReadingArgs, n: u32) -> Behaviour {
    let problem = Problem::new(n, Cell::new(1, 2)).expect("the hole is on a board of 4×4 or more");
    let Ok(finished) = program.run(problem) else {
        return Behaviour::Other;
    };
    let output = plot_tiles::read(&finished.stdout[..], &reading.options(None));
    if let Ok(output) = output.and_then(Input::into_output)
        && output.into_tiling().rows() == problem.side()
    {
        Behaviour::PrintsBoards
    } else if !finished.has_succeeded() {
        Behaviour::Fails
    } else if finished.stdout.trim_ascii().is_empty() {
        Behaviour::PrintsNothing
    } else {
        Behaviour::Other
    }
}

/// Returns the first few names for a message, as in "`a.txt`, `b.txt` and 3 more".
fn list_names<'a>(files: impl IntoIterator<Item = &'a SubmittedFile>) -> String {
    let names: Vec<String> =
        files.into_iter().map(|file| format!("`{}`", file.name.display())).collect();
    if names.len() <= MAX_FILES_NAMED {
        return names.join(", ");
    }
    format!("{} and {} more", names[..MAX_FILES_NAMED].join(", "), names.len() - MAX_FILES_NAMED)
}
