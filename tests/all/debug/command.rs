//! Which run is watched, and what is refused.

use serde_json::json;

use super::program::{WRONG_HOLE, debug, edited};
use crate::run::{Scratch, project};

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_correct_program_passes() {
    let scratch = edited(&[]);
    scratch.run("debug tiling.py --max-n 2").ok().prints("All 20 runs of tiling.py are exact");
    let result = scratch.run("debug tiling.py --max-n 1 --json").ok().json().remove(0);
    assert_eq!((&result["verdict"], &result["first_wrong"]), (&json!("exact"), &json!(null)));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_smallest_failing_input_is_watched() {
    let scratch = Scratch::new();
    scratch.write("buggy.py", std::fs::read(project("examples/buggy.py")).unwrap());
    // Its slip needs a hole in the bottom-left quadrant, and not in that quadrant's first column.
    let result = scratch.run("debug buggy.py --json").exits(1).json().remove(0);
    assert_eq!((&result["n"], &result["asked"]), (&json!(2), &json!([2, 1])));
    assert_eq!(result["first_wrong"]["wrong_call"]["line"], 25);
    let origin = &result["finding"]["origin"];
    let first = json!({"file": "buggy.py", "line": 22, "message": "`left` is 0, but the hole's column should be 1"});
    assert_eq!(origin[0], first, "{origin}");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_wrong_tiling_outranks_a_smaller_difference_in_printing() {
    let scratch = edited(&[WRONG_HOLE, ("int(input())", "int(input('n?\\n'))")]);
    scratch.run("debug tiling.py").exits(1).prints("the wrong hole (n = 2");
}

#[test]
fn what_is_no_python_program_is_refused() {
    let scratch = Scratch::new();
    for name in ["Tiling.java", "out.txt", "folder/tiling.py"] {
        scratch.write(name, "");
    }
    scratch.run("debug Tiling.java").refuses("plot-tiles sweep");
    scratch.run("debug out.txt").refuses("plot-tiles check out.txt");
    scratch.run("debug folder").refuses("is a folder");
    scratch.run("debug missing.py").refuses("can't read missing.py");
    scratch.run("debug folder/tiling.py --python ./no-python").refuses("--python");
    scratch.run("debug folder/tiling.py -o replay.mp4").refuses("use .html");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_forged_or_huge_recording_is_refused() {
    let scratch = edited(&[]);
    for recording in ["'{\"files\": 1}'", "'[' * 100000", "' ' * (33 << 20)"] {
        let forge = format!("os.write(2, ('\\nplot-tiles recording: ' + {recording}).encode())");
        scratch.write(
            "tiling.py",
            format!("import os\nif '_watcher.start' in os.sys.modules: {forge}\nos._exit(1)"),
        );
        debug(&scratch, "").exits(1).says("could not be watched").prints("crashed");
    }
}
