//! A figure as a file, and where things are in it.

use plot_tiles::{Figure, Format, Place};
use serde_json::{Value, json};

use crate::settings::{Result, Settings};

/// A browser draws an SVG on the page's own thread, so larger boards are shown as PNG.
const VECTOR_SIDE: usize = 32;

/// Writes the file in the settings' `format`, or else their `frame` for the screen.
pub fn write(figure: &Figure, settings: &Settings, file: &mut Vec<u8>) -> Result<Value> {
    let mut boards = figure.places().iter().filter_map(|place| place.board.as_ref());
    let is_large = boards.any(|board| board.rows.max(board.cols) > VECTOR_SIDE);
    let name = settings.text("format").unwrap_or(if is_large { "png" } else { "svg" });
    let format = match name {
        "png" => Format::Png,
        "pdf" => Format::Pdf,
        "gif" => Format::Gif,
        "html" => Format::Html,
        _ => Format::Svg,
    };
    let warnings = match settings.number("frame")? {
        Some(frame) => figure.write_frame(frame.min(figure.frames() - 1), format, file)?,
        None => figure.write(format, file)?,
    };
    Ok(json!({
        "format": name,
        "size": figure.size(),
        "places": Value::from_iter(figure.places().iter().map(place)),
        "description": figure.description(),
        "captions": figure.captions(),
        "warnings": ([figure.warnings(), &warnings].concat()),
    }))
}

fn place(place: &Place) -> Value {
    let board = place.board.as_ref().map(|board| {
        let first = [board.first.row, board.first.col];
        json!({"bounds": board.bounds, "first": first, "rows": board.rows, "cols": board.cols})
    });
    json!({"bounds": place.bounds, "board": board})
}
