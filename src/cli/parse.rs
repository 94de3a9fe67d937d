//! Parsing the command line, where clap's own behaviour is not enough: `-h` fits on one screen,
//! errors know the flags of the other commands, and flags that would do nothing get a warning.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use plot_tiles::Diagnostic;

use crate::args::style_file;
use crate::{console, flags};

/// Parses the command line, and the style file that it may name. For help or an error, prints it
/// and ends the process.
pub fn matches_or_exit(build_command: fn() -> Command, words: Vec<OsString>) -> ArgMatches {
    let typed = typed_matches_or_exit(build_command, &words);
    // A style is shared among commands, so only what was typed is expected to have an effect.
    warn_of_unused_flags(&typed);
    add_style(build_command(), words, typed).unwrap_or_else(|error| {
        console::error(&flags::diagnostic(&error));
        std::process::exit(crate::EXIT_ERROR.into())
    })
}

/// Parses the command line again with the flags of its style file, if it names one.
fn add_style(
    mut top_level: Command,
    mut words: Vec<OsString>,
    typed: ArgMatches,
) -> Result<ArgMatches> {
    let (name, command_matches) = typed.subcommand().unwrap_or(("draw", &typed));
    let Ok(Some(path)) = command_matches.try_get_one::<PathBuf>("style") else {
        return Ok(typed);
    };
    top_level.build();
    let command = top_level.find_subcommand(name).unwrap_or(&top_level);
    let lines = style_file::read(path, &top_level, command, command_matches)
        .with_context(|| path.display().to_string())?;

    // The style's words go first, since all that follows a `--` is for the program under test.
    let start = if typed.subcommand().is_some() { 2 } else { 1 };
    words.splice(start..start, lines.iter().flat_map(|line| line.words.clone()));
    top_level.try_get_matches_from(words).map_err(|error| {
        // What was typed has passed once, so the file is at fault.
        let mut place = path.display().to_string();
        let usage = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        if let Some(line) = lines.iter().find(|line| line.flag == flag_in(&usage)) {
            place += &format!(": line {}", line.number);
        }
        anyhow!("{place}: {}", message_without_usage(error))
    })
}

fn typed_matches_or_exit(build_command: fn() -> Command, words: &[OsString]) -> ArgMatches {
    // A `-h` after `--` is for the program under test.
    let wants_short_help = words.iter().take_while(|word| *word != "--").any(|word| word == "-h");
    let mut command = build_command();
    if wants_short_help {
        command = with_short_help(command);
    }
    let mut error = match command.try_get_matches_from(words) {
        Ok(matches) => return matches,
        Err(error) => error,
    };

    // To clap, `--help` and `--version` are errors too, but ones for standard output.
    let is_for_python = flags::is_for_python() && error.use_stderr();
    if is_for_python {
        // clap's tips are about quoting in a shell.
        error.remove(ContextKind::Suggested);
    }
    suggest_other_commands(&mut error, build_command());
    if is_for_python {
        let exit_code = error.exit_code();
        console::error(&Diagnostic::new(message_without_usage(error)));
        std::process::exit(exit_code);
    }
    error.exit()
}

/// Cuts the help of a command and its subcommands to one screen: the common flags and two
/// examples.
pub fn with_short_help(mut command: Command) -> Command {
    const TEMPLATE: &str = "{about}\n\n{usage-heading} {usage}\n\n{all-args}{after-help}";
    const EXAMPLES: usize = 2;

    command.build();
    let common = common_flags(command.get_name());
    let is_top_level = command.has_subcommands();

    let long_ending = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = long_ending.lines().skip_while(|line| *line != "Examples:");
    let mut ending: Vec<&str> = examples.take(1 + EXAMPLES).collect();
    ending.push("Every flag is in --help.");

    let list_if_common = |arg: Arg| {
        if arg.is_positional() {
            return arg.hide(is_top_level).help_heading("Arguments");
        }
        // Only -n has no long name.
        let name = arg.get_long().unwrap_or(arg.get_id().as_str());
        let is_common = common.split(' ').any(|flag| flag == name);
        arg.hide(!is_common).help_heading("Common flags")
    };
    command
        .help_template(TEMPLATE)
        .after_help(ending.join("\n"))
        .mut_args(list_if_common)
        .mut_subcommands(with_short_help)
}

/// Returns the flags that `-h` lists for a command, with spaces between them.
fn common_flags(command: &str) -> &'static str {
    match command {
        "draw" => "n hole output dividers explode labels axes palette size title theme",
        "frames" => "n hole output sequence depth zoom captions motion sheet labels size theme",
        "solve" => "n hole trace dialect",
        "check" => "n hole problem output report json require feedback",
        "debug" => "n hole output json python timeout input",
        "sweep" => "n hole max-n cases output report json require feedback timeout input",
        "grade" => "cases report json require feedback build python timeout jobs",
        _ => "n hole output dividers labels size",
    }
}

