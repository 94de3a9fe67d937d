//! What was seen of a watched program besides its board: its source, its calls, what it printed and
//! how it ended.
//!
//! A call of one of the student's functions is an [`Invocation`] here, to keep it apart from a
//! [`Call`](crate::board::Call) of the reference.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Deserialize;

use super::flow::Flow;

/// A stack with more frames than this loses its middle.
const MAX_STACK_FRAMES: usize = 40;
/// A line of source with more characters than this is cut.
const MAX_SOURCE_CHARACTERS: usize = 200;
/// How many invocations may lie between two of the recursive function, as when it has a helper for
/// each quadrant.
const MAX_HELPERS: usize = 3;

#[derive(Debug, Clone, Default)]
pub(crate) struct Trace {
    /// The first is the file that was run.
    pub files: Vec<SourceFile>,
    /// They are in the order in which they began, so a caller comes before those that it calls.
    pub invocations: Vec<Invocation>,
    pub flow: Flow,
    pub prints: Vec<Print>,
    pub end: End,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// Returns the line with this number, from 1. A very long one is cut.
    pub fn line(&self, number: usize) -> &str {
        let line = self.text.lines().nth(number - 1).unwrap_or_default();
        line.char_indices().nth(MAX_SOURCE_CHARACTERS).map_or(line, |(end, _)| &line[..end])
    }
}

/// One write to standard output.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Print {
    pub text: String,
    pub location: Location,
    /// The events of the values that were being printed.
    pub operands: Vec<usize>,
}

/// A line of source, from 1, as one invocation ran it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) struct Location {
    pub invocation: usize,
    pub line: usize,
}

/// One call of one of the program's functions. A file's own code is the function `<module>`.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Invocation {
    pub function: String,
    /// An index into the trace's files.
    pub file: usize,
    /// The line of its `def`.
    pub first_line: usize,
    pub caller: Option<Location>,
    /// The arguments as they were when it began. Boards and other large things are left out.
    #[serde(default)]
    pub arguments: Vec<Argument>,
    /// The line from which it returned. One that raised an error or ended the program has none.
    pub last_line: Option<usize>,
    /// The event of the value that it returned.
    pub result: Option<usize>,
    /// The rows of the square board that it returned, unless an earlier one returned the same.
    #[serde(default)]
    pub board: Vec<Vec<ReturnedCell>>,
}

impl Invocation {
    /// Returns the event of the first number among its arguments.
    pub fn first_event(&self) -> Option<usize> {
        self.arguments.iter().find_map(|argument| argument.events.first().copied())
    }
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct ReturnedCell {
    pub label: String,
    /// The event that put the label there.
    pub event: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct Argument {
    pub name: String,
    /// The value as Python would show it.
    pub text: String,
    /// The whole numbers in the value: one for `4`, and two for `(1, 2)`.
    pub numbers: Vec<i64>,
    /// The event of each of these. There are none once the recording of values is full.
    pub events: Vec<usize>,
}

/// How and where the recording ended.
#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct End {
    pub kind: EndKind,
    pub location: Option<Location>,
    /// The exception, such as `IndexError: list index out of range`.
    #[serde(default)]
    pub error: String,
    /// The events of the values that the failing statement had computed.
    #[serde(default)]
    pub operands: Vec<usize>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EndKind {
    /// The program ended by itself.
    #[default]
    Exit,
    /// It raised an exception other than `RecursionError`.
    Crash,
    Recursion,
    Timeout,
    /// The recording was full, and the program went on.
    Limit,
}

/// One invocation on a stack, with all that a report shows of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct StackFrame {
    pub function: String,
    pub arguments: Vec<Argument>,
    pub file: String,
    /// The number of the line that it is running.
    pub line: usize,
    /// The text of that line.
    pub source: String,
    /// The caller's file and line.
    pub called_at: Option<(String, usize)>,
    /// The number of invocations around it.
    pub depth: usize,
}

impl Trace {
    /// Returns the stack at a location, from the innermost invocation.
    pub fn stack(&self, location: Option<Location>) -> Vec<StackFrame> {
        let locations: Vec<Location> = self.outwards_from(location).collect();
        let mut stack = Vec::new();
        for (index, &location) in locations.iter().enumerate() {
            let depth = locations.len() - 1 - index;
            if index < MAX_STACK_FRAMES / 2 || depth < MAX_STACK_FRAMES / 2 {
                stack.push(self.stack_frame(location, depth));
            }
        }
        stack
    }

