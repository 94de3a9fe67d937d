//! The report: one self-contained page, with the outcomes grouped by mistake.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_text;
use plot_tiles::{Figure, Format, Scale, Style, Tiling, Verdict};

use super::outcome::{Outcome, Subject, crop_to_fault, score, tally};
use super::text;
use crate::console::printable;

/// What the page says before the outcomes.
pub struct Cover {
    pub title: Option<String>,
    /// What was checked, and against what.
    pub subject: String,
    pub png: Option<Vec<u8>>,
}

/// A small PNG of the board with its faults marked.
pub fn figure(tiling: &Tiling) -> Option<Vec<u8>> {
    let mut style = Style::default();
    style.crop = Some(crop_to_fault(tiling));
    style.scale = Scale::Cell((288 / tiling.rows().max(tiling.cols())).clamp(20, 48) as u32);
    style.labels = !tiling.faults().is_empty();
    style.axes = true;
    png(Figure::diagnosis(tiling, None, &style))
}

/// A report does without a figure that can't be drawn.
pub fn png(figure: plot_tiles::Result<Figure>) -> Option<Vec<u8>> {
    let mut png = Vec::new();
    figure.ok()?.write(Format::Png, &mut png).ok()?;
    Some(png)
}

pub fn write(
    cover: &Cover,
    outcomes: &[Outcome],
    required: Verdict,
    writer: impl Write,
) -> io::Result<()> {
    let mut page = BufWriter::new(writer);
    let (head, tail) =
        include_str!("report.html").split_once("@@results@@").expect("the template has its slot");
    let class = |verdict: Verdict| if verdict <= required { "pass" } else { "fail" };
    let escape = |text: &str| encode_text(&printable(text)).into_owned();
    let title = cover.title.as_deref().map(|title| escape(title) + ": ").unwrap_or_default();
    writeln!(page, "{head}<h1>{title}{}</h1>", score(outcomes, required))?;
    writeln!(page, "<p>{}. Required: {required}, or better.</p>", escape(&cover.subject))?;
    write_image(&mut page, cover.png.as_deref(), "A map of the holes, each with its verdict")?;
    writeln!(page, "<form>")?;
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
    write_image(page, outcome.figure.as_deref(), "The board, with its faults marked")?;
    let mut findings = anstream::adapter::strip_str(&text::findings(outcome)).to_string();
    findings.extend(outcome.notes.iter().map(|note| format!("note: {}\n", printable(note))));
    if let Subject::Run { command, .. } = &outcome.subject {
        findings += &format!("run: {}\n", printable(command));
    }
    writeln!(page, "<pre>{}</pre></article>", encode_text(findings.trim_end()))
}

fn write_image(page: &mut impl Write, png: Option<&[u8]>, description: &str) -> io::Result<()> {
    let Some(data) = png.map(|png| Base64Display::new(png, &STANDARD)) else { return Ok(()) };
    writeln!(page, r#"<img alt="{description}" src="data:image/png;base64,{data}">"#)
}
