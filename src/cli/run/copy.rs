//! Building and running a submission in temporary copies, so that a program spoils neither what
//! was handed in nor its own next run. A program may also be confined, or run as another user.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::child::{self, Finished, Limits};
use super::confine::{Confinement, Rules};
use crate::interrupt;

/// How the names of our temporary folders start.
const FOLDER_PREFIX: &str = "plot-tiles-copy-";

/// What students' programs get for `import plot_tiles`, whether or not the real package is installed.
const STAND_IN_PACKAGE: &str = include_str!("stand_in.py");
/// The folder that holds it. By this name, the reader of crash reports and the watcher know that it
/// is not the student's code.
const PACKAGES_FOLDER: &str = "lib/python-packages";

/// Marks an error as this machine's, such as a full disk. No student may be scored for one.
#[derive(Debug, thiserror::Error)]
#[error(
    "this machine can't run the programs. Check its free memory, and the free space in {}",
    env::temp_dir().display()
)]
pub struct MachineFailure;

/// A submission's files in a temporary folder, which is deleted when this is dropped.
pub struct WorkingCopy<'a> {
    /// The files, with what the build adds. Runs get copies of it.
    original: TempFolder,
    /// The folder with the [`STAND_IN_PACKAGE`].
    stand_in: TempFolder,
    /// The parent of each run's copy. With one parent, the same rules serve all runs, and making
    /// rules takes longer than applying them.
    runs: TempFolder,
    /// Who builds and runs the program, unless we do.
    user: Option<User>,
    confinement: Option<&'a Confinement>,
    rules_for_runs: Option<Rules>,
}

impl<'a> WorkingCopy<'a> {
    pub fn empty(user: Option<User>, confinement: Option<&'a Confinement>) -> Result<Self> {
        let original = TempFolder::new_in(&env::temp_dir())?;
        let runs = TempFolder::new_in(&env::temp_dir())?;
        let stand_in = TempFolder::new_in(runs.path())?;
        let package = stand_in.path().join(PACKAGES_FOLDER).join("plot_tiles");
        fs::create_dir_all(&package)
            .and_then(|()| fs::write(package.join("__init__.py"), STAND_IN_PACKAGE))
            .context(MachineFailure)?;
        // The other user must get through this folder, even if our umask would close it.
        #[cfg(unix)]
        if user.is_some() {
            use std::os::unix::fs::PermissionsExt;
            fs::set_permissions(runs.path(), fs::Permissions::from_mode(0o711))?;
        }
        // Runs may read the original, since a build may have put its full path into the program.
        let rules_for_runs = match confinement {
            Some(confinement) => Some(confinement.rules(&[original.path()], &[runs.path()])?),
            None => None,
        };
        Ok(Self { original, stand_in, runs, user, confinement, rules_for_runs })
    }

    /// Copies the file at `source` in, as the submission's file `name`.
    pub fn add(&self, source: &Path, name: &Path) -> Result<()> {
        let target = self.original.submission_path(name);
        fs::create_dir_all(target.parent().unwrap_or(&target))
            .and_then(|()| copy_file(source, &target))
            .with_context(|| {
                format!("can't copy {} into {}", source.display(), env::temp_dir().display())
            })
    }

    /// Adds the submission's file `name` as a link to its file `target`. A copy would not do, since
    /// Python looks for modules beside the file that a link leads to.
    #[cfg(unix)]
    pub fn add_link(&self, target: &Path, name: &Path) -> Result<()> {
        // The link is relative, so that in each run's copy it leads to that copy's file.
        let way_to_top: PathBuf = name.iter().skip(1).map(|_| "..").collect();
        let link = self.original.submission_path(name);
        fs::create_dir_all(link.parent().unwrap_or(&link))
            .and_then(|()| std::os::unix::fs::symlink(way_to_top.join(target), &link))
            .with_context(|| format!("can't copy {}", name.display()))
    }

    /// Runs a shell's line in one of the submission's folders. What it makes is there for all runs.
    pub fn build(&self, line: &str, folder: &Path, limits: Limits) -> Result<Finished> {
        let scratch = TempFolder::new_in(self.runs.path())?;
        let mut command = shell_command(line);
        command.current_dir(self.original.submission_path(folder));
        self.switch_user(&mut command, &[&self.original, &scratch])?;

        let mut rules = None;
        if let Some(confinement) = self.confinement {
            rules = Some(confinement.rules(&[], &[self.original.path(), scratch.path()])?);
            // Compilers need temporary files, and some, such as Go's, need a cache.
            command.env("TMPDIR", scratch.path()).env("XDG_CACHE_HOME", scratch.path());
        }
        child::run(command, "", limits, rules.as_ref()).context("can't start a shell for --build")
    }

