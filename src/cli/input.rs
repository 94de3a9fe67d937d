//! Getting a board from the flags, a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::{FaultKind, Input, Problem, ReadOptions, Tiling};
use same_file::{Handle, is_same_file};

use crate::args::BoardArgs;
use crate::{console, results};

/// The file name that stands for a standard stream.
pub const STANDARD: &str = "-";

/// No board was named and nothing is piped in, so the user gets the help.
#[derive(Debug, thiserror::Error)]
#[error("there is nothing to read")]
pub struct NothingToRead;

/// Standard input, unless reading it would wait for a user who doesn't know that.
pub fn piped() -> Result<&'static Path> {
    ensure!(!io::stdin().is_terminal(), NothingToRead);
    Ok(Path::new(STANDARD))
}

pub fn name(path: &Path) -> String {
    if path == Path::new(STANDARD) { "standard input".into() } else { path.display().to_string() }
}

pub fn read(path: &Path, options: &ReadOptions) -> Result<Input> {
    if path == Path::new(STANDARD) {
        if io::stdin().is_terminal() {
            // It would draw over what the user types.
            console::end_progress();
        }
        return Ok(plot_tiles::read(io::stdin().lock(), options)?);
    }
    ensure!(
        !path.is_dir(),
        "this is a folder: name a file in it, or give the folder to `plot-tiles check`"
    );
    match File::open(path) {
        Ok(file) => Ok(plot_tiles::read(file, options)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("no such file: check the path")
        }
        Err(error) => Err(error).context("can't open it"),
    }
}

impl BoardArgs {
    /// The file that the board comes from, if any.
    pub fn source(&self) -> Result<Option<&Path>> {
        let is_computed = self.problem.get()?.is_some();
        match self.file.as_deref() {
            Some(file)
                if !file.exists()
                    && file.to_str().is_some_and(|name| name.parse::<u8>().is_ok()) =>
            {
                bail!("there is no file named {}. For a hole write --hole R,C", file.display())
            }
            Some(file) if is_computed => {
                let advice = if file.extension().is_some() {
                    "To write to it, put -o before it"
                } else {
                    "A command, such as `frames`, goes first"
                };
                bail!("give either the input {} or -n and --hole, not both. {advice}", name(file))
            }
            Some(file) => Ok(Some(file)),
            None if is_computed => Ok(None),
            None => piped().map(Some),
        }
    }

    pub fn input(&self) -> Result<Input> {
        self.answer_to(None)
    }

    /// The input, which is read as a program's answer to the problem that it was `asked`.
    pub fn answer_to(&self, asked: Option<Problem>) -> Result<Input> {
        let Some(path) = self.source()? else {
            return Ok(Input::Problem(self.problem.get()?.ok_or(NothingToRead)?));
        };
        console::stage(&format!("reading {}", name(path)));
        let input = read(path, &self.reading.options(asked)).with_context(|| name(path))?;
        if let Input::Output(output) = &input {
            output.notes().iter().for_each(console::note);
        }
        Ok(input)
    }

    /// The board to draw, after a warning if it is faulty. A problem is solved only if it passes
    /// `vet`.
    pub fn tiling(&self, vet: impl FnOnce(Problem) -> plot_tiles::Result<()>) -> Result<Tiling> {
        self.tiling_of(self.input()?, vet)
    }

    /// The same, of an input that has been read.
    pub fn tiling_of(
        &self,
        input: Input,
        vet: impl FnOnce(Problem) -> plot_tiles::Result<()>,
    ) -> Result<Tiling> {
        console::stage("finding the tiles");
        let tiling = match input {
            Input::Problem(problem) => {
                vet(problem)?;
                problem.solve(self.reading.dialect)
            }
            Input::Output(output) => output.into_tiling(),
        };
        warn_of_faults(&tiling);
        console::stage("laying out");
        Ok(tiling)
    }
}

pub fn warn_of_faults(tiling: &Tiling) {
    const LISTED: usize = 5;
    for (number, fault) in (1..).zip(tiling.faults()).take(LISTED) {
        match fault.kind {
            // An exam's half-filled board is meant to be so.
            FaultKind::Uncovered if tiling.faults().len() == 1 => console::note(&fault.message),
            _ => {
                console::warning(&format!("fault {number}, line {}: {}", fault.line, fault.message))
            }
        }
    }
    let total: usize = tiling.fault_counts().values().sum();
    if total > LISTED {
        console::warning(&format!("{total} faults in all: `plot-tiles check` explains them"));
    }
}

/// What Windows and macOS leave in folders and archives.
const LITTER: [&str; 3] = ["desktop.ini", "Thumbs.db", "__MACOSX"];

pub fn is_litter(path: &Path) -> bool {
    path.file_name().is_some_and(|name| LITTER.iter().any(|it| name.eq_ignore_ascii_case(it)))
}

/// Whether it is a report, the file that says what was asked, or where this run's own output goes. That is said, in case
/// a student handed in such a file.
pub fn is_own_file(path: &Path, problem_file: Option<&Path>) -> bool {
    let is_problem =
        |problem: &Path| problem.is_file() && is_same_file(path, problem).unwrap_or(false);
    let is_stdout =
        || Handle::from_path(path).is_ok_and(|file| Handle::stdout().ok() == Some(file));
    let is_own_file = path.is_file()
        && (results::is_report(path) || problem_file.is_some_and(is_problem) || is_stdout());
    if is_own_file {
        console::note(&format!(
            "left out {}: it is a report, what was asked, or this output",
            path.display()
        ));
    }
    is_own_file
}
