//! From bytes to text, however an editor or a shell saved it.

use std::borrow::Cow;

use encoding_rs::{GBK, WINDOWS_1252};
use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437, ENCODING_TABLE_CP850};

use super::has_byte;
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

pub(in crate::read) fn decode(bytes: Vec<u8>) -> Result<String, Unreadable> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Unreadable::NotText(kind));
    }
    let mut text = match utf16(&bytes) {
        Some(read) => {
            let units = bytes.as_chunks().0.iter().map(|&unit| read(unit));
            char::decode_utf16(units)
                .map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER))
                .collect()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    if text.starts_with(r"{\rtf") {
        return Err(Unreadable::RichText);
    }

    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let is_binary = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B".contains(byte);
    if sample.iter().filter(is_binary).count() > 2 + sample.len() / 20 {
        return Err(Unreadable::NotText("binary data"));
    }
    if has_byte(&text, b'\r') && !text.trim_end().contains('\n') {
        text = text.replace('\r', "\n");
    }
    // The first bytes of box drawing and of wide and no-break spaces, in those code pages.
    if !text.is_ascii() && text.contains(['Γ', 'π', 'á', 'Ô', 'Ò', 'â', 'ã', 'Â']) {
        text = text.split_inclusive('\n').map(unmangle).collect();
    }
    Ok(text)
}

/// How to read a pair of bytes, if they are UTF-16. That shows in a byte-order mark, or in being
/// mostly Latin letters, box drawing and wide spaces.
fn utf16(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let (units, _) = sample.as_chunks::<2>();
    let usual = |read: fn([u8; 2]) -> u16| {
        let is_usual =
            |unit: &u16| matches!(unit, 9..0x100 | 0x390..0x3D0 | 0x2500..0x2600 | 0x3000);
        units.iter().map(|&unit| read(unit)).filter(is_usual).count()
    };
    let (little, big) = (usual(u16::from_le_bytes), usual(u16::from_be_bytes));
    match bytes {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ if !sample.contains(&0) || 2 * little.max(big) <= units.len() => None,
        _ => Some(if little >= big { u16::from_le_bytes } else { u16::from_be_bytes }),
    }
}

/// Decodes line by line, since a UTF-8 board may follow a prompt in the console's code page.
fn legacy(bytes: &[u8]) -> String {
    let decode_line = |line: &[u8]| -> String {
        let is_box_drawing = |byte: &u8| matches!(byte, ..0x80 | 0xB0..=0xDF | 0xFE..);
        // A Chinese character is two high bytes, while an accent stands among ASCII letters.
        let is_paired = |run: &[u8]| run.len().is_multiple_of(2) && !run.contains(&0xA0);
        if let Ok(text) = str::from_utf8(line) {
            text.into()
        } else if line.iter().all(is_box_drawing) {
            oem_cp::decode_string_complete_table(line, &DECODING_TABLE_CP437)
        } else if line.split(u8::is_ascii).all(is_paired) && !is_latin_word(line) {
            GBK.decode_without_bom_handling(line).0.into()
        } else {
            WINDOWS_1252.decode_without_bom_handling(line).0.into()
        }
    };
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode_line).collect()
}

/// Whether two high bytes lie within a word, as in `Größe`.
fn is_latin_word(line: &[u8]) -> bool {
    line.windows(4)
        .any(|bytes| matches!(bytes, [b'a'..=b'z', 0xC0..=0xFF, 0xC0..=0xFF, b'a'..=b'z']))
}

/// Undoes PowerShell 5's reading of UTF-8 in the console's code page, which makes `│` into `Γöé`.
fn unmangle(line: &str) -> Cow<'_, str> {
    let (western, _, is_lossy) = WINDOWS_1252.encode(line);
    let consoles = [&ENCODING_TABLE_CP437, &ENCODING_TABLE_CP850]
        .map(|table| oem_cp::encode_string_checked(line, table));
    let mut originals = consoles.into_iter().chain([(!is_lossy).then(|| western.into())]).flatten();
    originals.find_map(|bytes| String::from_utf8(bytes).ok()).map_or(line.into(), Cow::from)
}
