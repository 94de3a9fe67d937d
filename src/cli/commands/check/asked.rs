//! What each output's program was asked, where the command line doesn't say.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use plot_tiles::report::problem_name;
use plot_tiles::{Input, Problem, ReadOptions};
use rayon::prelude::*;

use super::submissions::Submission;
use crate::target::extension;
use crate::{flags, input};

/// What inputs and outputs end in, unlike the program that may lie beside them.
const TEXTS: [&str; 3] = ["in", "out", "txt"];

/// Drops the `.in` files that say what was asked, unless there is nothing else.
pub fn leave_out_inputs(submissions: &mut Vec<Submission>) {
    let is_input =
        |it: &Submission| has_input_extension(&it.path) && problem_in(&it.path).is_some();
    if !submissions.iter().all(is_input) {
        submissions.retain(|it| !is_input(it));
    }
}

fn has_input_extension(path: &Path) -> bool {
    extension(path).as_deref() == Some("in")
}

/// A problem for each submission, or none, and what is to be said of that.
pub fn find(
    submissions: &[Submission],
    options: &ReadOptions,
) -> (Vec<Option<Problem>>, Vec<String>) {
    let inputs = inputs_beside(submissions);
    // A folder's input is read, and complained of, once.
    let mut problems = BTreeMap::new();
    let mut problem = |input| *problems.entry(input).or_insert_with(|| problem_in(input));
    let mut asked = Vec::from_iter(inputs.iter().map(|input| problem(input.as_deref()?)));
    let unusable = problems.iter().filter(|(_, problem)| problem.is_none()).map(|(input, _)| {
        format!("{} is not n and a hole on that board, so it was not used.", input.display())
    });
    let mut caveats = Vec::from_iter(unusable);
    let (all, told) = (asked.len(), asked.iter().flatten().count());
    if told > 0 {
        caveats.push(match all {
            1 => "It was judged against the .in file beside it.".into(),
            _ => format!("{told} of {all} outputs were judged against the .in file beside them."),
        });
    }
    if told == all {
        return (asked, caveats);
    }

    // A pipe can be read only once, and so has no vote.
    let voters = submissions.par_iter().zip(&asked).filter(|(it, asked)| {
        all - told > 1 && asked.is_none() && it.obstacle.is_none() && it.path.is_file()
    });
    let answered = |(it, _): (&Submission, _)| {
        input::read(&it.path, options).ok()?.into_output().ok()?.into_tiling().problem()
    };
    let votes: Vec<Problem> = voters.filter_map(answered).collect();
    let is_shaped_freely = options.any_shape || options.outside_mark.is_some();
    let advice = format!(
        "To name it, give `{}`, or `{}` and `{}`.",
        flags::spell("--problem FILE"),
        flags::spell("-n"),
        flags::spell("--hole")
    );
    caveats.push(match majority(&votes).filter(|_| !is_shaped_freely) {
        Some((problem, count)) => {
            asked.iter_mut().for_each(|asked| _ = asked.get_or_insert(problem));
            format!(
                "No problem was given. {count} of {} boards answer {}, so {} were judged against \
                 that. {advice}",
                votes.len(),
                problem_name(problem),
                if told == 0 { "all" } else { "the rest" }
            )
        }
        None => format!(
            "No problem was given{}, so each board was judged alone, by its own size and hole, and \
             the answer to another input would pass. {advice}",
            if all - told > 1 { ", and no clear majority answers one" } else { "" }
        ),
    });
    (asked, caveats)
}

/// The problem that most answer, and twice as many as any other, with their number.
fn majority(votes: &[Problem]) -> Option<(Problem, usize)> {
    let mut counts = HashMap::new();
    votes
        .iter()
        .for_each(|vote| counts.entry((vote.n(), vote.hole())).or_insert((*vote, 0)).1 += 1);
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_by_key(|&(_, count)| count);
    let (problem, most) = counts.pop()?;
    let next = counts.pop().map_or(1, |(_, count)| count);
    (2 * most > votes.len() && most >= 2 * next).then_some((problem, most))
}

/// `a.in` for `a.out`, or else the input that is for the whole folder.
fn inputs_beside(submissions: &[Submission]) -> Vec<Option<PathBuf>> {
    let outputs = HashSet::from_iter(submissions.iter().map(|it| it.path.as_path()));
    let mut shared = HashMap::new();
    let inputs = submissions.iter().map(|Submission { path, .. }| {
        let own =
            ["in", "IN"].map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file());
        let folder = path.parent()?;
        own.or_else(|| shared.entry(folder).or_insert_with(|| only_input(folder, &outputs)).clone())
            .filter(|input| input != path)
    });
    inputs.collect()
}

/// A folder's one `.in` file, unless it may be for a text that is not checked, or is one output's.
fn only_input(folder: &Path, outputs: &HashSet<&Path>) -> Option<PathBuf> {
    let is_text = |file: &PathBuf| extension(file).is_none_or(|it| TEXTS.contains(&&*it));
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let (inputs, texts): (Vec<_>, Vec<_>) = files
        .filter(|file| is_text(file) && !file.is_dir())
        .partition(|it| has_input_extension(it));
    let [input] = <[_; 1]>::try_from(inputs).ok()?;
    let is_for =
        |text: &PathBuf| outputs.contains(&**text) && text.file_stem() != input.file_stem();
    texts.iter().all(is_for).then_some(input)
}

fn problem_in(path: &Path) -> Option<Problem> {
    match path.is_file().then(|| input::read(path, &ReadOptions::default()))? {
        Ok(Input::Problem(problem)) => Some(problem),
        _ => None,
    }
}
