//! From `-o` and `--format` to targets.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::Format;

use super::{FORMATS, Target, extension};
use crate::args::one_of;
use crate::input::STANDARD;
use crate::output::{Destination, Outputs};

const STILLS: [(&str, Format); 3] = [FORMATS[0], FORMATS[1], FORMATS[2]];
const ANIMATIONS: [(&str, Format); 4] = [FORMATS[2], FORMATS[3], FORMATS[4], FORMATS[5]];

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct StillArgs {
    /// Draw to a .png, .svg or .pdf file, or to standard output with `-`. May be repeated
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// The format for `-o -`
    #[arg(long, requires = "output", value_parser = one_of(STILLS))]
    format: Option<Format>,
}

impl StillArgs {
    pub fn targets(&self, outputs: &Outputs) -> Result<Vec<Target>> {
        let advice = "use .png, .svg or .pdf. `plot-tiles frames` writes animations, and --report \
                      a page of results";
        targets(&self.output, self.format, outputs, |path| still(path, self.format, advice))
    }
}

/// The targets of `frames --sheet`.
pub fn of_sheet(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    let advice = "use .png, .svg or .pdf, since --sheet makes one picture";
    targets(paths, format, outputs, |path| still(path, format, advice))
}

/// The targets of a sequence. If it `has_one_frame`, that may be a picture's file too.
pub fn of_frames(
    paths: &[PathBuf],
    format: Option<Format>,
    has_one_frame: bool,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    const FOR_FILES: &str = "use .gif, .apng, .pdf or .html, or a folder for numbered files, \
                             such as `-o images/ --format svg`. With --sheet, the frames make one \
                             picture";
    const FOR_FOLDERS: &str = "numbered files can be --format png, svg or pdf. For an animation \
                               name a file, such as `-o steps.gif`";
    let target = |path: &Path| {
        if extension(path).is_some() && !is_folder(path) {
            return file(path, if has_one_frame { &FORMATS } else { &ANIMATIONS }, FOR_FILES);
        }
        let still = STILLS.into_iter().find(|(_, still)| *still == format.unwrap_or(Format::Png));
        Ok(Target::Folder(path.into(), still.context(FOR_FOLDERS)?))
    };
    let targets = targets(paths, format, outputs, target)?;
    let is_one_picture =
        |target: &Target| matches!(target, Target::Standard(Format::Png | Format::Svg));
    ensure!(
        has_one_frame || !targets.iter().any(is_one_picture),
        "standard output takes one file: use --format gif, apng, pdf or html"
    );
    Ok(targets)
}

fn still(path: &Path, format: Option<Format>, advice: &str) -> Result<Target> {
    ensure!(
        !is_folder(path),
        "can't write {}: it is a folder. For a file, {advice}",
        path.display()
    );
    match (extension(path), format) {
        (None, Some(format)) => Ok(Target::File(path.into(), format)),
        _ => file(path, &STILLS, advice),
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn targets(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
    of_path: impl Fn(&Path) -> Result<Target>,
) -> Result<Vec<Target>> {
    let target = |path: &PathBuf| {
        if !is_standard_output(path) {
            return of_path(path);
        }
        let format = format.with_context(|| {
            format!("`-o {}` has no extension to go by: add --format", path.display())
        })?;
        ensure!(
            !io::stdout().is_terminal() || matches!(format, Format::Svg | Format::Html),
            "this format is not for a terminal: redirect the output, or give -o a file"
        );
        Ok(Target::Standard(format))
    };
    let targets: Vec<Target> = paths.iter().map(target).collect::<Result<_>>()?;
    ensure!(
        format.is_none_or(|format| targets.iter().any(|target| target.format() == format)),
        "--format disagrees with the extension given to -o: leave it out"
    );
    for target in &targets {
        if let Target::File(path, _) = target {
            outputs.claim(path)?;
        }
    }
    Ok(targets)
}

/// `-`, or a name such as `/dev/stdout`.
fn is_standard_output(path: &Path) -> bool {
    let leads_there = || Destination::of(path).is_ok_and(|to| to.is_standard_output());
    path == Path::new(STANDARD) || extension(path).is_none() && leads_there()
}

fn file(path: &Path, formats: &[(&str, Format)], advice: &str) -> Result<Target> {
    let extension = extension(path).unwrap_or_default();
    match formats.iter().find(|(name, _)| *name == extension) {
        Some(&(_, format)) => Ok(Target::File(path.into(), format)),
        None if extension.is_empty() => {
            bail!("{} has no extension to pick the format: {advice}", path.display())
        }
        None => {
            bail!("{}: the extension .{extension} is not a format here: {advice}", path.display())
        }
    }
}
