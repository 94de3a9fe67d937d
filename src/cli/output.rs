//! Writing files so that a run changes all of them or none.
//!
//! Each file is written under a temporary name in its final folder, and all are renamed at the end.
//! After an error or an interrupt, the temporary files are removed and the old ones are untouched.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use same_file::Handle;

use crate::{input, interrupt};

/// The most symbolic links that are followed in one path. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// The files that a run writes. They take their places only at [`Self::commit`].
pub struct Outputs<'a> {
    inputs: Vec<&'a Path>,
    /// The real paths of the files that were given to [`Self::claim`].
    claimed: Mutex<HashSet<PathBuf>>,
    staged: Mutex<Vec<StagedFile>>,
}

/// A file that has been written, but is not in its place yet.
struct StagedFile {
    temporary_path: PathBuf,
    final_path: PathBuf,
}

impl<'a> Outputs<'a> {
    /// Starts a run whose `inputs` are never written to.
    pub fn new(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            claimed: Mutex::default(),
            staged: Mutex::default(),
        }
    }

    /// Checks that a path can be written, before any work is done. Returns false if another output
    /// has claimed the same file.
    pub fn claim(&self, path: &Path) -> Result<bool> {
        self.check_path(path)?;
        let Ok(Destination::File(mut file)) = Destination::resolve(path) else { return Ok(true) };

        // Only making a file shows that one can be made.
        let (_, trial) = create_beside(&file).map_err(|error| unwritable(path, &error))?;
        fs::remove_file(trial).map_err(|error| unwritable(path, &error))?;

        // Two paths may reach one folder through different links.
        if let Some(folder) = file.parent().and_then(|folder| folder.canonicalize().ok())
            && let Some(name) = file.file_name()
        {
            file = folder.join(name);
        }
        Ok(self.claimed.lock().unwrap_or_else(PoisonError::into_inner).insert(file))
    }

    /// Refuses a path that can be seen to be wrong without writing to it.
    fn check_path(&self, given: &Path) -> Result<()> {
        let shown = given.display();
        let path = match Destination::resolve(given) {
            Ok(Destination::File(path) | Destination::Device(path)) => path,
            Ok(Destination::Descriptor(_)) | Err(_) => given.to_owned(),
        };
        if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
            let file = file.display();
            bail!("can't write {shown}: {file} is a file, not a folder. Choose another path");
        }
        ensure!(!path.is_dir(), "can't write {shown}: it is a folder. Choose another name");
        if path.is_file() {
            ensure!(
                !self.is_input(&path),
                "{shown} is also an input, and would be overwritten. Choose another path"
            );
            // A rename would replace it all the same.
            ensure!(
                !path.metadata()?.permissions().readonly(),
                "can't write {shown}: it is read-only. Choose another path"
            );
        }
        Ok(())
    }

    /// Whether a file is one of the inputs, under any name or as `< file`.
    fn is_input(&self, path: &Path) -> bool {
        let Ok(file) = Handle::from_path(path) else { return false };
        self.inputs.iter().any(|input| {
            if input::is_dash(input) {
                return Handle::stdin().is_ok_and(|stdin| stdin == file);
            }
            // Opening a named pipe would wait for its writer.
            input.is_file() && Handle::from_path(input).is_ok_and(|input| input == file)
        })
    }

    /// Has `write` fill the file that will be at `path`, and returns what it returns.
    pub fn write<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> plot_tiles::Result<T>,
    ) -> Result<T> {
        self.check_path(path)?;
        let mut file = self.create(path).map_err(|error| unwritable(path, &error))?;
        write(&mut file).map_err(|error| match error {
            plot_tiles::Error::Io(error) => unwritable(path, &error),
            error => error.into(),
        })
    }

    fn create(&self, path: &Path) -> io::Result<File> {
        match Destination::resolve(path)? {
            Destination::File(path) => self.stage(path),
            Destination::Device(path) => File::create(path),
            Destination::Descriptor(path) => open_descriptor(&path),
        }
    }

    /// Creates the temporary file that will take the place of `final_path`.
    fn stage(&self, final_path: PathBuf) -> io::Result<File> {
        let (file, temporary_path) = create_beside(&final_path)?;
        if let Ok(existing) = final_path.metadata() {
            file.set_permissions(existing.permissions())?;
        }
        let mut staged = self.staged.lock().unwrap_or_else(PoisonError::into_inner);
        staged.push(StagedFile { temporary_path, final_path });
        Ok(file)
    }

    /// Puts all files in their places.
    pub fn commit(self) -> Result<()> {
        // While this lock is held, no interrupt can come between two renames.
        let mut leftovers = interrupt::leftovers();
        for file in self.staged.lock().unwrap_or_else(PoisonError::into_inner).iter() {
            fs::rename(&file.temporary_path, &file.final_path)
                .with_context(|| format!("can't write {}", file.final_path.display()))?;
        }
        leftovers.files.clear();
        Ok(())
    }
}

