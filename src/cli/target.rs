//! Where a figure goes, and in which format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::{Figure, Format};
use rayon::prelude::*;

use crate::args::one_of;
use crate::console;
use crate::input::STANDARD;
use crate::output::Outputs;

/// Formats by their extensions.
pub const FORMATS: [(&str, Format); 6] = [
    ("png", Format::Png),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("gif", Format::Gif),
    ("apng", Format::Apng),
    ("html", Format::Html),
];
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
        of_still(&self.output, self.format, outputs)
    }
}

/// The targets of one picture.
pub fn of_still(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    let advice = "use .png, .svg or .pdf. `plot-tiles frames` writes animations, and \
                      --report a page of results";
    let target = |path: &Path| match (extension(path), format) {
        (None, Some(format)) => Ok(Target::File(path.into(), format)),
        _ => Target::file(path, &STILLS, advice),
    };
    targets(paths, format, outputs, target)
}

/// The targets of a sequence.
pub fn of_frames(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    const FOR_FILES: &str = "use .gif, .apng, .pdf or .html, or a folder for numbered files, \
                             such as `-o images/ --format svg`";
    const FOR_FOLDERS: &str = "numbered files can be --format png, svg or pdf. For an animation \
                               name a file, such as `-o steps.gif`";
    let target = |path: &Path| {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        if extension(path).is_some() && !is_folder {
            return Target::file(path, &ANIMATIONS, FOR_FILES);
        }
        let still = STILLS.into_iter().find(|(_, still)| *still == format.unwrap_or(Format::Png));
        Ok(Target::Folder(path.into(), still.context(FOR_FOLDERS)?))
    };
    let targets = targets(paths, format, outputs, target)?;
    let is_one_picture =
        |target: &Target| matches!(target, Target::Standard(Format::Png | Format::Svg));
    ensure!(
        !targets.iter().any(is_one_picture),
        "standard output takes one file: use --format gif, apng, pdf or html"
    );
    Ok(targets)
}

fn targets(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
    of_path: impl Fn(&Path) -> Result<Target>,
) -> Result<Vec<Target>> {
    let target = |path: &PathBuf| {
        if path != Path::new(STANDARD) {
            return of_path(path);
        }
        let format = format.context("`-o -` has no extension to go by: add --format")?;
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
            outputs.vet(path)?;
        }
    }
    Ok(targets)
}

pub fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

pub enum Target {
    Standard(Format),
    File(PathBuf, Format),
    /// A numbered file for each frame, with its extension and format.
    Folder(PathBuf, (&'static str, Format)),
}

impl Target {
    fn file(path: &Path, formats: &[(&str, Format)], advice: &str) -> Result<Self> {
        let extension = extension(path).unwrap_or_default();
        match formats.iter().find(|(name, _)| *name == extension) {
            Some(&(_, format)) => Ok(Self::File(path.into(), format)),
            None if extension.is_empty() => {
                bail!("{} has no extension to pick the format: {advice}", path.display())
            }
            None => bail!(
                "{}: the extension .{extension} is not a format here: {advice}",
                path.display()
            ),
        }
    }

    pub fn format(&self) -> Format {
        let (Self::Standard(format) | Self::File(_, format) | Self::Folder(_, (_, format))) = self;
        *format
    }
}

pub fn write(figure: &Figure, targets: &[Target], outputs: &Outputs) -> Result<()> {
    targets.iter().try_for_each(|target| figure.supports(target.format()))?;
    figure.warnings().iter().for_each(|warning| console::warning(warning));
    for target in targets {
        let warnings = match target {
            Target::Standard(format) => console::print(|out| figure.write(*format, out))?,
            Target::File(path, format) => {
                console::stage_of_bytes(&format!("writing {}", path.display()));
                outputs.write(path, |file| figure.write(*format, console::counting(file)))?
            }
            Target::Folder(folder, (extension, format)) => {
                let width = (figure.frames() - 1).to_string().len();
                let names: Vec<String> = (0..figure.frames())
                    .map(|frame| format!("t{frame:0width$}.{extension}"))
                    .collect();
                console::stage_of_steps("writing frames", names.len());
                names.par_iter().enumerate().try_for_each(|(frame, name)| {
                    outputs
                        .write(&folder.join(name), |file| figure.write_frame(frame, *format, file))
                        .map(|_| console::advance(1))
                })?;
                Vec::from_iter(stale_frames(folder, &names, extension))
            }
        };
        warnings.iter().for_each(|warning| console::warning(warning));
    }
    Ok(())
}

/// A warning if the folder has frames that this run does not replace. `names` are sorted.
fn stale_frames(folder: &Path, names: &[String], extension: &str) -> Option<String> {
    let is_frame = |name: &String| {
        let number =
            name.strip_prefix('t').and_then(|name| name.strip_suffix(extension)?.strip_suffix('.'));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let found =
        folder.read_dir().ok()?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let stale: Vec<String> =
        found.filter(|name| is_frame(name) && names.binary_search(name).is_err()).collect();
    let (first, last) = (stale.iter().min()?, stale.iter().max()?);
    let which = if first == last {
        first.clone()
    } else {
        format!("{} files, {first} to {last}", stale.len())
    };
    Some(format!(
        "{} still holds frames of an earlier run ({which}). Nothing was deleted",
        folder.display()
    ))
}
