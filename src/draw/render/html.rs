//! A page with a player. Each item is in it once, with the frames in which it shows.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::svg;
use crate::draw::scene::{FrameRange, Scene, Timing};
use crate::error::{Diagnostic, Setting};

/// With more items than this, a browser takes seconds to load the page and to show each step.
const PLAYABLE_ITEMS: usize = 50_000;
/// Where the picture goes, which may be too large to hold. Escaped text can't contain this.
const PICTURE: &str = "<svg/>";

/// Returns warnings for the user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    writer: &mut impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let during = FrameRange::from_range(&frames);
    let page = page(scene, &steps(scene, frames, timing), timing.player_delay).into_string();
    let (before, after) = page.split_once(PICTURE).unwrap_or_default();
    writer.write_all(before.as_bytes())?;
    svg::write(scene, scene.uncaptioned, during, &scene.description, writer)?;
    writeln!(writer, "{after}")?;

    let mut items = 0;
    scene.walk(scene.uncaptioned, during, |_, _| items += 1);
    Ok(Vec::from_iter((items > PLAYABLE_ITEMS).then(|| {
        Diagnostic::new(format!(
            "the player has {items} shapes, and browsers get slow past {PLAYABLE_ITEMS}"
        ))
        .or_set(Setting::Output, "write a GIF")
        .or_set(Setting::Crop, "draw a crop")
    })))
}

struct Step<'a> {
    caption: &'a str,
    /// The frame at which it rests, counted from the file's first.
    frame: usize,
    /// The time of the frames that lead to that one.
    glide: Duration,
}

fn steps<'a>(scene: &'a Scene, frames: Range<usize>, timing: &Timing) -> Vec<Step<'a>> {
    let (mut steps, mut glide) = (Vec::new(), Duration::ZERO);
    for frame in frames.clone() {
        let beat = timing.frames[frame];
        if beat.is_keyframe || frame + 1 == frames.end {
            let (caption, glide) = (&scene.captions[frame], std::mem::take(&mut glide));
            steps.push(Step { caption, frame: frame - frames.start, glide });
        } else {
            glide += beat.time;
        }
    }
    steps
}

/// The script of a page with a player, as one module.
pub(crate) fn player_script() -> String {
    const IMPORT: &str = r#"import { Player } from "./player.js";"#;
    include_str!("exported.js").replace(IMPORT, include_str!("player.js"))
}

fn page(scene: &Scene, steps: &[Step], delay: Duration) -> Markup {
    let script = player_script();
    // The text around a figure needs a ground, even if the figure has none.
    let [ink, paper] = [scene.ink, scene.paper].map(svg::hex);
    let panels =
        Vec::from_iter(scene.panels.iter().map(|panel| {
            format!("{} {} {} {}", panel.left, panel.top, panel.width(), panel.height())
        }));
    let panels = (!panels.is_empty()).then(|| panels.join(","));
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (scene.title) }
                style {
                    ":root { --ink: " (ink) "; --paper: " (paper) "; }\n"
                    (PreEscaped(include_str!("player.css")))
                    (PreEscaped(include_str!("exported.css")))
                }
            }
            body {
                main data-delay=(delay.as_millis().max(1)) {
                    div #figure data-panels=[panels] { (PreEscaped(PICTURE)) }
                    // This stays where scripts don't run.
                    div #controls {
                        @if let Some(last) = steps.last() { p { (last.caption) } }
                        p {
                            "This is the last step. To play the others, save this file and open "
                            "it in a browser."
                        }
                    }
                    ol #steps hidden {
                        @for Step { caption, frame, glide } in steps {
                            @let glide = (!glide.is_zero()).then_some(glide.as_millis());
                            li data-frame=(frame) data-glide=[glide] { (caption) } "\n"
                        }
                    }
                }
                script type="module" { (PreEscaped(script)) }
            }
        }
    }
}
