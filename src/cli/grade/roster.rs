//! Who handed in which files.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plot_tiles::report::Person;
use serde_yaml_ng::Value;
use walkdir::{DirEntry, WalkDir};

use crate::console;
use crate::input::{is_litter, is_own_file};
use crate::target::extension;

/// Gradescope's list of who submitted what.
const METADATA: &str = "submission_metadata.yml";

#[derive(Default)]
pub struct Submission {
    /// One, unless a group handed it in.
    pub people: Vec<Person>,
    pub files: Vec<HandedIn>,
}

pub struct HandedIn {
    pub source: PathBuf,
    /// Its path within the submission.
    pub name: PathBuf,
}

impl Submission {
    /// The innermost folder that holds every file but documents, as when a folder was zipped and
    /// not its files, or `src/` lies beside `report.pdf`.
    pub fn common_folder(&self) -> &Path {
        let names = self.files.iter().map(|file| &file.name).filter(|name| !is_document(name));
        let folders = names.clone().take(1).flat_map(|name| name.ancestors().skip(1));
        let mut common = folders.filter(|it| names.clone().all(|name| name.starts_with(it)));
        common.next().unwrap_or(Path::new(""))
    }
}

fn is_document(name: &Path) -> bool {
    const KINDS: [&str; 8] = ["md", "txt", "pdf", "doc", "docx", "png", "jpg", "jpeg"];
    extension(name).is_some_and(|it| KINDS.contains(&&*it)) && !name.ends_with("CMakeLists.txt")
}

/// A folder as one student's submission.
pub fn single(folder: &Path) -> Result<Submission> {
    ensure!(folder.is_dir(), "{} is no folder: name the submission's", folder.display());
    let person = Person { name: name_of(folder), ..Person::default() };
    Ok(Submission { people: vec![person], files: files_below(folder) })
}

/// A submission for each subfolder of a class's folder, and for each student's loose files.
pub fn find(class: &Path, cases: Option<&Path>) -> Result<Vec<Submission>> {
    let advice = "name a folder with a subfolder or a file for each student. For one program, use \
                  `plot-tiles sweep`";
    let entries = class.read_dir().and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries = entries.with_context(|| format!("can't list {}: {advice}", class.display()))?;
    let mut paths = Vec::from_iter(entries.iter().map(|entry| entry.path()));
    paths.sort();
    paths.retain(|path| {
        !is_passed_over(path) && !path.ends_with(METADATA) && !is_own_file(path, cases)
    });
    // Gradescope's archive unpacks to a folder of its own.
    if let [only] = &paths[..]
        && only.join(METADATA).is_file()
    {
        return find(only, cases);
    }
    let is_of_course = |path: &Path| is_aid(path) || is_about_class(path);
    for own in paths.extract_if(.., |path| is_of_course(path) && owner(path).0.id.is_empty()) {
        console::note(&format!(
            "left out {}: it is named as a test, a plotter, a read-me or a table is",
            own.display()
        ));
    }

    let (mut submitters, mut found) = (submitters(&class.join(METADATA))?, BTreeMap::new());
    for source in paths {
        let (person, files) = match source.is_dir() {
            true => (Person { name: name_of(&source), ..Person::default() }, files_below(&source)),
            false => {
                let (person, name) = owner(&source);
                (person, Vec::from_iter(source.is_file().then_some(HandedIn { source, name })))
            }
        };
        let people = submitters.remove(&person.name).unwrap_or_else(|| vec![person.clone()]);
        let submission = found.entry(person).or_insert(Submission { people, files: Vec::new() });
        submission.files.extend(files);
    }
    // Whoever is listed without a folder has handed in nothing.
    for (name, people) in submitters {
        found
            .insert(Person { name, ..Person::default() }, Submission { people, files: Vec::new() });
    }
    ensure!(!found.is_empty(), "{} has no submissions: {advice}", class.display());
    if let [only] = &Vec::from_iter(found.keys())[..]
        && class.join(&only.name).is_dir()
    {
        let folder = class.join(&only.name);
        console::note(&format!(
            "took {} for one student. If it is the class, name it",
            folder.display()
        ));
    }
    Ok(found.into_values().map(without_copy_numbers).collect())
}

/// Whether it is a test, or the handout's plotter.
pub fn is_aid(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    name.starts_with("test_") && name.ends_with(".py")
        || name.ends_with("_test.py")
        || ["plot_tiles.py", "conftest.py", "__init__.py"].contains(&&*name)
}

