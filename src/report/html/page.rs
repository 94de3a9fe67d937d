//! What all reports share: the document, its heading, and articles in groups that can be searched.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::{badge, class, prose};
use crate::diagnose::check::Verdict;
use crate::report::batch::Summary;
use crate::report::entry::Entry;
use crate::report::text::printable;

/// What the tab's title starts with. By this, a later run knows the page from a submission.
pub const TITLE: &str = "Tiling report";

pub struct Page<'a> {
    pub summary: &'a Summary,
    /// Such as "3 of 5 pass".
    pub result: String,
    pub rejection: Option<String>,
    /// Further counts, in small print.
    pub aside: String,
    /// What stands above the search.
    pub overview: Markup,
    pub articles: Vec<Article<'a>>,
    /// How many articles of a group are shown at first, by whether they pass.
    pub unfolded: fn(bool) -> usize,
}

pub struct Article<'a> {
    pub id: Option<String>,
    pub name: String,
    /// What it is filed under. `None` if all is exactly right.
    pub entry: Option<&'a Entry>,
    /// What follows the name.
    pub result: Markup,
    pub body: Markup,
}

/// Whether its articles pass, their class and their heading.
type Group = (bool, &'static str, String);

impl Page<'_> {
    pub fn render(&self) -> Markup {
        let title = self.summary.title.as_deref().map(printable);
        let groups = self.groups();
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    title { (TITLE) @if let Some(title) = &title { ": " (title) } }
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    h1 { @if let Some(title) = &title { (title) ": " } (self.result) }
                    @for caveat in self.rejection.iter().chain(&self.summary.caveats) {
                        p.caveat { (prose(caveat)) }
                    }
                    p.aside {
                        (printable(&self.summary.subject)) ". Required: " (self.summary.required)
                        @if self.summary.required > Verdict::Exact { ", or better" } ". " (self.aside) "."
                    }
                    (self.overview)
                    main {
                        form autocomplete="off" hidden {
                            input type="search" placeholder="Search names" aria-label="Search";
                            label { input type="checkbox"; " Failures only" }
                            p #showing role="status" {}
                        }
                        (contents(&groups))
                        @for (index, (group, members)) in groups.iter().enumerate() {
                            (self.section(index, group, members))
                        }
                    }
                    script { (PreEscaped(include_str!("report.js"))) }
                }
            }
        }
    }

    /// Failures first, and then the larger groups.
    fn groups(&self) -> Vec<(Group, Vec<&Article<'_>>)> {
        let mut groups: BTreeMap<Group, Vec<_>> = BTreeMap::new();
        for article in &self.articles {
            let group = match article.entry {
                Some(entry) => (entry.passes, class(entry), heading(entry)),
                None => (true, "pass", Verdict::Exact.heading().into()),
            };
            groups.entry(group).or_default().push(article);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|((passes, ..), members)| (*passes, Reverse(members.len())));
        groups
    }

    fn section(&self, index: usize, group: &Group, members: &[&Article]) -> Markup {
        let (passes, class, heading) = group;
        let (shown, folded) = members.split_at(members.len().min((self.unfolded)(*passes)));
        html! {
            section id={ "group-" (index) } class=(class) {
                h2 { (badge(*passes)) (format!(" {heading} ")) output { (members.len()) } }
                @for article in shown { (article.render()) }
                @if !folded.is_empty() {
                    details {
                        summary {
                            @if *passes { "Runs that pass: " } @else { "More runs like these: " }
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
    fn render(&self) -> Markup {
        let outcome = self.entry.map(|entry| &entry.outcome);
        let verdict = outcome.map_or(Verdict::Exact, |outcome| outcome.verdict);
        let kind = self.entry.and_then(Entry::mistake).unwrap_or_default().kind;
        let is_inexact = self.entry.is_some_and(Entry::passes_inexactly);
        html! {
            article id=[&self.id] class=[is_inexact.then_some("inexact")] data-verdict=(verdict) data-kind=(kind) {
                header { h3 { (self.name) } " " p { (self.result) } }
                (self.body)
            }
            "\n"
        }
    }
}

fn contents(groups: &[(Group, Vec<&Article>)]) -> Markup {
    html! {
        nav { ul {
            @for (index, ((passes, class, heading), members)) in groups.iter().enumerate() {
                li class=(class) {
                    a href={ "#group-" (index) } {
                        output { (members.len()) } " " (badge(*passes)) " " (heading)
                    }
                }
            }
        } }
    }
}

/// What went wrong, in words that fit every entry of which that can be said.
pub fn heading(entry: &Entry) -> String {
    let outcome = &entry.outcome;
    let crash = outcome.crash.as_ref().map(|_| "The program crashed after printing its board");
    let mistake = entry.mistake().map(|mistake| mistake.heading);
    let heading = if outcome.faults.is_empty() { crash.or(mistake) } else { mistake.or(crash) };
    let heading = heading.unwrap_or(outcome.verdict.heading());
    match entry.passes_inexactly() {
        true => format!("{heading}, which an autograder rejects"),
        false => heading.into(),
    }
}
