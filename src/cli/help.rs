//! Parsing the command line, with help that fits a screen and errors that know the other commands.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::console;

/// The flags that `-h` lists for each command. `--help` has them all.
fn common_flags(command: &str) -> &'static str {
    match command {
        "draw" => "n hole output dividers explode labels axes palette size title theme",
        "frames" => "n hole output sequence depth captions motion duration sheet labels size theme",
        "solve" => "n hole trace dialect",
        "check" => "n hole problem output report json require feedback",
        "debug" => "n hole output json python timeout input",
        "sweep" => "n hole max-n cases output report json require feedback timeout input",
        "grade" => "cases report json require feedback build python timeout jobs",
        _ => "n hole output dividers labels size",
    }
}

/// The flags that only a picture heeds, and why.
fn picture_flags(command: &str) -> (&'static str, &'static str) {
    match command {
        "check" | "sweep" => (
            "size cell theme background margin dpi font labels axes palette colours grid crop no-marks",
            "the terminal and the reports have their own look",
        ),
        _ => ("size cell margin dpi font", "the terminal has its own sizes and font"),
    }
}

/// The matches of the command line. For help or an error, it ends the process.
pub fn parse(command: fn() -> Command, words: Vec<OsString>) -> ArgMatches {
    let mut own = words.iter().take_while(|word| *word != "--");
    let asks_briefly = own.any(|word| word == "-h");
    let parser = if asks_briefly { brief(command()) } else { command() };
    parser.try_get_matches_from(words).unwrap_or_else(|error| with_owners(error, command()).exit())
}

/// The command with one screen of help: its common flags, and two examples.
pub fn brief(mut command: Command) -> Command {
    const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\n{all-args}{after-help}";
    command.build();
    let common = common_flags(command.get_name());
    let is_top = command.has_subcommands();
    let after = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = after.lines().skip_while(|line| *line != "Examples:").take(3);
    let after = Vec::from_iter(examples.chain(["Every flag is in --help."])).join("\n");
    let listed = |arg: Arg| {
        let is_common = if arg.is_positional() { !is_top } else { is_among(&arg, common) };
        let heading = if arg.is_positional() { "Arguments" } else { "Common flags" };
        arg.hide(!is_common).help_heading(heading)
    };
    command.help_template(TEMPLATE).after_help(after).mut_args(listed).mut_subcommands(brief)
}

fn is_among(arg: &Arg, names: &str) -> bool {
    let own = arg.get_long().unwrap_or(arg.get_id().as_str());
    names.split(' ').any(|name| name == own)
}

/// For a flag that only other commands have, names them in place of clap's guesses.
fn with_owners(mut error: clap::Error, mut cli: Command) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_flag = |arg: &Arg| arg.get_long().is_some_and(|long| flag == format!("--{long}"));
    cli.build();
    let owners = cli.get_subcommands().filter(|command| command.get_arguments().any(is_flag));
    let owners: Vec<String> = owners.map(|owner| format!("`plot-tiles {owner}`")).collect();
    if error.kind() == ErrorKind::UnknownArgument && !owners.is_empty() {
        let tip = format!("{flag} belongs to {}", owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// Says so if flags for a picture were given, but no picture was asked for.
pub fn warn_of_idle_flags(matches: &ArgMatches) {
    let (name, matches) = matches.subcommand().unwrap_or(("draw", matches));
    let is_given = |flag: &str| {
        let mut ids = matches.ids().map(|id| id.as_str());
        let id = ids.find(|id| id.replace('_', "-") == flag);
        id.is_some_and(|id| matches.value_source(id) == Some(ValueSource::CommandLine))
    };
    let (flags, reason) = picture_flags(name);
    // A report has a title too.
    let title = (name == "check" && !is_given("report")).then_some("title");
    let idle = flags.split(' ').chain(title).filter(|flag| is_given(flag));
    let idle = Vec::from_iter(idle.map(|flag| format!("--{flag}"))).join(", ");
    if !idle.is_empty() && !is_given("output") && name != "frames" {
        console::warning(&format!("only a picture uses {idle}, and {reason}. Add -o FILE"));
    }
}
