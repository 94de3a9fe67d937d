//! The Check view's job.

use plot_tiles::{Error, Figure, Outcome, Problem, Report, Verdict};
use serde_json::Value;

use crate::advice::{Result, View};
use crate::settings::Settings;
use crate::{outcome, picture};

/// The outcome goes into the reply first, so that it is told even if there can be no figure.
pub fn check(
    settings: &Settings,
    output: &[u8],
    reply: &mut Value,
    file: &mut Vec<u8>,
) -> Result<Value> {
    if let Some(Err(Error::OrderOutOfRange(n))) = settings.input() {
        reply["side"] = n.is_power_of_two().then_some(n).into();
    }
    let (options, dialect) = (settings.read_options()?, settings.dialect());
    let report = match plot_tiles::read(output, &options).and_then(|input| input.into_output()) {
        Ok(output) => output.check(options.asked, dialect),
        Err(error) => {
            let why = View::Check.word(&error.diagnostic());
            reply["outcome"] = outcome::json(&Outcome::without_board(Verdict::Unreadable, why));
            return Ok(Value::Null);
        }
    };
    reply["outcome"] = outcome::of_report(&report, options.asked);
    reply["side"] = options.asked.and_then(|asked| side_given_as_n(asked, &report)).into();
    let expected = report.expected.map(|problem| problem.solve(dialect));
    let figure = Figure::of_report(&report, expected.as_ref(), &settings.style()?)?;
    picture::write(&figure, settings, View::Check, file)
}

/// 8, for an 8×8 output with the input `8 5 2`.
fn side_given_as_n(asked: Problem, Report { tiling, .. }: &Report) -> Option<usize> {
    let (side, hole) = (asked.n() as usize, asked.hole());
    let fits = [tiling.rows(), tiling.cols()].contains(&side) && hole.row.max(hole.col) < side;
    (fits && side > 1 && side.is_power_of_two()).then_some(side)
}
