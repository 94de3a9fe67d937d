//! A page with a player. Each item is in it once, with the frames in which it shows.

use std::io::{self, Write};
use std::ops::Range;

use svg::node::Text;

use super::pace::Pace;
use crate::scene::{Life, Scene};

pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: &mut impl Write,
) -> io::Result<()> {
    // The template's slots are filled one by one, so that no text can pass for a slot.
    for (index, part) in include_str!("player.html").split("@@").enumerate() {
        match part {
            _ if index % 2 == 0 => write!(writer, "{part}")?,
            "title" => write!(writer, "{}", Text::new(&scene.title))?,
            "delay" => write!(writer, "{}", pace.milliseconds(false))?,
            "hold" => write!(writer, "{}", pace.milliseconds(true))?,
            "captions" => {
                let mut captions = scene.captions[frames.clone()].iter();
                captions
                    .try_for_each(|caption| writeln!(writer, "<li>{}</li>", Text::new(caption)))?;
            }
            _ => {
                let during = Life { from: frames.start, to: frames.end };
                super::svg::write(scene, scene.uncaptioned, during, &scene.description, writer)?;
            }
        }
    }
    Ok(())
}
