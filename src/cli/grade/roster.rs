//! Finding out from a class's folder who handed in which files.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plot_tiles::report::Person;
use walkdir::WalkDir;
use yaml_serde::Value;

use crate::console;
use crate::input::{is_litter, is_own_file};
use crate::target::extension;

/// The file of a Gradescope export that says who handed in each folder.
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

const CLASS_ADVICE: &str = "name a folder with a subfolder or a file for each student. For one \
                            program, use `plot-tiles sweep`";

/// What one student, or one group, handed in.
pub struct Submission {
    pub people: Vec<Person>,
    pub files: Vec<SubmittedFile>,
}

pub struct SubmittedFile {
    /// Where the file is.
    pub source: PathBuf,
    /// Its path within the submission, as the student named it.
    pub name: PathBuf,
}

impl Submission {
    /// Returns the innermost folder that holds all the code. It is not the top one if the student
    /// zipped a folder and not its files, or if `src/` lies beside `report.pdf`.
    pub fn code_folder(&self) -> &Path {
        let names = self.files.iter().map(|file| file.name.as_path());
        let code: Vec<&Path> = names.filter(|name| !is_document(name)).collect();
        let top = Path::new("");
        let Some(first) = code.first() else {
            return top;
        };
        let mut folders = first.ancestors().skip(1);
        folders.find(|folder| code.iter().all(|name| name.starts_with(folder))).unwrap_or(top)
    }
}

/// Takes a whole folder for one student's submission.
pub fn read_one_submission(folder: &Path) -> Result<Submission> {
    ensure!(folder.is_dir(), "{} is no folder: name the submission's", folder.display());
    Ok(Submission { people: vec![person_named(file_name(folder))], files: files_below(folder) })
}

/// Returns a submission for each subfolder of a class's folder, and for each student's loose files.
/// The `cases` file is no submission, even if it lies among them.
pub fn read_class(class: &Path, cases: Option<&Path>) -> Result<Vec<Submission>> {
    let mut paths = sorted_entries(class)
        .with_context(|| format!("can't list {}: {CLASS_ADVICE}", class.display()))?;
    paths.retain(|path| {
        !is_ignored(path) && !path.ends_with(GRADESCOPE_METADATA) && !is_own_file(path, cases)
    });
    // Gradescope's archive unpacks to a folder of its own.
    if let [only] = &paths[..]
        && only.join(GRADESCOPE_METADATA).is_file()
    {
        return read_class(only, cases);
    }

    let files_by_owner = group_by_owner(paths);
    let mut submitters = read_submitters(&class.join(GRADESCOPE_METADATA))?;
    let mut submissions = BTreeMap::new();
    for (owner, files) in files_by_owner {
        let people = submitters.remove(&owner.name).unwrap_or_else(|| vec![owner.clone()]);
        submissions.insert(owner, Submission { people, files });
    }
    // Whoever Gradescope lists without a folder has handed in nothing.
    for (folder, people) in submitters {
        submissions.insert(person_named(folder), Submission { people, files: Vec::new() });
    }

    ensure!(!submissions.is_empty(), "{} has no submissions: {CLASS_ADVICE}", class.display());
    let owners: Vec<&Person> = submissions.keys().collect();
    if let [only] = owners[..]
        && class.join(&only.name).is_dir()
    {
        console::note(&format!(
            "took {} for one student. If it is the class, name it",
            class.join(&only.name).display()
        ));
    }
    Ok(submissions.into_values().collect())
}

/// Returns the virtual environments that the grader keeps at the top of a class's folder.
pub fn virtual_environments(class: &Path) -> Vec<PathBuf> {
    let mut paths = sorted_entries(class).unwrap_or_default();
    paths.retain(|path| is_virtual_environment(path));
    paths
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        paths.push(entry?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Sorts the files and folders at the top of a class's folder by whose they are.
fn group_by_owner(paths: Vec<PathBuf>) -> BTreeMap<Person, Vec<SubmittedFile>> {
    let mut files_by_owner: BTreeMap<Person, Vec<SubmittedFile>> = BTreeMap::new();
    for path in paths {
        let (owner, name) = parse_loose_name(&path);
        if owner.id.is_empty() && (is_test_or_plotter(&path) || is_table_or_readme(&path)) {
            console::note(&format!(
                "left out {}: it is named as a test, a plotter, a read-me or a table is",
                path.display()
            ));
        } else if path.is_dir() {
            let owner = person_named(file_name(&path));
            files_by_owner.entry(owner).or_default().extend(files_below(&path));
        } else {
            let files = files_by_owner.entry(owner).or_default();
            if path.is_file() {
                files.push(SubmittedFile { source: path, name });
            }
        }
    }
    for files in files_by_owner.values_mut() {
        remove_copy_numbers(files);
    }
    files_by_owner
}

/// Lists the files in a student's folder. Links are left out, since one could lead to the cases or
/// to another student's work.
fn files_below(folder: &Path) -> Vec<SubmittedFile> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_ignored(entry.path())).flatten() {
        if entry.file_type().is_file()
            && let Ok(name) = entry.path().strip_prefix(folder)
        {
            files.push(SubmittedFile { source: entry.path().into(), name: name.into() });
        }
    }
    files
}

