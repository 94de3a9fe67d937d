//! Finding out from a class's folder who handed in which files.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use plot_tiles::report::Person;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::download::{self, CourseSite, Upload};
use crate::console;
use crate::input::{is_litter, is_own_file};
use crate::target::extension;

/// The file of a Gradescope export that says who handed in each folder.
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

const CLASS_ADVICE: &str = "name a folder with a subfolder or a file for each student. For one \
                            program, use `plot-tiles sweep`";

/// Names that a part of a program has, and a student doesn't.
const PROGRAM_PART_NAMES: [&str; 16] = [
    "main",
    "__main__",
    "tiling",
    "tiler",
    "tromino",
    "trominoes",
    "board",
    "grid",
    "helper",
    "helpers",
    "util",
    "utils",
    "lib",
    "src",
    "tests",
    "makefile",
];
const ARCHIVE_EXTENSIONS: [&str; 8] = ["zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar"];
/// A folder with more entries than this is taken for a class, whatever they are called.
const MAX_PROGRAM_PARTS: usize = 12;

/// What one student, or one group, handed in.
#[derive(Default)]
pub struct Submission {
    pub people: Vec<Person>,
    pub files: Vec<SubmittedFile>,
    /// Whether the download says that it was late. Only Canvas's do.
    pub is_late: bool,
}

pub struct SubmittedFile {
    /// Where the file is.
    pub source: PathBuf,
    /// Its path within the submission, as the student named it.
    pub name: PathBuf,
    /// If it is a link to another of the submission's files, the `name` of that file.
    pub link_target: Option<PathBuf>,
}

impl SubmittedFile {
    /// Returns whether this is a Python file with an `import` line that names a module.
    pub fn imports(&self, module: &str) -> bool {
        if extension(&self.name).as_deref() != Some("py") {
            return false;
        }
        let bytes = fs::read(&self.source).unwrap_or_default();
        let text = plot_tiles::decode(bytes).unwrap_or_default();
        text.lines().any(|line| {
            let mut words = line.split([' ', '\t', ',', '.']).filter(|word| !word.is_empty());
            matches!(words.next(), Some("import" | "from")) && words.any(|word| word == module)
        })
    }
}

impl Submission {
    pub fn names(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.name.as_path())
    }

    /// Returns whether a folder with the name of one of its archives lies beside that archive.
    pub fn has_unpacked(&self, archive: &Path) -> bool {
        let sources = || self.files.iter().map(|file| &file.source);
        self.files.iter().filter(|file| file.name == archive).all(|file| {
            let folder = without_extension(&file.source);
            sources().any(|source| source.starts_with(&folder))
        })
    }

    /// Returns whether one of those who handed it in has this name, id or address.
    pub fn is_from(&self, student: &str) -> bool {
        self.people.iter().any(|person| {
            let spellings = [&person.name, &person.distinct_name(), &person.id, &person.email];
            spellings.iter().any(|own| !own.is_empty() && own.nfc().eq(student.nfc()))
        })
    }

    /// Returns the innermost folder that holds all the code. It is not the top one if the student
    /// zipped a folder and not its files, or if `src/` lies beside `report.pdf`.
    pub fn code_folder(&self) -> &Path {
        let code: Vec<&Path> = self.names().filter(|name| !is_document(name)).collect();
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
    let people = vec![person_named(file_name(folder))];
    Ok(Submission { people, files: files_below(folder, Path::new(""))?, is_late: false })
}

/// Returns a submission for each subfolder of a class's folder, and for each student's loose files.
/// The `cases` file is no submission, even if it lies among them.
pub fn read_class(class: &Path, cases: Option<&Path>) -> Result<Vec<Submission>> {
    let mut paths = sorted_entries(class)
        .with_context(|| format!("can't list {}: {CLASS_ADVICE}", class.display()))?;
    paths.retain(|path| {
        !is_ignored(path) && !path.ends_with(GRADESCOPE_METADATA) && !is_own_file(path, cases)
    });
    // An archive may unpack to a folder of its own.
    if let [only] = &paths[..]
        && is_download(only)
    {
        return read_class(only, cases);
    }

    let mut submissions = group_by_owner(paths)?;
    for (folder, people) in read_submitters(&class.join(GRADESCOPE_METADATA))? {
        // Whoever Gradescope lists without a folder has handed in nothing.
        submissions.entry(person_named(folder)).or_default().people = people;
    }

    ensure!(!submissions.is_empty(), "{} has no submissions: {CLASS_ADVICE}", class.display());
    ensure!(
        !are_parts_of_one_program(&submissions),
        "{0} looks like one student's folder, and not a class. Name the folder that holds all the \
         students. To score this one alone, run `plot-tiles grade {0} --gradescope results.json`",
        class.display()
    );
    let owners: Vec<&Person> = submissions.keys().collect();
    if let [only] = owners[..]
        && class.join(&only.name).is_dir()
    {
        console::note(&format!(
            "took {} for one student. If it is the class, name it",
            class.join(&only.name).display()
        ));
    }
    let mut submissions: Vec<Submission> = submissions.into_values().collect();
    mark_namesakes(&mut submissions);
    Ok(submissions)
}

