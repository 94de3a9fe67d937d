//! Finding the table in a CSV that a spreadsheet has saved, whatever its delimiter.

use csv::{ReaderBuilder, StringRecord};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// The rows of a CSV, with their fields as they were written.
pub struct Table {
    pub delimiter: u8,
    /// The rows above the header.
    pub titles: Vec<StringRecord>,
    pub header: StringRecord,
    pub rows: Vec<StringRecord>,
}

impl Table {
    /// Splits a text at the first delimiter with which one of its rows `is_header`.
    pub fn find(text: &str, is_header: impl Fn(&StringRecord) -> bool) -> Option<Self> {
        for delimiter in DELIMITERS {
            let reader = ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let mut titles: Vec<StringRecord> =
                reader.into_records().map_while(Result::ok).collect();
            if let Some(index) = titles.iter().position(&is_header) {
                let rows = titles.split_off(index + 1);
                let header = titles.remove(index);
                return Some(Self { delimiter, titles, header, rows });
            }
        }
        None
    }
}
