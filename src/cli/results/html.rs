//! The report: one self-contained page, with the outcomes grouped by mistake.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_text;
use plot_tiles::{Cell, Figure, Format, Scale, Style, Tiling, Verdict};

use super::outcome::{Outcome, Subject, score, tally};
use super::text;
use crate::console::printable;

/// A larger board is cropped to this side, around its first fault.
const MAX_SIDE: usize = 32;

/// A small PNG of the board with its faults marked.
pub fn figure(tiling: &Tiling) -> Option<Vec<u8>> {
    let focus = tiling
        .faults()
        .iter()
        .find_map(|fault| fault.cells.first().copied())
        .or(tiling.hole())
        .unwrap_or(Cell::new(0, 0));
    let span = |index: usize, length: usize| {
        let start = index.saturating_sub(MAX_SIDE / 2).min(length.saturating_sub(MAX_SIDE));
        (start, length.min(start + MAX_SIDE) - 1)
    };
    let ((top, bottom), (left, right)) =
        (span(focus.row, tiling.rows()), span(focus.col, tiling.cols()));
    let mut style = Style::default();
    style.crop = Some([Cell::new(top, left), Cell::new(bottom, right)]);
    style.scale = Scale::Cell((288 / tiling.rows().max(tiling.cols())).clamp(20, 48) as u32);
    style.labels = !tiling.faults().is_empty();
    style.axes = true;
    let mut png = Vec::new();
    Figure::diagnosis(tiling, None, &style)
        .and_then(|figure| figure.write(Format::Png, &mut png))
        .ok()?;
    Some(png)
}

pub fn write(outcomes: &[Outcome], required: Verdict, writer: impl Write) -> io::Result<()> {
    let mut page = BufWriter::new(writer);
    let (head, tail) =
        include_str!("report.html").split_once("@@results@@").expect("the template has its slot");
    let class = |verdict: Verdict| if verdict <= required { "pass" } else { "fail" };
    writeln!(
        page,
        "{head}<h1>{}</h1>\n<p>Required: {required}, or better.</p>\n<form>",
        score(outcomes, required)
    )?;
    for (verdict, count) in tally(outcomes) {
        let (class, meaning) = (class(verdict), text::meaning(verdict));
        writeln!(
            page,
            r#"<label class="{class}" title="{meaning}"><input type="checkbox" value="{verdict}" checked> <b>{count}</b> {verdict}</label>"#
        )?;
    }
    writeln!(
        page,
        r#"<input type="search" placeholder="Filter by name or message" aria-label="Filter by name or message"></form>"#
    )?;

    let mut groups: BTreeMap<(Verdict, &str), Vec<&Outcome>> = BTreeMap::new();
    for outcome in outcomes {
        groups
            .entry((outcome.verdict, outcome.mistake().unwrap_or_default().0))
            .or_default()
            .push(outcome);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|((verdict, _), members)| (*verdict <= required, Reverse(members.len())));
    let heading = |verdict: Verdict, mistake: &str| {
        format!("{verdict}: {}", if mistake.is_empty() { text::meaning(verdict) } else { mistake })
    };

    writeln!(page, "<nav><ul>")?;
    for (index, &((verdict, mistake), ref members)) in groups.iter().enumerate() {
        writeln!(
            page,
            r##"<li><b>{}</b> <a href="#group-{index}">{}</a></li>"##,
            members.len(),
            heading(verdict, mistake)
        )?;
    }
    writeln!(page, "</ul></nav>")?;
    for (index, &((verdict, mistake), ref members)) in groups.iter().enumerate() {
        writeln!(
            page,
            r#"<section id="group-{index}" class="{}" data-verdict="{verdict}">"#,
            class(verdict)
        )?;
        writeln!(
            page,
            "<h2>{} <small>({})</small></h2>",
            heading(verdict, mistake),
            members.len()
        )?;
        members.iter().try_for_each(|outcome| write_outcome(&mut page, outcome))?;
        writeln!(page, "</section>")?;
    }
    write!(page, "{tail}")?;
    page.flush()
}

fn write_outcome(page: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    writeln!(page, "<article><h3>{}</h3>", encode_text(&outcome.name()))?;
    if let Some(png) = &outcome.figure {
        writeln!(
            page,
            r#"<img alt="The board, with its faults marked" src="data:image/png;base64,{}">"#,
            Base64Display::new(png, &STANDARD)
        )?;
    }
    let mut findings = anstream::adapter::strip_str(&text::findings(outcome)).to_string();
    findings.extend(outcome.notes.iter().map(|note| format!("note: {}\n", printable(note))));
    if let Subject::Run { command, .. } = &outcome.subject {
        findings += &format!("run: {}\n", printable(command));
    }
    writeln!(page, "<pre>{}</pre></article>", encode_text(findings.trim_end()))
}
