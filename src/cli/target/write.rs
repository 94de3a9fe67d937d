//! Writing a figure to its targets.

use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use plot_tiles::{Figure, Format, Packing};

use super::{Target, folder};
use crate::console;
use crate::output::Outputs;

/// A job that takes this long or writes this much is announced.
const LONG: Duration = Duration::from_secs(45);
const LARGE_MEGABYTES: u64 = 150;

pub fn write(figure: &Figure, targets: &[Target], outputs: &Outputs) -> Result<()> {
    targets.iter().try_for_each(|target| figure.supports(target.format()))?;
    figure.warnings().iter().for_each(|warning| console::warning(warning));
    // No one picture within the limits is long or large.
    if figure.frames() > 1 {
        targets
            .iter()
            .filter_map(|target| notice(figure, target))
            .for_each(|it| console::note(&it));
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
        warnings.iter().for_each(|warning| console::warning(warning));
    }
    Ok(())
}

/// Says so if a target will be long in the making, or large.
fn notice(figure: &Figure, target: &Target) -> Option<String> {
    let (name, packing) = match target {
        Target::Standard(_) => ("the output".into(), Packing::OneFile),
        Target::File(path, _) => (path.display().to_string(), Packing::OneFile),
        Target::Folder(path, _) => (path.display().to_string(), Packing::FilePerFrame),
    };
    let estimate = figure.estimate(target.format(), packing);
    let megabytes = estimate.bytes / 1_000_000;
    let costs = [
        (estimate.time >= LONG).then(|| HumanDuration(estimate.time).to_string()),
        // Further digits would claim too much.
        (megabytes >= LARGE_MEGABYTES)
            .then(|| format!("{} MB", megabytes - megabytes % 10_u64.pow(megabytes.ilog10()))),
    ];
    let costs: Vec<String> = costs.into_iter().flatten().collect();
    let other_way = match target.format() {
        Format::Gif | Format::Apng => "no captions",
        _ => "a .gif",
    };
    (!costs.is_empty()).then(|| {
        format!(
            "{name} has {} frames, and may take about {}. For less, press Ctrl-C and ask for \
             fewer frames, a crop or {other_way}",
            figure.frames(),
            costs.join(" and ")
        )
    })
}
