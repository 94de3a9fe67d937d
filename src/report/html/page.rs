//! What the pages of a batch and of a gradebook share: the document, its heading, and articles in
//! groups that can be searched.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::{badge, class, prose};
use crate::board::Problem;
use crate::diagnose::Verdict;
use crate::report::batch::Preamble;
use crate::report::entry::Entry;
use crate::report::text::printable;

/// What the tab's title starts with. By this, a later run knows the page from a submission.
pub const TITLE: &str = "Tiling report";

/// How many failures of a group are shown at first where articles are folded.
const UNFOLDED_FAILURES: usize = 2;

pub struct ReportPage<'a> {
    pub preamble: &'a Preamble,
    /// The count in the heading, such as "3 of 5 pass".
    pub result: String,
    /// The warning that an autograder would reject some of the passes.
    pub inexact_warning: Option<String>,
    /// Further counts, in small print.
    pub aside: String,
    /// What stands above the search field.
    pub overview: Markup,
    pub articles: Vec<Article<'a>>,
    /// Whether the articles are so alike, as a sweep's runs are, that most are folded away.
    pub is_folded: bool,
}

/// The part of the page for one file, run or student.
pub struct Article<'a> {
    /// What a link to it ends with.
    pub id: Option<String>,
    pub name: String,
    /// The entry by which it is grouped, or `None` if all is exactly right.
    pub entry: Option<&'a Entry>,
    /// Whether a person must look at it. It is then grouped by that, and not by its entry.
    pub needs_review: bool,
    /// What the search finds it by, besides its text: `n=3`, `5,2`, `8x8`, `score=12` and the like.
    pub keywords: Vec<String>,
    /// What follows the name.
    pub result: Markup,
    pub body: Markup,
}

/// How the articles of a section stand. Sections come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Review,
    Fail,
    Pass,
}

impl Standing {
    fn badge(self) -> Markup {
        match self {
            Self::Review => html! { b { "Review" } },
            Self::Fail => badge(false),
            Self::Pass => badge(true),
        }
    }
}

/// What the articles of one section have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SectionKey {
    standing: Standing,
    class: &'static str,
    heading: String,
}

type Section<'a> = (SectionKey, Vec<&'a Article<'a>>);

/// Sets a whole page around its `body`.
pub fn document(title: Option<&str>, body: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                title { (TITLE) @if let Some(title) = title { ": " (title) } }
                meta name="viewport" content="width=device-width, initial-scale=1";
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body { (body) }
        }
    }
}

impl ReportPage<'_> {
    pub fn render(&self) -> Markup {
        let preamble = self.preamble;
        let title = preamble.title.as_deref().map(printable);
        let sections = self.sections();
        let body = html! {
            h1 { @if let Some(title) = &title { (title) ": " } (self.result) }
            @for caveat in self.inexact_warning.iter().chain(&preamble.caveats) {
                p.caveat { (prose(caveat)) }
            }
            p.aside {
                (printable(&preamble.subject)) ". Required: " (preamble.required)
                @if preamble.required > Verdict::Exact { ", or better" }
                ". " (self.aside) "."
            }
            (self.overview)
            main {
                // The script shows the form, since it does nothing without one.
                form autocomplete="off" hidden {
                    input type="search" placeholder="Search names, causes or holes"
                        aria-label="Search";
                    label { input type="checkbox"; " Failures only" }
                    p #showing role="status" {}
                }
                (table_of_contents(&sections))
                @for (index, section) in sections.iter().enumerate() {
                    (self.render_section(index, section))
                }
            }
            script { (PreEscaped(include_str!("report.js"))) }
        };
        document(title.as_deref(), body)
    }

    /// Groups the articles by what went wrong. Among sections of one standing, the larger come first.
    fn sections(&self) -> Vec<Section<'_>> {
        let mut groups: BTreeMap<SectionKey, Vec<&Article>> = BTreeMap::new();
        for article in &self.articles {
            groups.entry(article.section_key()).or_default().push(article);
        }
        let mut sections: Vec<Section> = groups.into_iter().collect();
        sections.sort_by_key(|(key, articles)| (key.standing, Reverse(articles.len())));
        sections
    }

    fn render_section(&self, index: usize, (key, articles): &Section) -> Markup {
        let passes = key.standing == Standing::Pass;
        let unfolded = if !self.is_folded {
            articles.len()
        } else if passes {
            0
        } else {
            articles.len().min(UNFOLDED_FAILURES)
        };
        let (shown, folded) = articles.split_at(unfolded);
        html! {
            section id={ "group-" (index) } class=(key.class) {
                h2 { (key.standing.badge()) " " (key.heading) " " output { (articles.len()) } }
                @for article in shown { (article.render()) }
                @if !folded.is_empty() {
                    details {
                        summary {
                            @if passes { "Runs that pass: " } @else { "More runs like these: " }
                            output { (folded.len()) }
                        }
                        @for article in folded { (article.render()) }
                    }
                }
            }
        }
    }
}

impl Article<'_> {
    fn section_key(&self) -> SectionKey {
        if self.needs_review {
            let heading = "The score is not certain".into();
            return SectionKey { standing: Standing::Review, class: "review", heading };
        }
        let Some(entry) = self.entry else {
            let heading = Verdict::Exact.heading().into();
            return SectionKey { standing: Standing::Pass, class: "pass", heading };
        };
        let standing = if entry.passes { Standing::Pass } else { Standing::Fail };
        SectionKey { standing, class: class(entry), heading: heading(entry) }
    }

    fn render(&self) -> Markup {
        let diagnosis = self.entry.map(|entry| &entry.diagnosis);
        // The search finds an article by these two as well as by its text.
        let verdict = diagnosis.map_or(Verdict::Exact, |diagnosis| diagnosis.verdict);
        let finding = diagnosis.and_then(|diagnosis| diagnosis.main_finding());
        let kind = finding.map_or("", |finding| finding.name());
        let class =
            if self.entry.is_some_and(Entry::passes_inexactly) { Some("inexact") } else { None };
        html! {
            article id=[&self.id] class=[class] data-verdict=(verdict) data-kind=(kind)
                data-keywords=(self.keywords.join(" ")) {
                header { h3 { (self.name) } " " p { (self.result) } }
                (self.body)
            }
            "\n"
        }
    }
}

fn table_of_contents(sections: &[Section]) -> Markup {
    html! {
        nav { ul {
            @for (index, (key, articles)) in sections.iter().enumerate() {
                li class=(key.class) {
                    a href={ "#group-" (index) } {
                        output { (articles.len()) } " " (key.standing.badge()) " " (key.heading)
                    }
                }
            }
        } }
    }
}

/// Returns the words by which the search finds a problem, such as `n=3 5,2 8x8`.
pub fn problem_keywords(problem: Problem) -> String {
    let side = problem.side();
    format!("n={} {} {side}x{side}", problem.n(), problem.hole())
}

/// Says what went wrong in an entry, in words that fit every entry of its kind.
pub fn heading(entry: &Entry) -> String {
    let heading = entry.diagnosis.group_heading();
    if entry.passes_inexactly() {
        format!("{heading}, which an autograder rejects")
    } else {
        heading.into()
    }
}
