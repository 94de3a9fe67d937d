//! A page with a player. Each item is in it once, with the frames in which it shows.

use std::io::{self, Write};
use std::ops::Range;

use html_escape::encode_text;

use super::pace::Pace;
use crate::scene::{Life, Scene};

/// With more items than this, a browser takes seconds to load the page and to show each step.
const PLAYABLE_ITEMS: usize = 50_000;

/// Returns warnings for the user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: &mut impl Write,
) -> io::Result<Vec<String>> {
    let during = Life::of(&frames);
    // The template's slots are filled one by one, so that no text can pass for a slot.
    for (index, part) in include_str!("player.html").split("@@").enumerate() {
        match part {
            _ if index % 2 == 0 => write!(writer, "{part}")?,
            "title" => write!(writer, "{}", encode_text(&scene.title))?,
            "colours" => write!(writer, "{}", colours(scene))?,
            "style" => write!(writer, "{}", include_str!("player.css"))?,
            "script" => write!(writer, "{}", include_str!("player.js"))?,
            "pace" => {
                let [delay, last] = [false, true].map(|is_last| pace.milliseconds(is_last));
                write!(writer, "delay: {delay}, rest: {}", last - delay)?;
            }
            "captions" => {
                for caption in &scene.captions[frames.clone()] {
                    writeln!(writer, "<li>{}</li>", encode_text(caption))?;
                }
            }
            _ => super::svg::write(scene, scene.uncaptioned, during, &scene.description, writer)?,
        }
    }

    let mut items = 0;
    scene.walk(scene.uncaptioned, during, |_, _| items += 1);
    Ok(Vec::from_iter((items > PLAYABLE_ITEMS).then(|| {
        format!(
            "the player has {items} shapes, and browsers get slow past {PLAYABLE_ITEMS}: write a \
             GIF, or use a smaller board or a crop"
        )
    })))
}

/// The text around a figure needs a ground, even if the figure has none.
fn colours(scene: &Scene) -> String {
    let css = |[red, green, blue]: [u8; 3]| format!("rgb({red} {green} {blue})");
    format!("--ink: {}; --paper: {};", css(scene.ink), css(scene.paper))
}
