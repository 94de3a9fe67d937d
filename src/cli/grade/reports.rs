//! Writing a class's results: the reports, a page for each student, and a regrade into the CSV.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plot_tiles::report::{Gradebook, Person};

use super::regrade::GradesFile;
use super::roster::Submission;
use super::scoring::Scored;
use crate::console;
use crate::output::Outputs;
use crate::results::{ReportFormat, Results, Status};

/// The most bytes of a student's name that go into a file's name, of the 255 that systems allow.
const MAX_NAME_BYTES: usize = 200;

/// Where a class's results are to go.
pub struct ClassReports<'a> {
    results: Results<'a>,
    /// The CSV reports that exist already, and that the regraded students go into.
    earlier: Vec<(&'a Path, GradesFile)>,
    /// The page of each student, if there are to be pages.
    pages: Vec<(Person, PathBuf)>,
}

impl<'a> ClassReports<'a> {
    pub fn new(results: Results<'a>) -> Self {
        Self { results, earlier: Vec::new(), pages: Vec::new() }
    }

    /// Sets aside the existing reports that must be updated and not replaced. If only some students are
    /// graded, the others would be lost from any report. Otherwise only a TA's own columns would.
    pub fn keep_earlier_work(&mut self, is_partial: bool) -> Result<()> {
        let must_keep = |path: &Path, format| {
            is_partial || format == ReportFormat::Csv && GradesFile::has_added_columns(path)
        };
        for (path, format) in self.results.take_existing_reports(must_keep) {
            if format == ReportFormat::Csv {
                let file = GradesFile::read(path).with_context(|| cant_update(path))?;
                self.earlier.push((path, file));
            } else {
                console::note(&format!(
                    "{} is left as it is, since --only updates only a CSV. For a page of the \
                     regraded students, name a new file",
                    path.display()
                ));
            }
        }
        Ok(())
    }

    /// Names a page in a folder for everyone in the class. Each name is the same whoever is graded.
    pub fn add_pages(
        &mut self,
        folder: &Path,
        class: &[Submission],
        outputs: &Outputs,
    ) -> Result<()> {
        // Windows and macOS take `Ann` and `ann` for one name.
        let mut taken = HashSet::new();
        for person in class.iter().flat_map(|submission| &submission.people) {
            let stem = file_stem(&person.distinct_name());
            let mut name = format!("{stem}.html");
            let mut copies = 1;
            while !taken.insert(name.to_lowercase()) {
                copies += 1;
                name = format!("{stem} ({copies}).html");
            }
            let path = folder.join(name);
            let is_free = outputs.claim(&path)?;
            ensure!(is_free, "two outputs go to {}: give each a file of its own", path.display());
            self.pages.push((person.clone(), path));
        }
        Ok(())
    }

    /// Writes everything, and prints the results. `class` has the runs of the `book`'s students.
    pub fn finish(
        mut self,
        book: &Gradebook,
        class: &[Scored],
        outputs: Outputs,
    ) -> Result<Status> {
        for (path, file) in &mut self.earlier {
            file.update(book).with_context(|| cant_update(path))?;
            let bytes = file.to_bytes(self.results.is_for_excel())?;
            outputs.write(path, |out| Ok(out.write_all(&bytes)?))?;
        }
        for scored in class {
            let Some(runs) = &scored.runs else { continue };
            for student in &scored.students {
                let page = self.pages.iter().position(|(person, _)| *person == student.person);
                if let Some(index) = page {
                    let (_, path) = self.pages.remove(index);
                    outputs.write(&path, |out| Ok(book.write_feedback(student, runs, out)?))?;
                }
            }
        }

        let write = |format, out: &mut dyn Write| match format {
            ReportFormat::Html => book.write_html(out),
            ReportFormat::Csv => book.write_csv(out),
            ReportFormat::Json => book.write_json(out),
            // With `--gradescope` there is one submission, and its runs are kept.
            ReportFormat::Gradescope => match &class[0].runs {
                Some(runs) => runs.write_gradescope(out),
                None => Ok(()),
            },
        };
        self.results.write_all(write, || book.text(), outputs)?;
        Ok(if book.passes() { Status::Passed } else { Status::Failed })
    }
}

fn cant_update(path: &Path) -> String {
    format!("can't update {}", path.display())
}

/// Returns a student's name with `_` for all that a file's name can't hold on some system.
fn file_stem(name: &str) -> String {
    let mut stem = String::new();
    for c in name.chars() {
        if stem.len() >= MAX_NAME_BYTES {
            break;
        }
        let is_hiding_dot = c == '.' && stem.is_empty();
        let is_unsafe = c.is_control() || r#"/\:*?"<>|"#.contains(c) || is_hiding_dot;
        stem.push(if is_unsafe { '_' } else { c });
    }
    stem
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_name_cannot_lead_out_of_the_folder() {
        assert_eq!(file_stem("../../Zoë O'Neil: a\\b"), "_._.._Zoë O'Neil_ a_b");
    }
}
