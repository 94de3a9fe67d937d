//! Works out what each output's program was asked, where the command line doesn't say.
//!
//! Judged by its own size and hole, the right answer to another input would pass. So an `.in` file
//! beside the output is used, or else the problem that most of the class answers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use plot_tiles::report::problem_name;
use plot_tiles::{Diagnosis, Input, Problem, ReadOptions};
use rayon::prelude::*;

use super::files::OutputFile;
use crate::target::extension;
use crate::{flags, input};

/// What inputs and outputs end in, unlike the program that may lie beside them.
const TEXT_EXTENSIONS: [&str; 3] = ["in", "out", "txt"];

/// Fewer boards than this don't vote: two students with one bug would outvote a third who is right.
const MIN_VOTES: usize = 5;

/// What a program was asked, and how that is known.
#[derive(Clone, Copy)]
pub struct Asked {
    pub problem: Problem,
    /// Whether it is only what most of the class answers.
    pub is_voted: bool,
}

impl Asked {
    pub fn known(problem: Problem) -> Self {
        Self { problem, is_voted: false }
    }

    /// Takes the hints out of the diagnosis of a board that disagrees with a vote. They would blame
    /// the program for its size or its hole, when it may be the majority that is wrong.
    pub fn drop_unfounded_hints(self, diagnosis: &mut Diagnosis) {
        let side = self.problem.side();
        let agrees = diagnosis.size == Some((side, side))
            && diagnosis.hole.is_none_or(|hole| hole == self.problem.hole());
        if self.is_voted && !agrees {
            diagnosis.hints.clear();
        }
    }
}

/// Drops the `.in` files that say what was asked, unless there is nothing else.
pub fn leave_out_inputs(files: &mut Vec<OutputFile>) {
    let is_input =
        |file: &OutputFile| has_input_extension(&file.path) && read_problem(&file.path).is_some();
    if !files.iter().all(is_input) {
        files.retain(|file| !is_input(file));
    }
}

/// Returns the problem of each file where one is found, and the caveats that say how they were found.
pub fn find(files: &[OutputFile], options: &ReadOptions) -> (Vec<Option<Asked>>, Vec<String>) {
    let mut caveats = Vec::new();
    let mut asked = read_inputs_beside(files, &mut caveats);
    let unknown = asked.iter().filter(|problem| problem.is_none()).count();
    if unknown == 0 {
        return (asked, caveats);
    }

    let advice = format!(
        "To name it, give `{}`, or `{}` and `{}`.",
        flags::spell("--problem FILE"),
        flags::spell("-n"),
        flags::spell("--hole")
    );
    let has_free_shape = options.any_shape || options.outside_mark.is_some();
    let votes = if unknown >= MIN_VOTES && !has_free_shape {
        collect_votes(files, &asked, options)
    } else {
        Vec::new()
    };
    if let Some((problem, count)) = find_majority(&votes) {
        for own in &mut asked {
            own.get_or_insert(Asked { problem, is_voted: true });
        }
        caveats.push(format!(
            "No problem was given. {count} of {} boards answer {}, so {} were judged against that. \
             {advice}",
            votes.len(),
            problem_name(problem),
            if unknown == files.len() { "all" } else { "the rest" }
        ));
    } else {
        caveats.push(format!(
            "No problem was given{}, so each board was judged alone, by its own size and hole, and \
             the answer to another input would pass. {advice}",
            if unknown >= MIN_VOTES { ", and no clear majority answers one" } else { "" }
        ));
    }
    (asked, caveats)
}

