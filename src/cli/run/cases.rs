//! Reading the file of cases.
//!
//! It is a CSV that a TA has saved from a spreadsheet, so it may have a title above the header,
//! semicolons and decimal commas, and a row of totals at the end.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;
use plot_tiles::report::{Case, Rubric, Visibility};
use plot_tiles::{Cell, Diagnostic, Problem};

use crate::console;
use crate::table::Table;

const COLUMNS: [&str; 6] = ["n", "row", "col", "points", "visibility", "name"];
const REQUIRED_COLUMNS: [&str; 3] = ["n", "row", "col"];

/// What the column of points may be called, if none is called `points`.
const POINTS_SYNONYMS: [&str; 8] =
    ["marks", "mark", "point", "pts", "score", "max_score", "max_points", "weight"];
/// A column that says with yes or no whether a case is hidden.
const HIDDEN_COLUMN: &str = "hidden";
/// How words start that suggest points, in English and in some other languages.
const POINTS_STEMS: &str = "point pt mark scor weight worth valu credit grade max punkt punt pont \
                            poäng poeng pisteet puan wert gewicht peso poids barème балл 分 点 配点 점수";
/// Words in the heading of a column of yes and no that say something else than who sees the case.
const DESCRIPTIVE_WORDS: &str = "# id no number index side size level difficulty quadrant group part \
                                 week corner edge border centre center diagonal checked done \
                                 reviewed verified tested ok new slow easy hard expected valid";

/// A bound on `n`, `row` and `col` below which they fit into 32 bits.
const MAX_WHOLE_NUMBER: f64 = 1e9;
/// A bound on any number. It keeps out `inf`, and points whose sum would lose digits.
const MAX_NUMBER: f64 = 1e15;

/// Reads the cases of a file. An error names the file, and the line if there is one.
pub fn read(path: &Path) -> Result<Vec<Case>> {
    let cases = read_text(path).and_then(|text| parse(&text));
    cases.with_context(|| path.display().to_string())
}

fn read_text(path: &Path) -> Result<String> {
    let Ok(text) = plot_tiles::decode(fs::read(path)?) else {
        bail!("this is not text: save the cases as CSV in UTF-8");
    };
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        let cause = Diagnostic::new("some letters of the cases are not UTF-8, and are shown as �");
        console::warning(&cause.at(index + 1).or("save the file as CSV in UTF-8"));
    }
    Ok(text)
}

fn parse(text: &str) -> Result<Vec<Case>> {
    let Some((mut header, mut records)) = find_table(text) else {
        bail!(
            "no line names the columns n, row and col. Start with \
             `n,row,col,points,visibility,name`"
        );
    };
    // A header may be repeated, as when two files were joined.
    records.retain(|record| Header::new(record) != header && !header.is_blank_or_comment(record));
    header.find_points(&records);
    header.check(&records)?;

    let mut cases = Vec::new();
    for record in &records {
        let case = header.parse_case(record);
        if !is_total(record) {
            cases.push(case.with_context(|| format!("line {}", line_number(record, text)))?);
        } else if case.is_ok() {
            // Either a case is named "sum", or the totals happen to make a valid case.
            console::warning(&format!(
                "line {} is taken for a total, and left out. If it is a case, rename it",
                line_number(record, text)
            ));
        }
    }
    ensure!(!cases.is_empty(), "there are no cases under the header: add a row such as `3,1,2`");
    Ok(cases)
}

/// Returns the header and the records below it, without the spaces around their fields.
fn find_table(text: &str) -> Option<(Header, Vec<StringRecord>)> {
    let mut table = Table::find(text, |record| {
        let header = Header::new(record);
        REQUIRED_COLUMNS.iter().all(|column| header.position(column).is_some())
    })?;
    for record in &mut table.rows {
        let position = record.position().cloned();
        record.trim();
        record.set_position(position);
    }
    Some((Header::new(&table.header), table.rows))
}

/// The row that names the columns.
#[derive(PartialEq)]
struct Header {
    /// The heading of each column, spelt as in [`COLUMNS`] if it is one of those.
    headings: Vec<String>,
}

