//! `--describe FILE`: a list of the pictures that a run writes, each with its description.
//!
//! A PNG or a GIF has no place for a description, so the document that shows it has to give one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::Figure;
use serde::Serialize;

use crate::console;
use crate::flags::spell;
use crate::output::Outputs;
use crate::target::{self, Target};

/// The file that `--describe` names.
pub struct DescriptionFile<'a> {
    path: &'a Path,
    is_json: bool,
}

/// One picture in the list.
#[derive(Serialize)]
struct Description {
    /// Its path from the list's folder, with `/` between the parts.
    file: String,
    /// What its step does. It is empty for a still, and for a file of several frames.
    caption: String,
    alt: String,
}

impl<'a> DescriptionFile<'a> {
    /// Checks the path, if there is one, before any work is done. Returns `None` if there is
    /// nothing to write.
    pub fn claim(
        path: Option<&'a Path>,
        targets: &[Target],
        outputs: &Outputs,
    ) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let flag = spell("--describe");
        let is_json = match target::extension(path).as_deref() {
            Some("json") => true,
            Some("md") => false,
            _ => bail!("{flag} writes a .md or a .json file, and {} is neither", path.display()),
        };
        if targets.iter().all(|target| matches!(target, Target::Standard(_))) {
            let output = spell("-o FILE");
            console::warning(&format!("{flag} lists files, and none is written. Add {output}"));
            return Ok(None);
        }
        ensure!(outputs.claim(path)?, "{} is written twice: choose another path", path.display());
        Ok(Some(Self { path, is_json }))
    }

    pub fn write(&self, figure: &Figure, targets: &[Target], outputs: &Outputs) -> Result<()> {
        let entries = self.entries(figure, targets)?;
        let text = if self.is_json {
            serde_json::to_string_pretty(&entries)? + "\n"
        } else {
            // Without an empty line between them, Markdown would set the pictures side by side.
            entries.iter().map(Description::markdown).collect::<Vec<_>>().join("\n")
        };
        outputs.write(self.path, |file| Ok(file.write_all(text.as_bytes())?))
    }

    fn entries(&self, figure: &Figure, targets: &[Target]) -> Result<Vec<Description>> {
        let mut entries = Vec::new();
        for target in targets {
            match target {
                Target::Standard(_) => {}
                Target::File(path, _) => entries.push(Description {
                    file: self.link_to(path)?,
                    caption: match figure.captions() {
                        [only] => only.clone(),
                        _ => String::new(),
                    },
                    alt: figure.description().to_owned(),
                }),
                Target::Folder { path, extension, .. } => {
                    for file in target::frame_files(figure, extension) {
                        entries.push(Description {
                            file: self.link_to(&path.join(&file.name))?,
                            caption: figure.captions()[file.frame].clone(),
                            alt: figure.frame_description(file.frame)?,
                        });
                    }
                }
            }
        }
        Ok(entries)
    }

    /// Returns the way from the list's folder to a picture.
    fn link_to(&self, picture: &Path) -> Result<String> {
        let list = plain_absolute(self.path)?;
        let folder = list.parent().unwrap_or(&list);
        let relative = pathdiff::diff_paths(plain_absolute(picture)?, folder)
            .with_context(|| format!("no path leads to {}", picture.display()))?;
        let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
        Ok(parts.join("/"))
    }
}

/// Returns a full path without `..` in it. The file need not exist.
fn plain_absolute(path: &Path) -> Result<PathBuf> {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)?.iter() {
        if part == ".." {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    Ok(plain)
}

impl Description {
    /// Returns the line that shows the picture. No character of a title or of a file's name is
    /// taken for markup.
    fn markdown(&self) -> String {
        let mut line = String::from("![");
        for character in self.alt.chars() {
            if r"\[]<>`*_&$~".contains(character) {
                line.push('\\');
            }
            line.push(character);
        }
        line += "](";
        for character in self.file.chars() {
            if character.is_ascii() && !character.is_alphanumeric() && !"/.-_".contains(character) {
                line += &format!("%{:02X}", u32::from(character));
            } else {
                line.push(character);
            }
        }
        line + ")\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_description_or_a_name_stays_text() {
        let entry = Description {
            file: "a b/(1)#é.png".into(),
            caption: String::new(),
            alt: "x](y) <b>".into(),
        };
        assert_eq!(entry.markdown(), "![x\\](y) \\<b\\>](a%20b/%281%29%23é.png)\n");
    }

    #[test]
    fn a_link_starts_at_the_folder_of_the_list() {
        let list = DescriptionFile { path: Path::new("text/../notes/list.md"), is_json: false };
        assert_eq!(list.link_to(Path::new("./images/t0.png")).unwrap(), "../images/t0.png");
        assert_eq!(list.link_to(Path::new("notes/a.png")).unwrap(), "a.png");
    }
}
