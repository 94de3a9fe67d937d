//! The page that replays a watched run, with the source line, the stack and the board in step.
//!
//! The player shows an element in the frames from its `data-from` up to its `data-to`. It does that
//! for the board's SVG, and here for the marks on the source and for the stacks as well.

use std::collections::BTreeMap;
use std::io::Write;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::markup;
use crate::diagnose::{Diagnosis, Paragraph, QuotedLine, Replay, StackFrame, Tone, problem_name};
use crate::draw::colour::{Theme, hex};
use crate::draw::figure::{Animation, Figure, Style};
use crate::draw::render::player_script;
use crate::error::Result;
use crate::report::figures::{STEP_DELAY, recorded_marks, require_replay};
use crate::report::text::{describe_stack, printable, source_line};

/// Of a longer file, the page has only the lines within this distance of one that runs or is quoted.
const NEAR_LINES: usize = 150;

impl Diagnosis {
    /// Writes the page that replays its recording. It opens on the step where the run goes wrong,
    /// with the line that is likeliest to need the edit in view.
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
        let heading = self.watched_heading().unwrap_or_else(|| {
            format!("The run on {} is exact.", problem_name(replay.recording.problem))
        });
        let paragraphs = self.watched_paragraphs();
        let quotes: Vec<&QuotedLine> =
            paragraphs.iter().flat_map(|paragraph| &paragraph.source).collect();
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (printable(&heading).replace('`', "")) }
                    style {
                        (PreEscaped(include_str!("../../draw/render/player.css")))
                        (PreEscaped(include_str!("replay.css")))
                    }
                }
                body {
                    main data-delay=(STEP_DELAY.as_millis()) data-stop=(replay.stop) {
                        div #stage {
                            h1 { (markup::prose(&heading)) }
                            div #figure { (PreEscaped(board)) }
                            (key(&replay, &style.theme))
                            section #source tabindex="0" aria-label="Source" {
                                (source(&replay, &stacks, &quotes))
                            }
                            div #controls {
                                p { "This is the last step. To play the others, open this file in a browser." }
                            }
                        }
                        div #quotes { (explanation(&replay, &paragraphs)) }
                        section #stack tabindex="0" aria-label="Stack" {
                            @for (frame, stack) in stacks.iter().enumerate() {
                                div data-from=(frame) data-to=(frame + 1) style="display:none" {
                                    @for call in describe_stack(stack) { p { (call) } }
                                }
                            }
                        }
                        ol #steps hidden {
                            @for frame in replay.frames() { li { (markup::prose(&replay.caption(frame))) } }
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

/// Sets what was found, with each quoted line as a link to its place in the source.
fn explanation(replay: &Replay, paragraphs: &[Paragraph]) -> Markup {
    html! {
        @for paragraph in paragraphs {
            @if paragraph.tone != Tone::Heading { p { (markup::prose(&paragraph.text)) } }
            @for quote in &paragraph.source {
                p {
                    a href={ "#" (line_id(replay, &quote.file, quote.line)) } {
                        (printable(&quote.file)) ":" (quote.line)
                    }
                    " " code.quoted { (source_line(quote)) }
                    @if !quote.message.is_empty() { " " (remark(quote)) }
                }
            }
        }
    }
}

fn remark(quote: &QuotedLine) -> Markup {
    html! { span.remark { (markup::prose(&quote.full_message())) "." } }
}

/// Sets the meaning of each kind of mark that the wrong step has on the board.
fn key(replay: &Replay, theme: &Theme) -> Markup {
    let marks = replay.wrong_step().map(recorded_marks).unwrap_or_default();
    html! {
        ul #key style={ "--focus:" (hex(theme.focus)) ";--fault:" (hex(theme.fault)) } {
            @if marks.framed.is_some() { li.framed { "Frame: the call’s block" } }
            @if !marks.ringed.is_empty() { li.ringed { "Rings: where its tile belongs" } }
            @if !marks.hatched.is_empty() { li.hatched { "Hatching: where it wrote" } }
        }
    }
}

/// Returns the id of a line in the source. It has the file's number, since a name may have spaces.
fn line_id(replay: &Replay, file_name: &str, line: usize) -> String {
    let files = &replay.recording.trace.files;
    let file_number = files.iter().position(|file| file.name == file_name).unwrap_or_default();
    format!("line-{file_number}-{line}")
}

/// What is shown on a line of the source.
#[derive(Default)]
struct LineMarks<'a> {
    /// Its class in each frame in which it is on the stack.
    classes: BTreeMap<usize, &'static str>,
    /// The first thing that is said about it.
    quote: Option<&'a QuotedLine>,
}

/// Sets the files that run. Behind each line lies a mark for each frame in which it is on the stack.
fn source(replay: &Replay, stacks: &[Vec<StackFrame>], quotes: &[&QuotedLine]) -> Markup {
    let mut marks_by_file: BTreeMap<&str, BTreeMap<usize, LineMarks>> = BTreeMap::new();
    for (frame, stack) in stacks.iter().enumerate() {
        let is_wrong = frame == replay.stop && replay.wrong_step().is_some();
        for (depth, call) in stack.iter().enumerate() {
            let class = match depth {
                0 if is_wrong => "now wrong",
                0 => "now",
                _ => "caller",
            };
            // A line may be on the stack several times, and then its innermost call counts.
            let marks = marks_by_file.entry(&call.file).or_default().entry(call.line).or_default();
            marks.classes.entry(frame).or_insert(class);
        }
    }
    for quote in quotes {
        let marks = marks_by_file.entry(&quote.file).or_default().entry(quote.line).or_default();
        marks.quote.get_or_insert(quote);
    }
    html! {
        @for file in &replay.recording.trace.files {
            @if let Some(marks) = marks_by_file.get(file.name.as_str()) {
                h2 { (printable(&file.name)) }
                @for (number, text) in (1..).zip(file.text.lines()) {
                    @if is_near_a_mark(number, marks) {
                        div.line id=(line_id(replay, &file.name, number)) {
                            (line_of_source(number, text, marks.get(&number)))
                        }
                    }
                }
            }
        }
    }
}

fn is_near_a_mark(line: usize, marks: &BTreeMap<usize, LineMarks>) -> bool {
    marks.range(line.saturating_sub(NEAR_LINES)..line + NEAR_LINES).next().is_some()
}

fn line_of_source(number: usize, text: &str, marks: Option<&LineMarks>) -> Markup {
    let quote = marks.and_then(|marks| marks.quote);
    let text = printable(&text.replace('\t', "    "));
    // A line that wraps goes on below its own start, so that the blocks of the program still show.
    let indent = text.len() - text.trim_start_matches(' ').len();
    html! {
        @for (frame, class) in marks.iter().flat_map(|marks| &marks.classes) {
            span class=(class) data-from=(frame) data-to=(frame + 1) style="display:none" {}
        }
        i.quoted[quote.is_some()] { (number) }
        code style={ "--indent:" (indent) "ch" } { (text) }
        @if let Some(quote) = quote {
            @if !quote.message.is_empty() { (remark(quote)) }
        }
    }
}
