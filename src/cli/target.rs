//! Where a figure goes and in which format, as `-o` and `--format` say, and writing it there.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::{Diagnostic, Figure, FileLayout, Format, FrameTiming};
use rayon::prelude::*;

use crate::args::one_of;
use crate::flags::{spell, spell_command};
use crate::output::{self, Outputs};
use crate::{console, input};

const PNG: (&str, Format) = ("png", Format::Png);
const SVG: (&str, Format) = ("svg", Format::Svg);
const PDF: (&str, Format) = ("pdf", Format::Pdf);
const GIF: (&str, Format) = ("gif", Format::Gif);
const APNG: (&str, Format) = ("apng", Format::Apng);
const HTML: (&str, Format) = ("html", Format::Html);

/// All formats, by their extensions.
pub const FORMATS: [(&str, Format); 6] = [PNG, SVG, PDF, GIF, APNG, HTML];
/// The formats for one picture.
const STILLS: [(&str, Format); 3] = [PNG, SVG, PDF];
/// The formats that hold several frames in one file.
const ANIMATIONS: [(&str, Format); 4] = [PDF, GIF, APNG, HTML];

/// The most frames that are drawn at once, so that memory doesn't grow with the cores.
const MAX_THREADS: usize = 4;

/// A place to write a figure to.
pub enum Target {
    /// Standard output.
    Standard(Format),
    File(PathBuf, Format),
    /// A folder that gets a numbered file for each frame.
    Folder {
        path: PathBuf,
        extension: &'static str,
        format: Format,
    },
}

impl Target {
    pub fn format(&self) -> Format {
        match self {
            Self::Standard(format) | Self::File(_, format) | Self::Folder { format, .. } => *format,
        }
    }
}

// The flags of the commands that draw one picture.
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
        let advice = format!(
            "use .png, .svg or .pdf. {} writes animations, and {} a page of results",
            spell_command("frames"),
            spell("--report")
        );
        choose(&self.output, self.format, outputs, |path| still_file(path, self.format, &advice))
    }
}

/// Returns the targets of `frames --sheet`, which draws one picture.
pub fn for_sheet(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    let advice = format!("use .png, .svg or .pdf, since {} makes one picture", spell("--sheet"));
    choose(paths, format, outputs, |path| still_file(path, format, &advice))
}

/// Returns the targets of a sequence. If it `has_one_frame`, a PNG or an SVG can hold it too.
pub fn for_frames(
    paths: &[PathBuf],
    format: Option<Format>,
    has_one_frame: bool,
    outputs: &Outputs,
) -> Result<Vec<Target>> {
    let targets = choose(paths, format, outputs, |path| {
        if is_folder(path) || extension(path).is_none() {
            frame_folder(path, format.unwrap_or(Format::Png))
        } else {
            animation_file(path, has_one_frame)
        }
    })?;
    let prints_a_still =
        targets.iter().any(|target| matches!(target, Target::Standard(Format::Png | Format::Svg)));
    ensure!(
        has_one_frame || !prints_a_still,
        "standard output takes one file: use {}, apng, pdf or html",
        spell("--format gif")
    );
    Ok(targets)
}

/// Returns a target for each path, and claims their files. `target_for` decides for the paths that
/// are not standard output.
fn choose(
    paths: &[PathBuf],
    format: Option<Format>,
    outputs: &Outputs,
    target_for: impl Fn(&Path) -> Result<Target>,
) -> Result<Vec<Target>> {
    let mut targets = Vec::new();
    for path in paths {
        if input::is_dash(path) || (extension(path).is_none() && output::leads_to_stdout(path)) {
            targets.push(standard_output(path, format)?);
        } else {
            targets.push(target_for(path)?);
        }
    }
    if let Some(format) = format {
        ensure!(
            targets.iter().any(|target| target.format() == format),
            "{} disagrees with the extension given to {}: leave it out",
            spell("--format"),
            spell("-o")
        );
    }
    for target in &targets {
        if let Target::File(path, _) = target {
            outputs.claim(path)?;
        }
    }
    Ok(targets)
}