    /// Returns the invocation that was running when the recording ended.
    pub fn last_invocation(&self) -> Option<usize> {
        self.end.location.map(|location| location.invocation)
    }

    /// Returns a location, then that of its caller, and so on.
    pub fn outwards_from(&self, location: Option<Location>) -> impl Iterator<Item = Location> {
        std::iter::successors(location, |inner| self.invocations[inner.invocation].caller)
    }

    pub fn file_at(&self, location: Location) -> &SourceFile {
        &self.files[self.invocations[location.invocation].file]
    }

    fn stack_frame(&self, location: Location, depth: usize) -> StackFrame {
        let invocation = &self.invocations[location.invocation];
        let file = self.file_at(location);
        StackFrame {
            function: invocation.function.clone(),
            arguments: invocation.arguments.clone(),
            file: file.name.clone(),
            line: location.line,
            source: file.line(location.line).into(),
            called_at: invocation
                .caller
                .map(|caller| (self.file_at(caller).name.clone(), caller.line)),
            depth,
        }
    }

    /// Returns what tells an invocation's function from all others: its file and its name.
    fn function_id(&self, index: usize) -> (usize, &str) {
        let invocation = &self.invocations[index];
        (invocation.file, &invocation.function)
    }

    /// Returns the function that tiles. Of those that call themselves, it is the one that is called
    /// most, or on a tie the one that was called first.
    fn recursive_function(&self) -> Option<(usize, &str)> {
        struct Usage {
            calls_itself: bool,
            count: usize,
            first: usize,
        }
        let mut usages = HashMap::new();
        for (index, invocation) in self.invocations.iter().enumerate() {
            let function = self.function_id(index);
            let unused = Usage { calls_itself: false, count: 0, first: index };
            let usage = usages.entry(function).or_insert(unused);
            usage.count += 1;
            usage.calls_itself |= self
                .outwards_from(invocation.caller)
                .take(MAX_HELPERS + 1)
                .any(|caller| self.function_id(caller.invocation) == function);
        }
        usages
            .into_iter()
            .filter(|(_, usage)| usage.calls_itself)
            .max_by_key(|(_, usage)| (usage.count, Reverse(usage.first)))
            .map(|(function, _)| function)
    }
}

/// The invocations of the program's recursive function, without those of its helpers.
pub(super) struct CallTree {
    /// They are in the order in which they began, so the first is for the whole board.
    pub nodes: Vec<CallNode>,
    /// For each invocation of the trace, the innermost node that it is or runs within.
    node_by_invocation: Vec<Option<usize>>,
}

/// One invocation of the recursive function.
pub(super) struct CallNode {
    /// An index into the trace's invocations.
    pub invocation: usize,
    /// An index into the tree's nodes.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub depth: usize,
}

impl CallTree {
    pub fn new(trace: &Trace) -> Self {
        let recursive_function = trace.recursive_function();
        let mut tree = Self { nodes: Vec::new(), node_by_invocation: Vec::new() };
        for (index, invocation) in trace.invocations.iter().enumerate() {
            let parent = tree.node_around(invocation.caller.map(|caller| caller.invocation));
            if recursive_function == Some(trace.function_id(index)) {
                let depth = parent.map_or(0, |parent| tree.nodes[parent].depth + 1);
                tree.node_by_invocation.push(Some(tree.nodes.len()));
                if let Some(parent) = parent {
                    let child = tree.nodes.len();
                    tree.nodes[parent].children.push(child);
                }
                tree.nodes.push(CallNode {
                    invocation: index,
                    parent,
                    children: Vec::new(),
                    depth,
                });
            } else {
                tree.node_by_invocation.push(parent);
            }
        }
        tree
    }

    /// Returns the innermost node that an invocation is or runs within.
    pub fn node_around(&self, invocation: Option<usize>) -> Option<usize> {
        self.node_by_invocation[invocation?]
    }

    /// Returns all nodes that an invocation is or runs within, from the outermost.
    pub fn path_to(&self, invocation: Option<usize>) -> Vec<usize> {
        let innermost = self.node_around(invocation);
        let mut path: Vec<usize> =
            std::iter::successors(innermost, |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }
}
