//! Temporary copies of a submission, so that a program spoils neither what was handed in nor its
//! own next run, and the other user that it may run as.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::interrupt;

/// A submission's files in a temporary folder, which is deleted when this is dropped.
pub struct WorkingCopy {
    root: TempDir,
    /// Who runs commands in it, unless we do.
    user: Option<User>,
}

impl WorkingCopy {
    pub fn empty(user: Option<User>) -> Result<Self> {
        // The lock is held until the folder is listed, so that Ctrl-C can't miss it.
        let mut leftovers = interrupt::leftovers();
        let root = tempfile::Builder::new()
            .prefix("plot-tiles-")
            .tempdir()
            .context("can't make a temporary folder")?;
        leftovers.copies.push(root.path().into());
        Ok(Self { root, user })
    }

    /// Copies the file at `source` in, as the submission's file `name`.
    pub fn add(&self, source: &Path, name: &Path) -> Result<()> {
        let target = self.path(name);
        fs::create_dir_all(target.parent().unwrap_or(&target))
            .and_then(|()| copy_file(source, &target))
            .with_context(|| format!("can't copy {}", name.display()))
    }

    /// Makes another copy, with all that a build has added to this one.
    pub fn duplicate(&self) -> Result<Self> {
        let duplicate = Self::empty(self.user)?;
        for entry in self.entries().filter(|entry| entry.depth() > 0) {
            let name = entry.path().strip_prefix(&self.root)?;
            copy_entry(&entry, &duplicate.root.path().join(name))
                .with_context(|| format!("can't copy {}", name.display()))?;
        }
        Ok(duplicate)
    }

    /// Returns a command that runs `words` in one of the submission's folders.
    pub fn command(&self, words: &[OsString], folder: &Path) -> io::Result<Command> {
        let folder = self.path(folder);
        let mut executable = PathBuf::from(&words[0]);
        // Systems differ on whether `./a.out` is looked for in our folder or in the child's.
        if executable.components().count() > 1 {
            executable = folder.join(executable);
        }
        let mut command = Command::new(executable);
        command.args(&words[1..]).current_dir(folder);
        if let Some(user) = self.user {
            for entry in self.entries() {
                user.make_owner(entry.path())?;
            }
            user.apply_to(&mut command);
        }
        Ok(command)
    }

    /// Returns where a file of the submission is. It lies two folders deep, so that a stray
    /// `../../log.txt` is still inside the copy and is deleted with it.
    fn path(&self, name: &Path) -> PathBuf {
        self.root.path().join("class").join("student").join(name)
    }

    /// Lists the copy's folder and all that is in it. No link is followed, since a build could have
    /// made one that leads to the cases.
    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        WalkDir::new(&self.root).follow_root_links(false).into_iter().flatten()
    }
}

impl Drop for WorkingCopy {
    fn drop(&mut self) {
        interrupt::leftovers().copies.retain(|copy| copy != self.root.path());
    }
}

/// Copies a file or a link, or makes an empty folder for a folder. Pipes and the like are left out.
fn copy_entry(entry: &DirEntry, target: &Path) -> io::Result<()> {
    let kind = entry.file_type();
    if kind.is_dir() {
        return fs::create_dir(target);
    }
    if kind.is_file() {
        return copy_file(entry.path(), target);
    }
    #[cfg(unix)]
    if kind.is_symlink() {
        return std::os::unix::fs::symlink(entry.path().read_link()?, target);
    }
    Ok(())
}

/// Copies a file with its time of modification, without which `make run` might build again.
fn copy_file(source: &Path, target: &Path) -> io::Result<()> {
    fs::copy(source, target)?;
    let modified = source.metadata()?.modified()?;
    // A read-only file can't be opened for this, and does well enough with a new time.
    let _ = File::options().write(true).open(target).and_then(|file| file.set_modified(modified));
    Ok(())
}

/// Another account to build and run programs under.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can switch users"))]
pub struct User {
    id: u32,
    group: u32,
}

#[cfg(unix)]
impl User {
    /// Looks up the value of `--user`.
    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let Ok(Some(user)) = nix::unistd::User::from_name(name) else {
            return Err("there is no such user: add one, as with `useradd`");
        };
        if !nix::unistd::geteuid().is_root() {
            return Err("only root can run programs as another user");
        }
        Ok(Self { id: user.uid.as_raw(), group: user.gid.as_raw() })
    }

    /// Makes a command run as this user.
    pub fn apply_to(self, command: &mut Command) {
        use std::os::unix::process::CommandExt;
        command.uid(self.id).gid(self.group);
    }

    /// Gives a file to this user. For a link, that is the link and not what it leads to.
    fn make_owner(self, path: &Path) -> io::Result<()> {
        std::os::unix::fs::lchown(path, Some(self.id), Some(self.group))
    }
}

/// Elsewhere `--user` is refused, so the other methods are never called.
#[cfg(not(unix))]
impl User {
    pub fn parse(_name: &str) -> Result<Self, &'static str> {
        Err("this works on Unix only")
    }

    pub fn apply_to(self, _command: &mut Command) {}

    fn make_owner(self, _path: &Path) -> io::Result<()> {
        Ok(())
    }
}
