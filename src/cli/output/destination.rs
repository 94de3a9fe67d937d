//! What a path leads to, which decides how it is written.

use std::fs::File;
use std::io;
use std::path::{Component, Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub enum Destination {
    /// A file to make or to replace, at the end of any links.
    File(PathBuf),
    /// A device or a named pipe, which can't be replaced.
    Device(PathBuf),
    /// What the shell has opened, as in `-o /dev/stdout >> page.txt`. It keeps what it holds.
    Descriptor(PathBuf),
}

impl Destination {
    /// Follows links one by one, since they may lead to a file or a folder that is yet to be made.
    pub fn of(path: &Path) -> io::Result<Self> {
        let descriptors = Path::new("/dev/fd").canonicalize().ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            path = without_detours(&path);
            let folder = path.parent().unwrap_or(&path);
            if descriptors.is_some() && folder.canonicalize().ok() == descriptors {
                return Ok(Self::Descriptor(path));
            }
            let is_next = |part: &&Path| part.is_symlink() && (*part == path || !part.exists());
            let Some(link) = path.ancestors().find(is_next) else {
                let is_device = path.exists() && !path.is_file();
                return Ok(if is_device { Self::Device(path) } else { Self::File(path) });
            };
            let mut followed = link.parent().unwrap_or(link).join(link.read_link()?);
            followed.extend(path.iter().skip(link.iter().count()));
            path = followed;
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self, Self::Descriptor(path) if path.ends_with("1"))
    }
}

/// `new/../in.png` is `in.png`, though the system can't tell until `new` is made.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if direct.symlink_metadata().is_err() => _ = direct.pop(),
            part => direct.push(part),
        }
    }
    direct
}

/// Opens a [`Destination::Descriptor`] to write after what it holds.
pub fn open_descriptor(path: &Path) -> io::Result<File> {
    // A copy of a descriptor shares its position with the shell, so what follows isn't written
    // over.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        } else if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}
