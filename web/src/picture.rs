//! A figure as a file, and where things are in it.

use std::time::Duration;

use plot_tiles::{Figure, FileLayout, Format, FrameTiming, Place};
use serde_json::{Value, json};

use crate::advice::{Result, View};
use crate::settings::Settings;

/// A browser draws an SVG on the page's own thread, so larger boards are shown as PNG.
const VECTOR_SIDE: usize = 32;

/// Writes the file in the settings' `format`, or else their `step` for the screen.
pub fn write(
    figure: &Figure,
    settings: &Settings,
    view: View,
    file: &mut Vec<u8>,
) -> Result<Value> {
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
    if let Some(most) = settings.number("most-bytes")? {
        let estimate = figure.estimate(format, FileLayout::OneFile).bytes;
        if estimate > most as u64 {
            return Ok(json!({"estimate": estimate}));
        }
    }
    let warnings = match settings.number("step")? {
        Some(step) => figure.write_frame(frame(figure, step, settings.progress()), format, file)?,
        None => figure.write(format, file)?,
    };
    Ok(json!({
        "format": name,
        "size": figure.size(),
        "places": Value::from_iter(figure.places().iter().map(place)),
        "description": figure.description(),
        "steps": steps(figure),
        "warnings": Value::from_iter(figure.warnings().iter().chain(&warnings).map(|warning| view.word(warning))),
    }))
}

/// The frame that is so far on the way into a step, or into the last if there are fewer.
fn frame(figure: &Figure, step: usize, progress: f64) -> usize {
    let beats = figure.frame_timings();
    let step = step.min(beats[beats.len() - 1].step);
    let first = beats.partition_point(|beat| beat.step < step);
    let rest = beats.partition_point(|beat| beat.step <= step) - 1;
    first + (progress * (rest - first) as f64) as usize
}

fn steps(figure: &Figure) -> Value {
    let frames = Vec::from_iter(figure.frame_timings().iter().zip(figure.captions()));
    let step = |frames: &[(&FrameTiming, &String)]| {
        let moving = frames.iter().filter(|(beat, _)| !beat.is_keyframe);
        let glide: Duration = moving.map(|(beat, _)| beat.time).sum();
        json!({"caption": frames[0].1, "glide": glide.as_millis() as u64})
    };
    frames.split_inclusive(|(beat, _)| beat.is_keyframe).map(step).collect()
}

fn place(place: &Place) -> Value {
    let board = place.board.as_ref().map(|board| {
        let first = [board.first.row, board.first.col];
        json!({"bounds": board.bounds, "first": first, "rows": board.rows, "cols": board.cols})
    });
    json!({"bounds": place.bounds, "board": board})
}
