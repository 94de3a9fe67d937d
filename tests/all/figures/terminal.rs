use crate::run::{Ran, Scratch, TOOL, fixture};

fn show(arguments: &str, variables: &[(&str, &str)]) -> Ran {
    Ran::of(Scratch::new().command(TOOL).args(arguments.split(' ')).envs(variables.iter().copied()))
        .ok()
}

#[test]
fn a_pipe_gets_plain_box_drawing() {
    let expected = "\
┌───────┬───────┐
│ 2   2 │ 3   3 │
│   ┌───┼───┐   │
│ 2 │ 1 │█0█│ 3 │
├───┤   └───┼───┤
│ 4 │ 1   1 │ 5 │
│   └───┬───┘   │
│ 4   4 │ 5   5 │
└───────┴───────┘
";
    assert_eq!(show("-n 2 --hole 1,2 --dialect textbook", &[]).stdout, expected);
}

#[test]
fn it_fits_the_width_with_and_without_colour() {
    for (n, colour) in (3..=8).flat_map(|n| [(n, "CLICOLOR_FORCE"), (n, "NO_COLOR")]) {
        let ran = show(
            &format!("-n {n} --hole 1,2 --axes"),
            &[("COLUMNS", "80"), (colour, "1"), ("COLORTERM", "truecolor")],
        );
        assert_eq!(ran.stdout.contains("\x1B[48;2;"), colour == "CLICOLOR_FORCE");
        let plain = anstream::adapter::strip_str(&ran.stdout).to_string();
        assert!(plain.lines().all(|line| line.chars().count() <= 80), "{plain}");
        assert_eq!(ran.stderr.is_empty(), n <= 4);
    }
}

#[test]
fn a_terminal_without_24_bit_colour_gets_indexed_colours() {
    let ran = show("-n 3 --hole 1,2", &[("CLICOLOR_FORCE", "1"), ("COLORTERM", "")]);
    assert!(ran.stdout.contains("\x1B[48;5;") && !ran.stdout.contains("8;2;"));
}

#[test]
fn faults_are_marked_by_shape() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch.pipe(fixture("examples/broken.txt"), "").ok().stdout.matches("!11!").count(),
        2
    );
    assert!(!scratch.pipe(fixture("examples/broken.txt"), "--no-marks").ok().stdout.contains('!'));
}
