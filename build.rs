//! Some tests run Python programs. Rust's test harness can't ignore a test once it has started, so
//! this script looks for Python beforehand, and sets the `no_python` option if there is none.
//! Only the tests read that option.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(no_python)");
    match find_python() {
        // Removing this Python makes Cargo run the script again.
        Some(python) => println!("cargo::rerun-if-changed={python}"),
        None => {
            println!("cargo::rustc-cfg=no_python");
            rerun_if_a_program_is_installed();
        }
    }
}

/// Returns the file that `python3` runs, if it is Python 3.9 or later.
fn find_python() -> Option<String> {
    let script = "import os, sys; assert sys.version_info >= (3, 9); \
        print(os.path.realpath(sys.executable), end='')";
    let output = Command::new("python3").args(["-c", script]).output().ok()?;
    if !output.status.success() {
        return None;
    }
    String::from_utf8(output.stdout).ok()
}

/// An installer either adds a folder to `PATH`, or adds a file to a folder that is on it.
fn rerun_if_a_program_is_installed() {
    println!("cargo::rerun-if-env-changed=PATH");
    // Cargo scans a folder to its full depth, and the `PATH` of Windows has all of `C:\Windows`.
    if cfg!(windows) {
        return;
    }
    for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
        // A missing folder, or `.`, would count as changed in every build.
        if folder.is_absolute() && folder.is_dir() {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    }
}
