//! What is kept of a board once it is dropped: a picture, and a part of it as text.

use crate::board::Cell;
use crate::diagnose::cause::Report;
use crate::draw::colour::Palette;
use crate::draw::figure::{Figure, Scale, Style, Terminal};
use crate::draw::render::Format;

/// So many rows leave room on a screen for the cause above them.
const TERMINAL_SIDE: usize = 8;

#[derive(Debug, Clone)]
pub struct Picture {
    pub png: Vec<u8>,
    /// Which part of the board it is, unless it is all.
    pub part: Option<String>,
    /// What the frame and the marks in it mean, if it has a frame.
    pub key: Option<String>,
}

/// A small picture, with labels on up to `labelled_side` cells a side. Unless the board `passes`,
/// its first wrong call is framed. A report does without a picture that can't be drawn.
pub fn picture(report: &Report, passes: bool, labelled_side: usize) -> Option<Picture> {
    let (tiling, mut style) = (&report.tiling, Style::default());
    let side = tiling.rows().max(tiling.cols()).min(Report::LABELLED_SIDE);
    style.crop = report.focus(side);
    style.scale = Scale::Cell((288 / side).clamp(20, 48) as u32);
    let key = report.key().filter(|_| !passes);
    let is_marked = key.is_some() || !tiling.faults().is_empty();
    style.labels = side <= labelled_side && (is_marked || !passes);
    style.axes = true;
    if is_marked {
        // The marks stand out, and few colours make a PNG a third of the size.
        style.palette = Palette::Outline;
    }
    let figure = match key {
        Some(_) => Figure::of_wrong_step(report, &style),
        None => Figure::numbered_faults(tiling, None, &style),
    };
    let mut png = Vec::new();
    figure.ok()?.write(Format::Png, &mut png).ok()?;
    Some(Picture { png, part: style.crop.map(|crop| part(report, crop)), key })
}

/// A faulty board around where it first goes wrong, for the terminal.
pub fn board(report: &Report, terminal: Terminal) -> Option<String> {
    report.tiling.faults().iter().find(|fault| !fault.cells.is_empty())?;
    let mut style = Style::default();
    style.crop = report.focus(TERMINAL_SIDE);
    style.title = style.crop.map(|crop| part(report, crop));
    style.axes = true;
    let mut text = Vec::new();
    terminal.show(&report.tiling, &style, &mut text).ok()?;
    String::from_utf8(text).ok()
}

fn part(report: &Report, [first, last]: [Cell; 2]) -> String {
    let (rows, cols) = (report.tiling.rows(), report.tiling.cols());
    format!(
        "Only rows {}-{} and columns {}-{} of the {rows}×{cols} board",
        first.row, last.row, first.col, last.col
    )
}