/// Returns whether a file is named as a test or as the handout's plotter is.
pub fn is_test_or_plotter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let Some(module) = name.strip_suffix(".py") else {
        return false;
    };
    module.starts_with("test_")
        || module.ends_with("_test")
        || ["plot_tiles", "conftest", "__init__"].contains(&module)
}

fn is_table_or_readme(path: &Path) -> bool {
    let is_table = matches!(extension(path).as_deref(), Some("csv" | "xlsx"));
    is_table || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

fn is_document(path: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["md", "txt", "pdf", "doc", "docx", "png", "jpg", "jpeg"];
    let has_extension = extension(path).is_some_and(|own| EXTENSIONS.contains(&own.as_str()));
    has_extension && !path.ends_with("CMakeLists.txt")
}

/// Returns whether a file or folder is hidden, or was made by a tool and not by a student.
fn is_ignored(path: &Path) -> bool {
    file_name(path).starts_with('.')
        || path.ends_with("__pycache__")
        || is_litter(path)
        || is_virtual_environment(path)
}

fn is_virtual_environment(path: &Path) -> bool {
    path.join("pyvenv.cfg").exists()
}

fn person_named(name: String) -> Person {
    Person { name, ..Person::default() }
}

/// Returns the last part of a path as text. Bytes that are not UTF-8 are escaped, which keeps the
/// students `Jos\xE9` and `Jos\xE8` apart.
fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    match name.to_str() {
        Some(text) => text.into(),
        None => name.as_encoded_bytes().escape_ascii().to_string(),
    }
}

/// Returns whose a loose file is, and what they called it. Canvas names one
/// `doejo_LATE_12_345_tiling.py`, with `LATE` only if it is.
fn parse_loose_name(path: &Path) -> (Person, PathBuf) {
    let whole_name = file_name(path);
    let parts: Vec<&str> = whole_name.split('_').collect();
    for index in 1..parts.len().saturating_sub(2) {
        if is_canvas_id(parts[index]) && is_canvas_id(parts[index + 1]) {
            let name = parts[..index].join("_");
            let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(&name);
            let owner = Person { id: parts[index].into(), ..person_named(name.into()) };
            return (owner, parts[index + 2..].join("_").into());
        }
    }
    // `ann.c` and `ann.h` are both Ann's, but `ann.py` is not a part of the folder `ann/`.
    let stem = path.with_extension("");
    let owner = if stem.is_dir() { whole_name } else { file_name(&stem) };
    (person_named(owner), path.file_name().unwrap_or_default().into())
}

/// Ids have no leading zero, so the numbers of `hw_2026_01_ann.py` are none.
fn is_canvas_id(text: &str) -> bool {
    text.parse::<u64>().is_ok() && !text.starts_with('0')
}

/// Canvas makes `helper-1.py` of a file that is handed in again, which an import would miss. This
/// gives it the plain name. If the earlier file is there too, the two swap names.
fn remove_copy_numbers(files: &mut [SubmittedFile]) {
    for index in 0..files.len() {
        let numbered = files[index].name.clone();
        let is_from_canvas = !files[index].source.ends_with(&numbered);
        if is_from_canvas && let Some(plain) = without_copy_number(&numbered) {
            if let Some(earlier) = files.iter_mut().find(|file| file.name == plain) {
                earlier.name = numbered;
            }
            files[index].name = plain;
        }
    }
}

fn without_copy_number(name: &Path) -> Option<PathBuf> {
    let stem = file_name(&name.with_extension(""));
    let (plain_stem, number) = stem.rsplit_once('-')?;
    number.parse::<u8>().ok()?;
    Some(Path::new(plain_stem).with_extension(name.extension().unwrap_or_default()))
}

/// Returns the people behind each folder of a Gradescope export. Without the file there are none.
fn read_submitters(metadata: &Path) -> Result<HashMap<String, Vec<Person>>> {
    if !metadata.is_file() {
        return Ok(HashMap::new());
    }
    parse_submitters(metadata).with_context(|| {
        format!(
            "can't read {}. Export it again, or remove it to go by folders' names",
            metadata.display()
        )
    })
}

fn parse_submitters(metadata: &Path) -> Result<HashMap<String, Vec<Person>>> {
    let text = plot_tiles::decode(fs::read(metadata)?)?;
    let submissions: HashMap<String, Value> = yaml_serde::from_str(&text)?;
    let mut people_by_folder = HashMap::new();
    for (folder, submission) in submissions {
        let mut people = Vec::new();
        for submitter in submission[":submitters"].as_sequence().into_iter().flatten() {
            let name = yaml_text(&submitter[":name"]);
            let id = yaml_text(&submitter[":sid"]);
            let email = yaml_text(&submitter[":email"]);
            if !name.is_empty() {
                people.push(Person { name, id, email });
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
