//! The command's JSON, and what the page needs beyond it to word it and to point at things.

use plot_tiles::{Excerpt, Outcome, Problem, Report, Verdict};
use serde_json::{Value, json};

use crate::advice::View;

pub fn json(outcome: &Outcome) -> Value {
    let mut json = outcome.json();
    json["rejected"] = outcome.is_right_but_rejected.into();
    json["passes"] = outcome.passes(Verdict::Valid).into();
    for (index, hint) in outcome.hints.iter().enumerate() {
        json["hints"][index]["heading"] = hint.kind.heading().into();
    }
    json
}

pub fn of_report(report: &Report, asked: Option<Problem>) -> Value {
    let outcome = Outcome::worded(report, |setting| View::Check.control(setting));
    let mut json = json(&outcome);
    for (index, fault) in outcome.faults.iter().enumerate() {
        json["faults"][index]["excerpt"] = report.excerpt(fault).as_ref().map(pieces).into();
    }
    json["key"] = report.key().into();
    json["asked"] = asked
        .map(|asked| json!({"n": asked.n().to_string(), "hole": asked.hole().to_string()}))
        .into();
    json["crop"] =
        report.focus(Report::LABELLED_SIDE).map(|[first, last]| format!("{first}:{last}")).into();
    json
}

/// JavaScript does not count in bytes, so the text is cut where its spans start and end.
fn pieces(Excerpt { line, text, spans, .. }: &Excerpt) -> Value {
    let ends = spans.iter().flat_map(|span| [span.start, span.end]).chain([text.len()]);
    let pieces = ends.scan(0, |start, end| text.get(std::mem::replace(start, end)..end));
    json!({"line": line, "pieces": Vec::from_iter(pieces)})
}
