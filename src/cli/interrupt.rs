//! Leaving nothing behind on Ctrl-C: no half-written file, and no running child.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What an interrupt must clear away. Whoever makes or ends one of these holds the lock meanwhile.
pub struct Leftovers {
    pub files: BTreeSet<PathBuf>,
    /// New folders, outermost first.
    pub folders: Vec<PathBuf>,
    /// Children, each of which leads its own process group.
    pub processes: BTreeSet<u32>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
    files: BTreeSet::new(),
    folders: Vec::new(),
    processes: BTreeSet::new(),
});

pub fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    /// Removes the temporary files, and the new folders that are empty without them.
    pub fn remove_files(&mut self) {
        std::mem::take(&mut self.files).iter().for_each(|file| _ = std::fs::remove_file(file));
        self.folders.drain(..).rev().for_each(|folder| _ = std::fs::remove_dir(folder));
    }
}

pub fn install() {
    // Past a file size limit, a write should fail like any other instead of killing the process.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();
    // Without a handler the command still works, only less tidily.
    let _ = ctrlc::set_handler(|| {
        // The lock is kept, so that nothing new starts before the exit.
        let mut leftovers = leftovers();
        leftovers.processes.iter().for_each(|&id| kill_tree(id));
        leftovers.remove_files();
        crate::console::end_progress();
        std::process::exit(130);
    });
}

/// Kills a child and the processes that it started.
#[cfg(unix)]
pub fn kill_tree(id: u32) {
    let _ =
        nix::sys::signal::killpg(nix::unistd::Pid::from_raw(id as i32), nix::sys::signal::SIGKILL);
}

/// Kills a child and the processes that it started.
#[cfg(not(unix))]
pub fn kill_tree(id: u32) {
    let _ =
        std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
