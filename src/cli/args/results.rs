//! The flags that say what passes and where results go.

use std::path::PathBuf;

use clap::Args;
use plot_tiles::Verdict;

use super::one_of;

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ResultArgs {
    /// The worst verdict that passes
    #[arg(long, value_name = "VERDICT", default_value = "valid")]
    #[arg(value_parser = one_of(REQUIRED.map(|verdict| (verdict.name(), verdict))))]
    pub require: Verdict,
    /// Print a line of JSON for each result
    #[arg(long)]
    pub json: bool,
    /// Write a report: .html to read, or .csv for the grade book. May be repeated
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
