//! Understanding what course sites make of a class's submissions when a TA downloads them.
//!
//! Canvas, Blackboard and Moodle put the student into the name of each file. Gradescope numbers
//! its folders, and lists the students in a file of its own.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use plot_tiles::report::Person;
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use yaml_serde::Value;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum CourseSite {
    Canvas,
    Blackboard,
    Moodle,
}

/// The names that each site gives to what was handed in. The first pattern that matches counts.
///
/// The groups are the `student`, their `id`, a mark for being `late`, the time of the `attempt`,
/// the `serial` number of the upload, and the student's own name for the `file`.
const NAME_PATTERNS: [(CourseSite, &str); 6] = [
    // Ann Li_4711_assignsubmission_file_tiling.py, or a folder Ann Li_4711_assignsubmission_file
    (
        CourseSite::Moodle,
        r"^(?<student>.+)_(?<id>\d+)_assignsubmission_(file|onlinetext)(_(?<file>.*))?$",
    ),
    // Homework_3_ali_attempt_2026-10-03-23-59-01_tiling.py, or a receipt that ends in 01.txt
    (
        CourseSite::Blackboard,
        r"^(?<student>.+)_attempt_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$",
    ),
    // LATE_anon_x7Kq2_90210_tiling.py, under anonymous grading
    (
        CourseSite::Canvas,
        r"^(?<late>LATE_)?(?<student>anon_(?<id>[[:alnum:]]+))_(?<serial>\d+)_(?<file>.+)$",
    ),
    // team_1_4711_90210_tiling.py, where the group's name ends in a small number
    (
        CourseSite::Canvas,
        r"^(?<student>\D+_\d\d?)_(?<id>[1-9]\d+)_(?<serial>[1-9]\d+)_(?<file>.+)$",
    ),
    // liann_LATE_4711_90210_tiling.py
    (
        CourseSite::Canvas,
        r"^(?<student>.+?)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)_(?<serial>[1-9]\d*)_(?<file>.+)$",
    ),
    // liann_LATE_4711_text.html, for an answer that was typed in or linked to
    (CourseSite::Canvas, r"^(?<student>.+?)(?<late>_LATE)?_(?<id>\d+)_(?<file>(text|link)\.html)$"),
];

static COMPILED_PATTERNS: LazyLock<[(CourseSite, Regex); 6]> =
    LazyLock::new(|| NAME_PATTERNS.map(|(site, pattern)| (site, compile(pattern))));

/// A date in a name of the student's own, as in `hw_2026_10_03_ann.py`, which is not two ids.
static DATE: LazyLock<Regex> = LazyLock::new(|| compile(r"^\D+_20\d\d_(0?\d|1[0-2])_"));

/// What Canvas adds to a name that the student has used before: `-1` to `-7`, and then a UUID.
static COPY_SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    compile(r"-([1-7]|[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})(?<extension>\.\w+)?$")
});

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// What the name of a downloaded file or folder tells.
#[derive(Debug)]
pub struct Upload {
    pub site: CourseSite,
    pub owner: Person,
    /// What the student called it. It is empty for Moodle's folders and Blackboard's receipts.
    pub name: String,
    pub is_late: bool,
    /// Blackboard's time of the attempt, which sorts as text. It is empty for other sites.
    pub attempt: String,
    /// Canvas's number for the file, which is higher for a later one. It is 0 for other sites.
    pub serial: u64,
}

impl Upload {
    /// Parses a name, unless no course site made it.
    pub fn parse(name: &str) -> Option<Self> {
        let (site, captures) = COMPILED_PATTERNS
            .iter()
            .find_map(|(site, pattern)| Some((*site, pattern.captures(name)?)))?;
        let mut own_name = group(&captures, "file");
        if site == CourseSite::Canvas {
            if DATE.is_match(name) {
                return None;
            }
            // An import would miss `helper-1.py`.
            own_name = COPY_SUFFIX.replace(&own_name, "$extension").into();
        }
        // A name such as `..` would lead out of the submission's copy.
        if own_name.chars().all(|c| c == '.') {
            own_name.clear();
        }
        Some(Self {
            site,
            owner: Person {
                name: group(&captures, "student"),
                id: group(&captures, "id"),
                ..Person::default()
            },
            name: own_name,
            is_late: captures.name("late").is_some(),
            attempt: group(&captures, "attempt"),
            serial: group(&captures, "serial").parse().unwrap_or(0),
        })
    }

    /// Returns whether a later upload of the same student takes the place of this one. A new attempt
    /// replaces all files on Blackboard, and a new upload replaces its namesake on Canvas.
    pub fn is_replaced_by(&self, other: &Self) -> bool {
        // A receipt is no file, so an attempt with only a comment replaces nothing.
        let is_later_attempt = other.attempt > self.attempt && !other.name.is_empty();
        let is_later_copy = other.name == self.name && other.serial > self.serial;
        other.owner == self.owner && (is_later_attempt || is_later_copy)
    }
}

/// Returns the text of a named group, which is empty if the pattern or the match lacks it.
fn group(captures: &Captures, name: &str) -> String {
    captures.name(name).map_or("", |found| found.as_str()).into()
}

/// Removes the assignment's title from the start of the names that Blackboard gives to students.
///
/// Both may hold `_`, so one name can't tell where the title ends. It is what they all start with:
/// `hw_3_ann_li` and `hw_3_bo_li` are `ann_li` and `bo_li`.
pub fn remove_blackboard_title<'a>(uploads: impl Iterator<Item = &'a mut Upload>) {
    let uploads: Vec<&mut Upload> =
        uploads.filter(|upload| upload.site == CourseSite::Blackboard).collect();
    let names: BTreeSet<&str> = uploads.iter().map(|upload| upload.owner.name.as_str()).collect();
    let Some(first) = names.first() else { return };
    let mut title_length = 0;
    for (index, _) in first.match_indices('_') {
        if names.iter().all(|name| name.starts_with(&first[..=index])) {
            title_length = index + 1;
        }
    }
    for upload in uploads {
        upload.owner.name.drain(..title_length);
    }
}

