//! What a report keeps of a board once that is dropped: a small picture, and a part of it as text.

use super::figures::compare;
use crate::board::{Cell, Tiling};
use crate::diagnose::{Diagnosis, Replay};
use crate::draw::figure::{Animation, Figure, Scale, Style, Terminal};
use crate::draw::render::Format;
use crate::error::Result;

/// The largest side of a board that is shown as text. It leaves room on a screen for the cause above.
const TERMINAL_SIDE: usize = 8;

/// The small picture of a board in a report.
#[derive(Debug, Clone)]
pub(super) struct Thumbnail {
    pub png: Vec<u8>,
    /// What it shows, unless that is the whole final board.
    pub caption: Option<String>,
    /// What the frame and the marks in it mean, if it has a frame.
    pub key: Option<String>,
}

/// Draws the final board, with labels on up to `labelled_side` cells a side. Unless the board `passes`,
/// its first wrong call is framed. A report does without a picture that can't be drawn.
pub(super) fn final_thumbnail(
    diagnosis: &Diagnosis,
    passes: bool,
    labelled_side: usize,
) -> Option<Thumbnail> {
    let tiling = &diagnosis.tiling;
    let side = tiling.rows().max(tiling.cols()).min(Diagnosis::LABELLED_SIDE);
    let key = if passes { None } else { diagnosis.key() };
    let has_marks = key.is_some() || !tiling.faults().is_empty();
    let mut style = thumbnail_style(side, diagnosis.focus(side));
    style.labels = side <= labelled_side && (has_marks || !passes);
    if !has_marks {
        style.colours.clear();
    }
    let figure = match key {
        Some(_) => Figure::comparison(compare(diagnosis, None, &style), &style),
        None => Figure::numbered_faults(tiling, None, &style),
    };
    let caption = style.crop.map(|crop| describe_crop(crop, tiling));
    Some(Thumbnail { png: encode_png(figure)?, caption, key })
}

/// Draws a watched run's board at the moment when it goes wrong, if anything was written by then.
pub(super) fn recorded_thumbnail(diagnosis: &Diagnosis, labelled_side: usize) -> Option<Thumbnail> {
    let replay = Replay::new(diagnosis).filter(|replay| !replay.recording.writes.is_empty())?;
    let side = replay.recording.problem.side().min(labelled_side);
    let style = thumbnail_style(side, replay.focus(side));
    let frames = replay.stop..replay.stop + 1;
    let figure = Figure::replay_frames(&replay, frames, &style, Animation::default());
    let caption = Some("The board when the run reaches that line".into());
    Some(Thumbnail { png: encode_png(figure)?, caption, key: diagnosis.key() })
}

/// Returns the style for a thumbnail that shows `side` cells a side. With one pale fill, the marks stand
/// out and the PNG is a third of the size.
fn thumbnail_style(side: usize, crop: Option<[Cell; 2]>) -> Style {
    /// The board is about this many pixels wide, as far as the limits on a cell's size allow.
    const WIDTH: usize = 288;
    /// The outline palette would not do, since it takes the colour out of the marks too.
    const FILL: [u8; 3] = [0xf3, 0xf4, 0xf6];
    let scale = Scale::Cell((WIDTH / side).clamp(20, 48) as u32);
    Style { crop, scale, axes: true, colours: vec![FILL], ..Style::default() }
}

fn encode_png(figure: Result<Figure>) -> Option<Vec<u8>> {
    let mut png = Vec::new();
    figure.ok()?.write(Format::Png, &mut png).ok()?;
    Some(png)
}

/// Returns the final board as text around where it first goes wrong, if a fault has a place on it.
pub(super) fn final_text_board(diagnosis: &Diagnosis, terminal: Terminal) -> Option<String> {
    if diagnosis.tiling.faults().iter().all(|fault| fault.cells.is_empty()) {
        return None;
    }
    text_board(&diagnosis.tiling, diagnosis.focus(TERMINAL_SIDE), terminal)
}

/// Returns a watched run's board as text at the moment when it goes wrong, if anything was written.
pub(super) fn recorded_text_board(diagnosis: &Diagnosis, terminal: Terminal) -> Option<String> {
    let replay = Replay::new(diagnosis).filter(|replay| !replay.recording.writes.is_empty())?;
    let mut board = replay.board(replay.stop);
    board.mark_at_fault(&replay.wrong_step()?.landed);
    text_board(&board, replay.focus(TERMINAL_SIDE), terminal)
}

fn text_board(tiling: &Tiling, crop: Option<[Cell; 2]>, terminal: Terminal) -> Option<String> {
    let title = crop.map(|crop| describe_crop(crop, tiling));
    let style = Style { crop, title, axes: true, ..Style::default() };
    let mut text = Vec::new();
    terminal.show(tiling, &style, &mut text).ok()?;
    String::from_utf8(text).ok()
}

fn describe_crop([first, last]: [Cell; 2], tiling: &Tiling) -> String {
    let rows = format!("rows {}-{}", first.row, last.row);
    let columns = format!("columns {}-{}", first.col, last.col);
    format!("Only {rows} and {columns} of the {}×{} board", tiling.rows(), tiling.cols())
}
