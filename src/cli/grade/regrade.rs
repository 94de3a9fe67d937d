//! Putting regraded students into the CSV of an earlier run.
//!
//! By then the TA has often worked on that file in a spreadsheet. So it may have columns and rows
//! of their own, another order and another delimiter. Only the regraded students' cells in our own
//! columns change.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::{StringRecord, Terminator, WriterBuilder};
use plot_tiles::report::{Gradebook, Person};

use crate::console;
use crate::results::BYTE_ORDER_MARK;
use crate::table::Table;

/// The columns that every file of grades has, besides one for each case.
const COLUMNS: [&str; 8] =
    ["student", "score", "max_score", "mistake", "message", "program", "id", "email"];
/// The columns that a file from version 0.2 lacks. A TA may have added one with such a name.
const NEWER_COLUMNS: [&str; 3] = ["status", "reason", "late"];
/// What follows the heading of such a column of ours, if the TA has taken its name.
const CLASH_SUFFIX: &str = " (plot-tiles)";

/// The grades of an earlier run.
pub struct GradesFile {
    table: Table,
    has_byte_order_mark: bool,
    terminator: Terminator,
}

impl GradesFile {
    /// Whether a file is one of grades to which someone has added a column.
    pub fn has_added_columns(path: &Path) -> bool {
        let text = fs::read(path).ok().and_then(|bytes| plot_tiles::decode(bytes).ok());
        let Some(table) = text.and_then(|text| Table::find(&text, is_header)) else {
            return false;
        };
        let is_ours = |heading: &str| {
            is_case(heading) || COLUMNS.contains(&heading) || NEWER_COLUMNS.contains(&heading)
        };
        !table.header.iter().all(is_ours)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path)?;
        let has_byte_order_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
        let text = plot_tiles::decode(bytes).unwrap_or_default();
        // Writing such a file back would spoil the letters in other students' rows.
        ensure!(
            !text.contains(char::REPLACEMENT_CHARACTER),
            "some of its letters are not UTF-8: save it as CSV in UTF-8"
        );
        let table = Table::find(&text, is_header).context(
            "no line names the columns student and score. Give --report the CSV that `grade` wrote",
        )?;
        let terminator =
            if text.contains("\r\n") { Terminator::CRLF } else { Terminator::Any(b'\n') };
        Ok(Self { table, has_byte_order_mark, terminator })
    }

    /// Replaces the cells of the `book`'s students. One who has no row yet gets one at the end.
    pub fn update(&mut self, book: &Gradebook) -> Result<()> {
        let mut csv = Vec::new();
        book.write_csv(&mut csv)?;
        let new = Table::find(&String::from_utf8(csv)?, |_| true).context("nobody was graded")?;
        self.check_cases(&new)?;

        let has_decimal_commas = self.has_decimal_commas();
        let has_newer_columns = self.has_newer_columns();
        let mut columns = Vec::new();
        for heading in &new.header {
            columns.push(self.find_or_add_column(heading, has_newer_columns));
        }
        for (student, new_row) in book.students.iter().zip(&new.rows) {
            let index = self.find_or_add_row(&student.person, &new_row[0])?;
            let mut fields: Vec<String> = self.table.rows[index].iter().map(Into::into).collect();
            fields.resize(fields.len().max(self.table.header.len()), String::new());
            for ((heading, value), &column) in new.header.iter().zip(new_row).zip(&columns) {
                let needs_comma = has_decimal_commas && holds_points(heading);
                fields[column] = if needs_comma { value.replace('.', ",") } else { value.into() };
            }
            self.table.rows[index] = fields.into();
        }
        Ok(())
    }

    pub fn to_bytes(&self, needs_byte_order_mark: bool) -> Result<Vec<u8>> {
        let is_marked = self.has_byte_order_mark || needs_byte_order_mark;
        let start = if is_marked { BYTE_ORDER_MARK.into() } else { Vec::new() };
        let table = &self.table;
        let mut writer = WriterBuilder::new()
            .delimiter(table.delimiter)
            .terminator(self.terminator)
            .flexible(true)
            .from_writer(start);
        for row in table.titles.iter().chain([&table.header]).chain(&table.rows) {
            writer.write_record(row)?;
        }
        Ok(writer.into_inner()?)
    }

    /// Refuses to mix scores from two different lists of cases.
    fn check_cases(&self, new: &Table) -> Result<()> {
        const ADVICE: &str = "Give the same --cases as then, or grade everyone into a new file";
        for heading in self.table.header.iter().filter(|heading| is_case(heading)) {
            ensure!(
                position(&new.header, heading).is_some(),
                "it has the case `{heading}`, which this run lacks. {ADVICE}"
            );
        }
        let now = field(&new.header, &new.rows[0], "max_score");
        let earlier: Vec<f64> = self.values("max_score").filter_map(parse_number).collect();
        // A row of the TA's own, such as one of totals, may have any number there.
        if let Some(first) = earlier.first()
            && !earlier.iter().any(|&most| Some(most) == parse_number(now))
        {
            bail!("its scores are out of {first}, and this run's are out of {now}. {ADVICE}");
        }
        Ok(())
    }

    /// Returns the fields of a column, which are empty if there is no such column.
    fn values(&self, heading: &str) -> impl Iterator<Item = &str> {
        self.table.rows.iter().map(move |row| field(&self.table.header, row, heading))
    }

    /// Whether the file writes `2,5`. If all its scores are whole, semicolons say that it would.
    fn has_decimal_commas(&self) -> bool {
        let mut scores = self.values("score").chain(self.values("max_score"));
        match scores.find(|score| score.contains([',', '.'])) {
            Some(score) => score.contains(','),
            None => self.table.delimiter == b';',
        }
    }

    /// Whether we have written the [`NEWER_COLUMNS`] into this file before.
    fn has_newer_columns(&self) -> bool {
        let status = format!("status{CLASH_SUFFIX}");
        let is_ours = |value: &str| ["graded", "review"].contains(&value.to_lowercase().as_str());
        self.values("status").chain(self.values(&status)).any(is_ours)
    }

    /// Returns the index of one of our columns. A missing one is added at the end.
    fn find_or_add_column(&mut self, heading: &str, has_newer_columns: bool) -> usize {
        let header = &self.table.header;
        let with_suffix = format!("{heading}{CLASH_SUFFIX}");
        let is_taken = NEWER_COLUMNS.contains(&heading) && !has_newer_columns;
        if let Some(index) = position(header, &with_suffix) {
            return index;
        }
        let new_heading = match position(header, heading) {
            Some(_) if is_taken => &with_suffix,
            Some(index) => return index,
            None => heading,
        };

        // A note that was typed beside the table, under no heading, must stay out of the column.
        let table = &mut self.table;
        let index = table.rows.iter().map(StringRecord::len).fold(table.header.len(), usize::max);
        pad(&mut table.header, index);
        table.header.push_field(new_heading);
        for row in &mut table.rows {
            pad(row, index + 1);
        }
        index
    }

    /// Returns the index of a person's row. `name` is their name as the CSV spells it.
    fn find_or_add_row(&mut self, person: &Person, name: &str) -> Result<usize> {
        let Table { header, rows, .. } = &mut self.table;
        let has_name = |row: &StringRecord| keyword(field(header, row, "student")) == keyword(name);
        let has_any_id = |row: &StringRecord| !field(header, row, "id").is_empty();
        let has_id = |row: &StringRecord| {
            // A spreadsheet drops the zeros in front of a number, and pandas may add `.0`.
            let id = field(header, row, "id").trim_start_matches('0').trim_end_matches(".0");
            let has_email = !person.email.is_empty() && field(header, row, "email") == person.email;
            has_email || !id.is_empty() && id == person.id.trim_start_matches('0')
        };
        let mut with_name: Vec<usize> =
            (0..rows.len()).filter(|&index| has_name(&rows[index])).collect();
        let mut with_id: Vec<usize> =
            (0..rows.len()).filter(|&index| has_id(&rows[index])).collect();
        if with_id.len() > 1 {
            with_id.retain(|index| with_name.contains(index));
        }

        // Rows with their name and another id are their namesakes'.
        if with_id.is_empty() && person.has_namesake && !person.id.is_empty() {
            with_name.retain(|&index| !has_any_id(&rows[index]));
        }

        match (&with_id[..], &with_name[..]) {
            (&[index], _) => Ok(index),
            ([], &[index]) if !person.has_namesake => Ok(index),
            ([], []) => {
                console::note(&format!("{name} had no row, and gets one at the end"));
                rows.push(StringRecord::new());
                Ok(rows.len() - 1)
            }
            _ => bail!(
                "can't tell which row is that of {}. Give them one row, with their id",
                person.distinct_name()
            ),
        }
    }
}

