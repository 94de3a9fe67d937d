//! Python for the sweeps, which start it hundreds of times.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// A folder for the front of `PATH`, if there is a Python. Its `python3` skips any version
/// manager's script and the search for packages, which are nine tenths of a short run.
pub static FOLDER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    // Another process writes the script: one that this process holds open can't be run.
    const MAKE: &str = r#"
import os, pathlib, shlex, sys
script = pathlib.Path(sys.argv[1], str(os.getpid()))
script.parent.mkdir(exist_ok=True)
script.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -S "$@"\n')
script.chmod(0o755)
script.replace(script.with_name("python3"))
"#;
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("python");
    let made = Command::new("python3").args(["-c", MAKE]).arg(&folder).output().ok()?;
    made.status.success().then_some(folder)
});
