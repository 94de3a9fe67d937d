//! What each output's program was asked, where the command line doesn't say.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use plot_tiles::report::problem_name;
use plot_tiles::{Input, Problem, ReadOptions};
use rayon::prelude::*;

use super::submissions::Submission;
use crate::input;

/// What inputs and outputs end in, unlike the program that may lie beside them.
const TEXTS: [&str; 3] = ["in", "out", "txt"];
const ADVICE: &str = "To name it, give `--problem FILE`, or `-n` and `--hole`.";

/// Drops the `.in` files that say what was asked, unless there is nothing else.
pub fn leave_out_inputs(submissions: &mut Vec<Submission>) {
    let is_input =
        |it: &Submission| has_input_extension(&it.path) && problem_in(&it.path).is_some();
    if !submissions.iter().all(is_input) {
        submissions.retain(|it| !is_input(it));
    }
}

fn has_input_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
}

/// A problem for each submission, or none, and what is to be said of that.
pub fn find(
    submissions: &[Submission],
    options: &ReadOptions,
) -> (Vec<Option<Problem>>, Vec<String>) {
    let inputs = Vec::from_iter(submissions.iter().map(|it| input_beside(&it.path)));
    let mut asked = Vec::from_iter(inputs.iter().map(|input| problem_in(input.as_ref()?)));
    let unusable = inputs.iter().zip(&asked).filter_map(|(input, asked)| {
        let input = input.as_ref().filter(|_| asked.is_none())?.display();
        Some(format!("{input} is not n and a hole on that board, so it was not used."))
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
    caveats.push(match majority(&votes).filter(|_| !is_shaped_freely) {
        Some((problem, count)) => {
            asked.iter_mut().for_each(|asked| _ = asked.get_or_insert(problem));
            format!(
                "No problem was given. {count} of {} boards answer {}, so {} were judged against \
                 that. {ADVICE}",
                votes.len(),
                problem_name(problem),
                if told == 0 { "all" } else { "the rest" }
            )
        }
        None => format!(
            "No problem was given{}, so each board was judged alone, by its own size and hole, and \
             the answer to another input would pass. {ADVICE}",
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

/// `a.in` for `a.out`, or else the only `.in` file of a folder that has no other output.
fn input_beside(output: &Path) -> Option<PathBuf> {
    let namesake = output.with_extension("in");
    if namesake.is_file() {
        return (namesake != output).then_some(namesake);
    }
    let is_text =
        |file: &PathBuf| file.extension().is_none_or(|it| TEXTS.iter().any(|text| it == *text));
    let files = output.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    let files = Vec::from_iter(files.filter(|file| is_text(file) && !file.is_dir()).take(3));
    let is_input = |file: &PathBuf| has_input_extension(file) && file != output;
    (files.len() == 2 && files.iter().any(|file| file == output))
        .then(|| files.into_iter().find(is_input))?
}

fn problem_in(path: &Path) -> Option<Problem> {
    match path.is_file().then(|| input::read(path, &ReadOptions::default()))? {
        Ok(Input::Problem(problem)) => Some(problem),
        _ => None,
    }
}
