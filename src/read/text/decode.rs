//! From bytes to text.

use super::slices::has_byte;
use crate::error::{Result, Unreadable};

const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xFF\xD8\xFF", "a JPEG picture"),
    (b"GIF8", "a GIF picture"),
    (b"<svg", "an SVG picture"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive or an Office document"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"\x7FELF", "a compiled program"),
];

/// The text that [`read`](crate::read()) sees in some bytes: UTF-8, or what a byte-order mark says.
/// Other bytes become U+FFFD. Its lines are those that findings count.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    const SAMPLE: usize = 4096;
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Unreadable::NotText(kind).into());
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    // If the text is the bytes, a copy would double the memory that a large board takes.
    let copy = (!std::ptr::eq(text.as_bytes(), &bytes[..])).then(|| text.into_owned());
    let text = copy.unwrap_or_else(|| String::from_utf8(bytes).unwrap_or_default());

    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let is_binary = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B".contains(byte);
    if text.starts_with(r"{\rtf") {
        Err(Unreadable::RichText.into())
    } else if sample.iter().filter(is_binary).count() > 2 + sample.len() / 20 {
        Err(Unreadable::NotText("binary data").into())
    } else if has_byte(&text, b'\r') && !text.trim_end().contains('\n') {
        Ok(text.replace('\r', "\n"))
    } else {
        Ok(text)
    }
}
