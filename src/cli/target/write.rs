//! Writing a figure to its targets.

use anyhow::Result;
use plot_tiles::{Figure, FileLayout};

use super::{Target, folder};
use crate::console;
use crate::output::Outputs;

pub fn write(figure: &Figure, targets: &[Target], outputs: &Outputs) -> Result<()> {
    targets.iter().try_for_each(|target| figure.supports(target.format()))?;
    figure.warnings().iter().for_each(console::warning);
    // No one picture within the limits is long or large.
    if figure.frames() > 1 {
        targets.iter().for_each(|target| announce(figure, target));
    }
    for target in targets {
        let warnings = match target {
            Target::Standard(format) => console::print(|out| figure.write(*format, out))?,
            Target::File(path, format) => {
                console::stage_of_bytes(&format!("writing {}", path.display()));
                outputs.write(path, |file| figure.write(*format, console::counting(file)))?
            }
            Target::Folder(path, kind) => folder::write(figure, path, *kind, outputs)?,
        };
        warnings.iter().for_each(console::warning);
    }
    Ok(())
}

fn announce(figure: &Figure, target: &Target) {
    let (name, file_layout) = match target {
        Target::Standard(_) => ("the output".into(), FileLayout::OneFile),
        Target::File(path, _) => (path.display().to_string(), FileLayout::OneFile),
        Target::Folder(path, _) => (path.display().to_string(), FileLayout::FilePerFrame),
    };
    let estimate = figure.estimate(target.format(), file_layout);
    let job = format!("{name} has {} frames", figure.frames());
    console::announce_if_large(
        &job,
        estimate.time,
        estimate.bytes,
        "ask for fewer frames (--only), or a crop (--crop)",
    );
}
