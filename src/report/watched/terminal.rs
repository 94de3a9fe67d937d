//! A watched run's finding as a compiler shows an error.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::told::{Passage, Watched, source};
use crate::report::text::printable;

const GAP: usize = 4;
const BOLD: Style = Style::new().bold();
const MARGIN: Style = AnsiColor::BrightBlue.on_default().bold();
const WRONG: Style = AnsiColor::BrightRed.on_default().bold();

impl Watched {
    /// For a terminal of this `width`, with colour codes. The board is beside the line if it fits.
    pub fn text(&self, width: usize) -> String {
        let mut passages = self.passages().into_iter().map(lines);
        let first = beside(passages.next().unwrap_or_default(), &self.board, width);
        let rest = passages.flat_map(|lines| [String::new()].into_iter().chain(lines));
        let lines =
            [format!("{BOLD}{}{BOLD:#}", self.heading())].into_iter().chain(first).chain(rest);
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

fn lines(Passage { opening, frame, sentences, calls }: Passage) -> Vec<String> {
    let mut lines = Vec::from_iter((!opening.is_empty()).then_some(opening));
    let Some(frame) = frame else {
        lines.extend(sentences.iter().map(|sentence| format!("{sentence}.")));
        return lines;
    };
    let (file, number) = (printable(&frame.file), frame.line);
    let indent = " ".repeat(number.to_string().len());
    let source = source(frame);
    lines.push(format!("{indent}{MARGIN}-->{MARGIN:#} {file}:{number}"));
    lines.push(format!("{MARGIN}{number} |{MARGIN:#} {source}"));
    for (index, sentence) in sentences.iter().enumerate() {
        let style = if index == 0 { WRONG } else { Style::new() };
        let stop = if sentences.len() > 1 { "." } else { "" };
        lines.push(format!("{indent} {MARGIN}|{MARGIN:#} {style}{sentence}{stop}{style:#}"));
    }
    lines.extend(calls);
    lines
}

fn beside(mut text: Vec<String>, board: &[String], width: usize) -> Vec<String> {
    let columns = |line: &String| anstream::adapter::strip_str(line).to_string().width();
    let left = text.iter().take(board.len()).map(columns).max().unwrap_or(0) + GAP;
    let fits = left + board.iter().map(columns).max().unwrap_or(0) <= width;
    let marked =
        |row: &String| row.replace('[', &format!("{WRONG}[")).replace(']', &format!("]{WRONG:#}"));
    if fits {
        text.resize(text.len().max(board.len()), String::new());
        for (line, row) in text.iter_mut().zip(board) {
            *line += &(" ".repeat(left - columns(line)) + &marked(row));
        }
    } else if !board.is_empty() {
        text.push(String::new());
        text.extend(board.iter().map(marked));
    }
    text
}
