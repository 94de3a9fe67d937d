//! A figure as a file, and where things are in it.

use std::time::Duration;

use plot_tiles::{Figure, FileLayout, Format, Place};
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
        Some(step) => {
            figure.write_frame(frame_at(figure, step, settings.progress()), format, file)?
        }
        None => figure.write(format, file)?,
    };
    let places: Vec<Value> = figure.places().iter().map(place).collect();
    let warnings: Vec<String> =
        figure.warnings().iter().chain(&warnings).map(|warning| view.word(warning)).collect();
    Ok(json!({
        "format": name,
        "size": figure.size(),
        "places": places,
        "description": figure.description(),
        "steps": steps(figure),
        "warnings": warnings,
    }))
}

/// Returns the frame that is so far on the way into a step, or into the last if there are fewer.
fn frame_at(figure: &Figure, step: usize, progress: f64) -> usize {
    let timings = figure.frame_timings();
    let step = step.min(timings[timings.len() - 1].step);
    let first = timings.partition_point(|timing| timing.step < step);
    let keyframe = timings.partition_point(|timing| timing.step <= step) - 1;
    first + (progress * (keyframe - first) as f64) as usize
}

/// Returns each step's caption, and the milliseconds of the motion into it and of its rest.
fn steps(figure: &Figure) -> Value {
    let mut steps = Vec::new();
    let mut motion = Duration::ZERO;
    let mut caption = None;
    for (timing, own_caption) in figure.frame_timings().iter().zip(figure.captions()) {
        caption.get_or_insert(own_caption);
        if timing.is_keyframe {
            steps.push(json!({
                "caption": caption.take(),
                "glide": motion.as_millis() as u64,
                "rest": timing.reading_time.map(|time| time.as_millis() as u64),
            }));
            motion = Duration::ZERO;
        } else {
            motion += timing.time;
        }
    }
    steps.into()
}

fn place(place: &Place) -> Value {
    let board = place.board.as_ref().map(|board| {
        let first = [board.first.row, board.first.col];
        json!({"bounds": board.bounds, "first": first, "rows": board.rows, "cols": board.cols})
    });
    json!({"bounds": place.bounds, "board": board})
}
