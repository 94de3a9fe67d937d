//! The library as the web page calls it. `page/protocol.ts` has the shapes of the JSON.

mod outcome;
mod picture;
mod settings;

use plot_tiles::{Figure, Outcome, Verdict};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use settings::{Result, Settings};

/// What became of a job.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// An object with some of `outcome`, `figure` and `error`.
    pub json: String,
    /// The figure's file.
    pub bytes: Vec<u8>,
}

/// Checks and draws a program's output or, without one, solves and draws the settings' board.
#[wasm_bindgen]
pub fn run(settings: &str, output: Option<Vec<u8>>) -> Answer {
    let (mut reply, mut bytes) = (json!({}), Vec::new());
    let figure = Settings::parse(settings).and_then(|settings| match output {
        Some(output) => check(&settings, &output, &mut reply["outcome"], &mut bytes),
        None => explore(&settings, &mut bytes),
    });
    match figure {
        Ok(figure) => reply["figure"] = figure,
        Err(error) => reply["error"] = error.to_string().into(),
    }
    Answer { json: reply.to_string(), bytes }
}

/// A file's text as the reader sees it, if it is text.
#[wasm_bindgen]
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    plot_tiles::decode(bytes).ok()
}

/// The outcome is `found` first, so that it is told even if there can be no figure.
fn check(
    settings: &Settings,
    output: &[u8],
    found: &mut Value,
    file: &mut Vec<u8>,
) -> Result<Value> {
    let (options, dialect) = (settings.read_options()?, settings.dialect());
    let report = match plot_tiles::read(output, &options).and_then(|input| input.into_output()) {
        Ok(output) => output.check(options.asked, dialect),
        Err(error) => {
            *found = outcome::json(&Outcome::without_board(Verdict::Unreadable, error.to_string()));
            return Ok(Value::Null);
        }
    };
    *found = outcome::of_report(&report, options.asked);
    let expected = report.expected.map(|problem| problem.solve(dialect));
    let figure = Figure::of_report(&report, expected.as_ref(), &settings.style()?)?;
    picture::write(&figure, settings, file)
}

fn explore(settings: &Settings, file: &mut Vec<u8>) -> Result<Value> {
    let (tiling, mut style) = (settings.problem()?.solve(settings.dialect()), settings.style()?);
    let figure = match settings.animation()? {
        Some(animation) => Figure::animated(&tiling, &style, &animation)?,
        None => {
            style.dividers = settings.is_on("dividers").into();
            Figure::new(&tiling, &style)?
        }
    };
    picture::write(&figure, settings, file)
}
