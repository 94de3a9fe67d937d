//! Boards that are no 2^n square with one hole.

use serde_json::json;

use crate::run::Scratch;

const FIVE: &str = "-1 1 1 2 2\n3 3 1 4 2\n3 5 5 4 4\n6 5 7 8 8\n6 6 7 7 8\n";
const REGION: &str = "a a . .\na b . .\nc b b d\nc c d d\n";

#[test]
fn other_shapes_are_read_whole_and_pass_only_if_allowed() {
    let scratch = Scratch::new();
    for (text, flags, rows, cols) in [
        ("A A B\nA B B\n", "--any-shape", 2, 3),
        ("1 2 2\n1 1 2\n", "--any-shape", 2, 3),
        ("1 1\n1 2\n2 2\n", "--any-shape", 3, 2),
        ("1 1\n1 2\n2 2\n3 3\n3 4\n4 4\n", "--any-shape", 6, 2),
        ("X 1 1 2 X\nX X 1 2 2\n", "--any-shape", 2, 5),
        (FIVE, "--any-shape", 5, 5),
        (REGION, "--outside-mark .", 4, 4),
        ("1 .\n1 1\n", "--outside-mark .", 2, 2),
        ("(0,0) (0,1) (1,0)\n(0,2) (1,1) (1,2)\n", "--any-shape", 2, 3),
    ] {
        let found =
            &scratch.pipe(format!("Done:\n{text}"), &format!("check --json {flags}")).ok().json()
                [0];

        assert_eq!(
            [&found["verdict"], &found["rows"], &found["cols"]],
            [&json!("valid"), &json!(rows), &json!(cols)],
            "{text}"
        );
        if !text.starts_with('(') && cols > 2 {
            let found = &scratch.pipe(text, "check --json").exits(1).json()[0];
            assert_eq!([&found["rows"], &found["cols"]], [&json!(rows), &json!(cols)], "{text}");
        }
    }
}

#[test]
fn a_broken_board_of_any_shape_still_fails() {
    let scratch = Scratch::new();
    for (text, flags, fault) in [
        ("A A A\nB B B\n".to_owned(), "--any-shape", "straight bar"),
        (FIVE.replace(['7', '8'], "0"), "--any-shape", "not covered"),
        (REGION.replace("c d d", "c d b"), "--outside-mark .", "2 cells"),
        ("-1 -1 -1\n-1 -1 -1\n".into(), "--any-shape -n 1 --hole 0,0", "invalid"),
    ] {
        scratch.pipe(text, &format!("check {flags}")).exits(1).prints(fault);
    }
}
