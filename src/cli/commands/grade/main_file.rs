//! Which of a student's files is their Python program.

use std::fs;
use std::path::Path;

use plot_tiles::{Cell, Input, Outcome, Problem, Trouble};

use super::roster::{HandedIn, is_aid};
use crate::args::ReadingArgs;
use crate::runner::Program;
use crate::target::extension;

/// What a main file is called, the plainest first.
const MAIN_NAMES: [&str; 4] = ["main", "__main__", "tiling", "solution"];
/// Of more files than this, none is tried.
const MOST_TRIED: usize = 12;

/// Among several, it is the one that answers a problem, or has a main file's name, or is the only
/// one that no other imports. Whether its answer is right has no say.
pub fn find<'a, 'b>(
    files: &'a [HandedIn],
    program: impl Fn(&Path) -> Program<'b>,
    reading: &ReadingArgs,
) -> Result<&'a Path, Box<Outcome>> {
    let is_candidate =
        |file: &&HandedIn| extension(&file.name).as_deref() == Some("py") && !is_aid(&file.name);
    let all = Vec::from_iter(files.iter().filter(is_candidate));
    let mut left = all.clone();
    let mut narrow = |test: &dyn Fn(&HandedIn) -> bool| {
        if left.len() > 1 {
            let passing = Vec::from_iter(left.iter().copied().filter(|file| test(file)));
            left = if passing.is_empty() { std::mem::take(&mut left) } else { passing };
        }
    };
    narrow(&|file| all.len() > MOST_TRIED || answers(&program(&file.name), reading));
    for name in MAIN_NAMES {
        narrow(&|file| stem(file).eq_ignore_ascii_case(name));
    }
    narrow(&|file| !all.iter().any(|other| imports(other, &stem(file))));

    let (trouble, error) = match left[..] {
        [only] => return Ok(&only.name),
        [] => (Trouble::NoProgram, format!("there is no Python program among {}", list(files))),
        _ => {
            let error = format!("can't tell which of {} is the program", list(left));
            (Trouble::SeveralPrograms, error + ". Name it main.py")
        }
    };
    Err(Outcome::of_trouble(trouble, error, Vec::new()).into())
}

/// Whether it prints a board of the size that it is asked for.
fn answers(program: &Program, reading: &ReadingArgs) -> bool {
    let size = || {
        let problem = Problem::new(2, Cell::new(1, 2)).ok()?;
        let stdout = program.run(problem).ok()?.stdout;
        let output = plot_tiles::read(&stdout[..], &reading.options()).and_then(Input::into_output);
        Some(output.ok()?.into_tiling().rows() == problem.side())
    };
    size() == Some(true)
}

fn imports(file: &HandedIn, module: &str) -> bool {
    let text = fs::read(&file.source).ok().and_then(|bytes| plot_tiles::decode(bytes).ok());
    text.unwrap_or_default().lines().any(|line| {
        let mut words = line.split([' ', '\t', ',', '.']).filter(|word| !word.is_empty());
        matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
    }) && stem(file) != module
}

fn stem(file: &HandedIn) -> String {
    file.name.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn list<'a>(files: impl IntoIterator<Item = &'a HandedIn>) -> String {
    const NAMED: usize = 5;
    let mut names =
        Vec::from_iter(files.into_iter().map(|file| format!("`{}`", file.name.display())));
    let more = names.drain(names.len().min(NAMED)..).count();
    names.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
