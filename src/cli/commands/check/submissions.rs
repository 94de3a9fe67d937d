//! Which files are students' outputs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::input::{is_litter, is_own_file};

pub struct Submission {
    pub path: PathBuf,
    /// Why it is not to be read.
    pub obstacle: Option<&'static str>,
}

/// The inputs, with each folder replaced by what is below it, by name.
pub fn find(inputs: &[PathBuf], problem_file: Option<&Path>) -> Result<Vec<Submission>> {
    let is_submission = |path: &Path| !is_litter(path) && !is_own_file(path, problem_file);
    let mut found = Vec::new();
    for input in inputs {
        // Several inputs may come from `class/*`.
        if inputs.len() > 1 && !is_submission(input) {
            continue;
        } else if input.is_dir() {
            found.extend(below(input, inputs.len() == 1, is_submission));
        } else {
            found.push(Submission { path: input.clone(), obstacle: None });
        }
    }
    ensure!(
        !found.is_empty(),
        "{} has no files to check: name a folder of programs' outputs",
        inputs[0].display()
    );
    Ok(found)
}

/// The files below a folder, and the folders of students who handed in nothing. A folder that
/// is named alone is the class's, and one among several may be a student's.
fn below(root: &Path, is_class: bool, is_submission: impl Fn(&Path) -> bool) -> Vec<Submission> {
    const EMPTY: &str = "the folder holds no output";
    // A named pipe would wait forever.
    const IRREGULAR: &str = "this is not a regular file, or can't be opened";
    let is_shown = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && is_submission(entry.path())
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let submission = |entry: Result<DirEntry, walkdir::Error>| {
        let (path, obstacle) = match &entry {
            Ok(entry) if entry.file_type().is_dir() => (entry.path(), Some(EMPTY)),
            Ok(entry) => (entry.path(), (!entry.file_type().is_file()).then_some(IRREGULAR)),
            Err(error) => (error.path().unwrap_or(root), Some(IRREGULAR)),
        };
        Submission { path: path.into(), obstacle }
    };
    let mut found: Vec<Submission> = walk.filter_entry(is_shown).map(submission).collect();
    let files = Vec::from_iter(
        found.iter().filter(|it| it.obstacle != Some(EMPTY)).map(|it| it.path.clone()),
    );
    let is_empty_handed = empty_handed(&files, root, is_class);
    found.retain(|it| it.obstacle != Some(EMPTY) || is_empty_handed(&it.path));
    found
}

/// A test for the folder of a student who handed in none of the `files`. `class/bob/` is one, and
/// so is `class/a/bob/` beside `class/a/ann/out.txt`, but `class/ann/build/` never is.
fn empty_handed(files: &[PathBuf], root: &Path, is_class: bool) -> impl Fn(&Path) -> bool {
    let above_files: HashSet<&Path> = files.iter().flat_map(|file| file.ancestors()).collect();
    let beside_files: HashSet<&Path> = files.iter().flat_map(|file| file.parent()).collect();
    move |folder| {
        let holds_students = |parent: &Path| {
            parent == root && is_class
                || above_files.contains(parent) && !beside_files.contains(parent)
        };
        let is_student =
            if folder == root { !is_class } else { folder.parent().is_some_and(holds_students) };
        is_student && !above_files.contains(folder)
    }
}