/// If the error is an unknown flag that other commands have, replaces clap's guess at a misspelling
/// with their names, as in "--captions belongs to `plot-tiles frames`".
fn suggest_other_commands(error: &mut clap::Error, mut top_level: Command) {
    if error.kind() != ErrorKind::UnknownArgument {
        return;
    }
    let Some(flag) = error.get(ContextKind::InvalidArg).map(ToString::to_string) else { return };
    let Some(long_name) = flag.strip_prefix("--") else { return };

    top_level.build();
    let owners: Vec<String> = top_level
        .get_subcommands()
        .filter(|command| command.get_arguments().any(|arg| arg.get_long() == Some(long_name)))
        .map(|command| flags::spell_command(command.get_name()))
        .collect();
    if !owners.is_empty() {
        let tip = format!("{} belongs to {}", flags::spell(&flag), owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

/// Returns clap's message without the usage, and for Python with keywords for its flags. clap keeps
/// flags and the user's values in separate fields, so a value that looks like a flag stays as it is.
fn message_without_usage(mut error: clap::Error) -> String {
    let keyword = |usage: &str| flags::spell(flag_in(usage));
    for field in [ContextKind::InvalidArg, ContextKind::PriorArg, ContextKind::SuggestedArg] {
        let keywords = match error.get(field) {
            Some(ContextValue::String(usage)) => ContextValue::String(keyword(usage)),
            Some(ContextValue::Strings(usages)) => {
                ContextValue::Strings(usages.iter().map(|usage| keyword(usage)).collect())
            }
            _ => continue,
        };
        error.insert(field, keywords);
    }
    error.remove(ContextKind::Usage);
    // The error of a command that has no help doesn't end in "try '--help'".
    let text = error.with_cmd(&Command::new("").disable_help_flag(true)).to_string();
    text.trim_start_matches("error: ").trim_end().to_owned()
}

/// Returns the flag alone, from one as clap shows it, such as `--hole <R,C>` or
/// `--explode[=<DEPTH>]`.
fn flag_in(usage: &str) -> &str {
    usage.split([' ', '=', '[']).next().unwrap_or(usage)
}

/// Warns of flags that only affect a picture, if no picture was asked for.
fn warn_of_unused_flags(matches: &ArgMatches) {
    let (command, matches) = matches.subcommand().unwrap_or(("draw", matches));
    // `frames` has no form without a picture, and says so itself.
    if command == "frames" || is_given(matches, "output") {
        return;
    }
    let is_judging = matches!(command, "check" | "sweep");
    let picture_flags = if is_judging {
        "size cell theme background margin dpi font labels axes palette colours grid crop no-marks \
         divider-colour grid-colour outline-colour editable-text"
    } else {
        "size cell margin dpi font grid-colour outline-colour editable-text alt"
    };
    let mut picture_flags: Vec<&str> = picture_flags.split(' ').collect();
    // A report has a title too.
    if command == "check" && !is_given(matches, "report") {
        picture_flags.push("title");
    }

    let unused: Vec<String> = picture_flags
        .into_iter()
        .filter(|flag| is_given(matches, flag))
        .map(|flag| flags::spell(&format!("--{flag}")))
        .collect();
    if unused.is_empty() {
        return;
    }
    let reason = if is_judging {
        "the terminal and the reports have their own look"
    } else {
        "the terminal has its own sizes and font"
    };
    console::warning(&format!(
        "only a picture uses {}, and {reason}. Add {}",
        unused.join(", "),
        flags::spell("-o FILE")
    ));
}

/// Whether the user typed the flag with this long name, which the command need not have.
fn is_given(matches: &ArgMatches, long_name: &str) -> bool {
    let id = long_name.replace('-', "_");
    // `value_source` panics for an id that the command lacks.
    let has_value = matches.ids().any(|known| known.as_str() == id);
    has_value && matches.value_source(&id) == Some(ValueSource::CommandLine)
}

/// Refuses `--dividers 2`, which would otherwise look for a file named 2. A flag whose value may be
/// left out takes it only after `=`, since a file may follow the flag.
pub fn refuse_detached_values() -> Result<()> {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    for (flag, next) in words.iter().zip(words.iter().skip(1)) {
        let is_number = next.parse::<usize>().is_ok();
        let looks_like_its_value = match flag.as_str() {
            "--dividers" | "--explode" => is_number || next == "all",
            "--sheet" => is_number,
            "--dimensions" => next == "numbers" || next == "powers",
            _ => false,
        };
        if looks_like_its_value && !Path::new(next).exists() {
            bail!("there is no file named {next}: write {flag}={next}");
        }
    }
    Ok(())
}
