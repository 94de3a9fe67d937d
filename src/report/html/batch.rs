//! The page for a class's files, or for one program's runs with its maps of the holes.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::is_separator;

use maud::{Markup, html};

use super::markup;
use super::page::{Article, ReportPage, heading, problem_keywords};
use crate::report::batch::{Batch, count_passes, group_by_verdict, inexact_warning};
use crate::report::entry::Entry;

/// The side of a map in its own units, without the indices around it.
const MAP_SIDE: usize = 256;
/// A map has at most this many marks along a side. On a larger board, of which only some holes are
/// run, a mark is larger than its cell.
const MAX_MARKS_PER_SIDE: usize = 32;

impl Batch {
    /// Writes one self-contained page.
    pub fn write_html(&self, mut writer: impl Write) -> io::Result<()> {
        let entries = &self.entries;
        let counts: Vec<String> = group_by_verdict(entries)
            .iter()
            .map(|(verdict, group)| format!("{} {verdict}", group.len()))
            .collect();
        let result = match self.score() {
            Some(score) => format!("{score}, {}", count_passes(entries)),
            None => count_passes(entries),
        };
        let page = ReportPage {
            preamble: &self.preamble,
            result,
            inexact_warning: inexact_warning(entries),
            aside: format!("Found: {}", counts.join(", ")),
            overview: self.overview(),
            articles: self.articles(),
            // Each submission and each listed case matters, while a sweep's runs are much alike.
            is_folded: self.has_runs() && entries[0].rubric().is_none(),
        };
        writer.write_all(page.render().0.as_bytes())
    }

    fn articles(&self) -> Vec<Article<'_>> {
        let folder_length = if self.has_runs() { 0 } else { common_folder_length(&self.entries) };
        let mut ids = HashSet::new();
        let mut articles = Vec::new();
        for entry in &self.entries {
            let body = if entry.passes && self.has_runs() {
                markup::causes(entry)
            } else {
                markup::body(entry, html! {})
            };
            articles.push(Article {
                // A case may be listed twice, but an id may not.
                id: run_id(entry).filter(|id| ids.insert(id.clone())),
                name: entry.name()[folder_length..].into(),
                entry: Some(entry),
                needs_review: false,
                keywords: entry
                    .diagnosis
                    .expected
                    .or(entry.problem())
                    .into_iter()
                    .map(problem_keywords)
                    .collect(),
                result: self.result(entry),
                body,
            });
        }
        articles
    }

    /// Sets what a page of runs opens with: the run that explains the rest, and the maps.
    fn overview(&self) -> Markup {
        if !self.has_runs() {
            return html! {};
        }
        html! {
            @if let Some(explanation) = &self.explanation {
                @let entry = &explanation.entry;
                div #lead .fail {
                    h2 { (heading(entry)) }
                    (markup::sentences(&explanation.introduction))
                    (markup::body(entry, markup::input(entry)))
                }
            } @else if let Some(entry) = self.entries.iter().find(|entry| entry.passes_inexactly()) {
                div #lead class=(markup::class(entry)) {
                    h2 { (heading(entry)) }
                    (markup::causes(entry))
                }
            }
            div.maps { @for (side, runs) in self.runs_by_side() { (map(side, runs)) } }
            p.aside {
                "Each mark is a run with the hole there: ✓ pass, "
                @if self.entries.iter().any(Entry::passes_inexactly) {
                    "≈ pass that an autograder rejects, "
                }
                "✕ fail, blank not run."
            }
        }
    }

    fn result(&self, entry: &Entry) -> Markup {
        html! {
            (markup::verdict(entry, self.preamble.required))
            @if let Some(rubric) = entry.rubric() {
                "; " (entry.points_earned().to_string()) " of " (entry.points_offered().to_string())
                " points, " (rubric.visibility.name())
            }
        }
    }
}

/// Returns the length of the folder that all files' names start with, such as 6 for `class/`.
fn common_folder_length(entries: &[Entry]) -> usize {
    let names: Vec<String> = entries.iter().map(Entry::name).collect();
    for (separator, _) in names[0].rmatch_indices(is_separator) {
        let folder = &names[0][..=separator];
        if names.iter().all(|name| name.len() > folder.len() && name.starts_with(folder)) {
            return folder.len();
        }
    }
    0
}

/// Returns the id of a run's article.
fn run_id(entry: &Entry) -> Option<String> {
    let problem = entry.run()?.case.problem;
    Some(format!("n{}-{}-{}", problem.n(), problem.hole().row, problem.hole().col))
}

/// Sets the map of the boards with one `side`, on which each hole leads to its run.
fn map(side: usize, mut runs: Vec<&Entry>) -> Markup {
    // Where marks overlap, failures go on top.
    runs.sort_by_key(|run| !run.passes);
    html! {
        figure {
            figcaption { (side) "×" (side) ": " (count_passes(runs.iter().copied())) }
            svg viewBox=(format!("-22 -16 {0} {0}", MAP_SIDE + 24)) aria-hidden="true" {
                rect.frame width=(MAP_SIDE) height=(MAP_SIDE) {}
                @for index in (0..side).step_by(side.div_ceil(8)) {
                    @let middle = mark_start(index, side) + mark_size(side) / 2;
                    text x=(middle) y="-8" { (index) }
                    text x="-11" y=(middle) { (index) }
                }
                @for mark in runs.into_iter().filter_map(mark) { (mark) }
            }
        }
    }
}

fn mark_size(side: usize) -> usize {
    MAP_SIDE / side.min(MAX_MARKS_PER_SIDE)
}

/// Returns where on the map the marks of a row or a column start.
fn mark_start(index: usize, side: usize) -> usize {
    index * (MAP_SIDE - mark_size(side)) / (side - 1)
}

fn mark(entry: &Entry) -> Option<Markup> {
    let problem = entry.problem()?;
    let size = mark_size(problem.side());
    let x = mark_start(problem.hole().col, problem.side());
    let y = mark_start(problem.hole().row, problem.side());
    let font_size = (size * 4 / 5).min(28);
    Some(html! {
        // A keyboard would stop at every hole, so it takes the list below instead.
        a class=(markup::class(entry)) href={ "#" (run_id(entry)?) } tabindex="-1" {
            title { (entry.name()) ": " (entry.diagnosis.verdict) }
            rect x=(x) y=(y) width=(size) height=(size) {}
            text x=(x + size / 2) y=(y + size / 2) font-size=(font_size) {
                @if entry.passes_inexactly() { "≈" } @else if entry.passes { "✓" } @else { "✕" }
            }
        }
    })
}
