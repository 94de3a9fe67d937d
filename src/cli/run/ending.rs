//! What it means that a program ended as it did.

use plot_tiles::{Crash, Outcome, Trouble};

use super::child::{Ending, Finished};

impl Finished {
    /// What the program printed, or the outcome if it did not end well.
    pub fn into_output(self) -> Result<Vec<u8>, Box<Outcome>> {
        let stopped =
            |after| format!("the program was stopped after {after}. Is there an endless loop?");
        let (trouble, error) = match self.ending {
            Ending::Exit(status) if !status.success() => match Crash::find(&self.stderr) {
                Some(crash) => of_crash(&crash),
                None => {
                    let last = self.last_errors().pop().map(|line| format!(", after `{line}`"));
                    let error = format!("the program ended with {status}");
                    (Trouble::Crash, error + &last.unwrap_or_default())
                }
            },
            // The reader would say "the input is empty", which sounds like the program's input.
            Ending::Exit(_) if self.stdout.trim_ascii().is_empty() => {
                let error = "no board found: the program printed nothing on standard output";
                (Trouble::NoOutput, error.into())
            }
            Ending::Exit(_) => return Ok(self.stdout),
            Ending::Timeout(limit) => {
                (Trouble::Hang, stopped(format!("{limit:?}, its time limit")))
            }
            Ending::Flood(limit) => {
                (Trouble::Flood, stopped(format!("{} MiB of output", limit >> 20)))
            }
        };
        Err(Outcome::of_trouble(trouble, error, self.last_errors()).into())
    }

    /// The end of standard error, short enough to show.
    pub fn last_errors(&self) -> Vec<String> {
        const LINES: usize = 8;
        const CHARACTERS: usize = 240;
        let lines = Vec::from_iter(self.stderr.trim_end().lines());
        let shown = |line: &&str| line.replace('\t', "    ").chars().take(CHARACTERS).collect();
        lines[lines.len().saturating_sub(LINES)..].iter().map(shown).collect()
    }
}

fn of_crash(crash: &Crash) -> (Trouble, String) {
    match &crash.exception[..] {
        _ if crash.read_past_input => {
            let error =
                format!("the program read past the end of its input, and ended with {crash}");
            (Trouble::PastInput, error)
        }
        "SyntaxError" | "IndentationError" | "TabError" => {
            (Trouble::SyntaxError, format!("Python can't read the program: {crash}"))
        }
        _ => (Trouble::Crash, format!("the program crashed with {crash}")),
    }
}
