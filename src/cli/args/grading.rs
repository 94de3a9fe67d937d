//! The flags that say what passes and where results go.

use std::path::PathBuf;

use clap::Args;
use plot_tiles::Verdict;
use plot_tiles::report::Feedback;

use super::one_of;

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct GradingArgs {
    /// The worst verdict that passes
    #[arg(long, value_name = "VERDICT", default_value = "valid")]
    #[arg(value_parser = one_of(REQUIRED.map(|verdict| (verdict.name(), verdict))))]
    pub require: Verdict,
    /// How much a result tells: pass or fail, also where, also why
    #[arg(long, value_name = "LEVEL", default_value = "cause", value_parser = one_of(FEEDBACK))]
    pub feedback: Feedback,
}

const FEEDBACK: [(&str, Feedback); 3] =
    [("verdict", Feedback::Verdict), ("place", Feedback::Place), ("cause", Feedback::Cause)];

impl GradingArgs {
    /// The flags that give `sweep` these values.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let feedback = FEEDBACK[..2].iter().find(|(_, level)| *level == self.feedback);
        let pairs = [
            (self.require != Verdict::Valid).then(|| ["--require", self.require.name()]),
            feedback.map(|(name, _)| ["--feedback", name]),
        ];
        pairs.into_iter().flatten().flatten().map(Into::into)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ReportArgs {
    /// Print a line of JSON for each result
    #[arg(long)]
    pub json: bool,
    /// An .html report to read, or a .csv for the grade book. May be repeated
    #[arg(long, value_name = "FILE")]
    pub report: Vec<PathBuf>,
    /// Start the CSV report with a byte-order mark, so that Excel reads accented names
    #[arg(long)]
    pub excel: bool,
}

const REQUIRED: [Verdict; 6] = [
    Verdict::Exact,
    Verdict::Reformatted,
    Verdict::Renumbered,
    Verdict::Valid,
    Verdict::SharedLabels,
    Verdict::Invalid,
];
