//! Finding the Python that runs students' programs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::child::{self, Ending, Limits};
use super::user::User;

#[derive(clap::Args)]
pub struct PythonArgs {
    /// The Python to run programs with [default: python3 or python on the path]
    #[arg(long, value_name = "PATH", help_heading = "Running")]
    python: Option<PathBuf>,
}

impl PythonArgs {
    /// The interpreter's own path, as it tells `user`. That works from any folder, and skips a
    /// version manager's script, which would be most of each run.
    pub fn find(&self, user: Option<User>) -> Result<OsString> {
        const TELL: &str = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
        let ask = |name: &OsString| {
            let mut command = Command::new(name);
            command.args(["-c", TELL]);
            user.inspect(|user| user.let_run(&mut command));
            let limits = Limits::of(Duration::from_secs(60));
            let told = child::run(command, "", limits).ok()?;
            let is_python = matches!(told.ending, Ending::Exit(status) if status.success());
            let path = PathBuf::from(String::from_utf8(told.stdout).ok()?);
            (is_python && path.is_file()).then(|| path.into())
        };
        match &self.python {
            Some(path) => ask(&path.into()).ok_or_else(|| {
                anyhow!("{} is no Python 3 that can be started: correct --python", path.display())
            }),
            None => ["python3".into(), "python".into()].iter().find_map(ask).ok_or_else(|| {
                anyhow!("there is no python3 or python on the path: install one, or give --python")
            }),
        }
    }
}