/// Returns a heading or a name in the form that is compared. A spreadsheet may keep or drop the `'`
/// that guards against formulas.
fn keyword(text: &str) -> String {
    text.trim().trim_start_matches('\'').to_owned()
}

fn position(header: &StringRecord, heading: &str) -> Option<usize> {
    header.iter().position(|own| keyword(own).eq_ignore_ascii_case(&keyword(heading)))
}

/// Returns a row's field under a heading, which is empty if there is none.
fn field<'a>(header: &StringRecord, row: &'a StringRecord, heading: &str) -> &'a str {
    position(header, heading).and_then(|index| row.get(index)).unwrap_or_default().trim()
}

fn is_header(row: &StringRecord) -> bool {
    position(row, "student").is_some() && position(row, "score").is_some()
}

/// Whether a heading is a case's, such as `Sample 1 (n = 3, hole 0,0)`.
fn is_case(heading: &str) -> bool {
    heading.contains("n = ") && heading.contains(", hole ")
}

fn holds_points(heading: &str) -> bool {
    is_case(heading) || ["score", "max_score"].contains(&heading)
}

fn parse_number(field: &str) -> Option<f64> {
    field.replace(',', ".").parse().ok()
}

fn pad(row: &mut StringRecord, length: usize) {
    while row.len() < length {
        row.push_field("");
    }
}
