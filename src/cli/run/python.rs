//! Finding the Python that runs students' programs. It should be the one that has their packages.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::child::{self, Limits};
use super::copy::User;

/// How long Python may take to start. A version manager on a busy machine can be slow.
pub const START_TIME: Duration = Duration::from_secs(60);

/// The names that are looked up on the path. The installer for Windows adds only `py` to it.
const NAMES: &[&str] =
    if cfg!(windows) { &["python3", "python", "py"] } else { &["python3", "python"] };

/// Where an installation or a virtual environment has its Python.
const PLACES: &[&str] =
    if cfg!(windows) { &[r"Scripts\python.exe", "python.exe"] } else { &["bin/python3"] };

/// A script that prints the path of its Python.
const PRINT_PATH: &str = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";

/// A script that fails unless our package is installed. The course's `plot_tiles.py` has the same
/// name, so the current folder is not searched.
const REQUIRE_PACKAGE: &str = "import sys; from importlib.machinery import PathFinder; \
                               PathFinder.find_spec('plot_tiles', [p for p in sys.path if p]).name";

#[derive(clap::Args)]
pub struct PythonArgs {
    /// The Python to run programs with [default: the one that plot-tiles is installed in, else
    /// the active virtual environment's, else the one on the path]
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    python: Option<PathBuf>,
}

impl PythonArgs {
    /// Returns the full path of the Python that runs students' programs, as `user` if there is one.
    pub fn find(&self, user: Option<User>) -> Result<OsString> {
        let ask = |python: &Path| ask_for_path(python, PRINT_PATH, user);
        if let Some(path) = &self.python {
            return ask(path).with_context(|| {
                format!("{} is no Python 3 that can be started: correct --python", path.display())
            });
        }
        // `python -m plot_tiles` names itself in this variable.
        env::var_os("PLOT_TILES_PYTHON")
            .and_then(|path| ask(path.as_ref()))
            .or_else(|| find_host_of_wheel(user))
            .or_else(|| ask(&python_in(env::var_os("VIRTUAL_ENV")?.as_ref())?))
            .or_else(|| NAMES.iter().find_map(|name| ask(name.as_ref())))
            .context("there is no python3 or python on the path: install one, or give --python")
    }
}

/// Returns the Python into whose `bin` or `Scripts` folder our wheel was installed. A bare binary
/// may have been copied to such a folder too, but then the package is missing.
fn find_host_of_wheel(user: Option<User>) -> Option<OsString> {
    // pipx puts only a link to the binary on the path.
    let binary = env::current_exe().ok()?.canonicalize().ok()?;
    let python = python_in(binary.parent()?.parent()?)?;
    ask_for_path(&python, &format!("{REQUIRE_PACKAGE}; {PRINT_PATH}"), user)
}

/// Returns the Python of an installation or a virtual environment, if that folder has one.
fn python_in(folder: &Path) -> Option<PathBuf> {
    PLACES.iter().map(|place| folder.join(place)).find(|path| path.is_file())
}

/// Runs a `script` and returns the path that it prints. The path that a Python gives for itself works
/// from any folder, and skips a version manager, which would take most of the time of each run.
fn ask_for_path(python: &Path, script: &str, user: Option<User>) -> Option<OsString> {
    let mut command = Command::new(python);
    command.args(["-c", script]);
    if let Some(user) = user {
        user.apply_to(&mut command);
    }
    let finished = child::run(command, "", Limits::with_time(START_TIME), None).ok()?;
    if !finished.has_succeeded() {
        return None;
    }
    let path = PathBuf::from(String::from_utf8(finished.stdout).ok()?);
    if path.is_file() { Some(path.into()) } else { None }
}
