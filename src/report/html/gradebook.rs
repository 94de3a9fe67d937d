//! The page for a class's programs.

use std::io::{self, Write};

use maud::{Markup, html};

use super::markup;
use super::page::{Article, ReportPage, problem_keywords};
use crate::board::count_noun;
use crate::error::capitalised;
use crate::report::gradebook::{Gradebook, Student};
use crate::report::text::printable;

/// Up to this many points, each whole score has a bar of its own. More share ten bars.
const MAX_BARS: f64 = 20.0;
/// The width of a bar and the height of the tallest, in the histogram's own units.
const BAR_WIDTH: usize = 36;
const BAR_HEIGHT: usize = 100;

impl Gradebook {
    /// Writes one self-contained page.
    pub fn write_html(&self, mut writer: impl Write) -> io::Result<()> {
        let page = ReportPage {
            preamble: &self.preamble,
            result: self.count_passes(),
            inexact_warning: self.inexact_warning(),
            aside: self.averages(),
            overview: self.histogram(),
            articles: self.students.iter().map(|student| self.article(student)).collect(),
            is_folded: false,
        };
        writer.write_all(page.render().0.as_bytes())
    }

    fn article<'a>(&self, student: &'a Student) -> Article<'a> {
        let mut keywords = Vec::new();
        let mut failed = 0;
        for (case, &verdict) in self.cases.iter().zip(&student.verdicts) {
            if verdict > self.preamble.required && student.has_run() {
                failed += 1;
                keywords.push(problem_keywords(case.problem));
            }
        }
        let score = self.score(student);
        if let Some(score) = score {
            keywords.push(self.bar_keyword(self.bar_for(score)));
        }

        let result = html! {
            @if student.review.is_none() { (markup::badge(student.passes())) " " }
            @if let Some(score) = score {
                (score) " of " (self.max_score()) " points"
            } @else {
                "No score"
            }
            @if !student.program.is_empty() { ", from " code { (printable(&student.program)) } }
            @if student.is_late { ", late" }
        };
        let entry = student.shown.as_deref();
        // Without a score, the run would only repeat the review's reason.
        let explained = if student.has_score() { entry } else { None };
        let body = html! {
            @if let Some(review) = &student.review {
                p.caveat { (markup::prose(&capitalised(&review.reason))) "." }
            }
            @if let Some(entry) = explained {
                @if failed > 0 {
                    p.aside {
                        "Fails " (failed) " of " (self.cases.len()) " cases, such as "
                        (entry.name()) ": " (entry.diagnosis.verdict)
                    }
                }
                (markup::body(entry, html! {}))
            }
        };
        Article {
            id: None,
            name: printable(&student.person.distinct_name()),
            entry,
            needs_review: student.review.is_some(),
            keywords,
            result,
            body,
        }
    }

    fn points_per_bar(&self) -> f64 {
        let most = self.max_score();
        if most <= MAX_BARS { 1.0 } else { (most / 10.0).ceil() }
    }

    /// Returns the index of the histogram's bar for a score. Full marks have the last to themselves.
    fn bar_for(&self, score: f64) -> usize {
        let position = score / self.points_per_bar();
        if score == self.max_score() { position.ceil() as usize } else { position as usize }
    }

    fn lowest_score_in(&self, bar: usize) -> f64 {
        (bar as f64 * self.points_per_bar()).min(self.max_score())
    }

    /// Returns the search that finds a bar's students.
    fn bar_keyword(&self, bar: usize) -> String {
        format!("score={}", self.lowest_score_in(bar))
    }

    /// Sets a bar for each score or range of scores. Each leads to its students.
    fn histogram(&self) -> Markup {
        let last_bar = self.bar_for(self.max_score());
        let mut counts = vec![0; last_bar + 1];
        for score in self.students.iter().filter_map(|student| self.score(student)) {
            counts[self.bar_for(score)] += 1;
        }

        let tallest = counts.iter().copied().fold(1, usize::max);
        let width = BAR_WIDTH * counts.len();
        // The counts stand above the bars, and the scores below them.
        let view_box = format!("0 -16 {width} {}", BAR_HEIGHT + 36);
        html! {
            figure.spread {
                svg viewBox=(view_box) style={ "max-width:" (width * 4 / 3) "px" } {
                    @for (bar, &count) in counts.iter().enumerate() {
                        @let left = bar * BAR_WIDTH;
                        @let middle = left + BAR_WIDTH / 2;
                        @let height = (count * BAR_HEIGHT).div_ceil(tallest);
                        @let top = BAR_HEIGHT - height;
                        @let is_range = self.points_per_bar() > 1.0 && bar < last_bar;
                        @let label = html! { (self.lowest_score_in(bar)) @if is_range { "+" } };
                        @if count > 0 {
                            a class=(if bar == last_bar { "pass" } else { "fail" }) href="#showing"
                                data-search=(self.bar_keyword(bar)) {
                                title { (count_noun(count, "student")) " with " (label) }
                                rect x=(left + 2) y=(top) width=(BAR_WIDTH - 4) height=(height) {}
                                text.count x=(middle) y=(top as i32 - 8) { (count) }
                            }
                        }
                        text x=(middle) y=(BAR_HEIGHT + 11) { (label) }
                    }
                    path d=(format!("M0 {BAR_HEIGHT}h{width}")) stroke="#c4c9d1" {}
                }
                figcaption.aside { "How many students have each score. A bar leads to its students." }
            }
        }
    }
}
