//! Running the command in a scratch folder, and the library on a text.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbImage;
use plot_tiles::{Cell, Checker, Diagnosis, Dialect, Input, Output, Problem, ReadOptions, Tiling};
use serde_json::Value;

use crate::tiler::Place;

pub const TOOL: &str = env!("CARGO_BIN_EXE_plot-tiles");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn fixture(path: &str) -> String {
    fs::read_to_string(project(path)).unwrap()
}

pub fn problem(n: u32, (row, col): Place) -> Problem {
    Problem::new(n, Cell::new(row, col)).unwrap()
}

/// The verdict without the search for a cause, which would take most of some tests' time.
fn read_output(text: &[u8], asked: Option<Problem>) -> plot_tiles::Result<Output> {
    let mut options = ReadOptions::default();
    options.asked = asked;
    plot_tiles::read(text, &options)?.into_output()
}

/// The verdict and the faults of a text, without the search for their cause.
pub fn judged(text: impl AsRef<[u8]>, asked: Option<Problem>) -> plot_tiles::Result<Diagnosis> {
    let output = read_output(text.as_ref(), asked)?;
    Ok(Checker::without_hints(Dialect::Assignment).check(output, asked))
}

pub fn try_check(text: impl AsRef<[u8]>, asked: Option<Problem>) -> plot_tiles::Result<Diagnosis> {
    Ok(read_output(text.as_ref(), asked)?.check(asked, Dialect::Assignment))
}

pub fn check(text: &str) -> Diagnosis {
    try_check(text, None).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The board with its faults, but without the search for their cause.
pub fn tiling(text: &str) -> Tiling {
    let output =
        plot_tiles::read(text.as_bytes(), &ReadOptions::default()).and_then(Input::into_output);
    output.unwrap_or_else(|error| panic!("{error}\n{text}")).into_tiling()
}

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str) -> assert_cmd::Command {
        let mut command = assert_cmd::Command::new(program);
        let path = std::env::var_os("PATH").unwrap();
        let folders = Path::new(TOOL)
            .parent()
            .map(Path::to_owned)
            .into_iter()
            .chain(crate::python::FOLDER.clone())
            .chain(std::env::split_paths(&path));
        command.current_dir(self.0.path()).env("PATH", std::env::join_paths(folders).unwrap());
        ["COLUMNS", "NO_COLOR", "CLICOLOR_FORCE"]
            .iter()
            .for_each(|name| _ = command.env_remove(name));
        command.timeout(std::time::Duration::from_secs(120));
        command
    }

    /// Runs the command with arguments as a shell would split them.
    pub fn pipe(&self, input: impl AsRef<[u8]>, arguments: &str) -> Ran {
        Ran::of(
            self.command(TOOL).args(shlex::split(arguments).unwrap()).write_stdin(input.as_ref()),
        )
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script]))
    }
}

impl Ran {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into());
        Self { code: output.status.code().unwrap_or(-1), bytes: output.stdout, stdout, stderr }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} in\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn refuses(self, words: &str) {
        self.exits(2).says(words);
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
