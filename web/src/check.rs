//! The Check view's job.

use plot_tiles::{Diagnosis, Error, Figure, Problem, Tiling};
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
    let options = settings.read_options()?;
    let dialect = settings.dialect();
    let mut diagnosis =
        match plot_tiles::read(output, &options).and_then(|input| input.into_output()) {
            Ok(output) => output.check(options.asked, dialect),
            Err(error) => {
                // The verdict's heading already says that no board was found.
                let cause = match &error {
                    Error::Unreadable(cause) => cause.diagnostic(),
                    other => other.diagnostic(),
                };
                let why = View::Check.word(&cause);
                reply["outcome"] = outcome::json(&Diagnosis::unreadable(why), None);
                return Ok(Value::Null);
            }
        };
    diagnosis.word_remedies(|setting| View::Check.control(setting));
    reply["outcome"] = outcome::json(&diagnosis, options.asked);
    reply["side"] =
        options.asked.and_then(|asked| side_given_as_n(asked, &diagnosis.tiling)).into();
    let expected = diagnosis.expected.map(|problem| problem.solve(dialect));
    let figure = Figure::diagnosis(&diagnosis, expected.as_ref(), &settings.style()?)?;
    picture::write(&figure, settings, View::Check, file)
}

/// Returns the side if that was typed in place of n, as in the input `8 5 2` for an 8×8 output.
fn side_given_as_n(asked: Problem, tiling: &Tiling) -> Option<usize> {
    let side = asked.n() as usize;
    let hole = asked.hole();
    let fits = [tiling.rows(), tiling.cols()].contains(&side) && hole.row.max(hole.col) < side;
    (fits && side > 1 && side.is_power_of_two()).then_some(side)
}
