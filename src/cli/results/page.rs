//! The report to read: one self-contained page, with the entries grouped by mistake.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufWriter, Write};
use std::path::is_separator;

use plot_tiles::Verdict;

use super::entry::{Entry, Run};
use super::markup::{self, class, escape};
use super::totals::{passes, score, tally};
use super::{Lead, Summary, map};

/// How many failing runs of a group are shown at first. More of one mistake tell little.
const UNFOLDED_RUNS: usize = 2;

struct ReportPage<'a> {
    entries: &'a [&'a Entry],
    required: Verdict,
    /// The folder that all names start with.
    folder: String,
    /// The first run with each anchor.
    firsts: HashMap<String, &'a Entry>,
}

pub fn write(entries: &[&Entry], summary: &Summary, writer: impl Write) -> io::Result<()> {
    let firsts = entries.iter().rev().filter_map(|&it| Some((map::anchor(it.run()?.problem), it)));
    let page = ReportPage {
        entries,
        firsts: firsts.collect(),
        required: summary.required,
        folder: common_folder(entries),
    };
    let template = include_str!("report.html")
        .replace("@@style@@", include_str!("../../report/html/report.css"))
        .replace("@@script@@", include_str!("../../report/html/report.js"));
    let [head, bar, tail] = Vec::from_iter(template.split("@@slot@@"))[..] else {
        unreachable!("the template has two slots")
    };

    let mut out = BufWriter::new(writer);
    write!(out, "{head}{}{bar}", page.header(summary))?;
    let groups = page.groups();
    writeln!(out, "<nav><ul>")?;
    for (index, (heading, members)) in groups.iter().enumerate() {
        let (class, count) = (class(members[0]), members.len());
        writeln!(
            out,
            r##"<li class="{class}"><a href="#group-{index}"><output>{count}</output> {heading}</a></li>"##
        )?;
    }
    writeln!(out, "</ul></nav>")?;
    for (index, (heading, members)) in groups.iter().enumerate() {
        page.write_group(&mut out, index, heading, members)?;
    }
    write!(out, "{tail}")?;
    out.flush()
}

impl<'a> ReportPage<'a> {
    fn header(&self, summary: &Summary) -> String {
        let title = summary.title.as_deref().map(|title| escape(title) + ": ").unwrap_or_default();
        let score = score(self.entries).map(|score| score + ", ").unwrap_or_default();
        let counts = tally(self.entries).into_iter();
        let counts = Vec::from_iter(counts.map(|((name, _), count)| format!("{count} {name}")));
        let mut html = format!(
            r#"<h1>{title}{score}{}</h1><p class="aside">{}. Required: {}, or better. Found: {}.</p>"#,
            passes(self.entries),
            escape(&summary.subject),
            self.required,
            counts.join(", "),
        );
        let caveat = |text: &String| format!(r#"<p class="caveat">{}</p>"#, markup::prose(text));
        html.extend(summary.caveats.iter().map(caveat));
        if let Some(Lead { entry, opening }) = &summary.lead {
            let heading = entry.outcome.mistake().map_or("", |mistake| mistake.heading);
            let input = entry.run().map(markup::input).unwrap_or_default();
            html += &format!(
                r#"<div id="lead" class="fail"><h2>{heading}</h2>{}{}</div>"#,
                markup::paragraphs(opening),
                body(entry, &input)
            );
        }
        if self.entries[0].run().is_some() {
            html += &map::maps(self.entries);
        }
        html
    }

    /// The entries under their headings: failures first, and then the larger groups.
    fn groups(&self) -> Vec<(String, Vec<&'a Entry>)> {
        let mut groups: BTreeMap<String, Vec<&Entry>> = BTreeMap::new();
        for &entry in self.entries {
            let outcome = &entry.outcome;
            let crash =
                outcome.crash.as_ref().map(|_| "The program crashed after printing its board");
            let mistake = outcome.mistake().map(|mistake| mistake.heading);
            let heading =
                if outcome.faults.is_empty() { crash.or(mistake) } else { mistake.or(crash) };
            let badge = markup::badge(entry);
            let heading = escape(heading.unwrap_or(outcome.verdict.heading()));
            groups.entry(format!("{badge} {heading}")).or_default().push(entry);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, members)| (members[0].passes, Reverse(members.len())));
        groups
    }

    fn write_group(
        &self,
        out: &mut impl Write,
        index: usize,
        heading: &str,
        members: &[&Entry],
    ) -> io::Result<()> {
        let (first, count) = (members[0], members.len());
        let class = class(first);
        writeln!(
            out,
            r#"<section id="group-{index}" class="{class}"><h2>{heading} <output>{count}</output></h2>"#
        )?;
        // Each submission and each listed case matters, while a sweep's runs are much alike.
        let shown = match first.run().is_some() && first.rubric().is_none() {
            true if first.passes => 0,
            true => count.min(UNFOLDED_RUNS),
            false => count,
        };
        let (shown, folded) = members.split_at(shown);
        shown.iter().try_for_each(|entry| writeln!(out, "{}", self.article(entry)))?;
        if !folded.is_empty() {
            let which = if first.passes { "Runs that pass" } else { "More runs like these" };
            let count = folded.len();
            writeln!(out, "<details><summary>{which}: <output>{count}</output></summary>")?;
            folded.iter().try_for_each(|entry| writeln!(out, "{}", self.article(entry)))?;
            writeln!(out, "</details>")?;
        }
        writeln!(out, "</section>")
    }

    fn article(&self, entry: &Entry) -> String {
        let mut verdict = markup::verdict(entry, self.required);
        if let Some(rubric) = entry.rubric() {
            let (earned, offered) = entry.points();
            verdict += &format!("; {earned} of {offered} points, {}", rubric.visibility);
        }
        // A case may be listed twice, but an id may not.
        let is_first = |run: &&Run| std::ptr::eq(self.firsts[&map::anchor(run.problem)], entry);
        let id = entry
            .run()
            .filter(is_first)
            .map(|run| format!(r#" id="{}""#, map::anchor(run.problem)));
        let is_brief = entry.passes && entry.run().is_some();
        format!(
            r#"<article{} data-verdict="{}" data-kind="{}"><header><h3>{}</h3> <p>{verdict}</p></header>{}</article>"#,
            id.unwrap_or_default(),
            entry.outcome.verdict,
            entry.outcome.mistake().unwrap_or_default().kind,
            escape(&entry.name()[self.folder.len()..]),
            if is_brief { String::new() } else { body(entry, "") }
        )
    }
}

/// The cause, the board and the faults.
fn body(entry: &Entry, input: &str) -> String {
    let picture = entry.picture.as_ref().map(markup::picture).unwrap_or_default();
    let key = entry.picture.as_ref().map(markup::key).unwrap_or_default();
    let again = entry
        .run()
        .map(|run| format!("<p>To run it again:</p><pre>{}</pre>", escape(&run.command)));
    let details =
        key + &markup::faults(entry) + &markup::notes(entry) + input + &again.unwrap_or_default();
    format!(r#"{}<div class="beside">{picture}<div>{details}</div></div>"#, markup::causes(entry))
}

fn common_folder(entries: &[&Entry]) -> String {
    let names = Vec::from_iter(entries.iter().map(|entry| entry.name()));
    let ends = names[0].rmatch_indices(is_separator).map(|(start, _)| start + 1);
    let is_common = |folder: &&str| {
        names.iter().all(|name| name.len() > folder.len() && name.starts_with(folder))
    };
    let folder = ends.map(|end| &names[0][..end]).find(is_common);
    folder.filter(|_| entries[0].run().is_none()).unwrap_or_default().into()
}
