//! Flags whose value may be left out take it only after `=`, since a file may follow them.

use std::path::Path;

use anyhow::{Result, bail};

/// Refuses `--dividers 2`, which would otherwise look for a file named 2.
pub fn refuse_detached_values() -> Result<()> {
    let words = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    for (flag, value) in words.iter().zip(words.iter().skip(1)) {
        let is_number = value.parse::<usize>().is_ok();
        let is_value = match flag.as_str() {
            "--dividers" | "--explode" => is_number || value == "all",
            "--sheet" => is_number,
            "--dimensions" => value == "numbers" || value == "powers",
            _ => false,
        };
        if is_value && !Path::new(value).exists() {
            bail!("there is no file named {value}: write {flag}={value}");
        }
    }
    Ok(())
}