fn mark_namesakes(submissions: &mut [Submission]) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for person in submissions.iter().flat_map(|submission| &submission.people) {
        *counts.entry(person.name.clone()).or_default() += 1;
    }
    for person in submissions.iter_mut().flat_map(|submission| &mut submission.people) {
        person.has_namesake = counts[&person.name] > 1;
    }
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

/// Returns whether a folder is a course site's download of a whole class.
fn is_download(folder: &Path) -> bool {
    let mut paths = sorted_entries(folder).unwrap_or_default();
    paths.retain(|path| !is_ignored(path));
    let has_only_uploads = !paths.is_empty() && paths.iter().all(|path| as_upload(path).is_some());
    has_only_uploads || folder.join(GRADESCOPE_METADATA).is_file()
}

/// Returns what a course site's name for a file or folder tells, if it has one.
fn as_upload(path: &Path) -> Option<Upload> {
    let upload = Upload::parse(&file_name(path))?;
    // Canvas makes no folders. One that is named so is Canvas's only if the TA has unpacked it from
    // an archive beside it. Otherwise `lab_3_101_ann/` and `lab_3_102_bo/` would be one student.
    if upload.site == CourseSite::Canvas && path.is_dir() {
        let has_archive = ARCHIVE_EXTENSIONS.iter().chain(&["tar.gz"]).any(|extension| {
            let mut archive = path.as_os_str().to_owned();
            archive.push(format!(".{extension}"));
            Path::new(&archive).is_file()
        });
        if !has_archive {
            return None;
        }
    }
    Some(upload)
}

/// Sorts the files and folders at the top of a class's folder by whose they are.
fn group_by_owner(paths: Vec<PathBuf>) -> Result<BTreeMap<Person, Submission>> {
    let mut submissions = BTreeMap::new();
    let mut uploads = Vec::new();
    for path in paths {
        if let Some(upload) = as_upload(&path) {
            uploads.push((path, upload));
        } else if is_table_or_readme(&path) {
            console::note(&format!(
                "left out {}: it is named as a read-me or a table is",
                path.display()
            ));
        } else if path.is_dir() {
            let submission = submission_for(person_named(file_name(&path)), &mut submissions);
            submission.files.extend(files_below(&path, Path::new(""))?);
        } else {
            let submission = submission_for(loose_file_owner(&path), &mut submissions);
            submission
                .files
                .extend(loose_file(&path, path.file_name().unwrap_or_default().as_ref()));
        }
    }

    download::remove_blackboard_title(uploads.iter_mut().map(|(_, upload)| upload));
    for (path, upload) in &uploads {
        let submission = submission_for(upload.owner.clone(), &mut submissions);
        let is_receipt = upload.name.is_empty() && !path.is_dir();
        if is_receipt {
            continue;
        }
        if uploads.iter().any(|(_, other)| upload.is_replaced_by(other)) {
            console::note(&format!("left out {}: a later upload replaces it", path.display()));
            continue;
        }
        submission.is_late |= upload.is_late;
        if path.is_dir() {
            submission.files.extend(files_below(path, upload.name.as_ref())?);
        } else {
            submission.files.extend(loose_file(path, upload.name.as_ref()));
        }
    }
    Ok(submissions)
}

/// Returns a student's submission, which is added if it is not there yet.
fn submission_for(
    owner: Person,
    submissions: &mut BTreeMap<Person, Submission>,
) -> &mut Submission {
    let people = vec![owner.clone()];
    submissions.entry(owner).or_insert(Submission { people, ..Submission::default() })
}

/// Returns whose a file at the top of a class's folder is. `ann.c` and `ann.h` are both Ann's, but
/// `ann.py` is not a part of the folder `ann/`. Only `ann.zip` is, as `ann/` was unpacked from it.
fn loose_file_owner(path: &Path) -> Person {
    let stem = without_extension(path);
    let is_apart = stem.is_dir() && !is_archive(path);
    person_named(file_name(if is_apart { path } else { &stem }))
}

