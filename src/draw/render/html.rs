//! Writes a self-contained HTML page that plays an animation.
//!
//! The page holds one SVG, in which each item is marked with the frames that show it, and a list of
//! the steps. `exported.js` shows, hides and moves the items, and `player.js` has the controls.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg;
use crate::draw::colour::hex;
use crate::draw::scene::{FrameRange, Rect, Scene, Timing};
use crate::error::{Diagnostic, Setting};

/// With more shapes than this, a browser takes seconds to load the page and to show each step.
const PLAYABLE_SHAPES: usize = 50_000;
/// The SVG may be too large to hold in memory, so the page is built with this in its place. A title
/// or a caption can't contain it, since their `<` is escaped.
const SVG_PLACEHOLDER: &str = "<svg/>";

/// Writes a page that plays `frames`. Returns warnings for the user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    writer: &mut impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let during = FrameRange::from_range(&frames);
    let steps = player_steps(scene, frames, timing);
    let page = page(scene, &steps, timing.player_delay).into_string();
    let (before_svg, after_svg) = page.split_once(SVG_PLACEHOLDER).unwrap_or_default();
    writer.write_all(before_svg.as_bytes())?;
    // The player shows the captions as text of its own.
    let shape_count = svg::write_frames(scene, during, timing, writer)?;
    writeln!(writer, "{after_svg}")?;
    Ok(slow_page_warning(shape_count).into_iter().collect())
}

/// Returns a warning if the page has too many shapes to play smoothly.
fn slow_page_warning(shape_count: usize) -> Option<Diagnostic> {
    if shape_count <= PLAYABLE_SHAPES {
        return None;
    }
    let cause = format!(
        "the player has {shape_count} shapes, and browsers get slow past {PLAYABLE_SHAPES}"
    );
    let warning = Diagnostic::new(cause)
        .or_set(Setting::Output, "write a GIF")
        .or_set(Setting::Crop, "draw a crop");
    Some(warning)
}

/// A place at which the player can stop.
struct PlayerStep<'a> {
    caption: &'a str,
    /// The step's keyframe, counted from the file's first frame.
    frame: usize,
    /// The time of the frames of motion that lead to the keyframe.
    transition: Duration,
    reading_time: Option<Duration>,
}

impl PlayerStep<'_> {
    /// Returns `None` for a step without motion.
    fn transition_milliseconds(&self) -> Option<u128> {
        if self.transition.is_zero() { None } else { Some(self.transition.as_millis()) }
    }
}

/// Returns a step for each keyframe, and one for the last frame even if that is no keyframe.
fn player_steps<'a>(
    scene: &'a Scene,
    frames: Range<usize>,
    timing: &Timing,
) -> Vec<PlayerStep<'a>> {
    let mut steps = Vec::new();
    let mut transition = Duration::ZERO;
    for frame in frames.clone() {
        let frame_timing = timing.frames[frame];
        if frame_timing.is_keyframe || frame + 1 == frames.end {
            let caption = &scene.captions[frame];
            let reading_time = frame_timing.reading_time;
            steps.push(PlayerStep {
                caption,
                frame: frame - frames.start,
                transition,
                reading_time,
            });
            transition = Duration::ZERO;
        } else {
            transition += frame_timing.time;
        }
    }
    steps
}

/// Returns the page's script, with the player pasted in place of its import.
pub(crate) fn player_script() -> String {
    const IMPORT: &str = r#"import { Player } from "./player.js";"#;
    include_str!("exported.js").replace(IMPORT, include_str!("player.js"))
}

/// Lists each panel's left, top, width and height for the script, as in `0 0 90 80,90 0 40 80`.
fn panels_attribute(panels: &[Rect]) -> Option<String> {
    if panels.is_empty() {
        return None;
    }
    let boxes: Vec<String> = panels
        .iter()
        .map(|panel| format!("{} {} {} {}", panel.left, panel.top, panel.width(), panel.height()))
        .collect();
    Some(boxes.join(","))
}

/// Returns the whole page, with [`SVG_PLACEHOLDER`] in place of the picture.
fn page(scene: &Scene, steps: &[PlayerStep], delay: Duration) -> Markup {
    let panels = panels_attribute(&scene.panels);
    // An empty language leaves a screen reader with its user's own.
    let caption_language = if scene.has_own_captions { "" } else { "en" };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (scene.title) }
                style {
                    // The page has a background even if the figure is transparent.
                    ":root { --ink: " (hex(scene.ink)) "; --paper: " (hex(scene.paper)) "; }\n"
                    (PreEscaped(include_str!("player.css")))
                    (PreEscaped(include_str!("exported.css")))
                }
            }
            body {
                main data-delay=(delay.as_millis().max(1)) {
                    div #figure data-panels=[panels] { (PreEscaped(SVG_PLACEHOLDER)) }
                    // The script replaces this, so it shows only where scripts don't run.
                    div #controls {
                        @if let Some(last) = steps.last() {
                            p lang=(caption_language) dir="auto" { (last.caption) }
                        }
                        p {
                            "This is the last step. To play the others, save this file and open "
                            "it in a browser."
                        }
                    }
                    ol #steps hidden lang=(caption_language) {
                        @for step in steps {
                            li data-frame=(step.frame)
                                data-glide=[step.transition_milliseconds()]
                                data-rest=[step.reading_time.map(|time| time.as_millis())] {
                                (step.caption)
                            }
                            "\n"
                        }
                    }
                }
                script type="module" { (PreEscaped(player_script())) }
            }
        }
    }
}
