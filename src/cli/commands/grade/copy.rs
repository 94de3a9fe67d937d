//! A temporary copy of a submission, for its program to run in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::roster::HandedIn;
use crate::interrupt;
use crate::runner::User;

pub struct WorkingCopy(TempDir);

impl WorkingCopy {
    pub fn new() -> Result<Self> {
        let mut leftovers = interrupt::leftovers();
        let folder = tempfile::Builder::new().prefix("plot-tiles-").tempdir();
        let folder = folder.context("can't make a temporary folder")?;
        leftovers.copies.push(folder.path().into());
        Ok(Self(folder))
    }

    /// Where a file of the submission is. It lies deep enough for `../../log.txt` to be cleared
    /// away with it.
    pub fn path(&self, name: &Path) -> PathBuf {
        self.0.path().join("class").join("student").join(name)
    }

    pub fn fill(&self, files: &[HandedIn], owner: Option<User>) -> Result<()> {
        for HandedIn { source, name } in files {
            let path = self.path(name);
            let copied = fs::create_dir_all(path.parent().unwrap_or(&path));
            let copied = copied.and_then(|()| fs::copy(source, &path));
            copied.with_context(|| format!("can't copy {}", name.display()))?;
        }
        if let Some(owner) = owner {
            WalkDir::new(&self.0).into_iter().flatten().try_for_each(|it| owner.give(it.path()))?;
        }
        Ok(())
    }
}

impl Drop for WorkingCopy {
    fn drop(&mut self) {
        interrupt::leftovers().copies.retain(|copy| copy != self.0.path());
    }
}
