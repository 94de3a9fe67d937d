//! The list of cases: a CSV as a spreadsheet saves it, in any language's settings.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use plot_tiles::report::{Case, Rubric, Visibility};
use plot_tiles::{Cell, Diagnostic, Problem};

use crate::console;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The first three are needed.
const COLUMNS: [&str; 6] = ["n", "row", "col", "points", "visibility", "name"];

pub fn read(path: &Path) -> Result<Vec<Case>> {
    let cases = || parse(&plot_tiles::decode(std::fs::read(path)?).map_err(not_text)?);
    cases().with_context(|| path.display().to_string())
}

fn not_text(_: plot_tiles::Error) -> anyhow::Error {
    anyhow!("this is not text: save the cases as CSV in UTF-8")
}

fn parse(text: &str) -> Result<Vec<Case>> {
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        let cause = Diagnostic::new("some letters of the cases are not UTF-8, and are shown as �");
        console::warning(&cause.at(index + 1).or("save the file as CSV in UTF-8"));
    }
    // Whatever stands above the header is a title.
    let table = DELIMITERS.into_iter().find_map(|delimiter| {
        let mut reader = ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
        let header = records.by_ref().map(|record| headings(&record)).find(|it| is_header(it))?;
        Some((header, records))
    });
    let (header, records) = table.context(
        "no line names the columns n, row and col. Start with `n,row,col,points,visibility,name`",
    )?;
    for heading in header.iter().filter(|heading| !heading.is_empty()) {
        if !COLUMNS.contains(&heading.as_str()) {
            console::warning(&format!("the column `{heading}` is none of {}", COLUMNS.join(", ")));
        } else if header.iter().filter(|other| *other == heading).count() > 1 {
            bail!("two columns are named {heading}: remove one");
        }
    }

    let mut cases = Vec::new();
    for record in records.filter(|it| headings(it) != header && !is_remark(&header, it)) {
        let line = || format!("line {}", line_of(&record, text));
        match case(&header, &record) {
            // A case may be named "sum", and a sum may happen to be a problem.
            Ok(_) if is_sum(&record) => console::warning(&format!(
                "{} is taken for a total, and left out. If it is a case, rename it",
                line()
            )),
            Err(_) if is_sum(&record) => {}
            case => cases.push(case.with_context(line)?),
        }
    }
    ensure!(!cases.is_empty(), "there are no cases under the header: add a row such as `3,1,2`");
    Ok(cases)
}

fn line_of(record: &StringRecord, text: &str) -> usize {
    // The reader places a record where the last one ended, before any empty lines.
    let start = record.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
    text[..start].matches('\n').count() + 1
}

fn headings(record: &StringRecord) -> Vec<String> {
    let heading = |field: &str| match keyword(field).as_str() {
        "column" => "col".into(),
        heading => heading.into(),
    };
    record.iter().map(heading).collect()
}

fn is_header(headings: &[String]) -> bool {
    COLUMNS[..3].iter().all(|column| headings.iter().any(|heading| heading == column))
}

/// `After due date` is `after_due_date`.
fn keyword(field: &str) -> String {
    field.trim_matches(['"', ' ']).to_lowercase().replace([' ', '-'], "_")
}

fn field<'a>(header: &[String], record: &'a StringRecord, column: &str) -> Option<&'a str> {
    let index = header.iter().position(|heading| heading == column)?;
    Some(record.get(index).unwrap_or_default())
}

fn is_sum(record: &StringRecord) -> bool {
    record.iter().any(|field| ["total", "total:", "sum"].contains(&&*keyword(field)))
}

/// Whether a row is empty or a comment. `#3,1,2` is a comment, unless `#3` is its name.
fn is_remark(header: &[String], record: &StringRecord) -> bool {
    let is_named = header[0] == "name" && field(header, record, "n").and_then(number).is_some();
    record.iter().all(str::is_empty) || record[0].starts_with('#') && !is_named
}

fn case(header: &[String], record: &StringRecord) -> Result<Case> {
    if let Some(extra) = record.iter().skip(header.len()).find(|field| !field.is_empty()) {
        bail!("`{extra}` is under no heading: put quotes around a value with a comma in it");
    }
    let field = |column| field(header, record, column);
    let [n, row, col] = ["n", "row", "col"].map(|column| {
        let text = field(column).unwrap_or_default();
        let whole = number(text).filter(|number| number.fract() == 0.0 && *number < 1e9);
        whole.with_context(|| format!("{column} is {}: give a whole number", shown(text)))
    });
    let problem = Problem::new(n? as u32, Cell::new(row? as usize, col? as usize))?;

    let mut rubric = Rubric { name: field("name").unwrap_or_default().into(), ..Rubric::default() };
    if let Some(text) = field("points") {
        let advice = || format!("points is {}: give a number from 0, such as 2.5", shown(text));
        rubric.points = number(text).with_context(advice)?;
    }
    if let Some(text) = field("visibility").filter(|text| !text.is_empty()) {
        let known = Visibility::ALL.map(Visibility::name);
        let advice = || format!("visibility is `{text}`: give one of {}", known.join(", "));
        rubric.visibility = Visibility::ALL
            .into_iter()
            .find(|it| it.name() == keyword(text))
            .with_context(advice)?;
    }
    Ok(Case { problem, rubric: Some(rubric) })
}

/// A number from 0, with a decimal point or comma. No case is worth thousands, so `3,333` is a
/// third of ten.
fn number(text: &str) -> Option<f64> {
    let number: f64 = text.trim_matches('"').replace(',', ".").parse().ok()?;
    (number.is_sign_positive() && number < 1e15).then_some(number)
}

fn shown(field: &str) -> String {
    if field.is_empty() { "empty".into() } else { format!("`{field}`") }
}
