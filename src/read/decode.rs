//! From bytes to text, however an editor or a shell saved it.

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Unreadable;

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

/// How many bytes at the start are looked at to tell the kind of file.
const SAMPLE: usize = 4096;

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, Unreadable> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Unreadable::NotText(kind));
    }
    let mut text = match utf16(&bytes) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }

    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let is_binary = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B".contains(byte);
    if sample.iter().filter(is_binary).count() > 2 + sample.len() / 20 {
        return Err(Unreadable::NotText("binary data"));
    }
    if text.contains('\r') && !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n");
    }
    Ok(text)
}

/// UTF-16 shows in its byte-order mark, or in the zero half of each ASCII character.
fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    [(UTF_16LE, [0xFF, 0xFE], 1), (UTF_16BE, [0xFE, 0xFF], 0)].into_iter().find_map(
        |(encoding, mark, high)| {
            let ascii = units.iter().filter(|unit| unit[high] == 0 && unit[1 - high] != 0).count();
            (bytes.starts_with(&mark) || 2 * ascii > units.len()).then_some(encoding)
        },
    )
}

/// Decodes line by line, since a UTF-8 board may follow a prompt in the console's code page.
fn legacy(bytes: &[u8]) -> String {
    const NO_BREAK_SPACE: u8 = 0xA0;
    let decode_line = |line| {
        if let Ok(text) = str::from_utf8(line) {
            return text.into();
        }
        // Chinese words are runs of high bytes, while accents stand among ASCII letters.
        let is_run = |bytes: &[u8]| bytes.iter().all(|&byte| byte > NO_BREAK_SPACE);
        let chinese = line
            .windows(4)
            .any(is_run)
            .then(|| GBK.decode_without_bom_handling_and_without_replacement(line));
        chinese.flatten().unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(line).0)
    };
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect()
}
