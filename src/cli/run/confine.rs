//! Keeping students' programs away from the grader's files and from the network.
//!
//! This uses Landlock, with which any Linux process can give up rights for itself and for all that
//! it starts. A confined program may write only in its own folders. It may read everything but a
//! list of private paths, so that interpreters, compilers and libraries work wherever they are.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{io, iter, thread};

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use crate::console;

/// The version of Landlock whose restrictions we ask for. An older kernel applies those it has.
const LANDLOCK_VERSION: ABI = ABI::V10;

/// Devices that programs write to in order to throw output away.
const WRITABLE_DEVICES: [&str; 2] = ["/dev/null", "/dev/zero"];

/// What every confined program may read.
///
/// Landlock's rules only allow. So to close `/home/ta/class`, this lists everything else in `/`,
/// in `/home` and in `/home/ta`. What is added to those three folders later is closed too.
#[derive(Default)]
pub struct Confinement {
    /// Files, and folders with all that is in them.
    readable: Vec<PathBuf>,
    /// Folders that hold a private file, but whose names may be listed. Python can't import from a
    /// folder that it can't list.
    listable: Vec<PathBuf>,
}

impl Confinement {
    /// Plans a confinement that closes the `private` files and folders. The `tools` are folders
    /// that stay open even inside a private one, such as a virtual environment.
    ///
    /// If this system can't confine programs, it says so and returns `None`.
    pub fn new(private: &[PathBuf], tools: &[PathBuf]) -> Option<Self> {
        let Some(version) = kernel_landlock_version() else {
            console::note(super::CANT_CONFINE);
            return None;
        };
        if version < ABI::V4 {
            console::note(
                "this Linux confines programs only in part. Before 6.7 they can use the network, \
                 and before 6.2 they can also empty your files",
            );
        }

        let private: Vec<PathBuf> = private.iter().filter_map(|path| resolve(path)).collect();
        let tools = tools.iter().filter_map(|path| resolve(path));
        let mut confinement = Self::default();
        for root in iter::once(PathBuf::from("/")).chain(tools) {
            confinement.allow_all_but(&root, &private);
        }
        Some(confinement)
    }

    /// Allows reading `path`, except for those of the `private` paths that are in it.
    fn allow_all_but(&mut self, path: &Path, private: &[PathBuf]) {
        let inside: Vec<PathBuf> =
            private.iter().filter(|private| private.starts_with(path)).cloned().collect();
        if inside.is_empty() {
            self.readable.push(path.into());
            return;
        }
        if inside.iter().any(|private| private == path) {
            return;
        }
        if inside.iter().all(|private| private.is_file()) {
            self.listable.push(path.into());
        }

        // The way to each private path is known even if this folder can't be listed, as `/home`
        // often can't be on a shared machine.
        let mut children = BTreeSet::new();
        for private in &inside {
            let child = private.ancestors().find(|folder| folder.parent() == Some(path));
            children.extend(child.map(PathBuf::from));
        }
        for entry in path.read_dir().into_iter().flatten().flatten() {
            // A rule for a link would open what it leads to, which may be private. If that is not,
            // it has a rule of its own.
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                children.insert(entry.path());
            }
        }
        for child in children {
            self.allow_all_but(&child, &inside);
        }
    }

    /// Returns the rules for programs that may also read the folders `readable`, and do as they
    /// like in the folders `writable`.
    pub fn rules(&self, readable: &[&Path], writable: &[&Path]) -> Result<Rules> {
        let ruleset = self.create_ruleset(readable, writable);
        Ok(Rules(ruleset.context("can't confine the programs. To do without, give --unconfined")?))
    }

    fn create_ruleset(
        &self,
        readable: &[&Path],
        writable: &[&Path],
    ) -> Result<RulesetCreated, RulesetError> {
        let read = AccessFs::from_read(LANDLOCK_VERSION);
        // Root could reach the whole disk through a device file of its own making.
        let write =
            AccessFs::from_all(LANDLOCK_VERSION) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        deny_everything()?
            .add_rules(path_beneath_rules(&self.readable, read))?
            .add_rules(path_beneath_rules(&self.listable, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(WRITABLE_DEVICES, write))?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules(writable, write))
    }
}

/// A confinement as the kernel holds it, ready for any number of programs.
pub struct Rules(RulesetCreated);

impl Rules {
    /// Calls `spawn`, so that the process which it starts is confined.
    pub fn apply<T: Send>(&self, spawn: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        let ruleset = self.0.try_clone()?;
        on_own_thread(|| {
            ruleset.restrict_self().map_err(io::Error::other)?;
            spawn()
        })
    }
}

/// Returns a ruleset that allows no file, no network, and no signal to another program.
fn deny_everything() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK_VERSION))?
        .handle_access(AccessNet::from_all(LANDLOCK_VERSION))?
        .scope(Scope::from_all(LANDLOCK_VERSION))?
        .create()
}

/// Finds out what the kernel supports by trying it, since a container may forbid Landlock.
fn kernel_landlock_version() -> Option<ABI> {
    let status = on_own_thread(|| deny_everything()?.restrict_self()).ok()?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. } => Some(effective_abi),
        _ => None,
    }
}

/// Calls a function on a thread that ends with it. Landlock restricts the calling thread for good,
/// and leaves our other threads free.
fn on_own_thread<T: Send>(function: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| scope.spawn(function).join().expect("the thread does not panic"))
}

/// Returns a path in full and without links. Its last part need not exist.
fn resolve(path: &Path) -> Option<PathBuf> {
    match path.canonicalize() {
        Ok(resolved) => Some(resolved),
        Err(_) => Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_siblings_of_private_paths_are_allowed_but_no_link() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        for name in ["bin/python", "bin/solver", "course/class/ann.py", "course/notes", "lib/a"] {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), "").unwrap();
        }
        std::os::unix::fs::symlink("course/class", root.join("shortcut")).unwrap();

        let mut confinement = Confinement::default();
        confinement.allow_all_but(root, &[root.join("bin/solver"), root.join("course/class")]);
        let readable = ["bin/python", "course/notes", "lib"].map(|name| root.join(name));
        assert_eq!(confinement.readable, readable);
        assert_eq!(confinement.listable, [root.join("bin")]);
    }
}