    /// Runs a program in a fresh copy of the built submission, starting in one of its folders.
    pub fn run(
        &self,
        words: &[OsString],
        variables: &[(String, &str)],
        folder: &Path,
        input: &str,
        limits: Limits,
    ) -> Result<Finished> {
        let fresh = TempFolder::new_in(self.runs.path())?;
        self.original.copy_into(&fresh).context(MachineFailure)?;

        let folder = fresh.submission_path(folder);
        let mut executable = PathBuf::from(&words[0]);
        // Systems differ on whether `./a.out` is looked for in our folder or in the child's.
        if executable.components().count() > 1 {
            executable = folder.join(executable);
        }
        let mut command = Command::new(executable);
        command.args(&words[1..]).envs(variables.to_vec()).current_dir(folder);
        let packages = self.stand_in.path().join(PACKAGES_FOLDER);
        command.env("PYTHONPATH", python_path_with(packages)?);
        self.switch_user(&mut command, &[&fresh, &self.stand_in]).context(MachineFailure)?;
        if self.confinement.is_some() {
            command.env("TMPDIR", fresh.path());
        }
        match child::run(command, input, limits, self.rules_for_runs.as_ref()) {
            Ok(mut finished) => {
                // The names of the folders differ from run to run, and a report must not.
                for folder in [&fresh, &self.stand_in] {
                    finished.stderr =
                        finished.stderr.replace(&*folder.path().to_string_lossy(), "");
                }
                Ok(finished)
            }
            Err(error) if is_shortage(&error) => Err(error).context(MachineFailure),
            Err(error) => Err(child::start_error(&words[0], error)),
        }
    }

    /// If there is another user, makes them run the command and own these folders.
    fn switch_user(&self, command: &mut Command, folders: &[&TempFolder]) -> io::Result<()> {
        let Some(user) = self.user else { return Ok(()) };
        for entry in folders.iter().flat_map(|folder| folder.entries()) {
            user.make_owner(entry.path())?;
        }
        user.apply_to(command);
        Ok(())
    }
}

/// Returns the user's `PYTHONPATH` with a folder in front.
fn python_path_with(first: PathBuf) -> Result<OsString> {
    let mut folders = vec![first];
    if let Some(path) = env::var_os("PYTHONPATH") {
        folders.extend(env::split_paths(&path));
    }
    env::join_paths(folders).context(MachineFailure)
}

/// Whether a program could not be started for want of memory, processes or open files.
fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use nix::errno::Errno;
        if let Some(Errno::EMFILE | Errno::ENFILE) = error.raw_os_error().map(Errno::from_raw) {
            return true;
        }
    }
    matches!(error.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
}

/// Returns the paths that a confinement must close to keep programs out of each other's copies.
pub fn all_working_copies() -> Vec<PathBuf> {
    // Our own copies don't exist yet. But closing any one name in a folder also closes all that is
    // added to that folder later.
    let mut copies = vec![env::temp_dir().join(FOLDER_PREFIX)];
    // These belong to another `grade` that is under way.
    for entry in env::temp_dir().read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX) {
            copies.push(entry.path());
        }
    }
    copies
}

#[cfg(not(windows))]
fn shell_command(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

/// Passed as an ordinary argument, the line's quotes would become `\"`, which `cmd` does not
/// understand. With `/S`, it removes the outer pair of quotes and leaves the rest as it was typed.
#[cfg(windows)]
fn shell_command(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}

/// A temporary folder that is deleted when this is dropped, and also on Ctrl-C.
struct TempFolder(TempDir);

impl TempFolder {
    fn new_in(parent: &Path) -> Result<Self> {
        // The lock is held until the folder is listed, so that Ctrl-C can't miss it.
        let mut leftovers = interrupt::leftovers();
        let folder = tempfile::Builder::new()
            .prefix(FOLDER_PREFIX)
            .tempdir_in(parent)
            .context(MachineFailure)?;
        leftovers.copies.push(folder.path().into());
        Ok(Self(folder))
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    /// Returns where a file of the submission goes. It lies two folders deep, so that a stray
    /// `../../log.txt` is still inside this folder and is deleted with it.
    fn submission_path(&self, name: &Path) -> PathBuf {
        self.path().join("class").join("student").join(name)
    }

    /// Lists the folder and all that is in it. No link is followed, since a build could have made
    /// one that leads to the cases.
    fn entries(&self) -> impl Iterator<Item = DirEntry> {
        WalkDir::new(self.path()).follow_root_links(false).into_iter().flatten()
    }

    fn copy_into(&self, target: &Self) -> Result<()> {
        for entry in self.entries().filter(|entry| entry.depth() > 0) {
            let name = entry.path().strip_prefix(self.path())?;
            copy_entry(&entry, &target.path().join(name))
                .with_context(|| format!("can't copy {}", name.display()))?;
        }
        Ok(())
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        interrupt::leftovers().copies.retain(|copy| copy != self.path());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_gets_its_line_with_the_quotes() {
        let folder = tempfile::tempdir().unwrap();
        let status = shell_command(r#"mkdir "two words""#).current_dir(&folder).status().unwrap();
        assert!(status.success());
        assert!(folder.path().join("two words").is_dir());
    }
}
