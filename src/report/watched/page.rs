//! A page that replays a watched run, with the source line, the stack and the board in step.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup::passage;
use super::run::WatchedRun;
use super::told::{Watched, calls};
use crate::diagnose::headline::problem_name;
use crate::diagnose::recording::{Frame, Replay};
use crate::draw::figure::{Figure, Style};
use crate::draw::render::player_script;
use crate::error::Result;
use crate::report::text::printable;

const DELAY_MILLISECONDS: u32 = 700;
/// Of a longer file, the page has only the lines near those that run.
const NEAR_LINES: usize = 150;

impl WatchedRun {
    /// Writes the page. It opens at the finding, and stays there.
    ///
    /// # Errors
    /// If the style can't be drawn, or the writer fails.
    pub fn write_page(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        let (player, replay) = (player_script(), self.replay());
        let told = Watched::of(&replay);
        let picture = Figure::svg_of_replay(&replay, style)?;
        let stacks = Vec::from_iter((0..replay.steps.len()).map(|step| replay.stack(step)));
        let heading = match &told {
            Some(told) => told.heading(),
            None => format!("The run on {} is exact.", problem_name(self.recording.problem)),
        };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (heading) }
                    style {
                        (PreEscaped(include_str!("../../draw/render/player.css")))
                        (PreEscaped(include_str!("replay.css")))
                    }
                }
                body {
                    main data-delay=(DELAY_MILLISECONDS) data-stop=(replay.stop) {
                        header {
                            h1 { (heading) }
                            @for part in told.iter().flat_map(|it| it.passages()) { (passage(&part)) }
                        }
                        section #source tabindex="0" aria-label="Source" { (source(&replay, &stacks)) }
                        section #stack tabindex="0" aria-label="Stack" {
                            @for (step, stack) in stacks.iter().enumerate() {
                                div data-from=(step) data-to=(step + 1) style="display:none" {
                                    @for call in calls(stack) { p { (call) } }
                                }
                            }
                        }
                        div #figure { (PreEscaped(picture)) }
                        div #controls {
                            p { "This is the last step. To play the others, open this file in a browser." }
                        }
                        ol #steps hidden {
                            @for step in &replay.steps { li { (printable(&step.caption)) } }
                        }
                    }
                    script type="module" { (PreEscaped(include_str!("replay.js"))) }
                    script type="module" { (PreEscaped(player)) }
                }
            }
        };
        Ok(writeln!(writer, "{}", page.into_string())?)
    }
}

/// The files that run. Behind each line lies a mark for each step at which it is on the stack.
fn source(replay: &Replay, stacks: &[Vec<Frame>]) -> Markup {
    let mut marks: BTreeMap<(&str, usize), BTreeMap<usize, &str>> = BTreeMap::new();
    let is_wrong = replay.finding.is_some();
    for (step, stack) in stacks.iter().enumerate() {
        for (index, frame) in stack.iter().enumerate() {
            let class = match index {
                0 if is_wrong && step == replay.stop => "now wrong",
                0 => "now",
                _ => "caller",
            };
            marks.entry((&frame.file, frame.line)).or_default().entry(step).or_insert(class);
        }
    }
    let running = BTreeSet::from_iter(marks.keys().map(|&(file, _)| file));
    let files = replay.recording.trace.files.iter().filter(|it| running.contains(it.name.as_str()));
    let is_near = |file: &str, line: usize| {
        marks
            .range((file, line.saturating_sub(NEAR_LINES))..(file, line + NEAR_LINES))
            .next()
            .is_some()
    };
    html! {
        @for file in files {
            h2 { (printable(&file.name)) }
            @for (text, line) in file.text.lines().zip(1..).filter(|it| is_near(&file.name, it.1)) {
                div.line {
                    @for (step, class) in marks.get(&(&file.name, line)).into_iter().flatten() {
                        span class=(class) data-from=(step) data-to=(step + 1) style="display:none" {}
                    }
                    i { (line) } code { (printable(&text.replace('\t', "    "))) }
                }
            }
        }
    }
}
