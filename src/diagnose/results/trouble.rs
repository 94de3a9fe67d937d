//! Why a program printed no board to judge.

use crate::diagnose::check::Verdict;

/// What kept a submission from giving an answer. For callers that run programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trouble {
    /// The submission has no files.
    NothingHandedIn,
    /// None of its files is a program.
    NoProgram,
    /// Several may be the main one.
    SeveralPrograms,
    /// The command that compiles it failed.
    BuildFailed,
    /// The system could not start it.
    NotStarted,
    /// Python could not parse it.
    SyntaxError,
    /// It asked for more input than the problem has.
    PastInput,
    /// It ended with another error.
    Crash,
    /// It passed its time limit.
    Hang,
    /// It passed the limit on output.
    Flood,
    /// It ended well, but printed nothing.
    NoOutput,
}

impl Trouble {
    /// The name in JSON and reports, such as `syntax-error`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub(super) fn heading(self) -> &'static str {
        self.words().1
    }

    pub(super) fn verdict(self) -> Verdict {
        match self {
            Self::NothingHandedIn | Self::NoProgram | Self::SeveralPrograms | Self::NoOutput => {
                Verdict::Unreadable
            }
            Self::Hang | Self::Flood => Verdict::Timeout,
            _ => Verdict::Crashed,
        }
    }

    /// Whether it is with what was handed in, so that no program ran.
    pub(super) fn is_before_running(self) -> bool {
        self as u8 <= Self::NotStarted as u8
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NothingHandedIn => ("nothing-handed-in", "Nothing was handed in"),
            Self::NoProgram => ("no-program", "No program was found"),
            Self::SeveralPrograms => ("several-programs", "The main program is unclear"),
            Self::BuildFailed => ("build-failed", "The build failed"),
            Self::NotStarted => ("not-started", "The program could not be started"),
            Self::SyntaxError => ("syntax-error", "The program has a syntax error"),
            Self::PastInput => ("past-input", "The program reads past the end of its input"),
            Self::Crash => ("crash", "The program crashed"),
            Self::Hang => ("hang", "The program did not finish"),
            Self::Flood => ("flood", "The program prints without end"),
            Self::NoOutput => ("no-output", "The program printed nothing"),
        }
    }
}