impl Drop for Outputs<'_> {
    /// Removes what was not committed.
    fn drop(&mut self) {
        interrupt::leftovers().remove_files();
    }
}

/// Creates a temporary file in the folder of `path`, and that folder if it is missing. Returns the
/// file and its path.
fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let folder = path.parent().unwrap_or(path);
    let mut leftovers = interrupt::leftovers();
    let missing: Vec<&Path> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
    leftovers.folders.extend(missing.into_iter().rev().map(Path::to_owned));
    fs::create_dir_all(folder)?;

    // `tempfile` only picks the name. Its own way of creating would make the file private.
    let created = tempfile::Builder::new()
        .prefix(".plot-tiles-")
        .make_in(folder, |path| File::create_new(path))?;
    let (file, temporary_path) = created.keep()?;
    leftovers.files.push(temporary_path.clone());
    Ok((file, temporary_path))
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    let path = path.display();
    anyhow!("can't write {path}: {error}. Check the path, its permissions and the free space")
}

/// Whether a path is a name for standard output, such as `/dev/stdout`.
pub fn leads_to_stdout(path: &Path) -> bool {
    matches!(Destination::resolve(path), Ok(Destination::Descriptor(path)) if path.ends_with("1"))
}

/// What a path leads to, which decides how it is written.
enum Destination {
    /// A file to make or to replace, at the end of any links.
    File(PathBuf),
    /// A device or a named pipe, which can't be replaced.
    Device(PathBuf),
    /// What the shell has opened, as in `-o /dev/stdout >> page.txt`. It keeps what it holds.
    Descriptor(PathBuf),
}

impl Destination {
    /// Follows a path's links one by one. `canonicalize` won't do, since a link may lead to a file
    /// or a folder that is yet to be made.
    fn resolve(path: &Path) -> io::Result<Self> {
        let descriptor_folder = Path::new("/dev/fd").canonicalize().ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            path = skip_missing_folders(&path);
            let folder = path.parent().unwrap_or(&path);
            if descriptor_folder.is_some() && folder.canonicalize().ok() == descriptor_folder {
                return Ok(Self::Descriptor(path));
            }
            let Some(link) = link_to_follow(&path) else {
                let is_device = path.exists() && !path.is_file();
                return Ok(if is_device { Self::Device(path) } else { Self::File(path) });
            };
            // A link's target is relative to the link's folder. The rest of the path follows it.
            let mut followed = link.parent().unwrap_or(link).join(link.read_link()?);
            followed.extend(path.iter().skip(link.iter().count()));
            path = followed;
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}

/// Returns the part of a path that is a link which the system would not follow for us: the last
/// part, which a rename would replace, or a link to a folder that doesn't exist yet.
fn link_to_follow(path: &Path) -> Option<&Path> {
    path.ancestors().find(|part| part.is_symlink() && (*part == path || !part.exists()))
}

/// Shortens `new/../in.png` to `in.png`, which the system can't do until `new` is made.
fn skip_missing_folders(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && direct.symlink_metadata().is_err() {
            direct.pop();
        } else {
            direct.push(part);
        }
    }
    direct
}

/// Opens a [`Destination::Descriptor`] to write after what it holds.
fn open_descriptor(path: &Path) -> io::Result<File> {
    // A copy of a descriptor shares its position with the shell, so what the shell writes next
    // doesn't land on top of ours.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_folder_is_skipped() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir(root.join("old")).unwrap();
        assert_eq!(skip_missing_folders(&root.join("new/../a.png")), root.join("a.png"));
        // `old` might be a link, and then `..` would be the parent of its target.
        assert_eq!(skip_missing_folders(&root.join("old/../a.png")), root.join("old/../a.png"));
    }
}