impl Header {
    fn new(record: &StringRecord) -> Self {
        let mut headings: Vec<String> = record.iter().map(to_keyword).collect();
        for heading in &mut headings {
            if heading == "column" {
                *heading = "col".into();
            }
        }
        Self { headings }
    }

    /// Takes a column such as `marks` for the points, if none is called `points`. One without numbers
    /// is something else, as `mark` may be the hole's.
    fn find_points(&mut self, records: &[StringRecord]) {
        if self.position("points").is_some() {
            return;
        }
        for (index, heading) in self.headings.iter_mut().enumerate() {
            let has_number =
                column(records, index).iter().any(|value| parse_number(value).is_some());
            if has_number && POINTS_SYNONYMS.contains(&heading.as_str()) {
                *heading = "points".into();
            }
        }
    }

    fn position(&self, column: &str) -> Option<usize> {
        self.headings.iter().position(|heading| heading == column)
    }

    /// Refuses a column that is there twice, and looks into each unknown one.
    fn check(&self, records: &[StringRecord]) -> Result<()> {
        for (index, heading) in self.headings.iter().enumerate() {
            if COLUMNS.contains(&heading.as_str()) || heading == HIDDEN_COLUMN {
                let is_repeated = self.headings[index + 1..].contains(heading);
                ensure!(!is_repeated, "two columns give {heading}: remove one");
                continue;
            }
            self.check_unknown_column(heading, &column(records, index))?;
        }
        Ok(())
    }

    /// Refuses an unknown column that may be the visibility or the points, if the file gives those
    /// nowhere else. Reading on would show hidden cases, or give wrong scores. Any other column,
    /// such as one of notes or of seeds, only gets a warning.
    fn check_unknown_column(&self, heading: &str, values: &[&str]) -> Result<()> {
        let words: Vec<&str> = heading.split(['_', '.', '(', ')', '?']).collect();
        let lacks_visibility =
            self.position("visibility").or(self.position(HIDDEN_COLUMN)).is_none();
        let is_descriptive = heading.is_empty()
            || DESCRIPTIVE_WORDS.split(' ').any(|descriptive| words.contains(&descriptive));
        let are_yes_or_no =
            !values.is_empty() && values.iter().all(|value| parse_yes_or_no(value).is_some());
        let says_hidden = values.iter().any(|value| is_word_for_hidden(value));
        if lacks_visibility && (says_hidden || (are_yes_or_no && !is_descriptive)) {
            bail!(
                "the column `{heading}` may say which cases are hidden. If it does, name it \
                 `visibility` and fill it with `visible` or `hidden`. If not, remove it"
            );
        }

        let are_numbers =
            !values.is_empty() && values.iter().all(|value| parse_number(value).is_some());
        let could_be_points = are_numbers && self.position("points").is_none();
        let suggests_points =
            POINTS_STEMS.split(' ').any(|stem| words.iter().any(|word| word.starts_with(stem)));
        ensure!(
            !(could_be_points && suggests_points),
            "the column `{heading}` may hold the points. If it does, name it `points`. If not, \
             remove it"
        );
        if !heading.is_empty() {
            let effect = if could_be_points { ", so each case is worth 1 point" } else { "" };
            let known = COLUMNS.join(", ");
            console::warning(&format!("the column `{heading}` is none of {known}{effect}"));
        }
        Ok(())
    }

