//! Finding the files of a submission that could be its Python program.
//!
//! There is one rule: every such file is graded, and the best score stands. A file's name never
//! rules it out. It only decides which of two files with equal scores the reports tell of.

use std::path::Path;

use regex_lite::Regex;

use super::roster::SubmittedFile;
use crate::target::extension;

/// The usual names of a main file.
const MAIN_NAMES: [&str; 4] = ["main", "__main__", "tiling", "solution"];

/// A file's name, in which `*` stands for any text and `?` for any one letter.
#[derive(Clone)]
pub struct NamePattern {
    pub text: String,
    regex: Regex,
}

impl NamePattern {
    pub fn parse(text: &str) -> Result<Self, regex_lite::Error> {
        let path = text.replace('\\', "/").to_lowercase();
        let escaped = regex_lite::escape(path.trim_start_matches("./"));
        let expression = escaped.replace(r"\*", "[^/]*").replace(r"\?", "[^/]");
        Ok(Self { text: text.into(), regex: Regex::new(&format!("(^|/){expression}$"))? })
    }

    /// Whether a path ends in a name that fits, in any letter case.
    pub fn matches(&self, path: &Path) -> bool {
        self.regex.is_match(&path.to_string_lossy().replace('\\', "/").to_lowercase())
    }
}

/// Returns the names of the files that could be the program, the likeliest first. These are the
/// files that fit the `pattern`, or else all Python files.
pub fn find<'a>(files: &'a [SubmittedFile], pattern: Option<&NamePattern>) -> Vec<&'a Path> {
    let could_be_program = |name: &Path| match pattern {
        Some(pattern) => pattern.matches(name),
        None => matches!(extension(name).as_deref(), Some("py" | "pyw")),
    };
    let mut names: Vec<&Path> = files
        .iter()
        // A link and the file that it leads to are one program.
        .filter(|file| !file.link_target.as_deref().is_some_and(could_be_program))
        .map(|file| file.name.as_path())
        .filter(|name| could_be_program(name))
        .collect();
    names.sort_by_key(|name| {
        let has_main_name = MAIN_NAMES.contains(&module_name(name).as_str());
        (is_test_or_plotter(name), name.iter().count(), !has_main_name)
    });
    names
}

/// Whether a file is named as a test or as the handout's plotter is.
pub fn is_test_or_plotter(path: &Path) -> bool {
    let module = module_name(path);
    module.starts_with("test_")
        || module.ends_with("_test")
        || ["test", "tests", "conftest", "plot_tiles"].contains(&module.as_str())
}

fn module_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        NamePattern::parse(pattern).unwrap().matches(Path::new(path))
    }

    #[test]
    fn a_pattern_fits_whole_names_at_the_end_of_a_path() {
        assert!(matches("*final*.py", "hw/Tiling_FINAL (1).py"));
        assert!(matches("new/a (?).py", "hw/new/a (1).py"));
        assert!(!matches("tiling.py", "old_tiling.py"));
        assert!(!matches("tiling.py", "tiling_py"));
        assert!(!matches("*final*.py", "final/draft.py"));
    }
}
