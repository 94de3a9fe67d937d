//! The page for a class's files, or for one program's runs.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::is_separator;

use maud::{Markup, html};

use super::page::{Article, Page, heading};
use super::{map, markup};
use crate::report::batch::{Batch, Lead};
use crate::report::entry::Entry;
use crate::report::totals::{passes, score, tally};

impl Batch {
    /// Writes one self-contained page.
    pub fn write_html(&self, mut writer: impl Write) -> io::Result<()> {
        let (entries, first) = (&self.entries, &self.entries[0]);
        let counts = tally(entries).into_iter().map(|(name, (count, _))| format!("{count} {name}"));
        let (folder, mut ids) = (common_folder(entries), HashSet::new());
        let article = |entry| Article {
            // A case may be listed twice, but an id may not.
            id: map::anchor(entry).filter(|id| ids.insert(id.clone())),
            name: entry.name()[folder..].into(),
            entry: Some(entry),
            result: self.result(entry),
            body: match entry.passes && entry.run().is_some() {
                true => markup::causes(entry),
                false => markup::body(entry, html! {}),
            },
        };
        let page = Page {
            summary: &self.summary,
            result: score(entries).map(|it| it + ", ").unwrap_or_default() + &passes(entries),
            rejection: self.rejection(),
            aside: format!("Found: {}", Vec::from_iter(counts).join(", ")),
            overview: self.overview(),
            articles: entries.iter().map(article).collect(),
            // Each submission and each listed case matters, while a sweep's runs are much alike.
            unfolded: match first.run().is_some() && first.rubric().is_none() {
                true => |passes| if passes { 0 } else { 2 },
                false => |_| usize::MAX,
            },
        };
        writer.write_all(page.render().0.as_bytes())
    }

    fn overview(&self) -> Markup {
        let runs = || self.entries.iter().filter(|entry| entry.run().is_some());
        html! {
            @if let Some(Lead { entry, opening }) = &self.lead {
                div #lead .fail {
                    h2 { (heading(entry)) }
                    (markup::paragraphs(opening))
                    (markup::body(entry, markup::input(entry)))
                }
            } @else if let Some(entry) = runs().find(|entry| entry.passes_inexactly()) {
                div #lead class=(markup::class(entry)) { h2 { (heading(entry)) } (markup::causes(entry)) }
            }
            @if runs().next().is_some() { (map::maps(&self.entries)) }
        }
    }

    fn result(&self, entry: &Entry) -> Markup {
        let (earned, offered) = entry.points();
        html! {
            (markup::verdict(entry, self.summary.required))
            @if let Some(rubric) = entry.rubric() {
                (format!("; {earned} of {offered} points, {}", rubric.visibility.name()))
            }
        }
    }
}

/// The length of the folder that all files' names start with.
fn common_folder(entries: &[Entry]) -> usize {
    let names = Vec::from_iter(entries.iter().map(Entry::name));
    let mut ends = names[0].rmatch_indices(is_separator).map(|(start, _)| start + 1);
    let is_common = |&end: &usize| {
        names.iter().all(|name| name.len() > end && name.starts_with(&names[0][..end]))
    };
    ends.find(is_common).filter(|_| entries[0].run().is_none()).unwrap_or(0)
}
