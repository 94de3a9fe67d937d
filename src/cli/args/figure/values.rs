//! Reading the values of those flags: lengths, colours, corners, levels and fonts.

use std::path::Path;

use plot_tiles::{Cell, Distance, Font, Length, Scale};

use crate::args::cell;

const PER_INCH: [(&str, f64); 4] = [("cm", 2.54), ("mm", 25.4), ("in", 1.0), ("pt", 72.0)];
/// From a point to the widest page that a PDF may have.
const INCHES: std::ops::RangeInclusive<f64> = 1.0 / 72.0..=200.0;

#[derive(Clone, Copy)]
pub enum Background {
    None,
    Colour([u8; 3]),
}

/// `40`, `40px` or `1.5 cm`. Zero needs no unit, and may have any.
fn distance(text: &str) -> Option<Distance> {
    let text = text.to_ascii_lowercase();
    let inches =
        |(unit, per_inch)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? / per_inch);
    match PER_INCH.into_iter().find_map(inches) {
        Some(0.0) => Some(Distance::Pixels(0)),
        Some(inches) => {
            INCHES.contains(&inches).then(|| Distance::InPrint(Length::from_inches(inches)))
        }
        None => text.trim_end_matches("px").parse().ok().map(Distance::Pixels),
    }
}

pub fn margin(text: &str) -> Result<Distance, &'static str> {
    distance(text)
        .ok_or("give whole pixels, or a length in cm, mm, in or pt from 1pt to 200in, such as 5mm")
}

pub fn size(text: &str) -> Result<Scale, &'static str> {
    // The x of `px` parts nothing.
    let text = text.to_ascii_lowercase().replace("px", "PX");
    match text.split_once(['x', '×']) {
        Some((width, height)) => canvas(width.trim(), height.trim()).ok_or(
            "give a width and a height, both in pixels or both in print, such as 1920x1080 or 16x9cm",
        ),
        None => scale(&text, Scale::Size, Scale::PrintWidth),
    }
}

/// A width without a unit has that of the height.
fn canvas(width: &str, height: &str) -> Option<Scale> {
    let unit = height.trim_start_matches(|c: char| !c.is_alphabetic());
    let unit = if width.ends_with(char::is_alphabetic) { "" } else { unit };
    match (distance(&format!("{width}{unit}"))?, distance(height)?) {
        (Distance::Pixels(width @ 1..), Distance::Pixels(height @ 1..)) => {
            Some(Scale::Canvas(width, height))
        }
        (Distance::InPrint(width), Distance::InPrint(height)) => {
            Some(Scale::PrintCanvas(width, height))
        }
        _ => None,
    }
}

pub fn font(path: &str) -> Result<Font, String> {
    if !Path::new(path).is_file() {
        return Err("there is no such file: give the path of a .ttf, .otf or .ttc file".into());
    }
    let file = std::fs::read(path).map_err(|error| format!("can't read it: {error}"))?;
    Font::new(file).map_err(|error| error.to_string())
}

pub fn cell_size(text: &str) -> Result<Scale, &'static str> {
    scale(text, Scale::Cell, Scale::PrintCell)
}

fn scale(
    text: &str,
    on_screen: fn(u32) -> Scale,
    in_print: fn(Length) -> Scale,
) -> Result<Scale, &'static str> {
    match distance(text) {
        Some(Distance::Pixels(pixels @ 1..)) => Ok(on_screen(pixels)),
        Some(Distance::InPrint(length)) => Ok(in_print(length)),
        _ => Err("give whole pixels from 1, or a length in cm, mm, in or pt from 1pt to 200in, \
                  such as 12cm"),
    }
}

/// A number of recursion levels.
pub fn levels(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "give a number of levels, or `all`")
    }
}

pub fn corners(text: &str) -> Result<[Cell; 2], &'static str> {
    let corners =
        text.split_once(':').and_then(|(first, last)| Some([cell(first).ok()?, cell(last).ok()?]));
    corners.ok_or("give the first and the last cell, such as 0,4:3,7")
}

pub fn background(text: &str) -> Result<Background, &'static str> {
    match text {
        "none" | "transparent" => Ok(Background::None),
        _ => colour(text).map(Background::Colour),
    }
}

/// A shell takes a word that starts with `#` for a comment, so that may be left out.
pub fn colour(text: &str) -> Result<[u8; 3], &'static str> {
    let parsed = csscolorparser::parse(text.trim());
    match parsed.map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok([red, green, blue]),
        _ => Err("give an opaque colour by its CSS name or in hex, such as teal or 1b9e77"),
    }
}
