//! The page for a class's programs.

use std::io::{self, Write};

use maud::{Markup, html};

use super::markup;
use super::page::{Article, Page};
use crate::report::gradebook::{Gradebook, Student};
use crate::report::text::printable;

/// Up to so many points, each whole score has a bar of its own. More share ten bars.
const MOST_BARS: f64 = 20.0;

impl Gradebook {
    /// Writes one self-contained page.
    pub fn write_html(&self, mut writer: impl Write) -> io::Result<()> {
        let page = Page {
            summary: &self.summary,
            result: self.passes_in_words(),
            rejection: self.rejection(),
            aside: self.averages(),
            overview: self.spread(),
            articles: self.students.iter().map(|student| self.article(student)).collect(),
            unfolded: |_| usize::MAX,
        };
        writer.write_all(page.render().0.as_bytes())
    }

    fn article<'a>(&self, student: &'a Student) -> Article<'a> {
        let failed = student.verdicts.iter().filter(|&&it| it > self.summary.required).count();
        let has_run = !student.program.is_empty();
        let entry = student.shown.as_deref();
        Article {
            id: None,
            name: printable(&student.person.name),
            entry,
            result: html! {
                (markup::badge(student.passes())) " " (self.score(student)) " of " (self.max_score()) " points"
                @if has_run { ", from " code { (printable(&student.program)) } }
            },
            body: html! {
                @if let Some(entry) = entry {
                    @if failed > 0 && has_run {
                        p.aside {
                            (format!("Fails {failed} of {} cases, such as {}: ", self.cases.len(), entry.name()))
                            (entry.outcome.verdict)
                        }
                    }
                    (markup::body(entry, html! {}))
                }
            },
        }
    }

    /// A bar for each score, or range of scores. Full marks have the last to themselves.
    fn spread(&self) -> Markup {
        const BAR: usize = 36;
        const HEIGHT: usize = 100;
        let most = self.max_score();
        let step = if most <= MOST_BARS { 1.0 } else { (most / 10.0).ceil() };
        let last = (most / step).ceil() as usize;
        let mut counts = vec![0; last + 1];
        for score in self.students.iter().map(|student| self.score(student)) {
            counts[if score == most { last } else { (score / step) as usize }] += 1;
        }
        let tallest = counts.iter().copied().fold(1, usize::max);
        let width = BAR * counts.len();
        html! {
            figure.spread {
                svg viewBox=(format!("0 -16 {width} {}", HEIGHT + 36)) style={ "max-width:" (width * 4 / 3) "px" } role="img" {
                    @for (index, &count) in counts.iter().enumerate() {
                        @let (left, height) = (index * BAR, (count * HEIGHT).div_ceil(tallest));
                        @let score = (index as f64 * step).min(most);
                        g class=(if index == last { "pass" } else { "fail" }) {
                            rect x=(left + 2) y=(HEIGHT - height) width=(BAR - 4) height=(height) style="fill:var(--accent)" {}
                        }
                        @if count > 0 { text.count x=(left + BAR / 2) y=(HEIGHT as i32 - height as i32 - 8) { (count) } }
                        text x=(left + BAR / 2) y=(HEIGHT + 11) { (score) @if step > 1.0 && index < last { "+" } }
                    }
                    path d=(format!("M0 {HEIGHT}h{width}")) stroke="#c4c9d1" {}
                }
                figcaption.aside { "How many students have each score" }
            }
        }
    }
}
