//! One file or one run, and what became of it.

use std::ffi::OsStr;
use std::path::PathBuf;

use plot_tiles::{Outcome, Problem, Verdict};
use serde_json::json;

use super::pictures::Picture;
use crate::console::printable;
use crate::input;

#[derive(Clone)]
pub struct Entry {
    pub subject: Subject,
    pub outcome: Outcome,
    pub passes: bool,
    /// The part of a faulty board that the terminal shows.
    pub board: Option<String>,
    pub picture: Option<Picture>,
}

#[derive(Clone)]
pub enum Subject {
    File(PathBuf),
    Run(Run),
}

#[derive(Clone)]
pub struct Run {
    pub problem: Problem,
    pub rubric: Option<Rubric>,
    /// The arguments that were added for this run.
    pub arguments: Vec<String>,
    pub input: String,
    /// A command that makes the run again.
    pub command: String,
}

/// What a list of cases says of one, besides its problem.
#[derive(Clone)]
pub struct Rubric {
    pub name: String,
    pub points: f64,
    /// One of [`Self::VISIBILITIES`].
    pub visibility: &'static str,
}

impl Rubric {
    /// When students see a result, as Gradescope spells it.
    pub const VISIBILITIES: [&str; 4] = ["visible", "hidden", "after_due_date", "after_published"];

    pub fn is_visible(&self) -> bool {
        self.visibility == Self::VISIBILITIES[0]
    }
}

impl Default for Rubric {
    fn default() -> Self {
        Self { name: String::new(), points: 1.0, visibility: Self::VISIBILITIES[0] }
    }
}

impl Entry {
    pub fn run(&self) -> Option<&Run> {
        match &self.subject {
            Subject::Run(run) => Some(run),
            Subject::File(_) => None,
        }
    }

    pub fn rubric(&self) -> Option<&Rubric> {
        self.run()?.rubric.as_ref()
    }

    /// Whether students may see it at once.
    pub fn is_visible(&self) -> bool {
        self.rubric().is_none_or(Rubric::is_visible)
    }

    /// The points earned, and those on offer.
    pub fn points(&self) -> (f64, f64) {
        let offered = self.rubric().map_or(1.0, |rubric| rubric.points);
        (if self.passes { offered } else { 0.0 }, offered)
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        printable(&match (&self.subject, self.rubric()) {
            (Subject::File(path), _) if path.as_os_str() == input::STANDARD => input::name(path),
            // A real backslash must not look like the start of an escape.
            (Subject::File(path), _) if cfg!(unix) => spelled(path.as_os_str(), r"\\"),
            (Subject::File(path), _) => spelled(path.as_os_str(), r"\"),
            (Subject::Run(run), Some(Rubric { name, .. })) if !name.is_empty() => {
                format!("{name} ({})", problem_name(run.problem))
            }
            (Subject::Run(run), _) => problem_name(run.problem),
        })
    }

    /// What the verdict means here, and for a correct tiling that fails, why it does.
    pub fn meaning(&self, required: Verdict) -> String {
        match self.outcome.summary() {
            summary if self.passes || self.outcome.verdict >= Verdict::Invalid => summary,
            summary => format!("{summary}; {required} is required"),
        }
    }

    /// A line of JSON.
    pub fn json(&self) -> String {
        let mut object = match &self.subject {
            Subject::File(path) => json!({"file": spelled(path.as_os_str(), r"\")}),
            Subject::Run(Run { problem, .. }) => {
                json!({"n": problem.n(), "asked": [problem.hole().row, problem.hole().col]})
            }
        };
        let rubric = self.rubric().map(|Rubric { name, points, visibility }| {
            let score = self.points().0;
            json!({"name": name, "points": points, "score": score, "visibility": visibility})
        });
        for part in [Some(self.outcome.json()), rubric].iter().flatten() {
            let fields = part.as_object().into_iter().flatten();
            fields.for_each(|(key, value)| object[key] = value.clone());
        }
        // JSON allows the later control characters as they are, but a terminal would obey them.
        let escape =
            |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        object.to_string().chars().map(escape).collect()
    }
}

impl Run {
    /// What the program was given, such as "the input `2\n0 1\n`".
    pub fn given(&self) -> String {
        let input = format!("the input `{}`", printable(&self.input));
        match self.arguments.join(" ") {
            arguments if arguments.is_empty() => input,
            arguments => format!("the arguments `{}` and {input}", printable(&arguments)),
        }
    }
}

pub fn problem_name(problem: Problem) -> String {
    format!("n = {}, hole {}", problem.n(), problem.hole())
}

/// A name with the bytes that are not Unicode as `\xE9`, so that `Jos\xE9` is not `Jos\xE8`.
fn spelled(name: &OsStr, backslash: &str) -> String {
    let spell = |chunk: std::str::Utf8Chunk| {
        let bytes = chunk.invalid().iter().map(|byte| format!(r"\x{byte:02X}"));
        chunk.valid().replace('\\', backslash) + &bytes.collect::<String>()
    };
    name.as_encoded_bytes().utf8_chunks().map(spell).collect()
}
