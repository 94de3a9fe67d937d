//! A temporary copy of a submission, for a command to run in.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::user::User;
use crate::interrupt;

pub struct WorkingCopy {
    root: TempDir,
    /// Who runs commands in it, unless we do.
    user: Option<User>,
}

impl WorkingCopy {
    pub fn empty(user: Option<User>) -> Result<Self> {
        let mut leftovers = interrupt::leftovers();
        let root = tempfile::Builder::new().prefix("plot-tiles-").tempdir();
        let root = root.context("can't make a temporary folder")?;
        leftovers.copies.push(root.path().into());
        Ok(Self { root, user })
    }

    /// Where a file of the submission is. It lies deep enough for `../../log.txt` to be cleared
    /// away with it.
    fn path(&self, name: &Path) -> PathBuf {
        self.root.path().join("class").join("student").join(name)
    }

    pub fn add(&self, source: &Path, name: &Path) -> Result<()> {
        let path = self.path(name);
        let copied = fs::create_dir_all(path.parent().unwrap_or(&path));
        let copied = copied.and_then(|()| copy_file(source, &path));
        copied.with_context(|| format!("can't copy {}", name.display()))
    }

    /// Another, with all that a build has made.
    pub fn duplicate(&self) -> Result<Self> {
        let twin = Self::empty(self.user)?;
        for entry in self.entries().skip(1) {
            let (source, kind) = (entry.path(), entry.file_type());
            let name = source.strip_prefix(&self.root)?;
            let path = twin.root.path().join(name);
            let copied = match kind {
                _ if kind.is_dir() => fs::create_dir(path),
                _ if kind.is_file() => copy_file(source, &path),
                #[cfg(unix)]
                _ if kind.is_symlink() => std::os::unix::fs::symlink(source.read_link()?, path),
                _ => Ok(()),
            };
            copied.with_context(|| format!("can't copy {}", name.display()))?;
        }
        Ok(twin)
    }

    /// A command that starts in one of the submission's folders.
    pub fn command(&self, words: &[OsString], folder: &Path) -> io::Result<Command> {
        // Systems differ on which folder `./a.out` is looked for in.
        let (first, folder) = (Path::new(&words[0]), self.path(folder));
        let own = (first.components().count() > 1).then(|| folder.join(first));
        let mut command = Command::new(own.as_deref().unwrap_or(first));
        command.args(&words[1..]).current_dir(folder);
        if let Some(user) = self.user {
            self.entries().try_for_each(|entry| user.give(entry.path()))?;
            user.let_run(&mut command);
        }
        Ok(command)
    }

    /// No link is followed, since one could lead to the cases.
    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        WalkDir::new(&self.root).follow_root_links(false).into_iter().flatten()
    }
}

impl Drop for WorkingCopy {
    fn drop(&mut self) {
        interrupt::leftovers().copies.retain(|copy| copy != self.root.path());
    }
}

/// It keeps its time if it can, or `make run` might build again.
fn copy_file(source: &Path, path: &Path) -> io::Result<()> {
    fs::copy(source, path)?;
    let time = source.metadata()?.modified()?;
    _ = File::options().write(true).open(path).and_then(|file| file.set_modified(time));
    Ok(())
}