fn standard_output(path: &Path, format: Option<Format>) -> Result<Target> {
    let Some(format) = format else {
        let given = spell(&format!("-o {}", path.display()));
        bail!("`{given}` has no extension to go by: add {}", spell("--format"));
    };
    let is_text = matches!(format, Format::Svg | Format::Html);
    ensure!(
        is_text || !io::stdout().is_terminal(),
        "this format is not for a terminal: redirect the output, or give {} a file",
        spell("-o")
    );
    Ok(Target::Standard(format))
}

/// Returns the target for one picture. `--format` counts only if the path has no extension.
fn still_file(path: &Path, format: Option<Format>, advice: &str) -> Result<Target> {
    if is_folder(path) {
        bail!("can't write {}: it is a folder. For a file, {advice}", path.display());
    }
    match format {
        Some(format) if extension(path).is_none() => Ok(Target::File(path.into(), format)),
        _ => file_by_extension(path, &STILLS, advice),
    }
}

fn animation_file(path: &Path, has_one_frame: bool) -> Result<Target> {
    let advice = format!(
        "use .gif, .apng, .pdf or .html, or a folder for numbered files, such as `{} {}`. With {}, \
         the frames make one picture",
        spell("-o images/"),
        spell("--format svg"),
        spell("--sheet")
    );
    file_by_extension(path, if has_one_frame { &FORMATS } else { &ANIMATIONS }, &advice)
}

fn frame_folder(path: &Path, format: Format) -> Result<Target> {
    let still = STILLS.into_iter().find(|(_, still)| *still == format);
    let (extension, _) = still.with_context(|| {
        format!(
            "numbered files can be {}, svg or pdf. For an animation name a file, such as `{}`",
            spell("--format png"),
            spell("-o steps.gif")
        )
    })?;
    Ok(Target::Folder { path: path.into(), extension, format })
}

/// Returns the target for a file whose extension is one of `formats`. Otherwise, the error ends in
/// `advice`.
fn file_by_extension(path: &Path, formats: &[(&str, Format)], advice: &str) -> Result<Target> {
    let shown = path.display();
    let extension = extension(path).unwrap_or_default();
    ensure!(!extension.is_empty(), "{shown} has no extension to pick the format: {advice}");
    match formats.iter().find(|(name, _)| *name == extension) {
        Some(&(_, format)) => Ok(Target::File(path.into(), format)),
        None => bail!("{shown}: the extension .{extension} is not a format here: {advice}"),
    }
}

/// Returns a path's extension in lower case.
pub fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

/// Whether it is a folder, or is written as one, like `images/`.
fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Writes a figure to all its targets, and prints the warnings.
pub fn write(figure: &Figure, targets: &[Target], outputs: &Outputs) -> Result<()> {
    for target in targets {
        figure.supports(target.format())?;
    }
    for warning in figure.warnings() {
        console::warning(warning);
    }
    // A single picture within the limits is never long or large.
    if figure.frames() > 1 {
        for target in targets {
            announce_if_large(figure, target);
        }
    }
    for target in targets {
        let warnings = match target {
            Target::Standard(format) => console::print(|out| figure.write(*format, out))?,
            Target::File(path, format) => {
                console::stage_of_bytes(&format!("writing {}", path.display()));
                outputs.write(path, |file| figure.write(*format, console::count_bytes(file)))?
            }
            Target::Folder { path, extension, format } => {
                write_folder(figure, path, extension, *format, outputs)?
            }
        };
        for warning in &warnings {
            console::warning(warning);
        }
    }
    Ok(())
}

fn announce_if_large(figure: &Figure, target: &Target) {
    let name = match target {
        Target::Standard(_) => "the output".into(),
        Target::File(path, _) | Target::Folder { path, .. } => path.display().to_string(),
    };
    let layout = match target {
        Target::Standard(_) | Target::File(..) => FileLayout::OneFile,
        Target::Folder { .. } => FileLayout::FilePerFrame,
    };
    let estimate = figure.estimate(target.format(), layout);
    console::announce_if_large(
        &format!("{name} has {} frames", figure.frames()),
        estimate.time,
        estimate.bytes,
        &format!("ask for fewer frames ({}), or a crop ({})", spell("--only"), spell("--crop")),
    );
}

/// One of the files in a folder of frames.
pub struct FrameFile {
    pub name: String,
    /// The index of the frame that it shows.
    pub frame: usize,
}

