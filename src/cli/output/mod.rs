//! Writing files so that a run changes all of them or none.

mod destination;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::input::STANDARD;
use crate::interrupt;

pub use destination::Destination;

/// The files of a run. Each is written under a temporary name until [`Self::commit`].
pub struct Outputs<'a> {
    inputs: Vec<&'a Path>,
    claimed: Mutex<HashSet<PathBuf>>,
    /// Temporary and final paths.
    staged: Mutex<Vec<(PathBuf, PathBuf)>>,
}

impl<'a> Outputs<'a> {
    /// `inputs` are never written to.
    pub fn new(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            claimed: Mutex::default(),
            staged: Mutex::default(),
        }
    }

    /// Vets a path before any work is done. Returns whether it is the first output to that file.
    pub fn claim(&self, path: &Path) -> Result<bool> {
        self.vet(path)?;
        let Ok(Destination::File(file)) = Destination::of(path) else { return Ok(true) };
        // Only making a file shows that one can be made.
        let trial = create_beside(&file).and_then(|(_, trial)| fs::remove_file(trial));
        trial.map_err(|error| unwritable(path, &error))?;
        let folder = file.parent().and_then(|folder| folder.canonicalize().ok());
        let file = folder.zip(file.file_name()).map_or(file.clone(), |(it, name)| it.join(name));
        Ok(self.claimed.lock().unwrap_or_else(PoisonError::into_inner).insert(file))
    }

    /// Refuses a path that can be seen to be wrong.
    fn vet(&self, path: &Path) -> Result<()> {
        let (shown, destination) = (path.display(), Destination::of(path));
        let path = if let Ok(Destination::File(file) | Destination::Device(file)) = &destination {
            file
        } else {
            path
        };
        let blocker = path.ancestors().skip(1).find(|folder| folder.is_file());
        ensure!(
            blocker.is_none(),
            "can't write {shown}: {} is a file, not a folder. Choose another path",
            blocker.unwrap_or(path).display()
        );
        ensure!(!path.is_dir(), "can't write {shown}: it is a folder. Choose another name");
        if path.is_file() {
            let handle = Handle::from_path(path).ok();
            let open = |input: &&Path| match *input == Path::new(STANDARD) {
                true => Handle::stdin().ok(),
                false => input.is_file().then(|| Handle::from_path(input).ok())?,
            };
            let is_input = self.inputs.iter().filter_map(open).any(|input| Some(input) == handle);
            ensure!(
                !is_input,
                "{shown} is also an input, and would be overwritten. Choose another path"
            );
            ensure!(
                !path.metadata()?.permissions().readonly(),
                "can't write {shown}: it is read-only. Choose another path"
            );
        }
        Ok(())
    }

    pub fn write<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> plot_tiles::Result<T>,
    ) -> Result<T> {
        self.vet(path)?;
        let written = self.create(path).map_err(Into::into).and_then(|mut file| write(&mut file));
        written.map_err(|error| match error {
            plot_tiles::Error::Io(error) => unwritable(path, &error),
            error => error.into(),
        })
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        match Destination::of(path)? {
            Destination::File(path) => self.stage(path),
            Destination::Device(path) => File::create(path),
            Destination::Descriptor(path) => destination::open_descriptor(&path),
        }
    }

    /// Creates the temporary file that will take the place of `path`.
    fn stage(&self, path: PathBuf) -> io::Result<File> {
        let (file, temporary) = create_beside(&path)?;
        if let Ok(existing) = path.metadata() {
            file.set_permissions(existing.permissions())?;
        }
        self.staged.lock().unwrap_or_else(PoisonError::into_inner).push((temporary, path));
        Ok(file)
    }

    pub fn commit(self) -> Result<()> {
        let mut leftovers = interrupt::leftovers();
        for (temporary, path) in self.staged.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            fs::rename(temporary, path)
                .with_context(|| format!("can't write {}", path.display()))?;
        }
        leftovers.files.clear();
        Ok(())
    }
}

/// Creates a temporary file in the folder of `path`, and that folder if it is missing.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let folder = path.parent().unwrap_or(path);
    let mut leftovers = interrupt::leftovers();
    let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    leftovers.folders.extend(missing.into_iter().rev().map(Path::to_owned));
    fs::create_dir_all(folder)?;
    // `tempfile`'s own way of creating would make the file private.
    let created = tempfile::Builder::new()
        .prefix(".plot-tiles-")
        .make_in(folder, |path| File::create_new(path));
    let (file, temporary) = created?.keep()?;
    leftovers.files.push(temporary.clone());
    Ok((file, temporary))
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    let advice = "Check the path, its permissions and the free space";
    anyhow::anyhow!("can't write {}: {error}. {advice}", path.display())
}

impl Drop for Outputs<'_> {
    fn drop(&mut self) {
        interrupt::leftovers().remove_files();
    }
}
