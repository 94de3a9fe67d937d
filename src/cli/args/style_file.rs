//! `--style FILE`: a course's house style, as TOML whose keys are long flags.
//!
//! The file has no options of its own. Each line is turned into the words that would be typed for
//! it, as `size = "8cm"` becomes `--size=8cm`, and clap then reads those with the rest.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input;

/// The commands whose flags a style may set. Those of the others can start programs and change
/// scores, which nobody expects of a file that was handed to them for its colours.
const FIGURE_COMMANDS: [&str; 2] = ["draw", "frames"];
/// The flags of those commands that say what to do, and not how a figure looks.
const COMMAND_LINE_ONLY: [&str; 4] = ["style", "output", "describe", "help"];

/// Pairs of a flag and a key. Where the flag is typed, the key would undo it or be refused, and so
/// is ignored. The pairs that clap knows as conflicts, such as `--cell` and `size`, are not listed.
const OVERRULED: [(&str, &str); 6] = [
    ("theme", "background"),
    ("delay", "duration"),
    ("duration", "delay"),
    ("sheet", "duration"),
    ("sheet", "motion"),
    ("depth", "sequence"),
];
/// The keys that only one sequence has a use for, each with that sequence.
const SEQUENCE_KEYS: [(&str, &str); 2] = [("depth", "proof"), ("per-frame", "tiles")];

/// A line of a style file that the command has a use for.
pub struct StyleLine {
    /// Its number, from 1.
    pub number: usize,
    /// The long flag that it sets, with its dashes.
    pub flag: String,
    /// What would be typed for it.
    pub words: Vec<OsString>,
}

/// Reads a style file for one `command` of `top_level`, whose flags were `typed` as given. Both
/// commands must have been built.
pub fn read(
    path: &Path,
    top_level: &Command,
    command: &Command,
    typed: &ArgMatches,
) -> Result<Vec<StyleLine>> {
    let text = input::read_text(path)?;
    let line_at =
        |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let table = DeTable::parse(&text).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        anyhow!("line {line}: {}. A line of TOML looks like size = \"8cm\"", error.message())
    })?;

    let style = StyleFile { path, text: &text, top_level, command, typed };
    let mut lines = Vec::new();
    for (key, value) in table.get_ref() {
        let number = line_at(key.span().start);
        // Python's users know the flags with underscores.
        let key = key.get_ref().replace('_', "-");
        lines.extend(style.line(number, &key, value).with_context(|| format!("line {number}"))?);
    }
    Ok(lines)
}

/// A style file, and the call that it is read for.
struct StyleFile<'a> {
    path: &'a Path,
    text: &'a str,
    top_level: &'a Command,
    command: &'a Command,
    typed: &'a ArgMatches,
}

impl StyleFile<'_> {
    /// Returns the line for a key, or `None` if the command has no use for it.
    fn line(
        &self,
        number: usize,
        key: &str,
        value: &Spanned<DeValue>,
    ) -> Result<Option<StyleLine>> {
        ensure!(
            !value.get_ref().is_table(),
            "a style has no sections such as [{key}]: put every key at the top level"
        );
        let has_key = |command: &Command| find_flag(command, key).is_some();
        ensure!(
            self.top_level.get_subcommands().any(has_key),
            "there is no flag --{key}. The keys are the long flags in `plot-tiles frames --help` \
             and `plot-tiles draw --help`"
        );
        // `dividers = false` is --no-dividers where they are on by default, as it is in Python.
        let is_off = value.get_ref().as_bool() == Some(false);
        let flag = find_flag(self.command, &if is_off { format!("no-{key}") } else { key.into() });
        let Some(flag) = flag else { return Ok(None) };

        let name = flag.get_long().unwrap_or(key);
        let is_for_figures = self.top_level.get_subcommands().any(|command| {
            FIGURE_COMMANDS.contains(&command.get_name()) && find_flag(command, name).is_some()
        });
        ensure!(
            is_for_figures && !COMMAND_LINE_ONLY.contains(&name),
            "a style can't set {key}: give --{name} on the command line"
        );
        if self.is_overruled(flag, name) {
            return Ok(None);
        }
        let words = self.words(flag, name, value)?;
        Ok(Some(StyleLine { number, flag: format!("--{name}"), words }))
    }

    /// Returns whether the command line has this flag, or one that can't go with it.
    fn is_overruled(&self, flag: &Arg, name: &str) -> bool {
        // clap knows each conflict from one side only.
        let conflicts = |first: &Arg, second: &Arg| {
            self.command.get_arg_conflicts_with(first).contains(&second)
        };
        let is_for_other_sequence = || {
            let mut names = self.typed.get_raw("sequence").into_iter().flatten();
            names.any(|typed| SEQUENCE_KEYS.iter().any(|&(key, own)| key == name && typed != own))
        };
        let mut typed_flags = self.command.get_arguments().filter(|other| {
            self.typed.value_source(other.get_id().as_str()) == Some(ValueSource::CommandLine)
        });
        typed_flags.any(|typed| {
            let typed_name = typed.get_long().unwrap_or_default();
            typed == flag
                || conflicts(typed, flag)
                || conflicts(flag, typed)
                || OVERRULED.contains(&(typed_name, name))
                || (typed_name == "sequence" && is_for_other_sequence())
        })
    }

    /// Returns what would be typed to give a flag this value.
    fn words(&self, flag: &Arg, name: &str, value: &Spanned<DeValue>) -> Result<Vec<OsString>> {
        let counts = flag.get_num_args().unwrap_or_default();
        if value.get_ref().is_bool() {
            ensure!(counts.min_values() == 0, "{name} needs a value, not true");
            return Ok(vec![format!("--{name}").into()]);
        }
        ensure!(counts.takes_values(), "{name} is true or false, without quotes");
        let Some(items) = value.get_ref().as_array() else {
            return Ok(vec![self.word(flag, name, value)?]);
        };
        ensure!(
            matches!(flag.get_action(), ArgAction::Append),
            "{name} takes one value and no list: write it in quotes, as it would be typed"
        );
        items.iter().map(|item| self.word(flag, name, item)).collect()
    }

    /// Returns `--name=value`. The `=` lets a value be optional, or start with a dash.
    fn word(&self, flag: &Arg, name: &str, value: &Spanned<DeValue>) -> Result<OsString> {
        let text = match value.get_ref() {
            DeValue::String(text) => text.as_ref(),
            // A number is passed on as it is written. In decimal, the colour 0x0a0a0a would be
            // 657930, which is another colour.
            DeValue::Integer(_) | DeValue::Float(_) => &self.text[value.span()],
            _ => bail!("{name} takes text in quotes, or a number"),
        };
        let mut word = OsString::from(format!("--{name}="));
        let is_path = flag.get_value_names().is_some_and(|names| names == ["FILE"]);
        if is_path {
            // A style and its font then work from any folder.
            word.push(self.path.with_file_name(text));
        } else {
            word.push(text);
        }
        Ok(word)
    }
}

/// Finds a flag by its long name or an alias of that.
fn find_flag<'a>(command: &'a Command, name: &str) -> Option<&'a Arg> {
    command
        .get_arguments()
        .find(|flag| flag.get_long_and_visible_aliases().is_some_and(|names| names.contains(&name)))
}
