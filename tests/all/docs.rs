//! The gallery is current, and the commands in the docs and the help work as typed.

use std::fs;

use crate::run::{Ran, Scratch, TOOL, fixture, project};

fn has_python(scratch: &Scratch) -> bool {
    scratch.shell("python3 -c ''").code == 0
}

fn with_examples() -> Scratch {
    let scratch = Scratch::new();
    Ran::of(scratch.command("cp").arg("-R").arg(project("examples")).arg(".")).ok();
    scratch
}

/// Runs a line and returns what it printed, unless it needs Python or is one for `.ci/run`.
fn run(scratch: &Scratch, line: &str) -> Option<String> {
    let line = line.replace("cargo run --release --", "plot-tiles");
    if !line.contains("plot-tiles ") || line.contains("python3") && !has_python(scratch) {
        return None;
    }
    let ran = scratch.shell(&line);
    let may_fail = line.contains("check") || line.contains("buggy");
    assert!(ran.code == 0 || may_fail && ran.code == 1, "{line}\n{}", ran.stderr);
    Some(ran.stdout)
}

fn pages() -> Vec<std::path::PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain([project("README.md")]).collect()
}

#[test]
fn the_gallery_is_not_stale() {
    let scratch = Scratch::new();
    Ran::of(
        scratch.command("sh").arg(project("examples/redraw.sh")).arg(".").env("PLOT_TILES", TOOL),
    )
    .ok();
    let kept = fs::read_dir(project("output")).unwrap().count();
    assert_eq!(scratch.list("").len() + usize::from(!has_python(&scratch)), kept);
    for name in scratch.list("") {
        let is_current = scratch.bytes(&name) == fs::read(project("output").join(&name)).unwrap();
        assert!(is_current, "output/{name} is stale: run examples/redraw.sh, and look at it");
    }
}

#[test]
fn the_commands_in_the_docs_work_and_print_what_they_show() {
    let mut count = 0;
    for page in pages() {
        let (scratch, text) = (with_examples(), fs::read_to_string(page).unwrap());
        for (kind, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if kind == "sh" {
                count += block.lines().filter_map(|line| run(&scratch, line)).count();
            } else if kind == "console" {
                let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                assert_eq!(run(&scratch, line).as_deref().unwrap_or(shown), shown);
            }
        }
    }
    assert!(count > 15);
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
fn each_help_ends_with_examples_that_work_and_has_its_flags_in_the_reference() {
    let (scratch, reference) = (with_examples(), fixture("docs/commands.md"));
    for command in ["", "draw", "frames", "solve", "check", "sweep", "completions"] {
        let help = scratch.run(&format!("{command} --help")).ok().stdout;
        let (flags, examples) = help.split_once("Examples:\n").unwrap();
        examples.lines().for_each(|line| _ = run(&scratch, line));
        for flag in flags.split([' ', '[', '\n']).filter(|word| word.starts_with("--")) {
            assert!(reference.contains(flag), "{flag}");
        }
    }
    scratch.run("completions zsh").ok().prints("--dividers").prints("orientation");
}
