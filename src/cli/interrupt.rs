//! Leaving nothing behind on Ctrl-C or another signal: no half-written file, and no running child.
//!
//! Whatever must not outlive the command is listed in [`Leftovers`]. On a signal, another thread
//! clears the list away and ends the process.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::ChildWrapper;

use crate::console;

/// What an interrupt must clear away. Whoever makes one of these holds the lock until it is listed,
/// so that no interrupt comes in between.
pub struct Leftovers {
    /// Temporary files.
    pub files: Vec<PathBuf>,
    /// Folders that were made for outputs, outermost first. They are removed only if empty.
    pub folders: Vec<PathBuf>,
    /// Temporary copies of folders, which are removed with all that is in them.
    pub copies: Vec<PathBuf>,
    /// Running children by their ids. Each leads a process group, or on Windows a job.
    pub children: BTreeMap<u32, Box<dyn ChildWrapper>>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
    files: Vec::new(),
    folders: Vec::new(),
    copies: Vec::new(),
    children: BTreeMap::new(),
});

/// Locks the list. An interrupt waits until the guard is dropped.
pub fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    /// Removes the temporary files, and the new folders that are empty without them.
    pub fn remove_files(&mut self) {
        for file in self.files.drain(..) {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.drain(..).rev() {
            let _ = fs::remove_dir(folder);
        }
    }

    /// Kills a child, and all that it started.
    pub fn kill(&mut self, id: u32) {
        let Some(mut child) = self.children.remove(&id) else { return };
        // The first call kills the group. The second kills the child itself, which may have left
        // its group. Either fails if there is nothing left to kill.
        let _ = child.start_kill();
        let _ = child.inner_mut().kill();
        #[cfg(target_os = "linux")]
        self.kill_orphans();
    }

    /// Kills the processes that left their group, as a daemon does, and whose parent has ended.
    /// Linux makes them our children, since [`install`] asks it to.
    #[cfg(target_os = "linux")]
    fn kill_orphans(&self) {
        use nix::sys::signal::{SIGKILL, kill};
        use nix::sys::wait::waitpid;
        use nix::unistd::{Pid, getpgid};

        let is_listed = |id: Pid| self.children.contains_key(&id.as_raw().unsigned_abs());
        let path = format!("/proc/self/task/{}/children", std::process::id());
        // The children of a killed orphan become ours in turn, so this takes several rounds.
        while let Ok(children) = fs::read_to_string(&path) {
            let mut has_killed = false;
            for id in children.split_whitespace().flat_map(str::parse).map(Pid::from_raw) {
                let is_of_a_live_run = is_listed(id) || getpgid(Some(id)).is_ok_and(is_listed);
                if !is_of_a_live_run && kill(id, SIGKILL).is_ok() && waitpid(id, None).is_ok() {
                    has_killed = true;
                }
            }
            if !has_killed {
                break;
            }
        }
    }
}

/// Clears everything away. Returns the lock, because nothing new can start while it is held.
fn clear_away() -> MutexGuard<'static, Leftovers> {
    let mut leftovers = leftovers();
    while let Some(&id) = leftovers.children.keys().next() {
        leftovers.kill(id);
    }
    for copy in &leftovers.copies {
        let _ = fs::remove_dir_all(copy);
    }
    leftovers.remove_files();
    console::end_progress();
    leftovers
}

/// Starts to listen for signals. Without that the command still works, only less tidily, so a
/// failure is not reported.
#[cfg(unix)]
pub fn install() {
    use nix::sys::signal::{SIGXFSZ, SigSet};
    use signal_hook::consts::SIGTERM;
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    // Past a file size limit, a write should fail like any other instead of killing the process.
    let _ = SigSet::from(SIGXFSZ).thread_block();

    let mut handled =
        terminal_signals(&fs::read_to_string("/proc/self/status").unwrap_or_default());
    handled.push(SIGTERM);
    let Ok(mut signals) = Signals::new(handled) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _lock = clear_away();
            // A shell leaves its loop only if the command dies of the signal. To exit with the
            // same status, 130 for Ctrl-C, is not enough.
            let _ = emulate_default_handler(signal);
        }
    });
}

/// Starts to listen for Ctrl-C. Without that the command still works, only less tidily, so a
/// failure is not reported.
#[cfg(windows)]
pub fn install() {
    /// The status that Unix shells report after Ctrl-C.
    const EXIT_INTERRUPTED: i32 = 130;

    let _ = ctrlc::set_handler(|| {
        let _lock = clear_away();
        std::process::exit(EXIT_INTERRUPTED);
    });
}

/// Returns the terminal's signals that the caller wants us to heed, given our `/proc` status.
///
/// `nohup` starts a command with SIGHUP ignored, and a script's `&` with SIGINT and SIGQUIT ignored.
/// A handler would undo that. Only Linux tells safe code which signals are ignored, so elsewhere
/// SIGHUP is always left as it is.
#[cfg(unix)]
fn terminal_signals(status: &str) -> Vec<std::ffi::c_int> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

    // The mask is in hex, and its bit 0 is signal 1.
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let Some(ignored) = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) else {
        return vec![SIGINT, SIGQUIT];
    };
    let signals = [SIGHUP, SIGINT, SIGQUIT].into_iter();
    signals.filter(|signal| ignored & (1 << (signal - 1)) == 0).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};

    use super::terminal_signals;

    #[test]
    fn only_signals_that_are_not_ignored_are_heeded() {
        assert_eq!(terminal_signals("SigIgn:\t0000000000001001\n"), [SIGINT, SIGQUIT]);
        assert_eq!(terminal_signals("SigBlk:\t0000000000000001\nSigIgn:\t6\n"), [SIGHUP]);
    }
}
