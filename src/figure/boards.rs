//! Putting one or two boards on a page.

use super::labels::Labels;
use super::lattice::{Lattice, MIN_OUTLINED_CELL};
use super::marks::Marks;
use super::page::{Content, Page, Slot};
use super::panel::Panel;
use super::style::{Scale, Style};
use super::timeline::Timeline;
use super::{captions, guides, text, tiles};
use crate::board::{Cell, FaultKind, Region, Tiling};
use crate::colour::Palette;
use crate::error::Result;
use crate::scene::{Layer, Scene};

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
        Ok(Self::new(tiling, style.window(tiling.grid.region())?, Timeline::still(tiling, style)))
    }
}

/// What a page of boards is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Figure,
    Captioned,
    /// The first board's sound tiles are muted in all, and its uncovered cells are marked.
    Diagnosis,
}

/// The scene, and warnings about what was left out.
pub(super) fn scene<'a>(
    boards: Vec<Board<'a>>,
    style: &Style,
    purpose: Purpose,
) -> Result<(Scene<'a>, Vec<String>)> {
    let steps = boards[0].timeline.captions.clone();
    let content = Content {
        boards: boards.iter().map(|board| Slot::of(&board.window, board.heading)).collect(),
        title: style.title.as_deref().map(text::tidy),
        captions: match purpose {
            Purpose::Captioned => steps.clone(),
            Purpose::Diagnosis if boards.len() > 1 => {
                Vec::from_iter(captions::faults(boards[0].tiling).as_deref().map(text::tidy))
            }
            _ => Vec::new(),
        },
        axes: style.axes,
    };
    let labels =
        style.labels.then(|| Labels::new(boards.iter().map(|board| (board.tiling, &board.window))));
    let side = longest_side(&boards) as u32;
    let page = Page::new(&content, style, auto_cell(side, style, labels.as_ref()))?;

    let mut warnings =
        Vec::from_iter(labels.as_ref().and_then(|labels| labels.warning(page.unit, side)));
    let labels = labels.filter(|_| warnings.is_empty());
    warnings.extend(cell_warning(page.unit as u32, side, style));
    let written = content.title.iter().chain(&content.captions).flat_map(|text| text.chars());
    let on_labels = labels.iter().flat_map(|labels| labels.characters.iter().copied());
    warnings.extend(text::warning(written.chain(on_labels)));

    let (places, first) = (page.boards.clone(), boards[0].tiling);
    let mut scene = page.into_scene(content, describe(&boards[0]), steps);
    let is_diagnosis = purpose == Purpose::Diagnosis;
    for (Board { tiling, window, timeline, model, .. }, bounds) in boards.into_iter().zip(places) {
        let panel = Panel {
            tiling,
            timeline,
            lattice: Lattice::new(window, bounds, style.scale),
            fills: style.palette.fills(tiling, model),
            muted: if is_diagnosis { sound_tiles(tiling, first) } else { Vec::new() },
            shows_faults: !style.no_marks && !tiling.faults().is_empty(),
        };
        warnings.extend(guides::warning(&panel));
        let marks = panel.shows_faults.then(|| Marks::new(&panel, is_diagnosis));
        scene.layers.push(layer(panel, labels.clone(), marks));
    }
    warnings.dedup();
    Ok((scene, warnings))
}

pub(super) fn longest_side(boards: &[Board]) -> usize {
    boards.iter().map(|board| board.window.longer_side()).max().unwrap_or(1)
}

fn layer(panel: Panel, labels: Option<Labels>, marks: Option<Marks>) -> Layer {
    Box::new(move |pen| {
        let cells = panel.lattice.cells_near(pen.area);
        tiles::draw(&panel, pen, &cells);
        marks.iter().for_each(|marks| marks.draw_cells(&panel, pen, &cells));
        labels.iter().for_each(|labels| labels.draw(&panel, pen, &cells));
        guides::draw(&panel, pen, &cells);
        marks.iter().for_each(|marks| marks.draw_numbers(&panel, pen));
    })
}

/// For each tile, whether `output` has it without a fault. Empty if no place in it is at fault.
fn sound_tiles(tiling: &Tiling, output: &Tiling) -> Vec<bool> {
    if output.findings.marked.is_empty()
        && !output.fault_counts().contains_key(&FaultKind::Uncovered)
    {
        return Vec::new();
    }
    let is_sound = |tile| {
        tiling.twin_in(tile, output).is_some() && !output.is_marked(tiling.tiles[tile].first())
    };
    (0..tiling.tiles.len()).map(is_sound).collect()
}

/// A board is 768 px wide while its cells stay roomy, and grows up to 2048 px for more cells or
/// for its labels. Cells that would be mostly outline get too small for one, unless that is all
/// they have.
fn auto_cell(side: u32, style: &Style, labels: Option<&Labels>) -> u32 {
    let largest = 2048 / side;
    let for_labels = labels.map(Labels::comfortable_cell).filter(|&cell| cell <= largest);
    match (768 / side).max(largest.min(16)) {
        ..8 if style.palette == Palette::Outline => MIN_OUTLINED_CELL,
        4..8 => 3,
        cell => cell.clamp(1, 160).max(for_labels.unwrap_or(0)),
    }
}

/// Says so if cells of this size make a poor picture of a board with `side` cells.
fn cell_warning(cell: u32, side: u32, style: &Style) -> Option<String> {
    match style.scale {
        _ if style.palette == Palette::Outline && cell < MIN_OUTLINED_CELL => Some(format!(
            "the cells are too small for outlines: use --cell {MIN_OUTLINED_CELL} or more, or \
             --crop"
        )),
        Scale::Size(size) if cell < 3 && side > 64 && 3 * cell * side < 2 * size => Some(format!(
            "cells are whole pixels, so the board takes only {} px of --size {size}: use --cell \
             {cell} or {} for a picture that fits it",
            cell * side,
            cell + 1
        )),
        _ => None,
    }
}

/// For screen readers.
fn describe(board: &Board) -> String {
    let Board { tiling, window, timeline, .. } = board;
    let mut text = format!("A board of {}×{} cells", tiling.rows(), tiling.cols());
    if let Some(Cell { row, col }) = tiling.hole() {
        text += &format!(" with a hole in row {row}, column {col}");
    }
    text += &match timeline.captions.len() {
        1 => format!(", showing {}.", captions::tiles(timeline.tiles_shown())),
        frames => format!(", tiled in {frames} steps."),
    };
    if *window != tiling.grid.region() {
        text += &format!(" Only {window} are drawn.");
    }
    if let Some(fault) = tiling.faults().first() {
        text += &format!(" Its first fault: {}.", text::tidy(&fault.message));
    }
    text
}
