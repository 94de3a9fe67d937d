//! The command's names for the library's settings.

use plot_tiles::{Diagnostic, Error, Setting};

pub fn flag(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::AnyShape => "--any-shape",
        Setting::Board => "--board",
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
    })
}

/// An error and its causes as one diagnostic, which keeps the library's remedies.
pub fn diagnostic(error: &anyhow::Error) -> Diagnostic {
    let Some(inner) = error.downcast_ref::<Error>() else {
        return Diagnostic::new(format!("{error:#}"));
    };
    let mut diagnostic = inner.diagnostic();
    let contexts = error.chain().take_while(|cause| !cause.is::<Error>());
    let place = diagnostic.line.take().map(|line| format!("line {line}"));
    let parts = contexts.map(ToString::to_string).chain(place).chain([diagnostic.cause]);
    diagnostic.cause = Vec::from_iter(parts).join(": ");
    diagnostic
}