fn is_about_class(path: &Path) -> bool {
    let is_table = extension(path).is_some_and(|it| ["csv", "xlsx"].contains(&&*it));
    is_table || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

fn is_passed_over(path: &Path) -> bool {
    let is_environment = || path.join("pyvenv.cfg").exists();
    name_of(path).starts_with('.')
        || path.ends_with("__pycache__")
        || is_litter(path)
        || is_environment()
}

/// Links are left out, since one could lead to the cases or to another student's work.
fn files_below(folder: &Path) -> Vec<HandedIn> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !is_passed_over(entry.path())).flatten();
    let file = |entry: DirEntry| {
        let name = entry.path().strip_prefix(folder).ok()?.into();
        entry.file_type().is_file().then(|| HandedIn { source: entry.into_path(), name })
    };
    entries.filter_map(file).collect()
}

fn name_of(path: &Path) -> String {
    let bytes = path.file_name().unwrap_or(path.as_os_str()).as_encoded_bytes();
    // Escaped bytes keep `Jos\xE9` apart from `Jos\xE8`.
    str::from_utf8(bytes).map_or_else(|_| bytes.escape_ascii().to_string(), Into::into)
}

/// Whose loose file it is, and what they called it. Canvas names one `doejo_LATE_12_345_tiling.py`,
/// with `LATE` only if it is.
fn owner(file: &Path) -> (Person, PathBuf) {
    let whole = name_of(file);
    let parts = Vec::from_iter(whole.split('_'));
    // In `hw_2026_01_ann.py`, they are a date.
    let is_number = |part: &&str| part.parse::<u64>().is_ok() && !part.starts_with('0');
    let ids =
        (1..parts.len().saturating_sub(2)).find(|&at| parts[at..at + 2].iter().all(is_number));
    let Some(at) = ids else {
        // `ann.py` is not a part of `ann/`.
        let stem = file.with_extension("");
        let name = name_of(if stem.is_dir() { file } else { &stem });
        return (Person { name, ..Person::default() }, file.file_name().unwrap_or_default().into());
    };
    let name = parts[..at].join("_");
    let name = name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(&name).into();
    (Person { name, id: parts[at].into(), ..Person::default() }, parts[at + 2..].join("_").into())
}

/// Canvas makes `helper-1.py` of a file that is handed in again, which an import would miss. If
/// both are there, the later one gets the plain name.
fn without_copy_numbers(mut submission: Submission) -> Submission {
    let is_loose = |file: &HandedIn| !file.source.ends_with(&file.name);
    for index in 0..submission.files.len() {
        let file = &submission.files[index];
        let stem = name_of(&file.name.with_extension(""));
        let first = stem.rsplit_once('-').filter(|(_, copy)| copy.parse::<u8>().is_ok());
        let name = first.map(|(stem, _)| {
            Path::new(stem).with_extension(file.name.extension().unwrap_or_default())
        });
        if let Some(name) = name.filter(|_| is_loose(file)) {
            let numbered = file.name.clone();
            if let Some(earlier) = submission.files.iter_mut().find(|file| file.name == name) {
                earlier.name = numbered;
            }
            submission.files[index].name = name;
        }
    }
    submission
}

/// The people behind each folder of a Gradescope export, if this is one.
fn submitters(metadata: &Path) -> Result<HashMap<String, Vec<Person>>> {
    if !metadata.is_file() {
        return Ok(HashMap::new());
    }
    let read = || -> Result<HashMap<String, Value>> {
        Ok(serde_yaml_ng::from_str(&plot_tiles::decode(fs::read(metadata)?)?)?)
    };
    let submissions = read().with_context(|| {
        format!(
            "can't read {}. Export it again, or remove it to go by folders' names",
            metadata.display()
        )
    })?;
    let person = |submitter: &Value| {
        let [name, id, email] = [":name", ":sid", ":email"].map(|key| match &submitter[key] {
            Value::Number(number) => number.to_string(),
            // Ruby writes a name so if it doesn't know its encoding.
            Value::Tagged(binary) if binary.tag == "binary" => {
                let bytes =
                    BASE64_STANDARD.decode(binary.value.as_str().unwrap_or_default().trim());
                String::from_utf8_lossy(&bytes.unwrap_or_default()).into()
            }
            text => text.as_str().unwrap_or_default().into(),
        });
        (!name.is_empty()).then_some(Person { name, id, email })
    };
    let people = |(folder, submission): (String, Value)| {
        let people =
            Vec::from_iter(submission[":submitters"].as_sequence()?.iter().filter_map(person));
        (!people.is_empty()).then_some((folder, people))
    };
    Ok(submissions.into_iter().filter_map(people).collect())
}
