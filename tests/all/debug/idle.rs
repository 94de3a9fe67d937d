//! Code that can have no effect is the first to be quoted.

use super::program::{debug, edited, line_of, quoted_lines, result};

/// Asserts that after the `edits`, the line with this `text` comes first and has this `message`.
fn assert_is_idle(edits: &[(&str, &str)], text: &str, message: &str) {
    let scratch = edited(edits);
    assert_eq!(quoted_lines(&result(&scratch))[0], line_of(&scratch, text) as u64);
    debug(&scratch, "").prints(message);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_statement_that_only_gives_a_value_changes_nothing() {
    for statement in ["++count", "count + 1"] {
        assert_is_idle(&[("count += 1", statement)], statement, "is not kept");
    }
    assert_is_idle(&[("count += 1", "count == count + 1")], "count ==", "only compares");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_statement_after_a_return_never_runs() {
    let helper = "count = 0
def take():
    global count
    return count
    count += 1";
    let edits =
        [("    count += 1\n", ""), ("label = count", "label = take()"), ("count = 0", helper)];
    assert_is_idle(&edits, "count += 1", "never runs");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_list_never_equals_a_tuple() {
    let edit = ("(r < top + half, c < left + half)", "[r < top + half, c < left + half]");
    assert_is_idle(&[edit], edit.1, "never equal");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn idle_code_in_a_right_program_is_not_accused() {
    let scratch = edited(&[("count += 1", "count += 1\n    count + 1")]);
    debug(&scratch, "").exits(0);
}
