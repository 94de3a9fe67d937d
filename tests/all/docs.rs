//! The gallery is current, and the commands in the docs and the help work as typed.

use std::collections::BTreeSet;
use std::fs;

use crate::run::{Ran, Scratch, TOOL, fixture, project};

/// The examples that have faults.
const FAULTY: [&str; 4] =
    ["examples/broken", "examples/buggy", "examples/class", "examples/programs"];
/// What is printed only of a failure.
const FAILING: [&str; 7] = [
    "invalid",
    "shared-labels",
    "unreadable",
    "crashed",
    "timeout",
    "goes wrong",
    "the wrong hole",
];
/// Lines that start with one of these may prepare for a later line. Other programs, such as
/// `cargo` and `ffmpeg`, are left to `.ci/run`.
const PREPARING: [&str; 5] = ["cat ", "cp ", "echo ", "mkdir ", "printf "];

fn with_examples() -> Scratch {
    let scratch = Scratch::new();
    Ran::of(scratch.command("cp").arg("-R").arg(project("examples")).arg(".")).ok();
    scratch
}

/// Runs those lines of a script that are ours, and counts them. A line must end with 1 if it judges
/// a faulty example or has a comment with `exit 1`, and else with 0.
fn run_script(scratch: &Scratch, script: &str) -> usize {
    let script = script.replace("\\\n", " ").replace("cargo run --release --", "plot-tiles");
    let calls = |line: &str, command: &str| {
        line.split(['|', ';', '&']).any(|part| part.trim_start().starts_with(command))
    };
    let is_ours = |line: &&str| {
        calls(line, "plot-tiles ") || PREPARING.iter().any(|start| line.starts_with(start))
    };
    let run = |line: &str| {
        let judges = ["check", "sweep", "grade", "debug"]
            .iter()
            .any(|it| calls(line, &format!("plot-tiles {it}")));
        let fails = judges && FAULTY.iter().any(|name| line.contains(name))
            || line.split_once(" # ").is_some_and(|(_, comment)| comment.contains("exit 1"));
        let ran = scratch.shell(line);
        assert_eq!(ran.code, i32::from(fails), "{line}\n{}", ran.stderr);
    };
    script.lines().filter(is_ours).map(run).count()
}

/// Runs each `$ command` of a session, and counts them. It must print what follows it, and end with
/// 1 if that has a failing verdict.
fn run_session(scratch: &Scratch, session: &str) -> usize {
    let steps = session.strip_prefix("$ ").unwrap().split("\n$ ");
    let run = |step: &str| {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = scratch.shell(line);
        assert_eq!(ran.stdout.trim_end(), shown.trim_end(), "{line}\n{}", ran.stderr);
        let fails = FAILING.iter().any(|words| shown.contains(words));
        assert_eq!(ran.code, i32::from(fails), "{line}\n{}", ran.stderr);
    };
    steps.map(run).count()
}

/// Whole flags, so that `--hole-mark` doesn't stand for `--hole`.
fn flags_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with("--") && !word.trim_matches('-').is_empty()).collect()
}

fn pages() -> Vec<std::path::PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([project("README.md")]).collect()
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_gallery_is_not_stale() {
    let scratch = Scratch::new();
    Ran::of(
        scratch.command("sh").arg(project("examples/redraw.sh")).arg(".").env("PLOT_TILES", TOOL),
    )
    .ok();
    for entry in fs::read_dir(project("output")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        // `web/build.sh` makes the web page.
        let is_made_elsewhere = name == "plot-tiles.html";
        assert!(is_made_elsewhere || scratch.path(&name).exists(), "nothing draws output/{name}");
    }
    for name in scratch.list("") {
        let is_current = scratch.bytes(&name) == fs::read(project("output").join(&name)).unwrap();
        assert!(is_current, "output/{name} is stale: run examples/redraw.sh, and look at it");
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_commands_in_the_docs_work_and_print_what_they_show() {
    let (mut lines, mut sessions) = (0, 0);
    for page in pages() {
        let (scratch, text) = (with_examples(), fs::read_to_string(page).unwrap());
        for block in text.split("```").skip(1).step_by(2) {
            match block.split_once('\n') {
                Some(("sh", script)) => lines += run_script(&scratch, script),
                Some(("console", session)) => sessions += run_session(&scratch, session),
                _ => {}
            }
        }
    }
    assert!(lines > 15 && sessions > 3, "{lines} lines and {sessions} sessions");
}

#[test]
fn links_in_the_docs_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).chain(prose.split("src=\"").skip(1)) {
            let path = link.split([')', '"', '#']).next().unwrap();
            assert!(
                path.starts_with("https:") || page.parent().unwrap().join(path).exists(),
                "{link:.40}"
            );
        }
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn each_help_ends_with_examples_that_work_and_has_its_flags_in_the_reference() {
    let (scratch, reference) = (with_examples(), fixture("docs/commands.md"));
    for command in
        ["", "draw", "frames", "solve", "check", "debug", "sweep", "grade", "completions"]
    {
        let help = scratch.run(&format!("{command} --help")).ok().stdout;
        let (flags, examples) = help.split_once("Examples:\n").unwrap();
        // A subcommand's help starts as the list of them describes it.
        let about = flags.lines().next().unwrap();
        assert!(scratch.run("--help").stdout.contains(about), "{about}");
        assert_eq!(run_script(&scratch, examples), examples.lines().count(), "{examples}");
        let undocumented = &flags_in(flags) - &flags_in(&reference);
        assert!(undocumented.is_empty(), "{undocumented:?}");

        let brief = scratch.run(&format!("{command} -h")).ok().stdout;
        assert!(brief.lines().count() <= 30 && brief.contains("Examples:\n  "), "{brief}");
    }
    scratch.run("completions zsh").ok().prints("--dividers").prints("orientation");
}