/// Returns the problem in the `.in` file beside each output, and adds caveats about those files.
fn read_inputs_beside(files: &[OutputFile], caveats: &mut Vec<String>) -> Vec<Option<Asked>> {
    // An input that a folder shares is read, and complained of, once.
    let mut problems_by_input: BTreeMap<PathBuf, Option<Problem>> = BTreeMap::new();
    let mut asked = Vec::new();
    for input in find_inputs_beside(files) {
        let problem = input.and_then(|input| {
            *problems_by_input.entry(input).or_insert_with_key(|input| read_problem(input))
        });
        asked.push(problem.map(Asked::known));
    }

    for (input, problem) in &problems_by_input {
        if problem.is_none() {
            let name = input.display();
            caveats.push(format!("{name} is not n and a hole on that board, so it was not used."));
        }
    }
    let known = asked.iter().flatten().count();
    if known > 0 && files.len() == 1 {
        caveats.push("It was judged against the .in file beside it.".into());
    } else if known > 0 {
        let total = files.len();
        caveats.push(format!(
            "{known} of {total} outputs were judged against the .in file beside them."
        ));
    }
    asked
}

/// Returns `a.in` for `a.out`, or else the input that is for the whole folder.
fn find_inputs_beside(files: &[OutputFile]) -> Vec<Option<PathBuf>> {
    let outputs: HashSet<&Path> = files.iter().map(|file| file.path.as_path()).collect();
    let mut inputs_by_folder: HashMap<&Path, Option<PathBuf>> = HashMap::new();
    let mut inputs = Vec::new();
    for OutputFile { path, .. } in files {
        let namesakes = ["in", "IN"].map(|extension| path.with_extension(extension));
        let mut input = namesakes.into_iter().find(|input| input.is_file());
        if input.is_none()
            && let Some(folder) = path.parent()
        {
            let shared = inputs_by_folder
                .entry(folder)
                .or_insert_with(|| find_shared_input(folder, &outputs));
            input.clone_from(shared);
        }
        inputs.push(input.filter(|input| input != path));
    }
    inputs
}

/// Returns a folder's only `.in` file, if it must be for all its outputs. It need not be if one output
/// has its name, or if the folder has a text that is not being checked.
fn find_shared_input(folder: &Path, outputs: &HashSet<&Path>) -> Option<PathBuf> {
    let is_text = |path: &PathBuf| {
        !path.is_dir() && extension(path).is_none_or(|own| TEXT_EXTENSIONS.contains(&own.as_str()))
    };
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let (inputs, others): (Vec<PathBuf>, Vec<PathBuf>) =
        paths.filter(is_text).partition(|path| has_input_extension(path));
    let [input] = inputs.as_slice() else {
        return None;
    };
    let is_for_all = others
        .iter()
        .all(|other| outputs.contains(other.as_path()) && other.file_stem() != input.file_stem());
    if is_for_all { Some(input.clone()) } else { None }
}

/// Returns the size and hole of each board whose problem is not known.
fn collect_votes(
    files: &[OutputFile],
    asked: &[Option<Asked>],
    options: &ReadOptions,
) -> Vec<Problem> {
    files
        .par_iter()
        .zip(asked)
        // A pipe can be read only once, and so has no vote.
        .filter(|(file, asked)| asked.is_none() && file.obstacle.is_none() && file.path.is_file())
        .filter_map(|(file, _)| {
            let output = input::read(&file.path, options).ok()?.into_output().ok()?;
            output.into_tiling().problem()
        })
        .collect()
}

/// Returns the problem that has at least two thirds of enough votes, with its count.
fn find_majority(votes: &[Problem]) -> Option<(Problem, usize)> {
    let mut counts = HashMap::new();
    for &vote in votes {
        let (_, count) = counts.entry((vote.n(), vote.hole())).or_insert((vote, 0));
        *count += 1;
    }
    let (problem, most) = counts.into_values().max_by_key(|&(_, count)| count)?;
    let is_clear = votes.len() >= MIN_VOTES && 3 * most >= 2 * votes.len();
    if is_clear { Some((problem, most)) } else { None }
}

fn has_input_extension(path: &Path) -> bool {
    extension(path).as_deref() == Some("in")
}

fn read_problem(path: &Path) -> Option<Problem> {
    if !path.is_file() {
        return None;
    }
    match input::read(path, &ReadOptions::default()) {
        Ok(Input::Problem(problem)) => Some(problem),
        _ => None,
    }
}
