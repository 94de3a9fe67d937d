//! Words as a line for a user's shell.

pub fn line(words: impl Iterator<Item = String>) -> String {
    Vec::from_iter(words.map(quote)).join(" ")
}

/// Quotes a word so that a POSIX shell and PowerShell both take it as it is.
fn quote(word: String) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./=".contains(c);
    // PowerShell splits `-Da.b` at the dot, and takes curly quotes for straight ones.
    let is_split = word.starts_with('-') && word.contains('.');
    let has_quote = word.contains(['\'', '‘', '’']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        word
    } else if !has_quote {
        format!("'{word}'")
    } else if !word.contains(['"', '$', '`', '\\', '!', '“', '”']) {
        format!("\"{word}\"")
    } else {
        // No spelling suits both, so it is for the shell of this system.
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}
