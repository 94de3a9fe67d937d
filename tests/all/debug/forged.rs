//! A recording comes from the student's process, so it may be anything.

use plot_tiles::report::{Entry, Grader, Subject};
use plot_tiles::{Diagnosis, Dialect, Feedback, Figure, RECORDING_LIMIT, Style, Terminal, Verdict};
use serde_json::{Value, json};

use crate::run::problem;

/// On 4×4, the second call writes over the first one's tile.
fn sound() -> Value {
    let call = |caller: Value, numbers: [i64; 5]| {
        json!({"function": "tile", "file": 0, "caller": caller, "first_line": 1, "last_line": 2,
               "arguments": [["block", "…", numbers, [0, 1, 2, 3, 4]]]})
    };
    let write = |row: i64, col: i64, call: usize| {
        json!([0, row, col, call.to_string(), [call, 1], true, 5])
    };
    json!({
        "files": [{"name": "tiling.py", "text": "board[r][c] = \u{1b}[2J\ntile()"}],
        "calls": [
            call(json!(null), [0, 0, 4, 0, 0]),
            call(json!([0, 2]), [0, 0, 2, 0, 0]),
            call(json!([0, 2]), [0, 2, 2, 1, 2]),
            call(json!([0, 2]), [2, 0, 2, 2, 1]),
        ],
        "sites": [
            [0, 1, 6, 7, "name", false, []],
            [0, 1, 0, null, "comparison", true, ["Lt"]],
            [0, 1, 0, 11, "store", false, []],
        ],
        "events": [
            [0, 0, 0, null, [], null],
            [0, 0, 0, 0, [], null],
            [1, 0, "True", null, [0, 1], null],
            [0, 1, 2, 1, [2], 2],
            [0, 1, 1, 1, [], 2],
            [2, 1, 1, 4, [0, 3, 4], 2],
        ],
        "grids": [{"length": 4, "filled": 0, "has_one_row": false, "has_unseen_writes": false}],
        "writes": [write(1, 2, 0), write(2, 1, 0), write(2, 2, 0), write(1, 2, 1)],
        "prints": [["é\n", [0, 2], [4]]],
        "end": {"kind": "exit", "location": [1, 1]},
    })
}

fn watch(sent: &Value, verdict: Verdict) -> Option<Diagnosis> {
    let sent = sent.to_string();
    let mut diagnosis = Diagnosis::unreadable("no board");
    let asked = problem(2, (0, 0));
    let is_sound =
        diagnosis.add_recording(sent.as_bytes(), asked, None, verdict, Dialect::Assignment);
    is_sound.then_some(diagnosis)
}

fn entry(mut diagnosis: Diagnosis, feedback: Feedback) -> Entry {
    let terminal = Some(Terminal::default());
    let grader = Grader {
        required: Verdict::Valid,
        feedback,
        names: |_| None,
        terminal,
        labelled_side: None,
    };
    let mut entry = grader.entry(Subject::File("-".into(), None), &mut diagnosis);
    grader.add_watched(&mut entry, &mut diagnosis);
    entry
}

/// Returns the terminal's text and the JSON for the sound recording.
fn told(feedback: Feedback) -> [String; 2] {
    let entry = entry(watch(&sound(), Verdict::Invalid).unwrap(), feedback);
    [entry.text(Verdict::Exact), entry.json().to_string()]
}

#[test]
fn source_is_shown_as_text() {
    let [text, _] = told(Feedback::Cause);
    assert!(text.contains("already covers") && !text.contains("\u{1b}[2J"), "{text}");
}

#[test]
fn feedback_limits_what_is_told() {
    for shown in told(Feedback::Verdict) {
        assert!(!shown.contains("tiling.py"), "{shown}");
    }
    for shown in told(Feedback::Place) {
        assert!(shown.contains("tiling.py") && !shown.contains("cover"), "{shown}");
    }
}

#[test]
fn a_recording_that_is_unsound_or_too_long_is_refused() {
    let flood = json!(vec![json!([0, 1, 2, "0", [0, 1], true, null]); RECORDING_LIMIT + 2]);
    let forgeries = [
        ("/calls/1/caller", json!([1, 2])),
        ("/calls/0/file", json!(1)),
        ("/writes/0/0", json!(1)),
        ("/writes/0/1", json!(i64::MIN)),
        ("/writes/0/3", json!("x".repeat(1000))),
        ("/writes/0/4", json!([0, 0])),
        ("/writes/0/6", json!(6)),
        ("/events/1/3", json!(1)),
        ("/events/0/0", json!(3)),
        ("/sites/0/1", json!(0)),
        ("/end/location", json!([9, 1])),
        ("/writes", flood),
    ];
    for (pointer, value) in forgeries {
        let mut sent = sound();
        *sent.pointer_mut(pointer).unwrap() = value;
        assert!(watch(&sent, Verdict::Invalid).is_none(), "{pointer}");
    }
}

#[test]
fn no_recording_makes_the_judge_panic() {
    fn scramble(value: &mut Value, rng: &mut fastrand::Rng) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| scramble(item, rng)),
            Value::Object(fields) => fields.values_mut().for_each(|item| scramble(item, rng)),
            Value::Number(_) if rng.u8(..40) == 0 => {
                *value = json!(rng.choice([-1, 0, 1, 2, 3, 4, 1_i64 << 53]));
            }
            _ => {}
        }
    }
    let (mut rng, mut judged) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..2000 {
        let mut sent = sound();
        scramble(&mut sent, &mut rng);
        sent["end"]["kind"] = json!(rng.choice(["exit", "crash", "limit"]));
        sent["writes"].as_array_mut().unwrap().truncate(rng.usize(..6));
        let verdict =
            rng.choice([Verdict::Reformatted, Verdict::Invalid, Verdict::Timeout]).unwrap();
        let Some(diagnosis) = watch(&sent, verdict) else { continue };
        assert!(
            entry(diagnosis.clone(), Feedback::Cause).text(Verdict::Exact).contains("tiling.py")
        );
        if round % 50 == 0 {
            Figure::recorded_moment(&diagnosis, &Style::default()).unwrap();
        }
        judged += 1;
    }
    assert!(judged > 100);
}
