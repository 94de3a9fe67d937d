//! Writing a figure to its targets.

use anyhow::Result;
use plot_tiles::Figure;

use super::{Target, folder};
use crate::console;
use crate::output::Outputs;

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
            Target::Folder(path, kind) => folder::write(figure, path, *kind, outputs)?,
        };
        warnings.iter().for_each(|warning| console::warning(warning));
    }
    Ok(())
}