    /// Returns a record's field in a column, or `None` if the file has no such column. A record
    /// that ends before the column has an empty field there.
    fn field<'a>(&self, record: &'a StringRecord, column: &str) -> Option<&'a str> {
        let index = self.position(column)?;
        Some(record.get(index).unwrap_or_default())
    }

    fn is_blank_or_comment(&self, record: &StringRecord) -> bool {
        if record.iter().all(str::is_empty) {
            return true;
        }
        // `#3,1,2` is a comment, but `#3,2,0,1` under `name,n,row,col` is a case named "#3".
        let starts_with_name = self.position("name") == Some(0);
        let has_n = self.field(record, "n").and_then(parse_number).is_some();
        record[0].starts_with('#') && !(starts_with_name && has_n)
    }

    fn parse_case(&self, record: &StringRecord) -> Result<Case> {
        let mut extra_fields = record.iter().skip(self.headings.len());
        if let Some(extra) = extra_fields.find(|field| !field.is_empty()) {
            bail!("`{extra}` is under no heading: put quotes around a value with a comma in it");
        }
        let n = self.whole_number(record, "n")?;
        let row = self.whole_number(record, "row")?;
        let col = self.whole_number(record, "col")?;
        let problem = Problem::new(n, Cell::new(row as usize, col as usize))?;

        let mut rubric = Rubric::default();
        if let Some(name) = self.field(record, "name") {
            rubric.name = name.into();
        }
        if let Some(points) = self.field(record, "points") {
            rubric.points = parse_points(points)?;
        }
        rubric.visibility = self.visibility(record)?;
        Ok(Case { problem, rubric: Some(rubric) })
    }

    /// Reads a case's visibility from the column of that name, the column `hidden`, or both.
    fn visibility(&self, record: &StringRecord) -> Result<Visibility> {
        let named = self.field(record, "visibility").unwrap_or_default();
        let hidden = self.field(record, HIDDEN_COLUMN).unwrap_or_default();
        if hidden.is_empty() {
            return parse_visibility(named);
        }
        let from_hidden = match parse_yes_or_no(hidden) {
            Some(true) => Visibility::Hidden,
            Some(false) => Visibility::Visible,
            None => parse_visibility(hidden)
                .ok()
                .with_context(|| format!("hidden is `{hidden}`: give yes or no"))?,
        };
        if named.is_empty() {
            return Ok(from_hidden);
        }
        let visibility = parse_visibility(named)?;
        ensure!(
            (visibility == Visibility::Visible) == (from_hidden == Visibility::Visible),
            "visibility is `{named}`, but hidden is `{hidden}`: keep one of the two columns"
        );
        Ok(visibility)
    }

    /// Parses a field that must be a whole number, which a spreadsheet may write as `2,0`.
    fn whole_number(&self, record: &StringRecord, column: &str) -> Result<u32> {
        let field = self.field(record, column).unwrap_or_default();
        match parse_number(field) {
            Some(number) if number.fract() == 0.0 && number < MAX_WHOLE_NUMBER => Ok(number as u32),
            _ => bail!("{column} is {}: give a whole number", describe(field)),
        }
    }
}

/// Returns the cases' fields in a column, leaving out the empty ones.
fn column(records: &[StringRecord], index: usize) -> Vec<&str> {
    let cases = records.iter().filter(|record| !is_total(record));
    cases.filter_map(|record| record.get(index)).filter(|field| !field.is_empty()).collect()
}

/// Returns a field in the form that is compared: `After due date` becomes `after_due_date`.
fn to_keyword(field: &str) -> String {
    field.trim().trim_matches(['"', ' ']).to_lowercase().replace([' ', '-'], "_")
}

fn is_total(record: &StringRecord) -> bool {
    record.iter().any(|field| matches!(to_keyword(field).as_str(), "total" | "total:" | "sum"))
}

fn parse_points(field: &str) -> Result<f64> {
    parse_number(field).with_context(|| {
        format!("points is {}: give a number from 0, such as 2.5", describe(field))
    })
}

fn parse_visibility(field: &str) -> Result<Visibility> {
    if field.is_empty() {
        return Ok(Visibility::Visible);
    }
    let keyword = to_keyword(field);
    let found = Visibility::ALL.into_iter().find(|visibility| visibility.name() == keyword);
    found.with_context(|| {
        let known = Visibility::ALL.map(Visibility::name).join(", ");
        format!("visibility is `{field}`: give one of {known}")
    })
}

fn parse_yes_or_no(field: &str) -> Option<bool> {
    match to_keyword(field).as_str() {
        "yes" | "y" | "true" | "1" | "x" => Some(true),
        "no" | "n" | "false" | "0" => Some(false),
        _ => None,
    }
}

fn is_word_for_hidden(field: &str) -> bool {
    matches!(to_keyword(field).as_str(), "secret" | "private" | "hide")
        || parse_visibility(field).is_ok_and(|visibility| visibility != Visibility::Visible)
}