/// Writes a sequence as numbered files. Returns warnings.
fn write_folder(
    figure: &Figure,
    folder: &Path,
    extension: &str,
    format: Format,
    outputs: &Outputs,
) -> Result<Vec<Diagnostic>> {
    let files = frame_files(figure, extension);
    console::stage_of_steps("writing frames", files.len());
    let files_by_frame: Vec<&[FrameFile]> = files.chunk_by(|a, b| a.frame == b.frame).collect();
    let mut warnings_by_frame: Vec<Vec<Diagnostic>> = files_by_frame
        .par_iter()
        // Each thread takes a long stretch of frames, so only a few threads find work.
        .with_min_len(files_by_frame.len().div_ceil(MAX_THREADS))
        .map(|copies| write_frame(figure, folder, copies, format, outputs))
        .collect::<Result<_>>()?;

    // What a format can't hold is the same for every frame, so one frame's warnings are enough.
    let mut warnings = warnings_by_frame.pop().unwrap_or_default();
    warnings.extend(warning_of_old_frames(folder, &files, extension));
    Ok(warnings)
}

/// Returns the files for a figure's frames. Their numbers are padded, so the names are sorted.
pub fn frame_files(figure: &Figure, extension: &str) -> Vec<FrameFile> {
    let timings = figure.frame_timings();
    let mut frames = Vec::new();
    let numbers: Vec<usize> = if timings.iter().all(|timing| timing.is_keyframe) {
        // A file keeps its frame's number, even if --only leaves others out.
        frames.extend(0..figure.frame_numbers().len());
        figure.frame_numbers().to_vec()
    } else {
        // In motion, a frame is repeated for as long as it shows, so that the files play at a
        // steady rate.
        for (frame, timing) in timings.iter().enumerate() {
            let ticks = timing.time.as_millis() / FrameTiming::TICK.as_millis();
            frames.extend(std::iter::repeat_n(frame, ticks as usize));
        }
        (0..frames.len()).collect()
    };
    let width = numbers.last().map_or(1, |last| last.to_string().len());
    numbers
        .into_iter()
        .zip(frames)
        .map(|(number, frame)| FrameFile { name: format!("t{number:0width$}.{extension}"), frame })
        .collect()
}

/// Draws a frame once, and writes it to all the files that show it. Returns warnings.
fn write_frame(
    figure: &Figure,
    folder: &Path,
    copies: &[FrameFile],
    format: Format,
    outputs: &Outputs,
) -> Result<Vec<Diagnostic>> {
    console::advance(copies.len());
    let draw = |out: &mut dyn Write| figure.write_frame(copies[0].frame, format, out);
    if let [only] = copies {
        return outputs.write(&folder.join(&only.name), draw);
    }
    let mut bytes = Vec::new();
    let warnings = draw(&mut bytes)?;
    for copy in copies {
        outputs.write(&folder.join(&copy.name), |file| Ok(file.write_all(&bytes)?))?;
    }
    Ok(warnings)
}

/// Returns a warning if the folder has frames that this run's `files` don't replace.
fn warning_of_old_frames(
    folder: &Path,
    files: &[FrameFile],
    extension: &str,
) -> Option<Diagnostic> {
    let entries = folder.read_dir().ok()?.flatten();
    let mut old: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| is_frame_name(name, extension))
        .filter(|name| files.binary_search_by(|file| file.name.cmp(name)).is_err())
        .collect();
    old.sort();
    let which = match old.as_slice() {
        [] => return None,
        [only] => only.clone(),
        [first, .., last] => format!("{} files, {first} to {last}", old.len()),
    };
    Some(Diagnostic::new(format!(
        "{} still holds frames of an earlier run ({which}). Nothing was deleted",
        folder.display()
    )))
}

/// Whether a file is named as we name frames, like `t07.png`.
fn is_frame_name(name: &str, extension: &str) -> bool {
    let Some((stem, ending)) = name.rsplit_once('.') else { return false };
    let has_number = stem.strip_prefix('t').is_some_and(|number| number.parse::<u32>().is_ok());
    has_number && ending == extension
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_named_t_and_a_number() {
        assert!(is_frame_name("t0.png", "png"));
        assert!(is_frame_name("t007.svg", "svg"));
        for other in ["t0.svg", "t.png", "title.png", "0.png", "t0png", "t0.old.png"] {
            assert!(!is_frame_name(other, "png"), "{other}");
        }
    }
}
