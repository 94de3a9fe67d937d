//! What messages call the command's options.
//!
//! The Python package runs this command, and its users type keywords where others type flags. So
//! no message has a flag in its own text: it asks this module for the name, which is `--hole-mark`
//! in a shell and `hole_mark=` for Python. A user's text is never searched for flags.

use std::sync::LazyLock;

use plot_tiles::{Diagnostic, Error, Setting};

/// Whether the Python package started the command, which it says with `PLOT_TILES_CALLER=python`.
pub fn is_for_python() -> bool {
    static IS_FOR_PYTHON: LazyLock<bool> = LazyLock::new(|| {
        std::env::var_os("PLOT_TILES_CALLER").is_some_and(|caller| caller == "python")
    });
    *IS_FOR_PYTHON
}

/// Returns a flag and its value, if any, as the user would type them. For example, `--hole R,C`
/// stays as it is in a shell, and is `hole=R,C` in Python.
pub fn spell(usage: &str) -> String {
    if is_for_python() { as_keyword(usage) } else { usage.to_owned() }
}

/// Returns a subcommand's name as the user would type it.
pub fn spell_command(name: &str) -> String {
    let is_function = matches!(name, "draw" | "frames" | "solve" | "check");
    if is_for_python() && is_function {
        format!("{name}()")
    } else {
        format!("`plot-tiles {name}`")
    }
}

/// The inverse of `flag` in the package's `_keywords.py`.
fn as_keyword(usage: &str) -> String {
    let (flag, value) = usage.split_once([' ', '=']).unwrap_or((usage, ""));
    match flag.trim_start_matches('-') {
        // The file is no keyword, but the argument of the result's method.
        "o" | "output" => format!("save({value})"),
        // `board` is the name of the functions' first parameter.
        "board" => format!("board_number={value}"),
        name => format!("{}={value}", name.replace('-', "_")),
    }
}

/// Returns the name of the option that changes one of the library's settings. The command has one
/// for each, so it is never `None`.
pub fn for_setting(setting: Setting) -> Option<&'static str> {
    let flag = match setting {
        Setting::AnyShape => "--any-shape",
        Setting::Board => "--board",
        Setting::Captions => "--caption-file",
        Setting::Cell => "--cell",
        Setting::Colours => "--colours",
        Setting::Columns => "--sheet=COLUMNS",
        Setting::Crop => "--crop",
        Setting::Delay => "--delay",
        Setting::Depth => "--depth",
        Setting::Duration => "--duration",
        Setting::EmptyMark => "--empty-mark",
        Setting::Explode => "--explode",
        Setting::Font => "--font",
        Setting::Headings => "--heading",
        Setting::Highlight => "--highlight",
        Setting::HoleMark => "--hole-mark",
        Setting::Lines => "--lines",
        Setting::Margin => "--margin",
        Setting::Motion => "--motion",
        Setting::Only => "--only",
        Setting::Output => "-o",
        Setting::OutsideMark => "--outside-mark",
        Setting::PerFrame => "--per-frame",
        Setting::Sequence => "--sequence",
        Setting::Size => "--size",
        Setting::Zoom => "--zoom",
    };
    if is_for_python() {
        // The library wants a static name. A call from Python is about one board, so few leak.
        return Some(as_keyword(flag).leak());
    }
    Some(flag)
}

/// Joins an error and its contexts into one diagnostic that keeps the library's remedies, as in
/// "out.txt: line 3: the digits run together. Print a space between the numbers".
pub fn diagnostic(error: &anyhow::Error) -> Diagnostic {
    let Some(library_error) = error.downcast_ref::<Error>() else {
        return Diagnostic::new(format!("{error:#}"));
    };
    let mut diagnostic = library_error.diagnostic();
    let contexts = error.chain().take_while(|cause| !cause.is::<Error>());
    let mut parts: Vec<String> = contexts.map(ToString::to_string).collect();
    // Left in its field, the line would be printed before the name of its file.
    if let Some(line) = diagnostic.line.take() {
        parts.push(format!("line {line}"));
    }
    parts.push(diagnostic.cause);
    diagnostic.cause = parts.join(": ");
    diagnostic
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_becomes_a_keyword_and_keeps_its_value() {
        assert_eq!(as_keyword("-n"), "n=");
        assert_eq!(as_keyword("--hole-mark"), "hole_mark=");
        assert_eq!(as_keyword("--lines 3-10"), "lines=3-10");
        assert_eq!(as_keyword("--sheet=COLUMNS"), "sheet=COLUMNS");
        assert_eq!(as_keyword("--board"), "board_number=");
        assert_eq!(as_keyword("-o FILE"), "save(FILE)");
    }
}
