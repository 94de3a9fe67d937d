//! Finds the students' outputs among the files and folders that `check` is given.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::input::{is_litter, is_own_file};

const EMPTY_FOLDER: &str = "the folder holds no output";
const IRREGULAR_FILE: &str = "this is not a regular file, or can't be opened";

/// What gets a line in the report: a student's output, or what stands in its place.
pub struct OutputFile {
    pub path: PathBuf,
    /// Why it is not to be read, if it is not.
    pub obstacle: Option<&'static str>,
}

/// Returns the inputs, with each folder replaced by what is below it in the order of the names.
pub fn find(inputs: &[PathBuf], problem_file: Option<&Path>) -> Result<Vec<OutputFile>> {
    let may_be_output = |path: &Path| !is_litter(path) && !is_own_file(path, problem_file);
    let is_named_alone = inputs.len() == 1;
    let mut found = Vec::new();
    for input in inputs {
        // Several inputs may come from `class/*`, which also matches an earlier report.
        if !is_named_alone && !may_be_output(input) {
            continue;
        }
        if input.is_dir() {
            let mut below = walk(input, may_be_output);
            keep_only_students_folders(&mut below, input, is_named_alone);
            found.extend(below);
        } else {
            found.push(OutputFile { path: input.clone(), obstacle: None });
        }
    }
    ensure!(
        !found.is_empty(),
        "{} has no files to check: name a folder of programs' outputs",
        inputs[0].display()
    );
    Ok(found)
}

/// Returns `root` and all that is below it and not hidden. Each folder is marked as empty for now.
fn walk(root: &Path, may_be_output: impl Fn(&Path) -> bool) -> Vec<OutputFile> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !is_hidden && may_be_output(entry.path())
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    for entry in entries.filter_entry(is_wanted) {
        let (path, obstacle) = match &entry {
            Ok(entry) if entry.file_type().is_file() => (entry.path(), None),
            Ok(entry) if entry.file_type().is_dir() => (entry.path(), Some(EMPTY_FOLDER)),
            // Reading a named pipe would wait forever.
            Ok(entry) => (entry.path(), Some(IRREGULAR_FILE)),
            Err(error) => (error.path().unwrap_or(root), Some(IRREGULAR_FILE)),
        };
        found.push(OutputFile { path: path.into(), obstacle });
    }
    found
}

/// Drops all folders but those of students who handed in nothing, who must not vanish from the report.
///
/// `class/bob/` is such a folder, and so is `class/a/bob/` beside `class/a/ann/out.txt`, but
/// `class/ann/build/` never is. If `root` was named alone it is the class's, and else a student's.
fn keep_only_students_folders(found: &mut Vec<OutputFile>, root: &Path, is_class: bool) {
    let mut with_files_below: HashSet<PathBuf> = HashSet::new();
    let mut with_own_files: HashSet<PathBuf> = HashSet::new();
    for file in found.iter().filter(|file| file.obstacle != Some(EMPTY_FOLDER)) {
        with_files_below.extend(file.path.ancestors().map(PathBuf::from));
        with_own_files.extend(file.path.parent().map(PathBuf::from));
    }
    let holds_students = |folder: &Path| {
        folder == root && is_class
            || with_files_below.contains(folder) && !with_own_files.contains(folder)
    };
    found.retain(|file| {
        if file.obstacle != Some(EMPTY_FOLDER) {
            return true;
        }
        let is_students = if file.path == root {
            !is_class
        } else {
            file.path.parent().is_some_and(holds_students)
        };
        is_students && !with_files_below.contains(&file.path)
    });
}
