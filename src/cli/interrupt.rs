//! Leaving nothing behind on Ctrl-C or another signal: no half-written file, and no running child.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use process_wrap::std::ChildWrapper;

/// What an interrupt must clear away. Whoever makes or ends one of these holds the lock meanwhile.
pub struct Leftovers {
    pub files: Vec<PathBuf>,
    /// New folders, outermost first.
    pub folders: Vec<PathBuf>,
    /// Temporary folders, which go with all that is in them.
    pub copies: Vec<PathBuf>,
    /// By their ids. Each leads a process group, or on Windows a job.
    pub children: BTreeMap<u32, Box<dyn ChildWrapper>>,
}

static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
    files: Vec::new(),
    folders: Vec::new(),
    copies: Vec::new(),
    children: BTreeMap::new(),
});

pub fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Leftovers {
    /// Removes the temporary files, and the new folders that are empty without them.
    pub fn remove_files(&mut self) {
        self.files.drain(..).for_each(|file| _ = fs::remove_file(file));
        self.folders.drain(..).rev().for_each(|folder| _ = fs::remove_dir(folder));
    }

    /// Kills a child, and all that it started.
    pub fn kill(&mut self, id: u32) {
        let Some(mut child) = self.children.remove(&id) else { return };
        // Either fails if it is gone already. The leader may have left its group.
        let _ = child.start_kill();
        let _ = child.inner_mut().kill();
        #[cfg(target_os = "linux")]
        self.kill_orphans();
    }

    /// A process that leaves its group, as a daemon does, becomes our child once its parent ends.
    #[cfg(target_os = "linux")]
    fn kill_orphans(&self) {
        use nix::sys::{signal, wait};
        use nix::unistd::{Pid, getpgid};

        let is_in_use = |id: Pid| self.children.contains_key(&id.as_raw().unsigned_abs());
        let path = format!("/proc/self/task/{}/children", std::process::id());
        while let Ok(children) = fs::read_to_string(&path) {
            let ids = children.split_whitespace().flat_map(str::parse).map(Pid::from_raw);
            let orphans =
                ids.filter(|&id| !is_in_use(id) && !getpgid(Some(id)).is_ok_and(is_in_use));
            let killed = orphans.filter(|&id| signal::kill(id, signal::SIGKILL).is_ok());
            // Their own children come to us in turn.
            if killed.flat_map(|id| wait::waitpid(id, None)).count() == 0 {
                break;
            }
        }
    }
}

/// Clears everything away. While the lock is kept, nothing new starts.
fn clear() -> MutexGuard<'static, Leftovers> {
    let mut leftovers = leftovers();
    Vec::from_iter(leftovers.children.keys().copied())
        .into_iter()
        .for_each(|id| leftovers.kill(id));
    leftovers.copies.iter().for_each(|copy| _ = fs::remove_dir_all(copy));
    leftovers.remove_files();
    crate::console::end_progress();
    leftovers
}

/// Without a handler the command still works, only less tidily, so failure is not reported.
#[cfg(unix)]
pub fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
    // Past a file size limit, a write should fail like any other instead of killing the process.
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();
    // This refuses if the caller has chosen to ignore the terminal's signals, as `nohup` has.
    let heeded = match ctrlc::try_set_handler(|| {}) {
        Ok(()) => &[SIGTERM, SIGHUP, SIGINT, SIGQUIT][..],
        Err(_) => &[SIGTERM],
    };
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _lock = clear();
            // A shell leaves its loop only if the command dies of the signal. 130 is not enough.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
pub fn install() {
    let _ = ctrlc::set_handler(|| {
        let _lock = clear();
        std::process::exit(130);
    });
}
