//! Putting one or two boards on a page.

use std::collections::BTreeSet;

use super::labels::Labels;
use super::lattice::Lattice;
use super::marks::Marks;
use super::page::{Content, Page, Slot};
use super::panel::Panel;
use super::style::Style;
use super::text;
use super::timeline::{self, Timeline};
use crate::board::{Cell, FaultKind, Region, Tiling};
use crate::error::Result;
use crate::scene::Scene;

/// A board and how to show it.
pub(super) struct Board<'a> {
    pub tiling: &'a Tiling,
    pub window: Region,
    pub timeline: Timeline,
    pub heading: Option<&'static str>,
    /// A board whose colours it takes where their tiles agree.
    pub model: Option<&'a Tiling>,
}

impl<'a> Board<'a> {
    pub fn new(tiling: &'a Tiling, window: Region, timeline: Timeline) -> Self {
        Self { tiling, window, timeline, heading: None, model: None }
    }

    pub fn still(tiling: &'a Tiling, style: &Style) -> Result<Self> {
        Ok(Self::new(tiling, style.window(tiling)?, Timeline::still(tiling, style)))
    }
}

/// The scene, and notes on what was left out. A `diagnosis` mutes the sound tiles and marks
/// uncovered cells.
pub(super) fn scene<'a>(
    boards: Vec<Board<'a>>,
    style: &Style,
    captions: bool,
    diagnosis: bool,
) -> Result<(Scene<'a>, Vec<String>)> {
    let slot = |board: &Board| Slot {
        heading: board.heading.map(Into::into),
        window: board.window.clone(),
        units: [board.window.cols.len(), board.window.rows.len()],
    };
    let steps = boards[0].timeline.captions.clone();
    let content = Content {
        boards: boards.iter().map(slot).collect(),
        title: style.title.as_deref().map(text::tidy),
        captions: if captions { steps.clone() } else { Vec::new() },
        axes: style.axes,
    };
    let labels: Vec<_> = boards
        .iter()
        .map(|board| style.labels.then(|| Labels::new(board.tiling, &board.window)))
        .collect();
    let side = boards.iter().map(|board| board.window.longer_side()).max().unwrap_or(1) as u32;
    let for_labels = labels
        .iter()
        .flatten()
        .map(Labels::comfortable_cell)
        .filter(|&cell| cell <= 2048 / side)
        .max();
    let page = Page::new(&content, style, auto_cell(side).max(for_labels.unwrap_or(0)))?;

    let mut notes = Vec::new();
    let needed = labels.iter().flatten().map(Labels::smallest_cell).max().unwrap_or(0);
    let legible = page.unit as u32 >= needed;
    if !legible {
        notes.push(format!("the labels are too small to read and are left out: use --cell {needed} or more, or --crop"));
    }
    let written = content.title.iter().chain(&content.captions).flat_map(|text| text.chars());
    let mut missing: BTreeSet<char> =
        written.filter(|&character| text::is_missing(character)).collect();
    missing.extend(labels.iter().flatten().filter(|_| legible).flat_map(|labels| &labels.missing));
    if !missing.is_empty() {
        let names: Vec<String> =
            missing.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        notes.push(format!(
            "the font lacks {}: a box is drawn for each character that it lacks",
            names.join(", ")
        ));
    }

    let (places, description) = (page.boards.clone(), describe(&boards[0], steps.len()));
    let mut scene = page.into_scene(content, description, steps);
    let output = boards[0].tiling;
    let has_places = !output.findings.marked.is_empty()
        || output.fault_counts().contains_key(&FaultKind::Uncovered);
    for ((Board { tiling, window, timeline, model, .. }, labels), bounds) in
        boards.into_iter().zip(labels).zip(places)
    {
        let marks = (!style.no_marks && !tiling.faults().is_empty())
            .then(|| Marks::new(tiling, &window, diagnosis));
        let (fills, labels) = (style.palette.fills(tiling, model), labels.filter(|_| legible));
        let is_sound = |tile| {
            tiling.twin_in(tile, output).is_some() && !output.is_marked(tiling.tiles[tile].first())
        };
        let muted =
            (0..tiling.tiles.len()).take_while(|_| diagnosis && has_places).map(is_sound).collect();
        let panel = Panel {
            tiling,
            timeline,
            lattice: Lattice::new(window, bounds, style.scale),
            fills,
            labels,
            marks,
            muted,
        };
        if let Some(level) = panel
            .timeline
            .dividers
            .iter()
            .map(|divider| divider.level)
            .filter(|&level| !panel.has_room_for_dividers(level))
            .min()
        {
            notes.push(format!("dividers from level {level} on are too close to see and are left out: use a larger --cell, or --crop"));
        }
        scene.layers.push(Box::new(move |pen| panel.draw(pen)));
    }
    Ok((scene, notes))
}

/// A board is 768 px wide while its cells stay roomy, and up to 2048 px after that. Cells that
/// would be mostly outline get too small for one.
fn auto_cell(side: u32) -> u32 {
    match (768 / side).max((2048 / side).min(16)) {
        4..8 => 3,
        cell => cell.clamp(1, 160),
    }
}

/// For screen readers.
fn describe(board: &Board, frames: usize) -> String {
    let Board { tiling, window, timeline, .. } = board;
    let mut text = format!("A board of {}×{} cells", tiling.rows(), tiling.cols());
    if let Some(Cell { row, col }) = tiling.hole() {
        text += &format!(" with a hole in row {row}, column {col}");
    }
    text += &match frames {
        1 => format!(", showing {}.", timeline::tiles(timeline.tiles_shown())),
        _ => format!(", tiled in {frames} steps."),
    };
    if *window != tiling.grid.region() {
        text += &format!(" Only {window} are drawn.");
    }
    if let Some(fault) = tiling.faults().first() {
        text += &format!(" Its first fault: {}.", text::tidy(&fault.message));
    }
    text
}
