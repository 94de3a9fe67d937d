//! The page that replays a watched run, with the source line, the stack and the board in step.
//!
//! The player shows an element in the frames from its `data-from` up to its `data-to`. It does that
//! for the board's SVG, and here for the marks on the source and for the stacks as well.

use std::collections::BTreeMap;
use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup;
use crate::diagnose::{Diagnosis, Replay, StackFrame, Tone, problem_name};
use crate::draw::figure::{Animation, Figure, Style};
use crate::draw::render::player_script;
use crate::error::Result;
use crate::report::figures::{STEP_DELAY, require_replay};
use crate::report::text::{describe_stack, printable};

/// Of a longer file, the page has only the lines within this distance of one that runs.
const NEAR_LINES: usize = 150;

impl Diagnosis {
    /// Writes the page that replays its recording. The page opens where the run goes wrong.
    ///
    /// # Errors
    /// If there is no recording, the style can't be drawn, or the writer fails.
    pub fn write_replay(&self, style: &Style, mut writer: impl Write) -> Result<()> {
        let replay = require_replay(self)?;
        let animation = Animation { captions: true, ..Animation::default() };
        let board =
            Figure::replay_frames(&replay, replay.frames(), style, animation)?.player_svg()?;
        let stacks: Vec<Vec<StackFrame>> =
            replay.frames().map(|frame| replay.stack(frame)).collect();
        let heading = match self.watched_heading() {
            Some(heading) => printable(&heading),
            None => format!("The run on {} is exact.", problem_name(replay.recording.problem)),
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
                    main data-delay=(STEP_DELAY.as_millis()) data-stop=(replay.stop) {
                        header {
                            h1 { (heading) }
                            @for paragraph in self.watched_paragraphs() {
                                @if paragraph.tone != Tone::Heading { p { (markup::prose(&paragraph.text)) } }
                                (markup::source(&paragraph))
                            }
                        }
                        section #source tabindex="0" aria-label="Source" { (source(&replay, &stacks)) }
                        section #stack tabindex="0" aria-label="Stack" {
                            @for (frame, stack) in stacks.iter().enumerate() {
                                div data-from=(frame) data-to=(frame + 1) style="display:none" {
                                    @for call in describe_stack(stack) { p { (call) } }
                                }
                            }
                        }
                        div #figure { (PreEscaped(board)) }
                        div #controls {
                            p { "This is the last step. To play the others, open this file in a browser." }
                        }
                        ol #steps hidden {
                            @for frame in replay.frames() { li { (printable(&replay.caption(frame))) } }
                        }
                    }
                    script type="module" { (PreEscaped(include_str!("replay.js"))) }
                    script type="module" { (PreEscaped(player_script())) }
                }
            }
        };
        Ok(writeln!(writer, "{}", page.into_string())?)
    }
}

/// For each line of a file that is ever on the stack, its class in each frame in which it is.
type LineMarks = BTreeMap<usize, BTreeMap<usize, &'static str>>;

/// Sets the files that run. Behind each line lies a mark for each frame in which it is on the stack.
fn source(replay: &Replay, stacks: &[Vec<StackFrame>]) -> Markup {
    let mut marks_by_file: BTreeMap<&str, LineMarks> = BTreeMap::new();
    for (frame, stack) in stacks.iter().enumerate() {
        let is_wrong = frame == replay.stop && replay.wrong_step().is_some();
        for (depth, call) in stack.iter().enumerate() {
            let class = match depth {
                0 if is_wrong => "now wrong",
                0 => "now",
                _ => "caller",
            };
            // A line may be on the stack several times, and then its innermost call counts.
            let line_marks =
                marks_by_file.entry(&call.file).or_default().entry(call.line).or_default();
            line_marks.entry(frame).or_insert(class);
        }
    }
    html! {
        @for file in &replay.recording.trace.files {
            @if let Some(marks) = marks_by_file.get(file.name.as_str()) {
                h2 { (printable(&file.name)) }
                (source_lines(&file.text, marks))
            }
        }
    }
}

fn source_lines(text: &str, marks: &LineMarks) -> Markup {
    let is_near = |number: usize| {
        marks.range(number.saturating_sub(NEAR_LINES)..number + NEAR_LINES).next().is_some()
    };
    html! {
        @for (number, line) in (1..).zip(text.lines()).filter(|&(number, _)| is_near(number)) {
            div.line {
                @for (frame, class) in marks.get(&number).into_iter().flatten() {
                    span class=(class) data-from=(frame) data-to=(frame + 1) style="display:none" {}
                }
                i { (number) }
                code { (printable(&line.replace('\t', "    "))) }
            }
        }
    }
}