/// A submission in Gradescope's `submission_metadata.yml`. Ruby starts each key with a colon.
#[derive(Deserialize)]
struct ExportedSubmission {
    #[serde(rename = ":submitters")]
    submitters: Option<Vec<Submitter>>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", default)]
    name: Value,
    /// As a `String` it keeps its spelling. As a `Value`, the id `21E123` would be a number.
    #[serde(rename = ":sid")]
    id: Option<String>,
    #[serde(rename = ":email", default)]
    email: Value,
}

/// Returns the people behind each folder of a Gradescope export, from the text of its metadata.
pub fn parse_gradescope_metadata(text: &str) -> Result<HashMap<String, Vec<Person>>> {
    // Some exports have a line `...` between two submissions, which in YAML would end the document.
    // It is blanked and not removed, so that an error still gives the right line.
    let lines: Vec<&str> =
        text.lines().map(|line| if line.trim_end() == "..." { "" } else { line }).collect();
    let submissions: HashMap<String, ExportedSubmission> = yaml_serde::from_str(&lines.join("\n"))?;

    let mut people_by_folder = HashMap::new();
    for (folder, submission) in submissions {
        let mut people = Vec::new();
        for submitter in submission.submitters.unwrap_or_default() {
            let name = yaml_text(&submitter.name);
            let id = submitter.id.unwrap_or_default();
            let email = yaml_text(&submitter.email);
            if !name.is_empty() {
                people.push(Person { name, id, email, has_namesake: false });
            }
        }
        if !people.is_empty() {
            people_by_folder.insert(folder, people);
        }
    }
    Ok(people_by_folder)
}

fn yaml_text(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        // Ruby writes a name in Base64 if it doesn't know its encoding.
        Value::Tagged(tagged) if tagged.tag == "binary" => {
            let encoded = tagged.value.as_str().unwrap_or_default().trim();
            let bytes = BASE64_STANDARD.decode(encoded).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into()
        }
        _ => value.as_str().unwrap_or_default().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(name: &str) -> String {
        let upload = Upload::parse(name).unwrap();
        let late = if upload.is_late { "|late" } else { "" };
        format!("{}|{}|{}{late}", upload.owner.name, upload.owner.id, upload.name)
    }

    #[test]
    fn canvas_names_give_the_student_the_file_and_lateness() {
        for (name, expected) in [
            ("liann_4711_90210_my_lib.py", "liann|4711|my_lib.py"),
            ("liann_LATE_4711_90210_a.py", "liann|4711|a.py|late"),
            ("liann_4711_90210_20261234_hw.py", "liann|4711|20261234_hw.py"),
            ("team_1_4711_90210_a.py", "team_1|4711|a.py"),
            ("team_1_LATE_4711_90210_a.py", "team_1|4711|a.py|late"),
            ("anon_x7Kq2_90210_a.py", "anon_x7Kq2|x7Kq2|a.py"),
            ("LATE_anon_x7Kq2_90210_a.py", "anon_x7Kq2|x7Kq2|a.py|late"),
            ("liann_LATE_4711_text.html", "liann|4711|text.html|late"),
            ("liann_4711_90210_v1.2-3.py", "liann|4711|v1.2.py"),
            ("liann_4711_90210_Makefile-1", "liann|4711|Makefile"),
            ("liann_4711_90210_a-0f8fad5b-d9cb-469f-a165-70867728950e.py", "liann|4711|a.py"),
            ("liann_4711_90210_hw-12.py", "liann|4711|hw-12.py"),
            ("liann_4711_90210_..", "liann|4711|"),
        ] {
            assert_eq!(describe(name), expected);
        }
    }

    #[test]
    fn moodle_names_are_those_of_files_or_of_folders() {
        assert_eq!(describe("Ann Li_47_assignsubmission_file_1_2_a-1.py"), "Ann Li|47|1_2_a-1.py");
        assert_eq!(describe("Ann Li_47_assignsubmission_file"), "Ann Li|47|");
        assert_eq!(describe("Ann Li_47_assignsubmission_onlinetext_"), "Ann Li|47|");
    }

    #[test]
    fn a_blackboard_title_is_what_all_names_start_with() {
        let mut uploads = ["hw_3_ann_li", "hw_3_bo_li", "hw_3_123456"].map(|start| {
            Upload::parse(&format!("{start}_attempt_2026-10-03-23-59-01_a.py")).unwrap()
        });
        remove_blackboard_title(uploads.iter_mut());
        assert_eq!(uploads.map(|upload| upload.owner.name), ["ann_li", "bo_li", "123456"]);
    }

    #[test]
    fn students_own_names_are_no_uploads() {
        for name in ["ann.py", "hw_3_ann.py", "hw_2026_01_ann.py", "hw_2026_10_13_ann.py"] {
            assert!(Upload::parse(name).is_none(), "{name}");
        }
    }

    #[test]
    fn an_export_may_have_dots_between_submissions_and_ids_like_numbers() {
        let text = "---\na:\n  :submitters:\n  - :name: Ann\n    :sid: 21E123\n...\n\
                    b:\n  :submitters:\n  - :name: Bo\n    :sid: 0012\n  - :name: Cy\n    :sid:\n";
        let people = parse_gradescope_metadata(text).unwrap();
        assert_eq!(people["a"][0].id, "21E123");
        assert_eq!(people["b"][0].id, "0012");
        assert_eq!(people["b"][1].id, "");
    }
}
