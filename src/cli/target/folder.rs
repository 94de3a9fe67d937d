//! A sequence as numbered files.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use plot_tiles::{Diagnostic, Figure, Format, FrameTiming};
use rayon::prelude::*;

use crate::console;
use crate::output::Outputs;

/// The most frames that are drawn at once, so that memory doesn't grow with the cores.
const MAX_THREADS: usize = 4;

/// Returns warnings.
pub fn write(
    figure: &Figure,
    folder: &Path,
    (extension, format): (&str, Format),
    outputs: &Outputs,
) -> Result<Vec<Diagnostic>> {
    let files = files(figure);
    let width = files.last().map_or(1, |(last, _)| last.to_string().len());
    let names =
        Vec::from_iter(files.iter().map(|(number, _)| format!("t{number:0width$}.{extension}")));
    console::stage_of_steps("writing frames", names.len());
    let named = Vec::from_iter(files.iter().map(|&(_, frame)| frame).zip(&names));
    let runs = Vec::from_iter(named.chunk_by(|a, b| a.0 == b.0));
    let write = |run: &&[(usize, &String)]| {
        console::advance(run.len());
        let draw = |file: &mut dyn Write| figure.write_frame(run[0].0, format, file);
        if let [(_, name)] = run {
            return outputs.write(&folder.join(name), draw);
        }
        // A frame that is repeated is drawn once.
        let mut bytes = Vec::new();
        let warnings = draw(&mut bytes)?;
        for (_, name) in *run {
            outputs.write(&folder.join(name), |file| Ok(file.write_all(&bytes)?))?;
        }
        Ok(warnings)
    };
    // Each thread takes a stretch of frames, so only so many are drawn at once.
    let frames = runs.par_iter().with_min_len(runs.len().div_ceil(MAX_THREADS));
    // What a format can't hold is the same for every frame.
    let mut warnings = frames.map(write).collect::<Result<Vec<_>>>()?.pop().unwrap_or_default();
    warnings.extend(stale_frames(folder, &names, extension).map(Diagnostic::new));
    Ok(warnings)
}

/// Each file's number, and the frame in it. In motion, a frame is repeated for as long as it
/// shows, so that the files play at a steady rate.
fn files(figure: &Figure) -> Vec<(usize, usize)> {
    if figure.frame_timings().iter().all(|beat| beat.is_keyframe) {
        return figure.frame_numbers().iter().copied().zip(0..).collect();
    }
    let ticks =
        |beat: &FrameTiming| (beat.time.as_millis() / FrameTiming::TICK.as_millis()) as usize;
    let beats = figure.frame_timings().iter().enumerate();
    beats.flat_map(|(frame, beat)| std::iter::repeat_n(frame, ticks(beat))).enumerate().collect()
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
