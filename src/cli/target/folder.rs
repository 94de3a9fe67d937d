//! A sequence as numbered files.

use std::path::Path;

use anyhow::Result;
use plot_tiles::{Diagnostic, Figure, Format};

use crate::output::Outputs;
use crate::{console, parallel};

/// The most frames that are drawn at once, so that memory doesn't grow with the cores.
const MAX_THREADS: usize = 4;

/// Returns warnings.
pub fn write(
    figure: &Figure,
    folder: &Path,
    (extension, format): (&str, Format),
    outputs: &Outputs,
) -> Result<Vec<Diagnostic>> {
    let numbers = figure.frame_numbers();
    let width = numbers.iter().max().map_or(1, |last| last.to_string().len());
    let names: Vec<String> =
        numbers.iter().map(|number| format!("t{number:0width$}.{extension}")).collect();
    console::stage_of_steps("writing frames", names.len());
    let write = |(frame, name): (usize, &String)| {
        console::advance(1);
        outputs.write(&folder.join(name), |file| figure.write_frame(frame, format, file))
    };
    let threads = parallel::threads().min(MAX_THREADS);
    // What a format can't hold is the same for every frame.
    let mut warnings =
        parallel::map(names.iter().enumerate(), threads, write)?.pop().unwrap_or_default();
    warnings.extend(stale_frames(folder, &names, extension).map(Diagnostic::new));
    Ok(warnings)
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
