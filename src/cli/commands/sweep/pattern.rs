//! Noticing that a shell's pattern has put several students' programs after `--`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// Files that a program may well be given several of.
const DATA: [&str; 6] = ["txt", "in", "out", "csv", "json", "jar"];

/// Refuses `python3 class/*/tiling.py` and `python3 class/*.py`, which would run only the first.
pub fn refuse_several(words: &[OsString]) -> Result<()> {
    // In `./ann.out ./bob.out`, they are programs.
    let is_data = |path: &Path| {
        let own = path.extension().filter(|&own| Some(own) != Path::new(&words[0]).extension());
        own.is_some_and(|own| DATA.iter().any(|it| own == *it))
    };
    let paths = words.iter().map(Path::new).filter(|path| path.exists() && !is_data(path));
    let paths = Vec::from_iter(paths);
    let is_all_here = |path: &Path| {
        let names = Path::new(".").read_dir().into_iter().flatten().flatten();
        let mut alike = names.map(|entry| PathBuf::from(entry.file_name())).filter(|other| {
            other.extension() == path.extension() && other.is_dir() == path.is_dir()
        });
        alike.all(|other| paths.contains(&&*other))
    };
    let are_students = |pair: &&[&Path]| {
        let [first, second] = [pair[0], pair[1]];
        let grandparent = |path| Path::parent(path).and_then(Path::parent);
        let are_neighbours = match first.parent() == second.parent() {
            // `harness.py student.py` may be meant, unless they are all that is here.
            true => first < second && (grandparent(first).is_some() || is_all_here(first)),
            false => {
                first.file_name() == second.file_name()
                    || grandparent(first).is_some() && grandparent(first) == grandparent(second)
            }
        };
        first.extension() == second.extension() && are_neighbours
    };
    let Some(pair) = paths.windows(2).find(are_students) else { return Ok(()) };
    let folder = pair[0].ancestors().find(|folder| pair[1].starts_with(folder));
    let folder = folder.filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
    bail!(
        "{} and {} look like several students' programs, and `sweep` runs one. For a class, use \
         `plot-tiles grade {}`. If the second is an argument of the first, give it with --args",
        pair[0].display(),
        pair[1].display(),
        folder.display()
    )
}
