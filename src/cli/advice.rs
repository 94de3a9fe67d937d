//! The library names its settings in words. The command adds its own flags for them.

const FLAGS: &[(&str, &str)] = &[
    ("board number", "--board"),
    ("range of lines", "--lines"),
    ("hole mark", "--hole-mark"),
    ("empty mark", "--empty-mark"),
    ("outside mark", "--outside-mark"),
    ("any shape", "--any-shape"),
    ("cell size", "--cell"),
    ("picture size", "--size"),
    ("smaller margin", "--margin"),
    ("a crop", "--crop"),
    ("tiles per frame", "--per-frame"),
    ("proof depth", "--depth"),
    ("fewer frames", "--only"),
    ("another sequence", "--sequence"),
    ("more colours", "--colours"),
    ("fewer columns", "--sheet=COLUMNS"),
    ("to highlight", "--highlight"),
    ("a heading for", "--heading"),
    ("there is no frame", "--only"),
    ("draw to a file", "-o"),
    ("the delay", "--delay"),
];

/// An error with its causes. Only the library's own words get flags, not a file's name.
pub fn describe(error: &anyhow::Error) -> String {
    let word = |cause: &(dyn std::error::Error + 'static)| match cause.is::<plot_tiles::Error>() {
        true => with_flags(&cause.to_string()),
        false => cause.to_string(),
    };
    Vec::from_iter(error.chain().map(word)).join(": ")
}

/// `use a larger cell size, or a crop` gains ` (--cell, --crop)`.
pub fn with_flags(message: &str) -> String {
    let is_wanted =
        |(words, flag): &&(&str, &str)| message.contains(words) && !message.contains(flag);
    let flags: Vec<&str> = FLAGS.iter().filter(is_wanted).map(|(_, flag)| *flag).collect();
    if flags.is_empty() { message.into() } else { format!("{message} ({})", flags.join(", ")) }
}