/// Returns a file at the top of a class's folder, unless it is a pipe, a broken link or the like.
fn loose_file(path: &Path, name: &Path) -> Option<SubmittedFile> {
    if !path.is_file() {
        return None;
    }
    Some(SubmittedFile { source: path.into(), name: name.into(), link_target: None })
}

/// Lists the files in a student's folder, with `prefix` before their names.
///
/// A link counts only if it leads to a file in the same folder. Any other could lead to the cases or
/// to another student's work.
fn files_below(folder: &Path, prefix: &Path) -> Result<Vec<SubmittedFile>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_ignored(entry.path())) {
        // Passing over a folder that can't be read would score the student without their program.
        let entry = entry.with_context(|| format!("can't read all of {}", folder.display()))?;
        let Ok(name) = entry.path().strip_prefix(folder) else { continue };
        let mut file = SubmittedFile {
            source: entry.path().into(),
            name: prefix.join(name),
            link_target: None,
        };
        if entry.file_type().is_file() {
            files.push(file);
        } else if let Some(target) = link_target_within(folder, entry.path()) {
            // An ignored file is not copied, so a link to one must be copied as a file.
            let mut steps = target.ancestors().filter(|step| step.file_name().is_some());
            if !steps.any(|step| is_ignored(&folder.join(step))) {
                file.link_target = Some(prefix.join(target));
            }
            files.push(file);
        }
    }
    Ok(files)
}

/// Returns the path from `folder` of the file that a link leads to, if that file is in `folder`.
fn link_target_within(folder: &Path, link: &Path) -> Option<PathBuf> {
    if !link.is_symlink() || !link.is_file() {
        return None;
    }
    let target = link.canonicalize().ok()?;
    Some(target.strip_prefix(folder.canonicalize().ok()?).ok()?.into())
}

/// Returns whether what was taken for students is rather the modules of one program, such as
/// `main.py` and `board.py`. That is so if at least half are named or imported as modules are.
fn are_parts_of_one_program(submissions: &BTreeMap<Person, Submission>) -> bool {
    let mut with_code = Vec::new();
    for (owner, submission) in submissions {
        if submission.files.iter().any(|file| !is_document(&file.name)) {
            with_code.push((owner.name.as_str(), submission));
        }
    }
    if with_code.is_empty() || with_code.len() > MAX_PROGRAM_PARTS {
        return false;
    }

    let mut parts = 0;
    let mut has_import = false;
    for &(name, _) in &with_code {
        let is_imported = with_code.iter().any(|&(other_name, other)| {
            other_name != name && loose_file_imports(other_name, other, name)
        });
        has_import |= is_imported;
        if is_imported || PROGRAM_PART_NAMES.contains(&name.to_lowercase().as_str()) {
            parts += 1;
        }
    }
    // The file that imports the others is a part too, whatever its name.
    if has_import {
        parts += 1;
    }
    2 * parts >= with_code.len()
}

/// Returns whether the loose file `<owner>.py` imports a module. Files in a student's folder don't
/// count, as they import that folder's own modules.
fn loose_file_imports(owner: &str, submission: &Submission, module: &str) -> bool {
    let loose_name = format!("{owner}.py");
    submission.files.iter().any(|file| file.name == Path::new(&loose_name) && file.imports(module))
}

pub fn is_archive(path: &Path) -> bool {
    extension(path).is_some_and(|own| ARCHIVE_EXTENSIONS.contains(&own.as_str()))
}

/// Returns a path without its extension. That of `hw.tar.gz` is both of its last parts.
fn without_extension(path: &Path) -> PathBuf {
    let stem = path.with_extension("");
    if is_archive(path) && is_archive(&stem) { stem.with_extension("") } else { stem }
}

fn is_table_or_readme(path: &Path) -> bool {
    let is_table = matches!(extension(path).as_deref(), Some("csv" | "xlsx"));
    is_table || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

/// Returns whether a file is a text, a picture or an archive, and so is neither built nor run.
fn is_document(path: &Path) -> bool {
    const EXTENSIONS: [&str; 8] = ["md", "txt", "pdf", "doc", "docx", "png", "jpg", "jpeg"];
    let has_extension = extension(path).is_some_and(|own| EXTENSIONS.contains(&own.as_str()));
    is_archive(path) || has_extension && !path.ends_with("CMakeLists.txt")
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
    download::parse_gradescope_metadata(&text)
}