/// Parses a number from 0, with a decimal point or comma. No case is worth thousands of points, so
/// `3,333` is a third of ten.
fn parse_number(field: &str) -> Option<f64> {
    let number: f64 = field.trim_matches('"').replace(',', ".").parse().ok()?;
    if number.is_sign_positive() && number < MAX_NUMBER { Some(number) } else { None }
}

/// Returns a field as an error quotes it.
fn describe(field: &str) -> String {
    if field.is_empty() { "empty".into() } else { format!("`{field}`") }
}

/// Returns the line of `text`, counted from 1, on which a record starts.
fn line_number(record: &StringRecord, text: &str) -> usize {
    // The CSV reader places a record where the last one ended, which is before any empty lines.
    let end_of_previous = record.position().map_or(0, |position| position.byte() as usize);
    let from_record = text[end_of_previous..].trim_start_matches(['\r', '\n']);
    let before_record = &text[..text.len() - from_record.len()];
    before_record.matches('\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rubrics(text: &str) -> Vec<Rubric> {
        parse(text).unwrap().into_iter().map(|case| case.rubric.unwrap()).collect()
    }

    #[test]
    fn a_hash_starts_a_comment_unless_it_starts_a_name() {
        assert_eq!(rubrics("n,row,col\n#3,1,2\n1,0,0\n").len(), 1);
        let named = rubrics("name,n,row,col\n# week 2\n#3,2,0,1\n");
        assert_eq!(named.len(), 1);
        assert_eq!(named[0].name, "#3");
    }

    fn error(text: &str) -> String {
        format!("{:#}", parse(text).unwrap_err())
    }

    #[test]
    fn marks_are_points_and_a_case_is_hidden_by_a_yes() {
        let text = "n,row,col,Marks,Hidden\n1,0,0,2,no\n1,0,1,3.5,TRUE\n1,1,0,1,\n1,1,1,0,x\n";
        let read: Vec<(f64, &str)> =
            rubrics(text).iter().map(|rubric| (rubric.points, rubric.visibility.name())).collect();
        assert_eq!(read, [(2.0, "visible"), (3.5, "hidden"), (1.0, "visible"), (0.0, "hidden")]);
    }

    #[test]
    fn a_doubtful_visibility_is_refused() {
        assert!(error("n,row,col,hidden\n1,0,0,later\n").contains("line 2: hidden is `later`"));
        assert!(error("n,row,col,hidden,visibility\n1,0,0,yes,visible\n").contains("keep one"));
        for column in ["visiblity\n1,0,0,hidden", "public\n1,0,0,no", "test\n1,0,0,Secret"] {
            assert!(error(&format!("n,row,col,{column}")).contains("are hidden"), "{column}");
        }
    }

    #[test]
    fn doubtful_points_are_refused() {
        assert!(error("n;row;col;Punkte\n1;0;0;2,5\n").contains("`punkte` may hold the points"));
        assert!(error("n,row,col,marks,weight\n1,0,0,2,3\n").contains("two columns give points"));
    }

    #[test]
    fn columns_that_change_nothing_are_passed_over() {
        let described = rubrics(",Test ID,n,row,col,side,notes\n0,1,1,0,0,2,a corner\n");
        assert_eq!(described[0].points, 1.0);
        let stored = rubrics("n,row,col,seed,timeout,mark,checked\n1,0,0,42,2.5,-1,yes\n");
        assert_eq!(stored[0].points, 1.0);
        let complete = rubrics("n,row,col,points,visibility,marks,done\n1,0,0,2,,7,yes\n");
        assert_eq!(complete[0].points, 2.0);
        assert_eq!(complete[0].visibility, Visibility::Visible);
    }

    #[test]
    fn numbers_may_have_a_decimal_comma_but_must_be_finite_and_from_zero() {
        assert_eq!(parse_number("3,333"), Some(3.333));
        for field in ["", "-1", "inf", "NaN", "1,000.5"] {
            assert_eq!(parse_number(field), None, "{field}");
        }
    }
}
