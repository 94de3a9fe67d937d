//! Parsing the values of flags: numbers, cells, ranges, lengths, colours and fonts.
//!
//! clap prints a parser's error after the flag and the bad value, so each error only says what to
//! give instead.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use plot_tiles::{Cell, Distance, Font, Length, Problem, Scale};

/// The units for lengths in print, and how many of each make an inch.
const UNITS_PER_INCH: [(&str, f64); 4] = [("cm", 2.54), ("mm", 25.4), ("in", 1.0), ("pt", 72.0)];
/// The lengths that are accepted: from a point to the widest page that a PDF may have.
const ALLOWED_INCHES: RangeInclusive<f64> = 1.0 / 72.0..=200.0;

/// Returns a parser for one of some names, which the help and the completions then list.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let names = choices.map(|(name, _)| name);
    PossibleValuesParser::new(names).try_map(move |given| {
        let choice = choices.iter().find(|(name, _)| *name == given);
        choice.map(|(_, value)| *value).ok_or("unknown name")
    })
}

/// Returns the name that [`one_of`] parsed a value from.
pub fn name_in<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> &'static str {
    let choice = choices.iter().find(|(_, choice)| *choice == value);
    choice.expect("the value was parsed from these choices").0
}

/// Parses the n of a 2^n × 2^n board.
pub fn parse_order(text: &str) -> Result<u32, String> {
    let n = text.parse().map_err(|_| "n is a whole number from 1 to 12, and the side is 2^n")?;
    // The library knows the range, and every board has this cell.
    Problem::new(n, Cell::new(0, 0)).map_err(|error| error.to_string())?;
    Ok(n)
}

/// Parses `1,2`.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    const ADVICE: &str = "give a row and a column, counted from 0, such as 1,2";

    let (row, col) = text.split_once(',').ok_or(ADVICE)?;
    let row = row.trim().parse().map_err(|_| ADVICE)?;
    let col = col.trim().parse().map_err(|_| ADVICE)?;
    Ok(Cell::new(row, col))
}

/// Parses `0,4:3,7`.
pub fn parse_corners(text: &str) -> Result<[Cell; 2], &'static str> {
    const ADVICE: &str = "give the first and the last cell, such as 0,4:3,7";

    let (first, last) = text.split_once(':').ok_or(ADVICE)?;
    let first = parse_cell(first).map_err(|_| ADVICE)?;
    let last = parse_cell(last).map_err(|_| ADVICE)?;
    Ok([first, last])
}

/// Parses `2-5`, or `4` alone. A falling range is refused.
pub fn parse_range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let first = first.trim().parse().ok()?;
    let last = last.trim().parse().ok()?;
    if first <= last { Some(first..=last) } else { None }
}

pub fn parse_lines(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    match parse_range(text) {
        Some(lines) if *lines.start() > 0 => Ok(lines),
        _ => Err("give the first and the last line, counted from 1, such as 3-10"),
    }
}

/// Parses a number of recursion levels, or `all`.
pub fn parse_levels(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        return Ok(usize::MAX);
    }
    text.parse().map_err(|_| "give a number of levels, or `all`")
}

/// Parses `2.5` or `2.5s`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    const ADVICE: &str = "give a number of seconds above 0, such as 2.5";

    let seconds = text.trim_end_matches('s').parse().map_err(|_| ADVICE)?;
    match Duration::try_from_secs_f64(seconds) {
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err(ADVICE),
    }
}

/// Parses `40`, `40px` or `1.5 cm`. Zero needs no unit, and may have any.
fn parse_distance(text: &str) -> Option<Distance> {
    let text = text.to_ascii_lowercase();
    for (unit, per_inch) in UNITS_PER_INCH {
        let Some(number) = text.strip_suffix(unit) else { continue };
        let inches = number.trim().parse::<f64>().ok()? / per_inch;
        return if inches == 0.0 {
            Some(Distance::Pixels(0))
        } else if ALLOWED_INCHES.contains(&inches) {
            Some(Distance::InPrint(Length::from_inches(inches)))
        } else {
            None
        };
    }
    text.trim_end_matches("px").parse().ok().map(Distance::Pixels)
}

pub fn parse_margin(text: &str) -> Result<Distance, &'static str> {
    parse_distance(text)
        .ok_or("give whole pixels, or a length in cm, mm, in or pt from 1pt to 200in, such as 5mm")
}

/// Parses a distance above zero.
fn parse_extent(text: &str) -> Result<Distance, &'static str> {
    match parse_distance(text) {
        None | Some(Distance::Pixels(0)) => Err(
            "give whole pixels from 1, or a length in cm, mm, in or pt from 1pt to 200in, such as \
             12cm",
        ),
        Some(distance) => Ok(distance),
    }
}

