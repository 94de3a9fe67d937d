//! Getting a board from the flags, a file or standard input, and telling which files in a class's
//! folder are no input at all.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use plot_tiles::{Checker, FaultKind, Input, Output, Problem, ReadOptions, Tiling};
use same_file::{Handle, is_same_file};

use crate::args::BoardArgs;
use crate::{console, flags, results};

/// No board was named and nothing is piped in, so the user gets the help.
#[derive(Debug, thiserror::Error)]
#[error("there is nothing to read")]
pub struct NothingToRead;

/// Whether the path is `-`, which stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns the path for standard input, unless reading it would wait for a user who doesn't know
/// that.
pub fn piped() -> Result<&'static Path> {
    ensure!(!io::stdin().is_terminal(), NothingToRead);
    Ok(Path::new("-"))
}

/// Returns what messages call an input.
pub fn name(path: &Path) -> String {
    if !is_dash(path) {
        path.display().to_string()
    } else if flags::is_for_python() {
        // The package pipes in the board that it was given.
        "the board".into()
    } else {
        "standard input".into()
    }
}

/// Reads a file of the user's own words, such as captions. An error doesn't name the file: the
/// caller adds that.
pub fn read_text(path: &Path) -> Result<String> {
    /// Far more than anybody types, and little enough that a wrong path can't fill the memory.
    const MAX_BYTES: u64 = 16 << 20;

    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        .map_err(|error| anyhow!("can't read it: {error}. Check the path"))?;
    ensure!((bytes.len() as u64) < MAX_BYTES, "it is too large for such a file: check the path");
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    // Other encodings would put wrong letters into a figure.
    ensure!(
        !has_errors && !text.contains('\0'),
        "it is not UTF-8 text: save it as plain text in UTF-8"
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads a file, or standard input for `-`. An error doesn't name the file: the caller adds that.
pub fn read(path: &Path, options: &ReadOptions) -> Result<Input> {
    Ok(plot_tiles::read(open(path)?, options)?)
}

/// Opens a file, or standard input for `-`. An error doesn't name the file either.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if is_dash(path) {
        if io::stdin().is_terminal() {
            // The bar would draw over what the user types.
            console::end_progress();
        }
        return Ok(Box::new(io::stdin().lock()));
    }
    ensure!(
        !path.is_dir(),
        "this is a folder: name a file in it, or give the folder to `plot-tiles check`"
    );
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("no such file: check the path")
        }
        Err(error) => Err(error).context("can't open it"),
    }
}

impl BoardArgs {
    /// Returns the file that the board comes from, or `None` if -n and --hole give it.
    pub fn source(&self) -> Result<Option<&Path>> {
        let has_problem = self.problem.get()?.is_some();
        let Some(file) = self.file.as_deref() else {
            return if has_problem { Ok(None) } else { piped().map(Some) };
        };
        // In `--hole 1, 2` the shell makes a file name of the column.
        let is_number = file.to_str().is_some_and(|name| name.parse::<u8>().is_ok());
        if is_number && !file.exists() {
            bail!("there is no file named {}. For a hole write --hole R,C", file.display());
        }
        if has_problem {
            ensure!(!flags::is_for_python(), "give either a board, or n= and hole=, not both");
            let advice = if file.extension().is_some() {
                "To write to it, put -o before it"
            } else {
                "A command, such as `frames`, goes first"
            };
            bail!("give either the input {} or -n and --hole, not both. {advice}", name(file));
        }
        Ok(Some(file))
    }

    /// Returns the problem of the flags, or reads the file and prints the reader's notes. If it is
    /// known what the program was `asked`, that helps to find its answer in the text.
    pub fn read(&self, asked: Option<Problem>) -> Result<Input> {
        let Some(path) = self.source()? else {
            let problem = self.problem.get()?.ok_or(NothingToRead)?;
            return Ok(Input::Problem(problem));
        };
        console::stage(&format!("reading {}", name(path)));
        let mut options = self.reading.options(asked);
        // Nothing is graded here, so a doubt about the text around the board is only a note.
        options.allow_skipped_cells = true;
        options.may_be_unfinished = true;
        let input = read(path, &options).with_context(|| name(path))?;
        if let Input::Output(output) = &input {
            for note in output.notes() {
                console::note(note);
            }
        }
        Ok(input)
    }

