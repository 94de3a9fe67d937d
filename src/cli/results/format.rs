//! The kinds of report, and how their files are recognised.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::target;

#[derive(Clone, Copy, PartialEq)]
pub enum ReportFormat {
    Html,
    Csv,
    Gradescope,
}

impl ReportFormat {
    pub fn of(path: &Path) -> Option<Self> {
        match target::extension(path)?.as_str() {
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Whether a file is a report that `check` or `sweep` wrote.
pub fn is_report(path: &Path) -> bool {
    const SIGNS: [&str; 3] =
        ["<title>Tiling report</title>", "file,verdict,passed,", "n,asked_row,asked_col,"];
    let mut start = Vec::new();
    ReportFormat::of(path).is_some()
        && path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && SIGNS.iter().any(|sign| String::from_utf8_lossy(&start).contains(sign))
}
