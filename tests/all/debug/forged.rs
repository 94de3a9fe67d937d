//! A recording comes from the student's process, so it may be anything.

use plot_tiles::report::{Feedback, Watched, WatchedRun};
use plot_tiles::{Dialect, Figure, Recording, Style, Verdict};
use serde_json::{Value, json};

use crate::run::problem;

/// On 4×4, the second call writes over the first one's tile.
fn sound() -> Value {
    let call = |caller: Value, numbers: [i64; 5]| {
        json!({"function": "tile", "file": 0, "caller": caller, "last_line": 2,
               "arguments": [["block", "…", numbers]]})
    };
    let write =
        |row: i64, col: i64, call: usize| json!([0, row, col, call.to_string(), [call, 1], true]);
    json!({
        "files": [{"name": "tiling.py", "text": "board[r][c] = \u{1b}[2J\ntile()"}],
        "calls": [
            call(json!(null), [0, 0, 4, 0, 0]),
            call(json!([0, 2]), [0, 0, 2, 0, 0]),
            call(json!([0, 2]), [0, 2, 2, 1, 2]),
            call(json!([0, 2]), [2, 0, 2, 2, 1]),
        ],
        "grids": [{"length": 4, "filled": 0, "has_one_row": false, "has_unseen_writes": false}],
        "writes": [write(1, 2, 0), write(2, 1, 0), write(2, 2, 0), write(1, 2, 1)],
        "prints": [["é\n", [0, 2]]],
        "end": {"kind": "exit", "site": [1, 1]},
    })
}

fn watch(sent: &Value, verdict: Verdict) -> Option<WatchedRun> {
    let sent = sent.to_string();
    WatchedRun::new(sent.as_bytes(), problem(2, (0, 0)), None, verdict, Dialect::Assignment)
}

fn told() -> Watched {
    watch(&sound(), Verdict::Invalid).unwrap().told().unwrap()
}

#[test]
fn source_is_shown_as_text() {
    let text = told().text(100);
    assert!(text.contains("already covers") && !text.contains("\u{1b}[2J"), "{text}");
}

#[test]
fn feedback_limits_what_is_told() {
    assert!(told().limited(Feedback::Verdict).is_none());
    let place = told().limited(Feedback::Place).unwrap();
    for shown in [place.text(100), Value::from(Watched::fields(Some(&place))).to_string()] {
        assert!(shown.contains("tiling.py") && !shown.contains("cover"), "{shown}");
    }
}

#[test]
fn a_recording_that_is_unsound_or_too_long_is_refused() {
    let flood = json!(vec![json!([0, 1, 2, "0", [0, 1], true]); Recording::LIMIT + 2]);
    let forgeries = [
        ("/calls/1/caller", json!([1, 2])),
        ("/calls/0/file", json!(1)),
        ("/writes/0/0", json!(1)),
        ("/writes/0/1", json!(i64::MIN)),
        ("/writes/0/3", json!("x".repeat(1000))),
        ("/writes/0/4", json!([0, 0])),
        ("/end/site", json!([9, 1])),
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
            Value::Number(_) if rng.u8(..25) == 0 => {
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
        let Some(run) = watch(&sent, verdict) else { continue };
        assert!(run.told().unwrap().text(80).contains("tiling.py"));
        if round % 50 == 0 {
            Figure::of_finding(&run.recording, run.finding.as_ref(), &Style::default()).unwrap();
        }
        judged += 1;
    }
    assert!(judged > 500);
}