pub fn parse_cell_size(text: &str) -> Result<Scale, &'static str> {
    Ok(match parse_extent(text)? {
        Distance::Pixels(pixels) => Scale::Cell(pixels),
        Distance::InPrint(length) => Scale::PrintCell(length),
    })
}

/// Parses a width such as `480` or `12cm`, or a canvas such as `1920x1080`.
pub fn parse_size(text: &str) -> Result<Scale, &'static str> {
    // In upper case, the x of `px` is not taken for the one between a width and a height.
    let text = text.to_ascii_lowercase().replace("px", "PX");
    if let Some((width, height)) = text.split_once(['x', '×']) {
        return parse_canvas(width.trim(), height.trim()).ok_or(
            "give a width and a height, both in pixels or both in print, such as 1920x1080 or \
             16x9cm",
        );
    }
    Ok(match parse_extent(&text)? {
        Distance::Pixels(pixels) => Scale::Size(pixels),
        Distance::InPrint(length) => Scale::PrintWidth(length),
    })
}

/// Parses the halves of `16x9cm`. A width without a unit has that of the height.
fn parse_canvas(width: &str, height: &str) -> Option<Scale> {
    let mut width = width.to_owned();
    if !width.ends_with(char::is_alphabetic) {
        width += height.trim_start_matches(|character: char| !character.is_alphabetic());
    }
    match (parse_extent(&width).ok()?, parse_extent(height).ok()?) {
        (Distance::Pixels(width), Distance::Pixels(height)) => Some(Scale::Canvas(width, height)),
        (Distance::InPrint(width), Distance::InPrint(height)) => {
            Some(Scale::PrintCanvas(width, height))
        }
        _ => None,
    }
}

/// Parses a CSS colour. The `#` may be left out, since a shell takes it for a comment's start.
pub fn parse_colour(text: &str) -> Result<[u8; 3], &'static str> {
    match csscolorparser::parse(text.trim()).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, u8::MAX]) => Ok([red, green, blue]),
        _ => Err("give an opaque colour by its CSS name or in hex, such as teal or 1b9e77"),
    }
}

/// The value of `--background`.
#[derive(Clone, Copy)]
pub enum Background {
    Transparent,
    Colour([u8; 3]),
}

pub fn parse_background(text: &str) -> Result<Background, &'static str> {
    match text {
        "none" | "transparent" => Ok(Background::Transparent),
        _ => parse_colour(text).map(Background::Colour),
    }
}

/// The value of `--font`. The path is kept so that no output overwrites the file.
#[derive(Clone)]
pub struct FontArg {
    pub path: PathBuf,
    pub font: Font,
}

/// Loads the font at a path.
pub fn parse_font(path: &str) -> Result<FontArg, String> {
    if !Path::new(path).is_file() {
        return Err("there is no such file: give the path of a .ttf, .otf or .ttc file".into());
    }
    let bytes = std::fs::read(path).map_err(|error| format!("can't read it: {error}"))?;
    let font = Font::new(bytes).map_err(|error| error.to_string())?;
    Ok(FontArg { path: path.into(), font })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_rises_or_is_one_number() {
        assert_eq!(parse_range("2-5"), Some(2..=5));
        assert_eq!(parse_range("4"), Some(4..=4));
        assert_eq!(parse_range::<u16>("5-2"), None);
        assert!(parse_lines("0-3").is_err());
    }

    #[test]
    fn seconds_are_above_zero() {
        assert_eq!(parse_seconds("2.5s"), Ok(Duration::from_millis(2500)));
        for bad in ["0", "-1", "nan", "inf", "1min"] {
            assert!(parse_seconds(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn each_unit_has_its_length() {
        let inch = Distance::InPrint(Length::from_inches(1.0));
        for text in ["1in", "2.54cm", "25.4 MM", "72pt"] {
            assert_eq!(parse_distance(text), Some(inch), "{text}");
        }
        assert_eq!(parse_distance("0cm"), Some(Distance::Pixels(0)));
        assert_eq!(parse_distance("201in"), None);
    }

    #[test]
    fn a_size_is_a_width_or_a_canvas() {
        assert_eq!(parse_size("480px"), Ok(Scale::Size(480)));
        assert_eq!(parse_size("640pxx480px"), Ok(Scale::Canvas(640, 480)));
        let canvas = Scale::PrintCanvas(Length::from_inches(4.0), Length::from_inches(3.0));
        assert_eq!(parse_size("4×3in"), Ok(canvas));
        for bad in ["0", "640x0", "640pxx3in", "x"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }
}
