//! The page for a class's programs.

use std::io::{self, Write};

use maud::{Markup, html};

use super::markup;
use super::page::{Article, ReportPage};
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
        let required = self.preamble.required;
        let failed = student.verdicts.iter().filter(|&&verdict| verdict > required).count();
        let has_program = !student.program.is_empty();
        let entry = student.shown.as_deref();
        let result = html! {
            (markup::badge(student.passes())) " "
            (self.score(student)) " of " (self.max_score()) " points"
            @if has_program { ", from " code { (printable(&student.program)) } }
        };
        let body = html! {
            @if let Some(entry) = entry {
                @if failed > 0 && has_program {
                    p.aside {
                        "Fails " (failed) " of " (self.cases.len()) " cases, such as "
                        (entry.name()) ": " (entry.diagnosis.verdict)
                    }
                }
                (markup::body(entry, html! {}))
            }
        };
        Article { id: None, name: printable(&student.person.name), entry, result, body }
    }

    /// Sets a bar for each score or range of scores. Full marks have the last bar to themselves.
    fn histogram(&self) -> Markup {
        let most = self.max_score();
        let points_per_bar = if most <= MAX_BARS { 1.0 } else { (most / 10.0).ceil() };
        let last_bar = (most / points_per_bar).ceil() as usize;
        let mut counts = vec![0; last_bar + 1];
        for student in &self.students {
            let score = self.score(student);
            let bar = if score == most { last_bar } else { (score / points_per_bar) as usize };
            counts[bar] += 1;
        }

        let tallest = counts.iter().copied().fold(1, usize::max);
        let width = BAR_WIDTH * counts.len();
        // The counts stand above the bars, and the scores below them.
        let view_box = format!("0 -16 {width} {}", BAR_HEIGHT + 36);
        html! {
            figure.spread {
                svg viewBox=(view_box) style={ "max-width:" (width * 4 / 3) "px" } role="img" {
                    @for (bar, &count) in counts.iter().enumerate() {
                        @let left = bar * BAR_WIDTH;
                        @let middle = left + BAR_WIDTH / 2;
                        @let height = (count * BAR_HEIGHT).div_ceil(tallest);
                        @let top = BAR_HEIGHT - height;
                        g class=(if bar == last_bar { "pass" } else { "fail" }) {
                            rect x=(left + 2) y=(top) width=(BAR_WIDTH - 4) height=(height)
                                style="fill:var(--accent)" {}
                        }
                        @if count > 0 { text.count x=(middle) y=(top as i32 - 8) { (count) } }
                        text x=(middle) y=(BAR_HEIGHT + 11) {
                            ((bar as f64 * points_per_bar).min(most))
                            @if points_per_bar > 1.0 && bar < last_bar { "+" }
                        }
                    }
                    path d=(format!("M0 {BAR_HEIGHT}h{width}")) stroke="#c4c9d1" {}
                }
                figcaption.aside { "How many students have each score" }
            }
        }
    }
}
