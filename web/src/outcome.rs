//! The command's JSON, and what the page needs beyond it to word it and to point at things.

use plot_tiles::{Diagnosis, Excerpt, Problem, Verdict};
use serde_json::{Value, json};

pub fn json(diagnosis: &Diagnosis, asked: Option<Problem>) -> Value {
    let mut json = diagnosis.json();
    json["rejected"] = diagnosis.is_right_but_rejected().into();
    json["passes"] = (diagnosis.verdict <= Verdict::Valid).into();
    if diagnosis.size.is_none() {
        return json;
    }
    for (index, hint) in diagnosis.hints.iter().enumerate() {
        json["hints"][index]["heading"] = hint.kind.heading().into();
    }
    for (index, (_, excerpt)) in diagnosis.faults.iter().enumerate() {
        json["faults"][index]["excerpt"] = excerpt.as_ref().map(excerpt_json).into();
    }
    json["key"] = diagnosis.key().into();
    json["asked"] = asked
        .map(|asked| json!({"n": asked.n().to_string(), "hole": asked.hole().to_string()}))
        .into();
    json["focus"] = diagnosis.focus(1).map(|[cell, _]| vec![cell.row, cell.col]).into();
    json
}

/// JavaScript does not count in bytes, so the text is cut into pieces where its spans start and end.
/// Every second piece is then a marked one.
fn excerpt_json(excerpt: &Excerpt) -> Value {
    let cuts = excerpt.spans.iter().flat_map(|span| [span.start, span.end]);
    let mut pieces = Vec::new();
    let mut start = 0;
    for end in cuts.chain([excerpt.text.len()]) {
        let Some(piece) = excerpt.text.get(start..end) else { break };
        pieces.push(piece);
        start = end;
    }
    json!({"line": excerpt.line, "pieces": pieces})
}
