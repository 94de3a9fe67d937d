//! Which of a student's files is their Python program.

use std::fs;
use std::path::Path;

use plot_tiles::{Cell, Input, Outcome, Problem, Trouble};

use super::roster::{HandedIn, is_aid};
use crate::args::ReadingArgs;
use crate::run::Program;
use crate::target::extension;
use Behaviour::*;

/// What a main file is called, the plainest first.
const MAIN_NAMES: [&str; 4] = ["main", "__main__", "tiling", "solution"];
/// Of more files than this, none is tried.
const MOST_TRIED: usize = 12;

/// What a file does when it is run.
#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    /// It prints boards of the sizes asked for, right or wrong.
    Answers,
    /// It crashes or hangs.
    Fails,
    /// It prints something else.
    Acts,
    /// It ends well and prints nothing, as a module of functions does.
    Idles,
}

/// Among several, it goes by their `behaviour`, their places, their names and their imports.
pub fn find<'a>(
    files: &'a [HandedIn],
    behaviour: impl Fn(&'a Path) -> Behaviour,
) -> Result<&'a Path, Box<Outcome>> {
    let is_candidate =
        |file: &&HandedIn| extension(&file.name).as_deref() == Some("py") && !is_aid(&file.name);
    let all = Vec::from_iter(files.iter().filter(is_candidate));
    let is_tried = (2..=MOST_TRIED).contains(&all.len());
    let tried = |&file: &&'a HandedIn| (file, if is_tried { behaviour(&file.name) } else { Acts });
    let depth = |file: &HandedIn| file.name.iter().count();
    let name =
        |file: &HandedIn| MAIN_NAMES.iter().position(|it| stem(file).eq_ignore_ascii_case(it));
    let top = all.iter().copied().map(depth).min();
    // A broken `main.py` is not passed over for `old/attempt.py`, but a demo or a module is.
    let left = least(all.iter().map(tried).collect(), |&(file, it)| {
        let is_plain = Some(depth(file)) == top && name(file).is_some();
        (!is_plain || !matches!(it, Answers | Fails), it != Answers, it == Idles)
    });
    // Of two that answer, `old/main.py` is the lesser.
    let left = least(left, |&(file, it)| (it == Answers).then(|| depth(file)));
    let left = left.into_iter().map(|(file, _)| file).collect();
    let left = least(left, |file| name(file).unwrap_or(MAIN_NAMES.len()));
    let left = least(left, |file| is_tried && all.iter().any(|other| imports(other, &stem(file))));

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

/// Those with the least key.
fn least<T, Key: Ord>(mut items: Vec<T>, key: impl Fn(&T) -> Key) -> Vec<T> {
    let least = items.iter().map(&key).min();
    items.retain(|item| Some(key(item)) == least);
    items
}

impl Behaviour {
    pub fn of(program: &Program, reading: &ReadingArgs) -> Self {
        let asked = |n| {
            let finished = program.run(Problem::new(n, Cell::new(1, 2)).ok()?).ok()?;
            let output = plot_tiles::read(&finished.stdout[..], &reading.options(None));
            let rows = output.and_then(Input::into_output).map(|it| it.into_tiling().rows());
            Some(match finished.into_output() {
                _ if rows.is_ok_and(|rows| rows == 1 << n) => Self::Answers,
                Err(outcome) if outcome.trouble == Some(Trouble::NoOutput) => Self::Idles,
                Err(_) => Self::Fails,
                Ok(_) => Self::Acts,
            })
        };
        // A second size tells an answer from a board that is always printed.
        asked(2)
            .and_then(|it| if it == Self::Answers { asked(3) } else { Some(it) })
            .unwrap_or(Self::Acts)
    }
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
