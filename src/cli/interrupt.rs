//! Leaving nothing behind on Ctrl-C or another signal: no half-written file, and no running child.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What an interrupt must clear away. Whoever makes or ends one of these holds the lock meanwhile.
pub struct Leftovers {
    pub files: Vec<PathBuf>,
    /// New folders, outermost first.
    pub folders: Vec<PathBuf>,
    /// Children, each of which leads its own process group.
    pub processes: Vec<u32>,
}

static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { files: Vec::new(), folders: Vec::new(), processes: Vec::new() });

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

/// Clears everything away. While the lock is kept, nothing new starts.
fn clear(mut leftovers: MutexGuard<'static, Leftovers>) -> MutexGuard<'static, Leftovers> {
    leftovers.processes.iter().for_each(|&id| kill_tree(id));
    leftovers.remove_files();
    leftovers
}

/// Without a handler the command still works, only less tidily, so failure is not reported.
pub fn install() {
    // A panic aborts, so no destructor would do this.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        let _lock = LEFTOVERS.try_lock().map(clear);
    }));
    handle_signals();
}

#[cfg(unix)]
fn handle_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Past a file size limit, a write should fail like any other instead of killing the process.
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGXFSZ).thread_block();
    let heeded = heeded(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM]);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _lock = clear(leftovers());
            crate::console::end_progress();
            // A shell leaves its loop only if the command dies of the signal. 130 is not enough.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn handle_signals() {
    let _ = ctrlc::set_handler(|| {
        let _lock = clear(leftovers());
        crate::console::end_progress();
        std::process::exit(130);
    });
}

/// The signals that the caller did not choose to ignore, as `nohup` does SIGHUP.
///
/// Asking `sigaction` would take `unsafe`. Linux tells in a file. Elsewhere a shell finds out: it
/// inherits what is ignored, and can't trap that.
#[cfg(unix)]
fn heeded(signals: &[i32]) -> Vec<i32> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    if let Some(mask) = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        return signals.iter().copied().filter(|signal| mask >> (signal - 1) & 1 == 0).collect();
    }
    let mut shell = std::process::Command::new("/bin/sh");
    shell.args(["-c", r#"for s; do trap "echo $s" $s; kill -$s $$; done"#, "sh"]);
    match shell.args(signals.iter().map(i32::to_string)).output() {
        Ok(trapped) => {
            String::from_utf8_lossy(&trapped.stdout).lines().flat_map(str::parse).collect()
        }
        Err(_) => signals.into(),
    }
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
