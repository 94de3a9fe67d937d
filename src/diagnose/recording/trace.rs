//! What was seen of a watched program besides its board: its source, calls, printing and end.

use serde::Deserialize;

/// A deeper stack loses its middle.
const STACK: usize = 40;
/// A longer line of source is cut.
const SOURCE_CHARACTERS: usize = 200;

#[derive(Debug, Clone, Default)]
pub(crate) struct Trace {
    pub files: Vec<SourceFile>,
    /// In the order in which they began, so a caller comes before its calls.
    pub calls: Vec<Invocation>,
    pub prints: Vec<(String, Site)>,
    pub end: End,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: String,
}

/// A line, from 1, as one of the calls ran it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) struct Site {
    pub call: usize,
    pub line: usize,
}

/// One call of one of the program's functions. A file's own code is the function `<module>`.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Invocation {
    pub function: String,
    pub file: usize,
    pub caller: Option<Site>,
    /// As they were when the call began. Boards and other large things are left out.
    #[serde(default)]
    pub arguments: Vec<Argument>,
    pub last_line: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct Argument {
    pub name: String,
    pub text: String,
    /// Those in it: two for `(1, 2)`.
    pub numbers: Vec<i64>,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct End {
    pub kind: Ending,
    pub site: Option<Site>,
    /// Such as `IndexError: list index out of range`.
    #[serde(default)]
    pub error: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    #[default]
    Exit,
    Crash,
    Recursion,
    Timeout,
    /// The recording is full, and the program went on.
    Limit,
}

/// One call on a stack, with all that is shown of it.
#[derive(Debug, Clone)]
pub(crate) struct Frame {
    pub function: String,
    pub arguments: Vec<Argument>,
    pub file: String,
    /// The line that it is running, and that line's text.
    pub line: usize,
    pub source: String,
    /// The caller's file and line.
    pub called_at: Option<(String, usize)>,
    /// The number of calls around it.
    pub depth: usize,
}

impl Trace {
    /// `site`, then the site of its call, and so on outwards.
    pub fn outwards(&self, site: Site) -> impl Iterator<Item = Site> {
        std::iter::successors(Some(site), |site| self.calls[site.call].caller)
    }

    pub fn file(&self, site: Site) -> &SourceFile {
        &self.files[self.calls[site.call].file]
    }

    /// From the innermost call.
    pub fn stack(&self, site: Option<Site>) -> Vec<Frame> {
        let sites = Vec::from_iter(site.into_iter().flat_map(|site| self.outwards(site)));
        let frame = |(index, &site): (usize, &Site)| {
            let (call, file) = (&self.calls[site.call], self.file(site));
            let source = file.text.lines().nth(site.line - 1).unwrap_or_default();
            Frame {
                function: call.function.clone(),
                arguments: call.arguments.clone(),
                file: file.name.clone(),
                line: site.line,
                source: source.chars().take(SOURCE_CHARACTERS).collect(),
                called_at: call.caller.map(|caller| (self.file(caller).name.clone(), caller.line)),
                depth: sites.len() - 1 - index,
            }
        };
        let is_kept = |index: usize| index < STACK / 2 || index + STACK / 2 >= sites.len();
        sites.iter().enumerate().filter(|&(index, _)| is_kept(index)).map(frame).collect()
    }
}