    /// Returns the board to draw for an input, and warns if it is faulty. A problem is solved only
    /// if it passes `check_limits`, so that a picture that is too large is refused at once.
    pub fn tiling(
        &self,
        input: Input,
        check_limits: impl FnOnce(Problem) -> plot_tiles::Result<()>,
    ) -> Result<Tiling> {
        console::stage("finding the tiles");
        let tiling = match input {
            Input::Problem(problem) => {
                check_limits(problem)?;
                problem.solve(self.reading.dialect)
            }
            Input::Output(output) if self.is_piped_by_student(&output) => self.judge_piped(output),
            Input::Output(output) => {
                let tiling = output.into_tiling();
                warn_of_faults(&tiling);
                tiling
            }
        };
        console::stage("laying out");
        Ok(tiling)
    }

    /// Whether an output may come straight from a program for the assignment.
    fn is_piped_by_student(&self, output: &Output) -> bool {
        /// No autograder compares a larger board, and there the comparing would be felt.
        const LARGEST_GRADED_SIDE: usize = 256;

        self.file.as_deref().is_none_or(is_dash)
            && !flags::is_for_python()
            && output.rows() <= LARGEST_GRADED_SIDE
    }

    /// Returns the board of a piped output, and says if an autograder would reject it. The cause is
    /// left to `debug`, since the search for it takes longer than drawing does.
    fn judge_piped(&self, output: Output) -> Tiling {
        const ADVICE: &str = "to see the line to change, run `plot-tiles debug` on the program's \
                              .py file. For another language, use `plot-tiles sweep`";

        let diagnosis = Checker::without_hints(self.reading.dialect).check(output, None);
        warn_of_faults(&diagnosis.tiling);
        if diagnosis.is_right_but_rejected() {
            console::note(&diagnosis.headline());
        }
        if diagnosis.is_right_but_rejected() || diagnosis.fault_count() > 0 {
            console::note(ADVICE);
        }
        diagnosis.tiling
    }
}

/// Prints a warning for each of a board's first few faults.
pub fn warn_of_faults(tiling: &Tiling) {
    const MAX_LISTED: usize = 5;

    let faults = tiling.faults();
    for (index, fault) in faults.iter().take(MAX_LISTED).enumerate() {
        // An exam's half-filled board is meant to have uncovered cells, so that is only noted.
        if fault.kind == FaultKind::Uncovered && faults.len() == 1 {
            console::note(&fault.message);
        } else {
            let number = index + 1;
            console::warning(&format!("fault {number}, line {}: {}", fault.line, fault.message));
        }
    }
    let total: usize = tiling.fault_counts().values().sum();
    if total > MAX_LISTED {
        let check = flags::spell_command("check");
        console::warning(&format!("{total} faults in all: {check} explains them"));
    }
}

/// Whether it is one of the files that Windows and macOS leave in folders and archives.
pub fn is_litter(path: &Path) -> bool {
    const LITTER: [&str; 3] = ["desktop.ini", "Thumbs.db", "__MACOSX"];

    let Some(name) = path.file_name() else { return false };
    LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Whether a file belongs to the grading and not to a student: an earlier report, the file that
/// says what was asked, or the one that standard output goes to. If so, prints a note, in case a
/// student handed in such a file.
pub fn is_own_file(path: &Path, problem_file: Option<&Path>) -> bool {
    if !path.is_file() {
        return false;
    }
    // Comparing opens both files, which would use up a named pipe.
    let is_problem_file = problem_file
        .is_some_and(|problem| problem.is_file() && is_same_file(path, problem).unwrap_or(false));
    let is_own = is_problem_file || results::is_report(path) || receives_stdout(path);
    if is_own {
        let path = path.display();
        console::note(&format!("left out {path}: it is a report, what was asked, or this output"));
    }
    is_own
}

/// Whether standard output goes to this file, as in `plot-tiles check class > class/results.txt`.
fn receives_stdout(path: &Path) -> bool {
    Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
}
