//! Results for a person to read. They carry colour codes, which are stripped where unwanted.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;
use plot_tiles::{Problem, Verdict};
use unicode_width::UnicodeWidthStr;

use super::outcome::{Outcome, Subject, score, tally};
use crate::console::printable;

/// One output's findings and verdict.
pub fn diagnosis(outcome: &Outcome, required: Verdict) -> String {
    let mut verdict = format!("{}: {}", outcome.name(), coloured(outcome.verdict, required, 0));
    if let Some((rows, cols)) = outcome.size {
        let hole = outcome.hole.map(|hole| format!(", hole {hole}")).unwrap_or_default();
        let meaning = match outcome.fault_count() {
            0 => meaning(outcome.verdict).into(),
            1 => "1 fault".into(),
            count => format!("{count} faults"),
        };
        verdict += &format!(" ({rows}×{cols}{hole}): {meaning}");
    }
    if !outcome.passes(required) && outcome.verdict < Verdict::Invalid {
        verdict += &format!("; {required} is required");
    }
    format!("{}{verdict}\n", findings(outcome))
}

pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Exact => "the reference's text",
        Verdict::Reformatted => "the reference's numbers, printed differently",
        Verdict::Renumbered => "the reference's tiles, labelled differently",
        Verdict::Valid => "a correct tiling, but not the reference",
        Verdict::SharedLabels => "correct tiles, some of which share a label",
        Verdict::Invalid => "not a tiling of this board",
        Verdict::Crashed => "the program ended with an error",
        Verdict::Timeout => "the program had to be stopped",
        _ => "no board was found",
    }
}

/// The faults as a compiler shows errors, and then the hints.
pub fn findings(outcome: &Outcome) -> String {
    let name =
        if matches!(outcome.subject, Subject::File(_)) { outcome.name() } else { "output".into() };
    let renderer = Renderer::styled();
    let render = |group: Group| renderer.render(&[group]) + "\n";
    let mut text = String::new();
    if let Some(cause) = &outcome.cause {
        text += &render(Group::with_title(Level::ERROR.primary_title(printable(cause))));
        text.extend(outcome.stderr.iter().map(|line| format!("  | {}\n", printable(line))));
    }
    for (index, fault) in outcome.faults.iter().enumerate() {
        let title = |message: String| {
            Level::ERROR
                .with_name(format!("fault {}", index + 1))
                .primary_title(message)
                .id(fault.kind.name())
        };
        let (place, message) = (fault.cells.first(), printable(&fault.message));
        text += &match (outcome.excerpts.get(index).and_then(Option::as_ref), place) {
            (Some(excerpt), Some(cell)) => {
                let label = format!(
                    "{}row {}, column {}",
                    if fault.cells.len() > 1 { "from " } else { "" },
                    cell.row,
                    cell.col
                );
                let spans =
                    excerpt.spans.iter().map(|span| AnnotationKind::Primary.span(span.clone()));
                let spans = spans
                    .enumerate()
                    .map(|(index, span)| span.label((index == 0).then_some(label.as_str())));
                let snippet = Snippet::source(&excerpt.text)
                    .line_start(excerpt.line)
                    .path(&name)
                    .annotations(spans);
                render(title(message).element(snippet)) + "\n"
            }
            (_, Some(cell)) => render(Group::with_title(title(format!(
                "{message} (line {}, cell {cell})",
                fault.line
            )))),
            _ => render(Group::with_title(title(message))),
        };
    }
    if outcome.fault_count() > outcome.faults.len() {
        let counts: Vec<String> = outcome
            .fault_counts
            .iter()
            .map(|(kind, count)| format!("{count} {}", kind.name()))
            .collect();
        text += &format!(
            "... and {} more. In all: {}\n",
            outcome.fault_count() - outcome.faults.len(),
            counts.join(", ")
        );
    }
    if !text.is_empty() && !text.ends_with("\n\n") {
        text += "\n";
    }
    for hint in &outcome.hints {
        text += &render(Group::with_title(
            Level::HELP
                .with_name("hint")
                .primary_title(printable(&hint.message))
                .id(hint.kind.name()),
        ));
    }
    text
}

/// A line for each file, and a summary.
pub fn class(outcomes: &[Outcome], required: Verdict) -> String {
    let widest = outcomes.iter().map(|outcome| outcome.name().width()).max().unwrap_or(0).min(72);
    let line = |outcome: &Outcome| {
        let (name, message) =
            (outcome.name(), outcome.mistake().map_or("", |(_, message)| message));
        let (padding, width) = (
            " ".repeat(widest.saturating_sub(name.width())),
            if message.is_empty() { 0 } else { 15 },
        );
        let more = if outcome.fault_count() > 1 {
            format!(" ({} faults)", outcome.fault_count())
        } else {
            String::new()
        };
        // The first sentence says what is wrong, and the rest what to do about it.
        let message = printable(message.split(". ").next().unwrap_or(message));
        format!("{name}{padding}  {}{message}{more}\n", coloured(outcome.verdict, required, width))
    };
    format!("{}\n{}\n", outcomes.iter().map(line).collect::<String>(), passes(outcomes, required))
}

/// The passes for each size, and the smallest input that fails.
pub fn sweep(outcomes: &[Outcome], required: Verdict) -> String {
    let problem = |outcome: &Outcome| match outcome.subject {
        Subject::Run { problem, .. } => Some(problem),
        Subject::File(_) => None,
    };
    let side = |outcome: &Outcome| problem(outcome).as_ref().map_or(0, Problem::side);
    let mut text = String::new();
    for size in outcomes.chunk_by(|a, b| side(a) == side(b)) {
        let side = side(&size[0]);
        let sample = if size.len() < side * side {
            format!(", a sample of the {} holes", side * side)
        } else {
            String::new()
        };
        text += &format!(
            "n = {:<2} {:>9}  {}{sample}\n",
            side.ilog2(),
            format!("{side}×{side}"),
            passes(size, required)
        );
    }
    match outcomes.iter().find(|outcome| !outcome.passes(required)) {
        Some(outcome @ Outcome { subject: Subject::Run { command, .. }, .. }) => {
            let (name, diagnosis) = (outcome.name(), diagnosis(outcome, required));
            text + &format!(
                "\nThe smallest input that fails is {name}:\n\n{diagnosis}\nTo run it again:\n  \
                 {}\n",
                printable(command)
            )
        }
        _ => text + &format!("\nAll {} runs pass.\n", outcomes.len()),
    }
}

fn passes(outcomes: &[Outcome], required: Verdict) -> String {
    let counts: Vec<String> = tally(outcomes)
        .into_iter()
        .map(|(verdict, count)| format!("{count} {}", coloured(verdict, required, 0)))
        .collect();
    format!("{} ({})", score(outcomes, required), counts.join(", "))
}

fn coloured(verdict: Verdict, required: Verdict, width: usize) -> String {
    let style =
        if verdict <= required { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{verdict:width$}{style:#}")
}
